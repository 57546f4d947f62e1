#include "failures.hpp"

#include "battle/positions.hpp"
#include "heap.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

/// One run of a workload.
struct Trial {
  template <class Work>
  bool succeeds(const Work& work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      EXPECT_NE(error.cause(), Error::Cause::input) << error.what();
      ++failures;
    } catch (const std::bad_alloc&) {
      ++failures;
    }
    return false;
  }

  /// A step that fails is repeated.
  template <class Work>
  void step(const Work& work) {
    if (!succeeds(work)) work();
  }

  template <class Make>
  auto make(const Make& maker) {
    std::optional<decltype(maker())> made;
    step([&] { made.emplace(maker()); });
    return std::move(*made);
  }

  void add(std::uint64_t value) { digest = digest * 0x100000001B3 + value; }

  template <class Read>
  void note(const Read& read) {
    const auto grid = make(read);
    for (const auto value : grid.values()) add(value);
  }

  Device (*open)(const DeviceOptions&);
  const Grid<Cost>& map;
  const Scenario& scenario;
  std::uint64_t digest = 0;
  int failures = 0;
};

Terrain terrain_for(Trial& trial) {
  const Device device = trial.make([&] { return trial.open({.threads = 1}); });
  return trial.make([&] { return Terrain(device, trial.map); });
}

void fields(Trial& trial) {
  const Terrain terrain = terrain_for(trial);
  auto threat = trial.make([&] { return InfluenceMap(terrain); });
  auto costs = trial.make([&] { return CostMap(terrain); });
  auto flow = trial.make([&] { return FlowField(terrain); });
  const FalloffId flat = trial.make([&] { return threat.add_falloff(2, [](double) { return 0.5; }); });
  trial.step([&] {
    threat.spread({{{1, 1}, 9, 4}, {{6, 2}, 7, 12}, {{3, 3}, 5, 17}, {{0, 4}, 8, 2, 0, Spread::disc, flat}});
  });
  trial.step([&] { costs.blend({{threat, 0.5}}); });
  trial.step([&] { flow.solve(costs, {8, 0}); });
  trial.note([&] { return flow.distances(); });
  trial.step([&] { flow.solve_retreat(costs, threat, 8); });
  trial.note([&] { return flow.directions(); });
  trial.step([&] { trial.add(flow.summary().reached); });

  auto finder = trial.make([&] { return PathFinder(costs.snapshot()); });
  trial.step([&] { finder.prepare(2); });
  trial.step([&] { trial.add(finder.find({0, 0}, {7, 0}, {.unit_size = 2, .smooth = true}).cost); });
  auto search = trial.make([&] { return finder.begin({0, 0}, {8, 4}); });
  trial.step([&] { search.advance(SIZE_MAX); });
  trial.add(search.path().cost + search.path().cells.size());
  trial.step([&] { trial.add(safest_cell(threat, finder, {{1, 1}, 900})->value); });
  trial.step([&] { trial.add(best_cells(threat, {2, 2}).back().value); });
}

void live_world(Trial& trial) {
  Terrain terrain = terrain_for(trial);
  auto threat = trial.make([&] { return LiveInfluence(terrain); });
  auto costs = trial.make([&] { return CostMap(terrain); });
  auto cache = trial.make([&] { return FieldCache(costs, 1); });
  auto forecast = trial.make([&] { return Forecast(terrain); });
  for (int frame = 0; frame < 2; ++frame) {
    for (int id = 0; id < 2; ++id) trial.step([&] { threat.set(id, {{frame + 5 * id, 1}, 9, 5}); });
    trial.step([&] { threat.apply(); });
    trial.step([&] { costs.blend({{threat}}); });
    trial.step([&] { terrain.fill({{2 + 4 * frame, 0}, {1, 2}}, kWall); });
    trial.step([&] { trial.add(costs.snapshot().at({1, 2})); });
    trial.step([&] { forecast.observe(threat, frame); });
    trial.note([&] { return cache.to({8, 0})->directions(); });
    trial.note([&] { return costs.read(); });
  }
  trial.step([&] { forecast.predict(1); });
  trial.note([&] { return forecast.read(); });
  trial.step([&] { trial.add(InfluenceSnapshot({threat}).since(InfluenceSnapshot({forecast})).front().held); });
}

void movers_and_links(Trial& trial) {
  Terrain terrain = terrain_for(trial);
  const Mover mover = trial.make([] { return Mover{2, {{1, 3}}, 4}; });
  auto costs = trial.make([&] { return CostMap(terrain, mover); });
  auto threat = trial.make([&] { return LiveInfluence(terrain, {.over_walls = true}); });
  auto flow = trial.make([&] { return FlowField(terrain); });
  auto finder = trial.make([&] { return PathFinder(costs.snapshot()); });
  trial.step([&] { finder.prepare(1); });
  trial.step([&] { flow.solve(costs, {7, 0}, {.footprint = Size{2, 1}, .nearest = true}); });
  trial.step([&] { threat.set(1, {{1, 1}, 9, 3}, {2, 2}); });
  trial.step([&] { threat.apply(); });
  trial.step([&] { costs.blend({{threat}}); });
  for (int frame = 0; frame < 2; ++frame) {
    trial.step([&] { terrain.fill({{4 + frame, 2}, {1, 3}}, kWall); });
    trial.step([&] { terrain.fill_surface({{4, 0}, {1, frame + 1}}, 1); });
    trial.step([&] { terrain.link({{frame, 0}, {6, 0}, 900, true}); });
    trial.step([&] { flow.repair(); });
    trial.note([&] { return flow.distances(); });
    trial.note([&] { return flow.directions(); });
    trial.step([&] { finder.use(costs.snapshot()); });
    trial.step([&] { trial.add(finder.find({0, 0}, {7, 0}).cost); });
  }
}

