// Finds all that a viewer sees at once, as bits: shadows are cast from what blocks sight, the ground hides more, and
// the cells that block sight are revealed by their clear neighbours. Those bits then mask the source's stamp.
#include "kernels/cpu/sight_worker.hpp"

#include <hwy/cache_control.h>

#include "kernels/rules/visibility.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/sight_worker.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/accumulator-inl.hpp"
#include "kernels/cpu/horizon-inl.hpp"
#include "kernels/cpu/shadowcast-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

/// What one viewer sees in a window that holds it. Cells count from the window's corner.
template <bool Small>
class FieldOfView {
 public:
  HWY_INLINE FieldOfView(SightWorker& worker, const kernels::SpreadJob& job, Window window, Cell viewer, int extent)
      : worker_(worker),
        job_(job),
        corner_(window.first),
        size_(window.size()),
        viewer_(viewer - window.first),
        extent_(extent),
        words_(kernels::divide_up(kernels::max(size_.width, size_.height), kWordBits)) {
    const int each = Bits{nullptr, words_}.all_words();
    worker.bits.resize(kernels::max<std::size_t>(worker.bits.size(), kPlanes * each));
    // Beams that wait are parted by whole shadows, each at least a cell of the last row wide.
    worker.beams.resize(kernels::max<std::size_t>(worker.beams.size(), 2 * extent + 6));
    memory_ = worker.bits.data();

    read_opaque();
    plane(kSeen).clear();
    const Window whole = Window::of({{}, size_});
    look_from(viewer_, whole);
    if (!plane(kOpaqueCells).has(viewer_)) return;
    for (Direction side = 0; side < kernels::kDirections; side += 2) {
      const Cell step = step_of(side);
      const Cell eye = viewer_ + step;
      if (!size_.contains(eye) || plane(kOpaqueCells).has(eye)) continue;
      look_from(eye, {{step.x > 0 ? eye.x : 0, step.y > 0 ? eye.y : 0},
                      {step.x < 0 ? eye.x : whole.last.x, step.y < 0 ? eye.y : whole.last.y}});
    }
  }

  /// Adds the stamp to the cells that are seen in a part of the window, which is given in the map's cells.
  HWY_INLINE void add(View<std::int64_t> sums, const Stamp& stamp, int strength, Window part) const {
    static constexpr std::uint16_t kLaneBits[kRow] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                      256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const RowU16 lane_bits = RowU16::load(kLaneBits);
    const auto strengths = Row<std::int16_t>::splat(static_cast<std::int16_t>(strength));
    const Accumulator accumulator(job_, sums, {});
    const Bits seen = plane(kSeen);
    const int pitch = stamp.pitch;
    for (int word = 0; word < seen.words(); ++word) {
      const Word columns = bits_between(part.first.x - corner_.x, part.last.x - corner_.x, word);
      const Cell first{word * kWordBits, part.first.y - corner_.y};
      const auto* weights =
          reinterpret_cast<const std::uint16_t*>(stamp.centre) + (first.y - viewer_.y) * pitch + first.x - viewer_.x;
      int index = accumulator.index(corner_ + first);
      for (int y = first.y, end = y + part.size().height; y < end;
           ++y, weights += pitch, index += accumulator.pitch()) {
        int x = 0;
        for (Word bits = seen.at(y, word) & columns; bits != 0; bits >>= kRow, x += kRow) {
          x += std::countr_zero(bits);
          bits >>= std::countr_zero(bits);
          const RowU16 mask = equal(RowU16::splat(static_cast<std::uint16_t>(bits)) & lane_bits, lane_bits);
          accumulator.add_row(index + x, RowU16::load(weights + x) & mask, strengths);
        }
      }
    }
  }

 private:
  using Bits = BitWindow<Small>;
  enum Plane { kOpaqueCells, kSealed, kBlockers, kLit, kLitBeside, kSeen, kPlanes };

  [[nodiscard]] HWY_INLINE Bits plane(Plane which) const {
    return {memory_ + which * Bits{nullptr, words_}.all_words(), words_};
  }

