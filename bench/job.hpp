// The jobs that are measured, and the implementations that run them.
#pragma once

#include <bit>
#include <chrono>
#include <functional>

#include "scene.hpp"
#include "warfield/battle.hpp"
#include "warfield/flow.hpp"

namespace wf::bench {

/// A hash of a result, for comparing implementations.
using Digest = std::uint64_t;

template <class Numbers>
Digest digest_of(const Numbers& numbers, Digest digest = 0) {
  for (const auto number : numbers)
    digest = (std::rotl(digest, 23) ^ static_cast<Digest>(number)) * 0x9E3779B97F4A7C15U + 1;
  return digest;
}

inline Digest digest_of_field(const FlowField& field, Digest digest) {
  return digest_of(field.directions().values(), digest_of(field.distances().values(), digest));
}

inline double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// With what `work` leaves queued on the device, and without what was queued before it.
inline double seconds_for(const Device& device, const std::function<void()>& work) {
  device.synchronize();
  return seconds_for([&] {
    work();
    device.synchronize();
  });
}

/// The time of one tick, frame or repair.
struct Step {
  double seconds = 0;
  std::vector<std::pair<const char*, double>> stages{};  ///< Names and seconds; the same names in every step.
};

/// One implementation of a job, set up on a scene and ready to run.
struct Workload {
  std::function<void()> run;
  std::function<Digest()> result;  ///< The digest of the first run's result.
  /// If this is set, `run` is called only once, and stores the time of each of its steps here.
  std::shared_ptr<std::vector<Step>> steps{};
  std::function<std::string()> note{};  ///< What happened in the first run, if a reader of the figure needs to know.
  /// If not, the figure for memory is only what the first run adds.
  bool counts_set_up_memory = true;
};

/// One configuration of warfield, which is one column of the table.
struct Column {
  std::string name;
  Device device;
  bool transfers = false;  ///< Input comes from the host, and the result goes back there.
};

/// Where a baseline that is warfield's own code runs.
inline Column baseline_column() { return {"baseline", Device::cpu({.threads = 1})}; }

/// Another implementation of the job, under the same rules.
struct Baseline {
  std::string name;
  std::function<Workload(const Scene&)> make;
  bool same_result = true;  ///< If not, it does a lighter job, and is only a yardstick for the time.
};

struct Job {
  enum class Gpu { never, always_transfers, either_way };

  std::string name;
  /// Every result must match that of the first baseline with the same result, or a CPU column's if there is none.
  std::vector<Baseline> baselines;
  std::function<Workload(const Scene&, const Column&)> ours;
  Gpu gpu = Gpu::either_way;
  bool threaded = true;

  [[nodiscard]] bool runs_in(const Column& column) const {
    if (column.device.backend() == Backend::cpu) return threaded || column.device.threads() == 1;
    return gpu == Gpu::either_way || (gpu == Gpu::always_transfers && column.transfers);
  }
};

/// docs/performance.md says what each job is.
Job influence_job();
Job far_influence_job(int reach);
Job field_job();
Job any_angle_job();
Job headings_job();
Job field_batch_job();
enum class PathCosts { bare, threatened, newly_threatened };
Job path_job(PathCosts costs, int tolerance = 0);
Job frame_path_job();
Job level_path_job();
Job update_job(bool scattered);
Job bot_job();
Job sight_job(bool heights);
Job sight_update_job();
/// The counts are smaller in tests. `goals` and `orders` are at most `kQueries`, and `sites` is for each goal.
Job repair_building_job(std::size_t goals = 8, std::size_t sites = 32, const FlowOptions& kind = {});
Job repair_all_job(std::size_t goals = 8);
Job short_order_job(std::size_t orders = 32);
Job game_job(int frames = 1000);
Job zones_job();
Job seal_job(std::size_t seals = 8);

/// How a battle is set up so that the armies are fighting when the timing starts.
enum class Opening {
  march,    ///< They start at far ends of the map, and march until they have lost one unit in a hundred.
  contact,  ///< They start face to face, along the middle column of the map.
};
/// Times `ticks` ticks of a battle. Its `result` throws if no unit has died, since such ticks skip most of the work.
Job tick_job(int ticks, Opening opening, int rules_version = 1);
/// The same for two small armies in contact and `turrets` turrets of a long reach, against turrets of a short one.
Job turret_job(int ticks = 256, int turrets = 2000);
/// Times a frame of a film of two armies in contact.
Job picture_job();
/// The ticks from `first` to `last` of a scenario in TOML. It makes no use of the scene.
Job scenario_job(const std::string& name, const std::string& toml, int first, int last);

/// Times `steps` steps of the large scene of crowds, cut or repeated to the scene's `units`. It uses nothing else of
/// it.
Job crowd_job(const std::string& name, int steps, bool notes_rate = false);
/// Few, since the peers take far longer for each.
inline constexpr int kCrowdStepsBesidePeers = 100;
/// Writes a folder for bench/peers: where those agents start, and their headings there.
void export_crowd_scene(const Scene& scene, const std::filesystem::path& folder);

/// Times `steps` steps of an environment with random actions, for the scene's `units`. It uses nothing else of it.
Job environment_job(int steps);

/// A copy of the job with another name and only its last baseline.
inline Job renamed(Job job, const std::string& name) {
  job.name = name;
  if (!job.baselines.empty()) job.baselines = {job.baselines.back()};
  return job;
}

}  // namespace wf::bench
