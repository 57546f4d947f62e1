// Crowds. A call and its `_on_device` twin share one function, which is told where the arrays lie.
#include "host/c/boundary.hpp"

using namespace wf;
using namespace wf::c;

struct wf_crowd {
  CrowdSimulator it;
};

namespace {

static_assert(offsetof(wf_agent, velocity) == offsetof(Agent, velocity) &&
              offsetof(wf_agent, flying) == offsetof(Agent, flying));
static_assert(AgentStatus{WF_AGENT_HOLDING} == AgentStatus::holding &&
              AgentStatus{WF_AGENT_MOVING} == AgentStatus::moving &&
              AgentStatus{WF_AGENT_JAMMED} == AgentStatus::jammed &&
              AgentStatus{WF_AGENT_SQUEEZING} == AgentStatus::squeezing &&
              AgentStatus{WF_AGENT_ARRIVED} == AgentStatus::arrived &&
              AgentStatus{WF_AGENT_STRANDED} == AgentStatus::stranded);

using Ids = CrowdSimulator::Ids;

enum class Memory { host, device };

template <class As, class T>
AnySpan<As> array_in(Memory memory, T* data, size_t count, const char* name) {
  if (memory == Memory::device) return device_array<As>(data, count, name);
  return array<As>(data, count, name);
}

CrowdOptions crowd_options_of(const wf_crowd_options* options) {
  const wf_crowd_options asked = checked_options(options, "wf_crowd_options");
  CrowdOptions converted{.repair_fields = !asked.leave_stale_fields};
  if (asked.squeeze_after != 0)
    converted.squeeze_after = asked.squeeze_after == WF_NO_SQUEEZES ? 0 : asked.squeeze_after;
  return converted;
}

AgentFilter filter_of(const wf_agent_filter* filter) {
  const wf_agent_filter asked = checked_options(filter, "wf_agent_filter");
  AgentFilter converted;
  if (asked.has_team) converted.team = asked.team;
  if (asked.has_status) converted.status = AgentStatus{asked.status};
  if (asked.has_flying) converted.flying = asked.flying;
  return converted;
}

wf_status add_agents(Memory memory, wf_crowd* crowd, const wf_agent* agents, size_t count, uint32_t* ids) {
  return guard([&] {
    const std::vector<AgentId> added = WF_GIVEN(crowd).it.add(array_in<const Agent>(memory, agents, count, "agents"));
    if (ids != nullptr) std::ranges::copy(added, ids);
  });
}

/// Calls `work(the crowd, the ids)`.
template <class Handle, class Work>
wf_status name_agents(Memory memory, const Work& work, Handle* crowd, const uint32_t* ids, size_t count) noexcept {
  return guard([&] { std::invoke(work, WF_GIVEN(crowd).it, array_in<const AgentId>(memory, ids, count, "ids")); });
}

wf_status update_agents(Memory memory, wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_agent* agents) {
  const auto work = [&](CrowdSimulator& it, Ids named) {
    it.update(named, array_in<const Agent>(memory, agents, count, "agents"));
  };
  return name_agents(memory, work, crowd, ids, count);
}

/// `convert(route)` is a field or a path.
template <class Convert, class Route>
wf_status follow(Memory memory, wf_crowd* crowd, const uint32_t* ids, size_t count, const Convert& convert,
                 const Route* route) {
  const auto work = [&](CrowdSimulator& it, Ids named) { it.follow(named, convert(route)); };
  return name_agents(memory, work, crowd, ids, count);
}

wf_status send(Memory memory, void (CrowdSimulator::*order)(Ids, AnySpan<const Vec2>), wf_crowd* crowd,
               const uint32_t* ids, size_t count, const wf_vec2* vectors, size_t vector_count, const char* name) {
  const auto work = [&](CrowdSimulator& it, Ids named) {
    (it.*order)(named, array_in<const Vec2>(memory, vectors, vector_count, name));
  };
  return name_agents(memory, work, crowd, ids, count);
}

template <class As, class T>
wf_status read_agents(Memory memory, void (CrowdSimulator::*read)(Ids, AnySpan<As>) const, const wf_crowd* crowd,
                      const uint32_t* ids, size_t count, T* out, const char* name) {
  const auto work = [&](const CrowdSimulator& it, Ids named) {
    (it.*read)(named, array_in<As>(memory, out, count, name));
  };
  return name_agents(memory, work, crowd, ids, count);
}

wf_status find_within(Memory memory, const wf_crowd* crowd, const wf_vec2* points, size_t count, float radius,
                      const wf_agent_filter* filter, uint32_t* starts, uint32_t* ids, size_t room) {
  return guard([&] {
    const AgentLists lists =
        WF_GIVEN(crowd).it.within(array_in<const Vec2>(memory, points, count, "points"), radius, filter_of(filter));
    std::ranges::copy(lists.starts, &WF_GIVEN(starts));
    if (ids != nullptr) copy_out<AgentId>(lists.ids, ids, room);
  });
}

}  // namespace

