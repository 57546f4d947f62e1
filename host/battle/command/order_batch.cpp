#include "host/battle/command/order_batch.hpp"

#include <algorithm>

#include "host/battle/command/unit_rows.hpp"
#include "host/battle/scenario/check.hpp"
#include "host/battle/teams.hpp"

namespace wf {
namespace detail {
namespace {

using BatchType = OrderBatch::Type;

OrderStatus status_of_move(const BattleState& battle, const UnitDetails& unit, Cell to) {
  const Battlefield& battlefield = battle.battlefield;
  const int mover = battlefield.mover_of(unit.kind);
  if (!battlefield.map().size().contains(to)) return OrderStatus::off_map;
  if (battle.scenario().kinds[unit.kind].move_ticks == 0) return OrderStatus::immobile;
  if (battlefield.map(mover)[to] == kWall) return OrderStatus::wall;
  return battlefield.joined(mover, unit.cell, to) ? OrderStatus::accepted : OrderStatus::unreachable;
}

OrderStatus status_of_attack(const BattleState& battle, const UnitDetails& unit, const UnitDetails& target) {
  if (battle.scenario().kinds[unit.kind].damage == 0) return OrderStatus::unarmed;
  if (target.id >= battle.units.data().next_id) return OrderStatus::no_such_target;
  if (target.health == 0) return OrderStatus::target_fallen;
  if (are_friends(battle.scenario(), unit.faction, target.faction)) return OrderStatus::target_friendly;
  return (target.seen_by >> unit.faction & 1) != 0 ? OrderStatus::accepted : OrderStatus::target_unseen;
}

std::vector<UnitId> distinct(std::vector<UnitId> ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

/// A unit in a formation has a station to go back to, and any other takes its cell as its post.
void halt(BattleState& battle, const std::vector<UnitId>& ids) {
  std::vector<UnitId> posted;
  std::vector<UnitId> others;
  for (const UnitDetails& unit : details_of(battle, distinct(ids))) {
    (unit.regiment >= 0 && !battle.regiments[unit.regiment].formed() ? posted : others).push_back(unit.id);
  }
  replace_orders(battle, posted, kernels::kHalt, true);
  replace_orders(battle, others, kernels::kHalt);
}

std::vector<OrderStatus> give_batch(BattleState& battle, const OrderBatch& batch) {
  check_order({0, batch}, battle.scenario());
  std::vector<OrderStatus> statuses = statuses_of(battle, batch);
  OrderBatch accepted{batch.type};
  for (std::size_t row = 0; row < statuses.size(); ++row) {
    if (statuses[row] != OrderStatus::accepted) continue;
    accepted.units.push_back(batch.units[row]);
    if (batch.type == BatchType::move) accepted.cells.push_back(batch.cells[row]);
    if (batch.type == BatchType::attack) accepted.targets.push_back(batch.targets[row]);
  }
  if (accepted.units.empty()) return statuses;
  battle.changing = true;
  carry_out(battle, accepted);
  // Made in place: gcc 12 wrongly warns of uninitialised members when it moves the whole order here.
  if (battle.recording) {
    ScheduledOrder& recorded = battle.recording->orders.emplace_back();
    recorded.tick = battle.tick;
    recorded.order.action = std::move(accepted);
  }
  battle.changing = false;
  return statuses;
}

template <class T>
std::vector<T> copy_of(std::span<const T> values) {
  check_count(values.size(), "orders");
  return {values.begin(), values.end()};
}

template <class T>
std::vector<T> download(const BattleState& battle, DeviceSpan<const T> array) {
  check_count(array.size(), "orders");
  std::vector<T> values(array.size());
  battle.device().backend().copy({kernels::Transfer::to_host, values.data(), array.data(), sizeof(T) * array.size()});
  return values;
}

void give_batch(BattleState& battle, const OrderBatch& batch, DeviceSpan<OrderStatus> out) {
  check_room_for("statuses", out.size(), batch.units.size());
  const std::vector<OrderStatus> statuses = give_batch(battle, batch);
  battle.device().backend().copy({kernels::Transfer::to_device, out.data(), statuses.data(), statuses.size()});
}

}  // namespace

void replace_orders(BattleState& battle, std::span<const UnitId> ids, kernels::OrderKind kind, bool takes_post) {
  for (const UnitId id : ids) battle.unit_orders.cancel(id);
  battle.units.set_order_kind(ids, kind, takes_post);
}

std::vector<OrderStatus> statuses_of(const BattleState& battle, const OrderBatch& batch) {
  std::vector<OrderStatus> statuses(batch.units.size(), OrderStatus::decided);
  if (battle.victory.data().ending != Ending::none) return statuses;
  const std::vector<UnitDetails> units = details_of(battle, batch.units);
  const std::vector<UnitDetails> targets = details_of(battle, batch.targets);
  for (std::size_t row = 0; row < units.size(); ++row) {
    const UnitDetails& unit = units[row];
    statuses[row] = unit.id >= battle.units.data().next_id ? OrderStatus::no_such_unit
                    : unit.health == 0                     ? OrderStatus::fallen
                    : batch.type == BatchType::move        ? status_of_move(battle, unit, batch.cells[row])
                    : batch.type == BatchType::attack      ? status_of_attack(battle, unit, targets[row])
                                                           : OrderStatus::accepted;
  }
  return statuses;
}

void carry_out(BattleState& battle, const OrderBatch& batch) {
  if (batch.type == BatchType::halt) return halt(battle, batch.units);
  std::vector<UnitId> started;
  for (std::size_t row = 0; row < batch.units.size(); ++row) {
    const UnitId id = batch.units[row];
    if (batch.type == BatchType::move) {
      battle.unit_orders.set(id, {.type = UnitOrder::Type::move, .to = batch.cells[row]});
    } else if (battle.unit_orders.add_target(id, batch.targets[row])) {
      continue;
    } else {
      battle.unit_orders.set(id, {.type = UnitOrder::Type::attack, .others = {batch.targets[row]}});
    }
    started.push_back(id);
  }
  battle.units.set_order_kind(distinct(std::move(started)), kernels::kUnitOrder);
}

}  // namespace detail

using detail::BatchType;
using detail::copy_of;
using detail::download;

std::vector<OrderStatus> Battle::move_many(std::span<const UnitId> ids, std::span<const Cell> to) {
  const detail::Turn turn = state_->device().take_turn();
  return detail::give_batch(mutable_state(), {BatchType::move, copy_of(ids), copy_of(to)});
}

std::vector<OrderStatus> Battle::attack_many(std::span<const UnitId> ids, std::span<const UnitId> targets) {
  const detail::Turn turn = state_->device().take_turn();
  return detail::give_batch(mutable_state(), {BatchType::attack, copy_of(ids), {}, copy_of(targets)});
}

std::vector<OrderStatus> Battle::halt_many(std::span<const UnitId> ids) {
  const detail::Turn turn = state_->device().take_turn();
  return detail::give_batch(mutable_state(), {BatchType::halt, copy_of(ids)});
}

void Battle::move_many(DeviceSpan<const UnitId> ids, DeviceSpan<const Cell> to, DeviceSpan<OrderStatus> statuses) {
  const detail::Turn turn = state_->device().take_turn();
  detail::give_batch(mutable_state(), {BatchType::move, download(state(), ids), download(state(), to)}, statuses);
}

void Battle::attack_many(DeviceSpan<const UnitId> ids, DeviceSpan<const UnitId> targets,
                         DeviceSpan<OrderStatus> statuses) {
  const detail::Turn turn = state_->device().take_turn();
  detail::give_batch(mutable_state(), {BatchType::attack, download(state(), ids), {}, download(state(), targets)},
                     statuses);
}

void Battle::halt_many(DeviceSpan<const UnitId> ids, DeviceSpan<OrderStatus> statuses) {
  const detail::Turn turn = state_->device().take_turn();
  detail::give_batch(mutable_state(), {BatchType::halt, download(state(), ids)}, statuses);
}

}  // namespace wf
