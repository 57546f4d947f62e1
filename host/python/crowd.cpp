#include "crowd.hpp"

#include "agent_input.hpp"
#include "flow.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;

using Ids = CrowdSimulator::Ids;
using Given = std::optional<ArrayLike>;
using IdsOrAll = Given;

struct PyCrowd : On<CrowdSimulator> {
  explicit PyCrowd(const On<CrowdSimulator>& made) : On<CrowdSimulator>(made), staging(device.it), all_ids(device.it) {}

  // These are used under the device's lock.
  AgentStaging staging;
  DeviceArray<AgentId> all_ids;  ///< Kept, so that a call on all agents copies no ids between the host and a GPU.
  bool all_ids_current = false;
};

template <class T, class Input>
AnySpan<const T> span_of(const Input& input) {
  if (input.on_gpu) return *input.on_gpu;
  return input.on_host;
}

/// The agents that a call names. Make it with the GIL.
class NamedAgents {
 public:
  NamedAgents(PyCrowd& crowd, const IdsOrAll& ids) : crowd_(crowd) {
    if (ids) given_.emplace(crowd.device, *ids);
  }

  /// If another thread adds or removes agents before `use`, the crowd refuses the arrays that were made for this count.
  [[nodiscard]] std::size_t count() const {
    return given_ ? span_of<AgentId>(*given_).size() : crowd_.use(&CrowdSimulator::size);
  }

  /// Calls `work(the crowd, the ids)` under the device's lock. It blocks, so that the caller may then use its arrays on
  /// any stream.
  template <class Work>
  void use(const Work& work) const {
    crowd_.use([&](CrowdSimulator& it) {
      if (!given_ && !crowd_.all_ids_current) {
        crowd_.all_ids.assign(it.ids());
        crowd_.all_ids_current = true;
      }
      std::invoke(work, it, given_ ? span_of<AgentId>(*given_) : Ids(crowd_.all_ids.span()));
      crowd_.device.it.synchronize();
    });
  }

 private:
  PyCrowd& crowd_;
  std::optional<InputIds> given_;
};

Array<AgentId, 1> add_agents(PyCrowd& self, const ArrayLike& positions, const ArrayLike& radius, const ArrayLike& speed,
                             const ArrayLike& acceleration, const ArrayLike& velocity, const ArrayLike& priority,
                             const ArrayLike& team, const ArrayLike& flying) {
  const InputVectors places(self.device, positions, "positions");
  const AgentInput input(self.device, places.size(), &places,
                         {radius, speed, acceleration, velocity, priority, team, flying});
  return to_numpy(self.use([&](CrowdSimulator& it) {
    self.all_ids_current = false;
    return it.add(input.pack(self.staging));
  }));
}

void update_agents(PyCrowd& self, const IdsOrAll& ids, const Given& positions, const Given& radius, const Given& speed,
                   const Given& acceleration, const Given& velocity, const Given& priority, const Given& team,
                   const Given& flying) {
  const NamedAgents agents(self, ids);
  const std::size_t rows = agents.count();
  std::optional<InputVectors> places;
  if (positions) places.emplace(self.device, *positions, "positions");
  const AgentInput input(self.device, rows, places ? &*places : nullptr,
                         {radius, speed, acceleration, velocity, priority, team, flying});
  agents.use([&](CrowdSimulator& it, Ids named) {
    self.staging.present.resize(rows);
    it.agents(named, self.staging.present.mutable_span());
    it.update(named, input.pack(self.staging));
  });
}

void remove_agents(PyCrowd& self, const IdsOrAll& ids) {
  NamedAgents(self, ids).use([&](CrowdSimulator& it, Ids named) {
    self.all_ids_current = false;
    it.remove(named);
  });
}

