// A minimum vertex cut, by Menger's theorem: it has a cell for each of the most paths that share no cell. A diagonal
// step needs both cells beside it open, so only straight steps and links count.
//
// Each cell notes the cell from which a path enters it, or itself. A search that steps onto a cell takes that entry
// over, and goes on from the cell that has lost it, as in bipartite matching. Searches are depth-first towards the
// target, and those of one round share their marks, so a round adds many paths for one visit to each cell (Pothen and
// Fan). The round that adds none has marked all that lies on the near side of the nearest cut.
//
// That cut is often a wedge in front of a door, as small as the door itself. Any set of marks from which no search can
// go on is a minimum cut too (Picard and Queyranne), so the marks are then spread up to each choke that allows it.
#include "host/zones/seal.hpp"

#include <algorithm>
#include <set>

#include "kernels/cpu/memory.hpp"

namespace wf::detail {
namespace {

class SealSearch {
 public:
  SealSearch(kernels::View<const ZoneId> labels, std::span<const kernels::Arc> arcs, std::span<const Cell> from,
             std::span<const Cell> to);

  std::optional<std::vector<Cell>> run(std::span<const Choke> chokes);

 private:
  enum Role : std::uint8_t { kClosed, kFree, kSource, kTarget };
  static constexpr int kFar = INT32_MAX;
  static constexpr int kNone = -1;

  struct Node {
    int entry = kNone;
    int distance = kFar;  ///< Steps to the target. It only guides the search.
    int round = 0;        ///< The last in which a search stepped onto it.
    Role role = kClosed;
    bool has_link = false;
    bool passed =
        false;  ///< The last round went on from it. The cut has the cells that it stepped onto but did not pass.
  };
  struct Move {
    int from;
    int onto;
  };

  [[nodiscard]] int index_of(Cell cell) const { return (cell.y + 1) * pitch_ + cell.x + 1; }
  [[nodiscard]] Cell cell_of(int index) const { return {index % pitch_ - 1, index / pitch_ - 1}; }
  /// Calls `visit(index)` for the cells that one step or link leads to, closed ones included.
  template <class Visit>
  void for_each_exit(int at, const Visit& visit) const {
    for (const int step : {1, pitch_, -1, -pitch_}) visit(at + step);
    if (!nodes_[at].has_link) return;
    const Cell from = cell_of(at);
    auto arc = std::ranges::lower_bound(arcs_, from, kernels::reads_before, &kernels::Arc::from);
    for (; arc != arcs_.end() && arc->from == from; ++arc) visit(index_of(arc->to));
  }
  void measure_distances(std::vector<int> wave);
  /// The cell that a search at `at` had best step onto, or `kNone`.
  [[nodiscard]] int best_move(int at) const;
  bool add_path(int source);
  /// Moves a part of the cut onto a choke, unless that would enlarge it or take it off an earlier one.
  void move_cut_to(const Choke& choke);