wf_status wf_crowd_create(const wf_costs* costs, const wf_crowd_options* options, wf_crowd** crowd) {
  return create(crowd, [&] { return CrowdSimulator(WF_GIVEN(costs).it, crowd_options_of(options)); });
}

void wf_crowd_destroy(wf_crowd* crowd) { delete crowd; }

wf_status wf_crowd_add(wf_crowd* crowd, const wf_agent* agents, size_t count, uint32_t* ids) {
  return add_agents(Memory::host, crowd, agents, count, ids);
}
wf_status wf_crowd_add_on_device(wf_crowd* crowd, const wf_agent* agents, size_t count, uint32_t* ids) {
  return add_agents(Memory::device, crowd, agents, count, ids);
}

wf_status wf_crowd_remove(wf_crowd* crowd, const uint32_t* ids, size_t count) {
  return name_agents(Memory::host, &CrowdSimulator::remove, crowd, ids, count);
}
wf_status wf_crowd_remove_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count) {
  return name_agents(Memory::device, &CrowdSimulator::remove, crowd, ids, count);
}

wf_status wf_crowd_update(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_agent* agents) {
  return update_agents(Memory::host, crowd, ids, count, agents);
}
wf_status wf_crowd_update_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_agent* agents) {
  return update_agents(Memory::device, crowd, ids, count, agents);
}

wf_status wf_crowd_follow(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_flow* flow) {
  return follow(Memory::host, crowd, ids, count, to_read, flow);
}
wf_status wf_crowd_follow_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_flow* flow) {
  return follow(Memory::device, crowd, ids, count, to_read, flow);
}

wf_status wf_crowd_follow_path(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_linked_path* path) {
  return follow(Memory::host, crowd, ids, count, path_of, path);
}
wf_status wf_crowd_follow_path_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count,
                                         const wf_linked_path* path) {
  return follow(Memory::device, crowd, ids, count, path_of, path);
}

wf_status wf_crowd_go_to(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_vec2* points,
                         size_t point_count) {
  return send(Memory::host, &CrowdSimulator::go_to, crowd, ids, count, points, point_count, "points");
}
wf_status wf_crowd_go_to_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_vec2* points,
                                   size_t point_count) {
  return send(Memory::device, &CrowdSimulator::go_to, crowd, ids, count, points, point_count, "points");
}

wf_status wf_crowd_drive(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_vec2* velocities,
                         size_t velocity_count) {
  return send(Memory::host, &CrowdSimulator::drive, crowd, ids, count, velocities, velocity_count, "velocities");
}
wf_status wf_crowd_drive_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_vec2* velocities,
                                   size_t velocity_count) {
  return send(Memory::device, &CrowdSimulator::drive, crowd, ids, count, velocities, velocity_count, "velocities");
}

wf_status wf_crowd_stop(wf_crowd* crowd, const uint32_t* ids, size_t count) {
  return name_agents(Memory::host, &CrowdSimulator::stop, crowd, ids, count);
}
wf_status wf_crowd_stop_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count) {
  return name_agents(Memory::device, &CrowdSimulator::stop, crowd, ids, count);
}

wf_status wf_crowd_hold(wf_crowd* crowd, const uint32_t* ids, size_t count) {
  return name_agents(Memory::host, &CrowdSimulator::hold, crowd, ids, count);
}
wf_status wf_crowd_hold_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count) {
  return name_agents(Memory::device, &CrowdSimulator::hold, crowd, ids, count);
}

wf_status wf_crowd_positions(const wf_crowd* crowd, const uint32_t* ids, size_t count, wf_vec2* positions) {
  return read_agents<Vec2>(Memory::host, &CrowdSimulator::positions, crowd, ids, count, positions, "positions");
}
wf_status wf_crowd_positions_on_device(const wf_crowd* crowd, const uint32_t* ids, size_t count, wf_vec2* positions) {
  return read_agents<Vec2>(Memory::device, &CrowdSimulator::positions, crowd, ids, count, positions, "positions");
}

wf_status wf_crowd_velocities(const wf_crowd* crowd, const uint32_t* ids, size_t count, wf_vec2* velocities) {
  return read_agents<Vec2>(Memory::host, &CrowdSimulator::velocities, crowd, ids, count, velocities, "velocities");
}
wf_status wf_crowd_velocities_on_device(const wf_crowd* crowd, const uint32_t* ids, size_t count, wf_vec2* velocities) {
  return read_agents<Vec2>(Memory::device, &CrowdSimulator::velocities, crowd, ids, count, velocities, "velocities");
}

