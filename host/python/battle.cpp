#include "battle.hpp"

#include <algorithm>

#include "records.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;

std::optional<std::string> winner_of(const Battle& battle) {
  if (!battle.decided()) return std::nullopt;
  return battle.winner() ? battle.scenario().factions[*battle.winner()].name : "draw";
}

Columns units_of(const PyBattleView& self) {
  const std::vector<Unit> units = self.use(&Battle::units);
  nb::dict columns;
  columns["id"] = to_numpy(column(units, &Unit::id));
  columns["faction"] = to_numpy(column(units, &Unit::faction));
  columns["kind"] = to_numpy(column(units, &Unit::kind));
  columns["x"] = to_numpy(column(units, [](const Unit& unit) { return unit.cell.x; }));
  columns["y"] = to_numpy(column(units, [](const Unit& unit) { return unit.cell.y; }));
  columns["health"] = to_numpy(column(units, &Unit::health));
  columns["fighting"] = nb::cast(to_numpy(column(units, [](const Unit& unit) -> std::uint8_t {
                          return unit.fighting ? 1 : 0;
                        }))).attr("view")("bool");
  columns["activity"] =
      to_numpy(column(units, [](const Unit& unit) { return static_cast<std::uint8_t>(unit.activity); }));
  columns["regiment"] = to_numpy(column(units, &Unit::regiment));
  return columns;
}

Columns potential_of(const PyBattleView& self, UnitId unit) {
  const Grid<CellPotential> cells = self.use([&](const Battle& battle) { return battle.potential(unit); });
  nb::dict terms;
  for (const auto& [name, term] : {std::pair{"support", &CellPotential::support},
                                   {"friends", &CellPotential::friends},
                                   {"enemies", &CellPotential::enemies},
                                   {"ground", &CellPotential::ground},
                                   {"near", &CellPotential::near}}) {
    Grid<float> grid(cells.size());
    std::ranges::transform(cells.values(), grid.values().begin(), term);
    terms[name] = to_numpy(std::move(grid));
  }
  Grid<std::uint8_t> reachable(cells.size());
  std::ranges::transform(cells.values(), reachable.values().begin(), &CellPotential::reachable);
  terms["reachable"] = nb::cast(to_numpy(std::move(reachable))).attr("view")("bool");
  return terms;
}

PyLayer influence_of(const PyBattleView& self, const Named& faction) {
  return {self.device, self.use([&](const Battle& battle) {
            auto copy = std::make_shared<PotentialField>(battle.terrain());
            copy->blend({{battle.influence(ScenarioNames(battle.scenario()).faction(faction))}});
            return copy;
          })};
}

void bind_battle_records(nb::module_& module) {
  nb::class_<FactionStatus>(module, "FactionStatus")
      .def("__repr__",
           [](const FactionStatus& self) {
             return nb::str("<{}: {} alive, {} fallen, {} cells held>")
                 .format(self.name, self.alive, self.fallen, self.territory);
           })
      .def(Record(Member{"name", &FactionStatus::name}, Member{"alive", &FactionStatus::alive},
                  Member{"fallen", &FactionStatus::fallen}, Member{"territory", &FactionStatus::territory},
                  Member{"health", &FactionStatus::health}, Member{"lead", &FactionStatus::lead},
                  Member{"funds", &FactionStatus::funds}));
  nb::class_<Refusal>(module, "Refusal", "Why a timed order was not carried out, or a move was given up.")
      .def(Record(Member{"tick", &Refusal::tick}, Member{"faction", &Refusal::faction},
                  Member{"reason", &Refusal::reason}));
  nb::class_<Unit>(module, "Unit", "A living unit as it was when it was asked for.")
      .def(
          Record(Member{"id", &Unit::id}, Member{"faction", &Unit::faction}, Member{"kind", &Unit::kind},
                 Member{"cell", &Unit::cell}, Member{"health", &Unit::health},
                 Member{"fighting", &Unit::fighting, "It has attacked and is reloading."},
                 Member{"activity", &Unit::activity, "'free', 'fleeing', 'halted', 'on_errand' or 'in_group'."},
                 Member{"regiment", &Unit::regiment, "An index into `regiments()`, or -1 in a battle that has none."}));
  nb::class_<Intention>(module, "Intention", "What a unit would do if it decided now.")
      .def_prop_ro(
          "path", [](const Intention& self) { return cells_to_numpy(self.path); }, nb::rv_policy::move,
          "Under a move, follow or attack order: rows of (x, y) from its cell to the end of its plan.")
      .def(Record(
          Member{"target", &Intention::target, "The enemy that it would attack."},
          Member{"step", &Intention::step, "Where it would step."},
          Member{"goal", &Intention::goal, "The cell that it would pick for its potential, if that is why it steps."},
          Member{"flees", &Intention::flees}, Member{"path", &Intention::path}));

  nb::list activities;
  for (int activity = 0; activity <= static_cast<int>(Activity::in_group); ++activity)
    activities.append(static_cast<Activity>(activity));
  module.attr("ACTIVITIES") = nb::tuple(activities);
}

