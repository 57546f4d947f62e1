// Units in bulk.
#include "host/c/command.hpp"

#include <bit>

using namespace wf;
using namespace wf::c;

static_assert(WF_STAY == kStay && WF_STRIKE == kStrike && WF_STRIKE_TOWARDS == kStrikeTowards &&
              WF_UNIT_ACTIONS == kUnitActions && WF_NO_ACTION == kNoAction && WF_NO_UNIT == kNoUnit);
static_assert(OrderStatus{WF_GOAL_UNREACHABLE} == OrderStatus::unreachable &&
              OrderStatus{WF_BATTLE_DECIDED} == OrderStatus::decided);
static_assert(Channel{WF_CHANNEL_FLOW} == Channel::flow && Channel{WF_CHANNEL_UNSEEN} == Channel::unseen);
static_assert(offsetof(wf_unit_details, target) == offsetof(UnitDetails, target));

namespace {

std::vector<Channel> channels_of(const wf_observation_options& options) {
  if (options.channel_count == 0) return default_channels();
  const auto channels = array<const Channel>(options.channels, static_cast<std::size_t>(options.channel_count),
                                             "channels", kChannelNames.size());
  return {channels.begin(), channels.end()};
}

/// The first `needed` bytes of a caller's buffer.
template <class Memory>
auto bytes_in(uint8_t* bytes, size_t room, size_t needed) {
  return Memory::template of<std::uint8_t>(buffer(bytes, room, needed).data(), needed, "the buffer", room);
}

/// `give(battle, ids)` returns the statuses.
template <class Give>
wf_status give_many(wf_battle* battle, const uint32_t* ids, size_t count, uint8_t* statuses, const Give& give) {
  return change_battle(battle, [&](Battle& it) {
    const std::span<OrderStatus> out = array<OrderStatus>(statuses, count, "statuses");
    std::ranges::copy(give(it, array<const UnitId>(ids, count, "ids")), out.begin());
  });
}

template <class Memory>
wf_status act_in(wf_battle* battle, const uint32_t* ids, size_t count, const uint8_t* actions) {
  return change_battle(battle, [&](Battle& it) {
    it.act(Memory::template of<const UnitId>(ids, count, "ids"),
           Memory::template of<const UnitAction>(actions, count, "actions"));
  });
}

template <class Memory>
wf_status masks_in(const wf_battle* battle, const uint32_t* ids, size_t count, uint8_t* masks, size_t room) {
  return read_battle(battle, [&](const Battle& it) {
    const auto units = Memory::template of<const UnitId>(ids, count, "ids");
    it.action_masks(units, bytes_in<Memory>(masks, room, count * kUnitActions));
  });
}

template <class Memory>
wf_status details_in(const wf_battle* battle, const uint32_t* ids, size_t count, wf_unit_details* details) {
  return read_battle(battle, [&](const Battle& it) {
    it.details(Memory::template of<const UnitId>(ids, count, "ids"),
               Memory::template of<UnitDetails>(details, count, "details"));
  });
}

template <class Memory>
wf_status observe_in(const wf_battle* battle, const uint32_t* ids, size_t count, const wf_observation_options* options,
                     uint8_t* windows, size_t room) {
  return read_battle(battle, [&](const Battle& it) {
    const auto units = Memory::template of<const UnitId>(ids, count, "ids");
    const WindowOptions window = window_options_of(options);
    it.observe(units, window, bytes_in<Memory>(windows, room, count * window.bytes()));
  });
}

template <class Memory>
wf_status overview_in(const wf_battle* battle, int32_t faction, const wf_observation_options* options, uint8_t* blocks,
                      size_t room) {
  return read_battle(battle, [&](const Battle& it) {
    const wf_observation_options given = checked_options(options, "wf_observation_options");
    OverviewOptions overview{.channels = channels_of(given)};
    if (given.side != 0) overview.stride = given.side;
    const Size map = it.scenario().map.size();
    const std::size_t needed =
        checked_sample_grid({{{}, map}, overview.stride}, map).blocks().cells() * overview.channels.size();
    it.overview(faction, overview, bytes_in<Memory>(blocks, room, needed));
  });
}

template <class Record, class InC>
void point_to(DeviceSpan<const Record> records, const InC** first, size_t* count) {
  static_assert(sizeof(Record) == sizeof(InC));
  given(first, "the place for the array") = reinterpret_cast<const InC*>(records.data());
  WF_GIVEN(count) = records.size();
}

}  // namespace

WindowOptions wf::c::window_options_of(const wf_observation_options* options) {
  const wf_observation_options given = checked_options(options, "wf_observation_options");
  WindowOptions window{.channels = channels_of(given)};
  if (given.side == 0) return window;
  window.radius = given.side / 2;
  if (given.side % 2 != 1 || window.radius > kMaxWindowRadius) {
    throw Error("a window's side is " + std::to_string(given.side) + ", but must be odd, and 1 to " +
                std::to_string(2 * kMaxWindowRadius + 1));
  }
  return window;
}

wf_status wf_battle_move_many(wf_battle* battle, const uint32_t* ids, size_t count, const wf_cell* to,
                              uint8_t* statuses) {
  return give_many(battle, ids, count, statuses,
                   [&](Battle& it, auto units) { return it.move_many(units, array<const Cell>(to, count, "to")); });
}

wf_status wf_battle_attack_many(wf_battle* battle, const uint32_t* ids, size_t count, const uint32_t* targets,
                                uint8_t* statuses) {
  return give_many(battle, ids, count, statuses, [&](Battle& it, auto units) {
    return it.attack_many(units, array<const UnitId>(targets, count, "targets"));
  });
}