wf_status wf_crowd_statuses(const wf_crowd* crowd, const uint32_t* ids, size_t count, uint8_t* statuses) {
  return read_agents<AgentStatus>(Memory::host, &CrowdSimulator::statuses, crowd, ids, count, statuses, "statuses");
}
wf_status wf_crowd_statuses_on_device(const wf_crowd* crowd, const uint32_t* ids, size_t count, uint8_t* statuses) {
  return read_agents<AgentStatus>(Memory::device, &CrowdSimulator::statuses, crowd, ids, count, statuses, "statuses");
}

wf_status wf_crowd_agents(const wf_crowd* crowd, const uint32_t* ids, size_t count, wf_agent* agents) {
  return read_agents<Agent>(Memory::host, &CrowdSimulator::agents, crowd, ids, count, agents, "agents");
}
wf_status wf_crowd_agents_on_device(const wf_crowd* crowd, const uint32_t* ids, size_t count, wf_agent* agents) {
  return read_agents<Agent>(Memory::device, &CrowdSimulator::agents, crowd, ids, count, agents, "agents");
}

wf_status wf_crowd_within(const wf_crowd* crowd, const wf_vec2* points, size_t count, float radius,
                          const wf_agent_filter* filter, uint32_t* starts, uint32_t* ids, size_t room) {
  return find_within(Memory::host, crowd, points, count, radius, filter, starts, ids, room);
}
wf_status wf_crowd_within_on_device(const wf_crowd* crowd, const wf_vec2* points, size_t count, float radius,
                                    const wf_agent_filter* filter, uint32_t* starts, uint32_t* ids, size_t room) {
  return find_within(Memory::device, crowd, points, count, radius, filter, starts, ids, room);
}

wf_status wf_crowd_step(wf_crowd* crowd, int32_t steps) {
  return guard([&] { WF_GIVEN(crowd).it.step(steps); });
}

wf_status wf_crowd_size(const wf_crowd* crowd, size_t* size) {
  return guard([&] { WF_GIVEN(size) = WF_GIVEN(crowd).it.size(); });
}

wf_status wf_crowd_steps(const wf_crowd* crowd, uint64_t* steps) {
  return guard([&] { WF_GIVEN(steps) = WF_GIVEN(crowd).it.steps(); });
}

wf_status wf_crowd_hash(const wf_crowd* crowd, uint64_t* hash) {
  return guard([&] { WF_GIVEN(hash) = WF_GIVEN(crowd).it.hash(); });
}

wf_status wf_crowd_ids(const wf_crowd* crowd, const wf_agent_filter* filter, uint32_t* ids, size_t room,
                       size_t* count) {
  return guard([&] { write_list(WF_GIVEN(crowd).it.ids(filter_of(filter)), ids, room, count, std::identity()); });
}

wf_status wf_crowd_sources_on_device(wf_crowd* crowd, const wf_source* like, const wf_agent_filter* filter,
                                     const wf_source** sources, size_t* count) {
  return guard([&] {
    const wf_source*& first = WF_GIVEN(sources);
    size_t& size = WF_GIVEN(count);
    const auto made = WF_GIVEN(crowd).it.sources(array<const Source>(like, 1, "like").front(), filter_of(filter));
    first = reinterpret_cast<const wf_source*>(made.data());
    size = made.size();
  });
}

wf_status wf_crowd_save_bytes(const wf_crowd* crowd, void* bytes, size_t room, size_t* count) {
  return guard([&] { write_list(WF_GIVEN(crowd).it.save(), static_cast<char*>(bytes), room, count, std::identity()); });
}

wf_status wf_crowd_fields(const wf_crowd* crowd, wf_flow** flows, size_t room, size_t* count) {
  return guard([&] {
    std::vector<std::unique_ptr<wf_flow>> handles;
    for (const auto& field : WF_GIVEN(crowd).it.fields()) handles.push_back(std::make_unique<wf_flow>(wf_flow{field}));
    WF_GIVEN(count) = handles.size();
    if (flows == nullptr) return;
    std::ranges::transform(handles, buffer(flows, room, handles.size()).begin(),
                           [](auto& handle) { return handle.release(); });
  });
}

wf_status wf_crowd_restore(const wf_costs* costs, const void* bytes, size_t count, wf_flow* const* flows,
                           size_t flow_count, wf_crowd** crowd) {
  return create(crowd, [&] {
    std::vector<std::reference_wrapper<const FlowField>> fields;
    for (const wf_flow* flow : array<wf_flow* const>(flows, flow_count, "flows")) fields.emplace_back(to_read(flow));
    return CrowdSimulator::restore(WF_GIVEN(costs).it, bytes_of(bytes, count), fields);
  });
}
