// A crowd as bytes: a header, each field's mark, the agents, each path as its length and its waypoints, and a checksum.
// An agent's route counts the fields and then the paths. Numbers are little-endian.
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "host/crowd/crowd_state.hpp"

namespace wf {
namespace {

using kernels::AgentOrder;
using kernels::AgentState;
using kernels::Fixed2;
using kernels::Waypoint;

struct CrowdHeader {
  std::array<char, 8> mark{'W', 'F', 'C', 'R', 'O', 'W', 'D', 0};
  std::uint32_t format = 1;
  std::uint16_t squeeze_after = 0;
  std::uint16_t repair_fields = 0;
  Size map{};
  std::uint64_t steps = 0;
  std::uint64_t next_id = 0;
  std::uint32_t agents = 0;
  std::uint32_t fields = 0;
  std::uint32_t paths = 0;
  std::int32_t unit_size = 0;
};
static_assert(std::endian::native == std::endian::little && std::has_unique_object_representations_v<CrowdHeader> &&
              std::has_unique_object_representations_v<Waypoint>);

template <class T>
void append(std::string& bytes, const T* values, std::size_t count = 1) {
  bytes.append(reinterpret_cast<const char*>(values), count * sizeof(T));
}

[[noreturn]] void refuse_damaged(const std::string& cause) { throw Error("the saved crowd is damaged: " + cause); }

/// Takes values off the front of the bytes.
template <class T>
std::vector<T> take(std::string_view& bytes, std::size_t count) {
  if (bytes.size() / sizeof(T) < count) refuse_damaged("it ends too soon");
  std::vector<T> values(count);
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(values.data()), count * sizeof(T)));
  return values;
}

/// Takes the header and the checksum off the bytes.
CrowdHeader take_header(std::string_view& bytes) {
  const CrowdHeader latest{};
  if (!bytes.starts_with({latest.mark.data(), latest.mark.size()}))
    throw Error("the bytes are not those of a saved crowd");
  const std::string_view all = bytes;
  const CrowdHeader header = take<CrowdHeader>(bytes, 1).front();
  if (header.format != latest.format)
    throw Error(
        fmt::format("the saved crowd is of format {}, but this warfield reads {}", header.format, latest.format));
  std::string_view end = bytes.substr(bytes.size() - std::min(bytes.size(), sizeof(XXH64_hash_t)));
  if (take<XXH64_hash_t>(end, 1).front() != XXH3_64bits(all.data(), all.size() - sizeof(XXH64_hash_t)))
    refuse_damaged("its checksum is wrong");
  bytes.remove_suffix(sizeof(XXH64_hash_t));
  return header;
}

bool is_within(Fixed2 vector, int most) {
  return vector.x >= -most && vector.x <= most && vector.y >= -most && vector.y <= most && length_of(vector) <= most;
}

/// Whether the rules can play the agent without leaving an array or overflowing.
bool is_sound(const AgentState& agent, const CrowdHeader& header, std::span<const std::vector<Waypoint>> paths) {
  constexpr int kRounding = 256;
  const int top_speed = kernels::to_fixed(kMaxAgentSpeed);
  const auto between = [](std::int64_t value, std::int64_t low, std::int64_t high) {
    return value >= low && value <= high;
  };
  const bool body =
      header.map.contains(cell_of(agent.position)) &&
      between(agent.radius, kernels::coarse_radius(kMinAgentRadius), kernels::coarse_radius(kMaxAgentRadius)) &&
      between(agent.speed, 0, top_speed) && between(agent.acceleration, 0, top_speed) &&
      is_within(agent.velocity, agent.speed + agent.speed / kRounding + 2) &&
      is_within(agent.heading(), kernels::kUnitLength + kRounding) && between(agent.wanted_speed, 0, top_speed) &&
      agent.group >> kernels::kGroupBits == 0 && agent.status <= AgentStatus::stranded &&
      !agent.has(AgentState::coincides);
  switch (body ? agent.order : AgentOrder::removed) {
    case AgentOrder::stop:
    case AgentOrder::hold:
      return !agent.under_way();
    case AgentOrder::field:
      return agent.route < header.fields;
    case AgentOrder::path:
      return between(std::int64_t{agent.route} - header.fields, 0, std::ssize(paths) - 1) &&
             between(agent.target.x, 0, std::ssize(paths[agent.route - header.fields]) - 1);
    case AgentOrder::point:
      return header.map.contains(cell_of(agent.target));
    case AgentOrder::drive:
      return is_within(agent.target, 2 * top_speed);
    default:
      return false;
  }
}

std::vector<Waypoint> take_path(std::string_view& bytes, Size map) {
  std::vector<Waypoint> path = take<Waypoint>(bytes, take<std::uint32_t>(bytes, 1).front());
  if (path.empty() || !std::ranges::all_of(path, [&](const Waypoint& waypoint) { return map.contains(waypoint.cell); }))
    refuse_damaged("a path is not on the map");
  return path;
}

/// Tells most fields apart: by their goals, their kind and their mover's size.
std::uint32_t mark_of(const detail::FlowState& field) {
  return detail::group_of_field(field) << 8 | field.costs->mover.unit_size << 1 | (field.any_angle ? 1 : 0);
}

