#include "battle.hpp"

#include <chrono>

namespace wf::python {
namespace {

using namespace nb::literals;
using Columns = nb::typed<nb::dict, nb::str, nb::any>;

constexpr std::chrono::milliseconds kSlice{20};

/// `make(device)` returns the battle.
template <class Make>
PyBattle battle_on(const std::optional<PyDevice>& chosen, const Make& make) {
  const PyDevice device = PyDevice::or_best(chosen);
  return {device, device.run([&] { return std::make_shared<Battle>(make(device.it)); })};
}

void run(PyBattle& self, int ticks) {
  for (bool more = true; more; check_signals()) {
    more = self.use([&](Battle& battle) {
      const auto end = std::chrono::steady_clock::now() + kSlice;
      do {
        battle.run(std::min(ticks, 1));
      } while (--ticks > 0 && !battle.decided() && std::chrono::steady_clock::now() < end);
      return ticks > 0 && !battle.decided();
    });
  }
}

std::optional<std::string> winner_of(const Battle& battle) {
  if (!battle.decided()) return std::nullopt;
  return battle.winner() ? battle.scenario().factions[*battle.winner()].name : "draw";
}

Columns units_of(const PyBattle& self) {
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
  return columns;
}

Columns potential_of(const PyBattle& self, UnitId unit) {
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

PyLayer influence_of(const PyBattle& self, const Named& faction) {
  return {self.device, self.use([&](const Battle& battle) {
            auto copy = std::make_shared<PotentialField>(battle.terrain());
            copy->blend({{battle.influence(index_of(faction, battle.scenario().factions, "faction"))}});
            return copy;
          })};
}

Picture picture_of(const Battle& battle) {
  Picture picture(battle.scenario().map);
  picture.draw_territory(battle.territory());
  picture.draw_units(battle.units());
  return picture;
}

nb::bytes bytes_of(const std::string& text) { return nb::bytes(text.data(), text.size()); }

void bind_records(nb::module_& module) {
  nb::class_<FactionStatus>(module, "FactionStatus")
      .def(ByValue())
      .def_ro("name", &FactionStatus::name)
      .def_ro("alive", &FactionStatus::alive)
      .def_ro("fallen", &FactionStatus::fallen)
      .def_ro("territory", &FactionStatus::territory)
      .def_ro("health", &FactionStatus::health)
      .def_ro("lead", &FactionStatus::lead)
      .def_ro("funds", &FactionStatus::funds)
      .def("__repr__", [](const FactionStatus& self) {
        return nb::str("<{}: {} alive, {} fallen, {} cells held>")
            .format(self.name, self.alive, self.fallen, self.territory);
      });
  nb::class_<Refusal>(module, "Refusal", "Why a timed order was not carried out, or a move was given up.")
      .def(ByValue())
      .def_ro("tick", &Refusal::tick)
      .def_ro("faction", &Refusal::faction)
      .def_ro("reason", &Refusal::reason);
}

void bind_storage(nb::class_<PyBattle>& battle) {
  using Path = std::filesystem::path;
  battle
      .def(
          "save", [](const PyBattle& self, const Path& file) { self.use([&](const Battle& it) { it.save(file); }); },
          "file"_a)
      .def_static(
          "load",
          [](const Path& file, const std::optional<PyDevice>& device) {
            existing(file);
            return battle_on(device, [&](const Device& on) { return Battle::load(on, file); });
          },
          "file"_a, "device"_a = nb::none())
      .def(
          "record", [](PyBattle& self) { self.use(&Battle::record); }, "Starts a replay from here.")
      .def(
          "save_replay",
          [](const PyBattle& self, const Path& file) { self.use([&](const Battle& it) { it.save_replay(file); }); },
          "file"_a)
      .def("__getstate__",
           [](const PyBattle& self) { return bytes_of(self.use([](const Battle& it) { return it.save(); })); })
      .def("__setstate__",
           [](PyBattle* self, const nb::bytes& state) {
             const std::string_view bytes(state.c_str(), state.size());
             new (self) PyBattle(battle_on({}, [&](const Device& on) { return Battle::restore(on, bytes); }));
           })
      .def(
          "save_picture",
          [](const PyBattle& self, const Path& file) {
            self.use([&](const Battle& it) { picture_of(it).save(file); });
          },
          "file"_a, "Writes a PNG file.")
      .def("_repr_png_", [](const PyBattle& self) {
        return bytes_of(self.use([](const Battle& it) { return encode_png(picture_of(it).pixels()); }));
      });
}

}  // namespace

void bind_battle(nb::module_& module) {
  bind_scenario(module);
  bind_records(module);
  nb::class_<PyBattle> battle(module, "Battle", "A battle, tick by tick. A refused order raises ValueError.");
  battle
      .def(
          "__init__",
          [](PyBattle* self, const Scenario& scenario, const std::optional<PyDevice>& device) {
            new (self) PyBattle(battle_on(device, [&](const Device& on) { return Battle(on, scenario); }));
          },
          "scenario"_a, "device"_a = nb::none())
      .def("run", run, "ticks"_a = 1, "Runs that many more ticks, or until it is decided. Ctrl-C stops it between two.")
      .def_ro("device", &PyBattle::device)
      .def_prop_ro("tick", [](const PyBattle& self) { return self.use(&Battle::tick); })
      .def_prop_ro(
          "rules_version",
          [](const PyBattle& self) { return self.use([](const Battle& it) { return it.scenario().rules.version; }); })
      .def_prop_ro("decided", [](const PyBattle& self) { return self.use(&Battle::decided); })
      .def_prop_ro("ending", [](const PyBattle& self) { return to_string(self.use(&Battle::ending)); })
      .def_prop_ro(
          "winner", [](const PyBattle& self) { return self.use(winner_of); },
          "A faction's name, 'draw', or None while undecided.")
      .def_prop_ro("hash", [](const PyBattle& self) { return nb::str("{:016x}").format(self.use(&Battle::hash)); })
      .def_prop_ro("kinds",
                   [](const PyBattle& self) {
                     return self.use([](const Battle& it) { return column(it.scenario().kinds, &UnitKind::name); });
                   })
      .def_prop_ro(
          "terrain",
          [](const PyBattle& self) {
            return PyTerrain{self.device, std::make_shared<Terrain>(self.use(&Battle::terrain))};
          },
          "For layers and fields of your own.")
      .def("factions", [](const PyBattle& self) { return self.use(&Battle::factions); })
      .def("refusals", [](const PyBattle& self) { return self.use(&Battle::refusals); })
      .def("units", units_of, "Arrays by rising id: id, faction, kind, x, y, health and fighting.")
      .def(
          "territory", [](const PyBattle& self) { return to_numpy(self.use(&Battle::territory)); },
          "The faction that holds each cell, or NOBODY.")
      .def("influence", influence_of, "faction"_a, "A copy of a faction's influence, on the device.")
      .def("potential", potential_of, "unit"_a,
           "How much a unit wants each cell: an array for each term, and `reachable`.")
      .def("__repr__", [](const PyBattle& self) {
        return nb::str("<warfield.Battle at tick {}: {}>").format(self.use(&Battle::tick), self.use(&Battle::factions));
      });
  bind_orders(battle);
  bind_storage(battle);
}

}  // namespace wf::python
