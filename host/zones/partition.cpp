// Cuts are found in the canonical orientation, without the clutter. They are then laid on the real map as walls, and
// the regions that are left become zones. A choke is listed wherever two zones touch, so labels and chokes always
// agree. Every tie goes by the order of the cuts or of their cells, which is the same however the map lies.
#include "host/zones/partition.hpp"

#include <tuple>

#include "host/fields/disjoint_sets.hpp"
#include "host/fields/regions.hpp"
#include "host/zones/bounds.hpp"
#include "host/zones/clutter.hpp"
#include "host/zones/cuts.hpp"
#include "host/zones/nearest_walls.hpp"
#include "host/zones/orientation.hpp"

namespace wf::detail {
namespace {

using kernels::View;

constexpr int kSmallestRoom = 24;  // Cells.
constexpr int kLargestNook = 256;

/// A nook is small beside both the map and its usual zone. So the closet of a small map is a zone, and so is each room
/// of a large map that has only small rooms.
int default_min_area(Size map, int median_area) {
  return std::clamp(std::min(static_cast<int>(map.cells() / 4096), median_area / 32), kSmallestRoom, kLargestNook);
}

std::span<const Cell> open_cells_of(const Cut& cut) { return std::span(cut).subspan(1, cut.size() - 2); }

/// The cuts on the map. One that runs over clutter falls into the parts on either side.
std::vector<Cut> lay_on_map(const std::vector<Cut>& cuts, const Orientation& orientation, View<const Cost> costs) {
  std::vector<Cut> laid;
  Cut part;
  for (const Cut& cut : cuts) {
    part.clear();
    for (const Cell cell : cut) {
      part.push_back(orientation.on_map(cell));
      if (costs[part.back()] != kWall) continue;
      if (part.size() > 2) laid.push_back(part);
      part = {part.back()};
    }
  }
  return laid;
}

/// The gap between the walls at a cut's ends. To a large unit, each gap seems narrower than it is.
float width_of(const Cut& cut, int unit_size) {
  const auto gap = [&](int offset) { return std::abs(offset) > 1 ? std::abs(offset) + unit_size - 2 : 0; };
  const Cell span = cut.back() - cut.front();
  return length_in_cells({gap(span.x), gap(span.y)});
}

/// The regions between the cuts, and each cell of a cut, as pieces that join into zones.
class Pieces {
 public:
  /// Labels each open cell with its piece.
  Pieces(View<const Cost> costs, const std::vector<Cut>& cuts, const Orientation& orientation, Raster<ZoneId>& labels);

  /// Before any have joined: half of all cells are in pieces of at least this area.
  [[nodiscard]] int median_area() const;
  /// Each cell of a cut joins the largest region beside it.
  void join_cuts();
  /// Each piece that is too small joins the one beyond its widest cut.
  void join_small(int min_area);
  /// Labels each cell with its zone.
  std::vector<Zone> number_zones();
  /// After `number_zones`.
  [[nodiscard]] std::vector<Choke> list_chokes(int unit_size) const;

 private:
  /// Calls `visit(neighbour)` for the open cells that share a side with a cell.
  template <class Visit>
  void for_each_neighbour(Cell cell, const Visit& visit) const {
    for (const Cell step : steps_) {
      if (labels_.size().contains(cell + step) && labels_[cell + step] != kNoZone) visit(cell + step);
    }
  }
  std::uint32_t piece_at(Cell cell) { return root_of(parents_, labels_[cell]); }
  void join_pieces(std::uint32_t a, std::uint32_t b) {
    const int area = areas_[a] + areas_[b];
    areas_[join(parents_, a, b)] = area;
  }

