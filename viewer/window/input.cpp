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

std::optional<int> banner_under(const Frame& frame, Point pixel) {
  for (const PlacedBanner& banner : frame.banners) {
    if (banner.plate.grown(2 * frame.scale).contains(pixel)) return frame.scene.banners[banner.index].regiment;
  }
  return std::nullopt;
}

void pick_next_formation(const Frame& frame) {
  if (!frame.commands_regiments()) return;
  const auto* const now = std::ranges::find(kFormationCards, frame.scene.selected.front().status.formation);
  frame.send(PickFormation{kFormationCards.end() - now > 1 ? *std::next(now) : kFormationCards.front()});
}

/// Closes one thing, or else cancels the selection.
void escape(const Frame& frame) {
  ViewSettings& settings = frame.settings;
  if (std::exchange(settings.help, false) || std::exchange(settings.examples, false)) return;
  if (!frame.loader.error().empty()) return frame.loader.dismiss_error();
  if (frame.scene.ending != Ending::none && std::exchange(settings.summary, false)) return;
  frame.send(Cancel{});
}

void change_settings(const Frame& frame, int key) {
  ViewSettings& settings = frame.settings;
  // GLFW numbers digits and letters as ASCII does.
  if (const auto* const named = std::ranges::find(kOverlayEntries, key, &OverlayEntry::key);
      named != kOverlayEntries.end()) {
    settings.overlay = static_cast<Overlay>(named - kOverlayEntries.begin());
  }
  if (key == GLFW_KEY_F && !frame.info.crowd)
    settings.faction = (settings.faction + 1) % static_cast<int>(frame.info.factions.size());
  if (key == GLFW_KEY_K) settings.banners = !settings.banners;
  if (key == GLFW_KEY_Y) settings.fog = !settings.fog && frame.info.rules.fog;
  if (key == GLFW_KEY_H || key == GLFW_KEY_F1) settings.help = !settings.help;
  if (key == GLFW_KEY_F3) settings.profiler = !settings.profiler;
  if (key == GLFW_KEY_O) settings.examples = !settings.examples;
  if (key == GLFW_KEY_TAB) settings.panels = !settings.panels;
  if (key == GLFW_KEY_HOME) frame.camera.show_all();
}

void press_key(const Frame& frame, int key, bool shift) {
  change_settings(frame, key);
  if (key == GLFW_KEY_SPACE) frame.toggle_pause();
  if (key == GLFW_KEY_N)
    shift ? frame.seek(frame.scene.timeline.target.value_or(frame.scene.tick) - 1) : frame.single_step();
  if (key == GLFW_KEY_PAGE_UP || key == GLFW_KEY_PAGE_DOWN) seek_mark(frame, key == GLFW_KEY_PAGE_DOWN);
  if (key == '+') frame.change_speed(1);
  if (key == '-') frame.change_speed(-1);
  if (key == GLFW_KEY_F5) frame.save();
  if (key == GLFW_KEY_G) frame.switch_backend();
  if (key == GLFW_KEY_B || key == GLFW_KEY_E) frame.send(PickBrush{key == GLFW_KEY_B});
  if (key == GLFW_KEY_C) pick_next_formation(frame);
  if (key == GLFW_KEY_X) frame.send(Stop{});
  if (key == GLFW_KEY_R) frame.send(Restart{});
  if (key == GLFW_KEY_ENTER && frame.scene.ending != Ending::none) frame.send(Restart{!frame.info.replay});
  if (key == GLFW_KEY_J) frame.send(ToggleJams{});
  if (key == GLFW_KEY_ESCAPE) escape(frame);
}

}  // namespace

Input::Gesture Input::gesture_of(const Frame& frame, int button) {
  if (button == GLFW_MOUSE_BUTTON_LEFT)
    return std::holds_alternative<BrushSelected>(frame.scene.mode) ? Gesture::stroke : Gesture::box;
  return button == GLFW_MOUSE_BUTTON_RIGHT && frame.commands_regiments() ? Gesture::line : Gesture::pan;
}

