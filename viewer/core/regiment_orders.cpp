#include "regiment_orders.hpp"

#include <algorithm>

namespace wf::view {
namespace {

/// A formation may stand round a wall, but its middle must be open. Failing that, the battle will say so.
Cell open_cell_near(const Grid<Cost>& map, Point position) {
  constexpr int kReach = 6;
  const Cell under = cell_under(position);
  const Cell wanted{std::clamp(under.x, 0, map.width() - 1), std::clamp(under.y, 0, map.height() - 1)};
  std::vector<Cell> cells = cells_in({wanted - Cell{kReach, kReach}, {2 * kReach + 1, 2 * kReach + 1}});
  std::erase_if(cells, [&](Cell cell) { return !map.size().contains(cell) || map[cell] == kWall; });
  return cells.empty() ? wanted
                       : std::ranges::min(cells, {}, [&](Cell cell) { return length_of(corner_of(cell - wanted)); });
}

}  // namespace

std::vector<Banner> selected_regiments(const Battle& battle, const Mode& mode) {
  const auto* selected = std::get_if<RegimentsSelected>(&mode);
  if (selected == nullptr) return {};
  const std::vector<RegimentStatus> all = battle.regiments();
  std::vector<Banner> alive;
  for (const int index : selected->regiments) {
    if (index < std::ssize(all) && all[index].alive > 0) alive.push_back({index, all[index]});
  }
  return alive;
}

RegimentOrders::RegimentOrders(Playback& playback, const Mode& mode)
    : playback_(playback), regiments_(selected_regiments(playback.battle(), mode)) {
  if (!regiments_.empty()) manoeuvre_ = std::get<RegimentsSelected>(mode).manoeuvre;
}

RegimentOrder RegimentOrders::march(int regiment, Point middle, bool queued) const {
  const Scenario& scenario = playback_.battle().scenario();
  const RegimentStatus& status = std::ranges::find(regiments_, regiment, &Banner::regiment)->status;
  // A boat may go where others find a wall.
  const Cell to = scenario.kinds[status.kind].mover ? cell_under(middle) : open_cell_near(scenario.map, middle);
  return {.regiment = regiment, .manoeuvre = manoeuvre_, .waypoints = {to}, .stance = Stance::hold, .queued = queued};
}

RegimentOrders::Reason RegimentOrders::send(Cell to, bool queued) {
  const auto start_of = [queued](const Banner& regiment) {
    const RegimentStatus& status = regiment.status;
    return middle_of(queued && !status.waypoints.empty() ? status.waypoints.back() : status.middle);
  };
  Point shift = middle_of(to);
  for (const Banner& regiment : regiments_)
    shift = shift - start_of(regiment) * (1 / static_cast<float>(regiments_.size()));
  std::vector<RegimentOrder> orders;
  orders.reserve(regiments_.size());
  for (const Banner& regiment : regiments_)
    orders.push_back(march(regiment.regiment, start_of(regiment) + shift, queued));
  return give(orders);
}

RegimentOrders::Reason RegimentOrders::draw_up(const DrawUp& line) {
  std::vector<RegimentOrder> orders;
  for (const Post& post : view::draw_up(regiments_, line.from, line.to)) {
    RegimentOrder& order = orders.emplace_back(march(post.regiment, post.middle, line.queued));
    order.facing = post.facing;
    order.formation = post.formation;
    order.files = post.files;
  }
  return give(orders);
}

RegimentOrders::Reason RegimentOrders::attack(int enemy, bool queued) {
  const bool routs = playback_.battle().regiments().at(enemy).condition == RegimentCondition::routing;
  return give_each({.manoeuvre = routs ? Manoeuvre::pursue : Manoeuvre::charge, .target = enemy, .queued = queued});
}

RegimentOrders::Reason RegimentOrders::form(Formation formation) { return give_each({.formation = formation}); }
RegimentOrders::Reason RegimentOrders::halt() { return give_each({.stance = Stance::hold}); }

RegimentOrders::Reason RegimentOrders::give_each(RegimentOrder order) {
  std::vector<RegimentOrder> orders;
  for (const Banner& regiment : regiments_) {
    order.regiment = regiment.regiment;
    orders.push_back(order);
  }
  return give(orders);
}

RegimentOrders::Reason RegimentOrders::give(const std::vector<RegimentOrder>& orders) {
  if (orders.empty()) return std::nullopt;
  const int faction = regiments_.front().status.faction;
  if (playback_.replay() == nullptr && !playback_.can_command(faction))
    return "you do not command " + playback_.battle().scenario().factions[faction].name;
  Reason reason;
  for (const RegimentOrder& order : orders) {
    if (Reason refused = playback_.order(faction, order)) reason = std::move(refused);
  }
  return reason;
}

}  // namespace wf::view
