// Union-find, first over the runs of each band of rows, and then over the bands' parts. A diagonal step needs both
// cells beside it open, so runs join only where they share a column.
#include "host/fields/regions.hpp"

#include <algorithm>
#include <numeric>

#include "host/fields/disjoint_sets.hpp"

namespace wf::detail {
namespace {

/// Calls `visit(upper, lower)` for each two runs of neighbouring rows that share a column.
template <class Run, class Visit>
void for_each_touching(std::span<const Run> above, std::span<const Run> below, const Visit& visit) {
  for (auto upper = above.begin(), lower = below.begin(); upper != above.end() && lower != below.end();) {
    if (upper->first < lower->end && lower->first < upper->end) visit(*upper, *lower);
    upper->end < lower->end ? ++upper : ++lower;
  }
}

}  // namespace

Regions::Band::Band(kernels::View<const Cost> costs, int top, std::uint64_t wall_version) : version(wall_version) {
  std::vector<std::uint32_t> parents;
  for (int y = 0; y < kBandRows; ++y) {
    const Cost* row = costs.row(std::min(top + y, costs.size.height - 1));
    const Cost* row_end = top + y < costs.size.height ? row + costs.size.width : row;
    for (const Cost* next = row; (next = std::find_if(next, row_end, [](Cost c) { return c != kWall; })) != row_end;) {
      const auto first = static_cast<std::uint16_t>(next - row);
      next = std::find(next, row_end, kWall);
      parents.push_back(static_cast<std::uint32_t>(runs.size()));
      runs.push_back({first, static_cast<std::uint16_t>(next - row), parents.back()});
    }
    row_starts[y + 1] = static_cast<std::uint32_t>(runs.size());
    if (y == 0) continue;
    const std::span<const BandRun> all = runs;
    for_each_touching(all.subspan(row_starts[y - 1], row_starts[y] - row_starts[y - 1]), all.subspan(row_starts[y]),
                      [&](const BandRun& upper, const BandRun& lower) { join(parents, upper.part, lower.part); });
  }
  point_at_roots(parents);
  for (std::uint32_t run = 0; run < runs.size(); ++run)
    runs[run].part = parents[run] == run ? parts++ : runs[parents[run]].part;
}

Regions::Regions(const WallState& walls, const Regions* earlier) : size_(walls.costs.size), links_(walls.links) {
  std::uint32_t parts = 0;
  for (int band = 0; band * kBandRows < size_.height; ++band) {
    const std::uint64_t version = walls.band_versions.empty() ? 0 : walls.band_versions[band];
    const bool same = earlier != nullptr && earlier->bands_[band]->version == version;
    bands_.push_back(same ? earlier->bands_[band]
                          : std::make_shared<const Band>(walls.costs, band * kBandRows, version));
    first_parts_.push_back(std::exchange(parts, parts + bands_.back()->parts));
  }
  labels_.resize(parts);
  std::iota(labels_.begin(), labels_.end(), 0);
  for (int y = kBandRows; y < size_.height; y += kBandRows) {
    for_each_touching(runs_from({0, y - 1}), runs_from({0, y}), [&](const BandRun& upper, const BandRun& lower) {
      join(labels_, label_of(upper, y - 1), label_of(lower, y));
    });
  }
  point_at_roots(labels_);
  if (links_) join_by_links();
}

void Regions::join_by_links() {
  for (const kernels::Arc& arc : links_of(links_).by_start) {
    const Exit exit{region_of(arc.from), region_of(arc.to)};
    if (exit.first != kNone && exit.second != kNone && exit.first != exit.second) exits_.push_back(exit);
  }
  std::ranges::sort(exits_);
  for (const auto& [from, to] : exits_) {
    if (std::ranges::binary_search(exits_, Exit{to, from})) join(labels_, from, to);
  }
  point_at_roots(labels_);
  for (Exit& exit : exits_) exit = {labels_[exit.first], labels_[exit.second]};
  std::erase_if(exits_, [](Exit exit) { return exit.first == exit.second; });
  std::ranges::sort(exits_);
  exits_.erase(std::unique(exits_.begin(), exits_.end()), exits_.end());
}

bool Regions::describes(const WallState& walls) const {
  return links_ == walls.links &&
         (walls.band_versions.empty() || std::ranges::equal(bands_, walls.band_versions, {}, &Band::version));
}

std::span<const Regions::BandRun> Regions::runs_from(Cell from) const {
  const Band& band = *bands_[from.y / kBandRows];
  const auto end = band.runs.begin() + band.row_starts[from.y % kBandRows + 1];
  const auto before = [from](const BandRun& run) { return run.end <= from.x; };
  return {std::partition_point(band.runs.begin() + band.row_starts[from.y % kBandRows], end, before), end};
}

std::uint32_t Regions::region_of(Cell at) const {
  const std::span<const BandRun> runs = runs_from(at);
  return !runs.empty() && runs.front().first <= at.x ? label_of(runs.front(), at.y) : kNone;
}

void Regions::reached_from(Cell from, std::vector<std::uint32_t>& regions) const {
  regions.clear();
  if (const std::uint32_t own = region_of(from); own != kNone) regions.push_back(own);
  // A few regions are looked up in the list itself, which allocates nothing.
  constexpr std::size_t kFew = 64;
  std::vector<bool> listed;
  const auto is_new = [&](std::uint32_t region) {
    if (regions.size() < kFew) return std::ranges::find(regions, region) == regions.end();
    if (listed.empty()) {
      listed.resize(label_limit());
      for (const std::uint32_t known : regions) listed[known] = true;
    }
    if (listed[region]) return false;
    listed[region] = true;
    return true;
  };
  for (std::size_t next = 0; next < regions.size(); ++next) {
    const std::uint32_t region = regions[next];
    for (auto exit = std::ranges::lower_bound(exits_, Exit{region, 0}); exit != exits_.end() && exit->first == region;
         ++exit) {
      if (is_new(exit->second)) regions.push_back(exit->second);
    }
  }
  std::ranges::sort(regions);
}

bool Regions::reaches(Cell from, Cell to) const {
  const std::uint32_t goal = region_of(to);
  if (goal == kNone || goal == region_of(from)) return goal != kNone;
  if (exits_.empty()) return false;
  std::vector<std::uint32_t> regions;
  reached_from(from, regions);
  return std::ranges::binary_search(regions, goal);
}

Regions::Region Regions::largest() const {
  std::vector<Region> regions(label_limit());
  for (int y = 0; y < size_.height; ++y) {
    for_each_run(y, 0, size_.width, [&](const Run& run) {
      Region& region = regions[run.region];
      region = {region.cells == 0 ? Cell{run.first, y} : region.first, region.cells + run.end - run.first};
    });
  }
  return regions.empty() ? Region{} : std::ranges::max(regions, {}, &Region::cells);
}

std::shared_ptr<const Regions> RegionCache::get(const WallState& walls, int unit_size) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<const Regions>& last = last_[unit_size];
  if (!last || !last->describes(walls)) last = std::make_shared<const Regions>(walls, last.get());
  return last;
}

}  // namespace wf::detail
