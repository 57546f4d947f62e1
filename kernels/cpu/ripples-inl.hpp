// Walks round walls from 256 sources with narrow windows at once, a source to each bit of a row.
//
// A row holds one node of the `RipplePlan` for every source, so the whole search is one pass of ANDs and ORs.
// Transposes bring the walls in, and take each cell's rank out, for which a source looks up its weight.
#if defined(WARFIELD_RIPPLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_RIPPLES_INL
#undef WARFIELD_RIPPLES_INL
#else
#define WARFIELD_RIPPLES_INL
#endif

#include <algorithm>

#include "kernels/cpu/canvas-inl.hpp"
#include "kernels/cpu/ripple_plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// The open cells round a source: a lane a column and a bit a row, each from 7 before it. Rows past `extent` are shut.
HWY_INLINE Shorts open_cells(kernels::View<const Cost> terrain, Cell centre, int extent) {
  const Cost* row = &terrain[centre + Cell{-RipplePlan::kExtent, extent}];
  const auto bit_of = [](const Cost* costs) HWY_ATTR { return lesser(Shorts::load(costs), Shorts::all(1)); };
  Shorts open = Shorts::all(0);
  for (int pair = 0; pair < extent; ++pair, row -= 2 * terrain.pitch) {
    open = open + open + bit_of(row);
    open = open + open + bit_of(row - terrain.pitch);
  }
  open = open + open + bit_of(row);
  return open * Shorts::all(static_cast<std::uint16_t>(1U << (RipplePlan::kExtent - extent)));
}

class Ripples {
 public:
  [[nodiscard]] bool full() const { return count_ == kBatch; }

  HWY_INLINE void add(const Source& source, const Shorts& open, const NarrowStamp& stamp) {
    open_by_source_[count_] = open;
    Member& member = members_[count_++];
    member.weights = stamp.by_rank;
    member.cell = source.cell;
    member.strength = source.strength;
    end_ = std::max(end_, kernels::end_of(source));
  }

  /// Adds the sources to the canvas, and starts anew.
  HWY_NOINLINE void flush(const Canvas& canvas) {
    if (count_ == 0) return;
    const RipplePlan& plan = RipplePlan::up_to(end_);
    const int extent = (end_ - 1) / kernels::kStraight;
    slice_walls(extent);
    search(plan);
    for (int pair = 0; pair <= extent; ++pair) gather_ranks(plan, 2 * pair - extent, ranks_[pair]);
    const Canvas local = canvas;  // A copy that no store can alias stays in registers.
    for (int source = 0; source < count_; ++source) emit(local, source, extent);
    count_ = end_ = 0;
  }

 private:
  static constexpr int kBatch = kRow * kRow;  // Source 16g + i has bit i of lane g.
  static constexpr int kExtent = RipplePlan::kExtent;
  static constexpr int kPitch = RipplePlan::kPitch;

  struct Member {
    RankWeights weights;
    Cell cell;
    int strength;
  };

  HWY_NOINLINE void slice_walls(int extent) {
    Shorts by_row[kRow][kRow];
    std::fill(open_by_source_ + count_, open_by_source_ + kBatch, Shorts::all(0));
    for (int group = 0; group < kRow; ++group) {
      Shorts rows[kRow];
      WARFIELD_UNROLL for (int i = 0; i < kRow; ++i) rows[i] = open_by_source_[group * kRow + i];
      if (group * kRow < count_) transpose_bits(rows);
      WARFIELD_UNROLL for (int y = 0; y < kRow; ++y) by_row[y][group] = rows[y];
    }
    for (int y = -extent; y <= extent; ++y) transpose(by_row[y + kExtent], &open_[RipplePlan::place({-kExtent, y})]);
    const int first = RipplePlan::place({-kExtent, -extent});
    std::copy_n(open_ + first, (2 * extent + 1) * kPitch, unreached_ + first);
  }

