#include "tracks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "warfield/maps.hpp"

namespace wf::cli {

void TrackTable::add(const scenes::RoutedCrowd& routed, std::span<const AgentId> ids) {
  const std::uint64_t step = routed.crowd().steps();
  const std::vector<Agent> agents = routed.crowd().agents(ids);
  const std::vector<AgentStatus> statuses = routed.statuses(ids);
  // Cut off and not rounded, so that a position stays in its cell.
  const auto cut = [](float coordinate) { return std::floor(coordinate * 1e4) / 1e4; };
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const Agent& agent = agents[index];
    fmt::format_to(std::back_inserter(rows_), "{},{},{},{:.4f},{:.4f},{}\n", step, ids[index], agent.team,
                   cut(agent.position.x), cut(agent.position.y),
                   kAgentStatusNames.at(static_cast<std::size_t>(statuses[index])));
  }
}

void TrackTable::save(const std::filesystem::path& file) const {
  save_file(file, {"step,id,team,x,y,status\n", rows_});
}

TrackSketch::TrackSketch(const scenes::RoutedCrowd& routed) : routed_(routed) {
  constexpr std::size_t kMostTracks = 300;
  // Every nth agent would often be one rank or file of a block. std::sample differs between standard libraries.
  const std::vector<AgentId> ids = routed.crowd().ids();
  std::mt19937_64 draws(ids.size());
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (draws() % (ids.size() - index) < kMostTracks - followed_.size()) followed_.push_back(ids[index]);
  }
  const std::vector<Agent> agents = routed.crowd().agents(followed_);
  for (std::size_t index = 0; index < agents.size(); ++index)
    tracks_[followed_[index]] = {agents[index].team, {agents[index].position}};
}

void TrackSketch::extend() {
  constexpr float kShortestPiece = 0.25F;  // Cells.
  const std::vector<Vec2> positions = routed_.crowd().positions(followed_);
  for (std::size_t index = 0; index < positions.size(); ++index) {
    std::vector<Vec2>& track = tracks_[followed_[index]].positions;
    const Vec2 at = positions[index];
    if (std::hypot(at.x - track.back().x, at.y - track.back().y) >= kShortestPiece) track.push_back(at);
  }
  std::erase_if(followed_, [&](AgentId id) { return std::ranges::binary_search(routed_.leaving(), id); });
}

}  // namespace wf::cli
