// Runs a test on every back end: each instruction set on one thread, the best on two, and CUDA.
#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <vector>

#include "host/fields/layer_state.hpp"
#include "warfield/error.hpp"
#include "warfield/flow.hpp"

namespace wf::test {

struct DeviceName {
  Backend backend;
  DeviceOptions options;

  /// Only the tests of the CUDA back end have "cuda" in their names, so `--gtest_filter='*cuda*'` picks them.
  [[nodiscard]] std::string label() const {
    return backend == Backend::cuda ? "cuda" : options.simd + "_x" + std::to_string(options.threads);
  }
  friend std::ostream& operator<<(std::ostream& out, const DeviceName& name) { return out << name.label(); }
};

inline std::vector<DeviceName> all_devices() {
  std::vector<DeviceName> names;
  for (const std::string& simd : Device::simd_targets()) names.push_back({Backend::cpu, {.threads = 1, .simd = simd}});
  names.push_back({Backend::cpu, {.threads = 2, .simd = Device::simd_targets().front()}});
  names.push_back({Backend::cuda, {}});
  return names;
}

class OnEachDevice : public testing::TestWithParam<DeviceName> {
 protected:
  void SetUp() override {
    try {
      device_ = GetParam().backend == Backend::cuda ? Device::cuda() : Device::cpu(GetParam().options);
    } catch (const Error& error) {
      if (error.cause() != Error::Cause::device) throw;
      GTEST_SKIP() << error.what();
    }
  }

  [[nodiscard]] const Device& device() const { return *device_; }

  /// A copy in the device's memory, as an engine would make with `cudaMalloc`.
  template <class T>
  [[nodiscard]] kernels::Buffer<T> upload(const std::vector<T>& values) const {
    kernels::Buffer<T> buffer(detail::Access::state(device())->backend());
    buffer.assign(values);
    return buffer;
  }

  template <class T>
  [[nodiscard]] T peek(DeviceGrid<T> grid, Cell at) const {
    return detail::fetch(detail::Access::state(device())->backend(), grid.data + at.y * grid.pitch + at.x);
  }

 private:
  std::optional<Device> device_;
};

}  // namespace wf::test

/// Declares the fixture `SUITE` for `TEST_P`.
#define WARFIELD_ON_EACH_DEVICE(SUITE)                                          \
  INSTANTIATE_TEST_SUITE_P(, SUITE, testing::ValuesIn(wf::test::all_devices()), \
                           [](const auto& test) { return test.param.label(); })