void Input::handle(Frame& frame, const InputEvent& event) {
  using Kind = InputEvent::Kind;
  if (event.kind == Kind::move) return move(frame, event.at);
  if (event.kind == Kind::drop) return frame.loader.open(event.file);
  if (event.kind == Kind::key) {
    // During a drag, Escape gives up the drag alone.
    if (event.code == GLFW_KEY_ESCAPE && std::exchange(press_, std::nullopt)) return;
    return press_key(frame, event.code, event.shift);
  }
  if (event.kind == Kind::release) {
    if (press_ && press_->button == event.code) release(frame, event);
    return;
  }
  if (on_panel(frame, event.at)) return;
  if (event.kind == Kind::wheel) return frame.camera.zoom_by(std::pow(kZoomPerNotch, event.notches), event.at);
  frame.settings.examples = false;
  press_ = {event.code, gesture_of(frame, event.code), event.at, frame.camera.position_of(event.at)};
}

void Input::move(const Frame& frame, Point to) {
  const Point from = std::exchange(cursor_, to);
  if (!press_) return;
  const Point away = to - press_->start;
  const bool dragged_before = press_->dragged;
  press_->dragged = dragged_before || length_of(away) > kDragPixels * frame.scale;
  if (!press_->dragged) return;
  if (press_->gesture == Gesture::pan) return frame.camera.pan(dragged_before ? to - from : away);
  const Cell cell = frame.camera.cell_at(to);
  if (press_->gesture == Gesture::stroke && (cell != cell_under(press_->position) || !dragged_before))
    frame.send(Drag{cell_under(std::exchange(press_->position, middle_of(cell))), cell});
}

void Input::release(const Frame& frame, const InputEvent& event) {
  const MousePress press = *std::exchange(press_, std::nullopt);
  const Cell first = cell_under(press.position);
  const Cell last = frame.camera.cell_at(cursor_);
  const Click click{first, unit_under(frame, press.start), event.shift, banner_under(frame, press.start),
                    event.control};
  switch (press.gesture) {
    case Gesture::pan:
      if (press.button == GLFW_MOUSE_BUTTON_RIGHT && !press.dragged) frame.send(Cancel{});
      return;
    case Gesture::stroke:
      if (!press.dragged) frame.send(click);
      return;
    // A drag that ends in the cell where it began counts as a click.
    case Gesture::line:
      if (!press.dragged || first == last) return frame.send(Send{click});
      return frame.send(DrawUp{press.position, frame.camera.position_of(cursor_), event.shift});
    case Gesture::box:
      if (!press.dragged || first == last) return frame.send(click);
      return frame.send(Drag{first, last, event.shift, event.control});
  }
}

void Input::pan_with_keys(const Window& window, const Frame& frame, float seconds) {
  const auto held = [&](int key, int other) { return window.held(key) || window.held(other) ? 1.0F : 0.0F; };
  const Point delta{held(GLFW_KEY_LEFT, GLFW_KEY_A) - held(GLFW_KEY_RIGHT, GLFW_KEY_D),
                    held(GLFW_KEY_UP, GLFW_KEY_W) - held(GLFW_KEY_DOWN, GLFW_KEY_S)};
  if (delta.x != 0 || delta.y != 0) frame.camera.pan(delta * (kPanPixelsPerSecond * frame.scale * seconds));
}

void Input::draw(const Frame& frame) const {
  if (!press_ || !press_->dragged) return;
  if (press_->gesture == Gesture::line) draw_line_preview(frame, press_->position, frame.camera.position_of(cursor_));
  if (press_->gesture != Gesture::box) return;
  const Point start = frame.camera.pixel_of(press_->position);
  const ImVec2 first{std::min(start.x, cursor_.x), std::min(start.y, cursor_.y)};
  const ImVec2 last{std::max(start.x, cursor_.x), std::max(start.y, cursor_.y)};
  ImGui::GetBackgroundDrawList()->AddRectFilled(first, last, im_colour(kWhite, 0.2F));
  ImGui::GetBackgroundDrawList()->AddRect(first, last, im_colour(kWhite), 0, 0, frame.scale);
}

std::optional<Cell> Input::hover(const Frame& frame) const {
  const Cell cell = frame.camera.cell_at(cursor_);
  const bool shown = Rectangle{{}, frame.camera.window()}.contains(cursor_) && !on_panel(frame, cursor_);
  return shown && frame.info.map.contains(cell) ? std::optional(cell) : std::nullopt;
}

}  // namespace wf::view
