#include "measure.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <list>
#include <optional>
#include <utility>

#include "warfield/error.hpp"

namespace wf::bench {
namespace {

constexpr int kRepetitions = 3;
constexpr double kLeastSeconds = 0.05;

double seconds_for(const Contender& contender) {
  const auto start = std::chrono::steady_clock::now();
  contender.run();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The most memory that the process has held since the last call.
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

void note_stages(std::vector<StageTimes> ticks, Figure& figure) {
  const auto note = [&](const char* name, auto seconds) {
    std::ranges::sort(ticks, {}, seconds);
    const auto at = [&](std::size_t percent) {
      return 1000 * std::invoke(seconds, ticks[ticks.size() * percent / 100]);
    };
    figure.stages.push_back({name, {at(50), at(99)}});
  };
  note("orders", &StageTimes::orders);
  note("influence", &StageTimes::influence);
  note("fields", &StageTimes::fields);
  note("decisions", &StageTimes::decisions);
  note("moves", &StageTimes::moves);
  note("upkeep", &StageTimes::upkeep);
  note("whole", &StageTimes::total);
}

/// One cell of the table.
struct Entry {
  const Heat* heat;
  std::function<Contender(const Scene&)> make;
  Figure figure;
  bool timed = true;
  const Entry* reference = nullptr;  ///< Whose result it must get.
  mutable std::optional<Digest> result{};
  Status status = Status::done;
  std::string fault{};

  [[nodiscard]] std::string name() const { return fmt::format("{}/{}/{}", figure.job, figure.scene, figure.by); }
};

/// Holds the scene and the contender that are being measured, since Google Benchmark asks for each many times.
/// As its reporter, it also learns when an entry's last repetition is over.
class Track final : public benchmark::BenchmarkReporter {
 public:
  explicit Track(std::function<void(const Figure&)> on_figure) : on_figure_(std::move(on_figure)) {}

  void run(Entry& entry, benchmark::State& state) {
    try {
      if (&entry != entry_) enter(entry);
      if (entry.status == Status::done) repeat(entry, state);
    } catch (const std::exception& error) {
      entry.status = status_of(error);
      entry.fault = error.what();
    }
    if (entry.status != Status::done) state.SkipWithError(entry.fault.c_str());
  }

  bool ReportContext(const Context& /*context*/) override { return true; }

  /// Called once for an entry's repetitions, and again for their statistics.
  void ReportRuns(const std::vector<Run>& /*runs*/) override {
    const Entry* entry = std::exchange(entry_, nullptr);
    if (entry == nullptr) return;
    contender_ = {};
    show_progress("");
    if (entry->status != Status::done) {
      fmt::print(stderr, "{}: {}\n", entry->name(), entry->fault);
    } else if (entry->figure.milliseconds > 0) {
      fmt::print(stderr, "{}: {:.3f} ms\n", entry->name(), entry->figure.milliseconds);
      on_figure_(entry->figure);
    }
  }

 private:
  static void show_progress(const std::string& text) {
    if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r\033[K{}\r", text);
  }

  void enter(Entry& entry) {
    entry_ = &entry;
    show_progress(entry.name());
    if (heat_ != entry.heat) scene_ = entry.heat->make();
    heat_ = entry.heat;
    if (entry.reference != &entry && !entry.reference->result) {
      const Contender reference = entry.reference->make(scene_);
      reference.run();
      entry.reference->result = reference.result();
    }

    take_peak_mebibytes();
    const double before = take_peak_mebibytes();
    contender_ = entry.make(scene_);
    const double seconds = seconds_for(contender_);
    entry.figure.mebibytes = take_peak_mebibytes() - before;
    entry.result = contender_.result();
    if (entry.result != entry.reference->result || (contender_.ticks && contender_.ticks->empty())) {
      entry.status = Status::wrong_result;
      entry.fault = "the result is wrong";
    } else if (contender_.ticks) {
      tick_seconds_ = seconds / static_cast<double>(contender_.ticks->size());
      note_stages(*contender_.ticks, entry.figure);
    }
  }

  void repeat(Entry& entry, benchmark::State& state) {
    double total = 0;
    for ([[maybe_unused]] const auto iteration : state) {
      const double seconds = contender_.ticks ? tick_seconds_ : seconds_for(contender_);
      state.SetIterationTime(seconds);
      total += seconds;
    }
    if (total < kLeastSeconds && !contender_.ticks) return;
    const double mean = 1000 * total / static_cast<double>(state.iterations());
    entry.figure.milliseconds = entry.figure.milliseconds > 0 ? std::min(entry.figure.milliseconds, mean) : mean;
  }

  std::function<void(const Figure&)> on_figure_;
  const Entry* entry_ = nullptr;
  const Heat* heat_ = nullptr;  ///< The one that made `scene_`.
  Scene scene_;
  Contender contender_;
  double tick_seconds_ = 0;
};

void list_entries(const Heat& heat, const Job& job, const std::vector<Column>& columns, std::list<Entry>& entries) {
  const Entry* first = nullptr;
  const auto add = [&](const std::string& by, std::function<Contender(const Scene&)> make) -> Entry& {
    Entry& entry = entries.emplace_back(Entry{&heat, std::move(make), {job.name, heat.name, by, 0, 0, heat.size}});
    if (first == nullptr) first = &entry;
    entry.reference = first;
    return entry;
  };
  for (const Rival& rival : job.rivals) add(rival.name, rival.make);
  const Entry* last_on_cpu = nullptr;
  for (const Column& column : columns) {
    if (!job.runs_in(column)) continue;
    Entry& entry = add(column.name, [&](const Scene& scene) { return job.ours(scene, column); });
    if (column.device.backend() == Backend::cpu) {
      entry.timed = job.timed_on_cpu;
      last_on_cpu = &entry;
    } else if (job.rivals.empty() && last_on_cpu != nullptr) {
      // That column has all the threads. One thread would take over a minute to check a large battle.
      entry.reference = last_on_cpu;
    }
  }
}

}  // namespace

Status status_of(const std::exception& error) {
  const auto* ours = dynamic_cast<const Error*>(&error);
  return ours != nullptr && ours->cause() == Error::Cause::input ? Status::bad_input : Status::failure;
}

Status measure(const std::vector<Heat>& plan, const std::vector<Column>& columns,
               const std::function<void(const Figure&)>& on_figure) {
  std::list<Entry> entries;
  for (const Heat& heat : plan) {
    for (const Job& job : heat.jobs) list_entries(heat, job, columns, entries);
  }
  Track track(on_figure);
  for (Entry& entry : entries) {
    if (!entry.timed) continue;
    benchmark::RegisterBenchmark(entry.name().c_str(), [&](benchmark::State& state) { track.run(entry, state); })
        ->UseManualTime()
        ->MinTime(kLeastSeconds)
        ->Repetitions(kRepetitions);
  }
  benchmark::RunSpecifiedBenchmarks(&track);
  benchmark::ClearRegisteredBenchmarks();

  Status worst = Status::done;
  for (const Entry& entry : entries) worst = std::max(worst, entry.status);
  return worst;
}

}  // namespace wf::bench
