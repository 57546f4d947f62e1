#pragma once

#include <map>

#include "host/battle/scenario/ground.hpp"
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

  [[nodiscard]] int movers() const { return static_cast<int>(movers_.all.size()); }
  [[nodiscard]] int mover_of(int kind) const { return movers_.of_kind[kind]; }
  [[nodiscard]] const Mover& mover(int index) const { return movers_.all[index]; }
  /// A mover's costs on the host and on the device, and the links that it may take.
  [[nodiscard]] const Grid<Cost>& map(int mover) const { return mover == 0 ? map() : mover_maps_[mover]; }
  [[nodiscard]] kernels::View<const Cost> costs(int mover) const;
  [[nodiscard]] std::shared_ptr<const DeviceLinks> links(int mover) const;
  [[nodiscard]] kernels::Links links_on_device(int mover) const;

  /// Whether a mover has a path from one cell to the other.
  [[nodiscard]] bool joined(int mover, Cell from, Cell to) const;

  /// Makes every cell of an area a wall, or opens every wall in it.
  void set_walls(Area area, bool walls);

 private:
  Scenario scenario_;
  Data data_;
  Terrain terrain_;
  Movers movers_{scenario_.kinds};
  // By mover. They are empty if there is only the default one, and no link.
  std::vector<CostMap> mover_costs_;
  std::vector<Grid<Cost>> mover_maps_;
};

}  // namespace wf::detail
