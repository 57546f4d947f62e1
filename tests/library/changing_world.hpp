// A seeded world that changes at random, kept both in the library and as plain data.
#pragma once

#include "reference_world.hpp"
#include "samples.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {

/// WARFIELD_WORLDS multiplies the number of seeds that a test tries.
inline int world_factor() {
  const char* const factor = std::getenv("WARFIELD_WORLDS");
  return factor != nullptr ? std::stoi(factor) : 1;
}

class ChangingWorld {
 public:
  ChangingWorld(const Device& device, unsigned seed, int longest_side)
      : dice(seed),
        plain(any_world(longest_side)),
        terrain(device, plain.costs, plain.surface),
        threat(terrain, {.over_walls = true}) {
    for (int links = one_of({0, 0, 2, 6, 30}); links > 0; --links) add_link();
  }

  template <class T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[dice.between(0, static_cast<int>(values.size()) - 1)];
  }
  bool chance(int percent) { return dice.between(1, 100) <= percent; }
  Cell any_cell() { return dice.cell(plain.costs.size()); }
  Area any_area(int longest) {
    const Cell corner = any_cell();
    const Size room{plain.costs.width() - corner.x, plain.costs.height() - corner.y};
    return {corner, {dice.between(1, std::min(room.width, longest)), dice.between(1, std::min(room.height, longest))}};
  }

  Mover any_mover() {
    Mover mover{.unit_size = one_of({1, 1, 1, 2, 3, 5}), .neighbours = one_of({8, 8, 4})};
    for (Surface surface = 1; surface <= 3; ++surface) {
      if (chance(35)) mover.surface_costs[surface] = one_of<Cost>({0, 0, 1, 7, 200});
    }
    if (chance(12)) mover.default_cost = one_of<Cost>({kWall, 2});
    if (chance(30)) mover.wall_cost = one_of({1, 10, 65535});
    mover.wall_range = dice.between(1, 8);
    return mover;
  }

  void add_link() {
    const Link link{any_cell(), any_cell(), one_of<Distance>({1, 140, 280, 3000, 40'000, kMaxDistance - 500}),
                    chance(50), chance(30) ? std::optional(one_of<Surface>({1, 2, 3})) : std::nullopt};
    if (link.from != link.to) plain.links[terrain.link(link)] = link;
  }

  void fill(Area area, Cost cost) {
    terrain.fill(area, cost);
    for (const Cell offset : reference::cells_of(area.size)) plain.costs[area.corner + offset] = cost;
  }

  /// One edit, link or move of a threat.
  void change() {
    const int kind = dice.between(0, 7);
    const Area area = any_area(12);
    if (kind <= 2) fill(area, one_of<Cost>({kWall, kWall, kOpenGround, 9}));
    if (kind == 3) fill({{area.corner.x, 0}, {1, plain.costs.height()}}, one_of({kWall, kOpenGround}));
    if (kind == 4) {
      const auto surface = one_of<Surface>({0, 1, 2, 3});
      terrain.fill_surface(area, surface);
      for (const Cell offset : reference::cells_of(area.size)) plain.surface[area.corner + offset] = surface;
    }
    if (kind == 5) add_link();
    if (kind == 6 && !plain.links.empty()) {
      const auto link = std::next(plain.links.begin(), dice.between(0, static_cast<int>(plain.links.size()) - 1));
      EXPECT_TRUE(terrain.unlink(link->first));
      plain.links.erase(link);
    }
    if (kind == 7)
      threat.set(dice.between(0, 2),
                 {area.corner, dice.between(-9, 40), dice.between(0, 9), 0, one_of({Spread::walk, Spread::disc})});
    threat.apply();
  }

  Dice dice;
  reference::World plain;
  Terrain terrain;
  LiveInfluence threat;

 private:
  reference::World any_world(int longest_side) {
    const Size size{dice.between(1, longest_side), dice.between(1, longest_side)};
    const int dearest = one_of({1, 1, 9, 300, 60'000});
    reference::World world{chance(10) ? spiral(size.width) : dice.map(size, one_of({0, 2, 10, 35}), dearest), {}};
    world.surface = Grid<Surface>(world.costs.size());
    for (const Cell at : reference::cells_of(world.costs.size())) {
      world.surface[at] = static_cast<Surface>(std::max((at.x / 9 * 7 + at.y / 11 * 5) % 12 - 8, 0));
    }
    return world;
  }
};

}  // namespace wf::test
