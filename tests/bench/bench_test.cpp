// The benchmark's checks and its table. No test here looks at a time that was measured.
#include <gmock/gmock.h>

#include "baselines/baselines.hpp"
#include "edits.hpp"
#include "game_script.hpp"
#include "measure.hpp"
#include "warfield/error.hpp"

namespace wf::bench {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Digest result_of(const Workload& workload) {
  workload.run();
  return workload.result();
}

Scene small_scene() { return generate_scene(40, 150); }

std::vector<Column> one_thread() { return {{"one", Device::cpu({.threads = 1})}}; }

struct Measured {
  Status status = Status::done;
  std::vector<std::string> names;
};

Measured run_plan(const std::vector<Suite>& plan, const std::vector<Column>& columns = one_thread()) {
  Measured measured;
  measured.status = measure(plan, columns, [&](const Measurement& measurement) {
    measured.names.push_back(measurement.job + "/" + measurement.scene + "/" + measurement.by);
  });
  return measured;
}

TEST(Bench, AllImplementationsOfAJobAgree) {
  const Scene scene = small_scene();
  const std::vector<Column> columns = usable_columns();
  for (const Job& job : {influence_job(),
                         far_influence_job(24),
                         level_path_job(),
                         turret_job(24, 40),
                         field_job(),
                         field_batch_job(),
                         path_job(PathCosts::bare),
                         path_job(PathCosts::threatened),
                         path_job(PathCosts::newly_threatened),
                         path_job(PathCosts::threatened, 5),
                         frame_path_job(),
                         picture_job(),
                         update_job(false),
                         update_job(true),
                         bot_job(),
                         repair_building_job(2, 2),
                         repair_all_job(1),
                         short_order_job(2),
                         game_job(5),
                         tick_job(4, Opening::march),
                         any_angle_job(),
                         headings_job(),
                         repair_building_job(1, 2, {.any_angle = true}),
                         sight_job(false),
                         sight_job(true),
                         sight_update_job(),
                         zones_job(),
                         seal_job(32)}) {
    std::vector<Digest> results;
    for (const Baseline& baseline : job.baselines) {
      if (baseline.same_result) results.push_back(result_of(baseline.make(scene)));
    }
    for (const Column& column : columns) {
      if (job.runs_in(column)) results.push_back(result_of(job.ours(scene, column)));
    }
    ASSERT_FALSE(results.empty());
    EXPECT_THAT(results, testing::Each(testing::AllOf(results.front(), testing::Ne(0)))) << job.name;
  }
}

TEST(Bench, JumpPointSearchFindsTheShortestPaths) {
  std::mt19937 rng(1);
  for (const unsigned walls_in_1000 : {0, 3, 30, 300}) {
    // Lines are longer than a scan, each way.
    Grid<Cost> map({131, 120}, kOpenGround);
    for (Cost& cost : map.values()) cost = rng() % 1000 < walls_in_1000 ? kWall : kOpenGround;
    const PathBaseline jump = jump_point_search(map);
    const PathBaseline step = heap_astar(map);
    for (int i = 0; i < 100; ++i) {
      const PathQuery query{random_cell(map.size(), rng), random_cell(map.size(), rng)};
      if (map[query.from] == kWall || map[query.to] == kWall) continue;
      Path jumped;
      Path stepped;
      jump(query, jumped);
      step(query, stepped);
      ASSERT_EQ(jumped.cost, stepped.cost) << walls_in_1000 << " " << i;
      ASSERT_EQ(jumped.cells.size(), stepped.cells.size());
      for (const Cell at : jumped.cells) ASSERT_NE(map[at], kWall);
    }
  }
}

TEST(Bench, AYardstickIsTimedButNotComparedWith) {
  Job job = far_influence_job(20);
  EXPECT_EQ(run_plan({{"small", small_scene, {job}}}).names.size(), 3);
  job.baselines.front().same_result = true;
  EXPECT_EQ(run_plan({{"small", small_scene, {job}}}).status, Status::wrong_result);
}

TEST(Bench, ACrowdHasOneHashInEveryColumn) {
  std::vector<Digest> results;
  for (const Column& column : usable_columns()) {
    const Workload workload = crowd_job("crowd", 2).ours({.name = "few", .map = {}, .units = 400}, column);
    results.push_back(result_of(workload));
    EXPECT_EQ(workload.steps->size(), 2);
  }
  EXPECT_THAT(results, testing::Each(results.front()));
}

TEST(Bench, TheMemoryOfASetUpCanBeLeftOut) {
  const auto mebibytes = [](bool counted) {
    const auto ours = [=](const Scene&, const Column&) -> Workload {
      const auto ground = std::make_shared<std::vector<char>>(64 << 20, 1);
      return {.run = [] {},
              .result = [=] { return Digest(ground->back()); },
              .steps = std::make_shared<std::vector<Step>>(1, Step{1}),
              .counts_set_up_memory = counted};
    };
    double added = -100;
    measure({{"none", [] { return Scene{}; }, {{"memory", {}, ours}}}}, one_thread(),
            [&](const Measurement& measurement) { added = measurement.mebibytes; });
    return added;
  };
  EXPECT_NEAR(mebibytes(true) - mebibytes(false), 64, 8);
}

TEST(Bench, AWrongResultGetsNoMeasurement) {
  Job job = renamed(field_job(), "field");
  job.ours = influence_job().ours;
  const Measured measured = run_plan({{"small", small_scene, {job}}});
  EXPECT_EQ(measured.status, Status::wrong_result);
  EXPECT_THAT(measured.names, ElementsAre("field/small/bucket Dijkstra"));
}

TEST(Bench, EachMeasurementIsReportedBeforeTheNextJobStarts) {
  std::vector<std::string> events;
  const auto job = [&](const std::string& name) -> Job {
    return {name, {}, [&events, name](const Scene& scene, const Column& column) {
              events.push_back("start " + name);
              return field_job().ours(scene, column);
            }};
  };
  measure({{"small", small_scene, {job("a"), job("b")}}}, one_thread(),
          [&](const Measurement& measurement) { events.push_back("figure " + measurement.job); });
  EXPECT_THAT(events, ElementsAre("start a", "figure a", "start b", "figure b"));
}

TEST(Bench, AJobThatThrowsIsReportedAndTheOthersStillRun) {
  // The first run is the checked one, and the later ones are timed.
  const auto throwing_in_run = [](int failing) -> Job {
    return {"run" + std::to_string(failing), {}, [=](const Scene&, const Column&) -> Workload {
              return {[=, runs = 0]() mutable {
                        if (++runs == failing) throw std::runtime_error("a kernel faulted");
                      },
                      [] { return Digest{1}; }};
            }};
  };
  const Job good{"good", {}, field_job().ours};
  testing::internal::CaptureStderr();
  const Measured measured = run_plan({{"missing", []() -> Scene { throw Error("no such map"); }, {good, good}},
                                      {"small", small_scene, {throwing_in_run(1), throwing_in_run(2), good}}});
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              ContainsRegex("good/missing/one: no such map\ngood/missing/one: no such map\n"
                            "run1/small/one: a kernel faulted\nrun2/small/one: a kernel faulted\n"
                            "good/small/one: [0-9.]+ ms\n"));
  EXPECT_EQ(measured.status, Status::failure);
  EXPECT_THAT(measured.names, ElementsAre("good/small/one"));
}

