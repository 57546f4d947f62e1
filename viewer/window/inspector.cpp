// The panel of the selected unit, cell or regiments.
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
  kind_icon(frame, unit.faction, unit.kind);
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
    swatch(frame.info.palette.faction(faction));
    row(factions[faction].name + " influence", with_commas(details.influence[faction]));
  }
  if (!details.unit) return;
  ImGui::Separator();
  const std::string whose = fmt::format("for unit {}", *details.unit);
  draw_terms({{whose.c_str(), details.potential}}, frame.scale);
}

std::string activity_of(const RegimentStatus& status) {
  constexpr std::array kActivities{"no order",      "marching", "advancing", "holding",
                                   "giving ground", "charging", "pursuing"};
  if (status.condition == RegimentCondition::routing) return "routing";
  return status.in_contact ? "fighting" : kActivities[static_cast<std::size_t>(status.manoeuvre)];
}

void draw_selected_regiments(const Frame& frame) {
  const std::vector<Banner>& selected = frame.scene.selected;
  if (selected.size() > 1) {
    text(fmt::format("{} regiments", selected.size()), kAccent);
    for (const Banner& regiment : selected) {
      kind_icon(frame, regiment.status.faction, regiment.status.kind);
      row(regiment.status.name, with_commas(regiment.status.alive));
    }
    return;
  }
  const RegimentStatus& status = selected.front().status;
  kind_icon(frame, status.faction, status.kind);
  text(status.name, kAccent);
  row(frame.info.kinds[status.kind].name,
      with_commas(status.alive) + " of " + with_commas(status.alive + status.fallen));
  if (frame.info.rules.morale) row("morale", fmt::format("{} of {}", status.morale, status.full_morale));
  if (frame.info.rules.accounts) row("kills", with_commas(status.kills));
  const char* formation = kFormationNames[static_cast<std::size_t>(status.formation)];
  row("formation",
      status.formation == Formation::none ? "none" : fmt::format("{}, {} × {}", formation, status.width, status.depth));
  row("now", activity_of(status));
}

}  // namespace

void draw_inspector(Frame& frame) {
  const Scene& scene = frame.scene;
  if (!frame.inspects()) return;
  const float height = frame.camera.window().y;
  const Panel panel(frame, "inspector", {kGap * frame.scale, height - kGap * frame.scale}, {kLeftSide * frame.scale, 0},
                    {0, 1}, height * 0.48F - (kTopBar + 3 * kGap) * frame.scale);
  if (scene.cell) return draw_cell(frame, *scene.cell);
  if (!scene.selected.empty()) return draw_selected_regiments(frame);
  if (scene.focus) draw_unit(frame, *scene.focus);
}

}  // namespace wf::view
