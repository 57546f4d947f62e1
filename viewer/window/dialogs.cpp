// What appears over the map: the notices, the help, the list of examples and the summary of a battle that has ended.
#include "layout.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

using namespace layout;

constexpr double kNoticeSeconds = 4;
constexpr Colour kError{255, 130, 120};

bool shows_summary(const Frame& frame) {
  return frame.scene.ending != Ending::none && frame.settings.summary && frame.settings.panels;
}

std::string hint_for(const Frame& frame) {
  if (!frame.scene.outcome.empty()) return shows_summary(frame) ? "" : frame.scene.outcome;
  const Mode& mode = frame.scene.mode;
  if (std::holds_alternative<CardSelected>(mode)) {
    return frame.info.rules.own_ground ? "Click a free cell on or beside your ground to summon. Escape cancels."
                                       : "Click a free cell to summon. Escape cancels.";
  }
  if (std::holds_alternative<BrushSelected>(mode)) return "Drag over the map. Escape puts the brush down.";
  if (const auto* group = std::get_if<GroupSelected>(&mode)) {
    return fmt::format("Click where these {} should go.", with_commas(std::ssize(group->units)));
  }
  if (frame.commands_regiments()) return "Right click: go or attack. Right drag: draw up a line. Shift: queue it.";
  if (frame.info.crowd) {
    return frame.scene.paused && frame.scene.tick == 0 ? "Paused. Space starts the crowd. Click to set a goal." : "";
  }
  if (!frame.scene.paused || frame.scene.tick != 0) return "";
  const Faction* const own = frame.info.player ? &frame.info.factions[*frame.info.player] : nullptr;
  const bool has_goal = own != nullptr && own->objective && own->stance != Stance::hold;
  return std::string(has_goal ? "Bring your units to the flag of your own colour. " : "Paused. ") +
         "Space starts the battle, and H shows the controls.";
}

/// A label, and entries that end at even steps from the right edge.
void draw_columns(const std::string& label, Colour colour, const std::vector<std::string>& entries, float scale) {
  constexpr float kColumn = 76;
  text(label, colour);
  float right = ImGui::GetWindowContentRegionMax().x - static_cast<float>(entries.size()) * kColumn * scale;
  for (const std::string& entry : entries) {
    right += kColumn * scale;
    ImGui::SameLine(right - ImGui::CalcTextSize(entry.c_str()).x);
    text(entry, colour);
  }
}

/// Only regiments know how many of a kind are left, and whom they have killed.
void draw_losses(const Frame& frame, int faction) {
  const FactionStatus& status = frame.scene.factions[faction];
  const auto count = [](std::size_t number) { return with_commas(static_cast<std::int64_t>(number)); };
  ImGui::Separator();
  swatch(frame.info.palette.faction(faction));
  draw_columns(status.name, kWhite, {count(status.alive), count(status.fallen), "", count(status.territory)},
               frame.scale);
  for (const KindTally& tally : frame.scene.tallies) {
    if (tally.faction != faction) continue;
    std::vector<std::string> entries{"", with_commas(tally.fallen), "", ""};
    for (const KindAccount& account : frame.scene.accounts) {
      if (account.faction != faction || account.kind != tally.kind) continue;
      entries[0] = with_commas(account.alive);
      if (frame.info.rules.accounts) entries[2] = with_commas(account.kills);
    }
    kind_icon(frame, faction, tally.kind);
    draw_columns(frame.info.kinds[tally.kind].name, kDim, entries, frame.scale);
  }
}

}  // namespace

// These take no clicks, so they are drawn on the map rather than as panels.
void draw_notices(Frame& frame) {
  float y = (kTopBar + kGap) * frame.scale;
  const auto banner = [&](const std::string& content, Colour colour) {
    if (content.empty()) return;
    const float wrap = frame.camera.window().x / 2;
    const Point size = point(ImGui::CalcTextSize(content.c_str(), nullptr, false, wrap));
    const Point padding = Point{12, 6} * frame.scale;
    const Point corner{(frame.camera.window().x - size.x) / 2, y + padding.y};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(vec(corner - padding), vec(corner + size + padding), im_colour(kBlack, 0.88F), 6 * frame.scale);
    list.AddText(nullptr, 0, vec(corner), im_colour(colour), content.c_str(), nullptr, wrap);
    y += size.y + 3 * padding.y;
  };
  if (!frame.loader.error().empty()) banner(frame.loader.error() + "\nMend the file, or press Escape.", kError);
  if (frame.loader.loading()) banner("Opening...", kWhite);
  if (frame.settings.panels) banner(hint_for(frame), kWhite);
  if (seconds_since(frame.scene.noticed_at) < kNoticeSeconds) banner(frame.scene.notice, kAccent);
}

