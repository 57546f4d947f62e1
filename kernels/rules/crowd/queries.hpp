// The rules that answer questions about a whole crowd.
#pragma once

#include "kernels/rules/crowd/table.hpp"

namespace wf::kernels {

/// An `AgentFilter`. A negative member matches all.
struct AgentMatch {
  int team = -1;
  int status = -1;
  int flying = -1;

  WARFIELD_RULE bool operator()(const AgentState& agent) const {
    return !agent.removed() && (team < 0 || agent.team == team) &&
           (status < 0 || static_cast<int>(agent.status) == status) &&
           (flying < 0 || agent.has(AgentState::flying) == (flying != 0));
  }
};

/// Writes 1 or 0 for each agent, and 0 after the last. Their sums are the places of the matches in a list.
struct MarkMatches {
  std::span<const AgentState> agents;
  AgentMatch match;
  std::uint32_t* marks;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    marks[index] = index < agents.size() && match(agents[index]) ? 1 : 0;
  }
};

/// Fills whichever lists are not null.
struct ListMatches {
  const AgentState* agents;
  const std::uint32_t* places;
  AgentId* ids = nullptr;
  AgentState* copies = nullptr;
  Source* sources = nullptr;
  Source like{};

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const std::uint32_t place = places[index];
    if (places[index + 1] == place) return;
    if (ids != nullptr) ids[place] = agents[index].id;
    if (copies != nullptr) copies[place] = agents[index];
    if (sources == nullptr) return;
    sources[place] = like;
    sources[place].cell = cell_of(agents[index].position);
  }
};

/// Counts the agents round each point. With `ids` it lists them instead, in any order, from the given starts.
struct FindWithin {
  const AgentState* agents;
  Bins bins;
  const Vec2* points;
  int radius;
  AgentMatch match;
  std::uint32_t* counts = nullptr;
  const std::uint32_t* starts = nullptr;
  AgentId* ids = nullptr;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    const Fixed2 point = to_fixed(points[index]);
    const Fixed2 coarse{point.x >> kCoarseShift, point.y >> kCoarseShift};
    const int reach = (radius >> kCoarseShift) + 1;
    std::uint32_t found = 0;
    for (int layer = 0; layer < kBinLayers; ++layer) {
      if (bins.largest_radius[layer] == 0) continue;
      bins.for_each_run(layer, bins.window(coarse, reach), [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t slot = first; slot < end; ++slot) {
          if (abs(bins.ys[slot] - coarse.y) > reach) continue;
          const AgentState& agent = agents[bins.agents[slot]];
          const Fixed2 offset = agent.position - point;
          if (dot(offset, offset) > std::int64_t{radius} * radius || !match(agent)) continue;
          if (ids != nullptr) ids[starts[index] + found] = agent.id;
          ++found;
        }
      });
    }
    if (ids == nullptr) counts[index] = found;
  }
};

/// Adds up the hashes of a few agents for each index, so that there are few atomics.
struct HashAgents {
  static constexpr std::uint32_t kAgentsEach = 16;

  std::span<const AgentState> agents;
  CrowdReport* report;

  WARFIELD_RULE void operator()(std::uint32_t index) const {
    std::uint64_t sum = 0;
    const std::size_t end = min<std::size_t>((index + 1) * kAgentsEach, agents.size());
    for (std::size_t agent = index * kAgentsEach; agent < end; ++agent)
      sum += agents[agent].removed() ? 0 : agents[agent].hash();
    atomic_add(report->hash, static_cast<std::int64_t>(sum));
  }
};

}  // namespace wf::kernels
