// Units in bulk: orders, actions and observations as arrays. If any array of a call lies on the GPU, the others are
// brought there. Such a call blocks, so that the caller may use its arrays on any stream afterwards.
#include "battle.hpp"
#include "dlpack.hpp"
#include "dlpack_export.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;
using AnyArray = nb::typed<nb::object, nb::any>;
using OptionalOut = std::optional<ArrayLike>;
using Statuses = Array<std::uint8_t, 1>;

/// The ids of a call, or its targets.
class UnitIds {
 public:
  UnitIds(const PyDevice& device, const ArrayLike& ids, bool are_targets = false)
      : input_(device, ids, are_targets ? "targets" : "ids", are_targets ? "target" : "unit") {}

  [[nodiscard]] bool on_gpu() const { return input_.on_gpu.has_value(); }
  [[nodiscard]] std::size_t size() const { return on_gpu() ? input_.on_gpu->size() : input_.on_host.size(); }
  [[nodiscard]] std::span<const UnitId> on_host() const { return input_.on_host; }
  /// Lets one id on the host stand for that many.
  void repeat_for(std::size_t count) {
    if (input_.on_host.size() == 1) input_.on_host = std::vector(count, input_.on_host.front());
  }
  /// Call it under the device's lock.
  DeviceSpan<const UnitId> on_device(const Device& device) {
    if (on_gpu()) return *input_.on_gpu;
    uploaded_.emplace(device).assign(input_.on_host);
    return uploaded_->span();
  }

 private:
  InputIds input_;
  std::optional<DeviceArray<UnitId>> uploaded_;
};

/// `give(battle)` returns the statuses, and `give_on_device(battle, statuses)` writes them.
template <class Give, class GiveOnDevice>
Statuses give_many(PyBattle& self, std::size_t count, bool on_gpu, const Give& give,
                   const GiveOnDevice& give_on_device) {
  std::vector<OrderStatus> statuses = self.own.use([&](Battle& it) {
    if (!on_gpu) return give(it);
    DeviceArray<OrderStatus> written(self.device.it, count);
    give_on_device(it, written.mutable_span());
    return written.read();
  });
  auto* const bytes = reinterpret_cast<std::uint8_t*>(statuses.data());
  return adopt<1>(bytes, {count}, std::move(statuses));
}

Statuses move_many(PyBattle& self, const ArrayLike& given_ids, const ArrayLike& to) {
  UnitIds ids(self.device, given_ids);
  std::optional<InputColumns> on_gpu;
  std::vector<Cell> cells;
  if (lies_on(self.device, to)) {
    on_gpu.emplace(self.device, to, "to");
  } else if (cells = cells_from(to, "to"); cells.size() == 1) {
    cells = std::vector(ids.size(), cells.front());
  }
  return give_many(
      self, ids.size(), ids.on_gpu() || on_gpu, [&](Battle& it) { return it.move_many(ids.on_host(), cells); },
      [&](Battle& it, DeviceSpan<OrderStatus> statuses) {
        DeviceArray<Cell>& staged = self.device.staging->cells;
        if (!on_gpu) staged.assign(cells);
        it.move_many(ids.on_device(self.device.it), on_gpu ? on_gpu->cells() : staged.span(), statuses);
      });
}

Statuses attack_many(PyBattle& self, const ArrayLike& given_ids, const ArrayLike& given_targets) {
  UnitIds ids(self.device, given_ids);
  UnitIds targets(self.device, given_targets, true);
  targets.repeat_for(ids.size());
  return give_many(
      self, ids.size(), ids.on_gpu() || targets.on_gpu(),
      [&](Battle& it) { return it.attack_many(ids.on_host(), targets.on_host()); },
      [&](Battle& it, DeviceSpan<OrderStatus> statuses) {
        it.attack_many(ids.on_device(self.device.it), targets.on_device(self.device.it), statuses);
      });
}

Statuses halt_many(PyBattle& self, const ArrayLike& given_ids) {
  UnitIds ids(self.device, given_ids);
  return give_many(
      self, ids.size(), ids.on_gpu(), [&](Battle& it) { return it.halt_many(ids.on_host()); },
      [&](Battle& it, DeviceSpan<OrderStatus> statuses) { it.halt_many(ids.on_device(self.device.it), statuses); });
}

