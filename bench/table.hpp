#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>
#include <vector>

namespace wf::bench {

/// Prints one table when all benchmarks have run: a row a job and scene, and each job's geometric means.
class Table final : public benchmark::BenchmarkReporter {
 public:
  /// The columns after the baseline's.
  explicit Table(std::vector<std::string> columns) : columns_(std::move(columns)) {}

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

  [[nodiscard]] bool failed() const { return failed_; }

 private:
  struct Row {
    std::string job;
    std::string scene;
    std::map<std::string, double> milliseconds;  ///< By column; the least of any repetitions.
  };

  void print_job(std::vector<Row>::const_iterator first, std::vector<Row>::const_iterator end) const;

  std::vector<std::string> columns_;
  std::vector<Row> rows_;
  bool failed_ = false;
};

}  // namespace wf::bench
