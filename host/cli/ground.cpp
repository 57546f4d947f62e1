#include "ground.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report.hpp"

namespace wf::cli {

Flag SourceFlags::declare(Flags& flags, std::string_view columns) {
  const Flag sources = flags.file("--sources", file_, fmt::format("A CSV file with the columns {}", columns));
  flags.text("--faction", faction_, "Count only this faction's sources (default: all)").needs(sources);
  return sources;
}

std::optional<std::vector<Source>> SourceFlags::load(Size map) const {
  if (file_.empty()) return std::nullopt;
  return load_sources(file_, map, faction_);
}

std::optional<std::vector<Source>> SourceFlags::load_as_viewers(Size map) const {
  if (file_.empty()) return std::nullopt;
  return load_viewers(file_, map, faction_);
}

void ThreatFlags::declare(Flags& flags) {
  const Flag sources = sources_.declare(flags);
  const auto accept = [this](const std::string& text) {
    weight_ = parse_number<double>(text).value_or(NAN);
    return std::abs(weight_) <= kMaxWeight;
  };
  flags
      .custom("--weight", "W", fmt::format("a number from {} to {}", -kMaxWeight, kMaxWeight), accept,
              "Add W times the sources' influence to the costs (default 1)")
      .needs(sources);
}

std::optional<Threat> ThreatFlags::load(Size map) const {
  std::optional<std::vector<Source>> sources = sources_.load(map);
  if (!sources) return std::nullopt;
  return Threat{std::move(*sources), weight_};
}

Ground::Ground(const Device& device, const Grid<Cost>& map, const std::optional<Threat>& threat,
               const Movement& movement)
    : terrain_(movement.terrain_of(device, map)), mover_(movement.mover), costs_(movement.costs_on(terrain_)) {
  if (!threat) return;
  const Grid<Cost> bare = costs_.read();
  influence_.emplace(terrain_, movement.influence_options()).spread(threat->sources);
  costs_.blend({{*influence_, threat->weight}});
  const auto felt = [](Influence value) { return value != 0; };
  if (threat->weight == 0 || costs_.read() != bare) return;
  if (const Grid<Influence> influence = influence_->read(); std::ranges::none_of(influence.values(), felt)) return;
  warn(
      fmt::format("--weight {} changes no cost, since costs are whole numbers from 1 up; make room for it with "
                  "--scale, such as --scale 100, and multiply the weight by as much",
                  threat->weight));
}

Picture Ground::picture() const {
  const Grid<Cost> map =
      CostMap(terrain_, {.surface_costs = mover_.surface_costs, .max_slope = mover_.max_slope}).read();
  Picture drawn(map);
  drawn.draw_elevation(terrain_.read_elevation(), map);
  if (influence_) drawn.draw_influence(influence_->read());
  return drawn;
}

}  // namespace wf::cli
