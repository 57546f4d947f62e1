#pragma once

#include "host/battle/battlefield.hpp"
#include "host/battle/regiments/regiment_state.hpp"
#include "kernels/rules/battle/field_inputs.hpp"
#include "warfield/paths.hpp"

namespace wf::detail {

/// Finds the ways of formations, and the guides that their units need along them. It keeps only what follows from the
/// walls.
class RoutePlanner {
 public:
  /// The battlefield must outlive it.
  explicit RoutePlanner(const Battlefield& battlefield) : battlefield_(battlefield), movers_(battlefield.movers()) {}

  /// The middle of a formation if that is open, and else the cell of a unit near it.
  [[nodiscard]] Cell start_of(const RegimentState& regiment) const;
  /// Gives it a straight route, if no wall is in the way.
  bool go_straight(RegimentState& regiment, Cell goal) const;
  /// Gives it a route by A*, which ends as near to the goal as it can.
  void find_route(RegimentState& regiment, Cell goal) const;
  /// Gives each the next stretch of its faction's flow field as its route. Blocks until the device is done.
  void trace_routes(std::span<RegimentState* const> regiments, const kernels::BattleView& battle) const;
  /// Renews the plan of its guide, if the old one no longer serves.
  void plan_guide(RegimentState& regiment) const;

  /// A mover's costs with a charge near walls, which keeps a route to the middle of a street.
  [[nodiscard]] const CostSnapshot& costs(int mover) const { return *with_finder(mover).snapshot; }
  [[nodiscard]] const PathFinder& finder(int mover) const { return *with_finder(mover).finder; }

 private:
  /// Each part is made when it is first needed.
  struct MoverData {
    std::optional<CostMap> costs;
    std::optional<CostSnapshot> snapshot;
    std::optional<PathFinder> finder;
    std::uint64_t finder_walls = 0;
    Grid<std::int32_t> walled_blocks;  ///< How many blocks with a wall lie north-west of each corner.
    std::uint64_t blocks_walls = 0;
  };

  const MoverData& with_finder(int mover) const;
  [[nodiscard]] bool has_walls(int mover, kernels::Window window) const;
  [[nodiscard]] Cell guide_goal(const RegimentState& regiment) const;
  [[nodiscard]] const Grid<Cost>& map_of(const RegimentState& regiment) const {
    return battlefield_.map(battlefield_.mover_of(regiment.kind));
  }

  const Battlefield& battlefield_;
  mutable std::vector<MoverData> movers_;
  mutable kernels::Upload<kernels::TraceRoutes::Start> starts_{battlefield_.device().backend()};
};

/// The cell that lies some cells along a route, or its end. It goes no further than the far end of a link.
Cell cell_ahead(const RegimentState& regiment, int cells);

}  // namespace wf::detail