  int pitch_;
  std::span<const kernels::Arc> arcs_;
  cpu::HostVector<Node> nodes_;  ///< With a rim of closed ones.
  std::vector<int> sources_;
  std::vector<Move> trail_;
  std::set<int> on_chokes_;  ///< Cells of the cut that stay in it.
  bool overlap_ = false;
  int round_ = 0;
};

SealSearch::SealSearch(kernels::View<const ZoneId> labels, std::span<const kernels::Arc> arcs,
                       std::span<const Cell> from, std::span<const Cell> to)
    : pitch_(labels.size.width + 2), arcs_(arcs), nodes_(static_cast<std::size_t>(pitch_) * (labels.size.height + 2)) {
  for (int y = 0; y < labels.size.height; ++y) {
    for (int x = 0; x < labels.size.width; ++x) {
      if (labels[{x, y}] != kNoZone) nodes_[index_of({x, y})] = {.entry = index_of({x, y}), .role = kFree};
    }
  }
  for (const kernels::Arc& arc : arcs) nodes_[index_of(arc.from)].has_link = true;
  const auto take = [&](std::span<const Cell> cells, Role role) {
    std::vector<int> taken;
    for (const Cell cell : cells) {
      Node& node = nodes_[index_of(cell)];
      overlap_ |= node.role == kSource && role == kTarget;
      if (node.role != kFree) continue;
      node.role = role;
      taken.push_back(index_of(cell));
    }
    return taken;
  };
  sources_ = take(from, kSource);
  measure_distances(take(to, kTarget));
  std::erase_if(sources_, [&](int source) {
    bool inside = true;
    for_each_exit(source, [&](int next) { inside &= nodes_[next].role == kClosed || nodes_[next].role == kSource; });
    return inside;
  });
  std::ranges::sort(sources_, {}, [&](int source) { return nodes_[source].distance; });
}

void SealSearch::measure_distances(std::vector<int> wave) {
  for (const int target : wave) nodes_[target].distance = 0;
  std::vector<int> next_wave;
  for (int distance = 1; !wave.empty(); ++distance) {
    for (const int at : wave) {
      for_each_exit(at, [&](int next) {
        if (nodes_[next].role == kClosed || nodes_[next].distance != kFar) return;
        nodes_[next].distance = distance;
        next_wave.push_back(next);
      });
    }
    wave.swap(next_wave);
    next_wave.clear();
  }
}

int SealSearch::best_move(int at) const {
  int best = kNone;
  int best_distance = 0;
  const auto consider = [&](int onto) {
    const Node& node = nodes_[onto];
    if (node.role == kClosed || node.role == kSource || node.round == round_) return;
    const int distance = nodes_[node.entry].distance;
    if (best != kNone && distance >= best_distance) return;
    best = onto;
    best_distance = distance;
  };
  for_each_exit(at, consider);
  consider(at);  // To take itself out of a path.
  return best;
}

bool SealSearch::add_path(int source) {
  trail_.clear();
  for (int at = source;;) {
    const int onto = best_move(at);
    if (onto == kNone) {
      if (trail_.empty()) return false;
      at = trail_.back().from;
      trail_.pop_back();
    } else if (nodes_[onto].role == kTarget) {
      for (const Move move : trail_) nodes_[move.onto].entry = move.from;
      return true;
    } else {
      nodes_[onto].round = round_;
      trail_.push_back({at, onto});
      at = nodes_[onto].entry;
    }
  }
}

void SealSearch::move_cut_to(const Choke& choke) {
  std::set<int> own;
  for (const Cell cell : choke.cells) {
    const int at = index_of(cell);
    if (nodes_[at].role != kFree || nodes_[at].entry == at || nodes_[at].passed) return;
    own.insert(at);
  }
  std::vector<int> marked;
  bool possible = true;
  const auto step_onto = [&](int onto) {
    Node& node = nodes_[onto];
    possible &= node.role != kTarget;
    if (node.role != kFree || node.round == round_) return;
    node.round = round_;
    marked.push_back(onto);
  };
  std::ranges::for_each(own, step_onto);
  for (std::size_t next = 0; next < marked.size() && possible; ++next) {
    const int at = nodes_[marked[next]].entry;
    possible = !own.contains(at) && !on_chokes_.contains(at);
    for_each_exit(at, step_onto);
    step_onto(at);
  }
  if (possible) {
    for (const int onto : marked) nodes_[nodes_[onto].entry].passed = true;
    on_chokes_.merge(own);
  } else {
    for (const int onto : marked) nodes_[onto].round = 0;
  }
}

std::optional<std::vector<Cell>> SealSearch::run(std::span<const Choke> chokes) {
  bool touch = overlap_;
  for (const int source : sources_) for_each_exit(source, [&](int next) { touch |= nodes_[next].role == kTarget; });
  if (touch) return std::nullopt;

  for (bool added = true; added;) {
    added = false;
    ++round_;
    for (const int source : sources_) {
      while (add_path(source)) added = true;
    }
  }
  for (const Node& node : nodes_) {
    if (node.round == round_) nodes_[node.entry].passed = true;
  }
  std::vector<const Choke*> nearest_first;
  for (const Choke& choke : chokes) nearest_first.push_back(&choke);
  std::ranges::stable_sort(nearest_first, std::greater(),
                           [&](const Choke* choke) { return nodes_[index_of(choke->middle)].distance; });
  for (const Choke* choke : nearest_first) move_cut_to(*choke);

  std::vector<Cell> cut;
  for (std::size_t at = 0; at < nodes_.size(); ++at) {
    if (nodes_[at].round == round_ && !nodes_[at].passed) cut.push_back(cell_of(static_cast<int>(at)));
  }
  return cut;
}

}  // namespace

std::optional<std::vector<Cell>> find_seal(const Partition& partition, std::span<const kernels::Arc> arcs,
                                           std::span<const Cell> from, std::span<const Cell> to) {
  return SealSearch(partition.labels.view(), arcs, from, to).run(partition.chokes);
}

}  // namespace wf::detail
