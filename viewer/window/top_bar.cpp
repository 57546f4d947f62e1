// The bar along the top: the pace, the timeline and the files.
#include <cmath>

#include "layout.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

using namespace layout;

/// While it runs this is the measured rate, which stands out if it is short of the chosen one.
void draw_rate(const Scene& scene) {
  const bool flat_out = scene.speed + 1 == kSpeeds.size();
  const int chosen = kSpeeds[scene.speed];
  const bool measured = !scene.paused && !scene.over && scene.rate > 0;
  if (!measured) return text(flat_out ? "flat out" : fmt::format("{} {}s/s", chosen, name_of_tick(scene)), kDim);
  const bool lags = !flat_out && scene.rate < 0.9 * chosen;
  text(fmt::format("{:.{}f} {}s/s", scene.rate, scene.rate < 9.95 ? 1 : 0, name_of_tick(scene)),
       lags ? kAccent : kWhite);
  if (lags && ImGui::IsItemHovered()) ImGui::SetTooltip("This machine cannot keep up %d a second", chosen);
}

void draw_timeline_mark(Canvas& canvas, const Frame& frame, const TimelineMark& mark, Point at) {
  using Type = TimelineMark::Type;
  const Tint tint = Tint::of(mark.faction ? frame.info.palette.on_panel(*mark.faction) : kGlow);
  const float scale = frame.scale;
  if (mark.type == Type::routed) {
    canvas.regular<4>(at, 6.5F * scale, 0, Tint::of(kWhite));
    canvas.regular<4>(at, 3.5F * scale, 0, tint);
  } else if (mark.type == Type::destroyed) {
    for (const Point arm : {Point{4, 4}, Point{4, -4}})
      canvas.line(at - arm * scale, at + arm * scale, 2 * scale, tint);
  } else if (mark.type == Type::order) {
    canvas.disc(at + Point{0, 5 * scale}, 2 * scale, Tint::of(kWhite));
  } else if (mark.type == Type::arrived || mark.type == Type::rallied) {
    canvas.regular<3>(at, 5 * scale, 0, tint);
  } else {
    canvas.line(at - Point{0, 6 * scale}, at + Point{0, 6 * scale}, (mark.type == Type::ending ? 5.0F : 2.0F) * scale,
                tint);
  }
}

void draw_timeline(const Frame& frame, float width) {
  constexpr float kEndPixels = 8;   // So that the ends are easy to hit.
  constexpr float kNearPixels = 4;  // A click this near to a mark goes to it.
  const Timeline& timeline = frame.scene.timeline;
  const float scale = frame.scale;
  const Point corner{ImGui::GetCursorScreenPos().x, 4 * scale};
  ImGui::SetCursorScreenPos(vec(corner));
  ImGui::InvisibleButton("timeline", {width, (kTopBar - 8) * scale});
  const Rectangle track{corner + Point{kEndPixels, 19} * scale, {width - 2 * kEndPixels * scale, 15 * scale}};
  const auto ticks = static_cast<double>(std::max<std::int64_t>(timeline.last - timeline.first, 1));
  const auto place_of = [&](std::int64_t tick) {
    const auto share = static_cast<float>(static_cast<double>(tick - timeline.first) / ticks);
    return track.corner + Point{std::clamp(share, 0.0F, 1.0F) * track.size.x, track.size.y / 2};
  };

  ListCanvas canvas(ImGui::GetWindowDrawList());
  canvas.fill(track, Tint::of(kBlack));
  if (timeline.newest > timeline.first)
    canvas.fill({track.corner, {place_of(timeline.newest).x - track.corner.x, track.size.y}}, Tint::of({58, 64, 80}));
  const float cursor = ImGui::GetMousePos().x;
  const TimelineMark* nearest = nullptr;
  const auto gap = [&](const TimelineMark& mark) { return std::abs(place_of(mark.tick).x - cursor); };
  for (const TimelineMark& mark : *timeline.marks) {
    draw_timeline_mark(canvas, frame, mark, place_of(mark.tick));
    if (gap(mark) <= (nearest != nullptr ? gap(*nearest) : kNearPixels * scale)) nearest = &mark;
  }
  const Point now = place_of(timeline.target.value_or(frame.scene.tick));
  canvas.line(now - Point{0, 10 * scale}, now + Point{0, 10 * scale}, 3 * scale, Tint::of(kAccent));

  std::string label = "tick " + with_commas(frame.scene.tick);
  if (timeline.ends) label += " of " + with_commas(timeline.last);
  if (timeline.target) label += ", on the way to " + with_commas(*timeline.target);
  canvas.text({track.corner.x, corner.y}, 15 * scale, label, kWhite);

  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  const double share = std::clamp((cursor - track.corner.x) / track.size.x, 0.0F, 1.0F);
  const bool snaps = nearest != nullptr && share > 0 && share < 1 && !ImGui::IsMouseDragging(0);
  const std::int64_t pointed = snaps ? nearest->tick : timeline.first + std::llround(share * ticks);
  ImGui::SetTooltip("tick %s%s%s", with_commas(pointed).c_str(), snaps ? "\n" : "", snaps ? nearest->text.c_str() : "");
  // The bar grows as a live battle is run ahead, so holding the button still must not seek again.
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0)) frame.seek(pointed);
}

}  // namespace

