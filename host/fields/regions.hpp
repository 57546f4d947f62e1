#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "warfield/types.hpp"

namespace wf::detail {

/// The connected regions of open cells. It labels runs of open cells, so its size grows with the walls, not the area.
class Regions {
 public:
  Regions(const Cost* costs, Size size, std::ptrdiff_t pitch);

  static constexpr std::uint32_t kNone = 0xFFFFFFFF;

  /// A label that the cells of one region share, or `kNone` for a wall.
  [[nodiscard]] std::uint32_t region_of(Cell at) const;
  [[nodiscard]] bool joined(Cell a, Cell b) const { return region_of(a) != kNone && region_of(a) == region_of(b); }

  /// Replaces `cells` with those of the region of `from`, which is open, that are closest to any goal in a straight
  /// line. There are several if they tie.
  void closest(Cell from, std::span<const Cell> goals, std::vector<Goal>& cells) const;

  /// Open cells side by side.
  struct Run {
    std::uint16_t first;
    std::uint16_t end;
    std::uint32_t region;  ///< The index of the region's first run.
  };
  /// The runs of a row, from the first that ends after `from` on.
  [[nodiscard]] std::span<const Run> runs_from(Cell from) const;
  /// Every label is below this.
  [[nodiscard]] std::size_t label_limit() const { return runs_.size(); }

  struct Region {
    Cell first;  ///< Row by row.
    std::size_t cells = 0;
  };
  /// The first of those with the most cells. It has none if the map is all wall.
  [[nodiscard]] Region largest() const;

 private:
  std::uint32_t root(std::uint32_t run);

  std::vector<Run> runs_;
  std::vector<std::uint32_t> row_starts_;
};

/// The regions of one set of walls, labelled by whichever thread needs them first. So an edit need not pay for it.
class LazyRegions {
 public:
  /// `label()` returns them.
  template <class Label>
  const Regions& get(const Label& label) {
    const std::lock_guard lock(mutex_);
    return regions_ ? *regions_ : regions_.emplace(label());
  }

 private:
  std::mutex mutex_;
  std::optional<Regions> regions_;
};

}  // namespace wf::detail
