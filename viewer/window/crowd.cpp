// What the window draws of a crowd: its agents, their goals, and the panel that counts them.
#include <cmath>

#include "layout.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

using namespace layout;

constexpr float kLeastAgentPixels = 2.5F;  // Across.
constexpr float kLeastPixelsWithNose = 12;

void add_sprites(const Frame& frame, const ShownAgent& shown, std::vector<Sprite>& sprites) {
  const Agent& agent = shown.agent;
  const Point velocity{agent.velocity.x, agent.velocity.y};
  const float behind = frame.scene.paused ? 0 : 1 - frame.phase;
  const Point centre = frame.camera.pixel_of(Point{agent.position.x, agent.position.y} - velocity * behind);
  const float across = std::max(2 * agent.radius * frame.camera.zoom(), kLeastAgentPixels * frame.scale);
  const bool held_up = shown.status == AgentStatus::jammed || shown.status == AgentStatus::stranded;
  Sprite disc{.centre = centre,
              .size = across / kDiscShare,
              .shape = kAgentShape,
              .health = -1,
              .halo = is_selected(frame.scene, shown.id) ? 1.0F : 0.0F,
              .opacity = shown.status == AgentStatus::squeezing ? 0.5F : 1,
              .colour = faction_colour(agent.team % kMaxFactions),
              .whiten = static_cast<std::uint8_t>(held_up ? 110 : 0)};
  sprites.push_back(disc);
  if (across < kLeastPixelsWithNose * frame.scale || agent.speed == 0) return;

  // A dot that lies further from the centre as the agent goes faster.
  disc.centre = centre + velocity * (0.27F * across / std::max(agent.speed, std::hypot(velocity.x, velocity.y)));
  disc.size *= 0.25F;
  disc.halo = 0;
  disc.whiten = 220;
  sprites.push_back(disc);
}

void draw_team_row(const Frame& frame, int team, std::size_t agents) {
  ImGui::PushID(team);
  if (ImGui::Selectable("")) frame.send(PickFaction{team});
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("Choose this team");
  ImGui::PopID();
  ImGui::SameLine(0, 0);
  swatch(faction_colour(team % kMaxFactions));
  row(fmt::format("team {}", team), with_commas(static_cast<std::int64_t>(agents)));
}

}  // namespace

std::vector<Sprite> agent_sprites_of(const Frame& frame) {
  std::vector<Sprite> sprites;
  for (const bool flying : {false, true}) {
    for (const ShownAgent& shown : frame.scene.crowd->agents) {
      if (shown.agent.flying == flying) add_sprites(frame, shown, sprites);
    }
  }
  return sprites;
}

void draw_goals(const Frame& frame) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const float radius = std::max(0.7F * frame.camera.zoom(), 7 * frame.scale);
  for (const Cell goal : frame.scene.crowd->goals) {
    const ImVec2 centre = vec(frame.camera.pixel_of(middle_of(goal)));
    list.AddCircle(centre, radius, im_colour(kBlack, 0.8F), 0, 5 * frame.scale);
    list.AddCircle(centre, radius, im_colour(kGlow), 0, 3 * frame.scale);
  }
}

void draw_crowd_panel(Frame& frame) {
  const CrowdDetails& crowd = *frame.scene.crowd;
  const Point window = frame.camera.window();
  const float room = window.y - draw_minimap(frame) - (kTopBar + 3 * kGap) * frame.scale;
  const Panel panel(frame, "crowd", {window.x - kGap * frame.scale, (kTopBar + kGap) * frame.scale},
                    {kRightSide * frame.scale, 0}, {1, 0}, room);
  if (bool avoids = crowd.avoids_jams; ImGui::Checkbox("Avoid jams (J)", &avoids)) frame.send(ToggleJams{});
  ImGui::Separator();
  for (std::size_t status = 0; status < crowd.statuses.size(); ++status)
    row(kAgentStatusNames.at(status), with_commas(static_cast<std::int64_t>(crowd.statuses[status])));
  ImGui::Separator();
  note(frame.scene.device);
  row("a step", fmt::format("{:.2f} ms", crowd.step_seconds * 1000));
  ImGui::Separator();
  for (int team = 0; team < std::ssize(crowd.teams); ++team) {
    if (crowd.teams[team] > 0) draw_team_row(frame, team, crowd.teams[team]);
  }
}

}  // namespace wf::view
