// Finds the cells that the ground hides from an eye. Each cell has a gradient: its height above the eye, over its rows
// from it. A target is hidden if a cell on its line has a steeper one. The lines of the eight octants are mirror
// images, so each octant is a lane of the vectors.
#if defined(WARFIELD_HORIZON_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WARFIELD_HORIZON_INL
#undef WARFIELD_HORIZON_INL
#else
#define WARFIELD_HORIZON_INL
#endif

#include <limits>

#include "kernels/cpu/bit_window-inl.hpp"
#include "kernels/cpu/sight_worker.hpp"

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {

/// Two gradients that differ must not round to the same number. Heights differ by less than 2^17, so a float is enough
/// for this many rows.
inline constexpr int kFloatRows = 64;

/// The octants' cells of one row and column. Lanes 0 to 3 lie below and above the eye, and 4 to 7 right and left of it.
/// The columns of the odd lanes count backwards.
template <class Real>
struct Octants {
  static constexpr int kCount = 8;
  using Tag = hn::CappedTag<Real, 32 / sizeof(Real)>;
  static constexpr int kLanes = hn::MaxLanes(Tag());
  static constexpr int kParts = kCount / kLanes;
};

template <class Real>
class Horizon {
 public:
  /// `ground` is the window. Only targets nearer than `radius` and within `rows` rows and columns are looked at.
  HWY_INLINE Horizon(kernels::View<const Elevation> ground, Cell eye, kernels::SightHeights heights, int radius,
                     int rows, std::vector<Real>& memory)
      : ground_(ground), eye_(eye), heights_(heights), radius_(radius), rows_(rows) {
    memory.resize(kernels::max<std::size_t>(memory.size(), (rows + 1) * (pitch() + 1) * kOctants));
    gradients_ = memory.data();
    // A cell off the window reads its edge. Only lines that end off the window pass it.
    for (int i = 0; i <= rows; ++i) {
      steps_[i] = {kernels::min(eye.x + i, ground.size.width - 1), kernels::max(eye.x - i, 0),
                   kernels::min(eye.y + i, ground.size.height - 1) * ground.pitch,
                   kernels::max(eye.y - i, 0) * ground.pitch};
    }
  }

  /// Clears the hidden cells: in `by_row` those below and above the eye, and in its transpose those beside it.
  template <bool Small>
  HWY_NOINLINE void hide(BitWindow<Small> by_row, BitWindow<Small> by_column) const {
    for (int row = 1, last = 1; row <= rows_ && row < radius_; ++row, ++last) {
      while (row * row + last * last >= radius_ * radius_) --last;
      for (int first = 0; first <= last; first += kRow) {
        Real hidden[kOctants];
        look_at(row, first, kernels::min(last, first + kRow - 1), hidden);
        WARFIELD_UNROLL for (int lane = 0; lane < kOctants; ++lane) {
          const bool beside = lane >= kOctants / 2;
          const int y = (beside ? eye_.x : eye_.y) + ((lane & 2) == 0 ? row : -row);
          const int x = (beside ? eye_.y : eye_.x) + (lane % 2 == 0 ? first : -first - (kRow - 1));
          if (y < 0 || y >= (beside ? ground_.size.width : ground_.size.height)) continue;
          (beside ? by_column : by_row).reset(y, x, static_cast<Word>(static_cast<int>(hidden[lane])));
        }
      }
    }
  }

 private:
  static constexpr int kOctants = Octants<Real>::kCount;
  static constexpr int kLanes = Octants<Real>::kLanes;
  static constexpr int kParts = Octants<Real>::kParts;
  using Tag = typename Octants<Real>::Tag;
  using Vec = hn::Vec<Tag>;

  /// A cell's gradients lie at its row times this, plus its column.
  [[nodiscard]] HWY_INLINE int pitch() const { return rows_ | 1; }

  HWY_INLINE void read_heights(int row, int first, int last, std::int32_t* heights) const {
    const Elevation* const lines[] = {ground_.data + steps_[row].down, ground_.data + steps_[row].up,
                                      ground_.data + steps_[row].right, ground_.data + steps_[row].left};
    WARFIELD_ROLLED for (int column = first; column <= last; ++column, heights += kOctants) {
      const auto [right, left, down, up] = steps_[column];
      WARFIELD_UNROLL for (int line = 0; line < 4; ++line) {
        heights[2 * line] = lines[line][line < 2 ? right : down];
        heights[2 * line + 1] = lines[line][line < 2 ? left : up];
      }
    }
  }

  /// Raises `steepest` to the gradients on the line to a target.
  HWY_INLINE void follow(int row, int column, Vec (&steepest)[kParts]) const {
    const Real* const gradients = gradients_;
    const auto pass = [&](Slope place) HWY_ATTR {
      const Real* const cell = gradients + (place >> kSlopeBits) * kOctants;
      for (int i = 0; i < kParts; ++i) steepest[i] = hn::Max(steepest[i], hn::LoadU(Tag(), cell + i * kLanes));
    };
    const Slope stride = pitch() * kSlopeOne + 2 * column * kHalfCellSlopes[row];
    Slope place = kSlopeOne / 2 + kSlopeSlack * kMaxReach;
    _Pragma("GCC unroll 4") for (int step = 1; step < row; ++step) pass(place += stride);
    // That took the further cell where the line runs between two. It can do so only on the odd multiples of one power
    // of 2.
    const int twos = std::countr_zero(static_cast<unsigned>(row)) - std::countr_zero(static_cast<unsigned>(column));
    if (twos <= 0) return;
    for (int step = 1 << (twos - 1); step < row; step += 1 << twos) pass(kSlopeOne / 2 - 1 + stride * step);
  }

  /// Stores the gradients of up to 16 cells of a row. Gives each octant a number with a bit for each that is hidden, in
  /// the order of the window's columns.
  HWY_INLINE void look_at(int row, int first, int last, Real* hidden) const {
    static constexpr Real kFirstBits[kOctants] = {1, 32768, 1, 32768, 1, 32768, 1, 32768};
    static constexpr Real kNextBits[kOctants] = {2, 0.5, 2, 0.5, 2, 0.5, 2, 0.5};
    std::int32_t heights[kRow * kOctants];
    read_heights(row, first, last, heights);
    const Tag tag;
    const Vec eye = hn::Set(tag, static_cast<Real>(ground_[eye_] + heights_.eye));
    const Vec target = hn::Set(tag, static_cast<Real>(heights_.target));
    const Vec rows = hn::Set(tag, static_cast<Real>(row));
    Vec bit = hn::LoadU(tag, kFirstBits);
    Vec bits[kParts];
    for (Vec& part : bits) part = hn::Zero(tag);
    for (int column = first; column <= last; ++column) {
      Vec steepest[kParts];
      for (Vec& part : steepest) part = hn::Set(tag, std::numeric_limits<Real>::lowest());
      follow(row, column, steepest);
      for (int i = 0; i < kParts; ++i) {
        const Vec rise = hn::Sub(to_reals(heights + (column - first) * kOctants + i * kLanes), eye);
        hn::StoreU(hn::Div(rise, rows), tag, gradients_ + (row * pitch() + column) * kOctants + i * kLanes);
        bits[i] = hn::Add(bits[i], hn::IfThenElseZero(hn::Gt(steepest[i], hn::Div(hn::Add(rise, target), rows)), bit));
      }
      bit = hn::Mul(bit, hn::LoadU(tag, kNextBits));
    }
    for (int i = 0; i < kParts; ++i) hn::StoreU(bits[i], tag, hidden + i * kLanes);
  }

  static HWY_INLINE Vec to_reals(const std::int32_t* whole) {
    const auto loaded = hn::LoadU(hn::Rebind<std::int32_t, Tag>(), whole);
    if constexpr (std::is_same_v<Real, float>) {
      return hn::ConvertTo(Tag(), loaded);
    } else {
      return hn::PromoteTo(Tag(), loaded);
    }
  }

  kernels::View<const Elevation> ground_;
  Cell eye_;
  kernels::SightHeights heights_;
  int radius_;
  int rows_;
  Real* gradients_;
  /// By their distance from the eye: the columns on each side of it, and where the rows start.
  struct Steps {
    int right, left, down, up;
  };
  Steps steps_[kMaxReach + 2];
};

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