TEST(Bench, TheGameHasAllThatItsDescriptionNames) {
  const GameScript script = game_script(generate_scene(200, 2).map, 16);
  const Terrain terrain = script.terrain(Device::cpu());
  std::size_t units = 0;
  for (const GameScript::Group& group : script.groups) {
    units += group.camp.size();
    const CostSnapshot costs = CostMap(terrain, script.movers.at(group.mover)).snapshot();
    EXPECT_TRUE(costs.nearest_open(group.goal).has_value()) << "mover " << group.mover;
  }
  EXPECT_EQ(units, 10'000);
  EXPECT_EQ(script.groups.size(), 30);
  EXPECT_THAT(script.links, ElementsAre(testing::Field(&Link::one_way, false), testing::Field(&Link::one_way, true)));
  EXPECT_NE(CostMap(terrain, script.movers[0]).read(), CostMap(terrain, script.movers[3]).read()) << "the gate";
  for (std::size_t frame = 1; frame < script.frames.size(); ++frame) {
    EXPECT_EQ(script.frames[frame].edit.has_value(), frame % 4 == 0);
    EXPECT_EQ(script.frames[frame].paths.size(), 10);
    ASSERT_EQ(script.frames[frame].threats.size(), 120);
    EXPECT_NE(script.frames[frame].threats, script.frames[frame - 1].threats);
  }
}

TEST(Bench, AJobThatTimesItsOwnStepsGetsTheirMeanAndPercentiles) {
  const auto scripted = [](const Scene&, const Column&) -> Workload {
    const auto steps = std::make_shared<std::vector<Step>>();
    const auto run = [=] {
      for (int step = 199; step >= 0; --step) steps->push_back({step / 1000.0, {{"half", step / 2000.0}}});
    };
    return {run, [] { return Digest{1}; }, steps, [] { return "all went well"; }};
  };
  Results results{{}, {"one"}};
  measure({{"none", [] { return Scene{}; }, {{"steps", {}, scripted}}}}, one_thread(),
          [&](const Measurement& measurement) { results.figures.push_back(measurement); });
  const std::string table = as_table(results);
  EXPECT_THAT(table, ContainsRegex("steps +none +99.5 ms"));
  EXPECT_THAT(table, ContainsRegex("half +median / 99%, in ms +50.0 / 99.0"));
  EXPECT_THAT(table, HasSubstr("steps on none: all went well\n"));
}

TEST(Bench, UnitsFallInTheGrowthSeries) {
  int battles = 0;
  for (const Suite& suite : make_plan({})) {
    for (const Job& job : suite.jobs) {
      if (job.name != "grow_tick" || suite.size > 10'000) continue;
      EXPECT_NO_THROW(result_of(job.ours(suite.make(), one_thread().front()))) << suite.name;
      ++battles;
    }
  }
  EXPECT_EQ(battles, 2);
}

TEST(Bench, ABattleInWhichNoUnitFallsHasNoResult) {
  const Workload one_tick = tick_job(1, Opening::contact).ours(generate_scene(40, 2), one_thread().front());
  EXPECT_THAT([&] { result_of(one_tick); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("no unit has fallen")));
}

TEST(Bench, AScenarioIsTimedOverItsChosenTicksInEveryColumn) {
  const std::string toml = R"(
    map = { size = [24, 24] }
    factions = [{ name = "red", armies = [{ kind = "archer", count = 40, area = [0, 0, 12, 24] }] },
                { name = "blue", armies = [{ kind = "archer", count = 40, health = 5, area = [12, 0, 12, 24] }] }])";
  const Job job = scenario_job("duel", toml, 3, 5);
  Battle battle(Device::cpu(), parse_scenario(toml, "duel"));
  battle.run(5);
  const Workload workload = job.ours({}, one_thread().front());
  EXPECT_EQ(result_of(workload), battle.hash());
  EXPECT_EQ(workload.steps->size(), 2);

  const std::vector<Column> columns = usable_columns();
  std::vector<std::string> expected;
  expected.reserve(columns.size());
  for (const Column& column : columns) expected.push_back("duel/none/" + column.name);
  const Measured measured = run_plan({{"none", [] { return Scene{}; }, {job}}}, columns);
  EXPECT_EQ(measured.status, Status::done);
  EXPECT_EQ(measured.names, expected);
}

TEST(Table, ComparesWithEachBaselineAndSaysWhatWasNotMeasured) {
  Results results{{}, {"one"}};
  results.figures = parse_measurements(R"([
    {"job": "field", "scene": "a", "by": "plain", "milliseconds": 20},
    {"job": "field", "scene": "a", "by": "one", "milliseconds": 10},
    {"job": "field", "scene": "b", "by": "plain", "milliseconds": 80},
    {"job": "field", "scene": "b", "by": "one", "milliseconds": 10},
    {"job": "field", "scene": "b", "by": "peer", "milliseconds": 5, "rules": "cuts corners"}])");
  const std::string table = as_table(results);
  EXPECT_THAT(table, ContainsRegex("b +plain 80.0 ms +10.0 ms 8.00x +not measured +not measured\n"));
  EXPECT_THAT(table, ContainsRegex("geometric mean +plain +4.00x"));
  EXPECT_THAT(table, ContainsRegex("mean of 1 +peer +0.50x"));
  EXPECT_THAT(table, HasSubstr("peer: cuts corners"));
}

TEST(Table, ShowsTheWorstGrowthAndWhereTheGpuOvertakesForGood) {
  Results results{{}, {"one", kGpuColumns[0], kGpuColumns[1]}};
  const double cpu[] = {1, 10, 120, 1200};
  const double gpu[] = {0.5, 20, 30, 40};
  for (int i = 0, size = 1; i < 4; ++i, size *= 10) {
    const std::string scene = std::to_string(size);
    results.figures.push_back({"grow", scene, "one", cpu[i], 2.0 * size, 1.0 * size});
    results.figures.push_back({"grow", scene, kGpuColumns[0], gpu[i], 1, 1.0 * size});
    results.figures.push_back({"grow", scene, kGpuColumns[1], 2000, 1, 1.0 * size});
  }
  const std::string table = as_table(results);
  EXPECT_THAT(table, ContainsRegex("time / memory +12.0x / 10.0x +40.0x / 1.00x"));
  EXPECT_THAT(table, ContainsRegex("GPU leads from +100 +never\n"));
  EXPECT_THAT(table, Not(HasSubstr("not measured")));
}

}  // namespace
}  // namespace wf::bench
