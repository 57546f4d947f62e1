// Saves and replays.
#include "battle.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;
using File = std::filesystem::path;
using PyReplay = On<Replay>;

nb::bytes save_to_bytes(const PyBattleView& self) {
  return bytes_of(self.use([](const Battle& it) { return it.save(); }));
}

PyBattle restore_from_bytes(const nb::bytes& save, const std::optional<PyDevice>& device) {
  return PyBattle(start_on(device, [bytes = view_of(save)](const Device& on) { return Battle::restore(on, bytes); }));
}

PyBattle clone_of(const PyBattleView& self, std::optional<std::uint64_t> seed) {
  return PyBattle({self.device, self.use([&](const Battle& it) { return std::make_shared<Battle>(it.clone(seed)); })});
}

void reset_to(PyBattle& self, const PyBattleView& start, std::optional<std::uint64_t> seed) {
  if (start.device.locks == self.device.locks) return self.own.use([&](Battle& it) { it.reset(*start.it, seed); });
  const std::string save = start.use([](const Battle& it) { return it.save(); });
  self.own.use([&](Battle& it) { it.reset(Battle::restore(self.device.it, save), seed); });
}

void bind_replay(nb::module_& module) {
  nb::class_<PyReplay>(module, "Replay", "Plays a file from `Battle.save_replay`, and checks each tick's hash.")
      .def(
          "__init__",
          [](PyReplay* self, const File& file, const std::optional<PyDevice>& device) {
            existing(file);
            new (self) PyReplay(start_on(device, [&](const Device& on) { return Replay(on, file); }));
          },
          "file"_a, "device"_a = nb::none())
      .def(
          "run", [](PyReplay& self, int ticks) { run_ticks(self, ticks, &Replay::finished); }, "ticks"_a = 1,
          "Runs that many more ticks, or to the end, or to the first tick whose hash differs.")
      .def(
          "resume",
          [](PyReplay& self, const nb::bytes& save) {
            self.use([&, bytes = view_of(save)](Replay& it) { it.resume(self.device.it, bytes); });
          },
          "save"_a, "Goes on from `battle.to_bytes()` of any tick, on a new terrain. Keep a few to seek quickly.")
      .def_prop_ro(
          "battle",
          [](const PyReplay& self) {
            return PyBattleView{self.device, {self.it, self.use([](const Replay& it) { return &it.battle(); })}};
          },
          "The battle as the replay plays it.")
      .def_prop_ro("first_tick", [](const PyReplay& self) { return self.use(&Replay::first_tick); })
      .def_prop_ro("last_tick", [](const PyReplay& self) { return self.use(&Replay::last_tick); })
      .def_prop_ro("finished", [](const PyReplay& self) { return self.use(&Replay::finished); })
      .def_prop_ro(
          "diverged_at", [](const PyReplay& self) { return self.use(&Replay::diverged_at); },
          "The tick whose hash differs from the recorded one, or None.");
}

}  // namespace

void bind_saves(nb::module_& module, nb::class_<PyBattleView>& view, BattleClass& battle) {
  view.def(
          "save",
          [](const PyBattleView& self, const File& file) { self.use([&](const Battle& it) { it.save(file); }); },
          "file"_a)
      .def("to_bytes", save_to_bytes, "The bytes that `save` writes.")
      .def("clone", clone_of, "seed"_a = nb::none(),
           "A copy on the same device, which is not being recorded. With a `seed`, chance falls otherwise in it.")
      .def(
          "save_replay",
          [](const PyBattleView& self, const File& file) { self.use([&](const Battle& it) { it.save_replay(file); }); },
          "file"_a);
  battle
      .def_static(
          "load",
          [](const File& file, const std::optional<PyDevice>& device) {
            existing(file);
            return PyBattle(start_on(device, [&](const Device& on) { return Battle::load(on, file); }));
          },
          "file"_a, "device"_a = nb::none())
      .def_static("from_bytes", restore_from_bytes, "save"_a, "device"_a = nb::none())
      .def("__getstate__", [](const PyBattle& self) { return save_to_bytes(self); })
      .def("__setstate__",
           [](PyBattle* self, const nb::bytes& state) { new (self) PyBattle(restore_from_bytes(state, {})); })
      .def(
          "record", [](PyBattle& self) { self.own.use(&Battle::record); }, "Starts a replay from here.")
      .def(
          "reset", reset_to, "start"_a, "seed"_a = nb::none(),
          "Makes this battle a clone of `start`, such as one that was kept of its first tick, and ends its recording.");
  bind_replay(module);
}

}  // namespace wf::python
