#pragma once

#include "handles.hpp"
#include "scenario_model.hpp"

namespace wf::python {

using PyBattleView = On<const Battle>;

struct PyBattle : PyBattleView {
  explicit PyBattle(const On<Battle>& made) : PyBattleView{made.device, made.it}, own(made) {}
  On<Battle> own;
};

/// Makes a battle or a replay on the given device, or else on the best one. `make(device)` returns it.
template <class Make>
auto start_on(const std::optional<PyDevice>& chosen, const Make& make) {
  using Made = std::invoke_result_t<Make, const Device&>;
  const PyDevice device = PyDevice::or_best(chosen);
  return On<Made>{device, device.run([&] { return std::make_shared<Made>(make(device.it)); })};
}

/// Runs a battle or a replay until `over` says so.
template <class Played>
void run_ticks(const On<Played>& played, int ticks, bool (Played::*over)() const) {
  repeat_in_slices(played, [&](Played& it) {
    it.run(std::min(ticks, 1));
    return --ticks > 0 && !(it.*over)();
  });
}

using BattleClass = nb::class_<PyBattle, PyBattleView>;

void bind_scenario(nb::module_& module);
void bind_orders(nb::class_<PyBattleView>& view, BattleClass& battle);
void bind_command(nb::module_& module, nb::class_<PyBattleView>& view, BattleClass& battle);
void bind_environment(nb::module_& module);

/// One name or several; none for the default channels.
using ChannelNames = std::optional<std::variant<std::string, std::vector<std::string>>>;
/// Throws for an unknown name.
std::vector<Channel> channels_named(const ChannelNames& names);

void bind_regiments(nb::module_& module, nb::class_<PyBattleView>& view);
void bind_pictures(nb::module_& module, nb::class_<PyBattleView>& view);
void bind_saves(nb::module_& module, nb::class_<PyBattleView>& view, BattleClass& battle);

}  // namespace wf::python
