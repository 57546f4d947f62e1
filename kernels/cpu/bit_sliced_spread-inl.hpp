// Spreads 256 `walk` sources with narrow windows round walls at once, by bit slicing: each source has one bit of a row.
//
// A row holds one node of the `WalkGraph` for every source, so the whole search is one pass of ANDs and ORs. The walls
// are transposed into that layout. Then the rank of each cell's distance is transposed back out, and each source looks
// up its weight for that rank.
#if defined(WARFIELD_BIT_SLICED_SPREAD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_BIT_SLICED_SPREAD_INL
#undef WARFIELD_BIT_SLICED_SPREAD_INL
#else
#define WARFIELD_BIT_SLICED_SPREAD_INL
#endif

#include <algorithm>
#include <utility>

#include "kernels/cpu/accumulator-inl.hpp"
#include "kernels/cpu/walk_graph.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// A bit mask of the open cells round a source, with a lane for each column and a bit for each row. Both start 7 cells
/// before the source. Rows further away than `extent` count as walls.
HWY_INLINE RowU16 open_cells(kernels::View<const Cost> terrain, Cell centre, int extent) {
  const Cost* row = &terrain[centre + Cell{-WalkGraph::kExtent, extent}];
  const auto bit_of = [](const Cost* costs) HWY_ATTR { return lane_min(RowU16::load(costs), RowU16::splat(1)); };
  RowU16 open = RowU16::splat(0);
  for (int pair = 0; pair < extent; ++pair, row -= 2 * terrain.pitch) {
    open = open + open + bit_of(row);
    open = open + open + bit_of(row - terrain.pitch);
  }
  open = open + open + bit_of(row);
  return open * RowU16::splat(static_cast<std::uint16_t>(1U << (WalkGraph::kExtent - extent)));
}

class BitSlicedSpread {
 public:
  [[nodiscard]] bool full() const { return count_ == kBatch; }

  HWY_INLINE void add(const Source& source, const RowU16& open, const NarrowStamp& stamp) {
    open_by_source_[count_] = open;
    BatchEntry& entry = entries_[count_++];
    entry.weights = stamp.by_rank;
    entry.cell = source.cell;
    entry.strength = source.strength;
    end_ = std::max(end_, kernels::end_of(source));
  }

  /// Adds the batch's sources to the accumulator, and empties the batch.
  HWY_NOINLINE void flush(const Accumulator& accumulator) {
    if (count_ == 0) return;
    const WalkGraph& graph = WalkGraph::up_to(end_);
    const int extent = (end_ - 1) / kernels::kStraight;
    slice_walls(extent);
    search(graph);
    for (int pair = 0; pair <= extent; ++pair) gather_ranks(graph, 2 * pair - extent, ranks_[pair]);
    const Accumulator local = accumulator;  // No store can alias a local copy, so it stays in registers.
    for (int source = 0; source < count_; ++source) emit(local, source, extent);
    count_ = end_ = 0;
  }

 private:
  static constexpr int kBatch = kRow * kRow;  // Source 16g + i has bit i of lane g.
  static constexpr int kExtent = WalkGraph::kExtent;
  static constexpr int kPitch = WalkGraph::kPitch;

  struct BatchEntry {
    RankWeights weights;
    Cell cell;
    int strength;
  };

