// Looking into a battle.
#include "host/c/battle.hpp"

using namespace wf;
using namespace wf::c;

namespace {

static_assert(WF_NOBODY == kNobody && Activity{WF_FLEEING} == Activity::fleeing &&
              Activity{WF_IN_GROUP} == Activity::in_group);
static_assert(Sample{WF_SAMPLE_INFLUENCE} == Sample::influence && Sample{WF_SAMPLE_COST} == Sample::cost &&
              Sample{WF_SAMPLE_DIRECTION} == Sample::direction && Sample{WF_SAMPLE_VISIBILITY} == Sample::visibility);

constexpr Cell kNoCell{-1, -1};
constexpr Unit kAbsentUnit{.id = WF_NO_UNIT, .faction = -1, .kind = -1, .cell = kNoCell};

wf_unit unit_to_c(const Unit& unit) {
  return {unit.id,
          unit.faction,
          unit.kind,
          to_c(unit.cell),
          unit.health,
          unit.fighting,
          static_cast<uint8_t>(unit.activity)};
}

wf_animated_unit animated_to_c(const AnimatedUnit& it) {
  return {unit_to_c(it.unit), to_c(it.from), it.step_ticks, it.ticks_left, to_c(it.aim), it.ticks_since_blow};
}

wf_faction_status faction_to_c(const FactionStatus& it) {
  wf_faction_status status{{}, it.alive, it.fallen, it.territory, it.lead, it.health, it.funds, {}};
  copy_text(it.name, status.name);
  return status;
}

wf_unit_kind kind_to_c(const UnitKind& it) {
  wf_unit_kind kind{.name = {},
                    .health = it.health,
                    .damage = it.damage,
                    .armour = it.armour,
                    .range = it.range,
                    .move_ticks = it.move_ticks,
                    .reload_ticks = it.reload_ticks,
                    .price = it.price,
                    .strength = it.influence.strength,
                    .reach = it.influence.reach,
                    .hold = it.influence.hold,
                    .reserved = {}};
  copy_text(it.name, kind.name);
  return kind;
}

}  // namespace

wf_status wf_battle_factions(const wf_battle* battle, wf_faction_status* factions, size_t room, size_t* count) {
  return read_battle(battle, [&](const Battle& it) {
    WF_GIVEN(count) = it.scenario().factions.size();
    // The statuses take a pass over the map, which counting them does not need.
    if (factions != nullptr) write_list(it.factions(), factions, room, count, faction_to_c);
  });
}

wf_status wf_battle_kinds(const wf_battle* battle, wf_unit_kind* kinds, size_t room, size_t* count) {
  return read_battle(battle, [&](const Battle& it) { write_list(it.scenario().kinds, kinds, room, count, kind_to_c); });
}

wf_status wf_battle_units(const wf_battle* battle, wf_unit* units, size_t room, size_t* count) {
  return read_battle(battle, [&](const Battle& it) { write_list(it.units(), units, room, count, unit_to_c); });
}

wf_status wf_battle_animated_units(const wf_battle* battle, wf_area area, wf_animated_unit* units, size_t room,
                                   size_t* count) {
  return read_battle(battle, [&](const Battle& it) {
    write_list(it.animated_units(from_c(area)), units, room, count, animated_to_c);
  });
}

wf_status wf_battle_unit_path(const wf_battle* battle, uint32_t id, wf_cell* cells, size_t room, size_t* count) {
  return read_battle(battle, [&](const Battle& it) { write_list(it.intention(id).path, cells, room, count, to_c); });
}

wf_status wf_battle_unit(const wf_battle* battle, uint32_t id, wf_unit* unit) {
  return read_battle(battle, [&](const Battle& it) { WF_GIVEN(unit) = unit_to_c(it.unit(id).value_or(kAbsentUnit)); });
}

wf_status wf_battle_unit_at(const wf_battle* battle, wf_cell cell, wf_unit* unit) {
  return read_battle(
      battle, [&](const Battle& it) { WF_GIVEN(unit) = unit_to_c(it.unit_at(from_c(cell)).value_or(kAbsentUnit)); });
}

wf_status wf_battle_intention(const wf_battle* battle, uint32_t id, wf_intention* intention) {
  return read_battle(battle, [&](const Battle& it) {
    const Intention found = it.intention(id);
    WF_GIVEN(intention) = {found.target.value_or(WF_NO_UNIT),
                           to_c(found.step.value_or(kNoCell)),
                           to_c(found.goal.value_or(kNoCell)),
                           found.flees,
                           {}};
  });
}

wf_status wf_battle_terrain(const wf_battle* battle, wf_terrain** terrain) {
  return create(terrain, [&] { return with_battle(battle, [](const Battle& it) { return it.terrain(); }); });
}

wf_status wf_battle_influence(const wf_battle* battle, int32_t faction, wf_layer** layer) {
  return create(layer, [&] {
    return with_battle(battle, [&](const Battle& it) {
      const Layer& influence = it.influence(faction);
      PotentialField copy(it.terrain());
      copy.blend({{influence}});
      return copy;
    });
  });
}

wf_status wf_battle_spread_sight(const wf_battle* battle, int32_t faction, int32_t reach, wf_layer* seen) {
  return read_battle(battle, [&](const Battle& it) { it.spread_sight(faction, reach, influence_map(seen)); });
}

wf_status wf_battle_territory(const wf_battle* battle, uint8_t* owners, size_t room) {
  return read_battle(battle,
                     [&](const Battle& it) { it.territory(buffer(owners, room, it.scenario().map.size().cells())); });
}

wf_status wf_battle_weak_spot(const wf_battle* battle, int32_t faction, wf_cell from, wf_cell* spot) {
  return read_battle(
      battle, [&](const Battle& it) { WF_GIVEN(spot) = to_c(it.weak_spot(faction, from_c(from)).value_or(kNoCell)); });
}

wf_status wf_battle_sample(const wf_battle* battle, int32_t what, int32_t faction, wf_area area, int32_t stride,
                           int32_t* values, size_t room) {
  return read_battle(battle, [&](const Battle& it) {
    const auto sample = static_cast<Sample>(WF_CONSTANT(what, WF_SAMPLE_TERRITORY, WF_SAMPLE_VISIBILITY));
    copy_out<int32_t>(it.sample(sample, faction, {from_c(area), stride}).values(), values, room);
  });
}
