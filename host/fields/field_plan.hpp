// From what a caller asks of a field to what the solver takes.
#pragma once

#include "host/fields/goal_cells.hpp"
#include "warfield/flow.hpp"

namespace wf::detail {

/// Throws for a bad option, or for one that does not suit the goals, which are on the map.
void check_field_options(const FieldOptions& options, std::span<const Goal> goals, Size map);

/// Whether the solver needs other goals than the caller's.
bool widens_goals(const FieldOptions& options);

/// The goal cells of one field, in host memory. It keeps its memory between uses.
class FieldPlan {
 public:
  /// The options have been checked. Throws if the goals cover over `kMaxCount` cells.
  void set_goals(std::span<const Goal> goals, const FieldOptions& options, int unit_size, Size map);
  /// With `nearest`, this leads each region that can reach no goal as close to one as it can get. It depends on the
  /// walls and the links, so it must be called again when they change.
  void set_regions(std::shared_ptr<const Regions> regions, const std::shared_ptr<const LinkTable>& links);

  [[nodiscard]] bool wants_regions() const { return nearest_; }
  [[nodiscard]] const std::shared_ptr<const Regions>& regions() const { return regions_; }

  /// The cells within reach of the caller's goals, and then the stand-ins of `set_regions`.
  [[nodiscard]] std::span<const Goal> goals() const { return goals_; }
  [[nodiscard]] std::span<const Goal> stand_ins() const { return goals().subspan(own_goals_); }  ///< Row by row.
  /// Those of `set_regions`, without any that would lead away from the closest cells.
  [[nodiscard]] const std::shared_ptr<const LinkTable>& links() const { return links_; }

 private:
  struct Target {
    Goal goal;
    kernels::Window shape;
  };

  /// For each region, the square of the least distance to a goal that a path from it can get to; -1 if it gets there.
  [[nodiscard]] std::vector<int> closeness_by_region() const;
  template <class Visit>
  void for_each_approach(const std::vector<int>& closeness, const Visit& visit) const;

  bool nearest_ = false;
  std::vector<Target> targets_;
  std::vector<Cell> alike_;
  GoalCells goal_cells_;
  std::vector<Goal> goals_;
  std::size_t own_goals_ = 0;
  std::shared_ptr<const Regions> regions_;
  std::shared_ptr<const LinkTable> links_;
};

}  // namespace wf::detail
