// Ranks targets by how well the enemy covers them.
#include "host/tactics/weak_spots.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/fields/cost_state.hpp"
#include "host/fields/goal_cells.hpp"
#include "host/tactics/picking.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

using detail::Access;
using kernels::Window;

Distance way_to(Window target, const WeakSpotOptions& options) {
  return options.from ? 2 * kernels::walk_length(target.gap_to({*options.from, *options.from})) : 0;
}

/// Where an attacker can stand.
class AttackerGround {
 public:
  AttackerGround(detail::TerrainState& terrain, const WeakSpotOptions& options) : terrain_(terrain.on_host()) {
    if (options.mover != nullptr) {
      detail::CostState& costs = costs_on(terrain, *options.mover, "the mover");
      regions_ = costs.snapshot()->regions();
      unit_size_ = costs.mover.unit_size;
    } else {
      regions_ = terrain.label_regions(terrain_);
    }
    if (options.from)
      regions_->reached_from(checked_cell(*options.from, terrain_.size, "the start"), reached_.emplace());
  }

  [[nodiscard]] bool can_stand(Cell at) const {
    const std::uint32_t region = regions_->region_of(at);
    return reached_ ? std::ranges::binary_search(*reached_, region) : region != detail::Regions::kNone;
  }

  /// Adds the cells that tell a target's cover. There are none if the attacker cannot get beside it.
  void add_samples(Area target, std::vector<Cell>& samples) {
    const std::size_t before = samples.size();
    bool in_reach = false;
    for (const auto& run :
         beside_.within({&target.corner, 1}, detail::goal_shape(target.size, unit_size_), 1, terrain_.size)) {
      for (Cell at{run.first, run.y}; at.x < run.end; ++at.x) {
        if (!can_stand(at)) continue;
        in_reach = true;
        const Cell touching = Window::of({at, {unit_size_, unit_size_}}).nearest_to(Window::of(target).nearest_to(at));
        if (!target.contains(touching)) samples.push_back(touching);
      }
    }
    if (!in_reach) return;
    const std::size_t outside = samples.size();
    for (std::uint32_t index = 0; index < target.size.cells(); ++index) {
      const Cell at = target.corner + kernels::cell_at(target.size, index);
      if (terrain_[at] != kWall) samples.push_back(at);
    }
    if (samples.size() > outside)
      samples.erase(samples.begin() + std::ptrdiff_t(before), samples.begin() + std::ptrdiff_t(outside));
    if (samples.size() == before) samples.push_back(target.corner);  // Only an attacker on top of it can get at it.
  }

 private:
  kernels::View<const Cost> terrain_;
  std::shared_ptr<const detail::Regions> regions_;
  int unit_size_ = 1;
  std::optional<std::vector<std::uint32_t>> reached_;
  detail::GoalCells beside_;
};

std::vector<Spot> rank_areas(detail::TerrainState& terrain, const kernels::Blend& cover, std::span<const Cell> targets,
                             const WeakSpotOptions& options) {
  if (!options.footprints.empty() && options.footprints.size() != targets.size()) {
    throw Error(fmt::format("there are {} targets, but {} footprints", targets.size(), options.footprints.size()));
  }
  AttackerGround ground(terrain, options);
  std::vector<Spot> candidates;
  std::vector<Cell> samples;
  std::vector<std::size_t> firsts;  // By candidate, into `samples`.
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Area target{checked_cell(targets[i], terrain.costs.size(), "the target"),
                      options.footprints.empty() ? Size{1, 1} : options.footprints[i]};
    detail::check_footprint(target.corner, target.size, terrain.costs.size());
    const std::size_t first = samples.size();
    ground.add_samples(target, samples);
    detail::check_count(samples.size(), "cells of the targets");
    if (samples.size() == first) continue;
    firsts.push_back(first);
    candidates.push_back({target.corner, 0, way_to(Window::of(target), options)});
  }
  firsts.push_back(samples.size());
  const std::vector<Influence> values = gather(terrain, cover, samples);
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    candidates[i].value = std::ranges::min(std::span(values).subspan(firsts[i], firsts[i + 1] - firsts[i]));
  }
  return detail::pick(std::move(candidates), {options.count, options.apart, true});
}

}  // namespace

std::vector<Spot> detail::rank_targets(TerrainState& terrain, const kernels::Blend& cover,
                                       std::span<const Cell> targets, const WeakSpotOptions& options) {
  const std::vector<Influence> values = gather(terrain, cover, targets);
  std::vector<Spot> candidates(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i)
    candidates[i] = {targets[i], values[i], way_to({targets[i], targets[i]}, options)};
  return pick(std::move(candidates), {options.count, options.apart, true});
}

std::vector<Spot> weak_spots(const Layer& own, const Layer& enemy, std::span<const Cell> targets,
                             const WeakSpotOptions& options) {
  detail::TerrainState& terrain = *Access::state(own)->terrain;
  const detail::Turn turn = terrain.take_turn();
  detail::check_spot_options({options.count, options.apart});
  detail::check_count(targets.size(), "targets");
  const kernels::Blend cover = make_blend(std::array{Term{own, -1}, Term{enemy, 1}}, terrain);
  if (!options.footprints.empty() || options.mover != nullptr) return rank_areas(terrain, cover, targets, options);
  std::vector<Cell> reachable(targets.begin(), targets.end());
  if (options.from) {
    const AttackerGround ground(terrain, options);
    std::erase_if(reachable,
                  [&](Cell target) { return !ground.can_stand(checked_cell(target, own.size(), "the target")); });
  }
  return rank_targets(terrain, cover, reachable, options);
}

}  // namespace wf
