// The panel of the selected unit or cell.
#include "layout.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

using namespace layout;

/// Draws a table with a row for each term and a column for each potential.
void draw_terms(const std::vector<std::pair<const char*, CellPotential>>& columns, float scale) {
  const auto line = [&](const std::string& label, Colour colour, const auto& entry_of) {
    text(label, kDim);
    float right = ImGui::GetWindowContentRegionMax().x - static_cast<float>(columns.size() - 1) * 48 * scale;
    for (const auto& column : columns) {
      const std::string entry = entry_of(column);
      ImGui::SameLine(std::exchange(right, right + 48 * scale) - ImGui::CalcTextSize(entry.c_str()).x);
      text(entry, colour);
    }
  };
  line("potential", kDim, [](const auto& column) { return std::string(column.first); });
  for (const auto& term : {std::pair{"support", &CellPotential::support},
                           {"friends", &CellPotential::friends},
                           {"enemies", &CellPotential::enemies},
                           {"ground", &CellPotential::ground},
                           {"near", &CellPotential::near}}) {
    line(std::string("  ") + term.first, kWhite,
         [&](const auto& column) { return fmt::format("{:.4g}", column.second.*term.second); });
  }
  line("  total", kAccent, [](const auto& column) { return fmt::format("{:.4g}", column.second.total()); });
}

std::string next_action_of(const Intention& intention) {
  if (intention.target) return fmt::format("strike unit {}", *intention.target);
  if (intention.step) return fmt::format("{} to {}", intention.flees ? "flee" : "step", text_of(*intention.step));
  return "stay";
}

void draw_unit(const Frame& frame, const UnitDetails& details) {
  constexpr const char* kActivities[] = {"no order", "fleeing", "halted", "on an errand", "in a group"};
  const Unit& unit = details.unit;
  const UnitKind& kind = frame.info.kinds[unit.kind];
  swatch(faction_colour(unit.faction));
  text(fmt::format("{} {} {}", frame.info.factions[unit.faction].name, kind.name, unit.id), kAccent);
  row("health", fmt::format("{} of {}", unit.health, kind.health));
  row("damage, armour, range", fmt::format("{}, {}, {}", kind.damage, kind.armour, kind.range));
  row("at " + text_of(unit.cell), kActivities[static_cast<int>(unit.activity)]);
  row("next", next_action_of(details.intention));
  ImGui::Separator();
  std::vector<std::pair<const char*, CellPotential>> columns{{"here", details.here}};
  if (details.at_goal) columns.emplace_back("goal", *details.at_goal);
  draw_terms(columns, frame.scale);
}

void draw_cell(const Frame& frame, const CellDetails& details) {
  const std::vector<Faction>& factions = frame.info.factions;
  text("Cell " + text_of(details.cell), kAccent);
  row("terrain", details.cost == kWall ? "wall" : fmt::format("costs {}", details.cost));
  row("owner", details.owner ? factions[*details.owner].name : "nobody");
  for (int faction = 0; faction < std::ssize(factions); ++faction) {
    swatch(faction_colour(faction));
    row(factions[faction].name + " influence", with_commas(details.influence[faction]));
  }
  if (!details.unit) return;
  ImGui::Separator();
  const std::string whose = fmt::format("for unit {}", *details.unit);
  draw_terms({{whose.c_str(), details.potential}}, frame.scale);
}

}  // namespace

void draw_inspector(Frame& frame) {
  const Scene& scene = frame.scene;
  const bool of_unit = std::holds_alternative<UnitSelected>(scene.mode) && scene.focus;
  if (!of_unit && !scene.cell) return;
  const float height = frame.camera.window().y;
  const Panel panel(frame, "inspector", {kGap * frame.scale, height - kGap * frame.scale}, {kLeftSide * frame.scale, 0},
                    {0, 1}, height * 0.48F - (kTopBar + 3 * kGap) * frame.scale);
  of_unit ? draw_unit(frame, *scene.focus) : draw_cell(frame, *scene.cell);
}

}  // namespace wf::view
