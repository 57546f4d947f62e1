// The work that is measured, and those who do it.
#pragma once

#include <bit>
#include <functional>

#include "scene.hpp"
#include "warfield/battle.hpp"

namespace wf::bench {

/// A result, boiled down for comparing.
using Digest = std::uint64_t;

template <class Numbers>
Digest digest_of(const Numbers& numbers, Digest digest = 0) {
  for (const auto number : numbers)
    digest = (std::rotl(digest, 23) ^ static_cast<Digest>(number)) * 0x9E3779B97F4A7C15U + 1;
  return digest;
}

/// Work that is set up, and ready to be run.
struct Workload {
  std::function<void()> run;
  std::function<Digest()> result;                    ///< Of the first run.
  std::shared_ptr<std::vector<StageTimes>> ticks{};  ///< A battle runs only once, and leaves its ticks here.
};

/// One way of running warfield.
struct Column {
  std::string name;
  Device device;
  bool transfers = false;  ///< Input comes from the host, and the result goes back there.
};

/// Another way of doing the job, under the same rules.
struct Baseline {
  std::string name;
  std::function<Workload(const Scene&)> make;
};

struct Job {
  enum class Gpu { never, always_transfers, either_way };

  std::string name;
  std::vector<Baseline> baselines;  ///< All must get the result of the first, or of a CPU column if there is none.
  std::function<Workload(const Scene&, const Column&)> ours;
  Gpu gpu = Gpu::either_way;
  bool threaded = true;
  bool timed_on_cpu = true;  ///< If not, the CPU runs it only to check the GPU's result.

  [[nodiscard]] bool runs_in(const Column& column) const {
    if (column.device.backend() == Backend::cpu) return threaded || column.device.threads() == 1;
    return gpu == Gpu::either_way || (gpu == Gpu::always_transfers && column.transfers);
  }
};

/// docs/performance.md says what each job is.
Job influence_job();
Job field_job();
Job field_batch_job();
enum class PathCosts { bare, threatened, newly_threatened };
Job path_job(PathCosts costs);
Job update_job(bool scattered);
Job bot_job();

/// How two armies come to be fighting when the timing starts.
enum class Opening {
  march,    ///< They start at far ends of the map, and march until they have lost one unit in a hundred.
  contact,  ///< They start face to face, along the middle column of the map.
};
/// A battle's result throws if no unit has fallen, since such ticks leave out most of the work.
Job tick_job(int ticks, Opening opening);
/// The ticks from `first` to `last` of a scenario in TOML, timed on the GPU alone. It makes no use of the scene.
Job scenario_job(const std::string& name, const std::string& toml, int first, int last);

/// A job under another name, against its last rival alone.
inline Job renamed(Job job, const std::string& name) {
  job.name = name;
  if (!job.baselines.empty()) job.baselines = {job.baselines.back()};
  return job;
}

}  // namespace wf::bench
