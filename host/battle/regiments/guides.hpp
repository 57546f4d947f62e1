#pragma once

#include <map>

#include "host/battle/battlefield.hpp"
#include "host/battle/regiments/regiment_state.hpp"
#include "kernels/rules/battle/field_inputs.hpp"

namespace wf::detail {

/// The sides that a guide's window may have. There are few, since a batch of fields is of one size.
inline constexpr std::array kGuideSides{64, 96, 128, 192, 256, 384, 512, 768, 1024};

/// The guides of the regiments that are near walls. Each follows from its plan and the walls, so none is saved.
class Guides {
 public:
  /// The battlefield must outlive it.
  explicit Guides(const Battlefield& battlefield) : battlefield_(battlefield) {}

  /// Solves those whose plans or walls have changed.
  void solve(std::span<const RegimentState> regiments);
  /// As of the last `solve`.
  [[nodiscard]] kernels::Guide guide_of(int index, const RegimentState& regiment) const;

 private:
  struct Solved {
    GuidePlan plan;
    std::uint64_t walls = 0;
    std::optional<Plane<Distance>> distances;
    std::shared_ptr<const DeviceLinks> links;
  };

  [[nodiscard]] std::shared_ptr<const DeviceLinks> links_within(const GuidePlan& plan, int mover) const;
  void solve_batch(std::span<const RegimentState> regiments, std::span<const int> batch);

  const Battlefield& battlefield_;
  kernels::Backend& backend_ = battlefield_.device().backend();
  std::vector<Solved> solved_;

  // Working memory.
  std::map<int, std::vector<Plane<Cost>>> windows_;  ///< By side.
  kernels::Upload<kernels::CropWalls::Job> jobs_{backend_};
  kernels::Upload<Goal> goals_{backend_};
};

}  // namespace wf::detail
