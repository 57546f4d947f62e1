#pragma once

#include <map>

#include "host/fields/terrain_state.hpp"
#include "warfield/scenario.hpp"

namespace wf::detail {

/// A battle's scenario, and the map in it as wall orders have left it, on the host and on the device.
class Battlefield {
 public:
  struct Data {
    std::map<std::uint32_t, Cost> costs_under_walls;  ///< The ground under built walls, by y x width + x.
    std::uint64_t edit_hash = 0;                      ///< Of the cells that wall orders have changed, in order.
  };

  /// The scenario has been checked, and holds no units or orders.
  Battlefield(const Device& device, Scenario scenario, Data data);

  [[nodiscard]] const Data& data() const { return data_; }
  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const Grid<Cost>& map() const { return scenario_.map; }
  [[nodiscard]] const Terrain& terrain() const { return terrain_; }
  [[nodiscard]] kernels::View<const Cost> costs() const { return Access::state(terrain_)->costs.view(); }
  [[nodiscard]] DeviceState& device() const { return *Access::state(terrain_)->device; }
  /// Rises whenever the walls change.
  [[nodiscard]] std::uint64_t version() const { return Access::state(terrain_)->changes.latest(); }

  /// Whether a path exists from one cell to the other.
  [[nodiscard]] bool joined(Cell from, Cell to) const;

  /// Makes every cell of an area a wall, or opens every wall in it.
  void set_walls(Area area, bool walls);

 private:
  Scenario scenario_;
  Data data_;
  Terrain terrain_;
};

}  // namespace wf::detail
