// Runs every kernel on input that makes its threads contend, for ThreadSanitizer to watch, and compares with the CPU.
#include <bit>

#include "kernels/tasks/fields.hpp"
#include "tests/emulator/emulator.hpp"
#include "tests/library/battle/command.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

/// The results of a workload, as plain numbers.
struct Results {
  template <class T>
  void add(const Grid<T>& grid) {
    numbers.insert(numbers.end(), grid.values().begin(), grid.values().end());
  }
  void add_all(const std::vector<std::uint8_t>& bytes) { numbers.insert(numbers.end(), bytes.begin(), bytes.end()); }
  void add(std::uint64_t number) { numbers.push_back(static_cast<std::int64_t>(number)); }

  std::vector<std::int64_t> numbers;
};

void spread_sources(const Device& device, Results& results) {
  Dice dice(1);
  const detail::DeviceState& state = *detail::Access::state(device);
  const Terrain terrain(device, dice.map({70, 30}, 2));
  InfluenceMap layer(terrain);
  // Few sources go straight to the layer, and many are sorted first.
  for (const int count : {12, 90}) {
    std::vector<Source> sources = dice.sources(count, terrain.size(), 0, 16);
    sources.insert(sources.end(), {{{30, 15}, 50, 18}, {{33, 15}, 70, 19}});
    layer.spread(sources);
    results.add(layer.read());

    // Sums of 64 bits would take 130,000 sources, so a generous bound on their strength asks for them.
    kernels::Buffer<Source> staged(state.backend());
    staged.assign(sources);
    detail::Access::state<Layer>(layer)->spread(staged.span(),
                                                {.total_strength = UINT32_MAX, .max_extent = 18, .classes = 0b111});
    results.add(layer.read());
  }

  // A live layer clamps its sums of 64 bits square by square.
  const kernels::Plane<std::int64_t> sums(state.backend(), terrain.size(), 1);
  kernels::Buffer<Cell> squares(state.backend());
  squares.assign(std::vector<Cell>{{0, 0}, {2, 0}});
  const kernels::ClampSquares clamp{sums.view(), detail::Access::state<Layer>(layer)->values.view(), {squares.data()}};
  state.backend().for_each(squares.size() * kernels::Squares::kCells, clamp);
  results.add(layer.read());
}

/// Several threads find a fault, and the first row must win.
void pack_columns(const Device& device, Results& results) {
  DeviceArray<float> numbers(device);
  numbers.assign(std::vector<float>{3, 4, 4.5, 5.5, 6.5});
  const CellColumns cell{{numbers.span().data(), NumberType::float32}};
  DeviceArray<Cell> cells(device);
  DeviceArray<Goal> goals(device);
  DeviceArray<Source> sources(device);
  pack(cell, 2, cells);
  pack(GoalColumns{cell}, 2, goals);
  pack(SourceColumns{cell}, 2, sources);
  DeviceArray<Agent> agents(device);
  pack(AgentColumns{.x = {numbers.span().data(), NumberType::float32}}, 3, agents);
  results.add(std::bit_cast<std::uint64_t>(agents.read()[2].position));
  results.add(cells.read()[1].x + goals.read()[1].cell.x + sources.read()[1].cell.x);
  EXPECT_THAT(refusal([&] { pack(cell, 5, cells); }), HasSubstr("4.5"));
}

void solve_and_ask(const Device& device, Results& results) {
  Dice dice(3);
  Terrain terrain(device, dice.map({94, 70}, 10, 4));
  InfluenceMap own(terrain);
  InfluenceMap enemy(terrain);
  own.spread({{{20, 20}, 40, 7}});
  enemy.spread({{{26, 22}, 30, 7}});
  PotentialField potential(terrain);
  potential.front(own, enemy);
  results.add(potential.read());
  potential.balance(own, enemy);
  results.add(potential.sample({{{}, terrain.size()}, 4}));
  results.add(potential.at(std::vector<Cell>{{20, 20}}).front());
  results.add(best_cells(potential, {2, 3}).back().value);

  CostMap costs(terrain);
  costs.blend({{enemy, 0.5}});
  std::ignore = costs.snapshot();
  terrain.fill({{31, 31}, {2, 2}}, 9);
  results.add(costs.snapshot().at({32, 32}));

  // There are more tiles than blocks, and goals that share a cell.
  std::vector<Goal> goals{{{31, 31}}, {{31, 31}}, {{31, 31}, 7}};
  while (goals.size() < 12) goals.push_back({dice.cell(terrain.size())});
  FlowField flow(terrain);
  FlowField other(terrain);
  solve_fields(std::vector<FieldRequest>{{flow, costs, goals}, {other, costs, std::span(goals).last(6)}});
  results.add(flow.directions());
  results.add(other.distances());
  std::vector<Direction> headings(2);
  flow.steer(std::vector<Cell>{{3, 3}, {50, 60}}, headings);
  results.add(headings[1]);
  flow.solve_retreat(costs, enemy);
  results.add(flow.distances());

  InfluenceMemory memory(terrain);
  memory.remember(own, 0.5);
  results.add(memory.read());
  Forecast forecast(terrain);
  for (int tick = 0; tick < 2; ++tick) {
    own.spread({{{8 - 4 * tick, 20}, 40, 7}});
    forecast.observe(own, tick);
  }
  forecast.predict(2);
  results.add(forecast.read());
}

