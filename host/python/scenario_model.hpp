// Scenarios and orders as the plain classes of warfield/_scenario.py, _settings.py, _orders.py and _regiments.py, and
// back.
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
  NB_OBJECT_DEFAULT(PyAction, object, "Action | RegimentOrder", is_anything)
};
class PyShape : public nb::object {
 public:
  NB_OBJECT_DEFAULT(PyShape, object, "DeploymentArc | numpy.typing.ArrayLike", is_anything)
};

/// A faction, a kind or a regiment, by its index or its name.
using Named = std::variant<int, std::string>;

/// What the factions, the kinds and the regiments of a scenario are called.
struct ScenarioNames {
  ScenarioNames() = default;
  explicit ScenarioNames(const Scenario& scenario)
      : factions(column(scenario.factions, &Faction::name)),
        kinds(column(scenario.kinds, &UnitKind::name)),
        regiments(column(scenario.regiments, &Regiment::name)) {}

  /// These throw for an unknown name. An index is left for the battle to check.
  [[nodiscard]] int faction(const Named& named) const;
  [[nodiscard]] int kind(const Named& named) const;

  std::vector<std::string> factions;
  std::vector<std::string> kinds;
  std::vector<std::string> regiments;
};

/// An area, an arc or the corners of a polygon.
using Shape = std::variant<Area, DeploymentArc, std::vector<Cell>>;

PyScenario scenario_to_python(Scenario scenario);
/// The keywords of `Scenario.__init__`, but for the map.
Columns settings_to_python(Scenario scenario);
Scenario scenario_from(const PyScenario& scenario);
Order order_from(const Named& faction, const PyAction& action, const ScenarioNames& names);
bool is_regiment_order(const PyAction& action);
/// `place` is what messages call it.
RegimentOrder regiment_order_from(const PyAction& action, const ScenarioNames& names, const char* place);
Shape shape_from(const PyShape& shape);

}  // namespace wf::python
