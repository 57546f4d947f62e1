#include "scenario_model.hpp"

#include <algorithm>
#include <map>

namespace wf::python {
namespace {

using Action = decltype(Order::action);

// Members that are numbers in C++ and names in Python.
struct KindIndex {
  int& index;
};
struct FactionIndex {
  int& index;
};

const std::vector<std::string> kControls{"ai", "player"};
const std::vector<std::string> kStances{"assault", "hold", "territory", "reach"};

/// The units of one kind and health. A million units are then a few arrays, not a million Python objects.
struct Army {
  int kind = 0;
  std::vector<Cell> cells{};
  std::optional<int> health{};
};

// `members(record, visit)` calls `visit(name, member)` for each member that the Python class has, and `kClass` names
// that class. Both directions are made from these lists.

template <class Struct>
constexpr const char* kClass = nullptr;

// clang-format off
#define WF_MEMBER(name) visit(#name, it.name)
#define WF_MODEL(Struct, ...)                                \
  template <> constexpr const char* kClass<Struct> = #Struct; \
  void members(Struct& it, const auto& visit) { __VA_ARGS__; }

WF_MODEL(UnitInfluence, WF_MEMBER(strength), WF_MEMBER(reach), WF_MEMBER(hold))
WF_MODEL(UnitKind, WF_MEMBER(name), WF_MEMBER(health), WF_MEMBER(damage), WF_MEMBER(armour), WF_MEMBER(range),
         WF_MEMBER(move_ticks), WF_MEMBER(reload_ticks), WF_MEMBER(price), WF_MEMBER(influence))
WF_MODEL(Budget, WF_MEMBER(start), WF_MEMBER(limit), WF_MEMBER(refill_ticks))
WF_MODEL(Weights, WF_MEMBER(support), WF_MEMBER(friends), WF_MEMBER(friend_cap), WF_MEMBER(enemies),
         WF_MEMBER(enemy_cap), WF_MEMBER(free_ground), WF_MEMBER(enemy_ground), WF_MEMBER(near), WF_MEMBER(attack),
         WF_MEMBER(weakest), WF_MEMBER(focus), WF_MEMBER(flee_health), WF_MEMBER(threat), WF_MEMBER(crowd))
WF_MODEL(Army, visit("kind", KindIndex{it.kind}), WF_MEMBER(cells), WF_MEMBER(health))
WF_MODEL(Faction, WF_MEMBER(name), visit("armies", it.units), WF_MEMBER(control), WF_MEMBER(stance),
         WF_MEMBER(objective), WF_MEMBER(home), WF_MEMBER(raiders), WF_MEMBER(budget), WF_MEMBER(weights))
WF_MODEL(Victory, WF_MEMBER(time_limit), WF_MEMBER(quorum))
WF_MODEL(Rules, WF_MEMBER(flank_bonus), WF_MEMBER(rally_ticks), WF_MEMBER(solve_ticks), WF_MEMBER(version))
WF_MODEL(Move, WF_MEMBER(unit), WF_MEMBER(to))
WF_MODEL(Follow, WF_MEMBER(unit), WF_MEMBER(leader))
WF_MODEL(Attack, WF_MEMBER(unit), WF_MEMBER(target))
WF_MODEL(Halt, WF_MEMBER(unit))
WF_MODEL(MoveGroup, WF_MEMBER(to), WF_MEMBER(units), WF_MEMBER(area), WF_MEMBER(fight))
WF_MODEL(Summon, visit("kind", KindIndex{it.kind}), WF_MEMBER(at))
WF_MODEL(BuildWall, WF_MEMBER(area))
WF_MODEL(RemoveWall, WF_MEMBER(area))
WF_MODEL(TimedOrder, WF_MEMBER(tick), visit("faction", FactionIndex{it.order.faction}),
         visit("action", it.order.action))
// The kinds and the factions come before whatever names them.
WF_MODEL(Scenario, WF_MEMBER(kinds), WF_MEMBER(factions), WF_MEMBER(seed), WF_MEMBER(victory), WF_MEMBER(rules),
         WF_MEMBER(orders))

#undef WF_MODEL
#undef WF_MEMBER
// clang-format on

template <class Struct>
concept Modelled = kClass<Struct>
!= nullptr;

int index_in(const std::vector<std::string>& all, const Named& named, const char* what) {
  if (const int* index = std::get_if<int>(&named)) return *index;
  const auto found = std::ranges::find(all, std::get<std::string>(named));
  if (found != all.end()) return static_cast<int>(found - all.begin());
  std::string message = std::string("there is no ") + what + " '" + std::get<std::string>(named) + "', only";
  for (const std::string& name : all) message += " '" + name + "'";
  throw Error(message);
}

class ModelWriter {
 public:
  explicit ModelWriter(const Scenario& scenario) : names_(scenario) {}

