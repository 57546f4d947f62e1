#include "host/battle/unit_orders.hpp"

#include <algorithm>

#include "host/battle/cells.hpp"
#include "kernels/rules/sight.hpp"

namespace wf::detail {
namespace {

using Type = UnitOrder::Type;
using kernels::chebyshev;

/// A blocked unit looks for a new path after this many tries.
constexpr int kTriesPerPath = 4;
/// It stops beside a goal that stays taken for this many tries.
constexpr int kTriesAtGoal = 32;

/// The present state of the units that some orders name, fetched in one call.
class NamedUnits {
 public:
  NamedUnits(const UnitOrders::Data& orders, const UnitTable& table) {
    for (const auto& [unit, order] : orders) {
      ids_.push_back(unit);
      ids_.insert(ids_.end(), order.others.begin(), order.others.end());
    }
    std::ranges::sort(ids_);
    ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
    units_ = table.find(ids_);
  }

  const UnitState& operator[](UnitId id) const { return units_[std::ranges::lower_bound(ids_, id) - ids_.begin()]; }

 private:
  std::vector<UnitId> ids_;
  std::vector<UnitState> units_;
};

/// Updates an order for where its unit, and its leader or targets, now stand. Returns false if the order is over.
bool catch_up(UnitOrder& order, const UnitState& unit, const NamedUnits& named) {
  if (!unit.alive()) return false;
  std::vector<Cell>& path = order.path;
  if (!path.empty() && path.back() != unit.cell()) {
    path.pop_back();
    if (!path.empty() && path.back() != unit.cell()) path.clear();
    order.blocked = 0;
  }
  if (order.type == Type::move) return unit.cell() != order.to && (path.size() != 2 || order.blocked < kTriesAtGoal);

  std::erase_if(order.others, [&](UnitId other) { return !named[other].alive(); });
  if (order.others.empty()) return false;
  order.to = named[order.others.front()].cell();
  return true;
}

/// The path to a unit that moves is kept while its end is off by less than an eighth of its length.
bool needs_path(const UnitOrder& order) {
  const auto steps = static_cast<int>(order.path.size());
  return steps < 2 || 8 * chebyshev(order.path.front() - order.to) >= steps ||
         (order.blocked > 0 && order.blocked % kTriesPerPath == 0 && steps > 2);
}

}  // namespace

bool UnitOrders::add_target(UnitId unit, UnitId target) {
  const auto earlier = orders_.find(unit);
  if (earlier == orders_.end() || earlier->second.type != Type::attack) return false;
  std::vector<UnitId>& list = earlier->second.others;
  if (std::ranges::find(list, target) == list.end()) list.push_back(target);
  return true;
}

void UnitOrders::forget_paths() {
  for (auto& [unit, order] : orders_) order.path.clear();
}

bool UnitOrders::wants_step(const UnitOrder& order, const UnitState& unit) const {
  const bool beside_leader = order.type == Type::follow && chebyshev(order.to - unit.cell()) <= 1;
  return battlefield_.scenario().kinds[unit.kind].move_ticks > 0 && !beside_leader;
}

kernels::OrderStep UnitOrders::next_step(const UnitOrder& order, const UnitState& unit) const {
  kernels::OrderStep next{unit.id};
  if (order.type == Type::attack && !order.others.empty()) next.ordered_target = order.others.front();
  const std::vector<Cell>& path = order.path;
  if (path.size() < 2 || !wants_step(order, unit)) return next;
  for (Direction direction = 0; direction < kernels::kDirections; ++direction) {
    if (unit.cell() + step_of(direction) == path[path.size() - 2]) next.step = direction;
  }
  // A link that joins neighbours may lead past the corner of a wall.
  const Cell ahead = path[path.size() - 2];
  const Grid<Cost>& map = battlefield_.map(battlefield_.mover_of(unit.kind));
  if (!battlefield_.scenario().links.empty() &&
      (next.step == kNoDirection || !kernels::walks_straight(view_of(map), unit.cell(), ahead))) {
    return {unit.id, next.ordered_target, kNoDirection, false, true, ahead};
  }
  next.may_push = path.size() > 2;
  return next;
}

void UnitOrders::renew_paths(int faction, int mover, std::span<const OrderedUnit> ordered_units) const {
  std::vector<UnitOrder*> orders;
  std::vector<PathQuery> queries;
  for (const auto [unit, order] : ordered_units) {
    if (unit->faction != faction || battlefield_.mover_of(unit->kind) != mover) continue;
    if (!wants_step(*order, *unit) || !needs_path(*order)) continue;
    order->path.clear();
    if (!battlefield_.joined(mover, unit->cell(), order->to)) continue;
    orders.push_back(order);
    queries.push_back({unit->cell(), order->to});
  }
  if (queries.empty()) return;
  const std::vector<Path> paths = fields_.find_paths(faction, mover, queries);
  for (std::size_t i = 0; i < paths.size(); ++i) orders[i]->path.assign(paths[i].cells.rbegin(), paths[i].cells.rend());
}

UnitOrders::Preview UnitOrders::preview(const UnitState& unit, const UnitTable& units) const {
  Data copy{{unit.id, orders_.at(unit.id)}};
  UnitOrder& order = copy.begin()->second;
  if (!catch_up(order, unit, NamedUnits(copy, units))) return {{}, {unit.id}};
  renew_paths(unit.faction, battlefield_.mover_of(unit.kind), std::array{OrderedUnit{&unit, &order}});
  return {{order.path.rbegin(), order.path.rend()}, next_step(order, unit)};
}

std::vector<Refusal> UnitOrders::advance(UnitTable& units, std::int64_t tick) {
  if (orders_.empty()) {
    steps_.resize(0);
    return {};
  }
  const NamedUnits named(orders_, units);
  std::vector<Refusal> given_up;
  std::vector<UnitId> done;
  std::vector<OrderedUnit> ready;
  for (auto& [id, order] : orders_) {
    const UnitState& unit = named[id];
    if (!catch_up(order, unit, named)) {
      done.push_back(id);
    } else if (order.type == Type::move &&
               !battlefield_.joined(battlefield_.mover_of(unit.kind), unit.cell(), order.to)) {
      given_up.push_back({tick, unit.faction, fmt::format("unit {} can no longer get to {}", id, text_of(order.to))});
      done.push_back(id);
    } else if (unit.ready()) {
      ready.push_back({&unit, &order});
    }
  }
  for (const UnitId id : done) orders_.erase(id);
  units.set_order_kind(done, kernels::kNoOrder);
  for (int faction = 0; faction < std::ssize(battlefield_.scenario().factions); ++faction) {
    for (int mover = 0; mover < battlefield_.movers(); ++mover) renew_paths(faction, mover, ready);
  }

  std::vector<kernels::OrderStep> steps;
  for (auto& [id, order] : orders_) {
    steps.push_back(next_step(order, named[id]));
    // The count of tries wraps round, so that it cannot overflow.
    if (named[id].ready() && steps.back().step != kNoDirection) order.blocked = order.blocked % (1 << 20) + 1;
  }
  steps_.assign(steps);
  return given_up;
}

}  // namespace wf::detail
