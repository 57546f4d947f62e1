#include "table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "jobs.hpp"

namespace wf::bench {
namespace {

constexpr int kNameWidth = 16;
constexpr int kCellWidth = 20;

}  // namespace

bool Table::ReportContext(const Context& context) {
  PrintBasicContext(&GetErrorStream(), context);
  return true;
}

void Table::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    const std::string& name = run.run_name.function_name;
    if (run.error_occurred) {
      fmt::print(stderr, "{}: {}\n", name, run.error_message);
      failed_ = true;
    }
    if (run.error_occurred || run.run_type != Run::RT_Iteration) continue;
    const std::size_t first = name.find('/');
    const std::size_t last = name.rfind('/');
    const Row wanted{name.substr(0, first), name.substr(first + 1, last - first - 1), {}};
    auto row =
        std::ranges::find_if(rows_, [&](const Row& r) { return r.job == wanted.job && r.scene == wanted.scene; });
    if (row == rows_.end()) row = rows_.insert(row, wanted);
    double& least = row->milliseconds.try_emplace(name.substr(last + 1), INFINITY).first->second;
    least = std::min(least, run.GetAdjustedRealTime());
  }
}

void Table::Finalize() {
  fmt::print("{:<{}}{:<{}}{:>{}}", "job", kNameWidth, "map", kNameWidth, kBaseline, kNameWidth);
  for (const std::string& column : columns_) fmt::print("{:>{}}", column, kCellWidth);
  fmt::print("\n");
  std::ranges::stable_sort(rows_, {}, &Row::job);
  for (auto first = rows_.cbegin(); first != rows_.cend();) {
    const auto end = std::find_if(first, rows_.cend(), [&](const Row& row) { return row.job != first->job; });
    print_job(first, end);
    first = end;
  }
}

void Table::print_job(std::vector<Row>::const_iterator first, std::vector<Row>::const_iterator end) const {
  std::map<std::string, std::vector<double>> ratios;
  for (auto row = first; row != end; ++row) {
    const auto baseline = row->milliseconds.find(kBaseline);
    const bool compared = baseline != row->milliseconds.end();
    fmt::print("{:<{}}{:<{}}{:>{}}", row->job, kNameWidth, row->scene, kNameWidth,
               compared ? fmt::format("{:.2f} ms", baseline->second) : "-", kNameWidth);
    for (const std::string& column : columns_) {
      std::string text = "-";
      if (const auto time = row->milliseconds.find(column); time != row->milliseconds.end()) {
        text = fmt::format("{:.2f} ms", time->second);
        if (compared) text += fmt::format(" {:5.1f}x", ratios[column].emplace_back(baseline->second / time->second));
      }
      fmt::print("{:>{}}", text, kCellWidth);
    }
    fmt::print("\n");
  }

  fmt::print("{:<{}}{:<{}}", first->job, kNameWidth, "geometric mean", 2 * kNameWidth);
  for (const std::string& column : columns_) {
    double logs = 0;
    for (const double ratio : ratios[column]) logs += std::log(ratio);
    const auto count = static_cast<double>(ratios[column].size());
    fmt::print("{:>{}}", count > 0 ? fmt::format("{:.1f}x", std::exp(logs / count)) : "-", kCellWidth);
  }
  fmt::print("\n\n");
}

}  // namespace wf::bench
