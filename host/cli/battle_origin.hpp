#pragma once

#include <optional>

#include "command.hpp"
#include "map_flags.hpp"
#include "warfield/replay.hpp"

namespace wf::cli {

/// Throws if `--rules` was given with a save or a replay. The version is 0 if it was not.
void refuse_rules(const std::filesystem::path& stored, int rules_version);

/// The flags that say where a battle comes from: a scenario, a save, or two armies on a map.
class BattleOrigin {
 public:
  struct Declared {
    Flag map;
    Flag seed;
    std::vector<Flag> others;
  };
  Declared declare(Flags& flags, const std::string& file_help);

  [[nodiscard]] const MapFlags& map() const { return map_; }
  [[nodiscard]] std::optional<std::uint64_t> seed() const { return seed_; }
  /// The file named without a flag, if it is a replay.
  [[nodiscard]] std::optional<std::filesystem::path> replay() const;
  /// Whether the flags ask for a generated map, whose seed is then the battle's.
  [[nodiscard]] bool generates_map() const { return scenario_.empty() && resume_.empty() && map_.file().empty(); }
  [[nodiscard]] Battle open(DeviceChoice& choice) const;
  /// The scenario's files, or the map's. A save and a replay have none.
  [[nodiscard]] std::vector<std::filesystem::path> sources() const;

  /// As if the command line named nothing but a scenario, a save, a replay or a map.
  static BattleOrigin of_file(const std::filesystem::path& file);

 private:
  [[nodiscard]] Scenario scenario(const Device& device) const;

  [[nodiscard]] BattleFile kind_of_file() const;

  std::filesystem::path scenario_;
  std::filesystem::path resume_;
  MapFlags map_;
  int side_ = 512;
  int units_ = 0;  ///< 0 to suit the map.
  std::optional<std::uint64_t> seed_;
  int rules_version_ = 0;  ///< 0 if the flag was not given.
};

}  // namespace wf::cli
