#include "command.hpp"

#include "warfield/error.hpp"

namespace wf::cli {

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
    if (error.cause() != Error::Cause::device) throw;
    return {std::nullopt, error.what()};
  }
}

}  // namespace wf::cli