void bind_orders(nb::class_<PyCrowd>& crowd) {
  const auto plain = [](void (CrowdSimulator::*order)(Ids)) {
    return [order](PyCrowd& self, const IdsOrAll& ids) { NamedAgents(self, ids).use(order); };
  };
  const auto with_vectors = [](void (CrowdSimulator::*order)(Ids, AnySpan<const Vec2>), const char* name) {
    return [=](PyCrowd& self, const IdsOrAll& ids, const ArrayLike& vectors) {
      const InputVectors input(self.device, vectors, name);
      NamedAgents(self, ids).use([&](CrowdSimulator& it, Ids named) { (it.*order)(named, span_of<Vec2>(input)); });
    };
  };
  crowd
      .def(
          "follow",
          [](PyCrowd& self, const IdsOrAll& ids, const PyField& field) {
            NamedAgents(self, ids).use([&](CrowdSimulator& it, Ids named) { it.follow(named, *field.it); });
          },
          "ids"_a.none(), "field"_a,
          "Follows a solved field of the same terrain. The crowd keeps it alive, and follows it to new goals.")
      .def(
          "follow",
          [](PyCrowd& self, const IdsOrAll& ids, const Path& path) {
            NamedAgents(self, ids).use([&](CrowdSimulator& it, Ids named) { it.follow(named, path); });
          },
          "ids"_a.none(), "path"_a, "Follows a path.")
      .def("go_to", with_vectors(&CrowdSimulator::go_to, "points"), "ids"_a.none(), "points"_a,
           "Heads straight for one (x, y), or for one each. It steps round agents, but finds no way round walls.")
      .def("drive", with_vectors(&CrowdSimulator::drive, "velocities"), "ids"_a.none(), "velocities"_a,
           "Keeps as close to one velocity, or one each, as the top speed, walls and other agents allow.")
      .def("stop", plain(&CrowdSimulator::stop), "ids"_a = nb::none(),
           "Makes agents idle: they stand, but step aside for others.")
      .def("hold", plain(&CrowdSimulator::hold), "ids"_a = nb::none(),
           "Makes agents stand at once, and give way to nobody.");
}

template <class T>
using Reader = void (CrowdSimulator::*)(Ids, AnySpan<T>) const;

template <class T>
std::vector<T> read_to_host(PyCrowd& self, const IdsOrAll& ids, Reader<T> read) {
  std::vector<T> values;
  NamedAgents(self, ids).use([&](const CrowdSimulator& it, Ids named) {
    values.resize(named.size());
    (it.*read)(named, values);
  });
  return values;
}

Array<float, 2> answers_to_numpy(std::vector<Vec2> vectors) { return vectors_to_numpy(std::move(vectors)); }
Array<std::uint8_t, 1> answers_to_numpy(const std::vector<AgentStatus>& statuses) {
  return to_numpy(column(statuses, [](AgentStatus status) { return static_cast<std::uint8_t>(status); }));
}

/// Binds a call that gives an answer for each id, as a new array or into the caller's.
template <class T>
void def_reader(nb::class_<PyCrowd>& crowd, const char* name, Reader<T> read, const char* help) {
  constexpr auto kind = std::is_same_v<T, Vec2> ? OutputArray::Of::vectors : OutputArray::Of::bytes;
  crowd
      .def(
          name,
          [read](PyCrowd& self, const IdsOrAll& ids, std::nullptr_t /*out*/) {
            return answers_to_numpy(read_to_host(self, ids, read));
          },
          "ids"_a = nb::none(), nb::kw_only(), "out"_a = nb::none(), help)
      .def(
          name,
          [read](PyCrowd& self, const IdsOrAll& ids, const ArrayLike& out) -> nb::typed<nb::object, nb::any> {
            const NamedAgents agents(self, ids);
            const std::size_t count = agents.count();
            const OutputArray answers(self.device, out, count, kind);
            const std::span room(static_cast<T*>(answers.array.data()), count);
            agents.use([&](const CrowdSimulator& it, Ids named) {
              (it.*read)(named, answers.on_gpu ? AnySpan<T>(DeviceSpan(room.data(), count)) : AnySpan<T>(room));
            });
            return nb::borrow(out);
          },
          "ids"_a = nb::none(), nb::kw_only(), "out"_a,
          "The same, written into `out` and returned: a contiguous array of that type, on the host or on this GPU.");
}

