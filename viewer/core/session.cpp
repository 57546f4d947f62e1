#include "session.hpp"

namespace wf::view {
namespace {

constexpr int kMaxTextureSide = 4096;  // Pixels.
constexpr int kMinTextureSide = 690;

/// The map, subsampled if it is too large for a texture.
Grid<Cost> downsampled(const Grid<Cost>& map) {
  const int stride = (std::max(map.width(), map.height()) + kMaxTextureSide - 1) / kMaxTextureSide;
  const SampleGrid grid{{{}, map.size()}, stride};
  Grid<Cost> base_map(grid.blocks());
  for (int y = 0; y < base_map.height(); ++y) {
    for (int x = 0; x < base_map.width(); ++x) base_map[{x, y}] = map[grid.cell_of({x, y})];
  }
  return base_map;
}

}  // namespace

Session::Session(const Grid<Cost>& map) : base_map_(downsampled(map)) {}

std::optional<Clock::time_point> Session::next_tick() const { return paused_ ? std::nullopt : std::optional(due_at_); }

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
}

void Session::set_speed(int ticks_per_second) {
  speed_ =
      std::min<std::size_t>(std::ranges::lower_bound(kSpeeds, ticks_per_second) - kSpeeds.begin(), kSpeeds.size() - 1);
  tick_seconds_ = std::max(1.0 / kSpeeds[speed_], work_seconds_);
  due_at_ = Clock::now();
}

void Session::change_speed(int notches) {
  set_speed(kSpeeds[std::clamp<std::ptrdiff_t>(static_cast<int>(speed_) + notches, 0, std::ssize(kSpeeds) - 1)]);
}

void Session::notify(std::string notice) {
  notice_ = std::move(notice);
  noticed_at_ = Clock::now();
}

Grid<Colour> Session::terrain_texture() const {
  const int texels_per_cell = std::clamp(kMinTextureSide / std::max(base_map_.width(), base_map_.height()), 1, 8);
  return shade_terrain(base_map_, {base_map_.width() * texels_per_cell, base_map_.height() * texels_per_cell});
}

TintImage Session::changed_walls(const Grid<Cost>& map, SampleGrid grid) const {
  TintImage image{grid, Grid<Tint>(grid.blocks())};
  paint_changed_walls(map, base_map_, image);
  return image;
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
  scene.paused = paused_;
  scene.speed = speed_;
  return scene;
}

}  // namespace wf::view