/// For each mark, the first field not yet taken that has it. If no field is to spare, the rest pair off in order.
std::vector<std::shared_ptr<detail::FlowState>> match_fields(std::span<const std::uint32_t> marks,
                                                             std::vector<std::shared_ptr<detail::FlowState>> given) {
  std::vector<std::uint32_t> given_marks(given.size());
  std::ranges::transform(given, given_marks.begin(), [](const auto& field) { return mark_of(*field); });
  std::vector<std::shared_ptr<detail::FlowState>> matched(marks.size());
  for (std::size_t saved = 0; saved < marks.size(); ++saved) {
    for (std::size_t index = 0; index < given.size() && !matched[saved]; ++index) {
      if (given_marks[index] == marks[saved]) matched[saved] = std::move(given[index]);
    }
  }
  std::erase(given, nullptr);
  const bool pair_off = std::ssize(given) == std::ranges::count(matched, nullptr);
  for (std::size_t saved = 0, next = 0; saved < marks.size(); ++saved) {
    if (matched[saved]) continue;
    if (!pair_off)
      throw Error(fmt::format("none of the fields has the goals, kind and size of the saved crowd's field {}", saved));
    matched[saved] = given[next++];
  }
  return matched;
}

void check_fits(const CrowdHeader& header, const detail::CostState& costs, std::size_t fields) {
  const Size map = costs.costs.size();
  if (header.map != map) {
    throw Error(fmt::format("the crowd was saved on a map of {} x {} cells, but the costs are {} x {}",
                            header.map.width, header.map.height, map.width, map.height));
  }
  if (header.unit_size != costs.mover.unit_size) {
    throw Error(fmt::format("the crowd was saved on costs for a mover of size {}, but these are for size {}",
                            header.unit_size, costs.mover.unit_size));
  }
  if (header.fields > fields)
    throw Error(fmt::format("the saved crowd follows {} fields, but {} were given", header.fields, fields));
}

}  // namespace

std::string CrowdSimulator::save() const {
  detail::CrowdState& crowd = *state_;
  const detail::Turn turn = crowd.take_turn();
  const std::vector<std::uint32_t> slots = crowd.routes.in_use();
  std::vector<std::uint32_t> place_of(crowd.routes.slots());
  for (std::uint32_t place = 0; place < slots.size(); ++place) place_of[slots[place]] = place;
  const auto fields = static_cast<std::uint32_t>(
      std::ranges::count_if(slots, [&](std::uint32_t slot) { return crowd.routes[slot].field != nullptr; }));

  std::vector<AgentState> agents(crowd.agents.all().size());
  crowd.backend.copy(
      {kernels::Transfer::to_host, agents.data(), crowd.agents.all().data(), crowd.agents.all().size_bytes()});
  std::erase_if(agents, [](const AgentState& agent) { return agent.removed(); });
  for (AgentState& agent : agents) agent.route = agent.has_route() ? place_of[agent.route] : 0;

  const CrowdHeader header{.squeeze_after = static_cast<std::uint16_t>(crowd.options.squeeze_after),
                           .repair_fields = static_cast<std::uint16_t>(crowd.options.repair_fields),
                           .map = crowd.costs->costs.size(),
                           .steps = crowd.steps,
                           .next_id = crowd.agents.next_id(),
                           .agents = static_cast<std::uint32_t>(agents.size()),
                           .fields = fields,
                           .paths = static_cast<std::uint32_t>(slots.size()) - fields,
                           .unit_size = crowd.costs->mover.unit_size};
  std::string bytes;
  append(bytes, &header);
  for (const std::uint32_t slot : std::span{slots}.first(fields)) {
    const std::uint32_t mark = mark_of(*crowd.routes[slot].field);
    append(bytes, &mark);
  }
  append(bytes, agents.data(), agents.size());
  for (const std::uint32_t slot : std::span{slots}.subspan(fields)) {
    const std::vector<Waypoint>& path = crowd.routes[slot].waypoints;
    const auto length = static_cast<std::uint32_t>(path.size());
    append(bytes, &length);
    append(bytes, path.data(), length);
  }
  const XXH64_hash_t checksum = XXH3_64bits(bytes.data(), bytes.size());
  append(bytes, &checksum);
  return bytes;
}

CrowdSimulator CrowdSimulator::restore(const CostMap& costs, std::string_view bytes,
                                       std::span<const std::reference_wrapper<const FlowField>> fields) {
  const CrowdHeader header = take_header(bytes);
  check_fits(header, *detail::Access::state(costs), fields.size());
  if (header.agents > kMaxCount || header.next_id - 1 > std::numeric_limits<AgentId>::max())
    refuse_damaged("it has too many agents");
  const std::vector<std::uint32_t> marks = take<std::uint32_t>(bytes, header.fields);
  std::vector<AgentState> agents = take<AgentState>(bytes, header.agents);
  std::vector<std::vector<Waypoint>> paths;
  while (paths.size() < header.paths) paths.push_back(take_path(bytes, header.map));
  if (!bytes.empty()) refuse_damaged("it has bytes past its end");
  AgentId last_id = 0;
  for (const AgentState& agent : agents) {
    if (agent.id <= std::exchange(last_id, agent.id) || agent.id >= header.next_id || !is_sound(agent, header, paths))
      refuse_damaged(fmt::format("the agent with the id {} is not valid", agent.id));
  }

  CrowdSimulator restored(costs, {header.squeeze_after, header.repair_fields != 0});
  detail::CrowdState& crowd = *restored.state_;
  const detail::Turn turn = crowd.take_turn();
  std::vector<std::shared_ptr<detail::FlowState>> given;
  for (const FlowField& field : fields)
    given.push_back(crowd.checked_field(field, fmt::format("field {}", given.size())));
  std::vector<std::uint32_t> slots;
  slots.reserve(marks.size() + paths.size());
  for (const auto& field : match_fields(marks, std::move(given))) slots.push_back(crowd.routes.add(field));
  for (std::vector<Waypoint>& path : paths) slots.push_back(crowd.routes.add(std::move(path)));
  for (AgentState& agent : agents) agent.route = agent.has_route() ? slots[agent.route] : 0;
  crowd.agents.restore(agents, header.next_id);
  crowd.steps = header.steps;
  crowd.note_changes();
  return restored;
}

}  // namespace wf
