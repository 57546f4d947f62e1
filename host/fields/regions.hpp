#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "host/fields/link_table.hpp"
#include "kernels/rules/falloff.hpp"

namespace wf::detail {

/// A map's walls and links at one time.
struct WallState {
  kernels::View<const Cost> costs;
  /// For each band of `Regions::kBandRows` rows, a number that changes with its walls. It may be empty.
  std::span<const std::uint64_t> band_versions{};
  std::shared_ptr<const LinkTable> links{};
};

/// The connected regions of open cells. A two-way link joins two regions into one, and a one-way link is an exit from
/// one to another. It labels runs of open cells, so its size grows with the walls, not the area.
class Regions {
 public:
  static constexpr int kBandRows = 32;
  static constexpr std::uint32_t kNone = 0xFFFFFFFF;

  explicit Regions(const Grid<Cost>& map) : Regions({{map.values().data(), map.size(), map.width()}}, nullptr) {}
  /// It shares the bands of `earlier`, which may be null, whose versions are still the same.
  Regions(const WallState& walls, const Regions* earlier);

  [[nodiscard]] bool describes(const WallState& walls) const;

  /// A label that the cells of one region share, or `kNone` for a wall. Labels rise with the regions' first cells.
  [[nodiscard]] std::uint32_t region_of(Cell at) const;
  /// Every label is below this.
  [[nodiscard]] std::size_t label_limit() const { return labels_.size(); }

  using Exit = std::pair<std::uint32_t, std::uint32_t>;
  [[nodiscard]] std::span<const Exit> exits() const { return exits_; }
  /// Replaces `regions` with the sorted labels of those that a path leads to from a cell; none from a wall.
  void reached_from(Cell from, std::vector<std::uint32_t>& regions) const;
  [[nodiscard]] bool reaches(Cell from, Cell to) const;

  /// Open cells side by side, from `first` up to `end`.
  struct Run {
    int y;
    int first;
    int end;
    std::uint32_t region;
  };
  /// Calls `visit(run)` for the runs of a row, cut to the columns from `first` up to `end`.
  template <class Visit>
  void for_each_run(int y, int first, int end, const Visit& visit) const {
    for (const BandRun& run : runs_from({first, y})) {
      if (run.first >= end) return;
      visit(Run{y, std::max<int>(run.first, first), std::min<int>(run.end, end), label_of(run, y)});
    }
  }
  [[nodiscard]] Size size() const { return size_; }

  struct Region {
    Cell first;  ///< Row by row.
    std::size_t cells = 0;
  };
  /// The first of those with the most cells. It has none if the map is all wall.
  [[nodiscard]] Region largest() const;

 private:
  struct BandRun {
    std::uint16_t first;
    std::uint16_t end;
    std::uint32_t part;  ///< The runs that are connected within their band share this, counted from 0.
  };
  struct Band {
    Band(kernels::View<const Cost> costs, int top, std::uint64_t wall_version);

    std::uint64_t version;
    std::vector<BandRun> runs;
    std::array<std::uint32_t, kBandRows + 1> row_starts{};
    std::uint32_t parts = 0;
  };

  /// The runs of a row, from the first that ends after `from` on.
  [[nodiscard]] std::span<const BandRun> runs_from(Cell from) const;
  [[nodiscard]] std::uint32_t label_of(const BandRun& run, int y) const {
    return labels_[first_parts_[y / kBandRows] + run.part];
  }
  void join_by_links();

  Size size_;
  std::vector<std::shared_ptr<const Band>> bands_;
  std::shared_ptr<const LinkTable> links_;
  std::vector<std::uint32_t> first_parts_;  ///< By band: where its parts start in `labels_`.
  std::vector<std::uint32_t> labels_;
  std::vector<Exit> exits_;  ///< Sorted.
};

/// The regions of walls that change, for each unit size. Whichever thread needs them first labels them, so an edit need
/// not pay for it, and only the bands that have changed are read again.
class RegionCache {
 public:
  std::shared_ptr<const Regions> get(const WallState& walls, int unit_size = 1);

 private:
  std::mutex mutex_;
  std::array<std::shared_ptr<const Regions>, kMaxUnitSize + 1> last_;
};

}  // namespace wf::detail