void seek_mark(const Frame& frame, bool forward) {
  const Timeline& timeline = frame.scene.timeline;
  if (!timeline.marks) return;
  const std::int64_t now = timeline.target.value_or(frame.scene.tick);
  const std::vector<TimelineMark>& marks = *timeline.marks;
  const auto next = std::ranges::lower_bound(marks, forward ? now + 1 : now, {}, &TimelineMark::tick);
  if (forward) {
    frame.seek(next != marks.end() ? next->tick : timeline.newest);
  } else {
    frame.seek(next != marks.begin() ? std::prev(next)->tick : timeline.first);
  }
}

void draw_top_bar(Frame& frame) {
  const Scene& scene = frame.scene;
  const float scale = frame.scale;
  const char* tick = name_of_tick(scene);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  const Panel panel(frame, "top", {}, {frame.camera.window().x, kTopBar * scale});
  ImGui::PopStyleVar();
  if (button(scene.paused ? "Play###pause" : "Pause###pause", "Space", 60 * scale)) frame.toggle_pause();
  ImGui::SameLine();
  if (button("Step", fmt::format("One {} (N)", tick).c_str())) frame.single_step();
  ImGui::SameLine(0, 12 * scale);
  if (button("-", "Slower (-)", 26 * scale)) frame.change_speed(-1);
  ImGui::SameLine();
  if (button("+", "Faster (+)", 26 * scale)) frame.change_speed(1);
  ImGui::SameLine();
  draw_rate(scene);

  const float right = std::max(frame.camera.window().x - (kRightSide + kGap) * scale, (kTimelineLeft + 130) * scale);
  ImGui::SameLine(kTimelineLeft * scale);
  if (frame.info.crowd) {
    text(fmt::format("{} {}", tick, with_commas(scene.tick)));
  } else {
    draw_timeline(frame, right - (kTimelineLeft + kGap) * scale);
  }

  ImGui::SetCursorScreenPos({right, kPadding * scale});
  if (button("Open", "An example, or drop a file on the window (O)", 56 * scale))
    frame.settings.examples = !frame.settings.examples;
  ImGui::SameLine();
  if (button("Restart", "Start again (R)", 66 * scale)) frame.send(Restart{});
  ImGui::SameLine();
  if (button("Save", "Save the battle (F5)", 54 * scale)) frame.save();
  ImGui::SameLine();
  if (button("Help", "The controls (H)", 52 * scale)) frame.settings.help = !frame.settings.help;
}

}  // namespace wf::view
