// The top bar, the summon bar, and the notices and help that appear over the map.
#include "layout.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

using namespace layout;

constexpr double kNoticeSeconds = 4;

void draw_seek_slider(const Frame& frame, float width) {
  const auto [first, last] = *frame.info.replay;
  std::int64_t tick = frame.scene.tick;
  ImGui::SetNextItemWidth(std::max(width, 60 * frame.scale));
  const std::string label = fmt::format("tick {} of {}", with_commas(frame.scene.tick), with_commas(last));
  const bool moved = ImGui::SliderScalar("##seek", ImGuiDataType_S64, &tick, &first, &last, label.c_str(),
                                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  if (!moved) return;
  frame.runner.post([tick](Session& session) {
    session.pause(true);
    session.seek(tick);
  });
}

struct Card {
  std::string title;
  std::string subtitle;
  bool selected;
  bool affordable;
};

/// Returns whether the card was clicked, and stores the centre of its icon in `icon`.
bool draw_card(const Frame& frame, int id, const Card& card, Point& icon) {
  const Point size = Point{kCardWidth, kCardHeight} * frame.scale;
  const Point corner = point(ImGui::GetCursorScreenPos());
  ImGui::PushID(id);
  const bool clicked = ImGui::Button("", vec(size));
  ImGui::PopID();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(vec(corner), vec(corner + size), true);
  const auto centred = [&](const std::string& content, float y, Colour colour) {
    const float x = std::max((size.x - ImGui::CalcTextSize(content.c_str()).x) / 2, 2.0F);
    list.AddText(vec(corner + Point{x, y * frame.scale}), im_colour(colour), content.c_str());
  };
  centred(card.title, 34, card.affordable ? kWhite : kDim);
  centred(card.subtitle, 50, card.affordable ? kAccent : kDim);
  list.PopClipRect();
  if (card.selected)
    list.AddRect(vec(corner), vec(corner + size), im_colour(kAccent), 4 * frame.scale, 0, 2 * frame.scale);
  icon = corner + Point{size.x / 2, 19 * frame.scale};
  ImGui::SameLine(0, kCardGap * frame.scale);
  return clicked;
}

void draw_kind_card(Frame& frame, int index) {
  const UnitKind& kind = frame.info.kinds[index];
  const auto* card = std::get_if<CardSelected>(&frame.scene.mode);
  const bool affordable = kind.price <= frame.scene.factions[frame.scene.active_faction].funds;
  Point icon;
  if (draw_card(frame, index, {kind.name, with_commas(kind.price), card != nullptr && card->kind == index, affordable},
                icon)) {
    frame.send(PickCard{index});
  }
  if (ImGui::IsItemHovered()) {
    ImGui::SetTooltip("health %d, damage %d, armour %d, range %d", kind.health, kind.damage, kind.armour, kind.range);
  }
  if (!ImGui::IsItemVisible()) return;
  frame.icons.push_back(sprite_of(index, faction_colour(frame.scene.active_faction), icon, 28 * frame.scale));
  frame.icons.back().opacity = affordable ? 1 : 0.4F;
}

void draw_brush_card(const Frame& frame, bool builds) {
  const auto* brush = std::get_if<BrushSelected>(&frame.scene.mode);
  Point icon;
  const Card card{builds ? "wall" : "erase", builds ? "B" : "E", brush != nullptr && brush->builds == builds, true};
  if (draw_card(frame, builds ? -1 : -2, card, icon)) frame.send(PickBrush{builds});
  for (const Point brick : {Point{-12, -9}, Point{1, -9}, Point{-6, 0}}) {
    const ImVec2 first = vec(icon + brick * frame.scale);
    const ImVec2 last = vec(icon + (brick + Point{11, 7}) * frame.scale);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    builds ? list.AddRectFilled(first, last, im_colour(kDim)) : list.AddRect(first, last, im_colour(kDim));
  }
}

std::string hint_for(const Frame& frame) {
  const Mode& mode = frame.scene.mode;
  if (std::holds_alternative<CardSelected>(mode)) return "Click a free cell to summon. Escape cancels.";
  if (std::holds_alternative<BrushSelected>(mode)) return "Drag over the map. Escape puts the brush down.";
  if (const auto* group = std::get_if<GroupSelected>(&mode)) {
    return fmt::format("Click where these {} should go.", with_commas(std::ssize(group->units)));
  }
  if (frame.info.crowd) return frame.scene.paused && frame.scene.tick == 0 ? "Paused. Space starts the crowd." : "";
  if (!frame.scene.outcome.empty()) return frame.scene.outcome;
  return frame.scene.paused && frame.scene.tick == 0 ? "Paused. Space starts the battle, and H shows the controls."
                                                     : "";
}

}  // namespace

