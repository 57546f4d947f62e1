#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

namespace wf::bench {

inline constexpr std::array<const char*, 2> kGpuColumns{"cuda", "cuda+transfers"};

/// One measurement, whose result was checked. The members' names are its JSON keys.
struct Measurement {
  std::string job;
  std::string scene;
  std::string by;           ///< The name of a column or a baseline.
  double milliseconds = 0;  ///< The fastest repetition; for a job of many steps, such as ticks, the mean step.
  double mebibytes = 0;     ///< The peak host memory that it added to the process.
  double size = 0;          ///< As in `Suite`.
  /// For a battle or a game, the median and the 99th percentile of each stage, in milliseconds.
  std::vector<std::pair<std::string, std::array<double, 2>>> stages{};
  std::string rules{};  ///< How a peer library's rules differ from warfield's.
  std::string note{};   ///< What happened in the run, such as the mean length of a game's paths.
};

struct Results {
  std::map<std::string, std::string> machine;
  std::vector<std::string> columns;  ///< The columns that this machine could run.
  std::vector<Measurement> figures{};
};

std::string as_table(const Results& results);
std::string as_json(const Results& results);
/// Reads a JSON array of measurements.
std::vector<Measurement> parse_measurements(const std::string& json);

}  // namespace wf::bench