  /// `Occluders::opaque` for 16 cells.
  static HWY_INLINE std::uint16_t opaque_bits(const kernels::Occluders& occluders, int index) {
    RowU16 clear = RowU16::load(occluders.costs + index);
    if (occluders.opacity != nullptr) {
      const RowU16 kind = RowU16::widen(reinterpret_cast<const std::uint8_t*>(occluders.opacity + index));
      clear = (clear & equal(kind, RowU16::splat(static_cast<std::uint16_t>(Opacity::if_wall)))) |
              equal(kind, RowU16::splat(static_cast<std::uint16_t>(Opacity::clear)));
    }
    return static_cast<std::uint16_t>(~nonzero_lanes(clear));
  }

  HWY_INLINE void read_opaque() const {
    const Bits opaque = plane(kOpaqueCells);
    const kernels::Occluders occluders = job_.occluders;
    const auto [width, height] = size_;
    const int pitch = job_.terrain.pitch;
    const Influence* const layer = job_.layer.data;
    const int first = job_.terrain.index(corner_);
    static_assert(std::endian::native == std::endian::little);
    for (int x = 0; x < width; x += kRow) {
      auto* const parts = reinterpret_cast<std::uint16_t*>(&opaque.at(0, opaque.word_of(x))) + x % kWordBits / kRow;
      for (int y = 0; y < height; ++y) {
        const int index = first + y * pitch + x;
        parts[y * (kWordBits / kRow)] = opaque_bits(occluders, index);
        hwy::Prefetch(layer + index + kRow / 2);  // It arrives while the shadows are cast.
      }
    }
    // The sources are sorted from west to east.
    for (int y = 0; y < height; ++y) {
      const int further_east = first + y * pitch + width + 2 * kRow;
      hwy::Prefetch(occluders.costs + further_east);
      if (occluders.elevation != nullptr) hwy::Prefetch(occluders.elevation + further_east);
    }
  }

  /// Calls `visit(y, word, along_x, along_y)` for the rows from `first` to `last`. Those two have the bits of `cells`
  /// for each cell's neighbours towards `centre`.
  template <class Visit>
  static HWY_INLINE void with_inner_neighbours(Bits cells, Cell centre, int first, int last, const Visit& visit) {
    for (int word = 0; word < cells.words(); ++word) {
      const Word west = bits_between(0, centre.x - 1, word);
      const Word east = bits_between(centre.x + 1, cells.side() - 1, word);
      for (int y = first; y <= kernels::min(last, centre.y - 1); ++y)
        visit(y, word, cells.from_inner_neighbours(y, word, west, east), cells.at(y + 1, word));
      if (first <= centre.y && centre.y <= last)
        visit(centre.y, word, cells.from_inner_neighbours(centre.y, word, west, east), 0);
      for (int y = kernels::max(first, centre.y + 1); y <= last; ++y)
        visit(y, word, cells.from_inner_neighbours(y, word, west, east), cells.at(y - 1, word));
    }
  }

  /// Notes what is seen in a part of the window through one eye, which is the viewer's cell or one beside it.
  HWY_NOINLINE void look_from(Cell eye, Window part) const {
    const Bits opaque = plane(kOpaqueCells);
    const Bits sealed = plane(kSealed);
    const Bits blockers = plane(kBlockers);
    const Bits lit = plane(kLit);
    const Bits lit_beside = plane(kLitBeside);
    const Bits seen = plane(kSeen);

    // No line enters a cell whose two neighbours towards the eye are opaque, so it blocks like them.
    with_inner_neighbours(opaque, eye, 0, size_.height - 1, [=](int y, int word, Word along_x, Word along_y) HWY_ATTR {
      sealed.at(y, word) = along_x & along_y;
      blockers.at(y, word) = (along_x & along_y) | opaque.at(y, word);
    });

    // The quarters beside the eye are those below and above it in the transposed window.
    lit.clear();
    lit_beside.clear();
    lit.set(eye);
    Beam* const beams = worker_.beams.data();
    int rows = 0;
    for (const int down : {1, -1})
      rows = kernels::max(rows, cast_shadows(blockers, lit, size_.height, eye, down, beams));
    blockers.transpose();
    for (const int down : {1, -1}) {
      rows = kernels::max(rows, cast_shadows(blockers, lit_beside, size_.width, {eye.y, eye.x}, down, beams));
    }
    if (job_.occluders.elevation != nullptr) {
      const View<const Elevation> ground{job_.occluders.elevation + job_.terrain.index(corner_), size_,
                                         job_.terrain.pitch};
      if (rows <= kFloatRows) {
        Horizon(ground, eye, job_.heights, extent_ + 1, rows, worker_.near_gradients).hide(lit, lit_beside);
      } else if constexpr (!Small) {
        Horizon(ground, eye, job_.heights, extent_ + 1, rows, worker_.far_gradients).hide(lit, lit_beside);
      }
    }
    lit_beside.transpose();

    const Bits lit_and_clear = lit_beside;
    for (int i = 0; i < lit.all_words(); ++i) {
      lit.data[i] = (lit.data[i] | lit_beside.data[i]) & ~sealed.data[i];
      lit_and_clear.data[i] = lit.data[i] & ~opaque.data[i];
    }
    with_inner_neighbours(
        lit_and_clear, viewer_, part.first.y, part.last.y, [=](int y, int word, Word along_x, Word along_y) HWY_ATTR {
          const Word revealed = (along_x | along_y) & opaque.at(y, word);
          seen.at(y, word) |= (lit.at(y, word) | revealed) & bits_between(part.first.x, part.last.x, word);
        });
  }

