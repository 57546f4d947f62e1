// The analysis of a map into zones and chokes, and the seal between two areas.
#include "job.hpp"
#include "warfield/zones.hpp"

namespace wf::bench {

Job zones_job() {
  const auto make = [](const Scene& scene, const Column& column) -> Workload {
    const CostSnapshot costs = CostMap(Terrain(column.device, scene.map)).snapshot();
    const auto zones = std::make_shared<std::unique_ptr<Zones>>();
    const auto analyse = [=] {
      zones->reset();
      *zones = std::make_unique<Zones>(costs);
    };
    return {analyse, [=] { return digest_of((*zones)->labels().values(), (*zones)->chokes().size()); }};
  };
  return {.name = "zones", .baselines = {}, .ours = make, .gpu = Job::Gpu::never, .threaded = false};
}

Job seal_job(std::size_t seals) {
  const auto make = [seals](const Scene& scene, const Column& column) -> Workload {
    const Zones zones(CostMap(Terrain(column.device, scene.map)).snapshot());
    const auto steps = std::make_shared<std::vector<Step>>();
    const auto digest = std::make_shared<Digest>();
    const auto run = [=, &scene] {
      for (const PathQuery& query : std::span(scene.queries).last(seals)) {
        const auto around = [&](Cell cell) {
          const auto [width, height] = zones.size();
          const int side = 1 + width / 32;
          return Area{cell, {std::min(side, width - cell.x), std::min(side, height - cell.y)}};
        };
        std::optional<std::vector<Cell>> seal;
        steps->push_back({seconds_for([&] { seal = zones.seal(around(query.from), around(query.to)); })});
        for (const Cell cell : seal.value_or(std::vector<Cell>()))
          *digest = digest_of(std::array{cell.x, cell.y}, *digest);
      }
    };
    return {run, [=] { return *digest; }, steps};
  };
  return {.name = "seal", .baselines = {}, .ours = make, .gpu = Job::Gpu::never, .threaded = false};
}

}  // namespace wf::bench
