// Format 1 of saves and replays: each record's fields in the order listed here, with nothing between them. Numbers are
// little-endian and as wide as their type; a list has a 32-bit count before it, an optional a byte, and a variant its
// index in a byte. Changing a list, or the type of a field in one, makes a new format.
#pragma once

#include <tuple>

#include "host/battle/state.hpp"
#include "host/battle/storage/archive.hpp"
#include "warfield/error.hpp"

namespace wf::detail {

#define WARFIELD_STORED(RECORD, ...)                           \
  template <class Record>                                      \
  requires std::is_same_v<std::remove_const_t<Record>, RECORD> \
  auto fields_of(Record& it) { return std::tie(__VA_ARGS__); }

WARFIELD_STORED(Cell, it.x, it.y)
WARFIELD_STORED(Size, it.width, it.height)
WARFIELD_STORED(Area, it.corner, it.size)

WARFIELD_STORED(Move, it.unit, it.to)
WARFIELD_STORED(Follow, it.unit, it.leader)
WARFIELD_STORED(Attack, it.unit, it.target)
WARFIELD_STORED(Halt, it.unit)
WARFIELD_STORED(MoveGroup, it.units, it.area, it.to, it.fight)
WARFIELD_STORED(Summon, it.kind, it.at)
WARFIELD_STORED(BuildWall, it.area)
WARFIELD_STORED(RemoveWall, it.area)
WARFIELD_STORED(TimedOrder, it.tick, it.order.faction, it.order.action)
WARFIELD_STORED(Refusal, it.tick, it.faction, it.reason)

WARFIELD_STORED(UnitKind, it.name, it.health, it.damage, it.armour, it.range, it.move_ticks, it.reload_ticks, it.price,
                it.influence.strength, it.influence.reach, it.influence.hold)
WARFIELD_STORED(Weights, it.support, it.friends, it.friend_cap, it.enemies, it.enemy_cap, it.free_ground,
                it.enemy_ground, it.near, it.attack, it.weakest, it.focus, it.flee_health, it.threat, it.crowd)
WARFIELD_STORED(Faction, it.name, it.control, it.stance, it.objective, it.home, it.raiders, it.budget.start,
                it.budget.limit, it.budget.refill_ticks, it.weights)
WARFIELD_STORED(Scenario, it.map, it.kinds, it.factions, it.seed, it.victory.time_limit, it.victory.quorum,
                it.rules.flank_bonus, it.rules.rally_ticks, it.rules.solve_ticks)

WARFIELD_STORED(Account, it.fallen, it.funds, it.summoned, it.badly_hurt, it.retreats)
WARFIELD_STORED(Group, it.active, it.faction, it.to, it.fights, it.size, it.still_ticks)
WARFIELD_STORED(UnitOrder, it.aim, it.to, it.others, it.plan, it.blocked)
WARFIELD_STORED(HostState, it.tick, it.next_id, it.ending, it.winner, it.fields_due, it.accounts, it.groups,
                it.unit_orders, it.buried, it.edits, it.schedule, it.refusals)
WARFIELD_STORED(UnitState, it.id, it.x, it.y, it.health, it.kind, it.faction, it.step_time_left, it.reload,
                it.attackers, it.target, it.aim_x, it.aim_y, it.ticks_fleeing, it.order_kind, it.last_step, it.detours)
WARFIELD_STORED(Recording, it.start, it.orders, it.hashes)

#undef WARFIELD_STORED

template <class T, template <class...> class Template>
inline constexpr bool kIs = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

template <class T>
void put(Writer& out, const T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    out.bytes(&value, sizeof value);
  } else if constexpr (kIs<T, std::optional>) {
    put(out, value.has_value());
    if (value) put(out, *value);
  } else if constexpr (kIs<T, std::variant>) {
    put(out, static_cast<std::uint8_t>(value.index()));
    std::visit([&](const auto& held) { put(out, held); }, value);
  } else if constexpr (kIs<T, Grid>) {
    put(out, value.size());
    out.bytes(value.values().data(), value.values().size_bytes());
  } else if constexpr (kIs<T, std::basic_string> || kIs<T, std::vector> || kIs<T, std::map>) {
    if (value.size() > UINT32_MAX) throw Error("the battle is too large to store");
    put(out, static_cast<std::uint32_t>(value.size()));
    for (const auto& item : value) put(out, item);
  } else if constexpr (requires { fields_of(value); }) {
    put(out, fields_of(value));
  } else {
    std::apply([&](const auto&... items) { (put(out, items), ...); }, value);
  }
}

template <class T>
T get(Reader& in);

inline std::uint32_t get_count(Reader& in) {
  std::uint32_t count = 0;
  in.bytes(&count, sizeof count);
  in.expect(count);
  return count;
}

template <class Variant, std::size_t Index = 0>
Variant get_alternative(Reader& in, std::size_t index) {
  if constexpr (Index == std::variant_size_v<Variant>) {
    in.fail("it holds an unknown order");
  } else {
    if (index == Index) return get<std::variant_alternative_t<Index, Variant>>(in);
    return get_alternative<Variant, Index + 1>(in, index);
  }
}

template <class T>
T get(Reader& in) {
  T value{};
  const auto get_each = [&](auto&... items) { ((items = get<std::remove_reference_t<decltype(items)>>(in)), ...); };
  if constexpr (std::is_same_v<T, bool>) {
    value = get<std::uint8_t>(in) != 0;
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    in.bytes(&value, sizeof value);
  } else if constexpr (kIs<T, std::optional>) {
    if (get<bool>(in)) value = get<typename T::value_type>(in);
  } else if constexpr (kIs<T, std::variant>) {
    value = get_alternative<T>(in, get<std::uint8_t>(in));
  } else if constexpr (kIs<T, Grid>) {
    const auto size = get<Size>(in);
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > kMaxSide) {
      in.fail("its map is beyond the limits");
    }
    in.expect(size.cells() * sizeof value.values()[0]);
    value = T(size);
    in.bytes(value.values().data(), value.values().size_bytes());
  } else if constexpr (kIs<T, std::map>) {
    for (auto count = get_count(in); count > 0; --count) {
      const auto key = get<typename T::key_type>(in);
      value[key] = get<typename T::mapped_type>(in);
    }
  } else if constexpr (kIs<T, std::basic_string> || kIs<T, std::vector>) {
    for (auto count = get_count(in); count > 0; --count) value.push_back(get<typename T::value_type>(in));
  } else if constexpr (requires { fields_of(value); }) {
    std::apply(get_each, fields_of(value));
  } else {
    std::apply(get_each, value);
  }
  return value;
}

}  // namespace wf::detail
