#include "host/battle/scenario/free_cells.hpp"

#include <algorithm>
#include <bit>

namespace wf::detail {
namespace {

constexpr int kWordBits = 64;

}  // namespace

FreeCells::FreeCells(const Grid<Cost>& map, std::span<const Cell> taken)
    : regions_(map),
      words_in_row_((map.width() + kWordBits - 1) / kWordBits),
      taken_(static_cast<std::size_t>(words_in_row_) * map.height()),
      free_by_region_(regions_.label_limit()) {
  for (const Cell at : taken) taken_[at.y * words_in_row_ + at.x / kWordBits] |= std::uint64_t{1} << (at.x % kWordBits);
}

void FreeCells::cut_into_pieces(Area area) {
  for (const std::uint32_t region : regions_in_area_) free_by_region_[region] = 0;
  regions_in_area_.clear();
  pieces_.clear();
  area_ = area;
  const int right = area.corner.x + area.size.width;
  for (int y = area.corner.y; y < area.corner.y + area.size.height; ++y) {
    regions_.for_each_run(y, area.corner.x, right, [&](const Regions::Run& run) {
      for (int x = run.first, cells = 0; x < run.end; x += cells) {
        cells = std::min(run.end - x, kWordBits - x % kWordBits);
        const std::uint64_t mask = (~std::uint64_t{0} >> (kWordBits - cells)) << (x % kWordBits);
        const auto word = static_cast<std::uint32_t>(y * words_in_row_ + x / kWordBits);
        const auto free = static_cast<std::uint32_t>(std::popcount(mask & ~taken_[word]));
        if (free == 0) continue;
        pieces_.push_back({mask, word, run.region, free});
        if (free_by_region_[run.region] == 0) regions_in_area_.push_back(run.region);
        free_by_region_[run.region] += free;
      }
    });
  }
  std::ranges::sort(regions_in_area_);
}

std::size_t FreeCells::list(Area area, std::size_t wanted) {
  if (area != area_) cut_into_pieces(area);
  if (pieces_.empty()) return 0;
  const std::uint32_t largest =
      std::ranges::max(regions_in_area_, {}, [this](std::uint32_t region) { return free_by_region_[region]; });
  const bool all = free_by_region_[largest] < wanted;
  list_ends_.resize(pieces_.size());
  std::uint32_t listed = 0;
  for (std::size_t index = 0; index < pieces_.size(); ++index) {
    listed += all || pieces_[index].region == largest ? pieces_[index].free : 0;
    list_ends_[index] = listed;
  }
  return listed;
}

std::vector<Cell> FreeCells::take(std::span<const std::uint32_t> places) {
  std::vector<Cell> cells;
  std::vector<Piece*> holders;
  for (const std::uint32_t place : places) {
    const auto end = std::ranges::upper_bound(list_ends_, place);
    Piece& piece = *holders.emplace_back(&pieces_[end - list_ends_.begin()]);
    std::uint64_t bits = piece.mask & ~taken_[piece.word];
    for (std::uint32_t skipped = *end - piece.free; skipped < place; ++skipped) bits &= bits - 1;
    const auto word = static_cast<int>(piece.word);
    cells.push_back({word % words_in_row_ * kWordBits + std::countr_zero(bits), word / words_in_row_});
  }
  // Taking a cell shifts the places after it, so all are found first.
  for (std::size_t index = 0; index < cells.size(); ++index) {
    Piece& piece = *holders[index];
    taken_[piece.word] |= std::uint64_t{1} << (cells[index].x % kWordBits);
    --piece.free;
    --free_by_region_[piece.region];
  }
  return cells;
}

}  // namespace wf::detail
