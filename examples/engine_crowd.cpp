// An engine's loop. It tells warfield what has changed, steps its crowd, and reads where the units are. A new building
// shuts the gate that the army is marching through, and the rest of it turns to the other.
#include <algorithm>
#include <cstdio>
#include <vector>
#include <warfield/warfield.hpp>

namespace {

constexpr int kWallX = 50;
constexpr wf::Area kNorthGate{{kWallX, 8}, {1, 4}};
constexpr wf::Area kSouthGate{{kWallX, 50}, {1, 4}};
constexpr wf::Cell kKeep{84, 16};
constexpr wf::Cell kLookout{96, 30};
enum Team : std::uint8_t { kSoldiers, kScouts };

wf::Cell cell_of(wf::Vec2 position) { return {static_cast<int>(position.x), static_cast<int>(position.y)}; }

std::vector<wf::Agent> ranks_of_soldiers() {
  std::vector<wf::Agent> soldiers;
  for (int rank = 0; rank < 40; ++rank) {
    for (int file = 0; file < 10; ++file) {
      const wf::Vec2 position{static_cast<float>(rank) + 0.5F, static_cast<float>(file) + 5.5F};
      soldiers.push_back({.position = position, .radius = 0.35F, .speed = 0.2F, .team = kSoldiers});
    }
  }
  return soldiers;
}

}  // namespace

int main() {
  wf::Terrain terrain(wf::Device::best(), wf::Grid<wf::Cost>({100, 60}, wf::kOpenGround));
  terrain.fill({{kWallX, 0}, {1, 60}}, wf::kWall);
  terrain.fill(kNorthGate, wf::kOpenGround);
  terrain.fill(kSouthGate, wf::kOpenGround);

  constexpr wf::SourceId kPatrol = 1;
  wf::LiveInfluence threat(terrain);
  threat.set(kPatrol, {.cell = {70, 20}, .strength = 20, .reach = 8});
  wf::CostMap costs(terrain);
  wf::PathService paths(costs.snapshot(), {.lockstep_ticks = 2});

  // The army shares one field, which the crowd repairs whenever it is stale.
  wf::CrowdSimulator crowd(costs);
  std::vector<wf::AgentId> army = crowd.add(ranks_of_soldiers());
  wf::FieldCache fields(costs, 8, {.any_angle = true});
  crowd.follow(army, *fields.to(kKeep));

  // The others give way to the scout.
  const std::vector<wf::AgentId> scout =
      crowd.add({{.position = {5.5F, 25.5F}, .speed = 0.3F, .priority = 1, .team = kScouts}});
  const auto scout_cell = [&] { return cell_of(crowd.positions(scout)[0]); };

  std::vector<wf::Vec2> positions;
  std::size_t arrived = 0;
  std::size_t north = 0;
  for (int frame = 0; frame < 5000 && !army.empty(); ++frame) {
    // Tell warfield what has changed. An agent that the building comes down on is put outside it.
    threat.move(kPatrol, {70, 20 + std::min(frame / 40, 20)});
    if (frame == 120) {
      terrain.fill(kNorthGate, wf::kWall);
      std::printf("frame %d: the north gate is built over\n", frame);
    }
    threat.apply(1000);
    costs.blend({{threat, 0.5}});
    paths.publish(costs.snapshot());

    // A single unit asks for a path, and gets it two frames later.
    if (frame == 10 || frame == 125) paths.request(scout_cell(), kLookout, {.smooth = true});
    for (const wf::PathResult& result : paths.tick()) {
      if (result.path.status != wf::PathStatus::found) continue;
      crowd.follow(scout, result.path);
      const bool goes_south = std::ranges::max(result.path.cells, {}, &wf::Cell::y).y >= kSouthGate.corner.y;
      std::printf("frame %d: the scout goes %s\n", frame, goes_south ? "south" : "north");
    }

    crowd.step();
    positions.resize(army.size());
    crowd.positions(army, positions);  // An engine would draw these.
    if (frame == 120) north = arrived + std::ranges::count_if(positions, [](wf::Vec2 at) { return at.x > kWallX; });

    // Soldiers who arrive go into the keep. Left in the crowd, they would settle round it.
    const std::vector<wf::AgentId> entering = crowd.ids({.team = kSoldiers, .status = wf::AgentStatus::arrived});
    crowd.remove(entering);
    arrived += entering.size();
    army = crowd.ids({.team = kSoldiers});
  }
  if (crowd.statuses(scout)[0] == wf::AgentStatus::arrived) std::printf("the scout is at the lookout\n");
  std::printf("%zu arrived: %zu by the north gate, %zu by the south\n", arrived, north, arrived - north);
}
