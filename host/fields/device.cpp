#include "warfield/device.hpp"

#include <fmt/core.h>

#include "host/fields/device_state.hpp"
#include "kernels/cpu/backend.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

constexpr int kMaxThreads = 1024;

const DeviceOptions& checked(const DeviceOptions& options) {
  if (options.threads < 0 || options.threads > kMaxThreads) {
    throw Error(fmt::format("threads is {}, but must be 1 to {}, or 0 for every core", options.threads, kMaxThreads));
  }
  if (options.gpu < 0) throw Error(fmt::format("gpu is {}, but GPUs are counted from 0", options.gpu));
  return options;
}

}  // namespace

detail::DeviceState::DeviceState(Backend backend_kind, const DeviceOptions& options)
    : simd(checked(options).simd),
      workers(options.threads),
      cpu(cpu::make_backend(simd, workers)),
      gpu(backend_kind == Backend::cuda ? kernels::make_cuda_backend(options.gpu) : nullptr) {}

detail::Turn detail::DeviceState::take_turn() const {
  if (gpu && process.inherited()) {
    throw Error("the GPU was opened before this process was forked, and CUDA does not work after a fork",
                Error::Cause::device);
  }
  return Turn(turns);
}

std::string version() { return WARFIELD_VERSION; }

std::string to_string(Backend backend) { return backend == Backend::cuda ? "cuda" : "cpu"; }

Device::Device(std::shared_ptr<detail::DeviceState> state) : state_(std::move(state)) {}

Device Device::cpu(const DeviceOptions& options) {
  return Device(std::make_shared<detail::DeviceState>(Backend::cpu, options));
}

Device Device::cuda(const DeviceOptions& options) {
  return Device(std::make_shared<detail::DeviceState>(Backend::cuda, options));
}

Device Device::best(const DeviceOptions& options) {
  try {
    return cuda(options);
  } catch (const Error& error) {
    if (error.cause() == Error::Cause::input) throw;
    Device fallback = cpu(options);
    fallback.state_->fallback_reason = error.what();
    return fallback;
  }
}

std::vector<std::string> Device::simd_targets() { return cpu::Simd::names(); }

Backend Device::backend() const { return state_->gpu ? Backend::cuda : Backend::cpu; }
std::string Device::name() const { return state_->backend().name(); }
std::string Device::simd() const { return state_->simd.name(); }
int Device::threads() const { return state_->workers.count(); }
std::string Device::fallback_reason() const { return state_->fallback_reason; }
void* Device::stream() const { return state_->backend().stream(); }
void Device::synchronize() const {
  const detail::Turn turn = state_->take_turn();
  state_->backend().synchronize();
}

}  // namespace wf