  HWY_NOINLINE void slice_walls(int extent) {
    RowU16 by_row[kRow][kRow];
    std::fill(open_by_source_ + count_, open_by_source_ + kBatch, RowU16::splat(0));
    for (int group = 0; group < kRow; ++group) {
      RowU16 rows[kRow];
      WARFIELD_UNROLL for (int i = 0; i < kRow; ++i) rows[i] = open_by_source_[group * kRow + i];
      if (group * kRow < count_) transpose_bits(rows);
      WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) by_row[y][group] = rows[y];
    }
    for (int y = -extent; y <= extent; ++y) transpose(by_row[y + kExtent], &open_[WalkGraph::slot({-kExtent, y})]);
    const int first = WalkGraph::slot({-kExtent, -extent});
    std::copy_n(open_ + first, (2 * extent + 1) * kPitch, unreached_ + first);
  }

  HWY_NOINLINE void search(const WalkGraph& graph) {
    // A source inside a wall spreads as if its cell were open, but gives nothing to it.
    const RowU16 source_open = std::exchange(open_[WalkGraph::slot({})], RowU16::splat(0xFFFF));
    reached_[0] = RowU16::splat(0);
    reached_[1] = RowU16::splat(0xFFFF);
    RowU16* out = reached_ + 2;
    for (const WalkGraph::Node& node : std::span(graph.nodes).subspan(2)) {
      const auto from = [&](int direction) HWY_ATTR { return reached_[node.predecessors[direction]]; };
      const RowU16* open = open_ + node.slot;
      const RowU16 east = open[1];
      const RowU16 west = open[-1];
      const RowU16 below = ((from(1) & east) | (from(3) & west)) & open[kPitch];
      const RowU16 above = ((from(5) & west) | (from(7) & east)) & open[-kPitch];
      const RowU16 incoming = from(0) | from(2) | from(4) | from(6) | below | above;
      const RowU16 unreached = unreached_[node.slot];
      unreached_[node.slot] = and_not(unreached, incoming);
      *out++ = unreached & incoming;
    }
    reached_[1] = source_open;
  }

  /// Writes the ranks of source 16g + i to `out[i][g]`, with a lane for each column. Row `y` goes in the low byte of
  /// the lane, and row `y + 1` in the high byte.
  HWY_NOINLINE void gather_ranks(const WalkGraph& graph, int y, RowU16 (&out)[kRow][kRow]) const {
    static constexpr auto kMasks = [] {
      std::array<std::array<std::uint32_t, WalkGraph::kRankBits>, WalkGraph::kRanks> masks{};
      for (int rank = 0; rank < WalkGraph::kRanks; ++rank) {
        for (int bit = 0; bit < WalkGraph::kRankBits; ++bit) masks[rank][bit] = (rank >> bit & 1) != 0 ? ~0U : 0U;
      }
      return masks;
    }();
    RowU16 by_column[kRow][kRow];
    for (int x = 0; x < kRow; ++x) {
      RowU16 bits[kRow];
      WARFIELD_UNROLL for (RowU16& plane : bits) plane = RowU16::splat(0);
      bool any = false;
      WARFIELD_UNROLL for (int row = 0; row < 2; ++row) {
        const int slot = WalkGraph::slot({x - kExtent, y + row});
        for (int index = graph.first_of_slot[slot]; index < graph.first_of_slot[slot + 1]; ++index) {
          const WalkGraph::RankedNode ranked = graph.nodes_by_slot[index];
          WARFIELD_UNROLL for (int bit = 0; bit < WalkGraph::kRankBits; ++bit) {
            const RowU16 mask = splat_pair(kMasks[ranked.rank][bit]);
            bits[8 * row + bit] = bits[8 * row + bit] | (reached_[ranked.node] & mask);
          }
          any = true;
        }
      }
      if (any) transpose_bits(bits);
      WARFIELD_UNROLL for (int i = 0; i < kRow; ++i) by_column[i][x] = bits[i];
    }
    for (int i = 0; i < std::min(count_, kRow); ++i) transpose(by_column[i], out[i]);
  }

  HWY_INLINE void emit(const Accumulator& accumulator, int source, int extent) const {
    const BatchEntry& entry = entries_[source];
    const ByteTable low(entry.weights.low.data());
    const ByteTable high(entry.weights.high.data());
    const auto strengths = Row<std::int16_t>::splat(static_cast<std::int16_t>(entry.strength));
    int index = accumulator.index(entry.cell - Cell{kExtent, extent});
    for (int pair = 0;; ++pair, index += 2 * accumulator.pitch()) {
      RowU16 upper;
      RowU16 lower;
      look_up_pairs(ranks_[pair][source % kRow][source / kRow], low, high, upper, lower);
      accumulator.add_row(index, upper, strengths);
      if (pair == extent) break;
      accumulator.add_row(index + accumulator.pitch(), lower, strengths);
    }
  }

  RowU16 open_by_source_[kBatch];
  /// Stale beyond the extent, where it only masks steps from node 0, which is never reached.
  RowU16 open_[WalkGraph::kSlots];
  RowU16 unreached_[WalkGraph::kSlots];
  RowU16 reached_[WalkGraph::kMaxNodes];
  RowU16 ranks_[kExtent + 1][kRow][kRow];
  BatchEntry entries_[kBatch];
  int count_ = 0;
  int end_ = 0;
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
