// An engine's loop. It owns its units, and asks warfield for their headings. A new building shuts the gate that the
// army is marching through, and the rest of it turns to the other.
#include <algorithm>
#include <cstdio>
#include <vector>
#include <warfield/warfield.hpp>

int main() {
  constexpr int kWallX = 50;
  constexpr wf::Area kNorthGate{{kWallX, 8}, {1, 4}};
  constexpr wf::Area kSouthGate{{kWallX, 50}, {1, 4}};
  constexpr wf::Cell kRally{92, 12};

  wf::Terrain terrain(wf::Device::best(), wf::Grid<wf::Cost>({100, 60}, wf::kOpenGround));
  terrain.fill({{kWallX, 0}, {1, 60}}, wf::kWall);
  terrain.fill(kNorthGate, wf::kOpenGround);
  terrain.fill(kSouthGate, wf::kOpenGround);

  constexpr wf::SourceId kPatrol = 1;
  wf::LiveInfluence threat(terrain);
  threat.set(kPatrol, {.cell = {70, 20}, .strength = 20, .reach = 8});
  wf::CostMap costs(terrain);
  wf::FieldCache fields(costs, 8);
  wf::PathService paths(costs.snapshot(), {.lockstep_ticks = 2});

  std::vector<wf::Cell> army(400);
  for (int unit = 0; unit < 400; ++unit) army[unit] = {unit % 40, 5 + unit / 40};
  std::vector<wf::Direction> headings(army.size());
  int north = 0;
  int south = 0;

  for (int frame = 0; frame < 200; ++frame) {
    // Tell warfield what has changed.
    threat.move(kPatrol, {70, 20 + frame / 10});
    if (frame == 25) {
      terrain.fill(kNorthGate, wf::kWall);
      std::printf("frame %d: the north gate is built over\n", frame);
    }
    threat.apply(1000);
    costs.blend({{threat, 0.5}});
    paths.publish(costs.snapshot());

    // A single unit asks for a path, and gets it two frames later.
    if (frame == 10 || frame == 30) paths.request({5, 10}, kRally, {.smooth = true});
    for (const wf::PathResult& result : paths.tick()) {
      const bool goes_south = std::ranges::max(result.path.cells, {}, &wf::Cell::y).y >= kSouthGate.corner.y;
      std::printf("frame %d: the scout goes %s\n", frame, goes_south ? "south" : "north");
    }

    // The army shares one field, which the cache solves again whenever it is stale.
    fields.to(kRally)->steer(army, headings);
    for (std::size_t unit = 0; unit < army.size(); ++unit) {
      // A unit that the building came down on has no heading, and walks out of it.
      const wf::Cell step = headings[unit] == wf::kNoDirection ? wf::Cell{1, 0} : wf::step_of(headings[unit]);
      army[unit] = army[unit] + step;
      north += kNorthGate.contains(army[unit]) ? 1 : 0;
      south += kSouthGate.contains(army[unit]) ? 1 : 0;
    }
  }
  std::printf("%d arrived: %d by the north gate, %d by the south\n", static_cast<int>(std::ranges::count(army, kRally)),
              north, south);
}
