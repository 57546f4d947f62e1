#include "kernels/cpu/open_bound.hpp"

#include <algorithm>

#include "kernels/cpu/tile_queue.hpp"

namespace wf::cpu {
namespace {

using kernels::Window;

Window enclosing(Window window, Cell at) {
  return {{std::min(window.first.x, at.x), std::min(window.first.y, at.y)},
          {std::max(window.last.x, at.x), std::max(window.last.y, at.y)}};
}

struct ShortcutGroup {
  Window entries;
  Window exits;
  std::int64_t cheapest = 0;  ///< Of its arcs; 0 if it has none.
  std::int64_t to_exit = 0;   ///< From the start.
};

}  // namespace

OpenBound::OpenBound(const kernels::Field& field, Cell start, Cost least_cost) {
  const int turn = field.diagonals ? kernels::kDiagonal - kernels::kStraight : kernels::kStraight;
  const int longest =
      (kernels::kStraight + turn) * (std::max(field.costs.size.width, field.costs.size.height) + Tiles::kSide);
  const int scale = std::min(2 * least_cost, static_cast<int>(kMaxDistance) / longest);
  longer_ = scale * kernels::kStraight;
  shorter_ = scale * turn;
  if (!field.links.by_end.empty()) find_exits(field, start);
}

std::int64_t OpenBound::between(Window a, Window b) const {
  const Cell gap = a.gap_to(b);
  return longer_ * std::max(gap.x, gap.y) + shorter_ * std::min(gap.x, gap.y);
}

void OpenBound::find_exits(const kernels::Field& field, Cell start) {
  const auto is_shortcut = [&](const kernels::Arc& arc) {
    return arc.cost < between({arc.from, arc.from}, {arc.to, arc.to});
  };
  const bool grouped = std::ranges::count_if(field.links.by_end, is_shortcut) > std::ssize(exits_);
  const Size map = field.costs.size;
  std::array<ShortcutGroup, kMostExits> groups{};
  int next = 0;
  for (const kernels::Arc& arc : field.links.by_end) {
    if (!is_shortcut(arc)) continue;
    ShortcutGroup& group = groups[grouped ? arc.to.y * 3 / map.height * 3 + arc.to.x * 3 / map.width : next++];
    const std::int64_t to_exit = between({start, start}, {arc.from, arc.from}) + arc.cost;
    if (group.cheapest == 0) group = {{arc.from, arc.from}, {arc.to, arc.to}, arc.cost, to_exit};
    group = {enclosing(group.entries, arc.from), enclosing(group.exits, arc.to),
             std::min<std::int64_t>(group.cheapest, arc.cost), std::min(group.to_exit, to_exit)};
  }

  // One shortcut may lead to another. In order of cost, as in Dijkstra's algorithm, each is final when it is taken.
  const auto end = std::remove_if(groups.begin(), groups.end(), [](const auto& group) { return group.cheapest == 0; });
  for (auto group = groups.begin(); group != end; ++group) {
    std::iter_swap(group, std::ranges::min_element(group, end, {}, &ShortcutGroup::to_exit));
    for (ShortcutGroup& later : std::span(group + 1, end)) {
      later.to_exit = std::min(later.to_exit, group->to_exit + between(group->exits, later.entries) + later.cheapest);
    }
    const Window exits = group->exits;
    const Cell furthest{std::max(start.x - exits.first.x, exits.last.x - start.x),
                        std::max(start.y - exits.first.y, exits.last.y - start.y)};
    if (group->to_exit >= between({}, {furthest, furthest})) continue;  // The straight way is as good.
    exits_[exit_count_++] = {exits, static_cast<Distance>(group->to_exit)};
  }
}

}  // namespace wf::cpu
