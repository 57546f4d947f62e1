// Spreads 16 `walk` sources with huge windows round walls at once: each source has one 16-bit lane.
//
// A vector holds one cell of every source's window, so the search needs no shuffles. It sweeps the window down and up.
// Each line of cells is relaxed from the line before it, if that has changed, and then along itself, if it changes too.
#if defined(WARFIELD_SWEPT_SPREAD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_SWEPT_SPREAD_INL
#undef WARFIELD_SWEPT_SPREAD_INL
#else
#define WARFIELD_SWEPT_SPREAD_INL
#endif

#include "kernels/cpu/accumulator-inl.hpp"
#include "kernels/cpu/byte_sliced_spread-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

class SweptSpread {
 public:
  /// Beyond this extent the windows no longer fit the second-level cache.
  static constexpr int kMaxExtent = 63;

  static bool takes(const Source& source) {
    return source.falloff == FalloffId::linear && kernels::extent_of(source) <= kMaxExtent;
  }
  [[nodiscard]] bool full() const { return count_ == kRow; }
  void add(const Source& source) { sources_[count_++] = &source; }

  /// Empties the batch. If it has too little in it to repay the sweeps, it calls `add_alone(source)` for each.
  template <class AddAlone>
  void flush(const kernels::SpreadJob& job, const Accumulator& accumulator,
             std::vector<SpreadWorker::CacheLine>& memory, const AddAlone& add_alone) {
    constexpr int kFewestWindows = 5;
    int area = 0;
    extent_ = 0;
    for (int i = 0; i < count_; ++i) {
      const int extent = kernels::extent_of(*sources_[i]);
      area += extent * extent;
      extent_ = kernels::max(extent_, extent);
    }
    if (area > kFewestWindows * extent_ * extent_) {
      prepare(job, memory);
      load_walls(job.terrain);
      search();
      add_weights(accumulator);
    } else {
      for (int i = 0; i < count_; ++i) add_alone(*sources_[i]);
    }
    count_ = 0;
  }

 private:
  using Amounts = Row<std::int16_t>;

  /// A wall has this bit. Read without a sign it is farther than any distance, so no walk comes from it. Read with one
  /// it is nearer, so it stays.
  static constexpr std::uint16_t kWallMark = 0x8000;
  static constexpr int kMaxLines = 2 * kMaxExtent + 1;

  static HWY_INLINE RowU16 relaxed(const RowU16& distance, const RowU16& offered) {
    const RowU16 capped = lane_min(offered, RowU16::splat(kWallMark - 1));
    return bit_cast<std::uint16_t>(lane_min(bit_cast<std::int16_t>(distance), bit_cast<std::int16_t>(capped)));
  }

  /// The middle cell of a line.
  [[nodiscard]] HWY_INLINE RowU16* line(int y) const { return centre_ + y * pitch_; }
  /// Whether the 16 cells from that offset on meet a source's window, in which case they are on the map or its
  /// margin.
  [[nodiscard]] static HWY_INLINE bool meets(const Window& window, Cell offset) {
    return offset.y >= window.first.y && offset.y <= window.last.y && offset.x > window.first.x - kRow &&
           offset.x <= window.last.x;
  }

  void prepare(const kernels::SpreadJob& job, std::vector<SpreadWorker::CacheLine>& memory) {
    int end = 0;
    shared_ = {{-extent_, -extent_}, {extent_, extent_}};
    for (int lane = 0; lane < kRow; ++lane) {
      const Source& source = *sources_[kernels::min(lane, count_ - 1)];
      const auto falloff = kernels::Falloff::of(source, nullptr);
      falloffs_.set(lane, falloff);
      end = kernels::max(end, falloff.end);
      const Window window = Window::around(source.cell, kernels::extent_of(source), job.terrain.size);
      windows_[lane] = {window.first - source.cell, window.last - source.cell};
      shared_ = {windows_[lane].nearest_to(shared_.first), windows_[lane].nearest_to(shared_.last)};
      lanes(strengths_)[lane] = static_cast<std::int16_t>(source.strength);
      indices_[lane] = job.terrain.index(source.cell);
    }
    for (int y = 0, x = extent_; y <= extent_; ++y) {
      while (kernels::walk_length({x, y}) >= end) --x;
      half_widths_[y] = x;
    }
    // Each line starts with a cell of border. Its last block has at least one cell to spare, since a window's side is
    // odd.
    pitch_ = 1 + kernels::divide_up(2 * extent_ + 1, kRow) * kRow;
    const std::size_t lines = sizeof(RowU16) * pitch_ * (2 * extent_ + 1) / sizeof(SpreadWorker::CacheLine) + 1;
    if (memory.size() < lines) memory.resize(lines);
    centre_ = reinterpret_cast<RowU16*>(memory.data()) + extent_ * pitch_ + extent_ + 1;
  }