  SightWorker& worker_;
  const kernels::SpreadJob& job_;
  Cell corner_;
  Size size_;
  Cell viewer_;
  int extent_;
  int words_;
  Word* memory_;
};

/// Adds what a viewer sees of `part`, which lies within its reach.
HWY_NOINLINE void add_view(SightWorker& worker, const kernels::SpreadJob& job, View<std::int64_t> sums,
                           const Source& source, const Stamp& stamp, Window part) {
  const Window window{{kernels::min(part.first.x, source.cell.x), kernels::min(part.first.y, source.cell.y)},
                      {kernels::max(part.last.x, source.cell.x), kernels::max(part.last.y, source.cell.y)}};
  const int extent = kernels::extent_of(source);
  if (kernels::max(window.size().width, window.size().height) <= kWordBits) {
    FieldOfView<true>(worker, job, window, source.cell, extent).add(sums, stamp, source.strength, part);
  } else {
    FieldOfView<false>(worker, job, window, source.cell, extent).add(sums, stamp, source.strength, part);
  }
}

/// Adds what a footprint sees of cells in its own rows or columns. Each has an eye of its own, so it asks the rule.
HWY_NOINLINE void add_straight_ahead(const kernels::SpreadJob& job, View<std::int64_t> sums, const AreaSource& area,
                                     const Stamp& stamp, Window part) {
  const Accumulator accumulator(job, sums, {});
  const kernels::Visibility<kernels::Occluders> visibility{job.occluders, job.terrain.pitch, job.heights};
  for (Cell first = part.first; first.y <= part.last.y; ++first.y) {
    for (first.x = part.first.x; first.x <= part.last.x; first.x += kRow) {
      std::uint16_t weights[kRow] = {};
      for (Cell at = first; at.x <= kernels::min(first.x + kRow - 1, part.last.x); ++at.x) {
        const Cell eye = kernels::footprint_of(area).nearest_to(at);
        const Cell offset = at - eye;
        if (visibility.sees(job.terrain.index(eye), offset))
          weights[at.x - first.x] = stamp.centre[offset.y * stamp.pitch + offset.x];
      }
      accumulator.add<false>(first, 1, area.source.strength, weights, 0);
    }
  }
}

}  // namespace

void add_viewer(SightWorker& worker, const kernels::SpreadJob& job, View<std::int64_t> sums, const AreaSource& area,
                const Stamp& stamp) {
  const Window window = kernels::window_of(area, job.terrain.size);
  if (area.footprint == Size{1, 1}) return add_view(worker, job, sums, area.source, stamp, window);

  // The footprint cuts the window into nine parts. Those at the corners are seen from its corners.
  const Window footprint = kernels::footprint_of(area);
  const Cell cuts[] = {window.first, footprint.first, footprint.last + Cell{1, 1}, window.last + Cell{1, 1}};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      const Window part{{cuts[column].x, cuts[row].y}, {cuts[column + 1].x - 1, cuts[row + 1].y - 1}};
      if (part.size().cells() == 0) continue;
      Source corner = area.source;
      corner.cell = footprint.nearest_to(part.first);
      row == 1 || column == 1 ? add_straight_ahead(job, sums, area, stamp, part)
                              : add_view(worker, job, sums, corner, stamp, part);
    }
  }
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(add_viewer);

SightWorker::SightWorker(const Simd& simd) : add_for_target(simd.pick(HWY_DISPATCH_TABLE(add_viewer))) {}

}  // namespace wf::cpu
#endif