  template <Modelled Struct>
  Columns keywords(Struct& record) const {
    Columns all;
    members(record, [&](const char* name, auto&& member) { all[name] = write(member); });
    return all;
  }

 private:
  template <class Value>
  nb::object write(Value& value) const {
    if constexpr (Modelled<Value>) {
      return Function(package_.attr(kClass<Value>)).with_keywords(keywords(value));
    } else {
      return nb::cast(value);
    }
  }
  template <Modelled Struct>
  nb::object write(std::vector<Struct>& records) const {
    nb::list all;
    for (Struct& record : records) all.append(write(record));
    return all;
  }
  nb::object write(std::vector<Placement>& units) const {
    std::map<std::pair<int, int>, std::vector<Cell>> cells;
    for (const Placement& unit : units) cells[{unit.kind, unit.health}].push_back(unit.cell);
    std::vector<Army> armies;
    armies.reserve(cells.size());
    for (auto& [alike, places] : cells)
      armies.push_back(
          {alike.first, std::move(places), alike.second != 0 ? std::optional(alike.second) : std::nullopt});
    return write(armies);
  }
  nb::object write(Action& action) const {
    return std::visit([this](auto& record) { return this->write(record); }, action);
  }
  nb::object write(std::vector<Cell>& cells) const { return nb::cast(cells_to_numpy(std::move(cells))); }
  nb::object write(KindIndex& kind) const { return nb::cast(names_.kinds.at(kind.index)); }
  nb::object write(FactionIndex& faction) const { return nb::cast(names_.factions.at(faction.index)); }
  nb::object write(Control& control) const { return nb::cast(kControls.at(static_cast<int>(control))); }
  nb::object write(Stance& stance) const { return nb::cast(kStances.at(static_cast<int>(stance))); }

  nb::object package_ = nb::module_::import_("warfield");
  ScenarioNames names_;
};

// What a member must be, for messages.
template <class Value>
constexpr const char* kWanted = std::is_unsigned_v<Value> ? "a whole number from 0" : "a whole number";
template <>
constexpr const char* kWanted<bool> = "True or False";
template <>
constexpr const char* kWanted<double> = "a number";
template <>
constexpr const char* kWanted<std::string> = "a str";
template <>
constexpr const char* kWanted<Named> = "a name or an index";
template <>
constexpr const char* kWanted<Cell> = "(x, y)";
template <>
constexpr const char* kWanted<Area> = "(x, y, width, height)";
template <>
constexpr const char* kWanted<std::vector<UnitId>> = "a list of ids";
template <class Value>
constexpr const char* kWanted<std::optional<Value>> = kWanted<Value>;

/// An object, and how the user would write its place: "scenario.factions[0].weights".
struct Given {
  [[noreturn]] void expect(const std::string& wanted) const {
    const auto text = nb::cast<std::string>(Function("reprlib", "repr")(object));
    throw nb::type_error((place + " is " + text + ", but must be " + wanted).c_str());
  }
  [[nodiscard]] Given member(const char* name) const {
    return {Function("builtins", "getattr")(object, name), place + "." + name};
  }
  template <class Value>
  [[nodiscard]] Value as() const {
    Value value{};
    if (!nb::try_cast(object, value)) expect(kWanted<Value>);
    return value;
  }
  [[nodiscard]] int one_of(const std::vector<std::string>& all, const Named& named, const char* what) const {
    try {
      return index_in(all, named, what);
    } catch (const Error& error) {
      throw Error(place + ": " + error.what());
    }
  }

  nb::object object;
  std::string place;
};

class ModelReader {
 public:
  explicit ModelReader(ScenarioNames names = {}) : names_(std::move(names)) {}

