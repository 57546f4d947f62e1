#pragma once

#include "map_flags.hpp"
#include "scenes/routed_crowd.hpp"

namespace wf::cli {

/// The flags that say where a crowd comes from, a standard scene or a file of agents, and how it behaves.
class CrowdOrigin {
 public:
  /// `map` and `seed` are the caller's flags. A crowd's flags all exclude those of `rivals`.
  void declare(Flags& flags, Flag map, Flag seed, const std::vector<Flag>& rivals = {});

  /// Whether any of these flags was given.
  [[nodiscard]] bool given() const;
  /// Warns of agents that start inside a wall.
  [[nodiscard]] scenes::CrowdSetup load(const MapFlags& map, std::optional<std::uint64_t> seed) const;

 private:
  [[nodiscard]] scenes::CrowdSetup read_files(const MapFlags& map) const;

  std::string scene_;
  std::filesystem::path agents_;
  bool leave_ = false;
  bool avoid_jams_ = false;
  int squeeze_after_ = -1;  ///< Negative for the default.
};

}  // namespace wf::cli
