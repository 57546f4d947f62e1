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

/// Three digits, or all those before the point.
std::string rounded(double value) { return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0); }

class JobRows {
 public:
  JobRows(const Results& results, const Names& columns, std::string job)
      : results_(results), columns_(columns), job_(std::move(job)) {
    for (const Figure& figure : results.figures) {
      if (figure.job != job_) continue;
      if (!has(scenes_, figure.scene)) scenes_.push_back(figure.scene);
      if (!has(columns, figure.by) && !has(rivals_, figure.by)) rivals_.push_back(figure.by);
      grows_ = grows_ || figure.size > 0;
    }
  }

  std::vector<Names> rows() {
    for (const std::string& scene : scenes_) add_scene(scene);
    if (grows_) {
      add_growth();
    } else {
      for (std::size_t i = scenes_.size() > 1 ? 0 : 1; i < rivals_.size(); ++i) add_mean(rivals_[i]);
    }
    return rows_;
  }

 private:
  [[nodiscard]] const Figure* find(const std::string& scene, const std::string& by) const {
    const auto found = std::ranges::find_if(results_.figures, [&](const Figure& figure) {
      return figure.job == job_ && figure.scene == scene && figure.by == by;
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
    const Figure* rival = rivals_.empty() ? nullptr : find(scene, rivals_.front());
    const auto against = rival != nullptr ? fmt::format("{} {} ms", rival->by, rounded(rival->milliseconds)) : "";
    const Figure* battle = nullptr;
    add_row(scene, against, [&](const std::string& column) -> std::string {
      const Figure* ours = find(scene, column);
      if (ours == nullptr) return "-";
      if (!ours->stages.empty()) battle = ours;
      const std::string time = rounded(ours->milliseconds) + " ms";
      if (grows_) return fmt::format("{} {:>5} MiB", time, rounded(ours->mebibytes));
      return rival != nullptr ? fmt::format("{} {:>4}x", time, rounded(rival->milliseconds / ours->milliseconds))
                              : time;
    });
    for (std::size_t stage = 0; battle != nullptr && !grows_ && stage < battle->stages.size(); ++stage) {
      add_row("  " + battle->stages[stage].first, "median / 99%, in ms", [&](const std::string& column) -> std::string {
        const Figure* ours = find(scene, column);
        if (ours == nullptr) return "-";
        const auto [median, tail] = ours->stages[stage].second;
        return fmt::format("{} / {}", rounded(median), rounded(tail));
      });
    }
  }

  void add_mean(const std::string& rival) {
    const auto met = std::ranges::count_if(scenes_, [&](const auto& scene) { return find(scene, rival) != nullptr; });
    add_row(met == std::ssize(scenes_) ? "geometric mean" : fmt::format("mean of {}", met), rival,
            [&](const std::string& column) -> std::string {
              double logs = 0;
              int count = 0;
              for (const std::string& scene : scenes_) {
                const Figure* theirs = find(scene, rival);
                const Figure* ours = find(scene, column);
                if (theirs == nullptr || ours == nullptr) continue;
                logs += std::log(theirs->milliseconds / ours->milliseconds);
                ++count;
              }
              return count > 0 ? rounded(std::exp(logs / count)) + "x" : "-";
            });
  }

  /// The steepest rise between two scenes that are at least tenfold apart, scaled to tenfold.
  [[nodiscard]] std::optional<double> tenfold(const std::string& column, double Figure::*cost) const {
    std::optional<double> steepest;
    for (const std::string& first : scenes_) {
      for (const std::string& second : scenes_) {
        const Figure* small = find(first, column);
        const Figure* large = find(second, column);
        if (small == nullptr || large == nullptr || large->size < 10 * small->size || small->*cost <= 0) continue;
        const double rise = std::pow(large->*cost / small->*cost, 1 / std::log10(large->size / small->size));
        steepest = std::max(steepest.value_or(0), rise);
      }
    }
    return steepest;
  }

  /// The scene from which on a column beats each CPU column.
  [[nodiscard]] std::string overtakes(const std::string& column) const {
    std::string from = "never";
    for (const std::string& scene : scenes_) {
      const Figure* gpu = find(scene, column);
      if (gpu == nullptr) continue;
      const bool leads =
          std::none_of(columns_.begin(), columns_.end() - kGpuColumns.size(), [&](const std::string& by) {
            const Figure* cpu = find(scene, by);
            return cpu != nullptr && cpu->milliseconds <= gpu->milliseconds;
          });
      if (!leads || from == "never") from = leads ? scene : "never";
    }
    return from;
  }

  void add_growth() {
    add_row("tenfold, at worst", "time / memory", [&](const std::string& column) -> std::string {
      const auto time = tenfold(column, &Figure::milliseconds);
      const auto memory = tenfold(column, &Figure::mebibytes);
      return time && memory ? fmt::format("{}x / {}x", rounded(*time), rounded(*memory)) : "-";
    });
    add_row("GPU leads from", "", [&](const std::string& column) {
      return std::ranges::count(kGpuColumns, column) > 0 ? overtakes(column) : "";
    });
  }

  const Results& results_;
  const Names& columns_;
  std::string job_;
  Names scenes_;
  Names rivals_;
  bool grows_ = false;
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
  for (const Figure& figure : results.figures) {
    if (!figure.rules.empty()) notes.insert(fmt::format("{}: {}\n", figure.by, figure.rules));
    if (has(jobs, figure.job)) continue;
    rows.emplace_back();
    std::ranges::move(JobRows(results, columns, jobs.emplace_back(figure.job)).rows(), std::back_inserter(rows));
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
