// The last passes of a step. Each agent reads only the bins, and writes only itself.
#pragma once

#include "kernels/rules/crowd/avoidance.hpp"
#include "kernels/rules/crowd/crowd_view.hpp"

namespace wf::kernels {

/// Moves the agent in a slot of the bins. The CPU back end calls the parts itself, for a vector of agents at a time.
struct MoveAgents {
  CrowdView crowd;

  WARFIELD_RULE void operator()(std::uint32_t slot) const {
    const std::uint32_t index = crowd.bins.agents[slot];
    AgentState agent = crowd.agents[index];
    const Walker self = walker_of(agent);
    const Outlook outlook = outlook_of(self);
    Senses senses;
    if (agent.has(AgentState::near_wall)) meet_walls(agent, self, outlook, senses);
    crowd.bins.for_each_near(agent.has(AgentState::flying), self.place, self.radius + outlook.look,
                             [&](std::uint32_t other) {
                               const Neighbour neighbour = crowd.bins.neighbours[other];
                               if (other != slot) meet(self, outlook, neighbour, senses);
                             });
    finish(index, agent, senses, decide(self, outlook, senses));
    crowd.agents[index] = agent;
  }

  WARFIELD_RULE static Walker walker_of(const AgentState& agent) {
    const int acceleration = agent.acceleration != 0 ? agent.acceleration : agent.speed / 4;
    return {agent.coarse_position(),
            agent.heading(),
            agent.velocity,
            agent.radius,
            agent.speed,
            wanted_speed(agent, acceleration),
            acceleration,
            rank_of(agent),
            static_cast<int>(agent.group),
            agent.passing != 0 ? 1 : 0,
            clamp(agent.lean + agent.detour, -kSharpestTurn, kSharpestTurn)};
  }

  WARFIELD_RULE void meet_walls(const AgentState& agent, const Walker& self, const Outlook& outlook,
                                Senses& senses) const {
    if (agent.heading() == Fixed2{}) return;
    const int radius = agent.radius << kCoarseShift;
    crowd.walls.for_each_within(agent.position, radius + min(agent.speed, kOneCell), [&](Fixed2 toward, int distance) {
      meet_wall(self, outlook, scaled(toward, kWhole, kUnitLength), (distance - radius) >> kCoarseShift, senses);
    });
  }

  WARFIELD_RULE void finish(std::uint32_t index, AgentState& agent, const Senses& senses,
                            const Decision& decision) const {
    if ((senses.flags & Senses::coincident) != 0) {
      // Its arrival in its bin is of no more use, and makes room for its turn on the spiral. Holders come first.
      crowd.bins.arrivals[index] = agent.order == AgentOrder::hold ? 0 : static_cast<std::uint32_t>(agent.hash()) | 1;
      agent.set(AgentState::coincides, true);
      atomic_set_flag(*crowd.any_coincide);
    }
    if (agent.order == AgentOrder::hold) return;
    walk(agent, decision);
    if (!agent.under_way()) return agent.head(senses.aside == Fixed2{} ? Fixed2{} : unit_vector(senses.aside));
    note_progress(agent, senses, decision);
    if (has_arrived(agent, senses)) {
      agent.velocity = {};
      agent.become(AgentStatus::arrived);
    }
  }

 private:
  static constexpr int kSharpestTurn = 160;

  /// On its way to a point, it slows so as to stop there.
  WARFIELD_RULE static int wanted_speed(const AgentState& agent, int acceleration) {
    if (!agent.under_way() || agent.order == AgentOrder::field) return agent.speed;
    if (agent.order == AgentOrder::drive) return min(agent.speed, length_of(agent.target));
    return min(min(agent.speed, agent.remaining), floor_sqrt(std::int64_t{acceleration} * agent.remaining));
  }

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

  WARFIELD_RULE static std::uint8_t counted(std::uint8_t count, bool rises, int fall) {
    return static_cast<std::uint8_t>(clamp(count + (rises ? 1 : -fall), 0, 255));
  }

  WARFIELD_RULE void note_progress(AgentState& agent, const Senses& senses, const Decision& decision) const {
    const auto sensed = [&](Senses::Flag flag) { return (senses.flags & flag) != 0; };
    const bool no_headway = decision.no_headway != 0;
    const int lean = clamp(whole(clamp(senses.lean, -4 * kWhole, 4 * kWhole) * tuning::kLean), -tuning::kMostLean,
                           tuning::kMostLean);
    agent.lean = static_cast<std::int8_t>((agent.lean + lean) / 2);
    agent.held = counted(agent.held, no_headway, 4);

    // It keeps to the side that it chose, until that has long been of no use.
    int side = agent.detour != 0 ? clamp<int>(agent.detour, -1, 1) : lean < 0 ? -1 : 1;
    const bool turns = sensed(Senses::obstructed) && decision.slow != 0;
    const int detour = clamp(abs(agent.detour) + (turns ? tuning::kDetourGrowth : -tuning::kDetourDecay), 0, 127);
    if (turns && abs(agent.detour) == 127) side = -side;
    agent.detour = static_cast<std::int8_t>(side * (turns && abs(agent.detour) == 127 ? 1 : detour));

    const bool blocked = sensed(Senses::beside_settled) ? decision.slow != 0 : no_headway && sensed(Senses::opposed);
    agent.blocked = counted(agent.blocked, blocked, tuning::kBlockedRecovery);
    agent.passing = counted(agent.passing, false, 1);
    if (crowd.squeeze_after != 0 && agent.blocked >= crowd.squeeze_after && !sensed(Senses::beside_settled) &&
        blocked) {
      agent.passing = tuning::kPassingSteps;
    }

    const bool squeezes =
        sensed(Senses::squeezed) || (agent.status == AgentStatus::squeezing && sensed(Senses::overlapped));
    agent.status = squeezes                                ? AgentStatus::squeezing
                   : agent.held >= tuning::kHeldWhenJammed ? AgentStatus::jammed
                                                           : AgentStatus::moving;
  }

  /// It settles beside its group, within the disc that the group would fill; or wherever it can get no closer.
  WARFIELD_RULE bool has_arrived(const AgentState& agent, const Senses& senses) const {
    const int radius = agent.radius;
    const int remaining = agent.remaining >> kCoarseShift;
    if ((senses.flags & Senses::beside_settled) == 0)
      return agent.order != AgentOrder::field && agent.held >= tuning::kPatience && remaining <= 4 * radius;
    const int filled = floor_sqrt(crowd.settled_area(agent) * kWhole / tuning::kSettledDensity);
    return remaining <= filled + 2 * radius || agent.blocked >= tuning::kPatience;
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

    const auto key = [&](std::uint32_t of) {
      return std::uint64_t{bins.arrivals[bins.agents[of]]} << 32 | bins.agents[of];
    };
    const bool flying = agent.has(AgentState::flying);
    const Fixed2 place{bins.xs[slot], bins.ys[slot]};
    int before = 0;
    bins.for_each_near(flying, place, 0, [&](std::uint32_t other) {
      if (bins.xs[other] == place.x && bins.ys[other] == place.y && key(other) < key(slot)) ++before;
    });
    const Cell spot = on_spiral(before);
    const int radius = agent.radius << kCoarseShift;
    const auto length = [&](int spots) { return clamp(spots, -kFurthestSpot, kFurthestSpot) * 2 * radius; };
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
