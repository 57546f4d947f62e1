#include "widgets.hpp"

#include "drawing/symbols.hpp"
#include "layout.hpp"

namespace wf::view {
namespace {

/// The font whose size is nearest, since a scaled one is blurred.
ImFont& font_for(float height) {
  const ImGuiIO& io = ImGui::GetIO();
  return **std::ranges::min_element(
      io.Fonts->Fonts, {}, [&](const ImFont* font) { return std::abs(font->FontSize * io.FontGlobalScale - height); });
}

}  // namespace

void ListCanvas::polygon(std::span<const Point> corners, Tint tint) {
  for (const Point corner : corners) list_.PathLineTo(vec(corner));
  list_.PathFillConvex(im_colour(tint.colour(), static_cast<float>(tint.opacity) / 255));
}

void ListCanvas::text(Point corner, float height, const std::string& content, Colour colour) {
  list_.AddText(&font_for(height), height, vec(corner), im_colour(colour), content.c_str());
}

float ListCanvas::width_of(float height, const std::string& content) const {
  return font_for(height).CalcTextSizeA(height, FLT_MAX, 0, content.c_str()).x;
}

ImGuiStyle style_for(float scale) {
  ImGuiStyle style;
  ImGui::StyleColorsDark(&style);
  style.WindowPadding = {layout::kPadding, layout::kPadding};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 4};
  style.WindowRounding = 7;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 8;
  const auto paint = [&style](std::initializer_list<ImGuiCol> parts, Colour colour, float opacity = 1) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(im_colour(colour, opacity));
  };
  paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, {28, 31, 39}, 0.96F);
  paint({ImGuiCol_Button, ImGuiCol_FrameBg}, {48, 53, 66});
  paint({ImGuiCol_Header}, {62, 70, 90});
  paint({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered}, {72, 81, 102});
  paint({ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive}, {92, 104, 132});
  paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, kAccent, 0.8F);
  paint({ImGuiCol_Separator}, {56, 61, 75});
  style.ScaleAllSizes(scale);
  return style;
}

Panel::Panel(Frame& frame, const char* name, Point at, Point size, Point anchor, float max_height) : frame_(frame) {
  ImGui::SetNextWindowPos(vec(at), ImGuiCond_Always, vec(anchor));
  ImGui::SetNextWindowSize(vec(size));
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, std::max(max_height, 1.0F)});
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_AlwaysAutoResize |
                   (size.y > 0 ? ImGuiWindowFlags_NoScrollbar : 0));
}

Panel::~Panel() {
  frame_.panels.push_back({point(ImGui::GetWindowPos()), point(ImGui::GetWindowSize())});
  ImGui::End();
}

void text(const std::string& content, Colour colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, im_colour(colour));
  ImGui::TextUnformatted(content.c_str());
  ImGui::PopStyleColor();
}

void note(const std::string& content) {
  ImGui::PushTextWrapPos(0);
  text(content, kDim);
  ImGui::PopTextWrapPos();
}

void row(const std::string& label, const std::string& value) {
  text(label, kDim);
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(value.c_str()).x);
  text(value);
}

void swatch(Colour colour) {
  const float side = ImGui::GetTextLineHeight();
  const Point corner = point(ImGui::GetCursorScreenPos());
  const Point inset{side / 8, side / 8};
  ImGui::GetWindowDrawList()->AddRectFilled(vec(corner + inset), vec(corner + Point{side, side} - inset),
                                            im_colour(colour), 2);
  ImGui::GetWindowDrawList()->AddRect(vec(corner + inset), vec(corner + Point{side, side} - inset),
                                      im_colour(kWhite, 0.25F), 2);
  ImGui::Dummy({side, side});
  ImGui::SameLine();
}

bool button(const char* label, const char* hint, float width) {
  const bool pressed = ImGui::Button(label, {width, 0});
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", hint);
  return pressed;
}

std::optional<int> pick_faction(const Frame& frame, const char* id, int selected, bool only_commandable, float width) {
  const std::vector<Faction>& factions = frame.info.factions;
  std::optional<int> picked;
  ImGui::SetNextItemWidth(width);
  if (!ImGui::BeginCombo(id, factions[selected].name.c_str())) return picked;
  for (int faction = 0; faction < std::ssize(factions); ++faction) {
    if (only_commandable && !frame.info.commandable[faction]) continue;
    ImGui::PushID(faction);
    if (ImGui::Selectable("", faction == selected)) picked = faction;
    ImGui::SameLine(0, 0);
    swatch(frame.info.palette.faction(faction));
    text(factions[faction].name);
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return picked;
}

void kind_icon(const Frame& frame, int faction, int kind) {
  const float side = ImGui::GetTextLineHeight();
  const Rectangle tile{point(ImGui::GetCursorScreenPos()), {side, side}};
  ListCanvas canvas(ImGui::GetWindowDrawList());
  canvas.fill(tile, Tint::of(kMeadow));
  draw_shape(canvas, kind, tile.corner + tile.size * 0.5F, side, frame.info.palette.unit(faction, kind));
  ImGui::Dummy({side, side});
  ImGui::SameLine();
}

std::string text_of(Cell cell) { return fmt::format("({}, {})", cell.x, cell.y); }

}  // namespace wf::view