void act(PyBattle& self, const ArrayLike& given_ids, const ArrayLike& given_actions) {
  UnitIds ids(self.device, given_ids);
  const InputActions actions(self.device, given_actions, {ids.size()});
  self.own.use([&](Battle& it) {
    if (!ids.on_gpu() && actions.on_host() != nullptr) return it.act(ids.on_host(), *actions.on_host());
    it.act(ids.on_device(self.device.it), actions.on_device());
    self.device.it.synchronize();
  });
}

/// The caller's array for some answers, or else a new one of NumPy's.
struct Answers {
  Answers(const PyDevice& device, const OptionalOut& out, const ArrayShape& shape, OutputArray::Of kind,
          const char* type)
      : object(out ? nb::object(*out) : Function("numpy", "empty")(shape, type)), output(device, object, shape, kind) {}

  template <class T>
  [[nodiscard]] std::span<T> as() const {
    return {static_cast<T*>(output.array.data()), output.array.nbytes() / sizeof(T)};
  }

  nb::object object;
  OutputArray output;
};

/// Calls `ask(battle, ids, out)` with both arrays on the host, or both on the device.
template <class T, class Ask>
void answer(const PyBattleView& self, UnitIds& ids, const Answers& answers, const Ask& ask) {
  const std::span<T> out = answers.as<T>();
  self.use([&](const Battle& it) {
    if (answers.output.on_gpu) {
      ask(it, ids.on_device(self.device.it), DeviceSpan(out.data(), out.size()));
      self.device.it.synchronize();
    } else if (ids.on_gpu()) {
      DeviceArray<T> written(self.device.it, out.size());
      ask(it, ids.on_device(self.device.it), written.mutable_span());
      written.read(out);
    } else {
      ask(it, ids.on_host(), out);
    }
  });
}

nb::object as_records(const nb::object& rows, const char* type) {
  return Function("warfield._units", "records")(rows, type);
}

AnyArray observe(const PyBattleView& self, const ArrayLike& given_ids, int radius, const ChannelNames& channels,
                 const OptionalOut& out) {
  UnitIds ids(self.device, given_ids);
  const WindowOptions window = checked_window({radius, channels_named(channels)});
  const auto side = static_cast<std::size_t>(window.side());
  const Answers windows(self.device, out, {ids.size(), side, side, window.channels.size()}, OutputArray::Of::bytes,
                        "uint8");
  answer<std::uint8_t>(self, ids, windows,
                       [&](const Battle& it, auto units, auto bytes) { it.observe(units, window, bytes); });
  return windows.object;
}

AnyArray action_masks(const PyBattleView& self, const ArrayLike& given_ids, const OptionalOut& out) {
  UnitIds ids(self.device, given_ids);
  const Answers masks(self.device, out, {ids.size(), kUnitActions}, OutputArray::Of::flags, "bool");
  answer<std::uint8_t>(self, ids, masks,
                       [](const Battle& it, auto units, auto bytes) { it.action_masks(units, bytes); });
  return masks.object;
}

AnyArray details(const PyBattleView& self, const ArrayLike& given_ids, const OptionalOut& out) {
  UnitIds ids(self.device, given_ids);
  const Answers rows(self.device, out, {ids.size(), sizeof(UnitDetails) / sizeof(int)}, OutputArray::Of::integers,
                     "int32");
  answer<UnitDetails>(self, ids, rows, [](const Battle& it, auto units, auto records) { it.details(units, records); });
  return out ? rows.object : as_records(rows.object, "UNIT_DETAILS");
}

AnyArray overview(const PyBattleView& self, const Named& named, int stride, const ChannelNames& channels,
                  const OptionalOut& out) {
  const OverviewOptions options{stride, channels_named(channels)};
  const auto [faction, blocks] = self.use([&](const Battle& it) {
    const Size map = it.scenario().map.size();
    return std::pair(ScenarioNames(it.scenario()).faction(named),
                     checked_sample_grid({{{}, map}, stride}, map).blocks());
  });
  const ArrayShape shape{static_cast<std::size_t>(blocks.height), static_cast<std::size_t>(blocks.width),
                         options.channels.size()};
  const Answers answers(self.device, out, shape, OutputArray::Of::bytes, "uint8");
  self.use([&, faction = faction](const Battle& it) {
    const std::span<std::uint8_t> bytes = answers.as<std::uint8_t>();
    answers.output.on_gpu ? it.overview(faction, options, DeviceSpan(bytes.data(), bytes.size()))
                          : it.overview(faction, options, bytes);
    self.device.it.synchronize();
  });
  return answers.object;
}

