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

/// With the regiments' names, which take longer to gather.
ScenarioNames all_names_in(const PyBattleView& self) {
  ScenarioNames names = names_in(self);
  names.regiments = column(self.use(&Battle::regiments), &RegimentStatus::name);
  return names;
}

/// Returns `ask(the arguments of Battle::order)`.
template <class Ask>
std::optional<std::string> with_order(const PyBattleView& self, const Named& faction, const PyAction& action,
                                      const Ask& ask) {
  if (!is_regiment_order(action)) return ask(order_from(faction, action, names_in(self)));
  const ScenarioNames names = all_names_in(self);
  return ask(names.faction(faction), regiment_order_from(action, names, "action"));
}

void order_regiment(PyBattle& self, const Named& regiment, const std::string& manoeuvre,
                    const std::optional<ArrayLike>& to, const std::optional<Named>& target,
                    const std::optional<Named>& facing, const std::optional<std::string>& formation, int files,
                    const std::optional<std::string>& stance, bool queued) {
  const Columns keywords;
  keywords["regiment"] = regiment;
  keywords["manoeuvre"] = manoeuvre;
  keywords["to"] = to;
  keywords["target"] = target;
  keywords["facing"] = facing;
  keywords["formation"] = formation;
  keywords["files"] = files;
  keywords["stance"] = stance;
  keywords["queued"] = queued;
  const auto action = nb::borrow<PyAction>(Function("warfield", "RegimentOrder").with_keywords(keywords));
  const RegimentOrder order = regiment_order_from(action, all_names_in(self), "order");
  const auto reason = self.own.use([&](Battle& battle) {
    const std::vector<RegimentStatus> all = battle.regiments();
    const bool exists = order.regiment >= 0 && order.regiment < std::ssize(all);
    return battle.order(exists ? all[order.regiment].faction : 0, order);
  });
  if (reason) throw Error(*reason);
}

}  // namespace

void bind_orders(nb::class_<PyBattleView>& view, BattleClass& battle) {
  view.def(
      "check",
      [](const PyBattleView& self, const Named& faction, const PyAction& action) {
        return with_order(self, faction, action, [&](const auto&... order) {
          return self.use([&](const Battle& it) { return it.check(order...); });
        });
      },
      "faction"_a, "action"_a, "Why `order` would refuse it, or None. Nothing changes.");
  battle
      .def(
          "order",
          [](PyBattle& self, const Named& faction, const PyAction& action) {
            const auto reason = with_order(self, faction, action, [&](const auto&... order) {
              return self.own.use([&](Battle& it) { return it.order(order...); });
            });
            if (reason) throw Error(*reason);
          },
          "faction"_a, "action"_a, "Gives any order at once, such as `Move(7, (3, 4))`.")
      .def("order_regiment", order_regiment, "regiment"_a, "manoeuvre"_a = "none", "to"_a = nb::none(), nb::kw_only(),
           "target"_a = nb::none(), "facing"_a = nb::none(), "formation"_a = nb::none(), "files"_a = 0,
           "stance"_a = nb::none(), "queued"_a = false, "Gives a `RegimentOrder` for the regiment's own faction.")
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
