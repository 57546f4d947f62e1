#include "host/c/boundary.hpp"

namespace {

// An array, so that reporting a lack of memory needs none.
thread_local char message[1024];

wf_status note(wf_status status, const char* text) {
  wf::c::copy_text(text, message);
  return status;
}

}  // namespace

wf::c::NoRoom::NoRoom(std::size_t needed, std::size_t room)
    : std::runtime_error("the buffer has room for " + std::to_string(room) + ", but needs " + std::to_string(needed)) {}

std::size_t wf::c::checked_count(std::size_t count, const char* name, std::size_t limit) {
  if (count <= limit) return count;
  throw Error("the count of " + std::string(name) + " is " + std::to_string(count) + ", but the limit is " +
              std::to_string(limit));
}

int wf::c::checked_constant(int value, const char* name, const char* first, const char* last, int last_value) {
  if (value >= 0 && value <= last_value) return value;
  throw Error(std::string(name) + " is " + std::to_string(value) + ", but must be " + first + " to " + last);
}

void wf::c::copy_text(std::string_view text, std::span<char> out) noexcept {
  std::size_t length = std::min(text.size(), out.size() - 1);
  const auto continues_a_character = [](char byte) { return (byte & 0xC0) == 0x80; };
  while (length > 0 && length < text.size() && continues_a_character(text[length])) --length;
  out[text.copy(out.data(), length)] = '\0';
}

wf_status wf::c::report_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    constexpr wf_status kByCause[] = {WF_BAD_INPUT, WF_DEVICE_FAILED, WF_DISK_FAILED, WF_NO_MEMORY};
    return note(kByCause[static_cast<int>(error.cause())], error.what());
  } catch (const NoRoom& error) {
    return note(WF_NO_ROOM, error.what());
  } catch (const Refused& refusal) {
    return note(WF_REFUSED, refusal.what());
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