wf_status wf_battle_halt_many(wf_battle* battle, const uint32_t* ids, size_t count, uint8_t* statuses) {
  return give_many(battle, ids, count, statuses, [](Battle& it, auto units) { return it.halt_many(units); });
}

wf_status wf_battle_move_many_on_device(wf_battle* battle, const uint32_t* ids, size_t count, const wf_cell* to,
                                        uint8_t* statuses) {
  return change_battle(battle, [&](Battle& it) {
    it.move_many(device_array<const UnitId>(ids, count, "ids"), device_array<const Cell>(to, count, "to"),
                 device_array<OrderStatus>(statuses, count, "statuses"));
  });
}

wf_status wf_battle_attack_many_on_device(wf_battle* battle, const uint32_t* ids, size_t count, const uint32_t* targets,
                                          uint8_t* statuses) {
  return change_battle(battle, [&](Battle& it) {
    it.attack_many(device_array<const UnitId>(ids, count, "ids"), device_array<const UnitId>(targets, count, "targets"),
                   device_array<OrderStatus>(statuses, count, "statuses"));
  });
}

wf_status wf_battle_halt_many_on_device(wf_battle* battle, const uint32_t* ids, size_t count, uint8_t* statuses) {
  return change_battle(battle, [&](Battle& it) {
    it.halt_many(device_array<const UnitId>(ids, count, "ids"), device_array<OrderStatus>(statuses, count, "statuses"));
  });
}

wf_status wf_battle_act(wf_battle* battle, const uint32_t* ids, size_t count, const uint8_t* actions) {
  return act_in<OnHost>(battle, ids, count, actions);
}
wf_status wf_battle_act_on_device(wf_battle* battle, const uint32_t* ids, size_t count, const uint8_t* actions) {
  return act_in<OnDevice>(battle, ids, count, actions);
}

wf_status wf_battle_action_masks(const wf_battle* battle, const uint32_t* ids, size_t count, uint8_t* masks,
                                 size_t room) {
  return masks_in<OnHost>(battle, ids, count, masks, room);
}
wf_status wf_battle_action_masks_on_device(const wf_battle* battle, const uint32_t* ids, size_t count, uint8_t* masks,
                                           size_t room) {
  return masks_in<OnDevice>(battle, ids, count, masks, room);
}

wf_status wf_battle_details(const wf_battle* battle, const uint32_t* ids, size_t count, wf_unit_details* details) {
  return details_in<OnHost>(battle, ids, count, details);
}
wf_status wf_battle_details_on_device(const wf_battle* battle, const uint32_t* ids, size_t count,
                                      wf_unit_details* details) {
  return details_in<OnDevice>(battle, ids, count, details);
}

wf_status wf_battle_observe(const wf_battle* battle, const uint32_t* ids, size_t count,
                            const wf_observation_options* options, uint8_t* windows, size_t room) {
  return observe_in<OnHost>(battle, ids, count, options, windows, room);
}
wf_status wf_battle_observe_on_device(const wf_battle* battle, const uint32_t* ids, size_t count,
                                      const wf_observation_options* options, uint8_t* windows, size_t room) {
  return observe_in<OnDevice>(battle, ids, count, options, windows, room);
}

wf_status wf_battle_overview(const wf_battle* battle, int32_t faction, const wf_observation_options* options,
                             uint8_t* blocks, size_t room) {
  return overview_in<OnHost>(battle, faction, options, blocks, room);
}
wf_status wf_battle_overview_on_device(const wf_battle* battle, int32_t faction, const wf_observation_options* options,
                                       uint8_t* blocks, size_t room) {
  return overview_in<OnDevice>(battle, faction, options, blocks, room);
}

wf_status wf_battle_blows(const wf_battle* battle, wf_blow* blows, size_t room, size_t* count) {
  return read_battle(battle, [&](const Battle& it) {
    write_list(it.blows(), blows, room, count, [](const Blow& blow) { return std::bit_cast<wf_blow>(blow); });
  });
}

wf_status wf_battle_casualties(const wf_battle* battle, wf_casualty* casualties, size_t room, size_t* count) {
  return read_battle(battle, [&](const Battle& it) {
    write_list(it.casualties(), casualties, room, count,
               [](const Casualty& fallen) { return std::bit_cast<wf_casualty>(fallen); });
  });
}

wf_status wf_battle_blows_on_device(const wf_battle* battle, const wf_blow** blows, size_t* count) {
  return read_battle(battle, [&](const Battle& it) { point_to(it.blows_on_device(), blows, count); });
}

wf_status wf_battle_casualties_on_device(const wf_battle* battle, const wf_casualty** casualties, size_t* count) {
  return read_battle(battle, [&](const Battle& it) { point_to(it.casualties_on_device(), casualties, count); });
}

wf_status wf_battle_clone(const wf_battle* battle, const uint64_t* seed, wf_battle** clone) {
  return create_battle(
      clone, [&] { return with_battle(battle, [&](const Battle& it) { return it.clone(seed_if_given(seed)); }); });
}

// It holds one battle's lock at a time, so that two resets in opposite directions cannot wait for each other.
wf_status wf_battle_reset(wf_battle* battle, const wf_battle* start, const uint64_t* seed) {
  std::optional<Battle> clone;
  const wf_status status = read_battle(start, [&](const Battle& it) { clone = it.clone(seed_if_given(seed)); });
  return status != WF_OK ? status : change_battle(battle, [&](Battle& it) { it = std::move(*clone); });
}
