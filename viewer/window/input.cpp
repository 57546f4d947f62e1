#include "input.hpp"

#include <GLFW/glfw3.h>

#include <cmath>

#include "widgets.hpp"

namespace wf::view {
namespace {

constexpr float kDragPixels = 5;
constexpr float kZoomPerNotch = 1.3F;
constexpr float kPanPixelsPerSecond = 900;

bool on_panel(const Frame& frame, Point at) {
  return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) ||
         std::ranges::any_of(frame.panels, [at](const Rectangle& panel) { return panel.contains(at); });
}

/// The unit that is drawn under a pixel. A moving unit is drawn between cells, so its cell alone would not find it.
std::optional<UnitId> unit_under(const Frame& frame, Point pixel) {
  const Point position = frame.camera.position_of(pixel);
  for (const AnimatedUnit& animated : frame.scene.units) {
    const Point off = position_of(frame, animated) - position;
    if (std::max(std::abs(off.x), std::abs(off.y)) < 0.5F) return animated.unit.id;
  }
  return std::nullopt;
}

void press_key(Frame& frame, int key) {
  ViewSettings& settings = frame.settings;
  // GLFW numbers digits and letters as ASCII does.
  if (const auto* const named = std::ranges::find(kOverlayNames, key, &OverlayName::key);
      named != kOverlayNames.end()) {
    settings.overlay = static_cast<Overlay>(named - kOverlayNames.begin());
  }
  if (key == GLFW_KEY_F && !frame.info.crowd)
    settings.faction = (settings.faction + 1) % static_cast<int>(frame.info.factions.size());
  if (key == GLFW_KEY_H || key == GLFW_KEY_F1) settings.help = !settings.help;
  if (key == GLFW_KEY_TAB) settings.panels = !settings.panels;
  if (key == GLFW_KEY_HOME) frame.camera.show_all();
  if (key == GLFW_KEY_SPACE) frame.toggle_pause();
  if (key == GLFW_KEY_N) frame.single_step();
  if (key == '+') frame.change_speed(1);
  if (key == '-') frame.change_speed(-1);
  if (key == GLFW_KEY_F5) frame.save();
  if (key == GLFW_KEY_G) frame.switch_backend();
  if (key == GLFW_KEY_B || key == GLFW_KEY_E) frame.send(PickBrush{key == GLFW_KEY_B});
  if (key == GLFW_KEY_X) frame.send(Stop{});
  if (key == GLFW_KEY_R) frame.send(Restart{});
  if (key == GLFW_KEY_J) frame.send(ToggleJams{});
  if (key == GLFW_KEY_ESCAPE && !std::exchange(settings.help, false)) frame.send(Cancel{});
}

}  // namespace

void Input::handle(Frame& frame, const InputEvent& event) {
  using Kind = InputEvent::Kind;
  if (event.kind == Kind::move) return move(frame, event.at);
  if (event.kind == Kind::key) {
    if (event.code == GLFW_KEY_ESCAPE) press_.reset();
    return press_key(frame, event.code);
  }
  if (event.kind == Kind::release) {
    if (press_ && press_->button == event.code) release(frame, event.shift);
    return;
  }
  if (on_panel(frame, event.at)) return;
  if (event.kind == Kind::wheel) return frame.camera.zoom_by(std::pow(kZoomPerNotch, event.notches), event.at);
  const bool paints = event.code == GLFW_MOUSE_BUTTON_LEFT && std::holds_alternative<BrushSelected>(frame.scene.mode);
  press_ = {event.code, event.at, frame.camera.cell_at(event.at), paints};
}

void Input::move(const Frame& frame, Point to) {
  const Point from = std::exchange(cursor_, to);
  if (!press_) return;
  const Point away = to - press_->start;
  const bool dragged_before = press_->dragged;
  press_->dragged = dragged_before || std::hypot(away.x, away.y) > kDragPixels * frame.scale;
  if (!press_->dragged) return;
  if (press_->button != GLFW_MOUSE_BUTTON_LEFT) return frame.camera.pan(dragged_before ? to - from : away);
  const Cell cell = frame.camera.cell_at(to);
  if (press_->paints && (cell != press_->cell || !dragged_before))
    frame.send(Drag{std::exchange(press_->cell, cell), cell});
}

void Input::release(const Frame& frame, bool shift) {
  const MousePress press = *std::exchange(press_, std::nullopt);
  if (press.button == GLFW_MOUSE_BUTTON_RIGHT && !press.dragged) frame.send(Cancel{});
  if (press.button != GLFW_MOUSE_BUTTON_LEFT) return;
  const Cell cell = frame.camera.cell_at(cursor_);
  // A drag that ends in the cell where it began counts as a click.
  if (!press.dragged || (cell == press.cell && !press.paints)) {
    frame.send(Click{press.cell, unit_under(frame, press.start), shift});
  } else if (!press.paints) {
    frame.send(Drag{press.cell, cell});
  }
}

void Input::pan_with_keys(const Window& window, const Frame& frame, float seconds) {
  const auto held = [&](int key, int other) { return window.held(key) || window.held(other) ? 1.0F : 0.0F; };
  const Point delta{held(GLFW_KEY_LEFT, GLFW_KEY_A) - held(GLFW_KEY_RIGHT, GLFW_KEY_D),
                    held(GLFW_KEY_UP, GLFW_KEY_W) - held(GLFW_KEY_DOWN, GLFW_KEY_S)};
  if (delta.x != 0 || delta.y != 0) frame.camera.pan(delta * (kPanPixelsPerSecond * frame.scale * seconds));
}

void Input::draw(const Frame& frame) const {
  if (!press_ || !press_->dragged || press_->paints || press_->button != GLFW_MOUSE_BUTTON_LEFT) return;
  const ImVec2 first{std::min(press_->start.x, cursor_.x), std::min(press_->start.y, cursor_.y)};
  const ImVec2 last{std::max(press_->start.x, cursor_.x), std::max(press_->start.y, cursor_.y)};
  ImGui::GetBackgroundDrawList()->AddRectFilled(first, last, im_colour(kWhite, 0.2F));
  ImGui::GetBackgroundDrawList()->AddRect(first, last, im_colour(kWhite), 0, 0, frame.scale);
}

std::optional<Cell> Input::hover(const Frame& frame) const {
  const Cell cell = frame.camera.cell_at(cursor_);
  const bool shown = Rectangle{{}, frame.camera.window()}.contains(cursor_) && !on_panel(frame, cursor_);
  return shown && frame.info.map.contains(cell) ? std::optional(cell) : std::nullopt;
}

}  // namespace wf::view
