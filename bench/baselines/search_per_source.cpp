// Steps have only two lengths, so a queue for each keeps cells in order with no heap. Distances lie in a small window
// that stays in the cache, and the weights come from a table.
#include <algorithm>

#include "baselines.hpp"
#include "bordered.hpp"

namespace wf::bench {
namespace {

class Search {
 public:
  explicit Search(const Grid<Cost>& map) : costs_(map) {}

  void operator()(std::span<const Source> sources, Grid<Influence>& out) {
    std::ranges::fill(out.values(), 0);
    for (const Source& source : sources) {
      if (source.reach != reach_) prepare(source.reach);
      add(source, out);
    }
  }

 private:
  struct Entry {
    std::int16_t x;  ///< Relative to the source.
    std::int16_t y;
    int distance;
  };

  /// Builds the falloff table and sizes the buffers. It assumes that the sources' `hold` is 0.
  void prepare(int reach) {
    reach_ = reach;
    const int end = 70 * reach;
    weights_.resize(end);
    for (int distance = 0; distance < end; ++distance) {
      weights_[distance] = std::min((32768 * (end - distance) + end / 2) / end, 32767);
    }
    window_.resize(Size{2 * reach + 1, 2 * reach + 1}.cells());
    for (auto& queue : queues_) queue.resize(4 * window_.size() + 1);
  }

  void add(const Source& source, Grid<Influence>& out) {
    const int side = 2 * reach_ + 1;
    std::ranges::fill(window_, static_cast<std::int16_t>(70 * reach_));
    std::int16_t* centre = &window_[window_.size() / 2];
    *centre = 0;
    Entry* heads[2] = {queues_[0].data(), queues_[1].data()};
    Entry* tails[2] = {heads[0], heads[1]};
    *tails[0]++ = {0, 0, 0};
    while (heads[0] != tails[0] || heads[1] != tails[1]) {
      const bool straight = heads[1] == tails[1] || (heads[0] != tails[0] && heads[0]->distance <= heads[1]->distance);
      const Entry entry = straight ? *heads[0]++ : *heads[1]++;
      std::int16_t* here = centre + entry.y * side + entry.x;
      if (entry.distance != *here) continue;
      const Cell at = source.cell + Cell{entry.x, entry.y};
      out[at] += (source.strength * weights_[entry.distance] + 16384) >> 15;
      costs_.for_each_step(costs_.index(at), [&](Cell step, int /*to*/, int length) {
        std::int16_t& there = here[step.y * side + step.x];
        if (entry.distance + length >= there) return;
        there = static_cast<std::int16_t>(entry.distance + length);
        *tails[length == 70 ? 0 : 1]++ = {static_cast<std::int16_t>(entry.x + step.x),
                                          static_cast<std::int16_t>(entry.y + step.y), there};
      });
    }
  }

  Bordered costs_;
  int reach_ = -1;
  std::vector<int> weights_;
  std::vector<std::int16_t> window_;
  std::vector<Entry> queues_[2];
};

}  // namespace

SpreadBaseline search_per_source(const Grid<Cost>& map) { return Search(map); }

}  // namespace wf::bench
