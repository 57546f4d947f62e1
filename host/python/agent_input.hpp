// The keywords of a crowd's `add` and `update`, as `Agent` records on the device.
#pragma once

#include "dlpack.hpp"

namespace wf::python {

/// The members of `Agent` as Python gives them: each is absent, one value for all agents, or one for each.
struct AgentKeywords {
  std::optional<ArrayLike> radius, speed, acceleration, velocity, priority, team, flying;
};

/// Device memory that a crowd's calls reuse, under the device's lock.
struct AgentStaging {
  explicit AgentStaging(const Device& device) : numbers(device), present(device), packed(device) {}

  DeviceArray<float> numbers;  ///< All columns that come from the host.
  DeviceArray<Agent> present;  ///< The agents before an update.
  DeviceArray<Agent> packed;
};

/// Make it with the GIL.
class AgentInput {
 public:
  /// `positions` may be null.
  AgentInput(const PyDevice& device, std::size_t rows, const InputVectors* positions, const AgentKeywords& keywords);

  /// Takes the absent members from `staging.present`. Call it under the device's lock. On return the caller's arrays
  /// have been read.
  [[nodiscard]] DeviceSpan<const Agent> pack(AgentStaging& staging) const;

 private:
  /// It lies on the GPU, or else from `first` on among the host's numbers.
  struct Column {
    DeviceColumn AgentColumns::*member;
    DeviceColumn layout;
    std::optional<std::size_t> first{};
  };

  void add_vectors(const InputVectors& vectors, const char* name, DeviceColumn AgentColumns::*x,
                   DeviceColumn AgentColumns::*y);
  void add_reals(const InputReals& reals, DeviceColumn AgentColumns::*member);

  std::size_t rows_;
  std::vector<Column> columns_;
  std::vector<float> on_host_;
  std::vector<Tensor> tensors_;  ///< Keeps the producers' memory alive.
};

}  // namespace wf::python
