#include "battle.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;
using Overrides = std::optional<nb::typed<nb::mapping, nb::str, nb::any>>;

ScenarioOptions options_of(std::optional<std::uint64_t> seed, const Overrides& settings,
                           std::optional<int> rules_version) {
  ScenarioOptions options{.seed = seed, .rules_version = rules_version};
  if (!settings) return options;
  for (const nb::handle item : nb::borrow<nb::dict>(Function("builtins", "dict")(*settings)).items()) {
    const nb::object value = Function("warfield._toml", "value")(item[1]);
    options.settings.push_back({nb::cast<std::string>(nb::str(item[0])), nb::cast<std::string>(value)});
  }
  return options;
}

}  // namespace

void bind_scenario(nb::module_& module) {
  module.attr("LATEST_RULES_VERSION") = kLatestRulesVersion;
  module.def(
      "default_settings", [](int rules_version) { return settings_to_python(default_scenario(rules_version)); },
      "rules_version"_a);
  module.def(
      "skirmish",
      [](const ArrayLike& costs, int units, std::uint64_t seed, int rules_version, std::optional<double> scale,
         const std::optional<ArrayLike>& elevation, const std::optional<ArrayLike>& opacity) {
        Landscape land{map_from(costs, scale), elevation ? elevation_from(*elevation) : Grid<Elevation>(),
                       opacity ? opacity_from(*opacity) : Grid<Opacity>()};
        return scenario_to_python(
            without_gil([&] { return skirmish_on(std::move(land), units, seed, rules_version); }));
      },
      "costs"_a, "units"_a, "seed"_a = 1, nb::kw_only(), "rules_version"_a = 1, "scale"_a = nb::none(),
      "elevation"_a = nb::none(), "opacity"_a = nb::none(),
      "Two equal armies, 'red' and 'blue', at far ends of a map. `elevation` and `opacity` are as for a `Terrain`;\n"
      "version 1 of the rules makes no use of them, and leaves them out.");
  module.def(
      "load_scenario",
      [](const std::filesystem::path& file, std::optional<std::uint64_t> seed, const Overrides& settings,
         std::optional<int> rules_version) {
        existing(file);
        const ScenarioOptions options = options_of(seed, settings, rules_version);
        return scenario_to_python(without_gil([&] { return load_scenario(file, options); }));
      },
      "file"_a, nb::kw_only(), "seed"_a = nb::none(), "settings"_a = nb::none(), "rules_version"_a = nb::none(),
      "Reads a TOML file. `settings` changes its values, as in {'factions.red.weights.threat': 1}.");
  module.def(
      "parse_scenario",
      [](const std::string& text, const std::filesystem::path& file, std::optional<std::uint64_t> seed,
         const Overrides& settings, std::optional<int> rules_version) {
        const ScenarioOptions options = options_of(seed, settings, rules_version);
        return scenario_to_python(without_gil([&] { return parse_scenario(text, file, options); }));
      },
      "text"_a, "file"_a = "the scenario", nb::kw_only(), "seed"_a = nb::none(), "settings"_a = nb::none(),
      "rules_version"_a = nb::none(), "The same from text, as if it stood in `file`.");
}

}  // namespace wf::python
