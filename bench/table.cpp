// One table: a row for each job and scene, and under each job its stages, its means or its growth.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <set>

#include "results.hpp"

namespace wf::bench {
namespace {

using Names = std::vector<std::string>;

bool has(const Names& names, const std::string& name) { return std::ranges::find(names, name) != names.end(); }

/// Formats with three significant digits, or with all the digits before the point if there are more.
std::string rounded(double value) { return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0); }

class JobRows {
 public:
  JobRows(const Results& results, const Names& columns, std::string job)
      : results_(results), columns_(columns), job_(std::move(job)) {
    for (const Measurement& measurement : results.figures) {
      if (measurement.job != job_) continue;
      if (!has(scenes_, measurement.scene)) scenes_.push_back(measurement.scene);
      if (!has(columns, measurement.by) && !has(baselines_, measurement.by)) baselines_.push_back(measurement.by);
      is_growth_series_ = is_growth_series_ || measurement.size > 0;
    }
  }

  std::vector<Names> rows() {
    for (const std::string& scene : scenes_) add_scene(scene);
    if (is_growth_series_) {
      add_growth();
    } else {
      for (std::size_t i = scenes_.size() > 1 ? 0 : 1; i < baselines_.size(); ++i) add_mean(baselines_[i]);
    }
    return rows_;
  }

 private:
  [[nodiscard]] const Measurement* find(const std::string& scene, const std::string& by) const {
    const auto found = std::ranges::find_if(results_.figures, [&](const Measurement& measurement) {
      return measurement.job == job_ && measurement.scene == scene && measurement.by == by;
    });
    return found == results_.figures.end() ? nullptr : &*found;
  }

  void add_row(const std::string& label, const std::string& against,
               const std::function<std::string(const std::string& column)>& cell) {
    Names& row = rows_.emplace_back(Names{job_, label, against});
    for (const std::string& column : columns_)
      row.push_back(has(results_.columns, column) ? cell(column) : "not measured");
  }

  void add_scene(const std::string& scene) {
    const Measurement* baseline = baselines_.empty() ? nullptr : find(scene, baselines_.front());
    const auto against =
        baseline != nullptr ? fmt::format("{} {} ms", baseline->by, rounded(baseline->milliseconds)) : "";
    const Measurement* staged = nullptr;
    add_row(scene, against, [&](const std::string& column) -> std::string {
      const Measurement* ours = find(scene, column);
      if (ours == nullptr) return "-";
      if (!ours->stages.empty()) staged = ours;
      const std::string time = rounded(ours->milliseconds) + " ms";
      if (is_growth_series_) return fmt::format("{} {:>5} MiB", time, rounded(ours->mebibytes));
      return baseline != nullptr ? fmt::format("{} {:>4}x", time, rounded(baseline->milliseconds / ours->milliseconds))
                                 : time;
    });
    for (std::size_t stage = 0; staged != nullptr && !is_growth_series_ && stage < staged->stages.size(); ++stage) {
      add_row("  " + staged->stages[stage].first, "median / 99%, in ms", [&](const std::string& column) -> std::string {
        const Measurement* ours = find(scene, column);
        if (ours == nullptr) return "-";
        const auto [median, tail] = ours->stages[stage].second;
        return fmt::format("{} / {}", rounded(median), rounded(tail));
      });
    }
  }

  void add_mean(const std::string& baseline) {
    const auto scenes_measured =
        std::ranges::count_if(scenes_, [&](const auto& scene) { return find(scene, baseline) != nullptr; });
    add_row(scenes_measured == std::ssize(scenes_) ? "geometric mean" : fmt::format("mean of {}", scenes_measured),
            baseline, [&](const std::string& column) -> std::string {
              double logs = 0;
              int count = 0;
              for (const std::string& scene : scenes_) {
                const Measurement* theirs = find(scene, baseline);
                const Measurement* ours = find(scene, column);
                if (theirs == nullptr || ours == nullptr) continue;
                logs += std::log(theirs->milliseconds / ours->milliseconds);
                ++count;
              }
              return count > 0 ? rounded(std::exp(logs / count)) + "x" : "-";
            });
  }

  /// The largest growth in `cost` between two scenes whose sizes differ at least tenfold, normalised to a tenfold size.
  [[nodiscard]] std::optional<double> worst_tenfold_growth(const std::string& column, double Measurement::*cost) const {
    std::optional<double> steepest;
    for (const std::string& first : scenes_) {
      for (const std::string& second : scenes_) {
        const Measurement* small = find(first, column);
        const Measurement* large = find(second, column);
        if (small == nullptr || large == nullptr || large->size < 10 * small->size || small->*cost <= 0) continue;
        const double rise = std::pow(large->*cost / small->*cost, 1 / std::log10(large->size / small->size));
        steepest = std::max(steepest.value_or(0), rise);
      }
    }
    return steepest;
  }

  /// The first scene from which a GPU column is always faster than every CPU column, or "never".
  [[nodiscard]] std::string crossover_scene(const std::string& column) const {
    std::string from = "never";
    for (const std::string& scene : scenes_) {
      const Measurement* gpu = find(scene, column);
      if (gpu == nullptr) continue;
      const bool leads =
          std::none_of(columns_.begin(), columns_.end() - kGpuColumns.size(), [&](const std::string& by) {
            const Measurement* cpu = find(scene, by);
            return cpu != nullptr && cpu->milliseconds <= gpu->milliseconds;
          });
      if (!leads || from == "never") from = leads ? scene : "never";
    }
    return from;
  }

  void add_growth() {
    add_row("tenfold, at worst", "time / memory", [&](const std::string& column) -> std::string {
      const auto time = worst_tenfold_growth(column, &Measurement::milliseconds);
      const auto memory = worst_tenfold_growth(column, &Measurement::mebibytes);
      return time && memory ? fmt::format("{}x / {}x", rounded(*time), rounded(*memory)) : "-";
    });
    add_row("GPU leads from", "", [&](const std::string& column) {
      return std::ranges::count(kGpuColumns, column) > 0 ? crossover_scene(column) : "";
    });
  }

  const Results& results_;
  const Names& columns_;
  std::string job_;
  Names scenes_;
  Names baselines_;
  bool is_growth_series_ = false;
  std::vector<Names> rows_;
};

}  // namespace

std::string as_table(const Results& results) {
  Names columns = results.columns;
  if (!has(columns, kGpuColumns[0])) columns.insert(columns.end(), kGpuColumns.begin(), kGpuColumns.end());
  std::vector<Names> rows{{"job", "scene", "against"}};
  rows[0].insert(rows[0].end(), columns.begin(), columns.end());
  Names jobs;
  std::set<std::string> notes;
  for (const Measurement& measurement : results.figures) {
    if (!measurement.rules.empty()) notes.insert(fmt::format("{}: {}\n", measurement.by, measurement.rules));
    if (!measurement.note.empty())
      notes.insert(fmt::format("{} on {}: {}\n", measurement.job, measurement.scene, measurement.note));
    if (has(jobs, measurement.job)) continue;
    rows.emplace_back();
    std::ranges::move(JobRows(results, columns, jobs.emplace_back(measurement.job)).rows(), std::back_inserter(rows));
  }

  std::vector<std::size_t> widths(rows[0].size());
  for (const Names& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Names& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += i < 3 ? fmt::format("{:<{}}", row[i], widths[i] + 1) : fmt::format("{:>{}}", row[i], widths[i] + 2);
    }
    text += "\n";
  }
  if (!notes.empty()) text += "\n";
  for (const std::string& note : notes) text += note;
  return text;
}

}  // namespace wf::bench
