// The last passes of a step. Each agent reads only the bins, and writes only itself.
#pragma once

#include "kernels/rules/crowd/crowd_view.hpp"
#include "kernels/rules/crowd/progress.hpp"

namespace wf::kernels {

/// Moves the agent in a slot of the bins. The CPU back end calls the parts itself, for a vector of agents at a time.
struct MoveAgents {
  CrowdView crowd;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const std::uint32_t index = crowd.bins.agents[slot];
    AgentState agent = crowd.agents[index];
    const Walker self = Walker::of(agent);
    const Outlook outlook = outlook_of(self);
    Senses senses;
    if (agent.has(AgentState::near_wall)) meet_walls(agent, self, outlook, senses);
    crowd.bins.for_each_near(agent.has(AgentState::flying), outlook.view_centre, outlook.view_radius,
                             [&](std::uint32_t other) {
                               if (other != slot) meet_neighbour(self, outlook, crowd.bins.neighbours[other], senses);
                             });
    finish(index, agent, senses, decide(self, outlook, senses));
    crowd.agents[index] = agent;
  }

  WARFIELD_RULE void meet_walls(const AgentState& agent, const Walker& self, const Outlook& outlook,
                                Senses& senses) const {
    if (agent.heading() == Fixed2{}) return;
    const int radius = agent.radius << kCoarseShift;
    crowd.walls.for_each_within(agent.position, radius + min(agent.speed, kOneCell), [&](Fixed2 toward, int distance) {
      meet_wall(self, outlook, scaled(toward, kWhole, kUnitLength), (distance - radius) >> kCoarseShift, senses);
    });
  }

  WARFIELD_RULE void finish(std::uint32_t index, AgentState& agent, const Senses& senses, Decision decision) const {
    if (senses.has(Senses::coincident)) {
      crowd.spiral_turns[index] = agent.order == AgentOrder::hold ? 0 : agent.hash() | 1;  // Holders come first.
      agent.set(AgentState::coincides, true);
      atomic_set_flag(*crowd.any_coincide);
    }
    if (agent.order == AgentOrder::hold) return;
    walk(agent, decision);
    if (agent.velocity != decision.velocity) {
      // A wall has taken some of its speed.
      const auto kept =
          static_cast<int>(dot(agent.velocity, decision.velocity) * kWhole / dot(decision.velocity, decision.velocity));
      decision.headway = times(decision.headway, kept);
    }
    if (!agent.under_way()) return agent.head(senses.aside == Fixed2{} ? Fixed2{} : unit_vector(senses.aside));
    Progress{senses, decision, crowd.squeeze_after}.update(agent);
  }

 private:
  WARFIELD_RULE void walk(AgentState& agent, const Decision& decision) const {
    const Fixed2 move = decision.velocity + decision.push;
    Fixed2 end = agent.position + move;
    if (agent.has(AgentState::flying)) end = crowd.walls.onto_map(end);
    if (agent.has(AgentState::near_wall)) end = crowd.walls.slide(agent.position, move, agent.radius << kCoarseShift);
    // A wall takes from the velocity, and never adds to it.
    const Fixed2 made = end - agent.position - decision.push;
    const auto kept = [](int part, int tried) { return clamp(part, min(tried, 0), max(tried, 0)); };
    agent.velocity = {kept(made.x, decision.velocity.x), kept(made.y, decision.velocity.y)};
    agent.move_to(end);
  }
};

/// Lays out agents who had one centre at the start of the step on a square spiral, in the order of their hashes. Those
/// with one hash are alike, so it cannot show which of them goes where.
struct SpreadCoincident {
  CrowdView crowd;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    if (*crowd.any_coincide == 0) return;
    const Bins& bins = crowd.bins;
    AgentState& agent = crowd.agents[bins.agents[slot]];
    if (!agent.has(AgentState::coincides)) return;
    agent.set(AgentState::coincides, false);
    if (agent.order == AgentOrder::hold) return;

    const std::uint32_t index = bins.agents[slot];
    const auto comes_first = [&](std::uint32_t other) {
      const std::uint64_t* turns = crowd.spiral_turns;
      return turns[other] != turns[index] ? turns[other] < turns[index] : other < index;
    };
    const bool flying = agent.has(AgentState::flying);
    const Fixed2 place{bins.xs[slot], bins.ys[slot]};
    int before = 0;
    bins.for_each_near(flying, place, 0, [&](std::uint32_t other) {
      if (bins.xs[other] == place.x && bins.ys[other] == place.y && comes_first(bins.agents[other])) ++before;
    });
    const Cell spot = on_spiral(before);
    const int radius = agent.radius << kCoarseShift;
    // Those who meet on one point as they squeeze are in a press, with no room for a jump.
    const int spacing = agent.status == AgentStatus::squeezing ? radius / 16 : 2 * radius;
    const auto length = [&](int spots) { return clamp(spots, -kFurthestSpot, kFurthestSpot) * spacing; };
    const Fixed2 move{length(spot.x), length(spot.y)};
    agent.move_to(flying ? crowd.walls.onto_map(agent.position + move)
                         : crowd.walls.slide(agent.position, move, radius));
  }

 private:
  static constexpr int kFurthestSpot = 1000;

  WARFIELD_RULE static Cell on_spiral(int index) {
    if (index == 0) return {};
    const int ring = (floor_sqrt(index) + 1) / 2;
    const int in_ring = index - (2 * ring - 1) * (2 * ring - 1);
    const int side = in_ring / (2 * ring);
    const int offset = in_ring % (2 * ring) - ring + 1;
    const Cell spot = side % 2 == 0 ? Cell{ring, offset} : Cell{-offset, ring};
    return side < 2 ? spot : Cell{} - spot;
  }
};

}  // namespace wf::kernels
