#include "session.hpp"

namespace wf::view {

std::optional<Clock::time_point> Session::next_tick() const {
  return paused_ || over() || ticks_taken_over_ ? std::nullopt : std::optional(due_at_);
}

void Session::step_while_due(int most) {
  const bool flat_out = speed_ + 1 == kSpeeds.size();
  for (; most > 0 && !paused_ && !over() && (flat_out || due_at_ <= Clock::now()); --most) step();
}

void Session::pause(bool paused) {
  if (std::exchange(paused_, paused) != paused) meter_.restart();
}

void Session::begin_tick() {
  const auto period = std::chrono::duration_cast<Clock::duration>(std::chrono::seconds(1)) / kSpeeds[speed_];
  // The schedule catches up after a late tick, but not after a pause.
  due_at_ = std::clamp(due_at_ + period, Clock::now() - period, Clock::now() + period);
  if (Clock::now() - ticked_at_ > 3 * period) due_at_ = Clock::now() + period;
}

void Session::end_tick(double seconds) {
  work_seconds_ = seconds;
  ticks_averaged_ = std::min(ticks_averaged_ + 1, 8);
  const double longest = 1.0 / kSpeeds[speed_] + 4 * seconds + 0.02;
  tick_seconds_ += (std::min(seconds_since(ticked_at_), longest) - tick_seconds_) / ticks_averaged_;
  ticked_at_ = Clock::now();
  meter_.count(ticked_at_);
}

void Session::set_speed(int ticks_per_second) {
  speed_ =
      std::min<std::size_t>(std::ranges::lower_bound(kSpeeds, ticks_per_second) - kSpeeds.begin(), kSpeeds.size() - 1);
  tick_seconds_ = std::max(1.0 / kSpeeds[speed_], work_seconds_);
  due_at_ = Clock::now();
  meter_.restart();
}

void Session::change_speed(int notches) {
  set_speed(kSpeeds[std::clamp<std::ptrdiff_t>(static_cast<int>(speed_) + notches, 0, std::ssize(kSpeeds) - 1)]);
  notify(speed_ + 1 == kSpeeds.size() ? "Speed: as fast as it can"
                                      : "Speed: " + std::to_string(kSpeeds[speed_]) + " a second");
}

void Session::notify(std::string notice) {
  notice_ = std::move(notice);
  noticed_at_ = Clock::now();
}

SampleGrid Session::minimap_grid(Size map) {
  return {{{}, map}, (std::max(map.width, map.height) + kMinimapSide - 1) / kMinimapSide};
}

Scene Session::blank_scene(const ViewRequest& request) const {
  Scene scene;
  scene.request = request;
  scene.notice = notice_;
  scene.noticed_at = noticed_at_;
  scene.ticked_at = ticked_at_;
  scene.tick_seconds = tick_seconds_;
  scene.rate = meter_.rate();
  scene.tick = tick();
  scene.over = over();
  scene.paused = paused_;
  scene.speed = speed_;
  return scene;
}

}  // namespace wf::view