  HWY_NOINLINE void search(const RipplePlan& plan) {
    // A source inside a wall spreads as if its cell were open, but gives nothing to it.
    const Shorts source_open = std::exchange(open_[RipplePlan::place({})], Shorts::all(0xFFFF));
    reached_[0] = Shorts::all(0);
    reached_[1] = Shorts::all(0xFFFF);
    Shorts* out = reached_ + 2;
    for (const RipplePlan::Node& node : std::span(plan.nodes).subspan(2)) {
      const auto from = [&](int direction) HWY_ATTR { return reached_[node.before[direction]]; };
      const Shorts* open = open_ + node.place;
      const Shorts east = open[1];
      const Shorts west = open[-1];
      const Shorts below = ((from(1) & east) | (from(3) & west)) & open[kPitch];
      const Shorts above = ((from(5) & west) | (from(7) & east)) & open[-kPitch];
      const Shorts offered = from(0) | from(2) | from(4) | from(6) | below | above;
      const Shorts unreached = unreached_[node.place];
      unreached_[node.place] = without(unreached, offered);
      *out++ = unreached & offered;
    }
    reached_[1] = source_open;
  }

  /// Gives source 16g + i its ranks in `out[i][g]`: a lane a column, with row `y` in the low byte and the next above.
  HWY_NOINLINE void gather_ranks(const RipplePlan& plan, int y, Shorts (&out)[kRow][kRow]) const {
    static constexpr auto kMasks = [] {
      std::array<std::array<std::uint32_t, RipplePlan::kRankBits>, RipplePlan::kRanks> masks{};
      for (int rank = 0; rank < RipplePlan::kRanks; ++rank) {
        for (int bit = 0; bit < RipplePlan::kRankBits; ++bit) masks[rank][bit] = (rank >> bit & 1) != 0 ? ~0U : 0U;
      }
      return masks;
    }();
    Shorts by_column[kRow][kRow];
    for (int x = 0; x < kRow; ++x) {
      Shorts bits[kRow];
      WARFIELD_UNROLL for (Shorts& plane : bits) plane = Shorts::all(0);
      bool any = false;
      WARFIELD_UNROLL for (int row = 0; row < 2; ++row) {
        const int place = RipplePlan::place({x - kExtent, y + row});
        for (int index = plan.first_arrival[place]; index < plan.first_arrival[place + 1]; ++index) {
          const RipplePlan::Arrival arrival = plan.arrivals[index];
          WARFIELD_UNROLL for (int bit = 0; bit < RipplePlan::kRankBits; ++bit) {
            const Shorts mask = repeat_pair(kMasks[arrival.rank][bit]);
            bits[8 * row + bit] = bits[8 * row + bit] | (reached_[arrival.node] & mask);
          }
          any = true;
        }
      }
      if (any) transpose_bits(bits);
      WARFIELD_UNROLL for (int i = 0; i < kRow; ++i) by_column[i][x] = bits[i];
    }
    for (int i = 0; i < std::min(count_, kRow); ++i) transpose(by_column[i], out[i]);
  }

  HWY_INLINE void emit(const Canvas& canvas, int source, int extent) const {
    const Member& member = members_[source];
    const ByteTable low(member.weights.low.data());
    const ByteTable high(member.weights.high.data());
    const auto strengths = Row<std::int16_t>::all(static_cast<std::int16_t>(member.strength));
    int index = canvas.index(member.cell - Cell{kExtent, extent});
    for (int pair = 0;; ++pair, index += 2 * canvas.pitch()) {
      Shorts upper;
      Shorts lower;
      look_up_pairs(ranks_[pair][source % kRow][source / kRow], low, high, upper, lower);
      canvas.add_row(index, upper, strengths);
      if (pair == extent) break;
      canvas.add_row(index + canvas.pitch(), lower, strengths);
    }
  }

  Shorts open_by_source_[kBatch];
  Shorts open_[RipplePlan::kPlaces];  ///< Beyond the extent it is stale, and only guards steps from node 0.
  Shorts unreached_[RipplePlan::kPlaces];
  Shorts reached_[RipplePlan::kMostNodes];
  Shorts ranks_[kExtent + 1][kRow][kRow];
  Member members_[kBatch];
  int count_ = 0;
  int end_ = 0;
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
