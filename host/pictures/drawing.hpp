// The mapping from a map's cells to a picture's pixels, and the drawing primitives.
#pragma once

#include <algorithm>

#include "warfield/picture.hpp"

namespace wf::picture {

inline constexpr Colour kWhite{255, 255, 255};
inline constexpr Colour kInk{24, 22, 30};
inline constexpr Colour kGoalYellow{255, 214, 40};

/// Interpolates from `a`, at `fraction` 0, to `b`, at 1.
inline Colour lerp(Colour a, Colour b, float fraction) {
  const int weight = static_cast<int>(std::clamp(fraction, 0.0F, 1.0F) * 256);
  const auto channel = [weight](int from, int to) {
    return static_cast<std::uint8_t>(from + (to - from) * weight / 256);
  };
  return {channel(a.red, b.red), channel(a.green, b.green), channel(a.blue, b.blue)};
}

/// The picture is made of blocks. A block is `zoom` pixels a side, and stands for `stride` cells a side.
/// At least one of the two is 1.
class BlockLayout {
 public:
  explicit BlockLayout(Size map)
      : map_(checked_size(map)),
        zoom_(std::clamp(kEnlargeTo / std::max(map.width, map.height), 1, kMaxZoom)),
        stride_((std::max(map.width, map.height) + kReduceTo - 1) / kReduceTo) {}

  [[nodiscard]] int zoom() const { return zoom_; }
  [[nodiscard]] Size blocks() const {
    return {(map_.width + stride_ - 1) / stride_, (map_.height + stride_ - 1) / stride_};
  }
  [[nodiscard]] Size pixels() const { return {blocks().width * zoom_, blocks().height * zoom_}; }

  /// The cell that a block shows, and the block that holds a cell.
  [[nodiscard]] Cell cell_of(Cell block) const { return {block.x * stride_, block.y * stride_}; }
  [[nodiscard]] Cell block_of(Cell cell) const { return {cell.x / stride_, cell.y / stride_}; }
  /// The pixel in the middle of a block.
  [[nodiscard]] Cell middle_of(Cell block) const { return {block.x * zoom_ + zoom_ / 2, block.y * zoom_ + zoom_ / 2}; }

  /// Pixels to a cell.
  [[nodiscard]] float scale() const { return static_cast<float>(zoom_) / static_cast<float>(stride_); }

  /// Throws unless a layer has the map's size.
  void check(Size layer, const char* what) const;

  template <class Visit>
  void for_each_block(Visit visit) const {
    const Size size = blocks();
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) visit(Cell{x, y});
    }
  }

  /// Lays a colour over a block; an opacity of 1 hides what was there.
  void tint(Grid<Colour>& pixels, Cell block, Colour colour, float opacity) const;

 private:
  static constexpr int kEnlargeTo = 1536;  // Pixels a side.
  static constexpr int kReduceTo = 2048;
  static constexpr int kMaxZoom = 32;

  Size map_;
  int zoom_;
  int stride_;
};

struct LineStyle {
  Colour colour;
  float radius = 1;  ///< Half the width of its line, in pixels.
  float opacity = 1;
};

/// A smooth line with round ends between two pixels, or a disc if they are the same.
void draw_line(Grid<Colour>& pixels, Cell first, Cell last, const LineStyle& style);

/// A disc with a dark rim.
void draw_marker(Grid<Colour>& pixels, Cell at, Colour colour, float radius);

}  // namespace wf::picture
