// Where the agents of a crowd have been, as CSV and as a picture.
#pragma once

#include "scenes/routed_crowd.hpp"

namespace wf::cli {

class TrackTable {
 public:
  /// The table is kept in memory until it is written whole, so it has a limit.
  static constexpr std::size_t kMostBytes = std::size_t{1} << 30;

  /// Adds a row for each of these agents, as they stand.
  void add(const scenes::RoutedCrowd& routed, std::span<const AgentId> ids);
  [[nodiscard]] bool full() const { return rows_.size() >= kMostBytes; }
  void save(const std::filesystem::path& file) const;

 private:
  std::string rows_;
};

/// The tracks of a sample of the agents, since those of thousands would cover the map.
class TrackSketch {
 public:
  struct Track {
    std::uint8_t team;
    std::vector<Vec2> positions;
  };
  using Tracks = std::map<AgentId, Track>;

  /// Starts from where the agents are now.
  explicit TrackSketch(const scenes::RoutedCrowd& routed);

  /// Call it after each step.
  void extend();
  [[nodiscard]] const Tracks& tracks() const { return tracks_; }

 private:
  const scenes::RoutedCrowd& routed_;
  std::vector<AgentId> followed_;  ///< The sample, less those who have left.
  Tracks tracks_;
};

}  // namespace wf::cli