void draw_help(Frame& frame) {
  using Control = std::pair<const char*, const char*>;
  constexpr Control kOfCrowd[] = {
      {"Click a cell", "send the chosen agents there, or all"},
      {"Drag a box, or click a team", "choose agents"},
      {"Shift with a goal", "keep the choice, for another goal"},
      {"X", "stop the chosen agents, or all"},
      {"J", "avoid jams, or cease to"},
      {"Space, N, + and -", "pause, one step, speed"},
  };
  constexpr Control kOfBattle[] = {
      {"Click a banner, or drag a box", "choose regiments; Shift adds"},
      {"Regiments, then a right click", "go there, or attack; Shift queues"},
      {"Regiments, then a right drag", "draw them up along that line"},
      {"C", "their next formation"},
      {"Ctrl with a click or a box", "choose units of a regiment"},
      {"Click a unit or a cell", "open its panel; again to close it"},
      {"A unit, then a cell", "go there"},
      {"A unit, then another", "follow a friend, or attack an enemy"},
      {"Drag a box, then click a cell", "move the group"},
      {"A card, then a cell", "summon"},
      {"Shift with an order", "keep the choice, for another order"},
      {"X", "halt the chosen unit or regiments"},
      {"0 to 9, P, T, V, Z; F", "an overlay, and whose it is"},
      {"K, Y", "banners, fog"},
      {"F5, F3, G", "save, the profiler, CPU or GPU"},
      {"Page Up, Page Down, Shift N", "last event, next event, a tick back"},
      {"Space, N, + and -", "pause, one tick, speed"},
  };
  constexpr Control kOfBoth[] = {
      {"B, E", "paint walls, erase walls"},
      {"Escape, right click", "cancel"},
      {"Wheel", "zoom"},
      {"Middle or right drag, arrows, W A S D", "pan"},
      {"Home", "show the whole map"},
      {"Tab", "hide the panels"},
      {"O, R, Ctrl Q", "open an example, start again, leave"},
      {"H, F1", "show or hide this"},
  };
  const Panel panel(frame, "help", frame.camera.window() * 0.5F, {480 * frame.scale, 0}, {0.5F, 0.5F},
                    frame.camera.window().y);
  text("Controls", kAccent);
  ImGui::Separator();
  using List = std::span<const Control>;
  for (const List controls : {frame.info.crowd ? List(kOfCrowd) : List(kOfBattle), List(kOfBoth)}) {
    for (const auto& [keys, meaning] : controls) row(keys, meaning);
  }
}

void draw_examples(Frame& frame, std::span<const Example> examples) {
  const Point corner{frame.camera.window().x - kGap * frame.scale, (kTopBar + kGap) * frame.scale};
  const Panel panel(frame, "examples", corner, {kRightSide * frame.scale, 0}, {1, 0},
                    frame.camera.window().y - corner.y);
  for (const Example& example : examples) {
    if (ImGui::Selectable(example.file.stem().string().c_str())) {
      frame.loader.open(example.file);
      frame.settings.examples = false;
    }
    if (!ImGui::IsItemHovered() || example.summary.empty()) continue;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(kDialogWidth * frame.scale);
    text(example.summary);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
  }
  if (examples.empty()) note("The examples are not installed.");
  ImGui::Separator();
  note("Or drop a scenario, a save, a replay or a map on the window.");
}

void draw_summary(Frame& frame) {
  constexpr std::array kHow{"", "by elimination", "at the objective", "by territory", "by a collapse", "by losses"};
  const Scene& scene = frame.scene;
  if (scene.ending == Ending::none) frame.settings.summary = true;
  if (!shows_summary(frame)) return;
  const float scale = frame.scale;
  const Point window = frame.camera.window();
  const Panel panel(frame, "summary", {window.x / 2, (kTopBar + 6 * kGap) * scale}, {kDialogWidth * scale, 0},
                    {0.5F, 0}, 0.75F * window.y);
  ListCanvas(ImGui::GetWindowDrawList()).text(point(ImGui::GetCursorScreenPos()), 22 * scale, scene.outcome, kAccent);
  ImGui::Dummy({0, 24 * scale});
  text(fmt::format("{}, after {} ticks", kHow[static_cast<std::size_t>(scene.ending)], with_commas(scene.tick)), kDim);
  const float third = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
  if (!frame.info.replay) {
    if (button("Rematch", "The same start, with other luck (Enter)", third)) frame.send(Restart{true});
    ImGui::SameLine();
  }
  if (button("Watch again", "The same battle, from its start", third)) {
    frame.post([first = scene.timeline.first](Session& session) {
      session.seek(first);
      session.pause(false);
    });
  }
  ImGui::SameLine();
  if (button("Close", "Escape", third)) frame.settings.summary = false;
  draw_columns("", kDim, {"left", "fallen", frame.info.rules.accounts ? "kills" : "", "ground"}, scale);
  for (int faction = 0; faction < std::ssize(scene.factions); ++faction) draw_losses(frame, faction);
}

}  // namespace wf::view
