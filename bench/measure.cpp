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
  const Job* job;
  std::function<Contender(const Scene&)> make;
  const Entry* reference = nullptr;  ///< Whose result it must get.
  Figure figure;
  mutable std::optional<Digest> result{};
  bool wrong = false;
};

/// Holds the scene and the contender that are being measured, since Google Benchmark asks for each many times.
class Track {
 public:
  void run(Entry& entry, benchmark::State& state) {
    if (&entry != entry_) enter(entry);
    if (entry.wrong) state.SkipWithError("the result is not the reference's");
    double total = 0;
    for ([[maybe_unused]] const auto iteration : state) {
      const double seconds = contender_.ticks ? tick_seconds_ : seconds_for(contender_);
      state.SetIterationTime(seconds);
      total += seconds;
    }
    if (entry.wrong || (total < kLeastSeconds && !contender_.ticks)) return;
    const double mean = 1000 * total / static_cast<double>(state.iterations());
    entry.figure.milliseconds = entry.figure.milliseconds > 0 ? std::min(entry.figure.milliseconds, mean) : mean;
  }

 private:
  void enter(Entry& entry) {
    if (isatty(STDERR_FILENO) != 0)
      fmt::print(stderr, "\r\033[K{}/{}/{}\r", entry.job->name, entry.heat->name, entry.figure.by);
    contender_ = {};
    if (entry_ == nullptr || entry_->heat != entry.heat) scene_ = entry.heat->make();
    entry_ = &entry;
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
    entry.wrong = entry.result != entry.reference->result || (contender_.ticks && contender_.ticks->empty());
    if (entry.wrong || !contender_.ticks) return;
    tick_seconds_ = seconds / static_cast<double>(contender_.ticks->size());
    note_stages(*contender_.ticks, entry.figure);
  }

  const Entry* entry_ = nullptr;
  Scene scene_;
  Contender contender_;
  double tick_seconds_ = 0;
};

class Silent final : public benchmark::BenchmarkReporter {
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

void list_entries(const Heat& heat, const Job& job, const std::vector<Column>& columns, std::list<Entry>& entries) {
  const Entry* reference = nullptr;
  const auto add = [&](const std::string& by, std::function<Contender(const Scene&)> make) {
    entries.push_back({&heat, &job, std::move(make), nullptr, {job.name, heat.name, by, 0, 0, heat.size}});
    if (reference == nullptr) reference = &entries.back();
    entries.back().reference = reference;
  };
  for (const Rival& rival : job.rivals) add(rival.name, rival.make);
  for (const Column& column : columns) {
    if (job.runs_in(column)) add(column.name, [&](const Scene& scene) { return job.ours(scene, column); });
  }
}

}  // namespace

bool measure(const std::vector<Heat>& plan, const std::vector<Column>& columns, Results& results) {
  std::list<Entry> entries;
  for (const Heat& heat : plan) {
    for (const Job& job : heat.jobs) list_entries(heat, job, columns, entries);
  }
  Track track;
  for (Entry& entry : entries) {
    const std::string name = fmt::format("{}/{}/{}", entry.figure.job, entry.figure.scene, entry.figure.by);
    benchmark::RegisterBenchmark(name.c_str(), [&](benchmark::State& state) { track.run(entry, state); })
        ->UseManualTime()
        ->MinTime(kLeastSeconds)
        ->Repetitions(kRepetitions);
  }
  Silent silent;
  benchmark::RunSpecifiedBenchmarks(&silent);
  benchmark::ClearRegisteredBenchmarks();

  for (const Entry& entry : entries) {
    const Figure& figure = entry.figure;
    if (entry.wrong) fmt::print(stderr, "{}/{}/{}: the result is wrong\n", figure.job, figure.scene, figure.by);
    if (figure.milliseconds > 0) results.figures.push_back(figure);
  }
  return std::ranges::none_of(entries, &Entry::wrong);
}

}  // namespace wf::bench
