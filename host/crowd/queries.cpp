// The calls that read a crowd.
#include <algorithm>

#include "host/crowd/crowd_state.hpp"

namespace wf {
namespace {

using detail::CrowdState;
using kernels::ReadAgents;

kernels::AgentMatch match_of(const AgentFilter& filter) {
  kernels::AgentMatch match;
  if (filter.team) detail::check_range("the team", match.team = *filter.team, 0, 255);
  if (filter.status) {
    match.status = static_cast<int>(*filter.status);
    detail::check_range("the status", match.status, 0, static_cast<int>(AgentStatus::stranded));
  }
  if (filter.flying) match.flying = *filter.flying ? 1 : 0;
  return match;
}

/// `column` is the array of the rule that takes the output.
template <class T>
void read_column(CrowdState& crowd, CrowdSimulator::Ids ids, T* ReadAgents::*column, AnySpan<T> out) {
  if (out.size() != ids.size())
    throw Error(fmt::format("there are {} ids, but room for {} answers", ids.size(), out.size()));
  const detail::Turn turn = crowd.take_turn();
  ReadAgents rule{crowd.agents.all().data(), crowd.agents.indices_of(ids, detail::AgentTable::Repeats::allowed)};
  const auto rule_for = [&](T* elements) {
    rule.*column = elements;
    return rule;
  };
  if (out.on_device()) return crowd.backend.for_each(ids.size(), rule_for(out.data()));
  crowd.terrain().device->compute(std::span{out.data(), out.size()}, rule_for);
}

template <class T>
std::vector<T> read_column(CrowdState& crowd, CrowdSimulator::Ids ids, T* ReadAgents::*column) {
  detail::check_count(ids.size(), "ids");
  std::vector<T> out(ids.size());
  read_column<T>(crowd, ids, column, out);
  return out;
}

}  // namespace

std::size_t CrowdSimulator::size() const {
  const detail::Turn turn = state_->take_turn();
  return state_->agents.size();
}

std::uint64_t CrowdSimulator::steps() const {
  const detail::Turn turn = state_->take_turn();
  return state_->steps;
}

std::vector<AgentId> CrowdSimulator::ids(const AgentFilter& filter) const {
  const detail::Turn turn = state_->take_turn();
  auto selection = state_->agents.select(match_of(filter));
  std::vector<AgentId> ids(selection.first);
  if (ids.empty()) return ids;
  state_->terrain().device->scratch.readback(std::span{ids}, [&](AgentId* out) {
    selection.second.ids = out;
    state_->backend.for_each(state_->agents.all().size(), selection.second);
  });
  return ids;
}

std::vector<Vec2> CrowdSimulator::positions(Ids ids) const { return read_column(*state_, ids, &ReadAgents::positions); }
void CrowdSimulator::positions(Ids ids, AnySpan<Vec2> out) const {
  read_column(*state_, ids, &ReadAgents::positions, out);
}
std::vector<Vec2> CrowdSimulator::velocities(Ids ids) const {
  return read_column(*state_, ids, &ReadAgents::velocities);
}
void CrowdSimulator::velocities(Ids ids, AnySpan<Vec2> out) const {
  read_column(*state_, ids, &ReadAgents::velocities, out);
}
std::vector<AgentStatus> CrowdSimulator::statuses(Ids ids) const {
  return read_column(*state_, ids, &ReadAgents::statuses);
}
void CrowdSimulator::statuses(Ids ids, AnySpan<AgentStatus> out) const {
  read_column(*state_, ids, &ReadAgents::statuses, out);
}
std::vector<Agent> CrowdSimulator::agents(Ids ids) const { return read_column(*state_, ids, &ReadAgents::records); }
void CrowdSimulator::agents(Ids ids, AnySpan<Agent> out) const { read_column(*state_, ids, &ReadAgents::records, out); }

AgentLists CrowdSimulator::within(AnySpan<const Vec2> points, float radius, const AgentFilter& filter) const {
  if (!kernels::lies_in(radius, 0, kMaxSide))
    throw Error(fmt::format("the radius is {}, but must be 0 to {}", radius, kMaxSide));
  CrowdState& crowd = *state_;
  const detail::Turn turn = crowd.take_turn();
  const kernels::AgentMatch match = match_of(filter);
  const std::span<const Vec2> centres = crowd.agents.checked_points(points);
  kernels::FindWithin rule{crowd.agents.all().data(), crowd.current_bins(), centres.data(), kernels::to_fixed(radius),
                           match};

  // The points are counted in batches that grow, so that far too large an answer is refused early.
  AgentLists lists{std::vector<std::uint32_t>(points.size() + 1), {}};
  std::size_t total = 0;
  for (std::size_t first = 0, count = 0; first < points.size(); first += count) {
    count = std::min(points.size() - first, 3 * first + 256);
    const std::span counts{&lists.starts[first + 1], count};
    crowd.terrain().device->compute(counts, [&](std::uint32_t* out) {
      rule.points = centres.data() + first;
      rule.counts = out;
      return rule;
    });
    for (std::uint32_t& end : counts) {
      total += end;
      if (total > kMaxCount)
        throw Error(
            fmt::format("the lists would hold over {} ids: ask for fewer points or a smaller radius", kMaxCount));
      end = static_cast<std::uint32_t>(total);
    }
  }
  if (total == 0) return lists;

  lists.ids.resize(total);
  rule.points = centres.data();
  rule.starts = crowd.terrain().device->scratch.ids(lists.starts).data();
  crowd.terrain().device->scratch.readback(std::span{lists.ids}, [&](AgentId* out) {
    rule.ids = out;
    crowd.backend.for_each(points.size(), rule);
  });
  for (std::size_t point = 0; point < points.size(); ++point)
    std::sort(lists.ids.begin() + lists.starts[point], lists.ids.begin() + lists.starts[point + 1]);
  return lists;
}

DeviceSpan<const Source> CrowdSimulator::sources(const Source& like, const AgentFilter& filter) {
  const detail::Turn turn = state_->take_turn();
  auto [count, list] = state_->agents.select(match_of(filter));
  state_->sources.resize(count);
  list.sources = state_->sources.data();
  list.like = like;
  if (count != 0) state_->backend.for_each(state_->agents.all().size(), list);
  return DeviceSpan<const Source>(state_->sources.data(), count);
}

std::uint64_t CrowdSimulator::hash() const {
  const detail::Turn turn = state_->take_turn();
  return kernels::hash_with(state_->agents.hash(), state_->steps);
}

std::vector<std::shared_ptr<const FlowField>> CrowdSimulator::fields() const {
  const detail::Turn turn = state_->take_turn();
  std::vector<std::shared_ptr<const FlowField>> fields;
  for (const std::uint32_t slot : state_->routes.in_use()) {
    if (const auto& field = state_->routes[slot].field)
      fields.push_back(std::make_shared<const FlowField>(detail::Access::make<FlowField>(field)));
  }
  return fields;
}

}  // namespace wf