void move_link_and_repair(const Device& device, Results& results) {
  Dice dice(4);
  Terrain terrain(device, dice.map({70, 64}, 1, 3));
  terrain.fill_surface({{20, 20}, {9, 9}}, 1);
  // Two arcs share a start, and one's end is another's start.
  for (const auto& [from, to] : {std::pair{Cell{60, 50}, Cell{9, 9}}, {{60, 50}, {9, 11}}, {{31, 31}, {60, 50}}}) {
    for (const Cell end : {from, to}) terrain.fill({end, {2, 2}}, kOpenGround);
    terrain.link({from, to, 50});
  }
  InfluenceMap towers(terrain);
  const std::vector<AreaSource> areas{{{{30, 30}, 9, 6}, {3, 2}}, {{{32, 31}, 7, 5}, {2, 2}}};
  towers.spread(std::span<const Source>(), areas);
  detail::Access::state<Layer>(towers)->spread({}, {.total_strength = UINT32_MAX}, areas);
  results.add(towers.read());
  const CostMap costs(terrain, {.unit_size = 2, .surface_costs = {{1, 5}}, .wall_cost = 3});
  results.add(best_cells(towers, {.footprint = {2, 2}, .mover = &costs}).at(0).value);

  FlowField flow(terrain);
  const std::array cells{Cell{60, 50}, Cell{31, 40}};
  flow.solve(costs, {9, 10}, {.until = std::span(cells).first(1)});
  results.add(flow.distances());
  flow.solve(costs, {9, 10}, {.nearest = true, .leave_walls = true});
  // The loss crosses the rims of tiles and a link; then the goal is built over, and its stand-ins move.
  for (const Area building : {Area{{28, 36}, {8, 8}}, Area{{8, 9}, {4, 4}}, Area{{5, 5}, {11, 11}}}) {
    terrain.fill(building, kWall);
    flow.repair();
    results.add(flow.directions());
    results.add(flow.link_at(cells).at(0).link + flow.distance_at(cells).at(0));
  }
  std::array<Direction, 2> headings{};
  flow.steer(cells, headings);
  results.add(headings[1] + flow.summary().reached + (flow.goals_blocked() ? 1 : 0));
}

void go_at_any_angle(const Device& device, Results& results) {
  Terrain terrain(device, Dice(5).map({66, 40}, 2, 3));
  terrain.fill({{8, 8}, {2, 2}}, kOpenGround);
  const CostMap costs(terrain);
  FlowField flow(terrain, {.any_angle = true});
  flow.solve(costs, {9, 9}, {.leave_walls = true});
  results.add(flow.distances());
  terrain.fill({{28, 20}, {6, 14}}, kWall);
  flow.repair();
  results.add(flow.directions());
  std::array<Vec2, 2> headings{};
  flow.headings(std::array{Vec2{60.2F, 35.9F}, Vec2{29, 22}}, headings);
  for (const Vec2 heading : headings) results.add(std::bit_cast<std::uint64_t>(heading));
}

/// Viewers overlap, some in shared memory and one beyond it.
void look_around(const Device& device, Results& results) {
  Dice dice(7);
  Terrain terrain(device, dice.map({90, 80}, 20));
  terrain.fill_elevation({{40, 30}, {3, 20}}, 9);
  terrain.fill_opacity({{30, 30}, {8, 8}}, Opacity::clear);
  std::vector<Source> sources{{{45, 40}, 9, 44, 0, Spread::sight}, {{44, 41}, 5, 3}};
  while (sources.size() < 70) sources.push_back({dice.cell(terrain.size()), 7, 4, 4, Spread::sight});
  const std::vector<AreaSource> towers{{{{36, 36}, 9, 6, 0, Spread::sight}, {3, 2}}};
  InfluenceMap seen(terrain);
  seen.spread(sources, towers);
  results.add(seen.read());
  detail::Access::state<Layer>(seen)->spread({}, {.total_strength = UINT32_MAX}, towers);
  FogOfWar fog(terrain);
  fog.update(seen);
  results.add(fog.read());
  results.add(CostMap(terrain, {.slope_cost = 2}).read());

  const Battle battle(device, position("ii.#.I"));
  InfluenceMap scouted(battle.terrain());
  battle.spread_sight(kRed, 5, scouted);
  results.add(scouted.read());
}