void sight_and_fog(Trial& trial) {
  Terrain terrain = terrain_for(trial);
  auto seen = trial.make([&] { return LiveInfluence(terrain); });
  auto costs = trial.make([&] { return CostMap(terrain, {.slope_cost = 2, .max_slope = 5}); });
  auto fog = trial.make([&] { return FogOfWar(terrain); });
  trial.step([&] { seen.set(1, {{1, 1}, 9, 8, 0, Spread::sight}); });
  trial.step([&] { seen.set(2, {{6, 2}, 5, 4, 0, Spread::sight}, {2, 1}); });
  trial.step([&] { seen.apply(); });
  trial.step([&] { costs.blend({{seen}}); });
  for (int frame = 0; frame < 2; ++frame) {
    trial.step([&] { terrain.fill_elevation({{2 + frame, 2}, {1, 3}}, 4 + 4 * frame); });
    trial.step([&] { terrain.fill_opacity({{4, frame}, {1, 1}}, Opacity::clear); });
    trial.step([&] { trial.add(terrain.sees({0, 1}, {8, 1})); });
    trial.step([&] { trial.add(costs.snapshot().reachable({0, 4}, {8, 4})); });
    trial.step([&] { fog.update(seen); });
    trial.note([&] { return costs.read(); });
  }
  trial.note([&] { return fog.read(); });
}

void crowding(Trial& trial) {
  Terrain terrain = terrain_for(trial);
  auto costs = trial.make([&] { return CostMap(terrain); });
  auto flow = trial.make([&] { return FlowField(terrain); });
  auto crowd = trial.make([&] { return CrowdSimulator(costs); });
  trial.step([&] { flow.solve(costs, {8, 0}); });
  for (int round = 0; round < 2; ++round) trial.step([&] { crowd.add({Agent{{1, 1}}, Agent{{2, 3}}}); });
  trial.step([&] { crowd.follow({1, 2}, flow); });
  trial.step([&] { crowd.follow({3}, Path{.cells = {{1, 1}, {2, 1}}}); });
  const auto step = [&] {
    const std::string save = trial.make([&] { return crowd.save(); });
    if (trial.succeeds([&] { crowd.step(); })) return;
    crowd = CrowdSimulator::restore(costs, save, std::array{std::cref(flow)});
    crowd.step();
  };
  step();
  trial.step([&] { crowd.remove({2, 4}); });
  trial.step([&] { terrain.fill({{5, 3}, {1, 1}}, kWall); });
  step();
  trial.step([&] { trial.add(crowd.within({Vec2{1, 1}}, 3).ids.size()); });
  trial.step([&] { trial.add(CrowdSimulator::restore(costs, crowd.save(), std::array{std::cref(flow)}).hash()); });
}

void fighting(Trial& trial) {
  const Device device = trial.make([&] { return trial.open({.threads = 1}); });
  Battle battle = trial.make([&] { return Battle(device, trial.scenario); });
  const auto change = [&](const auto& work) {
    const std::string save = trial.make([&] { return battle.save(); });
    if (trial.succeeds(work)) return;
    EXPECT_THAT(refusal([&] { std::ignore = battle.save(); }, Error::Cause::device), HasSubstr("go on from a save"));
    battle = Battle::restore(device, save);
    work();
  };
  change([&] { battle.order({kRed, Summon{kArcher, {0, 2}}}); });
  trial.step([&] { trial.add(battle.intention(0).step.has_value()); });
  change([&] { battle.run(2); });
  trial.step([&] { battle.move_to(device); });
  trial.step([&] { trial.add(battle.factions()[kBlue].lead + battle.hash()); });
}

}  // namespace

Injector on_the_heap() {
  return {[](std::uint64_t nth) { return heap.to_failure.exchange(nth) > 0; },
          [] { return heap.allocations - heap.releases; }};
}

std::uint64_t fail_each_request(Device (*open)(const DeviceOptions&), const Injector& injector) {
  const Grid<Cost> map = drawn("....#..../....#.3../..2....../........./.#.....#.");
  Scenario scenario = position("i..#..I/c.....A/.......", Stance::assault);
  scenario.factions[kRed].budget = {5, 5, 0};
  scenario.orders = {
      {0, {kRed, Move{1, {4, 2}}}}, {0, {kBlue, MoveGroup{.units = {2}}}}, {1, {kBlue, BuildWall{{{3, 1}, {1, 1}}}}}};

  std::uint64_t failures = 0;
  for (void (*workload)(Trial&) : {fields, live_world, movers_and_links, sight_and_fog, crowding, fighting}) {
    Trial clean{open, map, scenario};
    workload(clean);
    for (std::uint64_t nth = 1; !testing::Test::HasFailure(); ++nth) {
      const std::size_t held = injector.held();
      Trial trial{open, map, scenario};
      injector.arm(nth);
      workload(trial);
      if (injector.arm(0)) break;
      const std::size_t held_after = injector.held();
      EXPECT_EQ(held_after, held) << nth;
      EXPECT_EQ(trial.digest, clean.digest) << nth;
      // The standard library's stable sort does without the memory that it asks for.
      EXPECT_LE(trial.failures, 1) << nth;
      failures += trial.failures;
    }
  }
  return failures;
}

}  // namespace wf::test