Columns agents_to_numpy(PyCrowd& self, const IdsOrAll& ids) {
  const std::vector<Agent> agents = read_to_host<Agent>(self, ids, &CrowdSimulator::agents);
  const auto flies = [](const Agent& agent) { return static_cast<std::uint8_t>(agent.flying); };
  nb::dict columns;
  columns["positions"] = vectors_to_numpy(column(agents, &Agent::position));
  columns["radius"] = to_numpy(column(agents, &Agent::radius));
  columns["speed"] = to_numpy(column(agents, &Agent::speed));
  columns["acceleration"] = to_numpy(column(agents, &Agent::acceleration));
  columns["velocity"] = vectors_to_numpy(column(agents, &Agent::velocity));
  columns["priority"] = to_numpy(column(agents, &Agent::priority));
  columns["team"] = to_numpy(column(agents, &Agent::team));
  columns["flying"] = nb::cast(to_numpy(column(agents, flies))).attr("view")("bool");
  return columns;
}

AgentStatus status_named(const std::string& name) {
  const auto* const found = std::ranges::find(kAgentStatusNames, name);
  if (found != kAgentStatusNames.end()) return static_cast<AgentStatus>(found - kAgentStatusNames.begin());
  std::string known;
  for (const std::string status : kAgentStatusNames) known += (known.empty() ? "'" : ", '") + status + "'";
  throw Error("status is '" + name + "', but must be one of " + known);
}

/// Binds `work(filter, first...)`, with the filter as keywords after the parameters that have the `names`.
template <class Result, class... First, class... Names>
void def_with_filter(nb::class_<PyCrowd>& crowd, const char* name, Result (*work)(const AgentFilter&, First...),
                     const char* help, const Names&... names) {
  crowd.def(
      name,
      [work](First... first, std::optional<int> team, const std::optional<std::string>& status,
             std::optional<bool> flying) {
        return work({team, status ? std::optional(status_named(*status)) : std::nullopt, flying}, first...);
      },
      names..., nb::kw_only(), "team"_a = nb::none(), "status"_a = nb::none(), "flying"_a = nb::none(), help);
}

Array<AgentId, 1> selected_ids(const AgentFilter& filter, const PyCrowd& self) {
  return to_numpy(self.use([&](const CrowdSimulator& it) { return it.ids(filter); }));
}

std::pair<Array<std::uint32_t, 1>, Array<AgentId, 1>> agents_within(const AgentFilter& filter, const PyCrowd& self,
                                                                    const ArrayLike& points, float radius) {
  const InputVectors input(self.device, points, "points");
  AgentLists lists =
      self.use([&](const CrowdSimulator& it) { return it.within(span_of<Vec2>(input), radius, filter); });
  return {to_numpy(std::move(lists.starts)), to_numpy(std::move(lists.ids))};
}

AgentSources sources_like(const AgentFilter& filter, const PyCrowd& self, int strength, int reach, int hold,
                          const std::string& spread, std::uint8_t falloff) {
  return {self, {{}, strength, reach, hold, spread_named(spread), FalloffId{falloff}}, filter};
}

void bind_queries(nb::class_<PyCrowd>& crowd) {
  def_reader<Vec2>(crowd, "positions", &CrowdSimulator::positions, "Rows of (x, y), as float32.");
  def_reader<Vec2>(crowd, "velocities", &CrowdSimulator::velocities, "Rows of (x, y) in cells a step, as float32.");
  def_reader<AgentStatus>(crowd, "statuses", &CrowdSimulator::statuses, "Indices into AGENT_STATUSES, as uint8.");
  crowd.def("agents", agents_to_numpy, "ids"_a = nb::none(), "An array for each argument of `add`, by its name.")
      .def("__len__", [](const PyCrowd& self) { return self.use(&CrowdSimulator::size); })
      .def_prop_ro(
          "steps", [](const PyCrowd& self) { return self.use(&CrowdSimulator::steps); }, "How many it has taken.")
      .def_prop_ro(
          "hash", [](const PyCrowd& self) { return self.use(&CrowdSimulator::hash); },
          "Of all agents and their orders. It does not depend on the order in which they were added.");
  def_with_filter(crowd, "ids", selected_ids, "Those of the agents that match each keyword given, in rising order.");
  def_with_filter(crowd, "within", agents_within,
                  "Returns (starts, ids). The agents whose centres are at most `radius` cells from point i are\n"
                  "`ids[starts[i] : starts[i + 1]]`. The keywords select as in `ids`.",
                  "points"_a, "radius"_a);
  def_with_filter(crowd, "sources", sources_like,
                  "A source on the cell of each agent, for `InfluenceMap.spread`. It is a view: each `spread` takes\n"
                  "the agents as they are then. The keywords select as in `ids`.",
                  "strength"_a, "reach"_a, "hold"_a = 0, "spread"_a = "walk", "falloff"_a = 0);
}

