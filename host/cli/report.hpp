#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "warfield/types.hpp"

namespace wf::cli {

/// A command's result, gathered both as sentences and as JSON. One of the two is printed when the command is done.
class Report {
 public:
  Report();

  void say(const std::string& line);

  /// A key nests at its slashes, and a number in it indexes a list: "seconds/search", "factions/0/name".
  void set(const std::string& key, const std::string& text);
  void set(const std::string& key, double number);
  void set(const std::string& key, const std::vector<std::string>& texts);
  void set(const std::string& key, std::span<const int> numbers);
  void set(const std::string& key, Cell cell);
  void set(const std::string& key, std::span<const Cell> cells);
  void set(const std::string& key, std::span<const Crossing> links);
  void set(const std::string& key, std::integral auto number) { set_whole(key, static_cast<std::int64_t>(number)); }
  void set_bool(const std::string& key, bool truth);
  void set_null(const std::string& key);
  void set_empty_list(const std::string& key);

  void print(bool as_json) const;

 private:
  void set_whole(const std::string& key, std::int64_t number);
  nlohmann::ordered_json& at(const std::string& key);

  std::string sentences_;
  std::shared_ptr<nlohmann::ordered_json> object_;
};

/// Says on standard error that the command goes on, but may not do what was meant.
void warn(const std::string& message);

/// A distance as people see it: in cells of open ground.
inline double in_cells(Distance distance) { return static_cast<double>(distance) / kCellDistance; }

}  // namespace wf::cli
