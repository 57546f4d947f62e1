// A scene that a person can change while it plays: what `warfield crowd` and the viewer both run.
#pragma once

#include <map>

#include "scenes/scene.hpp"
#include "warfield/maps.hpp"

namespace wf::scenes {

struct CrowdSetup {
  CrowdScene scene;
  std::vector<AgentRow> rows{};  ///< More agents, whose ids follow those of the scene's groups.
  CrowdOptions options{};
  bool avoid_jams = false;
};

/// A crowd, with the fields and paths that lead its agents round walls and jams.
class RoutedCrowd {
 public:
  RoutedCrowd(const Device& device, const CrowdSetup& setup);

  /// Agents that were to leave on arrival stay for the step in which they arrive, so that they can be read there.
  void step();

  /// Sends agents to one cell of the map, where they stay.
  void send(std::span<const AgentId> ids, Cell goal);
  void stop(std::span<const AgentId> ids);
  /// Sets the cost of a cell of the map.
  void edit(Cell cell, Cost cost);
  /// Whether the ground round jammed agents costs more, so that those behind them look for another way.
  void avoid_jams(bool avoid);

  [[nodiscard]] const CrowdSimulator& crowd() const { return play_.crowd; }
  [[nodiscard]] const Terrain& terrain() const { return play_.terrain; }
  [[nodiscard]] bool avoids_jams() const { return jams_.has_value(); }
  /// How jammed each cell has been of late, from 0 to about `kFullJam`; null unless it avoids jams.
  [[nodiscard]] const Layer* jams() const { return jams_ ? &jams_->recent : nullptr; }
  static constexpr Influence kFullJam = 1024;

  [[nodiscard]] bool under_way() const { return play_.under_way(); }
  /// Those who have arrived, and whom the next step removes.
  [[nodiscard]] std::span<const AgentId> leaving() const { return leaving_; }
  /// How many earlier steps have removed.
  [[nodiscard]] std::size_t left() const { return left_; }
  /// As the crowd's, except that an agent with no path to its goal is stranded rather than idle.
  [[nodiscard]] std::vector<AgentStatus> statuses(std::span<const AgentId> ids) const;

 private:
  /// Agents of one size with one goal.
  struct Party {
    Cell goal;
    int unit_size;
    std::vector<AgentId> ids;
  };
  struct PathTrip {
    Cell goal;
    Vec2 last_seen{};  ///< Where the agent was when its path was last looked at.
  };
  struct JamLayers {
    InfluenceMap now;
    PotentialField recent;
  };

  void route(std::span<const AgentId> ids, std::span<const Vec2> goals);
  void follow_field(const Party& party);
  void find_paths(std::span<const AgentId> ids);
  void find_paths_again(bool only_stuck);
  CostMap& costs_for(int unit_size);
  void note_jams();
  void blend_all();
  void blend(CostMap& costs) const;

  CrowdPlay play_;
  Cost cheapest_;                           ///< Of the map's open cells. Jams are priced in multiples of it.
  std::map<int, CostMap> wider_costs_;      ///< By unit size, from 2 up.
  std::map<AgentId, PathTrip> path_trips_;  ///< Of the agents who have a path in place of a field.
  bool walls_changed_ = false;              ///< Since the paths were found.
  std::optional<JamLayers> jams_;
  std::vector<bool> stays_;  ///< By id: it does not leave on arrival.
  std::vector<AgentId> leaving_;
  std::size_t left_ = 0;
};

inline Cell cell_of(Vec2 position) { return {static_cast<int>(position.x), static_cast<int>(position.y)}; }

}  // namespace wf::scenes
