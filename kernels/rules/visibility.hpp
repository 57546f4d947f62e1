// The rule for which cells a viewer sees. The single query and the GPU ask it cell by cell, and the CPU's sweeps give
// the same answers.
#pragma once

#include "kernels/rules/occluders.hpp"
#include "kernels/rules/sight.hpp"

namespace wf::kernels {

/// `ground(index)` gives the `Occluder` of a cell. Only cells of the rectangle that the two ends span are read.
template <class Ground>
struct Visibility {
  Ground ground;
  int pitch;
  SightHeights heights;

  /// A cell that blocks sight is seen, and looks out, also through the clear cells beside it that lie towards the other
  /// end. So a wall shows at any angle, and a unit at the edge of a wood sees those who see it.
  WARFIELD_RULE bool sees(int from, Cell offset) const {
    const int to = index_of(from, offset);
    const Cell towards{sign(offset.x), sign(offset.y)};
    for (int eye = 0; eye < (opaque(from) ? kFaces : 1); ++eye) {
      const Cell out = face(eye, towards);
      if (eye > 0 && opaque(index_of(from, out))) continue;
      for (int side = 0; side < (opaque(to) ? kFaces : 1); ++side) {
        const Cell back = face(side, towards);
        if (side > 0 && opaque(index_of(to, Cell{} - back))) continue;
        if (is_clear(index_of(from, out), offset - out - back)) return true;
      }
    }
    return false;
  }

  /// Whether the line of a shot passes no cell that blocks sight, and no ground that rises above it, between its ends.
  WARFIELD_RULE bool is_clear(int from, Cell offset) const {
    const int length = chebyshev(offset);
    const Occluder start = ground(from) % kOpaque + heights.eye;
    const Occluder end = ground(index_of(from, offset)) % kOpaque + heights.target;
    // Both sides are heights times the length, which stay below 2^32 on the largest map.
    return follow_line(
        from, pitch, offset, [this](int at) { return opaque(at); },
        [&](int at, int steps) {
          return steps < length && ground(at) * length > start * (length - steps) + end * steps;
        });
  }

 private:
  static constexpr int kFaces = 3;

  /// The cell itself, its neighbour along x, or its neighbour along y.
  WARFIELD_RULE static Cell face(int number, Cell towards) {
    return {number == 1 ? towards.x : 0, number == 2 ? towards.y : 0};
  }
  WARFIELD_RULE static int sign(int value) { return clamp(value, -1, 1); }
  WARFIELD_RULE int index_of(int from, Cell offset) const { return from + offset.y * pitch + offset.x; }
  WARFIELD_RULE bool opaque(int at) const { return ground(at) >= kOpaque; }
};

}  // namespace wf::kernels
