// Scenarios and orders as the plain classes of warfield/_scenario.py, _settings.py and _orders.py, and back.
#pragma once

#include <nanobind/stl/variant.h>

#include "convert.hpp"

namespace wf::python {

/// The types are checked when the object is read, so that the error can name the member at fault.
class PyScenario : public nb::object {
 public:
  NB_OBJECT_DEFAULT(PyScenario, object, "Scenario", is_anything)
};
class PyAction : public nb::object {
 public:
  NB_OBJECT_DEFAULT(PyAction, object, "Action", is_anything)
};

/// A faction or a kind, by its index or its name.
using Named = std::variant<int, std::string>;

/// What the factions and the kinds of a scenario are called.
struct ScenarioNames {
  ScenarioNames() = default;
  explicit ScenarioNames(const Scenario& scenario)
      : factions(column(scenario.factions, &Faction::name)), kinds(column(scenario.kinds, &UnitKind::name)) {}

  /// These throw for an unknown name. An index is left for the battle to check.
  [[nodiscard]] int faction(const Named& named) const;
  [[nodiscard]] int kind(const Named& named) const;

  std::vector<std::string> factions;
  std::vector<std::string> kinds;
};

PyScenario scenario_to_python(Scenario scenario);
/// The keywords of `Scenario.__init__`, but for the map.
Columns settings_to_python(Scenario scenario);
Scenario scenario_from(const PyScenario& scenario);
Order order_from(const Named& faction, const PyAction& action, const ScenarioNames& names);

}  // namespace wf::python