template <class Record>
AnyArray last_tick(const PyBattleView& self, DeviceSpan<const Record> (Battle::*list)() const, const char* type,
                   bool on_device) {
  constexpr std::size_t kColumns = sizeof(Record) / sizeof(int);
  DeviceArray<Record> copy = self.use([&](const Battle& it) {
    DeviceArray<Record> records(self.device.it);
    records.assign_on_device((it.*list)());
    self.device.it.synchronize();
    return records;
  });
  const std::size_t count = copy.size();
  if (on_device) return exported_array(self.device, std::move(copy), {count, kColumns}, nb::dtype<int>());
  const Answers rows(self.device, {}, {count, kColumns}, OutputArray::Of::integers, "int32");
  self.device.run([&] { copy.read(rows.as<Record>()); });
  return as_records(rows.object, type);
}

}  // namespace

std::vector<Channel> channels_named(const ChannelNames& names) {
  if (!names) return default_channels();
  const auto* const one = std::get_if<std::string>(&*names);
  return column(one != nullptr ? std::vector{*one} : std::get<std::vector<std::string>>(*names),
                [](const std::string& name) {
                  const auto* const found = std::ranges::find(kChannelNames, name);
                  if (found != kChannelNames.end()) return static_cast<Channel>(found - kChannelNames.begin());
                  std::string known;
                  for (const char* other : kChannelNames) known += std::string(" '") + other + "'";
                  throw Error("there is no channel '" + name + "', only" + known);
                });
}

void bind_command(nb::module_& module, nb::class_<PyBattleView>& view, BattleClass& battle) {
  module.attr("STAY") = kStay;
  module.attr("STRIKE") = kStrike;
  module.attr("STRIKE_TOWARDS") = kStrikeTowards;
  module.attr("UNIT_ACTIONS") = kUnitActions;
  module.attr("NO_ACTION") = kNoAction;
  module.attr("ORDER_STATUSES") = nb::tuple(nb::cast(kOrderStatusNames));
  module.attr("CHANNELS") = nb::tuple(nb::cast(kChannelNames));

  battle
      .def("move_many", move_many, "ids"_a, "to"_a,
           "Sends each unit to its own cell, as `move`. Returns an index into ORDER_STATUSES for each: 0 if accepted.")
      .def("attack_many", attack_many, "ids"_a, "targets"_a, "The same for `attack`.")
      .def("halt_many", halt_many, "ids"_a, "The same for `halt`.")
      .def("act", act, "ids"_a, "actions"_a,
           "Gives each unit an action for the next tick alone: a heading from `steer`, STAY, STRIKE, STRIKE_TOWARDS\n"
           "plus a direction, or NO_ACTION. It skips units that have fallen.");
  view.def("observe", observe, "ids"_a, "radius"_a = WindowOptions{}.radius, "channels"_a = nb::none(), nb::kw_only(),
           "out"_a = nb::none(),
           "A window round each unit, under fog: uint8 of (units, side, side, channels), where the side is\n"
           "2 * radius + 1. The channels are any of CHANNELS, by default the first five.")
      .def("overview", overview, "faction"_a, "stride"_a = OverviewOptions{}.stride, "channels"_a = nb::none(),
           nb::kw_only(), "out"_a = nb::none(),
           "The whole map as a faction sees it, in blocks of `stride` cells: uint8 of (rows, columns, channels).")
      .def("action_masks", action_masks, "ids"_a, nb::kw_only(), "out"_a = nb::none(),
           "Which actions each unit can take in the next tick: bool of (units, UNIT_ACTIONS).")
      .def("details", details, "ids"_a, nb::kw_only(), "out"_a = nb::none(),
           "A UNIT_DETAILS record for each id, whose health is 0 if it has fallen. `out` is int32, a column a field.")
      .def(
          "blows",
          [](const PyBattleView& self, bool on_device) {
            return last_tick(self, &Battle::blows_on_device, "BLOW", on_device);
          },
          nb::kw_only(), "on_device"_a = false,
          "A BLOW record for each of the last tick, by attacker. With `on_device`, int32 rows for `from_dlpack`.")
      .def(
          "casualties",
          [](const PyBattleView& self, bool on_device) {
            return last_tick(self, &Battle::casualties_on_device, "CASUALTY", on_device);
          },
          nb::kw_only(), "on_device"_a = false, "The same with a CASUALTY record for each unit that fell in it.");
}

}  // namespace wf::python
