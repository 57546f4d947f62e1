// A small strategy game on one terrain. 10,000 units of three sizes march, sail and fly to three forts in the east,
// past a rampart with a gate, a teleporter and a cliff, while buildings come and go and patrols threaten the scouts.
#include <cstdio>
#include <random>
#include <string>
#include <utility>
#include <vector>
#include <warfield/warfield.hpp>

namespace {

constexpr wf::Surface kWater = 1;  // Land is 0.
constexpr wf::Surface kRedGate = 2;
constexpr wf::Surface kOnFoot = 3;  // The links have it, so that aircraft can shut them.

constexpr wf::Area kRampart{{120, 0}, {4, 130}};
constexpr wf::Area kGate{{120, 60}, {4, 6}};
constexpr wf::Area kPostern{{120, 90}, {4, 2}};  // Too narrow for size 3.
constexpr wf::Area kSea{{0, 130}, {240, 30}};
constexpr wf::Area kTower{{160, 40}, {5, 5}};
constexpr wf::Size kBuilding{12, 8};
constexpr wf::Cell kForts[] = {{210, 20}, {200, 70}, {215, 110}};
constexpr wf::Link kCliff{{116, 10}, {125, 10}, 9 * wf::kCellDistance, /*one_way=*/true, kOnFoot};
constexpr wf::Link kTeleporter{{20, 120}, {150, 120}, 90 * wf::kCellDistance, /*one_way=*/false, kOnFoot};

// Every group goes up to its fort's walls, or as near as it can get, and walks out of whatever is built on it.
constexpr wf::FieldOptions kSiege{.footprint = kBuilding, .within = 1, .nearest = true, .leave_walls = true};

/// One kind of unit in one size: its view of the terrain, its fields, and what its units have done.
struct Force {
  std::string name;
  wf::CostMap costs;
  wf::FieldCache fields{costs, 8};
  int units = 0, arrived = 0, gate = 0, postern = 0, cliff = 0, teleporter = 0;
};

struct Group {
  Force* force;
  wf::Cell fort;
  std::vector<wf::Cell> units{};
};

wf::Terrain make_terrain() {
  wf::Terrain terrain(wf::Device::best(), wf::Grid<wf::Cost>({240, 160}, wf::kOpenGround));
  terrain.fill(kRampart, wf::kWall);
  terrain.fill(kPostern, wf::kOpenGround);
  terrain.fill(kGate, wf::kOpenGround);
  terrain.fill_surface(kGate, kRedGate);
  terrain.fill_surface(kSea, kWater);
  for (const wf::Cell fort : kForts) terrain.fill({fort, kBuilding}, wf::kWall);
  return terrain;
}

std::vector<Force> make_forces(const wf::Terrain& terrain) {
  const std::pair<std::string, wf::Mover> kinds[] = {
      {"red troops", {.surface_costs = {{kWater, wf::kWall}}}},
      {"blue troops", {.surface_costs = {{kWater, wf::kWall}, {kRedGate, wf::kWall}}}},
      {"boats", {.surface_costs = {{kWater, 1}}, .default_cost = wf::kWall}},
      {"aircraft", {.surface_costs = {{kOnFoot, wf::kWall}}, .default_cost = 1}}};  // A cost replaces walls too.
  std::vector<Force> forces;
  for (auto [name, mover] : kinds) {
    for (mover.unit_size = 1; mover.unit_size <= 3; ++mover.unit_size)
      forces.push_back({name + " of size " + std::to_string(mover.unit_size), wf::CostMap(terrain, mover)});
  }
  return forces;
}

/// Moves a group by one frame. The cache repairs its field first, if an edit has made it stale.
void march(Group& group, wf::LinkId cliff) {
  Force& force = *group.force;
  const auto field = force.fields.to(group.fort, kSiege);
  std::vector<wf::Direction> headings(group.units.size());
  field->steer(group.units, headings);
  std::vector<wf::Cell> marching;
  for (std::size_t unit = 0; unit < headings.size(); ++unit) {
    wf::Cell at = group.units[unit] + wf::step_of(headings[unit]);
    if (headings[unit] == wf::kTakeLink) {
      const wf::Crossing crossing = field->link_at({&at, 1}).front();
      ++(crossing.link == cliff ? force.cliff : force.teleporter);
      at = crossing.to;
    }
    force.gate += at.x == kGate.corner.x && kGate.contains(at) ? 1 : 0;
    force.postern += at.x == kPostern.corner.x && kPostern.contains(at) ? 1 : 0;
    force.arrived += headings[unit] == wf::kArrived ? 1 : 0;
    if (headings[unit] != wf::kArrived) marching.push_back(at);
  }
  group.units = marching;
}

/// Counts the units that stand in a building. Aircraft are above it.
int units_inside(const std::vector<Group>& groups, wf::Area building) {
  int count = 0;
  for (const Group& group : groups) {
    const wf::CostSnapshot costs = group.force->costs.snapshot();
    for (const wf::Cell at : group.units) count += building.contains(at) && costs.at(at) == wf::kWall ? 1 : 0;
  }
  return count;
}

}  // namespace

