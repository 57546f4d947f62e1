// The distance solver, with its working memory. integrate.cu has the solve, and repair.cu the repair.
#pragma once

#include <functional>

#include "kernels/cuda/tile_worklist.cuh"

namespace wf::cuda {

/// Lists the starts of the arcs that have got nearer, before a round. No field has over `most_arcs`.
void offer_links(Queue queue, const TileRound& round, unsigned fields, std::size_t most_arcs);
/// Writes each field's limit, from the distances that its `until` cells have so far.
void find_limits(Queue queue, const TileRound& round, unsigned fields, Distance* limits);
void trim_to_limit(Queue queue, View<Distance> distances, const Distance* limit);

class Integrator {
 public:
  explicit Integrator(kernels::Backend& backend)
      : fields_(backend),
        lists_(backend),
        keys_(backend),
        counters_(backend),
        limits_(backend),
        touched_(backend),
        changed_(backend) {}

  void integrate(Queue queue, std::span<const kernels::Field> fields);
  void orient(Queue queue, std::span<const kernels::Field> fields);
  void repair(Queue queue, std::span<const kernels::FieldRepair> repairs);

 private:
  static constexpr std::size_t kFieldsPerBatch = 256;

  /// Fills `batch` with some of the jobs and calls `run()`, until all are done. Ordinary and any-angle fields have
  /// kernels of their own, so a batch holds one kind.
  template <class Job, class FieldOf, class Run>
  static void for_each_batch(std::span<const Job> jobs, FieldOf field_of, std::vector<Job>& batch, const Run& run) {
    for (const bool any_angle : {false, true}) {
      for (auto job = jobs.begin(); job != jobs.end();) {
        for (batch.clear(); job != jobs.end() && batch.size() < kFieldsPerBatch; ++job) {
          if (std::invoke(field_of, *job).any_angle == any_angle) batch.push_back(*job);
        }
        if (!batch.empty()) run();
      }
    }
  }

  void integrate_batch(Queue queue, std::span<const kernels::Field> fields);
  void repair_batch(Queue queue, std::span<const kernels::FieldRepair> repairs);

  void mark_links_and_goals(Queue queue);

  void upload(std::span<const kernels::Field> fields);
  /// Uploads a batch of fields, and makes empty lists for its tiles.
  void load(std::span<const kernels::Field> fields);
  void clear_lists();
  [[nodiscard]] TileRound round(std::uint32_t number) const;
  /// Seeds the goals, and solves from them and from the tiles that are listed. It sets a byte of `touched`, unless that
  /// is null, for each entry that it visits.
  void solve(Queue queue, std::span<const kernels::Field> fields, std::uint32_t& last_rounds, std::uint8_t* touched);

  /// Calls `launch_round(round)` until a round has had no work. The host looks after as many rounds as the last such
  /// call took, and then at an interval.
  template <class Launch>
  void run_rounds(std::uint32_t& last_rounds, const Launch& launch_round) {
    constexpr std::uint32_t kRoundsPerCheck = 16;
    constexpr std::uint32_t kSpareRounds = 3;
    constexpr std::uint32_t kMostRoundsUnchecked = 512;
    std::uint32_t number = 0;
    std::uint32_t next_check = kernels::min(last_rounds, kMostRoundsUnchecked) + kSpareRounds;
    for (bool busy = true; busy; next_check += kRoundsPerCheck) {
      for (; number < next_check; ++number) launch_round(round(number));
      fields_.backend().copy({kernels::Transfer::to_host, &last_rounds, round(0).busy_rounds, sizeof last_rounds});
      busy = last_rounds == number;
    }
  }

  std::vector<kernels::Field> batch_on_host_;
  Buffer<kernels::Field> fields_;
  Tiles tiles_{};
  std::size_t entries_ = 0;
  std::size_t most_arcs_ = 0;
  std::size_t most_goals_ = 0;
  Buffer<std::uint32_t> lists_;
  Buffer<Distance> keys_;
  Buffer<std::uint32_t> counters_;  ///< Three sets of counters, then the number of rounds that had work.
  Buffer<Distance> limits_;
  std::uint32_t last_solve_rounds_ = 0;
  // For repair.
  Buffer<std::uint8_t> touched_;
  Buffer<std::uint32_t> changed_;
  std::vector<std::uint32_t> changed_on_host_;
  std::vector<kernels::FieldRepair> repairs_on_host_;
  std::uint32_t last_withdrawal_rounds_ = 0;
  std::uint32_t last_repair_rounds_ = 0;
};

}  // namespace wf::cuda
