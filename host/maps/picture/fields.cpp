// Influence, flow fields and paths.
#include <cmath>
#include <cstdlib>
#include <vector>

#include "host/maps/picture/canvas.hpp"

namespace wf {
namespace {

using picture::Frame;

constexpr Colour kThreatRed{222, 16, 24};
constexpr Colour kLureBlue{16, 84, 226};
constexpr Colour kNear{255, 236, 140};
constexpr Colour kFar{96, 70, 190};
constexpr Colour kPathLine{20, 40, 130};

constexpr Distance kContours = 24;
constexpr int kArrowSpacing = 28;  // Pixels.

/// The magnitude that gets the full colour. A few crowded cells lie above it, so that they do not wash out the rest.
float full_scale(const Frame& frame, const Grid<Influence>& influence) {
  std::vector<float> magnitudes;
  frame.for_each_block([&](Cell block) {
    const Influence value = influence[frame.cell_of(block)];
    if (value != 0) magnitudes.push_back(std::abs(static_cast<float>(value)));
  });
  if (magnitudes.empty()) return 1;
  const auto high = magnitudes.end() - 1 - std::ssize(magnitudes) / 200;
  std::ranges::nth_element(magnitudes, high);
  return *high;
}

void draw_distances(Grid<Colour>& pixels, const Frame& frame, const Grid<Distance>& distances) {
  Distance furthest = 1;
  for (const Distance distance : distances.values()) {
    if (distance != kNoDistance) furthest = std::max(furthest, distance);
  }
  const Distance interval = std::max(furthest / kContours, 4 * kCellDistance);
  const int line = std::min(frame.zoom(), 2);

  frame.for_each_block([&](Cell block) {
    const Distance distance = distances[frame.cell_of(block)];
    if (distance == kNoDistance) return;
    const float share = static_cast<float>(distance) / static_cast<float>(furthest);
    frame.tint(pixels, block, picture::mixed(kNear, kFar, share), 0.3F);

    // A contour runs along the side of a block whose neighbour lies in another band.
    for (const Cell back : {Cell{1, 0}, Cell{0, 1}}) {
      if (!frame.blocks().contains(block - back)) continue;
      const Distance other = distances[frame.cell_of(block - back)];
      if (other == kNoDistance || other / interval == distance / interval) continue;
      for (int y = 0; y < (back.y == 1 ? line : frame.zoom()); ++y) {
        for (int x = 0; x < (back.x == 1 ? line : frame.zoom()); ++x) {
          Colour& pixel = pixels[{block.x * frame.zoom() + x, block.y * frame.zoom() + y}];
          pixel = picture::mixed(pixel, picture::kWhite, 0.7F);
        }
      }
    }
  });
}

void draw_arrow(Grid<Colour>& pixels, Cell middle, Direction direction) {
  const auto reach = [](int way, int length) {
    const Cell step = step_of(static_cast<Direction>(way % kArrived));
    const int along = way % 2 == 0 ? length : length * 5 / 7;
    return Cell{step.x * along, step.y * along};
  };
  const picture::Pen pen{picture::kInk, 0.7F, 0.75F};
  const Cell tip = middle + reach(direction, 7);
  picture::draw_line(pixels, middle - reach(direction, 7), tip, pen);
  for (const int barb : {3, 5}) picture::draw_line(pixels, tip, tip + reach(direction + barb, 5), pen);
}

}  // namespace

void Picture::draw_influence(const Grid<Influence>& influence) {
  const Frame frame(map_);
  frame.check(influence.size(), "influence");
  const float scale = full_scale(frame, influence);
  frame.for_each_block([&](Cell block) {
    const Influence value = influence[frame.cell_of(block)];
    if (value == 0) return;
    const float share = std::min(std::abs(static_cast<float>(value)) / scale, 1.0F);
    frame.tint(pixels_, block, value > 0 ? kThreatRed : kLureBlue, 0.08F + 0.8F * std::pow(share, 0.8F));
  });
}

void Picture::draw_flow(const Grid<Distance>& distances, const Grid<Direction>& directions) {
  const Frame frame(map_);
  frame.check(distances.size(), "distances");
  frame.check(directions.size(), "directions");
  draw_distances(pixels_, frame, distances);

  const int every = (kArrowSpacing + frame.zoom() - 1) / frame.zoom();
  frame.for_each_block([&](Cell block) {
    if (block.x % every != every / 2 || block.y % every != every / 2) return;
    const Direction direction = directions[frame.cell_of(block)];
    if (direction < kArrived) draw_arrow(pixels_, frame.middle_of(block), direction);
  });

  for (int y = 0; y < map_.height; ++y) {
    for (int x = 0; x < map_.width; ++x) {
      if (directions[{x, y}] == kArrived) picture::draw_mark(pixels_, pixel_of({x, y}), picture::kGoalYellow, 7);
    }
  }
}

void Picture::draw_path(Cell from, Cell to, std::span<const Cell> cells) {
  const Cell start = pixel_of(from);
  const Cell goal = pixel_of(to);
  std::vector<Cell> points;
  for (const Cell cell : cells) points.push_back(pixel_of(cell));

  // A pale edge under the line keeps it clear on any ground.
  const float radius = std::max(1.5F, static_cast<float>(Frame(map_).zoom()) / 8);
  for (const picture::Pen& pen : {picture::Pen{picture::kWhite, radius + 1.5F}, picture::Pen{kPathLine, radius}}) {
    for (std::size_t i = 1; i < points.size(); ++i) picture::draw_line(pixels_, points[i - 1], points[i], pen);
  }
  picture::draw_mark(pixels_, start, picture::kWhite, radius + 5);
  picture::draw_mark(pixels_, goal, picture::kGoalYellow, radius + 5);
}

}  // namespace wf