int main() {
  wf::Terrain terrain = make_terrain();
  terrain.link(kTeleporter);
  const wf::LinkId cliff = terrain.link(kCliff);
  std::vector<Force> forces = make_forces(terrain);

  std::mt19937 rng(1);
  const auto below = [&](int limit) { return static_cast<int>(rng() % limit); };
  std::vector<Group> groups;
  for (std::size_t group = 0; group < 30; ++group) groups.push_back({&forces[group % 12], kForts[group / 12]});
  for (std::size_t unit = 0; unit < 10'000; ++unit) {
    Group& group = groups[unit % groups.size()];
    const wf::Cell camp{below(50), below(130)};
    group.units.push_back(group.force->costs.snapshot().nearest_open(camp).value_or(camp));
    ++group.force->units;
  }

  // The groups' fields ignore the threat, so only an edit makes them stale. The scouts' paths go round it.
  constexpr wf::SourceId kTowerId = 1000;
  wf::LiveInfluence threat(terrain);
  wf::CostMap scouts(terrain, {.surface_costs = {{kWater, wf::kWall}}});
  wf::PathFinder careful(scouts.snapshot());
  wf::PathFinder reckless(scouts.snapshot());
  careful.prepare(8);
  std::printf("links on the way down the cliff: %zu; on the way up: %zu\n",
              careful.find(kCliff.from, kCliff.to).links.size(), careful.find(kCliff.to, kCliff.from).links.size());

  wf::Area house{{50, 0}, kBuilding};
  wf::Area old_house;
  long long careful_exposure = 0;
  long long reckless_exposure = 0;
  for (int frame = 0; frame < 320; ++frame) {
    // Every fourth frame, in turn, a house is raised in the armies' way or the older one is razed.
    if (frame % 8 == 0) {
      old_house = std::exchange(house, {{50 + below(50), 20 + below(90)}, kBuilding});
      terrain.fill(house, wf::kWall);
    } else if (frame % 8 == 4) {
      terrain.fill(old_house, wf::kOpenGround);
    }
    if (frame == 48 || frame == 55) std::printf("frame %d: %d units in a house\n", frame, units_inside(groups, house));
    if (frame == 100) {
      terrain.fill(kTower, wf::kWall);
      threat.set(kTowerId, {.cell = kTower.corner, .strength = 60, .reach = 16}, kTower.size);
    } else if (frame == 200) {
      terrain.fill(kTower, wf::kOpenGround);
      threat.remove(kTowerId);
    }

    for (int patrol = 0; patrol < 120; ++patrol)
      threat.set(patrol, {.cell = {(patrol * 53 + frame) % 240, 60 + patrol * 7 % 70}, .strength = 12, .reach = 5});
    threat.apply();
    scouts.blend({{threat, 1}});
    careful.use(scouts.snapshot());
    reckless.use(forces.front().costs.snapshot());
    for (int scout = 0; scout < 10; ++scout) {
      const wf::Cell from{130, 15 + 12 * scout};
      const wf::Cell to{190, from.y};
      careful_exposure += wf::exposure(careful.find(from, to), threat).total;
      reckless_exposure += wf::exposure(reckless.find(from, to), threat).total;
    }
    if (frame % 100 == 50) {
      const wf::Path path = careful.find({140, 42}, {190, 42});
      std::printf("frame %d: the way past the tower's site costs %u\n", frame, path.cost / wf::kCellDistance);
    }

    for (Group& group : groups) march(group, cliff);
  }

  std::printf("the scouts met %lld%% of the threat on the shortest ways\n", 100 * careful_exposure / reckless_exposure);
  for (const Force& it : forces) {
    std::printf("%s: %d of %d arrived\n", it.name.c_str(), it.arrived, it.units);
    if (it.name.find("troops") == std::string::npos) continue;
    std::printf("  by gate %d, postern %d, cliff %d, teleporter %d\n", it.gate, it.postern, it.cliff, it.teleporter);
  }
}
