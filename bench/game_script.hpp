// All that happens in the benchmark's strategy game, drawn from a seed before any of it is timed.
#pragma once

#include <optional>

#include "edits.hpp"
#include "warfield/paths.hpp"

namespace wf::bench {

struct GameScript {
  struct Group {
    std::size_t mover = 0;  ///< An index into `movers`.
    Cell goal;
    std::vector<Cell> camp{};  ///< Where each unit starts, and starts again once it has arrived.
  };
  struct Frame {
    std::optional<Edit> edit{};
    std::vector<Source> threats{};
    std::vector<PathQuery> paths{};  ///< For the first mover.
  };

  [[nodiscard]] Terrain terrain(const Device& device) const;

  Grid<Cost> map;  ///< With the water as walls, and the buildings that stand at the start.
  Grid<Surface> surface;
  std::vector<Link> links{};
  std::vector<Mover> movers{};
  std::vector<Group> groups{};
  std::vector<Frame> frames{};
};

/// docs/performance.md describes the game.
GameScript game_script(const Grid<Cost>& map, int frames);

}  // namespace wf::bench