void bind_state(nb::class_<PyBattleView>& view) {
  view.def_ro("device", &PyBattleView::device)
      .def_prop_ro("tick", [](const PyBattleView& self) { return self.use(&Battle::tick); })
      .def_prop_ro("rules_version",
                   [](const PyBattleView& self) {
                     return self.use([](const Battle& it) { return it.scenario().rules.version; });
                   })
      .def_prop_ro("decided", [](const PyBattleView& self) { return self.use(&Battle::decided); })
      .def_prop_ro("ending", [](const PyBattleView& self) { return to_string(self.use(&Battle::ending)); })
      .def_prop_ro(
          "winner", [](const PyBattleView& self) { return self.use(winner_of); },
          "A faction's name, 'draw', or None while undecided. A team goes by its first faction.")
      .def_prop_ro(
          "winners", [](const PyBattleView& self) { return self.use(&Battle::winners); },
          "The names of the winner and its allies; none while undecided, and in a draw.")
      .def_prop_ro("hash", [](const PyBattleView& self) { return nb::str("{:016x}").format(self.use(&Battle::hash)); })
      .def_prop_ro("kinds",
                   [](const PyBattleView& self) {
                     return self.use([](const Battle& it) { return column(it.scenario().kinds, &UnitKind::name); });
                   })
      .def_prop_ro(
          "terrain",
          [](const PyBattleView& self) {
            return PyTerrain{self.device, std::make_shared<Terrain>(self.use(&Battle::terrain))};
          },
          "For layers and fields of your own.")
      .def("__repr__", [](nb::pointer_and_handle<PyBattleView> self) {
        return nb::str("<warfield.{} at tick {}: {}>")
            .format(self.h.type().attr("__name__"), self.p->use(&Battle::tick), self.p->use(&Battle::factions));
      });
}

void bind_queries(nb::class_<PyBattleView>& view) {
  view.def("factions", [](const PyBattleView& self) { return self.use(&Battle::factions); })
      .def("refusals", [](const PyBattleView& self) { return self.use(&Battle::refusals); })
      .def("units", units_of,
           "Arrays by rising id: id, faction, kind, x, y, health, fighting, activity as an index into ACTIVITIES,\n"
           "and regiment as an index into `regiments()`, or -1 in a battle that has none.")
      .def(
          "unit",
          [](const PyBattleView& self, UnitId unit) {
            return self.use([&](const Battle& it) { return it.unit(unit); });
          },
          "unit"_a, "The living unit of that id, or None.")
      .def(
          "unit_at",
          [](const PyBattleView& self, Cell cell) {
            return self.use([&](const Battle& it) { return it.unit_at(cell); });
          },
          "cell"_a)
      .def(
          "intention",
          [](const PyBattleView& self, UnitId unit) {
            return self.use([&](const Battle& it) { return it.intention(unit); });
          },
          "unit"_a, "What a living unit would do if it decided now.")
      .def("potential", potential_of, "unit"_a,
           "How much a unit wants each cell: an array for each term, and `reachable`.")
      .def(
          "territory",
          [](const PyBattleView& self) { return to_numpy(self.use([](const Battle& it) { return it.territory(); })); },
          "The faction that holds each cell, or NOBODY.")
      .def("influence", influence_of, "faction"_a, "A copy of a faction's influence, on the device.")
      .def(
          "spread_sight",
          [](const PyBattleView& self, const Named& faction, int reach, PyLayerOf<InfluenceMap>& seen) {
            self.use([&](const Battle& it) {
              it.spread_sight(ScenarioNames(it.scenario()).faction(faction), reach, *seen.own.it);
            });
          },
          "faction"_a, "reach"_a, "seen"_a,
          "Replaces `seen` with the number of the faction's units that see each cell. It may be on any terrain of\n"
          "the battle's size and device, such as one with heights.")
      .def(
          "weak_spot",
          [](const PyBattleView& self, const Named& faction, Cell start) {
            return self.use(
                [&](const Battle& it) { return it.weak_spot(ScenarioNames(it.scenario()).faction(faction), start); });
          },
          "faction"_a, "start"_a, "The cell of the least defended enemy that can be reached from `start`, or None.");
}

}  // namespace

void bind_battle(nb::module_& module) {
  bind_scenario(module);
  bind_battle_records(module);
  nb::class_<PyBattleView> view(module, "BattleView", "A battle to look into and to save: a `Battle`, or a replay's.");
  bind_state(view);
  bind_queries(view);
  bind_regiments(module, view);
  bind_pictures(module, view);

  BattleClass battle(module, "Battle", "A battle, tick by tick. A refused order raises ValueError.");
  battle
      .def(
          "__init__",
          [](PyBattle* self, const PyScenario& given, const std::optional<PyDevice>& device) {
            const Scenario scenario = scenario_from(given);
            new (self) PyBattle(start_on(device, [&](const Device& on) { return Battle(on, scenario); }));
          },
          "scenario"_a, "device"_a = nb::none())
      .def(
          "run", [](PyBattle& self, int ticks) { run_ticks(self.own, ticks, &Battle::decided); }, "ticks"_a = 1,
          "Runs that many more ticks, or until it is decided. Ctrl-C stops it between two.");
  bind_orders(view, battle);
  bind_command(module, view, battle);
  bind_environment(module);
  bind_saves(module, view, battle);
}

}  // namespace wf::python