void draw_top_bar(Frame& frame) {
  const Scene& scene = frame.scene;
  const float scale = frame.scale;
  const char* tick = name_of_tick(scene);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  const Panel panel(frame, "top", {}, {frame.camera.window().x, kTopBar * scale});
  ImGui::PopStyleVar();
  if (button(scene.paused ? "Play###pause" : "Pause###pause", "Space", 64 * scale)) frame.toggle_pause();
  ImGui::SameLine();
  if (button("Step", fmt::format("One {} (N)", tick).c_str())) frame.single_step();
  ImGui::SameLine(0, 18 * scale);
  if (button("-", "Slower (-)", 26 * scale)) frame.change_speed(-1);
  ImGui::SameLine();
  if (button("+", "Faster (+)", 26 * scale)) frame.change_speed(1);
  ImGui::SameLine();
  text(scene.speed + 1 == kSpeeds.size() ? "flat out" : fmt::format("{} {}s/s", kSpeeds[scene.speed], tick), kDim);

  const float right = frame.camera.window().x - (kRightSide + kGap) * scale;
  ImGui::SameLine(300 * scale);
  if (frame.info.replay) {
    draw_seek_slider(frame, right - 316 * scale);
  } else {
    text(fmt::format("{} {}", tick, with_commas(scene.tick)));
    if (frame.info.crowd) {
      ImGui::SameLine(420 * scale);
      text("Click to set a goal, or drag a box to choose agents.", kDim);
    }
    if (std::ranges::count(frame.info.commandable, true) > 1) {
      ImGui::SameLine(420 * scale);
      text("you command", kDim);
      ImGui::SameLine();
      if (const auto active_faction = pick_faction(frame, "##side", scene.active_faction, true, 120 * scale))
        frame.send(PickFaction{*active_faction});
    }
  }

  ImGui::SameLine(std::max(right, ImGui::GetItemRectMax().x + kGap * scale));
  if (frame.info.crowd) {
    if (button("Restart", "Start again, with the walls as they are (R)", 158 * scale)) frame.send(Restart{});
  } else {
    if (button("Save", "Save the battle (F5)", 64 * scale)) frame.save();
    ImGui::SameLine();
    const char* other = scene.backend == Backend::cpu ? "Use GPU###backend" : "Use CPU###backend";
    if (button(other, "Go on with the other back end (G)", 88 * scale)) frame.switch_backend();
  }
  ImGui::SameLine();
  if (button("Controls", "H", 82 * scale)) frame.settings.help = !frame.settings.help;
}

void draw_brush_bar(Frame& frame) {
  const Point size = Point{2 * kCardWidth + kCardGap + 2 * kPadding, kCardHeight + 2 * kPadding} * frame.scale;
  const Panel panel(frame, "brushes", {kGap * frame.scale, frame.camera.window().y - kGap * frame.scale}, size, {0, 1});
  draw_brush_card(frame, true);
  draw_brush_card(frame, false);
}

