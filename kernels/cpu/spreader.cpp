// Sorts the sources into bands of rows, each at least as high as a window. The even bands are added in parallel, then
// the odd ones, so no two threads touch the same row, and a band stays in the cache while it is worked on.
#include "kernels/cpu/spreader.hpp"

#include <bit>
#include <cstring>
#include <numeric>

namespace wf::cpu {

using kernels::View;

/// A band is cut into segments 16 cells wide. The cells that a segment's sources reach fit the first-level cache.
constexpr int kSegmentBits = 4;
/// Above this many sources per segment, a `Scratch` saves more time than flushing it takes.
constexpr int kScratchThreshold = 6;

/// Whether the strengths add up to less than 2^15 in every run of segments whose sources can reach the same cell.
static bool fits_scratch(std::span<const std::uint64_t> strengths, int extent) {
  const std::size_t overlapping = extent <= kernels::kNarrowExtent ? 2 : 3;
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < strengths.size() && sum <= INT16_MAX; ++i) {
    sum += strengths[i] - (i >= overlapping ? strengths[i - overlapping] : 0);
  }
  return sum <= INT16_MAX;
}

/// The rows of a small map are mostly margin, which holds zeros already.
static void clear_rows(View<Influence> layer, int first, int end) {
  if (2 * layer.size.width > layer.pitch)
    return void(std::memset(layer.row(first), 0, kernels::row_bytes(layer, end - first)));
  for (int y = first; y < end; ++y) std::fill_n(layer.row(y), layer.size.width, 0);
}

Spreader::Spreader(const Simd& simd, const Workers& workers) : workers_(workers) {
  for (int worker = 0; worker < workers.count(); ++worker) {
    spread_workers_.emplace_back(simd);
    sight_workers_.emplace_back(simd);
  }
}

View<const std::int64_t> Spreader::spread(const kernels::SpreadJob& job) {
  View<std::int64_t> sums;
  if (job.summary.may_overflow()) {
    const kernels::Layout layout{job.layer.size};
    sums_.assign(layout.elements(), 0);
    sums = layout.view(sums_.data());
  }
  add(job, sums, true);
  return sums;
}

void Spreader::add(const kernels::SpreadJob& job, View<std::int64_t> sums, bool clear_first) {
  for (SpreadWorker& spread_worker : spread_workers_) spread_worker.stamps.evict_custom_curves();
  using enum kernels::WindowClass;
  const bool near_pass = job.summary.has(narrow) || job.summary.has(wide) || !job.summary.has(sight);
  if (near_pass) add_bands(job, sums, Pass::near, clear_first);
  if (job.summary.has(sight)) add_bands(job, sums, Pass::sight, clear_first && !near_pass);
  if (job.summary.has(huge)) add_bands(job, sums, Pass::huge, false);
  SpreadWorker& first = spread_workers_.front();
  for (const AreaSource& area : job.areas) first.add_area_for_target(first, job, sums, area);
  for (const AreaSource& area : job.sight_areas) sight_workers_.front().add(job, sums, area, first.stamps);
}

void Spreader::add_bands(const kernels::SpreadJob& job, View<std::int64_t> sums, Pass pass, bool clear_first) {
  const int extent = kernels::max<int>(pass == Pass::near ? 0 : job.summary.max_extent, kernels::kWideExtent);
  const int shift = std::bit_width(static_cast<unsigned>(2 * extent));
  const int height = job.layer.size.height;
  // There is one more band than the sources need, so that the rows which the even bands clear cover the whole map.
  const int bands = ((height - 1) >> shift) + 2;

  // A counting sort, by band and then by segment. Sources that do not belong to this pass go in an extra last bucket.
  // With few sources a band is one segment, since the sort would otherwise take time proportional to the map's area.
  const int bits = job.sources.size() < job.layer.size.cells() >> 12 ? 15 : kSegmentBits;
  const int segments = ((job.layer.size.width - 1) >> bits) + 1;
  const auto bucket_of = [&](const Source& source) {
    const Pass by_extent = kernels::extent_of(source) > kernels::kWideExtent ? Pass::huge : Pass::near;
    const bool wanted = source.strength != 0 && (source.spread == Spread::sight ? Pass::sight : by_extent) == pass;
    return wanted ? (source.cell.y >> shift) * segments + (source.cell.x >> bits) : bands * segments;
  };
  bucket_ends_.assign(bands * segments + 1, 0);
  strengths_.assign(bucket_ends_.size(), 0);
  order_.resize(job.sources.size());
  for (const Source& source : job.sources) {
    const int bucket = bucket_of(source);
    ++bucket_ends_[bucket];
    strengths_[bucket] += kernels::abs(source.strength);
  }
  std::exclusive_scan(bucket_ends_.begin(), bucket_ends_.end(), bucket_ends_.begin(), 0U);
  for (std::uint32_t i = 0; i < order_.size(); ++i) order_[bucket_ends_[bucket_of(job.sources[i])]++] = i;

  for (const int parity : {0, 1}) {
    workers_.for_each((bands + 1 - parity) / 2, [&](std::size_t index, int worker) {
      const int band = 2 * static_cast<int>(index) + parity;
      if (clear_first && parity == 0) {
        const int first = kernels::clamp((2 * band - 1) * (1 << (shift - 1)), 0, height);
        const int end = kernels::min((2 * band + 3) << (shift - 1), height);
        clear_rows(job.layer, first, end);
      }
      const std::uint32_t begin = band == 0 ? 0 : bucket_ends_[band * segments - 1];
      const std::uint32_t end = bucket_ends_[(band + 1) * segments - 1];
      if (begin == end) return;
      const std::span<const std::uint32_t> indices = std::span(order_).subspan(begin, end - begin);
      if (pass == Pass::sight) {
        for (const std::uint32_t i : indices)
          sight_workers_[worker].add(job, sums, {job.sources[i]}, spread_workers_[worker].stamps);
        return;
      }
      const int margin = kernels::min<int>(job.summary.max_extent, extent);
      std::optional<Band> scratch_rows;
      if (pass == Pass::near && bits == kSegmentBits && static_cast<int>(end - begin) > kScratchThreshold * segments &&
          fits_scratch(std::span(strengths_).subspan(band * segments, segments), margin)) {
        scratch_rows = {kernels::max((band << shift) - margin, 0),
                        kernels::min(((band + 1) << shift) + margin, height)};
      }
      spread_workers_[worker].add(job, sums, indices, scratch_rows);
    });
  }
}

}  // namespace wf::cpu
