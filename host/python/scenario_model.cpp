#include "scenario_model.hpp"

#include <nanobind/stl/map.h>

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

struct RegimentIndex {
  int& index;
};
struct OptionalRegimentIndex {
  std::optional<int>& index;
};
/// Degrees, or in Python also a point of the compass.
struct Facing {
  std::optional<int>& degrees;
};
/// A list of tuples, and not an array, so that it prints well and can be added to.
struct Waypoints {
  std::vector<Cell>& cells;
};

// Members for which Python has None.
struct TriggerArea {
  Area& area;  ///< None if it is all zeros.
};
struct Collapse {
  int& percent;  ///< None for the default of the scenario's rules.
};
struct ArcDepth {
  int& depth;  ///< None for the radius.
  const int& radius;
};

constexpr std::array kControlNames{"ai", "player"};
constexpr std::array kCompass{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"};

/// What messages call an enumeration, and its names.
struct Enumerators {
  const char* what;
  std::span<const char* const> names;
};
Enumerators enumerators(Control /*type*/) { return {"control", kControlNames}; }
Enumerators enumerators(Stance /*type*/) { return {"stance", kStanceNames}; }
Enumerators enumerators(Formation /*type*/) { return {"formation", kFormationNames}; }
Enumerators enumerators(Manoeuvre /*type*/) { return {"manoeuvre", kManoeuvreNames}; }
Enumerators enumerators(Trigger::Type /*type*/) { return {"type of trigger", kTriggerNames}; }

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
WF_MODEL(Mover, WF_MEMBER(surface_costs), WF_MEMBER(default_cost), WF_MEMBER(wall_cost), WF_MEMBER(wall_range),
         WF_MEMBER(slope_cost), WF_MEMBER(max_slope))
WF_MODEL(Link, visit("start", it.from), visit("end", it.to), WF_MEMBER(cost), WF_MEMBER(one_way), WF_MEMBER(surface))
WF_MODEL(UnitKind, WF_MEMBER(name), WF_MEMBER(health), WF_MEMBER(damage), WF_MEMBER(armour), WF_MEMBER(range),
         WF_MEMBER(move_ticks), WF_MEMBER(reload_ticks), WF_MEMBER(price), WF_MEMBER(influence), WF_MEMBER(morale),
         WF_MEMBER(charge), WF_MEMBER(sight), WF_MEMBER(bonus), WF_MEMBER(mover), WF_MEMBER(shade))
WF_MODEL(Budget, WF_MEMBER(start), WF_MEMBER(limit), WF_MEMBER(refill_ticks))
WF_MODEL(Weights, WF_MEMBER(support), WF_MEMBER(friends), WF_MEMBER(friend_cap), WF_MEMBER(enemies),
         WF_MEMBER(enemy_cap), WF_MEMBER(free_ground), WF_MEMBER(enemy_ground), WF_MEMBER(near), WF_MEMBER(attack),
         WF_MEMBER(weakest), WF_MEMBER(focus), WF_MEMBER(flee_health), WF_MEMBER(threat), WF_MEMBER(crowd))
WF_MODEL(Army, visit("kind", KindIndex{it.kind}), WF_MEMBER(cells), WF_MEMBER(health))
WF_MODEL(Faction, WF_MEMBER(name), visit("armies", it.units), WF_MEMBER(control), WF_MEMBER(stance),
         WF_MEMBER(objective), WF_MEMBER(home), WF_MEMBER(raiders), WF_MEMBER(budget), WF_MEMBER(weights),
         WF_MEMBER(team), WF_MEMBER(general), WF_MEMBER(colour))
WF_MODEL(Victory, WF_MEMBER(time_limit), WF_MEMBER(quorum), visit("collapse", Collapse{it.collapse}),
         WF_MEMBER(losses))
WF_MODEL(Rules, WF_MEMBER(flank_bonus), WF_MEMBER(rally_ticks), WF_MEMBER(solve_ticks), WF_MEMBER(version),
         WF_MEMBER(symmetric), WF_MEMBER(march_in_step), WF_MEMBER(jam_cost), WF_MEMBER(melee_first),
         WF_MEMBER(keep_posts), WF_MEMBER(stagger_fields), WF_MEMBER(answer_fire), WF_MEMBER(spread_fire),
         WF_MEMBER(rear_bonus), WF_MEMBER(formation_bonus), WF_MEMBER(terrain_sight), WF_MEMBER(height_bonus), WF_MEMBER(cover_bonus),
         WF_MEMBER(fog), WF_MEMBER(regiment_size), WF_MEMBER(accounts), WF_MEMBER(morale), WF_MEMBER(loss_shock),
         WF_MEMBER(flank_shock), WF_MEMBER(odds_shock), WF_MEMBER(rout_shock), WF_MEMBER(own_ground), WF_MEMBER(wall_price))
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
WF_MODEL(Trigger, WF_MEMBER(type), WF_MEMBER(tick), visit("watch", OptionalRegimentIndex{it.regiment}),
         WF_MEMBER(percent), visit("area", TriggerArea{it.area}), WF_MEMBER(delay))
WF_MODEL(Regiment, WF_MEMBER(name), visit("faction", FactionIndex{it.faction}), visit("kind", KindIndex{it.kind}),
         WF_MEMBER(cells), WF_MEMBER(formation), visit("facing", Facing{it.facing}), WF_MEMBER(files),
         WF_MEMBER(stance), WF_MEMBER(morale), WF_MEMBER(arrives))
WF_MODEL(RegimentOrder, visit("regiment", RegimentIndex{it.regiment}), WF_MEMBER(manoeuvre),
         visit("to", Waypoints{it.waypoints}), visit("target", OptionalRegimentIndex{it.target}),
         visit("facing", Facing{it.facing}), WF_MEMBER(formation), WF_MEMBER(files), WF_MEMBER(stance),
         WF_MEMBER(queued))
WF_MODEL(TriggeredOrder, WF_MEMBER(when), WF_MEMBER(order))
WF_MODEL(DeploymentArc, WF_MEMBER(centre), WF_MEMBER(radius), visit("depth", ArcDepth{it.depth, it.radius}),
         visit("start", it.from), visit("end", it.to))
// The kinds, the factions and the regiments come before whatever names them, and the rules before the victory.
WF_MODEL(Scenario, WF_MEMBER(kinds), WF_MEMBER(factions), WF_MEMBER(seed), WF_MEMBER(rules), WF_MEMBER(victory),
         WF_MEMBER(orders), WF_MEMBER(regiments), WF_MEMBER(regiment_orders), WF_MEMBER(elevation), WF_MEMBER(opacity),
         WF_MEMBER(surface), WF_MEMBER(links))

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
  constexpr std::size_t kMostShown = 32;
  std::string message = std::string("there is no ") + what + " '" + std::get<std::string>(named) + "'";
  message += all.empty() ? ", nor any other" : ", only";
  for (std::size_t i = 0; i < std::min(all.size(), kMostShown); ++i) message += " '" + all[i] + "'";
  if (all.size() > kMostShown) message += " and " + std::to_string(all.size() - kMostShown) + " more";
  throw Error(message);
}

