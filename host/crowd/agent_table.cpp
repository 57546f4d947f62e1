#include "host/crowd/agent_table.hpp"

#include <fmt/core.h>

#include <limits>
#include <numeric>

#include "warfield/error.hpp"

namespace wf::detail {
namespace {

using kernels::CrowdReport;

template <class T>
std::span<const T> staged(AnySpan<const T> values, kernels::Upload<T>& upload) {
  const std::span<const T> span{values.data(), values.size()};
  return values.on_device() ? span : upload(span);
}

std::string off_the_map(Vec2 at, Size map) {
  return fmt::format("({}, {}) is off the map, which is {} x {} cells", at.x, at.y, map.width, map.height);
}

std::string too_fast(Vec2 velocity) {
  return fmt::format("({}, {}) must be -{} to {} cells a step each way", velocity.x, velocity.y, kMaxAgentSpeed,
                     kMaxAgentSpeed);
}

std::string describe_fault(const Agent& agent, Size map) {
  const auto out_of_range = [](const char* what, float value, float low, float high) {
    return fmt::format("the {} is {}, but must be {} to {}", what, value, low, high);
  };
  switch (kernels::fault_of(agent, map)) {
    case kernels::AgentFault::position:
      return "the position " + off_the_map(agent.position, map);
    case kernels::AgentFault::radius:
      return out_of_range("radius", agent.radius, kMinAgentRadius, kMaxAgentRadius);
    case kernels::AgentFault::speed:
      return out_of_range("speed", agent.speed, 0, kMaxAgentSpeed);
    case kernels::AgentFault::acceleration:
      return out_of_range("acceleration", agent.acceleration, 0, kMaxAgentSpeed);
    default:
      return "the velocity " + too_fast(agent.velocity);
  }
}

}  // namespace

template <class RuleFor>
CrowdReport AgentTable::report_of(std::size_t count, const RuleFor& rule_for) {
  report_.fill_bytes(0);
  backend_.for_each(count, rule_for(report_.data()));
  return fetch(backend_, report_.data());
}

const Agent* AgentTable::checked_agents(AnySpan<const Agent> agents) {
  const Agent* given = staged(agents, records_).data();
  const CrowdReport report = report_of(agents.size(), [&](CrowdReport* out) {
    return kernels::CheckAgents{given, map_, out};
  });
  if (report.has_fault()) {
    const std::size_t index = report.first_fault();
    throw Error(fmt::format("agent {}: {}", index, describe_fault(fetch(backend_, given + index), map_)));
  }
  for (int layer = 0; layer < kernels::kBinLayers; ++layer)
    largest_radius_.values[layer] = std::max(largest_radius_[layer], report.largest_radius[layer]);
  return given;
}

std::span<const Vec2> AgentTable::checked_vectors(AnySpan<const Vec2> vectors, bool points) {
  check_count(vectors.size(), points ? "points" : "velocities");
  const std::span<const Vec2> given = staged(vectors, device_.scratch.positions);
  const CrowdReport report = report_of(given.size(), [&](CrowdReport* out) {
    return kernels::CheckVectors{given.data(), points, map_, out};
  });
  if (!report.has_fault()) return given;
  const std::size_t index = report.first_fault();
  const Vec2 bad = fetch(backend_, given.data() + index);
  throw Error(points ? fmt::format("point {}: {}", index, off_the_map(bad, map_))
                     : fmt::format("velocity {}: {}", index, too_fast(bad)));
}

const std::uint32_t* AgentTable::indices_of(AnySpan<const AgentId> ids, Repeats repeats) {
  check_count(ids.size(), "ids");
  const AgentId* given = staged(ids, device_.scratch.ids).data();
  indices_.resize(ids.size());
  const bool stamped = repeats == Repeats::refused;
  if (stamped && (stamps_.size() < agents_.size() || ++stamp_ == 0)) {
    stamps_.resize(agents_.size() + agents_.size() / 4);
    stamps_.fill_bytes(0);
    stamp_ = 1;
  }
  const CrowdReport report = report_of(ids.size(), [&](CrowdReport* out) {
    return kernels::FindAgents{all(), given, indices_.data(), stamped ? stamps_.data() : nullptr, stamp_, out};
  });
  if (report.has_fault()) {
    const AgentId id = fetch(backend_, given + report.first_fault());
    throw Error(
        fmt::format("the crowd has no agent with the id {}{}", id, id != 0 && id < next_id_ ? ": it was removed" : ""));
  }
  if (report.repeated_id != 0) throw Error(fmt::format("the id {} is given twice", report.repeated_id));
  return indices_.data();
}

std::vector<AgentId> AgentTable::add(AnySpan<const Agent> agents) {
  check_count(agents.size(), "agents");
  check_count(size() + agents.size(), "agents");
  if (next_id_ + agents.size() - 1 > std::numeric_limits<AgentId>::max())
    throw Error(
        fmt::format("the crowd has used {} ids, and has too few left for {} agents", next_id_ - 1, agents.size()));
  clear_out();
  const Agent* given = checked_agents(agents);
  std::vector<AgentId> ids(agents.size());
  const auto first_id = static_cast<AgentId>(next_id_);
  std::iota(ids.begin(), ids.end(), first_id);

  const std::size_t first = agents_.size();
  agents_.extend(first + agents.size());
  agents_.resize(first);  // They count only once they are written.
  backend_.for_each(agents.size(), kernels::WriteAgents{given, agents_.data() + first, nullptr, first_id});
  agents_.resize(first + agents.size());
  next_id_ += agents.size();
  return ids;
}

void AgentTable::update(AnySpan<const AgentId> ids, AnySpan<const Agent> agents) {
  if (agents.size() != ids.size())
    throw Error(fmt::format("there are {} ids, but {} agents", ids.size(), agents.size()));
  const std::uint32_t* indices = indices_of(ids, Repeats::refused);
  backend_.for_each(ids.size(), kernels::WriteAgents{checked_agents(agents), agents_.data(), indices, 0});
}

void AgentTable::remove(AnySpan<const AgentId> ids) {
  const std::uint32_t* indices = indices_of(ids, Repeats::refused);
  backend_.for_each(ids.size(), kernels::GiveOrders{agents_.data(), indices, kernels::AgentOrder::removed});
  removed_ += ids.size();
}

void AgentTable::clear_out() {
  if (removed_ * 4 <= agents_.size()) return;
  Buffer<AgentState> kept(backend_, size());
  kernels::ListMatches list = select({}).second;
  list.copies = kept.data();
  backend_.for_each(agents_.size(), list);
  agents_ = std::move(kept);
  removed_ = 0;
}

void AgentTable::restore(std::span<const AgentState> agents, std::uint64_t next_id) {
  agents_.assign(agents);
  next_id_ = next_id;
  for (const AgentState& agent : agents) {
    int& largest = largest_radius_.values[kernels::layer_of(agent.radius, agent.has(AgentState::flying))];
    largest = std::max<int>(largest, agent.radius);
  }
}

std::pair<std::size_t, kernels::ListMatches> AgentTable::select(kernels::AgentMatch match) {
  places_.resize(agents_.size() + 1);
  backend_.for_each(places_.size(), kernels::MarkMatches{all(), match, places_.data()});
  backend_.exclusive_scan(places_.data(), places_.size());
  return {fetch(backend_, places_.data() + agents_.size()), {agents_.data(), places_.data()}};
}

std::uint64_t AgentTable::hash() {
  const std::size_t count = (agents_.size() + kernels::HashAgents::kAgentsEach - 1) / kernels::HashAgents::kAgentsEach;
  return report_of(count, [&](CrowdReport* out) { return kernels::HashAgents{all(), out}; }).hash;
}

}  // namespace wf::detail
