#pragma once

#include <memory>

#include "warfield/device.hpp"
#include "warfield/grid.hpp"

namespace wf {

namespace detail {
struct TerrainState;
}

/// A map's walls and bare costs, on a device. Layers and fields are made on one. Copies are handles to the same
/// terrain.
class Terrain {
 public:
  Terrain(const Device& device, const Grid<Cost>& costs);

  [[nodiscard]] Device device() const;
  [[nodiscard]] Size size() const;

  /// The costs that it was made from. Waits.
  [[nodiscard]] Grid<Cost> read() const;

 private:
  friend struct detail::Access;
  std::shared_ptr<detail::TerrainState> state_;
};

}  // namespace wf
