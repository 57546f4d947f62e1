#include "host/battle/regiments/position.hpp"

#include <algorithm>

#include "host/battle/cells.hpp"
#include "warfield/zones.hpp"

namespace wf::detail {
namespace {

/// Only this share of the way is sure to be reached before the enemy's cavalry is there.
constexpr int kShareOfWay = 5;
/// A facing is taken over this much of the way.
constexpr int kFacingSpan = 40;
constexpr int kCellsBetweenSites = 4;
/// The line stands this far behind a pass, and is this much wider than it.
constexpr int kBehindPass = 3;
constexpr int kOverlap = 32;
/// A choke is a pass if the way round it is longer by this many cells.
constexpr Distance kWayRound = 96;
constexpr int kMostChokesTried = 4;

class PositionFinder {
 public:
  PositionFinder(const Battlefield& battlefield, const RoutePlanner& planner, const ArmyToPlace& army, Cell enemy)
      : scenario_(battlefield.scenario()),
        map_(battlefield.map(army.mover)),
        costs_(planner.costs(army.mover)),
        army_(army),
        straight_(way_along(enemy - army.middle, {kUnitLength, 0})),
        way_(planner.finder(army.mover).find(army.middle, enemy, {.nearest = true})),
        last_(static_cast<int>(way_.cells.size()) - 1),
        furthest_(std::min(last_ / kShareOfWay + army.depth / 2, last_ / 2)) {}

  [[nodiscard]] Position best() const {
    if (way_.cells.empty()) return {army_.middle, straight_, army_.frontage};
    if (const std::optional<Position> pass = behind_pass()) return *pass;
    Site best{site(0), -1};
    for (int place = 0; place <= furthest_; place += kCellsBetweenSites) {
      const Site fitted = fit_line(site(place));
      if (fitted.worth > best.worth) best = fitted;
    }
    return best.position;
  }

 private:
  struct Site {
    Position position;
    int worth = 0;
  };

  [[nodiscard]] Cell on_way(int place) const { return way_.cells[std::clamp(place, 0, last_)]; }
  [[nodiscard]] bool is_open(Cell at) const { return map_.size().contains(at) && map_[at] != kWall; }
  [[nodiscard]] Position site(int place) const {
    return {on_way(place), way_along(on_way(place + kFacingSpan) - on_way(place), straight_), army_.frontage};
  }

  /// A cell of the line is worth more with room behind it and above the ground before it. It is worth less below that
  /// ground, and where a wood hides the enemy from its shooters.
  [[nodiscard]] int worth_of(Cell at, Fixed2 facing) const {
    int worth = 2;
    for (const int quarters : {1, 2, 3, 4})
      worth += is_open(at - cells_along(facing, army_.depth * quarters / 4)) ? 1 : 0;
    const Cell ahead = nearest_on(map_.size(), at + cells_along(facing, 3));
    const Grid<Elevation>& heights = scenario_.elevation;
    if (!heights.values().empty()) worth += 2 * std::clamp(heights[at] - heights[ahead], -1, 1);
    const bool is_hidden = !scenario_.opacity.values().empty() &&
                           (scenario_.opacity[ahead] == Opacity::opaque || scenario_.opacity[at] == Opacity::opaque);
    return worth - (is_hidden ? 2 : 0);
  }

  /// Fits a line into the open cells on both sides of its middle.
  [[nodiscard]] Site fit_line(Position position) const {
    const Fixed2 right = right_of(position.facing);
    int worth = 0;
    std::array<int, 2> room{};
    for (const int side : {0, 1}) {
      for (; room[side] < position.frontage / 2; ++room[side]) {
        const Cell at = position.middle + cells_along(right, (2 * side - 1) * (room[side] + 1));
        if (!is_open(at)) break;
        worth += worth_of(at, position.facing);
      }
    }
    const Cell middle = nearest_on(map_.size(), position.middle + cells_along(right, (room[1] - room[0]) / 2));
    return {{middle, position.facing, room[0] + room[1] + 1}, worth};
  }

  /// Only walls count, within the cells that a short way round could use.
  [[nodiscard]] bool has_short_way_round(const Choke& choke, int place) const {
    const auto window = kernels::Window::around(choke.middle, static_cast<int>(kWayRound), map_.size());
    Grid<Cost> near = cropped(map_, {window.first, window.size()});
    for (Cost& cost : near.values()) cost = std::min(cost, kOpenGround);
    for (const Cell at : choke.cells) {
      if (window.contains(at)) near[at - window.first] = kWall;
    }
    const Cell before = on_way(place - kBehindPass - 2);
    const Cell beyond = on_way(place + kBehindPass + 2);
    if (!window.contains(before) || !window.contains(beyond)) return true;
    const PathFinder finder(CostMap(Terrain(Device::cpu({.threads = 1}), near)).snapshot());
    return finder.find(before - window.first, beyond - window.first).cost < kWayRound * kCellDistance;
  }

  [[nodiscard]] std::optional<Position> behind_pass() const {
    const Zones zones(costs_);
    const std::vector<Choke> chokes = zones.chokes();
    int tried = 0;
    for (const ChokeId id : zones.chokes_on(way_)) {
      const Choke& choke = chokes[id];
      const auto nearest =
          std::ranges::min_element(way_.cells, {}, [&](Cell at) { return kernels::squared_length(at - choke.middle); });
      const auto place = static_cast<int>(nearest - way_.cells.begin());
      const auto width = static_cast<int>(choke.cells.size());
      if (place > furthest_ || tried == kMostChokesTried) break;
      if (place < army_.depth / 2 || 2 * width > army_.frontage) continue;
      ++tried;
      if (has_short_way_round(choke, place)) continue;
      const Fixed2 across = right_of(way_along(choke.ends[1] - choke.ends[0], right_of(site(place).facing)));
      const Fixed2 facing =
          kernels::along(on_way(place + 4) - on_way(place - 4), across) >= 0 ? across : reverse_of(across);
      return Position{nearest_on(map_.size(), choke.middle - cells_along(facing, kBehindPass)), facing,
                      width + kOverlap};
    }
    return std::nullopt;
  }

  const Scenario& scenario_;
  const Grid<Cost>& map_;
  const CostSnapshot& costs_;
  ArmyToPlace army_;
  Fixed2 straight_;
  Path way_;
  int last_;
  int furthest_;
};

}  // namespace

Position choose_position(const Battlefield& battlefield, const RoutePlanner& planner, const ArmyToPlace& army,
                         Cell enemy) {
  return PositionFinder(battlefield, planner, army, enemy).best();
}

}  // namespace wf::detail
