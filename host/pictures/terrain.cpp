// A map holds only costs, so the landscape is inferred. A wall is water if shallows surround it, rock if scree does,
// and masonry otherwise. Heights follow from the kind of ground and from the depth into a wall, and are lit from the
// north-west.
#include "host/pictures/terrain.hpp"

#include <array>
#include <cmath>
#include <vector>

#include "host/pictures/drawing.hpp"
#include "warfield/maps.hpp"

namespace wf::picture {
namespace {

enum class Surface : std::uint8_t { meadow, field, hill, wood, shallows, scree, masonry, water, rock, unknown };

struct Material {
  Colour colour;
  Colour inner;  ///< The colour far from the surface's edge.
  float height;  ///< The height of the land beneath, which is smoothed.
  float rise;    ///< Added to the height, far from the edge.
  float relief;  ///< How far it stands above the land, with sharp edges that cast shade.
  float grain;   ///< How speckled it is.
};

constexpr std::array<Material, 9> kMaterials{{
    {{214, 216, 182}, {205, 212, 170}, 0, 0, 0, 0.02F},      // meadow
    {{188, 178, 128}, {226, 210, 146}, 0, 0, 0.1F, 0.04F},   // field
    {{196, 194, 150}, {186, 180, 140}, 1, 12, 0, 0.03F},     // hill
    {{118, 152, 106}, {96, 134, 96}, 0.5F, 0, 0.6F, 0.16F},  // wood
    {{160, 200, 208}, {150, 194, 206}, 0, 0, -0.3F, 0.02F},  // shallows
    {{166, 156, 134}, {160, 152, 134}, 6, 4, 0, 0.08F},      // scree
    {{92, 88, 92}, {66, 66, 76}, 0, 0, 1, 0.02F},            // masonry
    {{108, 160, 184}, {74, 128, 160}, 0, 0, -0.3F, 0.01F},   // water
    {{116, 110, 102}, {164, 160, 154}, 8, 36, 0.2F, 0.05F},  // rock
}};
constexpr Colour kMaxCostColour{128, 96, 56};

const Material& material_of(Surface surface) { return kMaterials[static_cast<std::size_t>(surface)]; }

template <class T>
T at_clamped(const Grid<T>& grid, Cell at) {
  return grid[{std::clamp(at.x, 0, grid.width() - 1), std::clamp(at.y, 0, grid.height() - 1)}];
}

template <class T, class Rule>
Grid<T> grid_of(Size size, Rule rule) {
  Grid<T> grid(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) grid[{x, y}] = rule(Cell{x, y});
  }
  return grid;
}

/// Flood-fills the wall that holds `start`, and makes it water, rock or masonry according to the cells round it.
void identify_wall(Grid<Surface>& surfaces, Cell start) {
  std::vector<Cell> wall{start};
  surfaces[start] = Surface::masonry;
  int shallows = 0;
  int scree = 0;
  int others = 0;
  for (std::size_t next = 0; next < wall.size(); ++next) {
    for (Direction direction = 0; direction < kArrived; direction += 2) {
      const Cell beside = wall[next] + step_of(direction);
      const Surface surface = at_clamped(surfaces, beside);
      if (surface == Surface::unknown) {
        surfaces[beside] = Surface::masonry;
        wall.push_back(beside);
      } else if (surface != Surface::masonry) {
        shallows += int{surface == Surface::shallows};
        scree += int{surface == Surface::scree};
        others += int{surface != Surface::shallows && surface != Surface::scree};
      }
    }
  }
  if (2 * std::max(shallows, scree) <= others) return;
  for (const Cell at : wall) surfaces[at] = shallows > scree ? Surface::water : Surface::rock;
}

Grid<Surface> surfaces_of(const Grid<Cost>& costs, bool landscape) {
  Grid<Surface> surfaces = grid_of<Surface>(costs.size(), [&](Cell at) {
    if (costs[at] == kWall) return Surface::unknown;
    return landscape ? static_cast<Surface>(costs[at] - kOpenGround) : Surface::meadow;
  });
  for (int y = 0; y < costs.height(); ++y) {
    for (int x = 0; x < costs.width(); ++x) {
      if (surfaces[{x, y}] == Surface::unknown) identify_wall(surfaces, {x, y});
    }
  }
  return surfaces;
}

/// The distance from each block to another surface, by a sweep down the map and one back up.
Grid<float> depths_of(const Grid<Surface>& surfaces) {
  Grid<float> depths(surfaces.size(), kMaxSide);
  const auto relax = [&](Cell at, Direction first) {
    for (int turn = 0; turn < 4; ++turn) {
      const Cell from = at + step_of(static_cast<Direction>(first + turn));
      if (!surfaces.size().contains(from)) continue;
      const float step = turn % 2 == 0 ? 1.0F : 1.41F;
      depths[at] = std::min(depths[at], surfaces[from] == surfaces[at] ? depths[from] + step : 0.0F);
    }
  };
  for (int y = 0; y < depths.height(); ++y) {
    for (int x = 0; x < depths.width(); ++x) relax({x, y}, 4);
  }
  for (int y = depths.height() - 1; y >= 0; --y) {
    for (int x = depths.width() - 1; x >= 0; --x) relax({x, y}, 0);
  }
  return depths;
}

Grid<float> blurred(Grid<float> values, int radius) {
  for (const Cell axis : {Cell{1, 0}, Cell{0, 1}}) {
    values = grid_of<float>(values.size(), [&](Cell at) {
      float sum = 0;
      for (int i = -radius; i <= radius; ++i) sum += at_clamped(values, at + Cell{axis.x * i, axis.y * i});
      return sum / static_cast<float>(2 * radius + 1);
    });
  }
  return values;
}

/// White noise from -1 to 1.
float speckle(Cell at) {
  std::uint32_t bits = static_cast<std::uint32_t>(at.x) * 0x9E3779B1U ^ static_cast<std::uint32_t>(at.y) * 0x85EBCA77U;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
  return static_cast<float>(bits >> 24) / 128 - 1;
}

Colour lit(Colour colour, float light) {
  return light > 0 ? lerp(colour, kWhite, std::min(light, 0.4F)) : lerp(colour, kInk, std::min(-light, 0.5F));
}

}  // namespace

