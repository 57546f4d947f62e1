#include "host/fields/field_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "host/fields/checks.hpp"
#include "warfield/error.hpp"

namespace wf::detail {
namespace {

constexpr int kReachesGoal = -1;

std::optional<Size> footprint_of_goal(const FieldOptions& options, std::size_t goal) {
  return options.footprints.empty() ? options.footprint : options.footprints[goal];
}

}  // namespace

void check_field_options(const FieldOptions& options, std::span<const Goal> goals, Size map) {
  check_range("within", options.within, 0, kMaxReach);
  check_range("margin", options.margin, 0, kMaxDistance);
  check_count(options.until.size(), "cells in until");
  for (const Cell cell : options.until) checked_cell(cell, map, "the cell of until");
  if (!options.footprints.empty() && options.footprint)
    throw Error("there are both footprint and footprints, but a field takes one of the two");
  if (!options.footprints.empty() && options.footprints.size() != goals.size()) {
    throw Error(fmt::format("there are {} goals, but {} footprints", goals.size(), options.footprints.size()));
  }
  if (!options.footprint && options.footprints.empty()) return;
  for (std::size_t i = 0; i < goals.size(); ++i)
    check_footprint(goals[i].cell, footprint_of_goal(options, i).value_or(Size{}), map);
}

bool widens_goals(const FieldOptions& options) {
  return options.footprint || !options.footprints.empty() || options.within > 0 || options.nearest;
}

void FieldPlan::set_goals(std::span<const Goal> goals, const FieldOptions& options, int unit_size, Size map) {
  nearest_ = options.nearest && !goals.empty();
  regions_.reset();
  links_.reset();
  targets_.clear();
  for (std::size_t i = 0; i < goals.size(); ++i)
    targets_.push_back({goals[i], goal_shape(footprint_of_goal(options, i), unit_size)});

  // Goals of one shape and start are listed together, so that their overlap counts once.
  const auto kind_of = [](const Target& target) {
    return std::tuple(target.goal.start, target.shape.last.x, target.shape.last.y);
  };
  std::ranges::sort(targets_, {}, kind_of);
  goals_.clear();
  for (auto first = targets_.begin(), next = first; first != targets_.end(); first = next) {
    alike_.clear();
    for (; next != targets_.end() && kind_of(*next) == kind_of(*first); ++next) alike_.push_back(next->goal.cell);
    for (const GoalCells::Run& run : goal_cells_.within(alike_, first->shape, options.within, map)) {
      check_count(goals_.size() + run.end - run.first, "cells round the goals");
      for (int x = run.first; x < run.end; ++x) goals_.push_back({{x, run.y}, first->goal.start});
    }
  }
  own_goals_ = goals_.size();
}

/// Calls `visit(region, approach)` for each goal, and each run that may be as close to it as its region's `closeness`.
template <class Visit>
void FieldPlan::for_each_approach(const std::vector<int>& closeness, const Visit& visit) const {
  const Size map = regions_->size();
  for (int y = 0; y < map.height; ++y) {
    regions_->for_each_run(y, 0, map.width, [&](const Regions::Run& run) {
      if (closeness[run.region] == kReachesGoal) return;
      for (const Target& target : targets_) {
        const kernels::Window window = placed(target.shape, target.goal.cell);
        const int rows = window.gap_to({{0, y}, {0, y}}).y;
        if (rows * rows <= closeness[run.region]) visit(run.region, Approach(run, window));
      }
    });
  }
}

std::vector<int> FieldPlan::closeness_by_region() const {
  std::vector<int> closeness(regions_->label_limit(), INT32_MAX);
  for (const Goal& goal : goals_) {
    if (const std::uint32_t region = regions_->region_of(goal.cell); region != Regions::kNone)
      closeness[region] = kReachesGoal;
  }
  for_each_approach(closeness, [&](std::uint32_t region, const Approach& approach) {
    closeness[region] = std::min(closeness[region], approach.square);
  });

  // A region takes the closeness of the closest that it leads to. Flooding from those first settles each only once.
  std::vector<Regions::Exit> entrances;
  for (const auto& [from, to] : regions_->exits()) entrances.emplace_back(to, from);
  std::vector<Regions::Exit> closest_first = entrances;
  std::ranges::sort(entrances);
  std::ranges::sort(closest_first, {}, [&](Regions::Exit entrance) { return closeness[entrance.first]; });
  std::vector<Regions::Exit> flood(closest_first.rbegin(), closest_first.rend());
  while (!flood.empty()) {
    const auto [to, from] = flood.back();
    flood.pop_back();
    if (closeness[from] <= closeness[to]) continue;
    closeness[from] = closeness[to];
    flood.insert(flood.end(), std::ranges::lower_bound(entrances, Regions::Exit{from, 0}),
                 std::ranges::lower_bound(entrances, Regions::Exit{from + 1, 0}));
  }
  return closeness;
}

void FieldPlan::set_regions(std::shared_ptr<const Regions> regions, const std::shared_ptr<const LinkTable>& links) {
  regions_ = std::move(regions);
  goals_.resize(own_goals_);
  const std::vector<int> closeness = closeness_by_region();
  for_each_approach(closeness, [&](std::uint32_t region, const Approach& approach) {
    if (approach.square == closeness[region]) approach.add_to(goals_);
  });
  const auto first_stand_in = goals_.begin() + static_cast<std::ptrdiff_t>(own_goals_);
  std::ranges::sort(first_stand_in, goals_.end(), kernels::reads_before, &Goal::cell);
  const auto same_cell = [](const Goal& a, const Goal& b) { return a.cell == b.cell; };
  goals_.erase(std::unique(first_stand_in, goals_.end(), same_cell), goals_.end());

  // A one-way link into a dead end would lure units to the stand-ins there.
  links_ = links;
  const auto leads_away = [&](std::uint32_t from, std::uint32_t to) {
    return from != Regions::kNone && to != Regions::kNone && closeness[to] > closeness[from];
  };
  if (std::ranges::none_of(regions_->exits(), [&](Regions::Exit exit) { return leads_away(exit.first, exit.second); }))
    return;
  std::vector<kernels::Arc> kept;
  for (const kernels::Arc& arc : links_of(links).by_start) {
    if (!leads_away(regions_->region_of(arc.from), regions_->region_of(arc.to))) kept.push_back(arc);
  }
  links_ = LinkTable::of(std::move(kept));
}

}  // namespace wf::detail
