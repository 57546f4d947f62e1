// The benchmark's checks and its table. No test here looks at a time that was measured.
#include <gmock/gmock.h>

#include "measure.hpp"

namespace wf::bench {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

Digest result_of(const Contender& contender) {
  contender.run();
  return contender.result();
}

TEST(Bench, AllWhoDoAJobAgree) {
  const Scene scene = generate_scene(40, 150);
  const std::vector<Column> columns = usable_columns();
  for (const Job& job :
       {influence_job(), field_job(), field_batch_job(), path_job(PathCosts::bare), path_job(PathCosts::threatened),
        path_job(PathCosts::newly_threatened), update_job(false), update_job(true), bot_job(), tick_job(4, true)}) {
    std::vector<Digest> results;
    for (const Rival& rival : job.rivals) results.push_back(result_of(rival.make(scene)));
    for (const Column& column : columns) {
      if (job.runs_in(column)) results.push_back(result_of(job.ours(scene, column)));
    }
    ASSERT_FALSE(results.empty());
    EXPECT_THAT(results, testing::Each(testing::AllOf(results.front(), testing::Ne(0)))) << job.name;
  }
}

TEST(Bench, AWrongResultGetsNoFigure) {
  Job job = renamed(field_job(), "field");
  job.ours = influence_job().ours;
  Results results;
  const Heat heat{"small", [] { return generate_scene(40, 150); }, {job}};
  EXPECT_FALSE(measure({heat}, {{"one", Device::cpu({.threads = 1})}}, results));
  ASSERT_EQ(results.figures.size(), 1);
  EXPECT_EQ(results.figures[0].by, "bucket Dijkstra");
}

TEST(Table, ComparesWithEachRivalAndSaysWhatWasNotMeasured) {
  Results results{{}, {"one"}};
  results.figures = parse_figures(R"([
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
