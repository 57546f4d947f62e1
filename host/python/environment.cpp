// What warfield.env is built on. Its callers are that package's own, which make the arrays that it writes.
#include <numeric>

#include "battle.hpp"
#include "dlpack.hpp"
#include "dlpack_export.hpp"
#include "records.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;
using PyEnvironment = On<Environment>;
/// In the order of the members of `StepArrays`.
using StepTensors = std::array<std::optional<nb::ndarray<nb::c_contig>>, 6>;

bool lie_on_gpu(const StepTensors& tensors) {
  return std::ranges::any_of(
      tensors, [](const auto& tensor) { return tensor && tensor->device_type() != nb::device::cpu::value; });
}

template <template <class> class Span>
BasicStepArrays<Span> arrays_of(const StepTensors& tensors) {
  const auto at = [&]<class T>(std::size_t index, std::type_identity<T>) {
    const auto& tensor = tensors[index];
    return tensor ? Span<T>(static_cast<T*>(tensor->data()), tensor->nbytes() / sizeof(T))
                  : BasicStepArrays<Span>::template none<T>();
  };
  const std::type_identity<std::uint8_t> bytes;
  return {at(0, bytes), at(1, bytes), at(2, std::type_identity<UnitDetails>()), at(3, std::type_identity<float>()),
          at(4, bytes), at(5, bytes)};
}

void make_environment(PyEnvironment* self, const PyScenario& given, const PyDevice& device, int battles,
                      const std::vector<Named>& factions, int radius, const ChannelNames& channels,
                      const Rewards& rewards, int max_ticks, int ticks_per_step, int scatter, bool record) {
  const Scenario scenario = scenario_from(given);
  const ScenarioNames names(scenario);
  const EnvironmentOptions options{battles,
                                   column(factions, [&](const Named& faction) { return names.faction(faction); }),
                                   {radius, channels_named(channels)},
                                   rewards,
                                   max_ticks,
                                   ticks_per_step,
                                   scatter,
                                   record};
  new (self) PyEnvironment(start_on(device, [&](const Device& on) { return Environment(on, scenario, options); }));
}

void reset_environment(PyEnvironment& self, std::optional<std::uint64_t> seed, const StepTensors& out) {
  self.use([&](Environment& it) {
    lie_on_gpu(out) ? it.reset(seed, arrays_of<DeviceSpan>(out)) : it.reset(seed, arrays_of<HostSpan>(out));
  });
}

void step_environment(PyEnvironment& self, const ArrayLike& given, const StepTensors& out) {
  const InputActions actions(self.device, given,
                             {static_cast<std::size_t>(self.it->options().battles), self.it->agents().size()});
  if (!lie_on_gpu(out) && actions.on_host() == nullptr)
    throw nb::type_error("actions lies on the GPU, but this environment's arrays do not");
  self.use([&](Environment& it) {
    lie_on_gpu(out) ? it.step(actions.on_device(), arrays_of<DeviceSpan>(out))
                    : it.step(*actions.on_host(), arrays_of<HostSpan>(out));
  });
}

Columns episodes_of(const PyEnvironment& self) {
  const std::vector<Episode> episodes = self.use(&Environment::episodes);
  nb::dict columns;
  columns["seed"] = to_numpy(column(episodes, &Episode::seed));
  columns["ticks"] = to_numpy(column(episodes, &Episode::ticks));
  for (const auto& [name, flag] : {std::pair{"over", &Episode::over}, {"decided", &Episode::decided}}) {
    const auto as_byte = [member = flag](const Episode& it) -> std::uint8_t { return it.*member ? 1 : 0; };
    columns[name] = nb::cast(to_numpy(column(episodes, as_byte))).attr("view")("bool");
  }
  columns["winner"] = to_numpy(column(episodes, &Episode::winner));
  return columns;
}

/// An array that is not cleared, in a device's memory, with the element type of `like`.
nb::typed<nb::object, nb::any> empty_on(const PyDevice& device, const ArrayShape& shape,
                                        const nb::ndarray<nb::ro>& like) {
  const std::size_t bytes = std::accumulate(shape.begin(), shape.end(), like.itemsize(), std::multiplies());
  return exported_array(device, device.run([&] { return DeviceArray<std::uint8_t>(device.it, bytes); }), shape,
                        like.dtype());
}

void bind_rewards(nb::module_& module) {
  const Rewards usual;
  nb::class_<Rewards>(module, "Rewards", "What an agent gets in a step. Give a penalty as a negative number.")
      .def(nb::init<double, double, double, double, double, double, double>(), nb::kw_only(),
           "damage_dealt"_a = usual.damage_dealt, "damage_taken"_a = usual.damage_taken, "kill"_a = usual.kill,
           "death"_a = usual.death, "step"_a = usual.step, "win"_a = usual.win, "loss"_a = usual.loss)
      .def(Record(Member{"damage_dealt", &Rewards::damage_dealt, "For each point."},
                  Member{"damage_taken", &Rewards::damage_taken, "For each point."},
                  Member{"kill", &Rewards::kill, "For a fatal blow."}, Member{"death", &Rewards::death},
                  Member{"step", &Rewards::step, "For each step that it begins alive."},
                  Member{"win", &Rewards::win, "When the battle is decided, if it began that step alive."},
                  Member{"loss", &Rewards::loss}));
}

}  // namespace

void bind_environment(nb::module_& module) {
  bind_rewards(module);
  module.def("empty_on", empty_on, "device"_a, "shape"_a, "like"_a);
  nb::class_<PyEnvironment>(module, "Environment")
      .def("__init__", make_environment, "scenario"_a, "device"_a, "battles"_a, "factions"_a, "radius"_a,
           "channels"_a.none(), "rewards"_a, "max_ticks"_a, "ticks_per_step"_a, "scatter"_a, "record"_a)
      .def_prop_ro("channels",
                   [](const PyEnvironment& self) {
                     return column(self.it->options().window.channels, [](Channel channel) {
                       return std::string(kChannelNames[static_cast<int>(channel)]);
                     });
                   })
      .def("agents",
           [](const PyEnvironment& self) {
             return to_numpy(std::vector(self.it->agents().begin(), self.it->agents().end()));
           })
      .def("agent_factions",
           [](const PyEnvironment& self) {
             return to_numpy(std::vector(self.it->agent_factions().begin(), self.it->agent_factions().end()));
           })
      .def("reset", reset_environment, "seed"_a.none(), "out"_a.noconvert())
      .def("step", step_environment, "actions"_a, "out"_a.noconvert())
      .def("episodes", episodes_of)
      .def(
          "battle",
          [](const PyEnvironment& self, int index) {
            return PyBattleView{self.device, {self.it, &self.it->battle(index)}};
          },
          "index"_a);
}

}  // namespace wf::python