  const std::vector<Cut>& cuts_;
  std::array<Cell, 4> steps_;
  Raster<ZoneId>& labels_;
  ZoneId regions_ = 0;  ///< The pieces from this one on are cells of cuts.
  std::vector<int> areas_;
  std::vector<std::uint32_t> parents_;
};

Regions regions_between(View<const Cost> costs, const std::vector<Cut>& cuts) {
  Raster<Cost> map(costs.size, kWall);
  for (int y = 0; y < costs.size.height; ++y) std::copy_n(costs.row(y), costs.size.width, &map[{0, y}]);
  for (const Cut& cut : cuts) {
    for (const Cell cell : open_cells_of(cut)) map[cell] = kWall;
  }
  return {{map.view()}, nullptr};
}

Pieces::Pieces(View<const Cost> costs, const std::vector<Cut>& cuts, const Orientation& orientation,
               Raster<ZoneId>& labels)
    : cuts_(cuts),
      steps_{orientation.right, orientation.down, Cell{} - orientation.right, Cell{} - orientation.down},
      labels_(labels) {
  const Regions regions = regions_between(costs, cuts);
  regions_ = static_cast<ZoneId>(regions.label_limit());
  areas_.resize(regions_);
  for (int y = 0; y < costs.size.height; ++y) {
    regions.for_each_run(y, 0, costs.size.width, [&](const Regions::Run& run) {
      std::fill_n(&labels[{run.first, y}], run.end - run.first, static_cast<ZoneId>(run.region));
      areas_[run.region] += run.end - run.first;
    });
  }
  for (const Cut& cut : cuts) {
    for (const Cell cell : open_cells_of(cut)) {
      if (labels[cell] != kNoZone) continue;
      labels[cell] = static_cast<ZoneId>(areas_.size());
      areas_.push_back(1);
    }
  }
  parents_ = single_sets(areas_.size());
}

int Pieces::median_area() const {
  std::vector<int> areas = areas_;
  std::erase(areas, 0);
  std::ranges::sort(areas);
  int left = std::reduce(areas.begin(), areas.end()) / 2;
  for (const int area : areas) {
    if ((left -= area) < 0) return area;
  }
  return 0;
}

void Pieces::join_cuts() {
  for (const Cut& cut : cuts_) {
    for (const Cell cell : open_cells_of(cut)) {
      const std::uint32_t own = piece_at(cell);
      if (areas_[own] > 1) continue;  // Two cuts share it.
      std::optional<std::uint32_t> largest;
      for_each_neighbour(cell, [&](Cell other) {
        if (labels_[other] < regions_ && (!largest || areas_[piece_at(other)] > areas_[*largest]))
          largest = piece_at(other);
      });
      if (largest) join_pieces(own, *largest);
    }
  }
}

void Pieces::join_small(int min_area) {
  for (const Cut& cut : cuts_) {
    for (const Cell cell : open_cells_of(cut)) {
      for_each_neighbour(cell, [&](Cell other) {
        const std::uint32_t a = piece_at(cell);
        const std::uint32_t b = piece_at(other);
        if (a != b && std::min(areas_[a], areas_[b]) < min_area) join_pieces(a, b);
      });
    }
  }
}

std::vector<Zone> Pieces::number_zones() {
  point_at_roots(parents_);
  std::vector<ZoneId> ids(parents_.size(), kNoZone);
  std::vector<Zone> zones;
  std::vector<Bounds> bounds;
  for (int y = 0; y < labels_.size().height; ++y) {
    ZoneId* const row = &labels_[{0, y}];
    for (int first = 0, end = 0; first < labels_.size().width; first = end) {
      while (end < labels_.size().width && row[end] == row[first]) ++end;
      if (row[first] == kNoZone) continue;
      const std::uint32_t piece = parents_[row[first]];
      if (ids[piece] == kNoZone) {
        ids[piece] = static_cast<ZoneId>(zones.size());
        zones.push_back({.centre = {first, y}, .area = areas_[piece], .bounds = {}});
        bounds.emplace_back();
      }
      bounds[ids[piece]].add_run(y, first, end);
      std::fill(row + first, row + end, ids[piece]);
    }
  }
  for (std::size_t zone = 0; zone < zones.size(); ++zone) zones[zone].bounds = bounds[zone].area();
  return zones;
}

std::vector<Choke> Pieces::list_chokes(int unit_size) const {
  std::vector<Choke> chokes;
  std::vector<bool> listed(labels_.size().cells());  // The cells of earlier cuts, which answer for their own borders.
  const auto index_of = [&](Cell cell) { return &labels_[cell] - labels_.values().data(); };
  for (const Cut& cut : cuts_) {
    const std::span<const Cell> cells = open_cells_of(cut);
    const auto first = static_cast<std::ptrdiff_t>(chokes.size());
    for (const Cell cell : cells) {
      if (listed[index_of(cell)]) continue;
      listed[index_of(cell)] = true;
      for_each_neighbour(cell, [&](Cell other) {
        const std::array zones{std::min(labels_[cell], labels_[other]), std::max(labels_[cell], labels_[other])};
        if (zones[0] == zones[1] || listed[index_of(other)]) return;
        if (std::ranges::find(chokes.begin() + first, chokes.end(), zones, &Choke::zones) != chokes.end()) return;
        chokes.push_back({zones, {}, cells[cells.size() / 2], width_of(cut, unit_size), {cells.begin(), cells.end()}});
      });
    }
  }
  for (Choke& choke : chokes) {
    if (kernels::reads_before(choke.cells.back(), choke.cells.front())) std::ranges::reverse(choke.cells);
    choke.ends = {choke.cells.front(), choke.cells.back()};
  }
  std::ranges::stable_sort(chokes, {}, [](const Choke& it) { return std::tuple(it.zones, it.middle.y, it.middle.x); });
  return chokes;
}

}  // namespace

Partition::Partition(View<const Cost> costs, int unit_size, const ZoneOptions& options) : labels(costs.size, kNoZone) {
  const Orientation orientation = Orientation::canonical(costs);
  WallMask mask = orientation.mask_of(costs);
  remove_clutter(mask, options.clutter_size, options.min_area.value_or(kSmallestRoom));
  const MedialAxis axis(mask);
  ZoneOptions as_seen = options;
  as_seen.max_width -= unit_size - 1;
  const std::vector<Cut> cuts = lay_on_map(find_cuts(mask, axis, as_seen), orientation, costs);

  Pieces pieces(costs, cuts, orientation, labels);
  const int min_area = options.min_area.value_or(default_min_area(mask.size(), pieces.median_area()));
  pieces.join_cuts();
  pieces.join_small(min_area);
  zones = pieces.number_zones();
  chokes = pieces.list_chokes(unit_size);

  for (std::size_t id = 0; id < chokes.size(); ++id) {
    for (const ZoneId zone : chokes[id].zones) zones[zone].chokes.push_back(static_cast<ChokeId>(id));
  }
  // The widest edge of the axis in each zone is written last.
  // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile the `reverse_view` of libstdc++ 12.
  for (auto edge = axis.edges.rbegin(); edge != axis.edges.rend(); ++edge) {
    const Cell cell = orientation.on_map(edge->place.cell());
    if (costs[cell] != kWall) zones[labels[cell]].centre = cell;
  }
}

}  // namespace wf::detail
