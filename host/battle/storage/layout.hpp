// What a save or a replay stores of each struct: which members, in which order, and how wide. The structs may change
// freely, but a list here may only grow at its end, and the number before it never changes: it counts the fields that
// the record had when it was first stored. A file that lacks the later fields leaves them at their defaults, so a
// default must mean "as before". Any other change needs a new format, and a migration like format1.cpp.
#pragma once

#include "host/battle/storage/codec.hpp"
#include "host/battle/storage/save.hpp"

namespace wf::detail {

using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using f64 = double;

#define WARFIELD_LAYOUT(STRUCT, ...)                 \
  template <>                                        \
  struct Layout<STRUCT> {                            \
    static auto of(auto& it) { return __VA_ARGS__; } \
  };
/// A struct that may gain fields.
#define WARFIELD_RECORD(STRUCT, FIRST_COUNT, ...) WARFIELD_LAYOUT(STRUCT, record<FIRST_COUNT>(__VA_ARGS__))
/// One that never will, and is stored without a count.
#define WARFIELD_TUPLE(STRUCT, ...) WARFIELD_LAYOUT(STRUCT, record<0>(__VA_ARGS__).fields)

WARFIELD_TUPLE(Cell, as<i32>(it.x), as<i32>(it.y))
WARFIELD_TUPLE(Size, as<i32>(it.width), as<i32>(it.height))
WARFIELD_TUPLE(Area, it.corner, it.size)
WARFIELD_TUPLE(Colour, as<u8>(it.red), as<u8>(it.green), as<u8>(it.blue))
WARFIELD_TUPLE(Fixed2, as<i32>(it.x), as<i32>(it.y))
WARFIELD_TUPLE(kernels::Window, it.first, it.last)

// Orders.
WARFIELD_RECORD(Move, 2, as<u32>(it.unit), it.to)
WARFIELD_RECORD(Follow, 2, as<u32>(it.unit), as<u32>(it.leader))
WARFIELD_RECORD(Attack, 2, as<u32>(it.unit), as<u32>(it.target))
WARFIELD_RECORD(Halt, 1, as<u32>(it.unit))
WARFIELD_RECORD(MoveGroup, 4, as<u32>(it.units), it.area, it.to, as<u8>(it.fight))
WARFIELD_RECORD(Summon, 2, as<i32>(it.kind), it.at)
WARFIELD_RECORD(BuildWall, 1, it.area)
WARFIELD_RECORD(RemoveWall, 1, it.area)
WARFIELD_RECORD(RegimentOrder, 9, as<i32>(it.regiment), as<u8>(it.manoeuvre), it.waypoints, as<i32>(it.target),
                as<i32>(it.facing), as<u8>(it.formation), as<i32>(it.files), as<u8>(it.stance), as<u8>(it.queued))
WARFIELD_RECORD(OrderBatch, 4, as<u8>(it.type), as<u32>(it.units), it.cells, as<u32>(it.targets))
WARFIELD_RECORD(PackedActions, 1, it.bytes)
WARFIELD_RECORD(Trigger, 6, as<u8>(it.type), as<i64>(it.tick), as<i32>(it.regiment), as<i32>(it.percent), it.area,
                as<i32>(it.delay))
WARFIELD_RECORD(ScheduledOrder, 3, as<i64>(it.tick), as<i32>(it.order.faction), it.order.action)
WARFIELD_RECORD(Refusal, 3, as<i64>(it.tick), as<i32>(it.faction), it.reason)

// The scenario. The version of its rules is in the file's head.
WARFIELD_RECORD(Mover, 8, as<i32>(it.unit_size), as<u16>(it.surface_costs), as<i32>(it.wall_cost),
                as<i32>(it.wall_range), as<i32>(it.neighbours), as<u16>(it.default_cost), as<f64>(it.slope_cost),
                as<i32>(it.max_slope))
WARFIELD_RECORD(Link, 5, it.from, it.to, as<u32>(it.cost), as<u8>(it.one_way), as<u8>(it.surface))
WARFIELD_RECORD(UnitKind, 11, it.name, as<i32>(it.health), as<i32>(it.damage), as<i32>(it.armour), as<i32>(it.range),
                as<i32>(it.move_ticks), as<i32>(it.reload_ticks), as<i32>(it.price), as<i32>(it.influence.strength),
                as<i32>(it.influence.reach), as<i32>(it.influence.hold), as<i32>(it.morale), as<i32>(it.charge),
                as<i32>(it.sight), as<i32>(it.bonus), it.mover, as<i32>(it.shade))
WARFIELD_RECORD(Weights, 14, as<f64>(it.support), as<f64>(it.friends), as<i32>(it.friend_cap), as<f64>(it.enemies),
                as<i32>(it.enemy_cap), as<f64>(it.free_ground), as<f64>(it.enemy_ground), as<f64>(it.near),
                as<f64>(it.attack), as<f64>(it.weakest), as<f64>(it.focus), as<i32>(it.flee_health), as<f64>(it.threat),
                as<f64>(it.crowd))
WARFIELD_RECORD(Faction, 10, it.name, as<u8>(it.control), as<u8>(it.stance), it.objective, it.home, as<i32>(it.raiders),
                as<i32>(it.budget.start), as<i32>(it.budget.limit), as<i32>(it.budget.refill_ticks), it.weights,
                it.team, as<u8>(it.general), it.colour)
WARFIELD_RECORD(Victory, 2, as<i32>(it.time_limit), as<i32>(it.quorum), as<i32>(it.collapse), as<i32>(it.losses))
WARFIELD_RECORD(Rules, 3, as<i32>(it.flank_bonus), as<i32>(it.rally_ticks), as<i32>(it.solve_ticks),
                as<u8>(it.symmetric), as<u8>(it.march_in_step), as<i32>(it.jam_cost), as<u8>(it.melee_first),
                as<u8>(it.keep_posts), as<u8>(it.stagger_fields), as<u8>(it.answer_fire), as<u8>(it.spread_fire),
                as<i32>(it.rear_bonus), as<i32>(it.formation_bonus), as<u8>(it.terrain_sight), as<i32>(it.height_bonus),
                as<i32>(it.cover_bonus), as<u8>(it.fog), as<i32>(it.regiment_size), as<u8>(it.accounts),
                as<u8>(it.morale), as<i32>(it.loss_shock), as<i32>(it.flank_shock), as<i32>(it.odds_shock),
                as<i32>(it.rout_shock), as<u8>(it.own_ground), as<i32>(it.wall_price))
WARFIELD_RECORD(Scenario, 6, as<u16>(it.map), it.kinds, it.factions, as<u64>(it.seed), it.victory, it.rules,
                as<u16>(it.elevation), as<u8>(it.opacity), as<u8>(it.surface), it.links)

// Regiments.
WARFIELD_RECORD(kernels::Station, 5, as<u16>(it.regiment), as<i16>(it.x), as<i16>(it.y), as<u8>(it.run),
                as<u8>(it.stuck))
WARFIELD_RECORD(Sighting, 6, it.middle, it.central, it.bounds, it.body, as<i32>(it.alive), as<u8>(it.routing))
WARFIELD_RECORD(RouteLeg, 2, it.to, as<u8>(it.by_link))
WARFIELD_RECORD(March, 11, it.route, it.goal, it.facing, as<i32>(it.pace), as<u8>(it.stands), as<i32>(it.target),
                as<u8>(it.found_nobody), as<i32>(it.behind), as<i32>(it.fewest_late), as<i32>(it.waited),
                as<i32>(it.reviews_without_waiting))
WARFIELD_RECORD(GuidePlan, 3, it.corner, as<i32>(it.side), it.goal)
WARFIELD_RECORD(Morale, 6, as<i32>(it.full), as<i32>(it.now), as<i32>(it.routs), as<i64>(it.routed_at),
                as<i32>(it.fallen), as<i32>(it.flank_blows))
// The rest of a survey is used up when it is taken.
WARFIELD_RECORD(kernels::RegimentSurvey, 7, as<i32>(it.threatened), as<i32>(it.fighting), as<i32>(it.fighters_lag),
                as<i32>(it.late), as<i32>(it.unplaced), as<i32>(it.cramped), as<i32>(it.lost))
WARFIELD_RECORD(RegimentState, 32, it.name, as<i32>(it.faction), as<i32>(it.kind), as<u8>(it.condition),
                as<u8>(it.takes_recruits), as<i32>(it.size), as<i32>(it.fallen), as<i32>(it.kills), it.morale,
                it.arrival_cells, as<u8>(it.formation), as<i32>(it.files), it.position, it.facing, as<i32>(it.width),
                as<i32>(it.depth), as<u8>(it.dressing), as<i32>(it.fallen_when_dressed), as<u8>(it.stance), it.orders,
                as<u8>(it.ordered_by_general), as<u8>(it.newly_ordered), it.march, it.guide, as<i32>(it.guide_margin),
                it.survey, it.seen, it.sightings, as<i64>(it.last_contact), it.shooter, as<i32>(it.shooter_distance),
                as<i64>(it.shot_at))
WARFIELD_RECORD(BattleEvent, 4, as<i64>(it.tick), as<u8>(it.type), as<i32>(it.regiment), it.cell)
WARFIELD_RECORD(Regiments::Data, 2, it.all, it.events)
WARFIELD_RECORD(Triggers::Waiting, 4, it.when, it.order, as<u8>(it.is_arrival), as<i64>(it.due_at))
WARFIELD_RECORD(BattlePlan, 6, as<u8>(it.phase), as<u8>(it.roles), it.position, it.facing, as<i32>(it.nearest_gap),
                as<i64>(it.since))

// The parts of a battle.
WARFIELD_RECORD(UnitState, 16, as<u32>(it.id), as<i16>(it.x), as<i16>(it.y), as<i16>(it.health), as<u8>(it.kind),
                as<u8>(it.faction), as<u16>(it.step_time_left), as<u16>(it.reload), as<u32>(it.attackers),
                as<u32>(it.target), as<i8>(it.aim_x), as<i8>(it.aim_y), as<u16>(it.ticks_fleeing),
                as<u8>(it.order_kind), as<u8>(it.last_step), as<u8>(it.detours), as<u8>(it.action))
WARFIELD_RECORD(Battlefield::Data, 2, as<u16>(it.costs_under_walls), as<u64>(it.edit_hash))
WARFIELD_RECORD(UnitTable::Casualties, 2, as<u64>(it.fallen), as<u8>(it.badly_hurt))
WARFIELD_RECORD(UnitTable::Data, 2, as<u32>(it.next_id), it.casualties, as<u8>(it.has_regiments))
WARFIELD_RECORD(Economy::Account, 2, as<i32>(it.funds), as<u32>(it.summoned))
WARFIELD_RECORD(OrderQueue::Data, 2, it.schedule, it.refusals)
WARFIELD_RECORD(Group, 6, as<u8>(it.active), as<i32>(it.faction), it.to, as<u8>(it.fights), as<u32>(it.size),
                as<i32>(it.still_ticks), as<i32>(it.mover))
WARFIELD_RECORD(UnitOrder, 5, as<u8>(it.type), it.to, as<u32>(it.others), it.path, as<i32>(it.blocked))
WARFIELD_RECORD(BattleFields::Data, 2, as<u8>(it.due), as<u8>(it.retreats), as<u8>(it.groups_due))
WARFIELD_RECORD(VictoryCheck::Data, 2, as<u8>(it.ending), as<i32>(it.winner))
WARFIELD_RECORD(BattleData, 10, it.scenario, as<i64>(it.tick), it.battlefield, it.units, it.economy, it.order_queue,
                it.group_orders, it.unit_orders, it.fields, it.victory, it.regiments, it.triggers, it.generals)

// The two kinds of file. A save continues with the number of its flow fields, and then the fields.
WARFIELD_RECORD(SavedBattle, 3, it.data, it.units, as<u8>(it.territory), it.stations, as<u8>(it.knowledge))
WARFIELD_RECORD(Recording, 3, it.start, it.orders, as<u64>(it.hashes))

}  // namespace wf::detail
