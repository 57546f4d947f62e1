#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

namespace wf::bench {

inline constexpr std::array<const char*, 2> kGpuColumns{"cuda", "cuda+transfers"};

/// One checked measurement.
struct Measurement {
  std::string job;
  std::string scene;
  std::string by;           ///< A column or a rival.
  double milliseconds = 0;  ///< The fastest repetition; of a battle, the mean tick.
  double mebibytes = 0;     ///< The most host memory that it added to the process.
  double size = 0;          ///< As in `Heat`.
  /// Of a battle: the median and the 99th percentile of each stage, in milliseconds.
  std::vector<std::pair<std::string, std::array<double, 2>>> stages{};
  std::string rules{};  ///< How a peer's differ from warfield's.
};

struct Results {
  std::map<std::string, std::string> machine;
  std::vector<std::string> columns;  ///< Those that could be measured.
  std::vector<Measurement> figures{};
};

std::string as_table(const Results& results);
std::string as_json(const Results& results);
/// Reads a JSON array of figures.
std::vector<Measurement> parse_measurements(const std::string& json);

}  // namespace wf::bench