  /// An open cell starts at the end of its falloff, so that a longer walk counts as no change.
  HWY_NOINLINE void load_walls(View<const Cost> terrain) {
    const RowU16 wall = RowU16::splat(kWallMark);
    const RowU16 ends = falloffs_.end;
    for (int y = -extent_; y <= extent_; ++y) {
      line(y)[-extent_ - 1] = wall;
      for (int x = -extent_; x <= extent_; x += kRow) {
        RowU16 costs[kRow];
        const int offset = terrain.index({x, y});
        const bool in_all = meets(shared_, {x, y});
        WARFIELD_UNROLL for (int lane = 0; lane < kRow; ++lane) {
          costs[lane] = in_all || meets(windows_[lane], {x, y}) ? RowU16::load(terrain.data + (indices_[lane] + offset))
                                                                : RowU16::splat(kWall);
        }
        RowU16* const cells = line(y) + x;
        transpose(costs, cells);
        WARFIELD_UNROLL for (int i = 0; i < kRow; ++i) cells[i] = ends | (equal(cells[i], RowU16::splat(kWall)) & wall);
      }
    }
  }

  HWY_NOINLINE void search() {
    // A walk leaves its source's cell even if that is a wall.
    const RowU16 source_in_wall = std::exchange(*centre_, RowU16::splat(0)) & RowU16::splat(kWallMark);
    relax_along(0);
    // By line: whether it has changed since the line below, or the one above, was relaxed from it.
    bool news[2][kMaxLines]{};
    news[0][extent_] = news[1][extent_] = true;
    const auto sweep = [&](int step) HWY_ATTR {
      bool changed = false;
      for (int y = -step * extent_; y != step * extent_; y += step) {
        if (!std::exchange(news[step < 0][extent_ + y], false) || !relax_across(y, y + step)) continue;
        relax_along(y + step);
        changed = news[0][extent_ + y + step] = news[1][extent_ + y + step] = true;
      }
      return changed;
    };
    sweep(1);
    while (sweep(-1) && sweep(1)) {
    }
    *centre_ = source_in_wall;
  }

  /// Returns whether the line `to` has changed.
  HWY_INLINE bool relax_across(int from, int to) const {
    const RowU16 wall = RowU16::splat(kWallMark);
    const int half_width = half_widths_[kernels::abs(to)];
    const RowU16* before = line(from) - half_width;
    RowU16* cell = line(to) - half_width;
    RowU16 changes = RowU16::splat(0);
    RowU16 west = cell[-1];
    for (const RowU16* const last = line(to) + half_width; cell <= last; ++cell, ++before) {
      const RowU16 old = *cell;
      const RowU16 diagonal = lane_min(before[-1] | (west & wall), before[1] | (cell[1] & wall)) | (*before & wall);
      const RowU16 best = relaxed(
          old, lane_min(*before + RowU16::splat(kernels::kStraight), diagonal + RowU16::splat(kernels::kDiagonal)));
      changes = changes | (best ^ old);
      *cell = best;
      west = old;
    }
    return !all_equal(changes, RowU16::splat(0));
  }

  /// Eastward and westward at once, since each step waits for the last.
  HWY_INLINE void relax_along(int y) const {
    const int half_width = half_widths_[kernels::abs(y)];
    RowU16* const cells = line(y);
    RowU16 from_west = cells[-half_width];
    RowU16 from_east = cells[half_width];
    for (int x = 1 - half_width; x <= half_width; ++x) {
      cells[x] = from_west = relaxed(cells[x], from_west + RowU16::splat(kernels::kStraight));
      cells[-x] = from_east = relaxed(cells[-x], from_east + RowU16::splat(kernels::kStraight));
    }
  }

  HWY_NOINLINE void add_weights(const Accumulator& accumulator) const {
    const Accumulator local = accumulator;
    const FalloffLanes falloffs = falloffs_;
    const Amounts strengths = strengths_;
    for (int y = -extent_; y <= extent_; ++y) {
      const int half_width = half_widths_[kernels::abs(y)];
      for (int x = -half_width; x <= half_width; x += kRow) {
        RowU16 by_cell[kRow];
        RowU16 by_source[kRow];
        const int cells = kernels::min(half_width + 1 - x, kRow);
        const RowU16* const distances = line(y) + x;
        for (int i = 0; i < cells; ++i) {
          by_cell[i] =
              bit_cast<std::uint16_t>(multiply_q15(bit_cast<std::int16_t>(falloffs.weights(distances[i])), strengths));
        }
        for (int i = cells; i < kRow; ++i) by_cell[i] = RowU16::splat(0);
        transpose(by_cell, by_source);
        const int offset = local.index({x, y});
        const bool in_all = meets(shared_, {x, y}) && count_ == kRow;
        for (int lane = 0; lane < kRow; ++lane) {
          if (in_all || (lane < count_ && meets(windows_[lane], {x, y})))
            local.add_values(indices_[lane] + offset, bit_cast<std::int16_t>(by_source[lane]));
        }
      }
    }
  }

  FalloffLanes falloffs_;
  Amounts strengths_;
  const Source* sources_[kRow];
  Window windows_[kRow];             ///< As offsets from each source.
  Window shared_;                    ///< What they all contain.
  int indices_[kRow];                ///< Of each source's cell.
  int half_widths_[kMaxExtent + 1];  ///< By distance from the middle line: how far a line's cells are in reach.
  RowU16* centre_ = nullptr;
  int pitch_ = 0;
  int extent_ = 0;
  int count_ = 0;
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
