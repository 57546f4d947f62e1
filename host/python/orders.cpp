// A refused order raises `ValueError` with the reason.
#include "battle.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;

/// `make(battle)` returns the order.
template <class Make>
void give(PyBattle& self, const Make& make) {
  if (const auto reason = self.own.use([&](Battle& battle) { return battle.order(make(battle)); }))
    throw Error(*reason);
}

template <class Action>
void give_unit(PyBattle& self, const Action& action) {
  give(self, [&](const Battle& battle) {
    const std::optional<Unit> unit = battle.unit(action.unit);
    return Order{unit ? unit->faction : 0, action};
  });
}

template <class Action>
void give_faction(PyBattle& self, const Named& faction, const Action& action) {
  give(self, [&](const Battle& battle) { return Order{ScenarioNames(battle.scenario()).faction(faction), action}; });
}

ScenarioNames names_in(const PyBattleView& self) {
  return self.use([](const Battle& battle) { return ScenarioNames(battle.scenario()); });
}

}  // namespace

void bind_orders(nb::class_<PyBattleView>& view, BattleClass& battle) {
  view.def(
      "check",
      [](const PyBattleView& self, const Named& faction, const PyAction& action) {
        const Order order = order_from(faction, action, names_in(self));
        return self.use([&](const Battle& it) { return it.check(order); });
      },
      "faction"_a, "action"_a, "Why `order` would refuse it, or None. Nothing changes.");
  battle
      .def(
          "order",
          [](PyBattle& self, const Named& faction, const PyAction& action) {
            Order order = order_from(faction, action, names_in(self));
            give(self, [&](const Battle& /*battle*/) { return std::move(order); });
          },
          "faction"_a, "action"_a, "Gives any order at once, such as `Move(7, (3, 4))`.")
      .def(
          "move",
          [](PyBattle& self, UnitId unit, Cell to) {
            give_unit(self, Move{unit, to});
          },
          "unit"_a, "to"_a)
      .def(
          "follow",
          [](PyBattle& self, UnitId unit, UnitId leader) {
            give_unit(self, Follow{unit, leader});
          },
          "unit"_a, "leader"_a)
      .def(
          "attack",
          [](PyBattle& self, UnitId unit, UnitId target) {
            give_unit(self, Attack{unit, target});
          },
          "unit"_a, "target"_a)
      .def(
          "halt", [](PyBattle& self, UnitId unit) { give_unit(self, Halt{unit}); }, "unit"_a)
      .def(
          "move_group",
          [](PyBattle& self, const Named& faction, std::optional<Cell> to, const std::vector<UnitId>& units,
             std::optional<Area> area, bool fight) {
            give_faction(self, faction, MoveGroup{units, area, to, fight});
          },
          "faction"_a, "to"_a = nb::none(), nb::kw_only(), "units"_a = nb::tuple(), "area"_a = nb::none(),
          "fight"_a = true, "Sends the units, and those in the area, to a cell or else to the enemy's weak spot.")
      .def(
          "summon",
          [](PyBattle& self, const Named& faction, const Named& kind, Cell at) {
            give_faction(self, faction, Summon{names_in(self).kind(kind), at});
          },
          "faction"_a, "kind"_a, "at"_a)
      .def(
          "build_wall",
          [](PyBattle& self, const Named& faction, Area area) { give_faction(self, faction, BuildWall{area}); },
          "faction"_a, "area"_a)
      .def(
          "remove_wall",
          [](PyBattle& self, const Named& faction, Area area) { give_faction(self, faction, RemoveWall{area}); },
          "faction"_a, "area"_a);
}

}  // namespace wf::python
