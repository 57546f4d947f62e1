#include "host/battle/regiments/routes.hpp"

#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/regiments/guides.hpp"
#include "kernels/tasks/battle.hpp"

namespace wf::detail {
namespace {

using kernels::chebyshev;
using kernels::Window;

constexpr int kWallBlock = 8;
/// A guide's goal lies this far ahead of the front rank, and is renewed when the regiment has come half of that way.
constexpr int kGuideLead = 12;
/// A guide's window has this much room round the regiment, and more while some of its units are lost.
constexpr int kGuideMargin = 12;
constexpr int kWidestGuideMargin = 96;

Window union_of(Window one, Window other) {
  return {{std::min(one.first.x, other.first.x), std::min(one.first.y, other.first.y)},
          {std::max(one.last.x, other.last.x), std::max(one.last.y, other.last.y)}};
}

/// The units, but for those who have strayed very far, and all stations.
Window ground_of(const RegimentState& regiment, Size map) {
  const Window near = Window::around(regiment.middle(), regiment.width + regiment.depth + 128, map);
  Window ground{near.nearest_to(regiment.seen.bounds.first), near.nearest_to(regiment.seen.bounds.last)};
  const kernels::Frame frame = regiment.frame();
  for (const int ahead : {-1, 1}) {
    for (const int aside : {-1, 1}) {
      const Cell corner =
          nearest_on(map, frame.cell_of({ahead * (regiment.depth / 2 + 2), aside * (regiment.width / 2 + 2)}));
      ground = union_of(ground, {corner, corner});
    }
  }
  return ground;
}

}  // namespace

Cell cell_ahead(const RegimentState& regiment, int cells) {
  Cell at = regiment.middle();
  const std::vector<RouteLeg>& route = regiment.march.route;
  for (std::size_t left = route.size(); left > 0; --left) {
    const RouteLeg& leg = route[left - 1];
    if (leg.by_link) return leg.to;
    const int length = chebyshev(leg.to - at);
    if (length > cells) return kernels::cell_on_line(at, leg.to, cells);
    cells -= length;
    at = leg.to;
  }
  return at;
}

const RoutePlanner::MoverData& RoutePlanner::with_finder(int mover) const {
  MoverData& data = movers_[mover];
  if (data.finder_walls == battlefield_.version()) return data;
  if (!data.costs) {
    Mover wary = battlefield_.mover(mover);
    wary.wall_cost = std::max(wary.wall_cost, 3);
    wary.wall_range = std::max(wary.wall_range, 6);
    data.costs.emplace(battlefield_.terrain(), wary);
  }
  data.snapshot = data.costs->snapshot();
  if (!data.finder) data.finder.emplace(*data.snapshot);
  data.finder->use(*data.snapshot);
  data.finder_walls = battlefield_.version();
  return data;
}

bool RoutePlanner::has_walls(int mover, Window window) const {
  MoverData& data = movers_[mover];
  Grid<std::int32_t>& sums = data.walled_blocks;
  if (data.blocks_walls != battlefield_.version()) {
    const Grid<Cost>& map = battlefield_.map(mover);
    sums = Grid<std::int32_t>({(map.width() - 1) / kWallBlock + 2, (map.height() - 1) / kWallBlock + 2});
    for_each_cell({{}, map.size()}, [&](Cell at) {
      if (map[at] == kWall) sums[{at.x / kWallBlock + 1, at.y / kWallBlock + 1}] = 1;
    });
    for_each_cell({{1, 1}, {sums.width() - 1, sums.height() - 1}}, [&](Cell at) {
      sums[at] += sums[at - Cell{1, 0}] + sums[at - Cell{0, 1}] - sums[at - Cell{1, 1}];
    });
    data.blocks_walls = battlefield_.version();
  }
  const Cell first{window.first.x / kWallBlock, window.first.y / kWallBlock};
  const Cell end{window.last.x / kWallBlock + 1, window.last.y / kWallBlock + 1};
  return sums[end] + sums[first] > sums[{first.x, end.y}] + sums[{end.x, first.y}];
}

Cell RoutePlanner::start_of(const RegimentState& regiment) const {
  return map_of(regiment)[regiment.middle()] != kWall ? regiment.middle() : regiment.seen.central;
}

bool RoutePlanner::go_straight(RegimentState& regiment, Cell goal) const {
  const Cell start = start_of(regiment);
  if (!kernels::walks_straight(view_of(map_of(regiment)), start, goal)) return false;
  regiment.march.route = {{goal}};
  if (start != regiment.middle()) regiment.march.route.push_back({start});
  regiment.march.goal = goal;
  return true;
}

void RoutePlanner::find_route(RegimentState& regiment, Cell goal) const {
  const Path path =
      finder(battlefield_.mover_of(regiment.kind)).find(start_of(regiment), goal, {.nearest = true, .smooth = true});
  std::vector<RouteLeg>& route = regiment.march.route;
  route.clear();
  auto link = path.links.begin();
  for (const Cell at : path.cells) {
    const bool by_link = link != path.links.end() && !route.empty() && route.back().to == link->from && at == link->to;
    if (by_link) ++link;
    route.push_back({at, by_link});
  }
  std::ranges::reverse(route);
  if (!route.empty() && route.back().to == regiment.middle()) route.pop_back();
  regiment.march.goal = goal;
}

void RoutePlanner::trace_routes(std::span<RegimentState* const> regiments, const kernels::BattleView& battle) const {
  using kernels::TraceRoutes;
  std::vector<TraceRoutes::Start> starts;
  for (const RegimentState* regiment : regiments)
    starts.push_back({start_of(*regiment), regiment->faction, regiment->kind});
  std::vector<TraceRoutes::Route> traced(starts.size());
  battlefield_.device().compute(std::span(traced), [&](TraceRoutes::Route* out) {
    return TraceRoutes{battle, starts_(starts).data(), out};
  });
  for (std::size_t i = 0; i < traced.size(); ++i) {
    March& march = regiments[i]->march;
    march.route.clear();
    march.goal.reset();
    Cell last = starts[i].cell;
    for (const std::uint32_t packed : traced[i].cells) {
      const Cell at = kernels::unpack_cell(packed);
      if (at != last) march.route.push_back({at, chebyshev(at - last) > 1});
      last = at;
    }
    std::ranges::reverse(march.route);
  }
}

// It is on the route, so there is a way from it to the rest.
Cell RoutePlanner::guide_goal(const RegimentState& regiment) const {
  const Grid<Cost>& map = map_of(regiment);
  const auto open = [&](Cell at) { return map.size().contains(at) && map[at] != kWall; };
  const int lead = regiment.depth / 2 + kGuideLead;
  Cell goal = cell_ahead(regiment, lead);
  // A straight leg is rounded anew from each cell on it, which can put one in a wall.
  for (int less = 1; !open(goal) && less <= lead; ++less) goal = cell_ahead(regiment, lead - less);
  if (!open(goal)) goal = regiment.seen.central;
  if (!regiment.march.route.empty() && goal != regiment.march.route.front().to) return goal;

  const Cell end = goal;
  for (int cells = 1; cells <= regiment.depth / 2; ++cells) {
    const Cell next = end + cells_along(regiment.facing, cells);
    if (!open(next) || !open({next.x, goal.y}) || !open({goal.x, next.y})) break;
    goal = next;
  }
  return goal;
}

void RoutePlanner::plan_guide(RegimentState& regiment) const {
  const Size map = battlefield_.map().size();
  const Cell goal = guide_goal(regiment);
  const Window ground = union_of(ground_of(regiment, map), {goal, goal});
  GuidePlan& plan = regiment.guide;
  if (!has_walls(battlefield_.mover_of(regiment.kind), ground)) {
    plan = {};
    return;
  }
  const int margin = std::exchange(regiment.guide_margin, std::max(regiment.guide_margin, kGuideMargin));
  if (regiment.survey.lost > 0) regiment.guide_margin = std::min(2 * regiment.guide_margin, kWidestGuideMargin);
  const Area old{plan.corner, {plan.side, plan.side}};
  const int slack = regiment.march.route.empty() ? 1 : kGuideLead / 2;
  const bool holds_all = plan.side == kGuideSides.back() || (old.contains(ground.first) && old.contains(ground.last));
  if (holds_all && chebyshev(goal - plan.goal) <= slack && margin == regiment.guide_margin &&
      map_of(regiment)[plan.goal] != kWall) {
    return;
  }
  if (regiment.survey.lost == 0 && regiment.survey.late == 0) {
    regiment.guide_margin = kGuideMargin;
  }
  const Window wanted = ground.grown(regiment.guide_margin, map);
  const int longer = std::min(std::max(wanted.size().width, wanted.size().height), kGuideSides.back());
  const int side = *std::ranges::lower_bound(kGuideSides, longer);
  const auto start = [side](int first, int last, int inside) {
    return std::clamp((first + last + 1 - side) / 2, inside - side + 1, inside);
  };
  plan = {{start(wanted.first.x, wanted.last.x, goal.x), start(wanted.first.y, wanted.last.y, goal.y)}, side, goal};
}

}  // namespace wf::detail
