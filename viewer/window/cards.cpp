// The rows of cards along the bottom edge.
#include "layout.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

using namespace layout;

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
  // A dark shade would not show on the card.
  ListCanvas(ImGui::GetWindowDrawList())
      .fill(Rectangle{icon, {}}.grown(15 * frame.scale), Tint::of(kMeadow, affordable ? 1 : 0.3F));
  frame.icons.push_back(
      sprite_of(index, frame.info.palette.unit(frame.scene.active_faction, index), icon, 28 * frame.scale));
  frame.icons.back().opacity = affordable ? 1 : 0.4F;
}

void draw_brush_card(const Frame& frame, bool builds) {
  const auto* brush = std::get_if<BrushSelected>(&frame.scene.mode);
  Point icon;
  const int price = frame.info.rules.wall_price;
  const Card card{builds ? "wall (B)" : "erase (E)", price > 0 ? with_commas(price) + " a cell" : "",
                  brush != nullptr && brush->builds == builds,
                  price == 0 || price <= frame.scene.factions[frame.scene.active_faction].funds};
  if (draw_card(frame, builds ? -1 : -2, card, icon)) frame.send(PickBrush{builds});
  for (const Point brick : {Point{-12, -9}, Point{1, -9}, Point{-6, 0}}) {
    const ImVec2 first = vec(icon + brick * frame.scale);
    const ImVec2 last = vec(icon + (brick + Point{11, 7}) * frame.scale);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    builds ? list.AddRectFilled(first, last, im_colour(kDim)) : list.AddRect(first, last, im_colour(kDim));
  }
}

Panel row_of_cards(Frame& frame, const char* name, std::size_t cards) {
  const Point window = frame.camera.window();
  const float whole = (static_cast<float>(cards) * (kCardWidth + kCardGap) - kCardGap + 2 * kPadding) * frame.scale;
  const Point size{std::min(whole, window.x - 2 * kGap * frame.scale), (kCardHeight + 2 * kPadding) * frame.scale};
  return {frame, name, {window.x / 2, window.y - kGap * frame.scale}, size, {0.5F, 1}};
}

void scroll_cards(const Frame& frame) {
  if (ImGui::IsWindowHovered())
    ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseWheel * kCardWidth * frame.scale);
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
    if (!frame.inspects()) draw_brush_bar(frame);
    return;
  }

  const Panel panel = row_of_cards(frame, "summon", kinds.size() + 2);
  scroll_cards(frame);
  for (const int kind : kinds) draw_kind_card(frame, kind);
  draw_brush_card(frame, true);
  draw_brush_card(frame, false);

  const Point corner = point(ImGui::GetWindowPos()) + Point{kPadding, 2} * frame.scale;
  const float fraction =
      static_cast<float>(frame.scene.factions[active_faction].funds) / static_cast<float>(budget.limit);
  const Point bar{ImGui::GetWindowWidth() - 2 * kPadding * frame.scale, 5 * frame.scale};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(vec(corner), vec(corner + bar), im_colour(kBlack), 2);
  list.AddRectFilled(vec(corner), vec(corner + Point{bar.x * fraction, bar.y}), im_colour(kAccent), 2);
}

/// Whether a formation's icon has a dot in a place of a grid of 9 by 5, counted from its middle.
bool has_dot(Formation formation, Cell at) {
  switch (formation) {
    case Formation::line:
      return at.y == 0 || at.y == -1;
    case Formation::column:
      return at.x == 0 || at.x == -1;
    case Formation::square:
      return std::abs(at.x) <= 2;
    case Formation::wedge:
      return std::abs(at.x) <= at.y + 2;
    default:
      return at.x % 2 == 0 && at.y % 2 == 0;
  }
}

void draw_regiment_bar(Frame& frame) {
  struct Way {
    Manoeuvre manoeuvre;
    const char* title;
    const char* hint;
  };
  constexpr Way kWays[] = {
      {Manoeuvre::advance, "advance", "They go where you send them, and stop to fight"},
      {Manoeuvre::move, "march", "They go where you send them, and fight only when blocked"},
      {Manoeuvre::give_ground, "fall back", "In a fight, they back slowly towards where you send them"}};
  const Panel panel = row_of_cards(frame, "regiments", kFormationCards.size() + std::size(kWays));
  scroll_cards(frame);
  ListCanvas canvas(ImGui::GetWindowDrawList());
  const float scale = frame.scale;
  int id = 0;
  Point icon;
  for (const Formation formation : kFormationCards) {
    const bool all_have =
        std::ranges::all_of(frame.scene.selected, [&](const Banner& one) { return one.status.formation == formation; });
    if (draw_card(frame, id++, {kFormationNames[static_cast<std::size_t>(formation)], "", all_have, true}, icon))
      frame.send(PickFormation{formation});
    for (const Cell dot : cells_in({{-4, -2}, {9, 5}})) {
      if (has_dot(formation, dot)) canvas.disc(icon + corner_of(dot) * (5 * scale), 1.9F * scale, Tint::of(kWhite));
    }
  }
  for (const Way& way : kWays) {
    const bool chosen = std::get<RegimentsSelected>(frame.scene.mode).manoeuvre == way.manoeuvre;
    if (draw_card(frame, id++, {way.title, "", chosen, true}, icon)) frame.send(PickManoeuvre{way.manoeuvre});
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", way.hint);
    const Point ahead = Point{0, way.manoeuvre == Manoeuvre::give_ground ? 1.0F : -1.0F} * scale;
    canvas.line(icon - ahead * 11, icon + ahead * 2, 4 * scale, Tint::of(kWhite));
    canvas.arrowhead(icon + ahead * 2, icon + ahead * 12, 16 * scale, Tint::of(kWhite));
    if (way.manoeuvre != Manoeuvre::move)
      canvas.line(icon + Point{-13, -12} * scale, icon + Point{13, -12} * scale, 3 * scale, Tint::of(kDim));
  }
}

}  // namespace

void draw_cards(Frame& frame) {
  if (frame.info.crowd) return draw_brush_bar(frame);
  frame.commands_regiments() ? draw_regiment_bar(frame) : draw_summon_bar(frame);
}

}  // namespace wf::view