PyCrowd restore_crowd(const PyCosts& costs, const nb::bytes& save, const std::vector<PyField>& fields) {
  const auto followed = column(fields, [](const PyField& field) { return std::cref(*field.it); });
  return PyCrowd({costs.device, costs.use([&, bytes = view_of(save)](const CostMap& it) {
                    return std::make_shared<CrowdSimulator>(CrowdSimulator::restore(it, bytes, followed));
                  })});
}

void bind_storage(nb::class_<PyCrowd>& crowd) {
  crowd
      .def(
          "save", [](const PyCrowd& self) { return bytes_of(self.use(&CrowdSimulator::save)); },
          "The agents, their ids and orders, and the options. The costs and the fields are not in the bytes.")
      .def(
          "fields",
          [](const PyCrowd& self) {
            return column(self.use(&CrowdSimulator::fields), [&](const auto& field) {
              return PyField{self.device, field};
            });
          },
          "Those that agents follow, in the order in which `follow` first got them.")
      .def_static("restore", restore_crowd, "costs"_a, "save"_a, "fields"_a = nb::tuple(),
                  "Goes on exactly as the saved crowd would. `fields` take the places of its `fields()`.");
}

}  // namespace

void bind_crowd(nb::module_& module) {
  nb::list statuses;
  for (const char* status : kAgentStatusNames) statuses.append(status);
  module.attr("AGENT_STATUSES") = nb::tuple(statuses);
  const nb::class_<AgentSources> sources(module, "AgentSources",
                                         "What `CrowdSimulator.sources` gives to `InfluenceMap.spread`.");

  // Python's defaults are doubles, which print as they are written here.
  static_assert(Agent{} == Agent{{}, 0.4F, 0.15F, 0, {}, 0, 0, false});
  nb::class_<PyCrowd> crowd(module, "CrowdSimulator",
                            "Agents that stand between the cells, and keep clear of walls and of each other.\n\n"
                            "`ids` is one id or a row of them. None stands for all agents, by rising id.");
  crowd
      .def(
          "__init__",
          [](PyCrowd* self, const PyCosts& costs, int squeeze_after, bool repair_fields) {
            new (self) PyCrowd(make_on<CrowdSimulator>(costs, CrowdOptions{squeeze_after, repair_fields}));
          },
          "costs"_a, nb::kw_only(), "squeeze_after"_a = CrowdOptions{}.squeeze_after,
          "repair_fields"_a = CrowdOptions{}.repair_fields,
          "An agent that opposers have held up for `squeeze_after` steps squeezes through them; 0 for never.\n"
          "With `repair_fields`, a step first repairs each stale field that an agent follows.")
      .def("add", add_agents, "positions"_a, nb::kw_only(), "radius"_a = 0.4, "speed"_a = 0.15, "acceleration"_a = 0,
           "velocity"_a = nb::make_tuple(0, 0), "priority"_a = 0, "team"_a = 0, "flying"_a = false,
           "Adds an idle agent at each row of (x, y), and returns the ids. Each keyword is one value, or one for each\n"
           "row. Lengths are in cells, and times in steps. An `acceleration` of 0 is half the top `speed`.\n"
           "An agent gives way to those of a higher `priority`. One that is `flying` ignores walls and the ground.")
      .def("update", update_agents, "ids"_a = nb::none(), nb::kw_only(), "positions"_a = nb::none(),
           "radius"_a = nb::none(), "speed"_a = nb::none(), "acceleration"_a = nb::none(), "velocity"_a = nb::none(),
           "priority"_a = nb::none(), "team"_a = nb::none(), "flying"_a = nb::none(),
           "Changes what is named, as in `add`. The agents keep all else, and their orders.")
      .def("remove", remove_agents, "ids"_a = nb::none())
      .def(
          "step",
          [](PyCrowd& self, int steps) {
            repeat_in_slices(self, [&](CrowdSimulator& it) {
              it.step(std::min(steps, 1));
              return --steps > 0;
            });
          },
          "steps"_a = 1, "Ctrl-C stops it between two steps.");
  bind_orders(crowd);
  bind_queries(crowd);
  bind_storage(crowd);
}

}  // namespace wf::python
