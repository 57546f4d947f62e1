// Less work than a whole solve: the repair of a field, and a solve that stops early.
#include <algorithm>

#include "edits.hpp"
#include "job.hpp"
#include "warfield/flow.hpp"

namespace wf::bench {
namespace {

/// The digest of a field takes as long as a solve, so only the first two of this many edits are checked.
constexpr std::size_t kCheckedPeriod = 16;

using EditsFor = std::function<std::vector<Edit>(const Scene&, Cell goal, const CostSnapshot&, std::mt19937&)>;

struct OneField {
  OneField(const Scene& scene, const Column& its_column, const FlowOptions& kind)
      : column(its_column), terrain(column.device, scene.map), costs(terrain), field(terrain, kind) {}

  /// Times `work` as one step, with the download of the directions in a column that has transfers.
  void time(const std::function<void()>& work) {
    steps.push_back({seconds_for(column.device, [&] {
      work();
      if (column.transfers) field.directions(directions);
    })});
  }

  Column column;
  Terrain terrain;
  CostMap costs;
  FlowField field;
  Grid<Direction> directions;
  std::vector<Step> steps;
  Digest digest = 0;
};

/// A job whose baseline is the same `run`, told to solve whole fields on one thread.
Job against_whole_solves(const std::string& name, const std::string& baseline,
                         const std::function<void(const Scene&, OneField&, bool whole)>& run,
                         const FlowOptions& kind = {}) {
  const auto make = [=](const Scene& scene, const Column& column, bool whole) -> Workload {
    const auto one = std::make_shared<OneField>(scene, column, kind);
    return {[=, &scene] { run(scene, *one, whole); }, [=] { return one->digest; }, {one, &one->steps}};
  };
  return {.name = name,
          .baselines = {{baseline, [=](const Scene& scene) { return make(scene, baseline_column(), true); }}},
          .ours = [=](const Scene& scene, const Column& column) { return make(scene, column, false); },
          .threaded = false};
}

/// The edits for a goal must leave the map as it was.
Job repair_job(const std::string& name, std::size_t goals, const EditsFor& edits_for, const FlowOptions& kind = {}) {
  const auto run = [=](const Scene& scene, OneField& one, bool whole) {
    std::mt19937 rng(3);
    for (std::size_t index = 0; index < goals; ++index) {
      const Cell goal = scene.queries[index * scene.queries.size() / goals].to;
      const std::vector<Edit> edits = edits_for(scene, goal, one.costs.snapshot(), rng);
      one.field.solve(one.costs, goal);
      for (std::size_t edit = 0; edit < edits.size(); ++edit) {
        one.terrain.edit(edits[edit].corner, edits[edit].costs);
        one.time([&] { whole ? one.field.solve(one.costs, goal) : one.field.repair(); });
        if (edit % kCheckedPeriod < 2) one.digest = digest_of_field(one.field, one.digest);
      }
    }
  };
  return against_whole_solves(name, "a fresh solve", run, kind);
}

}  // namespace

Job repair_building_job(std::size_t goals, std::size_t sites, const FlowOptions& kind) {
  const auto edits_for = [sites](const Scene& scene, Cell goal, const CostSnapshot& costs, std::mt19937& rng) {
    const auto matters = [&](Area site) {
      return !site.contains(goal) &&
             costs.reachable(site.corner + Cell{site.size.width / 2, site.size.height / 2}, goal);
    };
    std::vector<Edit> edits;
    while (edits.size() < 2 * sites) {
      const Area site = building_site(scene.map, rng, matters);
      edits.insert(edits.end(), {raising(site), razing(site, scene.map)});
    }
    return edits;
  };
  return repair_job(kind.any_angle ? "repair_any_angle" : "repair_building", goals, edits_for, kind);
}

Job repair_all_job(std::size_t goals) {
  const auto edits_for = [](const Scene& scene, Cell /*goal*/, const CostSnapshot& /*costs*/, std::mt19937& /*rng*/) {
    Edit raised{{}, scene.threatened};
    for (Cost& cost : raised.costs.values()) cost += cost != kWall && cost != kMaxCost ? 1 : 0;
    const Edit restored{{}, scene.map};
    return std::vector{raised, restored, raised, restored};
  };
  return repair_job("repair_all", goals, edits_for);
}

Job short_order_job(std::size_t orders) {
  return against_whole_solves("short_order", "a whole solve", [=](const Scene& scene, OneField& one, bool whole) {
    constexpr std::size_t kFurthest = 60;
    constexpr std::size_t kUnits = 20;
    const PathFinder finder(one.costs.snapshot());
    one.field.solve(one.costs, scene.queries.front().to);  // The first solve allocates, so it is not timed.
    for (const PathQuery& query : std::span(scene.queries).last(orders)) {
      const std::vector<Cell> route = finder.find(query.from, query.to).cells;
      const auto approach = std::span(route).last(std::min(route.size(), kFurthest + 1));
      const auto units = approach.first(std::min(approach.size(), kUnits));
      one.time([&] { one.field.solve(one.costs, query.to, {.until = whole ? std::span<const Cell>() : units}); });
      std::vector<Direction> headings(approach.size());
      one.field.steer(approach, headings);
      one.digest = digest_of(headings, digest_of(one.field.distance_at(approach), one.digest));
    }
  });
}

}  // namespace wf::bench
