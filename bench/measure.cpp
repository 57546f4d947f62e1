#include "measure.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <list>
#include <optional>
#include <utility>

#include "warfield/error.hpp"

namespace wf::bench {
namespace {

constexpr int kRepetitions = 3;
constexpr double kMinSeconds = 0.05;

/// The process's peak resident memory since the last call.
double take_peak_mebibytes() {
  double kibibytes = 0;
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kibibytes;
  }
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
  return kibibytes / 1024;
}

void record_stages(const std::vector<Step>& steps, Measurement& measurement) {
  std::vector<double> seconds(steps.size());
  for (std::size_t stage = 0; stage < steps.front().stages.size(); ++stage) {
    std::ranges::transform(steps, seconds.begin(), [&](const Step& step) { return step.stages[stage].second; });
    std::ranges::sort(seconds);
    const auto at = [&](std::size_t percent) { return 1000 * seconds[seconds.size() * percent / 100]; };
    measurement.stages.push_back({steps.front().stages[stage].first, {at(50), at(99)}});
  }
}

/// One cell of the table.
struct Entry {
  const Suite* suite;
  std::function<Workload(const Scene&)> make;
  Measurement measurement;
  const Entry* reference = nullptr;  ///< The entry whose result this one must match.
  mutable std::optional<Digest> result{};
  Status status = Status::done;
  std::string error_message{};

  [[nodiscard]] std::string name() const {
    return fmt::format("{}/{}/{}", measurement.job, measurement.scene, measurement.by);
  }
};

/// Holds the scene and the workload that are being measured, since Google Benchmark calls each entry many times. It is
/// also Google Benchmark's reporter, which is how it learns that an entry's last repetition is over.
class EntryRunner final : public benchmark::BenchmarkReporter {
 public:
  explicit EntryRunner(std::function<void(const Measurement&)> on_measurement)
      : on_measurement_(std::move(on_measurement)) {}

  void run(Entry& entry, benchmark::State& state) {
    try {
      if (&entry != entry_) set_up(entry);
      if (entry.status == Status::done) repeat(entry, state);
    } catch (const std::exception& error) {
      entry.status = status_of(error);
      entry.error_message = error.what();
    }
    if (entry.status != Status::done) state.SkipWithError(entry.error_message.c_str());
  }

  bool ReportContext(const Context& /*context*/) override { return true; }

  /// Called once for an entry's repetitions, and again for their statistics.
  void ReportRuns(const std::vector<Run>& /*runs*/) override {
    const Entry* entry = std::exchange(entry_, nullptr);
    if (entry == nullptr) return;
    workload_ = {};
    show_progress("");
    if (entry->status != Status::done) {
      fmt::print(stderr, "{}: {}\n", entry->name(), entry->error_message);
    } else if (entry->measurement.milliseconds > 0) {
      fmt::print(stderr, "{}: {:.3f} ms\n", entry->name(), entry->measurement.milliseconds);
      on_measurement_(entry->measurement);
    }
  }

 private:
  static void show_progress(const std::string& text) {
    if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r\033[K{}\r", text);
  }

  void set_up(Entry& entry) {
    entry_ = &entry;
    show_progress(entry.name());
    if (suite_ != entry.suite) scene_ = entry.suite->make();
    suite_ = entry.suite;
    if (entry.reference != &entry && !entry.reference->result) {
      const Workload reference = entry.reference->make(scene_);
      reference.run();
      entry.reference->result = reference.result();
    }

    take_peak_mebibytes();
    double before = take_peak_mebibytes();
    workload_ = entry.make(scene_);
    if (!workload_.counts_set_up_memory) {
      take_peak_mebibytes();
      before = take_peak_mebibytes();
    }
    workload_.run();
    entry.measurement.mebibytes = take_peak_mebibytes() - before;
    entry.result = workload_.result();
    if (workload_.note) entry.measurement.note = workload_.note();
    if (entry.result != entry.reference->result || (workload_.steps && workload_.steps->empty())) {
      entry.status = Status::wrong_result;
      entry.error_message = "the result is wrong";
    } else if (workload_.steps) {
      step_seconds_ = 0;
      for (const Step& step : *workload_.steps) step_seconds_ += step.seconds;
      step_seconds_ /= static_cast<double>(workload_.steps->size());
      record_stages(*workload_.steps, entry.measurement);
    }
  }

  void repeat(Entry& entry, benchmark::State& state) {
    double total = 0;
    for ([[maybe_unused]] const auto iteration : state) {
      const double seconds = workload_.steps ? step_seconds_ : seconds_for(workload_.run);
      state.SetIterationTime(seconds);
      total += seconds;
    }
    if (total < kMinSeconds && !workload_.steps) return;
    const double mean = 1000 * total / static_cast<double>(state.iterations());
    entry.measurement.milliseconds =
        entry.measurement.milliseconds > 0 ? std::min(entry.measurement.milliseconds, mean) : mean;
  }

  std::function<void(const Measurement&)> on_measurement_;
  const Entry* entry_ = nullptr;
  const Suite* suite_ = nullptr;  ///< The suite that made `scene_`.
  Scene scene_;
  Workload workload_;
  double step_seconds_ = 0;
};

void list_entries(const Suite& suite, const Job& job, const std::vector<Column>& columns, std::list<Entry>& entries) {
  const Entry* first = nullptr;
  const auto add = [&](const std::string& by, std::function<Workload(const Scene&)> make,
                       bool same_result = true) -> Entry& {
    Entry& entry = entries.emplace_back(Entry{&suite, std::move(make), {job.name, suite.name, by, 0, 0, suite.size}});
    if (first == nullptr && same_result) first = &entry;
    entry.reference = same_result ? first : &entry;
    return entry;
  };
  for (const Baseline& baseline : job.baselines) add(baseline.name, baseline.make, baseline.same_result);
  const Entry* last_on_cpu = nullptr;
  for (const Column& column : columns) {
    if (!job.runs_in(column)) continue;
    Entry& entry = add(column.name, [&](const Scene& scene) { return job.ours(scene, column); });
    if (column.device.backend() == Backend::cpu) {
      last_on_cpu = &entry;
    } else if (job.baselines.empty() && last_on_cpu != nullptr) {
      // The last CPU column uses all the threads. One thread would take over a minute to check a large battle.
      entry.reference = last_on_cpu;
    }
  }
}

}  // namespace

Status status_of(const std::exception& error) {
  const auto* ours = dynamic_cast<const Error*>(&error);
  return ours != nullptr && ours->cause() == Error::Cause::input ? Status::bad_input : Status::failure;
}

Status measure(const std::vector<Suite>& plan, const std::vector<Column>& columns,
               const std::function<void(const Measurement&)>& on_measurement) {
  std::list<Entry> entries;
  for (const Suite& suite : plan) {
    for (const Job& job : suite.jobs) list_entries(suite, job, columns, entries);
  }
  EntryRunner runner(on_measurement);
  for (Entry& entry : entries) {
    benchmark::RegisterBenchmark(entry.name().c_str(), [&](benchmark::State& state) { runner.run(entry, state); })
        ->UseManualTime()
        ->MinTime(kMinSeconds)
        ->Repetitions(kRepetitions);
  }
  benchmark::RunSpecifiedBenchmarks(&runner);
  benchmark::ClearRegisteredBenchmarks();

  Status worst = Status::done;
  for (const Entry& entry : entries) worst = std::max(worst, entry.status);
  return worst;
}

}  // namespace wf::bench