/// Many agents share bins, some share a centre, and some settle.
void move_a_crowd(const Device& device, Results& results) {
  Dice dice(6);
  const Terrain terrain(device, dice.map({20, 12}, 8));
  const CostMap costs(terrain);
  FlowField flow(terrain, {.any_angle = true});
  flow.solve(costs, std::vector<Goal>{{{9, 6}}, {{10, 6}}, {{11, 5}}});
  std::vector<Agent> agents(200);
  for (Agent& agent : agents) {
    const Cell cell = dice.cell(terrain.size());
    agent = {.position = {static_cast<float>(cell.x), static_cast<float>(cell.y)}, .radius = 0.25F};
  }
  CrowdSimulator crowd(costs);
  const std::vector<AgentId> ids = crowd.add(agents);
  crowd.follow(ids, flow);
  crowd.go_to(std::span(ids).first(20), {Vec2{3, 3}});
  crowd.step(4);
  crowd.remove(std::span(ids).last(80));
  results.add(crowd.within({Vec2{9, 6}, Vec2{3, 3}}, 4).ids.size());
  results.add(std::bit_cast<std::uint64_t>(crowd.positions(crowd.ids()).back()));
  results.add(crowd.fields().size());
  results.add(crowd.hash());
  EXPECT_THAT(refusal([&] { crowd.stop({7, 8, 7}); }), HasSubstr("twice"));
}

void fight(const Device& device, Results& results) {
  Battle battle(device, everything());
  const Area map{{}, battle.terrain().size()};
  battle.run(15);
  const UnitId unit = battle.units().front().id;
  results.add(battle.intention(unit).step.has_value());
  results.add(battle.potential(unit).values().back().reachable);
  results.add(battle.sample(Sample::direction, kRed, {map, 2}));
  results.add(battle.occupancy({map, 8}).values().front().count);
  results.add(battle.animated_units({{8, 8}, {6, 6}}).size());
  results.add(battle.hash());

  // A crowd in which many strike one, push and contend for cells.
  Battle melee(device, fronts_in_contact(32, 260));
  melee.run(14);
  results.add(melee.hash());

  // Most of two armies are far from the front, where several squares add to the lists of sources.
  Scenario far_apart = position("i.I", Stance::assault);
  far_apart.map = Grid<Cost>({130, 20}, kOpenGround);
  far_apart.factions[kRed].units = {{{60, 15}}, {{60, 16}}, {{64, 15}}};
  far_apart.factions[kBlue].units = {{{66, 15}}, {{66, 16}}};
  add_units(far_apart, kRed, kInfantry, {{0, 0}, {8, 20}});
  add_units(far_apart, kBlue, kInfantry, {{122, 0}, {8, 20}});
  Battle outposts(device, far_apart);
  outposts.run(3);
  results.add(outposts.hash());

  // A group that stands still is disbanded.
  Battle parade(device, position("iu.#.I"));
  ASSERT_EQ(parade.order({kRed, MoveGroup{.units = {0}, .to = Cell{0, 0}}}), std::nullopt);
  parade.run(33);
  results.add(parade.hash());
}

/// Formations are dressed, guided, surveyed and routed in fog, and units contend for a link's end.
void fight_in_regiments(const Device& device, Results& results) {
  Battle battle(device, all_arms());
  battle.run(13);
  results.add(battle.units().back().regiment);
  results.add(battle.hash());

  // Files of units follow each other into a melee.
  Battle melee(device, drilled(fronts_in_contact(32, 260)));
  melee.run(6);
  results.add(melee.hash());
}

/// Rows name one unit twice, windows share tiles, and several agents strike one.
void command_units(const Device& device, Results& results) {
  Battle battle(device, fronts_in_contact(32, 260));
  battle.run(10);
  const std::vector<UnitId> living = all_ids(battle);
  std::vector<UnitId> ids = living;
  ids.insert(ids.end(), living.begin(), living.end());
  DeviceArray<UnitAction> actions(device);
  pack({.constant = kStrike}, ids.size(), actions);
  battle.act(on_device(device, ids).span(), actions.span());
  do {
    battle.run();
  } while (battle.casualties().empty());
  results.add(battle.blows().back().victim);
  results.add_all(windows_for(battle, ids, {2, {Channel::health}}));
  results.add_all(windows_for(battle, {0, 1}));
  results.add_all(masks_for(battle, ids));
  results.add(details_for(battle, ids).back().health);
  std::vector<std::uint8_t> overview(std::size_t{16} * 5);
  battle.overview(kRed, {}, overview);
  results.add_all(overview);

  Environment environment(device, position("ii/iI"), {.battles = 9, .rewards = {.damage_taken = -1}, .max_ticks = 1});
  std::vector<float> rewards(36);
  for (int step = 0; step < 3; ++step) environment.step(std::vector(36, kStrike), StepArrays{.rewards = rewards});
  results.add(std::bit_cast<std::uint32_t>(rewards.back()));
}

TEST(Kernels, AllRunWithoutARace) {
  for (const auto workload : {spread_sources, pack_columns, solve_and_ask, move_link_and_repair, go_at_any_angle,
                              look_around, move_a_crowd, fight, fight_in_regiments, command_units}) {
    Results on_cpu;
    Results emulated;
    workload(Device::cpu(), on_cpu);
    workload(Device::cuda(), emulated);
    EXPECT_TRUE(emulated.numbers == on_cpu.numbers);
  }
  EXPECT_THAT(emulator::kernels_never_launched(), testing::IsEmpty()) << "add work that launches these kernels";
}

}  // namespace
}  // namespace wf::test
