// A scenario's regiments, and the orders to them.
#include "host/battle/cells.hpp"
#include "host/battle/regiments/bearing.hpp"
#include "host/battle/regiments/deployment.hpp"
#include "host/battle/regiments/formation.hpp"
#include "host/battle/scenario/check.hpp"
#include "host/battle/scenario/ground.hpp"
#include "host/battle/scenario/parts.hpp"
#include "host/fields/checks.hpp"
#include "host/maps/files/text.hpp"

namespace wf::detail {
namespace {

/// Degrees, or a point of the compass.
std::optional<int> facing_in(const TomlValue& table) {
  const std::optional<TomlValue> facing = table.find("facing");
  if (!facing) return std::nullopt;
  if (!facing->is_text()) return static_cast<int>(facing->integer(-360, 360));
  return 45 * static_cast<int>(facing->one_of(
                  {"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}));
}

/// The `tick` and the `when` of an order, or of a reinforcement's `arrives`.
Trigger read_trigger(const TomlValue& table, const Scenario& scenario) {
  Trigger trigger;
  const std::optional<TomlValue> when = table.find("when");
  const std::optional<TomlValue> tick = table.find("tick");
  if (!when && !tick) table.fail(table.key() + " lacks the key \"tick\", or \"when\" for a trigger");
  if (tick) trigger.tick = tick->integer(0, INT32_MAX);
  if (const auto watched = table.find("watch")) trigger.regiment = watched->index_in(scenario.regiments);
  table.read("delay", trigger.delay);
  if (when && when->is_text()) {
    const std::string name = files::lowered(when->text());
    if (name == "losses" || name == "enters" || name == "enemy_enters") {
      when->fail(fmt::format("{0} needs a value: write when = {{ {0} = ... }}", name));
    }
    trigger.type = when->one_of({"contact", "rout"}) == 0 ? Trigger::Type::contact : Trigger::Type::rout;
  } else if (when) {
    when->allow({"losses", "enters", "enemy_enters"});
    const TomlValue what = when->one_entry_of({"losses", "enters", "enemy_enters"});
    if (what.key() == "losses") {
      trigger.type = Trigger::Type::losses;
      trigger.percent = static_cast<int>(what.integer(1, 100));
    } else {
      trigger.type = what.key() == "enters" ? Trigger::Type::enters : Trigger::Type::enemy_enters;
      trigger.area = what.area();
    }
  }
  if (trigger.regiment && (trigger.type == Trigger::Type::tick || trigger.type == Trigger::Type::enemy_enters)) {
    table.at("watch").fail("watch names the regiment whose contact, losses, rout or entering it waits for");
  }
  table.with_location([&] { check_trigger(trigger, scenario, static_cast<int>(scenario.regiments.size())); });
  return trigger;
}

/// Places regiments, each on cells that those before it have left.
class Deployer {
 public:
  explicit Deployer(const Scenario& scenario) : maps_(scenario), taken_(scenario.map.size()) {}

  void deploy(const TomlValue& entry, const TomlValue& where, Regiment& regiment) {
    std::optional<int> count;
    if (const auto given = entry.find("count")) count = static_cast<int>(given->integer(1, kMaxCount));
    const Grid<Cost>& map = maps_[regiment.kind];
    if (where.key() == "at") {
      regiment.cells = in_formation(entry, regiment, static_cast<int>(entry.at("count").integer(1, kMaxCount)));
    } else {
      std::vector<Cell> cells = read_shape(where, map.size());
      std::erase_if(cells, [&](Cell at) { return map[at] == kWall || (taken_[at] != 0 && !regiment.arrives); });
      regiment.cells = entry.with_location([&] { return spread_over(std::move(cells), count); });
    }
    if (regiment.cells.empty()) entry.fail("there is no room for the regiment there");
    units_ += regiment.cells.size();
    entry.with_location([&] { check_count(units_, "units"); });
    for (const Cell at : regiment.cells) taken_[at] |= regiment.arrives ? 0 : 1;
  }

 private:
  std::vector<Cell> in_formation(const TomlValue& entry, const Regiment& regiment, int count) {
    const Grid<Cost>& map = maps_[regiment.kind];
    const Cell middle = entry.at("at").cell();
    entry.at("at").with_location([&] { checked_cell(middle, map.size(), "the cell"); });
    if (!regiment.facing) entry.fail("a regiment that is placed by at needs a facing");
    const kernels::Frame frame = kernels::Frame::of(middle, vector_of(*regiment.facing));
    const Formation formation = has_own_shape(regiment.formation) ? regiment.formation : Formation::line;
    std::vector<Cell> wanted = FormationLayout(formation, count, regiment.files).stations();
    for (Cell& at : wanted) at = frame.cell_of(at);
    return fit_in(map, wanted,
                  [&](Area area) { return regiment.arrives ? Grid<std::uint8_t>(area.size) : cropped(taken_, area); });
  }

  KindMaps maps_;
  Grid<std::uint8_t> taken_;
  std::size_t units_ = 0;
};

std::vector<Cell> waypoints_in(const TomlValue& to) {
  const std::vector<TomlValue> items = to.list();
  if (items.empty() || !items.front().is_list()) return {to.cell()};
  std::vector<Cell> cells(items.size());
  std::ranges::transform(items, cells.begin(), &TomlValue::cell);
  return cells;
}

}  // namespace

void read_regiments(const std::vector<TomlValue>& factions, Scenario& scenario) {
  // A trigger may name a regiment that comes later in the file, so the names are read first.
  std::vector<TomlValue> entries;
  for (int faction = 0; faction < std::ssize(factions); ++faction) {
    for (const TomlValue& entry : factions[faction].list_at("regiments")) {
      entry.allow({"name", "kind", "count", "at", "area", "arc", "polygon", "formation", "facing", "files", "stance",
                   "morale", "arrives"});
      if (entries.size() == kMaxRegiments) entry.fail(fmt::format("there are more than {} regiments", kMaxRegiments));
      scenario.regiments.push_back({entry.at("name").text(), faction, entry.at("kind").index_in(scenario.kinds)});
      entries.push_back(entry);
    }
  }
  if (entries.empty()) return;
  Deployer deployer(scenario);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const TomlValue& entry = entries[index];
    Regiment& regiment = scenario.regiments[index];
    const TomlValue where = entry.one_entry_of({"at", "area", "arc", "polygon"});
    regiment.formation = where.key() == "at" || where.key() == "area" ? Formation::line : Formation::present;
    if (const auto formation = entry.find("formation"))
      regiment.formation = formation->named<Formation>(kFormationNames);
    if (const auto stance = entry.find("stance")) regiment.stance = stance->named<Stance>(kStanceNames);
    regiment.facing = facing_in(entry);
    entry.read("files", regiment.files);
    entry.read("morale", regiment.morale);
    if (const auto arrives = entry.find("arrives"); arrives && arrives->is_table()) {
      arrives->allow({"tick", "when", "watch", "delay"});
      regiment.arrives = read_trigger(*arrives, scenario);
    } else if (arrives) {
      if (arrives->is_text())
        arrives->fail("arrives is a tick, or a table such as { when = \"contact\", watch = \"NAME\" }");
      regiment.arrives = {.tick = arrives->integer(0, INT32_MAX)};
    }
    entry.with_location([&] { check_regiment(regiment, scenario, static_cast<int>(entries.size())); });
    deployer.deploy(entry, where, regiment);
  }
}

void read_regiment_order(const TomlValue& entry, Scenario& scenario) {
  entry.allow({"tick", "when", "watch", "delay", "regiment", "manoeuvre", "to", "target", "facing", "formation",
               "files", "stance", "queued"});
  const TomlValue named = entry.at("regiment");
  if (scenario.regiments.empty()) named.fail("the scenario lists no regiments");
  const Trigger when = read_trigger(entry, scenario);
  RegimentOrder order;
  if (const auto manoeuvre = entry.find("manoeuvre")) order.manoeuvre = manoeuvre->named<Manoeuvre>(kManoeuvreNames);
  if (const auto to = entry.find("to")) order.waypoints = waypoints_in(*to);
  if (const auto target = entry.find("target")) order.target = target->index_in(scenario.regiments);
  if (const auto formation = entry.find("formation")) order.formation = formation->named<Formation>(kFormationNames);
  if (const auto stance = entry.find("stance")) order.stance = stance->named<Stance>(kStanceNames);
  order.facing = facing_in(entry);
  entry.read("files", order.files);
  entry.read("queued", order.queued);
  for (const TomlValue& name : named.is_list() ? named.list() : std::vector{named}) {
    order.regiment = name.index_in(scenario.regiments);
    entry.with_location([&] {
      check_regiment_order(order, scenario);
      check_order_suits_regiment(order, scenario);
      check_range("the number of orders to regiments", std::ssize(scenario.regiment_orders) + 1, 0, kMaxRegimentOrders);
    });
    scenario.regiment_orders.push_back({when, order});
  }
}

}  // namespace wf::detail
