#include "input.hpp"

#include <GLFW/glfw3.h>

#include <cmath>

#include "widgets.hpp"

namespace wf::view {
namespace {

constexpr float kDragPixels = 5;
constexpr float kZoomPerNotch = 1.3F;
constexpr float kPanPixelsASecond = 900;

bool on_panel(const Frame& frame, Point at) {
  return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) ||
         std::ranges::any_of(frame.panels, [at](const Rectangle& panel) { return panel.contains(at); });
}

/// The unit that is drawn under a pixel. One that glides is not on its cell yet.
std::optional<UnitId> unit_under(const Frame& frame, Point pixel) {
  const Point place = frame.camera.place_of(pixel);
  for (const AnimatedUnit& figure : frame.scene.figures) {
    const Point off = place_of(frame, figure) - place;
    if (std::max(std::abs(off.x), std::abs(off.y)) < 0.5F) return figure.unit.id;
  }
  return std::nullopt;
}

void press_key(Frame& frame, int key) {
  Choices& choices = frame.choices;
  // GLFW numbers digits and letters as ASCII does.
  if (const auto* const named = std::ranges::find(kOverlayNames, key, &OverlayName::key);
      named != kOverlayNames.end()) {
    choices.overlay = static_cast<Overlay>(named - kOverlayNames.begin());
  }
  if (key == GLFW_KEY_F) choices.faction = (choices.faction + 1) % static_cast<int>(frame.backdrop.factions.size());
  if (key == GLFW_KEY_H || key == GLFW_KEY_F1) choices.help = !choices.help;
  if (key == GLFW_KEY_TAB) choices.panels = !choices.panels;
  if (key == GLFW_KEY_HOME) frame.camera.show_all();
  if (key == GLFW_KEY_SPACE) frame.toggle_pause();
  if (key == GLFW_KEY_N) frame.single_step();
  if (key == '+') frame.change_speed(1);
  if (key == '-') frame.change_speed(-1);
  if (key == GLFW_KEY_F5) frame.save();
  if (key == GLFW_KEY_G) frame.switch_backend();
  if (key == GLFW_KEY_B || key == GLFW_KEY_E) frame.tell(PickBrush{key == GLFW_KEY_B});
  if (key == GLFW_KEY_X) frame.tell(Stop{});
  if (key == GLFW_KEY_ESCAPE && !std::exchange(choices.help, false)) frame.tell(Cancel{});
}

}  // namespace

void Input::handle(Frame& frame, const Happening& happening) {
  using Kind = Happening::Kind;
  if (happening.kind == Kind::move) return move(frame, happening.at);
  if (happening.kind == Kind::key) {
    if (happening.code == GLFW_KEY_ESCAPE) grip_.reset();
    return press_key(frame, happening.code);
  }
  if (happening.kind == Kind::release) {
    if (grip_ && grip_->button == happening.code) release(frame, happening.shift);
    return;
  }
  if (on_panel(frame, happening.at)) return;
  if (happening.kind == Kind::wheel)
    return frame.camera.zoom_by(std::pow(kZoomPerNotch, happening.notches), happening.at);
  const bool paints = happening.code == GLFW_MOUSE_BUTTON_LEFT && std::holds_alternative<BrushChosen>(frame.scene.mode);
  grip_ = {happening.code, happening.at, frame.camera.cell_at(happening.at), paints};
}

void Input::move(const Frame& frame, Point to) {
  const Point from = std::exchange(cursor_, to);
  if (!grip_) return;
  const Point away = to - grip_->start;
  const bool dragged_before = grip_->dragged;
  grip_->dragged = dragged_before || std::hypot(away.x, away.y) > kDragPixels * frame.scale;
  if (!grip_->dragged) return;
  if (grip_->button != GLFW_MOUSE_BUTTON_LEFT) return frame.camera.pan(dragged_before ? to - from : away);
  const Cell cell = frame.camera.cell_at(to);
  if (grip_->paints && (cell != grip_->cell || !dragged_before))
    frame.tell(Drag{std::exchange(grip_->cell, cell), cell});
}

void Input::release(const Frame& frame, bool shift) {
  const Grip grip = *std::exchange(grip_, std::nullopt);
  if (grip.button == GLFW_MOUSE_BUTTON_RIGHT && !grip.dragged) frame.tell(Cancel{});
  if (grip.button != GLFW_MOUSE_BUTTON_LEFT) return;
  const Cell cell = frame.camera.cell_at(cursor_);
  // A hand that slips within one cell has still clicked.
  if (!grip.dragged || (cell == grip.cell && !grip.paints)) {
    frame.tell(Click{grip.cell, unit_under(frame, grip.start), shift});
  } else if (!grip.paints) {
    frame.tell(Drag{grip.cell, cell});
  }
}

void Input::steer(const Window& window, const Frame& frame, float seconds) {
  const auto held = [&](int key, int other) { return window.held(key) || window.held(other) ? 1.0F : 0.0F; };
  const Point way{held(GLFW_KEY_LEFT, GLFW_KEY_A) - held(GLFW_KEY_RIGHT, GLFW_KEY_D),
                  held(GLFW_KEY_UP, GLFW_KEY_W) - held(GLFW_KEY_DOWN, GLFW_KEY_S)};
  if (way.x != 0 || way.y != 0) frame.camera.pan(way * (kPanPixelsASecond * frame.scale * seconds));
}

void Input::draw(const Frame& frame) const {
  if (!grip_ || !grip_->dragged || grip_->paints || grip_->button != GLFW_MOUSE_BUTTON_LEFT) return;
  const ImVec2 first{std::min(grip_->start.x, cursor_.x), std::min(grip_->start.y, cursor_.y)};
  const ImVec2 last{std::max(grip_->start.x, cursor_.x), std::max(grip_->start.y, cursor_.y)};
  ImGui::GetBackgroundDrawList()->AddRectFilled(first, last, ink(kWhite, 0.2F));
  ImGui::GetBackgroundDrawList()->AddRect(first, last, ink(kWhite), 0, 0, frame.scale);
}

std::optional<Cell> Input::hover(const Frame& frame) const {
  const Cell cell = frame.camera.cell_at(cursor_);
  const bool shown = Rectangle{{}, frame.camera.window()}.contains(cursor_) && !on_panel(frame, cursor_);
  return shown && frame.backdrop.map.contains(cell) ? std::optional(cell) : std::nullopt;
}

}  // namespace wf::view