  /// It goes by the state, because the attributes `factions` and `kinds` are only the names.
  Scenario read_scenario(const Given& given) {
    if (!is<Scenario>(given)) given.expect("a Scenario");
    const nb::object state = Function(package_.attr("Scenario").attr("__getstate__"))(given.object);
    Scenario scenario{.map = map_from(nb::borrow<ArrayLike>(state["map"]))};
    members(scenario, [&](const char* name, auto& member) { read({state[name], given.place + "." + name}, member); });
    return scenario;
  }

  template <class Value>
  void read(const Given& given, Value& value) {
    if constexpr (Modelled<Value>) {
      if (!is<Value>(given)) given.expect(std::string("a ") + kClass<Value>);
      members(value, [&](const char* name, auto&& member) { read(given.member(name), member); });
    } else {
      value = given.as<Value>();
    }
  }
  template <Modelled Struct>
  void read(const Given& given, std::vector<Struct>& records) {
    std::vector<nb::object> items;
    if (!nb::try_cast(given.object, items)) given.expect(std::string("a list of ") + kClass<Struct>);
    records.assign(items.size(), {});
    for (std::size_t i = 0; i < items.size(); ++i)
      read({items[i], given.place + "[" + std::to_string(i) + "]"}, records[i]);
    if constexpr (std::is_same_v<Struct, UnitKind>) names_.kinds = column(records, &UnitKind::name);
    if constexpr (std::is_same_v<Struct, Faction>) names_.factions = column(records, &Faction::name);
  }
  void read(const Given& given, std::vector<Placement>& units) {
    std::vector<Army> armies;
    read(given, armies);
    for (const Army& army : armies) {
      for (const Cell cell : army.cells) units.push_back({cell, army.kind, army.health.value_or(0)});
    }
  }
  void read(const Given& given, Action& action) {
    [&]<class... Struct>(std::variant<Struct...>& any) {
      if (((is<Struct>(given) && (read(given, any.template emplace<Struct>()), true)) || ...)) return;
      given.expect((std::string("one of") + ... + (std::string(" ") + kClass<Struct>)));
    }(action);
  }
  static void read(const Given& given, std::vector<Cell>& cells) {
    cells = cells_from(nb::borrow<ArrayLike>(given.object), given.place.c_str());
  }
  void read(const Given& given, KindIndex& kind) { kind.index = given.one_of(names_.kinds, given.as<Named>(), "kind"); }
  void read(const Given& given, FactionIndex& faction) {
    faction.index = given.one_of(names_.factions, given.as<Named>(), "faction");
  }
  static void read(const Given& given, Control& control) {
    control = static_cast<Control>(given.one_of(kControls, given.as<std::string>(), "control"));
  }
  static void read(const Given& given, Stance& stance) {
    stance = static_cast<Stance>(given.one_of(kStances, given.as<std::string>(), "stance"));
  }

 private:
  template <class Struct>
  [[nodiscard]] bool is(const Given& given) const {
    const nb::object type = package_.attr(kClass<Struct>);
    return PyObject_TypeCheck(given.object.ptr(), reinterpret_cast<PyTypeObject*>(type.ptr())) != 0;
  }

  nb::object package_ = nb::module_::import_("warfield");
  ScenarioNames names_;
};

}  // namespace

int ScenarioNames::faction(const Named& named) const { return index_in(factions, named, "faction"); }
int ScenarioNames::kind(const Named& named) const { return index_in(kinds, named, "kind"); }

Columns settings_to_python(Scenario scenario) { return ModelWriter(scenario).keywords(scenario); }

PyScenario scenario_to_python(Scenario scenario) {
  const nb::object map = nb::cast(to_numpy(std::move(scenario.map)));
  const Columns keywords = settings_to_python(std::move(scenario));
  keywords["map"] = map;
  return nb::borrow<PyScenario>(Function("warfield", "Scenario").with_keywords(keywords));
}

Scenario scenario_from(const PyScenario& scenario) {
  return ModelReader().read_scenario({nb::borrow(scenario), "scenario"});
}

Order order_from(const Named& faction, const PyAction& action, const ScenarioNames& names) {
  Order order{names.faction(faction), {}};
  ModelReader(names).read({nb::borrow(action), "action"}, order.action);
  return order;
}

}  // namespace wf::python
