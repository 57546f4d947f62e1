// What the calls for units in bulk and those for environments share.
#pragma once

#include "host/c/battle.hpp"

namespace wf::c {

/// Where a call's arrays lie. Each has `of`, which is `array` or `device_array`.
struct OnHost {
  using Step = StepArrays;
  template <class As, class T>
  static std::span<As> of(T* data, std::size_t count, const char* name, std::size_t limit = kMaxCount) {
    return array<As>(data, count, name, limit);
  }
};
struct OnDevice {
  using Step = DeviceStepArrays;
  template <class As, class T>
  static DeviceSpan<As> of(T* data, std::size_t count, const char* name, std::size_t limit = kMaxCount) {
    return device_array<As>(data, count, name, limit);
  }
};

WindowOptions window_options_of(const wf_observation_options* options);

inline std::optional<std::uint64_t> seed_if_given(const uint64_t* seed) {
  return seed != nullptr ? std::optional(*seed) : std::nullopt;
}

}  // namespace wf::c
