// Influence, flow fields, paths and links.
#include <cmath>
#include <cstdlib>
#include <vector>

#include "host/pictures/drawing.hpp"

namespace wf {
namespace {

using picture::BlockLayout;

constexpr Colour kThreatRed{222, 16, 24};
constexpr Colour kLureBlue{16, 84, 226};
constexpr Colour kNear{255, 236, 140};
constexpr Colour kFar{96, 70, 190};
constexpr Colour kPathLine{20, 40, 130};
constexpr Colour kLinkPink{226, 30, 170};

constexpr Distance kContours = 24;
constexpr int kArrowSpacing = 28;  // Pixels.
constexpr int kDotSpacing = 12;    // Pixels.
constexpr float kMarkRadius = 7;   // Pixels.

/// The magnitude that gets the full colour. A few crowded cells lie above it, so that they do not wash out the rest.
float full_scale(const BlockLayout& layout, const Grid<Influence>& influence) {
  std::vector<float> magnitudes;
  layout.for_each_block([&](Cell block) {
    const Influence value = influence[layout.cell_of(block)];
    if (value != 0) magnitudes.push_back(std::abs(static_cast<float>(value)));
  });
  if (magnitudes.empty()) return 1;
  const auto high = magnitudes.end() - 1 - std::ssize(magnitudes) / 200;
  std::ranges::nth_element(magnitudes, high);
  return *high;
}

void draw_distances(Grid<Colour>& pixels, const BlockLayout& layout, const Grid<Distance>& distances) {
  Distance furthest = 1;
  for (const Distance distance : distances.values()) {
    if (distance != kNoDistance) furthest = std::max(furthest, distance);
  }
  const Distance interval = std::max(furthest / kContours, 4 * kCellDistance);
  const int line_width = std::min(layout.zoom(), 2);

  layout.for_each_block([&](Cell block) {
    const Distance distance = distances[layout.cell_of(block)];
    if (distance == kNoDistance) return;
    const float fraction = static_cast<float>(distance) / static_cast<float>(furthest);
    layout.tint(pixels, block, picture::lerp(kNear, kFar, fraction), 0.3F);

    // A contour runs along the side of a block whose neighbour lies in another band.
    for (const Cell back : {Cell{1, 0}, Cell{0, 1}}) {
      if (!layout.blocks().contains(block - back)) continue;
      const Distance other = distances[layout.cell_of(block - back)];
      if (other == kNoDistance || other / interval == distance / interval) continue;
      for (int y = 0; y < (back.y == 1 ? line_width : layout.zoom()); ++y) {
        for (int x = 0; x < (back.x == 1 ? line_width : layout.zoom()); ++x) {
          Colour& pixel = pixels[{block.x * layout.zoom() + x, block.y * layout.zoom() + y}];
          pixel = picture::lerp(pixel, picture::kWhite, 0.7F);
        }
      }
    }
  });
}

void draw_arrow(Grid<Colour>& pixels, Cell middle, Direction direction) {
  const auto offset = [](int heading, int length) {
    const Cell step = step_of(static_cast<Direction>(heading % kArrived));
    const int along = heading % 2 == 0 ? length : length * 5 / 7;
    return Cell{step.x * along, step.y * along};
  };
  const picture::LineStyle style{picture::kInk, 0.7F, 0.75F};
  const Cell tip = middle + offset(direction, 7);
  picture::draw_line(pixels, middle - offset(direction, 7), tip, style);
  for (const int barb : {3, 5}) picture::draw_line(pixels, tip, tip + offset(direction + barb, 5), style);
}

bool touches_another_goal(const Grid<Direction>& directions, Cell at) {
  for (Direction direction = 0; direction < kArrived; ++direction) {
    const Cell next = at + step_of(direction);
    if (directions.size().contains(next) && directions[next] == kArrived) return true;
  }
  return false;
}

}  // namespace

void Picture::draw_influence(const Grid<Influence>& influence) {
  const BlockLayout layout(map_);
  layout.check(influence.size(), "influence");
  const float scale = full_scale(layout, influence);
  layout.for_each_block([&](Cell block) {
    const Influence value = influence[layout.cell_of(block)];
    if (value == 0) return;
    const float fraction = std::min(std::abs(static_cast<float>(value)) / scale, 1.0F);
    layout.tint(pixels_, block, value > 0 ? kThreatRed : kLureBlue, 0.08F + 0.8F * std::pow(fraction, 0.8F));
  });
}

void Picture::draw_flow(const Grid<Distance>& distances, const Grid<Direction>& directions) {
  const BlockLayout layout(map_);
  layout.check(distances.size(), "distances");
  layout.check(directions.size(), "directions");
  draw_distances(pixels_, layout, distances);

  const int spacing = (kArrowSpacing + layout.zoom() - 1) / layout.zoom();
  layout.for_each_block([&](Cell block) {
    if (block.x % spacing != spacing / 2 || block.y % spacing != spacing / 2) return;
    const Direction direction = directions[layout.cell_of(block)];
    if (direction < kArrived) draw_arrow(pixels_, layout.middle_of(block), direction);
  });

  for (int y = 0; y < map_.height; ++y) {
    for (int x = 0; x < map_.width; ++x) {
      const Cell at{x, y};
      if (directions[at] == kTakeLink) picture::draw_marker(pixels_, pixel_of(at), kLinkPink, kMarkRadius);
      if (directions[at] != kArrived) continue;
      if (touches_another_goal(directions, at)) {
        // The rims of so many marks would hide each other's colour.
        const float radius = std::max(2.5F, 0.45F * static_cast<float>(layout.zoom()));
        picture::draw_line(pixels_, pixel_of(at), pixel_of(at), {picture::kGoalYellow, radius});
      } else {
        picture::draw_marker(pixels_, pixel_of(at), picture::kGoalYellow, kMarkRadius);
      }
    }
  }
}

void Picture::draw_links(std::span<const Crossing> links) {
  for (const Crossing& link : links) {
    const Cell entry = pixel_of(link.from);
    const Cell span = pixel_of(link.to) - entry;
    const int dots = static_cast<int>(std::hypot(span.x, span.y)) / kDotSpacing;
    for (int dot = 1; dot < dots; ++dot) {
      const Cell at = entry + Cell{span.x * dot / dots, span.y * dot / dots};
      picture::draw_line(pixels_, at, at, {picture::kWhite, 4});
      picture::draw_line(pixels_, at, at, {kLinkPink, 2.5F});
    }
    picture::draw_marker(pixels_, entry + span, kLinkPink, kMarkRadius / 2);
    picture::draw_marker(pixels_, entry, kLinkPink, kMarkRadius);
  }
}

void Picture::draw_path(Cell from, Cell to, std::span<const Cell> cells) { draw_path(from, to, cells, {}); }

void Picture::draw_path(Cell from, Cell to, std::span<const Cell> cells, std::span<const Crossing> links) {
  const Cell start = pixel_of(from);
  const Cell goal = pixel_of(to);
  std::vector<Cell> points;
  for (const Cell cell : cells) points.push_back(pixel_of(cell));

  // A pale edge under the line keeps it clear on any ground.
  const float radius = std::max(1.5F, static_cast<float>(BlockLayout(map_).zoom()) / 8);
  for (const picture::LineStyle& style :
       {picture::LineStyle{picture::kWhite, radius + 1.5F}, picture::LineStyle{kPathLine, radius}}) {
    auto link = links.begin();
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (link != links.end() && link->from == cells[i - 1] && link->to == cells[i]) {
        ++link;
      } else {
        picture::draw_line(pixels_, points[i - 1], points[i], style);
      }
    }
  }
  draw_links(links);
  picture::draw_marker(pixels_, start, picture::kWhite, radius + 5);
  picture::draw_marker(pixels_, goal, picture::kGoalYellow, radius + 5);
}

}  // namespace wf
