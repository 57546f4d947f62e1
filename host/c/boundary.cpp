#include "host/c/boundary.hpp"

#include <cstdio>

namespace {

// An array, so that reporting a lack of memory needs none.
thread_local char message[1024];

wf_status note(wf_status status, const char* text) {
  static_cast<void>(std::snprintf(message, sizeof message, "%s", text));
  return status;
}

}  // namespace

wf::c::NoRoom::NoRoom(std::size_t needed, std::size_t room)
    : std::runtime_error("the buffer has room for " + std::to_string(room) + ", but needs " + std::to_string(needed)) {}

wf_status wf::c::report_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    constexpr wf_status kByCause[] = {WF_BAD_INPUT, WF_DEVICE_FAILED, WF_DISK_FAILED, WF_NO_MEMORY};
    return note(kByCause[static_cast<int>(error.cause())], error.what());
  } catch (const NoRoom& error) {
    return note(WF_NO_ROOM, error.what());
  } catch (const std::bad_alloc&) {
    return note(WF_NO_MEMORY, "the host is out of memory");
  } catch (const std::exception& error) {
    return note(WF_FAILED, error.what());
  } catch (...) {
    return note(WF_FAILED, "an unknown exception");
  }
}

const char* wf_message() { return message; }

const char* wf_version() {
  static const std::string version = wf::version();
  return version.c_str();
}