void draw_summon_bar(Frame& frame) {
  const int active_faction = frame.scene.active_faction;
  if (!frame.info.commandable[active_faction]) return;
  const Budget& budget = frame.info.factions[active_faction].budget;
  std::vector<int> kinds;
  for (int kind = 0; kind < std::ssize(frame.info.kinds); ++kind) {
    const int price = frame.info.kinds[kind].price;
    if (price > 0 && price <= budget.limit) kinds.push_back(kind);
  }
  if (kinds.empty()) {
    // The inspector takes the same corner.
    if (!frame.scene.cell && !std::holds_alternative<UnitSelected>(frame.scene.mode)) draw_brush_bar(frame);
    return;
  }

  const Point window = frame.camera.window();
  const float whole =
      (static_cast<float>(kinds.size() + 2) * (kCardWidth + kCardGap) - kCardGap + 2 * kPadding) * frame.scale;
  const float width = std::min(whole, window.x - 2 * kGap * frame.scale);
  const float height = (kCardHeight + 2 * kPadding) * frame.scale;
  const Panel panel(frame, "summon", {window.x / 2, window.y - kGap * frame.scale}, {width, height}, {0.5F, 1});
  if (ImGui::IsWindowHovered())
    ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseWheel * kCardWidth * frame.scale);
  for (const int kind : kinds) draw_kind_card(frame, kind);
  draw_brush_card(frame, true);
  draw_brush_card(frame, false);

  const Point corner = point(ImGui::GetWindowPos()) + Point{kPadding, 2} * frame.scale;
  const float fraction =
      static_cast<float>(frame.scene.factions[active_faction].funds) / static_cast<float>(budget.limit);
  const Point bar{width - 2 * kPadding * frame.scale, 5 * frame.scale};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(vec(corner), vec(corner + bar), im_colour(kBlack), 2);
  list.AddRectFilled(vec(corner), vec(corner + Point{bar.x * fraction, bar.y}), im_colour(kAccent), 2);
}

// These take no clicks, so they are drawn on the foreground rather than as panels.
void draw_notices(Frame& frame) {
  float y = (kTopBar + kGap) * frame.scale;
  const auto banner = [&](const std::string& content, Colour colour) {
    if (content.empty()) return;
    const float wrap = frame.camera.window().x / 2;
    const Point size = point(ImGui::CalcTextSize(content.c_str(), nullptr, false, wrap));
    const Point padding = Point{12, 6} * frame.scale;
    const Point corner{(frame.camera.window().x - size.x) / 2, y + padding.y};
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(vec(corner - padding), vec(corner + size + padding), im_colour(kBlack, 0.88F), 6 * frame.scale);
    list.AddText(nullptr, 0, vec(corner), im_colour(colour), content.c_str(), nullptr, wrap);
    y += size.y + 3 * padding.y;
  };
  banner(hint_for(frame), kWhite);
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
      {"R", "start again, with the walls as they are"},
      {"Space, N, + and -", "pause, one step, speed"},
  };
  constexpr Control kOfBattle[] = {
      {"Click a unit or a cell", "open its panel; again to close it"},
      {"A unit, then a cell", "go there"},
      {"A unit, then another", "follow a friend, or attack an enemy"},
      {"Drag a box, then click a cell", "move the group"},
      {"A card, then a cell", "summon"},
      {"Shift with an order", "keep the choice, for another order"},
      {"X", "halt the chosen unit"},
      {"0 to 9, P, T, V, Z; F", "an overlay, and whose it is"},
      {"F5", "save"},
      {"G", "switch between CPU and GPU"},
      {"Space, N, + and -", "pause, one tick, speed"},
  };
  constexpr Control kOfBoth[] = {
      {"B, E", "paint walls, erase walls"},   {"Escape, right click", "cancel"}, {"Wheel", "zoom"},
      {"Right drag, arrows, W A S D", "pan"}, {"Home", "show the whole map"},    {"Tab", "hide the panels"},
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

}  // namespace wf::view
