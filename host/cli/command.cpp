#include "command.hpp"

#include <fmt/core.h>

#include <csignal>
#include <iostream>
#include <new>

#include "warfield/error.hpp"

namespace wf::cli {

int exit_status_of(std::string_view program, const std::function<Status()>& work) {
  const auto complain = [program](Status status, std::string_view message) {
    // A file's name or a stray argument may hold a line break.
    std::cerr << program << ": ";
    for (const char letter : message) std::cerr << (letter == '\n' ? ' ' : letter);
    std::cerr << '\n';
    return static_cast<int>(status);
  };
#ifdef SIGXFSZ
  // A write past the user's limit on file size then fails as on a full disk, and the part written is removed.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  try {
    return static_cast<int>(work());
  } catch (const Error& error) {
    return complain(error.cause() == Error::Cause::input ? Status::bad_input : Status::failed, error.what());
  } catch (const std::bad_alloc&) {
    return complain(Status::failed, "out of memory");
  } catch (const std::exception& error) {
    return complain(Status::failed, error.what());
  }
}

void DeviceChoice::declare(Flags& flags) {
  const auto accept_backend = [this](const std::string& name) {
    for (const Backend backend : {Backend::cpu, Backend::cuda}) {
      if (name == to_string(backend)) backend_ = backend;
    }
    return backend_.has_value() || name == "auto";
  };
  flags.custom("--backend", "auto|cpu|cuda", "auto, cpu or cuda", accept_backend,
               "Where to compute; auto, the default, takes a GPU if one is usable");
  flags.count("--threads", options_.threads, 0, 1024, "Host threads (default 0: every core)");
  flags.text("--simd", options_.simd, "An instruction set that `warfield info` lists (default: the best)");
}

const Device& DeviceChoice::open() {
  if (!device_) {
    const auto make = !backend_ ? Device::best : backend_ == Backend::cpu ? Device::cpu : Device::cuda;
    device_ = make(options_);
  }
  return *device_;
}

CudaProbe probe_cuda(const DeviceOptions& options) {
  try {
    return {Device::cuda(options), ""};
  } catch (const Error& error) {
    if (error.cause() == Error::Cause::input) throw;
    return {std::nullopt, error.what()};
  }
}

}  // namespace wf::cli