int default_collapse(int rules_version) { return default_scenario(rules_version).victory.collapse; }

class ModelWriter {
 public:
  explicit ModelWriter(const Scenario& scenario) : names_(scenario), rules_version_(scenario.rules.version) {}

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
  template <class Value>
  nb::object write(std::optional<Value>& value) const {
    return value ? write(*value) : nb::none();
  }
  template <class Value>
  nb::object write(Grid<Value>& grid) const {
    if (grid.values().empty()) return nb::none();
    if constexpr (std::is_same_v<Value, Opacity>) {
      return nb::cast(opacity_to_numpy(grid));
    } else {
      return nb::cast(to_numpy(std::move(grid)));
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
  nb::object write(RegimentIndex& regiment) const { return nb::cast(names_.regiments.at(regiment.index)); }
  nb::object write(OptionalRegimentIndex& regiment) const {
    return regiment.index ? nb::cast(names_.regiments.at(*regiment.index)) : nb::none();
  }
  nb::object write(Control& control) const { return nb::cast(kControlNames.at(static_cast<int>(control))); }
  nb::object write(Colour& it) const { return nb::str("#{:02x}{:02x}{:02x}").format(it.red, it.green, it.blue); }
  nb::object write(Facing& facing) const { return nb::cast(facing.degrees); }
  nb::object write(Waypoints& waypoints) const { return nb::cast(waypoints.cells); }
  nb::object write(TriggerArea& it) const { return it.area == Area{} ? nb::none() : nb::cast(it.area); }
  /// Rules that have no collapse keep None, so that their victory equals `Victory()`.
  nb::object write(Collapse& it) const {
    return it.percent == 0 && default_collapse(rules_version_) == 0 ? nb::none() : nb::cast(it.percent);
  }

  nb::object package_ = nb::module_::import_("warfield");
  ScenarioNames names_;
  int rules_version_;
};

// What a member must be, for messages.
template <class Value>
constexpr const char* kWanted = std::is_unsigned_v<Value> ? "a whole number from 0" : "a whole number";
template <>
constexpr const char* kWanted<Surface> = "a whole number from 0 to 255";
template <>
constexpr const char* kWanted<Cost> = "a whole number from 0 to 65535";
template <>
constexpr const char* kWanted<std::map<Surface, Cost>> = "a dict from surfaces, 0 to 255, to costs, 0 to 65535";
template <>
constexpr const char* kWanted<std::map<std::string, int>> = "a dict from kinds' names to whole numbers";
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
  [[nodiscard]] int one_of(const Enumerators& choices) const {
    return one_of({choices.names.begin(), choices.names.end()}, as<std::string>(), choices.what);
  }
  [[nodiscard]] ArrayLike array() const { return nb::borrow<ArrayLike>(object); }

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
      read_members(given, value);
    } else if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(given.one_of(enumerators(value)));
    } else {
      value = given.as<Value>();
    }
  }
  template <class Value>
  void read(const Given& given, std::optional<Value>& value) {
    value.reset();
    if (!given.object.is_none()) read(given, value.emplace());
  }
  void read(const Given& given, Colour& colour) {
    try {
      colour = parse_colour(given.as<std::string>());
    } catch (const Error& error) {
      throw Error(given.place + ": " + error.what());
    }
  }
  void read(const Given& given, Rules& rules) {
    read_members(given, rules);
    rules_version_ = rules.version;
  }
  /// A member that the type of trigger does not read is a mistake, since the trigger would fire without waiting for it.
  void read(const Given& given, Trigger& trigger) {
    using Type = Trigger::Type;
    if (nb::try_cast(given.object, trigger.tick)) return;
    if (!is<Trigger>(given)) given.expect("a Trigger or a tick");
    read_members(given, trigger);
    const auto refuse_if = [&](bool wrong, const char* what) {
      if (wrong)
        throw Error(given.place + ": a trigger of the type '" + kTriggerNames[static_cast<int>(trigger.type)] + "' " +
                    what);
    };
    const bool has_area = trigger.area != Area{};
    const bool needs_area = trigger.type == Type::enters || trigger.type == Type::enemy_enters;
    refuse_if(has_area != needs_area, needs_area ? "needs an area" : "takes no area");
    refuse_if(trigger.percent != 0 && trigger.type != Type::losses, "takes no percent");
    refuse_if(trigger.regiment && (trigger.type == Type::tick || trigger.type == Type::enemy_enters),
              "watches no regiment");
  }
  template <Modelled Struct>
  void read(const Given& given, std::vector<Struct>& records) {
    std::vector<nb::object> items;
    if (!nb::try_cast(given.object, items)) given.expect(std::string("a list of ") + kClass<Struct>);
    const auto item = [&](std::size_t i) { return Given{items[i], given.place + "[" + std::to_string(i) + "]"}; };
    if constexpr (std::is_same_v<Struct, Regiment>) {
      // A regiment's trigger may watch a later one, so the names are read first.
      for (std::size_t i = 0; i < items.size(); ++i) {
        if (!is<Regiment>(item(i))) item(i).expect("a Regiment");
        read(item(i).member("name"), names_.regiments.emplace_back());
      }
    }
    records.assign(items.size(), {});
    for (std::size_t i = 0; i < items.size(); ++i) read(item(i), records[i]);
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
  /// `others` names the classes that the caller has tried already.
  void read(const Given& given, Action& action, const char* others = "") {
    [&]<class... Struct>(std::variant<Struct...>& any) {
      if (((is<Struct>(given) && (read(given, any.template emplace<Struct>()), true)) || ...)) return;
      given.expect((std::string("one of") + ... + (std::string(" ") + kClass<Struct>)) + others);
    }(action);
  }
  static void read(const Given& given, std::vector<Cell>& cells) {
    cells = cells_from(given.array(), given.place.c_str());
  }
  void read(const Given& given, KindIndex& kind) { kind.index = given.one_of(names_.kinds, given.as<Named>(), "kind"); }
  void read(const Given& given, FactionIndex& faction) {
    faction.index = given.one_of(names_.factions, given.as<Named>(), "faction");
  }
  void read(const Given& given, RegimentIndex& regiment) {
    regiment.index = given.one_of(names_.regiments, given.as<Named>(), "regiment");
  }
  void read(const Given& given, OptionalRegimentIndex& regiment) {
    if (!given.object.is_none()) regiment.index = given.one_of(names_.regiments, given.as<Named>(), "regiment");
  }
  static void read(const Given& given, Facing& facing) {
    if (nb::isinstance<nb::str>(given.object)) {
      facing.degrees = 45 * given.one_of({"facing", kCompass});
    } else if (!nb::try_cast(given.object, facing.degrees)) {
      given.expect("whole degrees or a point of the compass");
    }
  }
  static void read(const Given& given, Waypoints& waypoints) {
    if (!given.object.is_none()) read(given, waypoints.cells);
  }
  static void read(const Given& given, TriggerArea& it) { it.area = given.as<std::optional<Area>>().value_or(Area{}); }
  static void read(const Given& given, ArcDepth& it) { it.depth = given.as<std::optional<int>>().value_or(it.radius); }
  void read(const Given& given, Collapse& it) {
    it.percent = given.as<std::optional<int>>().value_or(default_collapse(rules_version_));
  }
  static void read(const Given& given, Grid<Elevation>& grid) {
    if (!given.object.is_none()) grid = elevation_from(given.array());
  }
  static void read(const Given& given, Grid<Opacity>& grid) {
    if (!given.object.is_none()) grid = opacity_from(given.array());
  }
  static void read(const Given& given, Grid<Surface>& grid) {
    if (!given.object.is_none()) grid = surface_from(given.array());
  }

  template <class Struct>
  [[nodiscard]] bool is(const Given& given) const {
    const nb::object type = package_.attr(kClass<Struct>);
    return PyObject_TypeCheck(given.object.ptr(), reinterpret_cast<PyTypeObject*>(type.ptr())) != 0;
  }

 private:
  template <Modelled Struct>
  void read_members(const Given& given, Struct& record) {
    if (!is<Struct>(given)) given.expect(std::string("a ") + kClass<Struct>);
    members(record, [&](const char* name, auto&& member) { read(given.member(name), member); });
  }

  nb::object package_ = nb::module_::import_("warfield");
  ScenarioNames names_;
  int rules_version_ = 1;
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
  ModelReader(names).read({nb::borrow(action), "action"}, order.action, " RegimentOrder");
  return order;
}

bool is_regiment_order(const PyAction& action) { return ModelReader().is<RegimentOrder>({nb::borrow(action), ""}); }

RegimentOrder regiment_order_from(const PyAction& action, const ScenarioNames& names, const char* place) {
  RegimentOrder order;
  ModelReader(names).read({nb::borrow(action), place}, order);
  return order;
}

Shape shape_from(const PyShape& shape) {
  const Given given{nb::borrow(shape), "shape"};
  if (Area area; nb::try_cast(shape, area)) return area;
  if (ModelReader reader; reader.is<DeploymentArc>(given)) {
    DeploymentArc arc;
    reader.read(given, arc);
    return arc;
  }
  if (nb::cast<int>(Function("numpy", "ndim")(given.object)) != 2) {
    given.expect("(x, y, width, height), a DeploymentArc, or a polygon's corners as rows of (x, y)");
  }
  return cells_from(given.array(), "shape");
}

}  // namespace wf::python
