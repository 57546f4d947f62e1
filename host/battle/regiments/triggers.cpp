#include "host/battle/regiments/triggers.hpp"

#include "kernels/tasks/battle.hpp"

namespace wf::detail {

Triggers::Data Triggers::data_of(const Scenario& scenario) {
  Data waiting;
  for (int index = 0; index < std::ssize(scenario.regiments); ++index) {
    if (const auto& arrives = scenario.regiments[index].arrives) waiting.push_back({*arrives, {index}, true});
  }
  for (const auto& [when, order] : scenario.regiment_orders) waiting.push_back({when, order});
  return waiting;
}

std::array<std::size_t, kMaxFactions> Triggers::units_to_come() const {
  std::array<std::size_t, kMaxFactions> units{};
  for (const Waiting& waiting : waiting_) {
    if (!waiting.is_arrival || !(waiting.due_at || waiting.when.type == Trigger::Type::tick)) continue;
    units[regiments_[waiting.order.regiment].faction] += regiments_[waiting.order.regiment].size;
  }
  return units;
}

bool Triggers::has_happened(const Waiting& waiting, std::int64_t tick) const {
  const RegimentState& watched = regiments_[waiting.when.regiment.value_or(waiting.order.regiment)];
  switch (waiting.when.type) {
    case Trigger::Type::tick:
      return true;
    case Trigger::Type::contact:
      return watched.in_contact(tick);
    case Trigger::Type::losses:
      return std::int64_t{watched.fallen} * 100 >= std::int64_t{watched.size} * waiting.when.percent;
    case Trigger::Type::rout:
      return watched.condition == RegimentCondition::routing || watched.condition == RegimentCondition::destroyed;
    case Trigger::Type::enters:
      return watched.alive() > 0 && waiting.when.area.contains(watched.seen.middle);
    default:
      return false;
  }
}

void Triggers::watch(const kernels::BattleView& battle, std::int64_t tick) {
  std::vector<Waiting*> watchers;
  std::vector<kernels::WatchAreas::Watch> watches;
  for (Waiting& waiting : waiting_) {
    if (waiting.due_at || tick < waiting.when.tick) continue;
    if (has_happened(waiting, tick)) waiting.due_at = tick + waiting.when.delay;
    if (waiting.when.type != Trigger::Type::enemy_enters || tick % kTicksPerReview != 0) continue;
    watchers.push_back(&waiting);
    watches.push_back({kernels::Window::of(waiting.when.area), regiments_[waiting.order.regiment].faction});
  }
  if (watches.empty()) return;
  std::vector<std::uint8_t> entered(watches.size());
  battlefield_.device().compute(std::span(entered), [&](std::uint8_t* out) {
    return kernels::WatchAreas{battle, watches_(watches).data(), out};
  });
  for (std::size_t i = 0; i < watchers.size(); ++i) {
    if (entered[i] != 0) watchers[i]->due_at = tick + watchers[i]->when.delay;
  }
}

}  // namespace wf::detail