Grid<Colour> terrain_colours(const Grid<Cost>& costs) {
  const Cost max_cost = std::ranges::max(costs.values());
  const bool landscape = max_cost <= ground::kScree;
  const Grid<Surface> surfaces = surfaces_of(costs, landscape);
  const Grid<float> depths = depths_of(surfaces);

  // Slopes and textures are sized for 512 blocks a side, and grow with the picture.
  const int detail = 1 + std::max(costs.width(), costs.height()) / 700;
  const auto inwardness = [&](Cell at) { return depths[at] / (depths[at] + 6.0F * static_cast<float>(detail)); };
  const auto height = [&](Cell at) {
    const Material& material = material_of(surfaces[at]);
    const float climb = depths[at] / (depths[at] + 20.0F * static_cast<float>(detail));
    const float crags = 0.1F * speckle({(at.x + at.y / 2) / (4 * detail), at.y / (3 * detail)});
    return material.height + material.rise * (climb + crags * inwardness(at));
  };
  const Grid<float> heights = blurred(grid_of<float>(costs.size(), height), detail);

  return grid_of<Colour>(costs.size(), [&](Cell at) {
    const Material& material = material_of(surfaces[at]);
    Colour colour = lerp(material.colour, material.inner, 1.5F * inwardness(at));
    if (!landscape && costs[at] != kWall) {
      colour = lerp(colour, kMaxCostColour,
                    std::log2(static_cast<float>(costs[at])) / std::log2(static_cast<float>(max_cost)));
    }
    const Cell sunward{-detail, -detail};
    const float slope = at_clamped(heights, at - sunward) - at_clamped(heights, at + sunward);
    const float edge = material.relief - material_of(at_clamped(surfaces, at + sunward)).relief;
    const float grain = material.grain * speckle({at.x / detail, at.y / detail});
    return lit(colour, 0.07F * slope + (edge > 0 ? 0.12F : 0.22F) * edge + grain);
  });
}

}  // namespace wf::picture
