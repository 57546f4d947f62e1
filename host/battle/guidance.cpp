#include "host/battle/guidance.hpp"

namespace wf::detail {
namespace {

/// A faction's own influence makes crowded ground dearer, which spreads an army over parallel ways.
constexpr double kCrowdWeight = 1.0 / 32;

/// In contact a unit is drawn to the enemy and to its friends. Without a cap, its friends would outweigh all else.
constexpr Influence kFriendCap = 16;
constexpr Influence kEnemyCap = 32;

}  // namespace

Guidance::Guidance(const Terrain& terrain, int factions, std::size_t slots)
    : backend_(Access::state(terrain)->backend()), guides_(backend_) {
  for (int faction = 0; faction < factions; ++faction) {
    layers_.push_back(
        {InfluenceMap(terrain), CostMap(terrain), {backend_, terrain.size(), 0xFF}, Buffer<Goal>(backend_, slots)});
  }

  std::vector<kernels::Guide> guides;
  for (const Layers& own : layers_) {
    std::vector<Term> potential;
    potential.reserve(layers_.size());
    for (const Layers& other : layers_)
      potential.push_back({other.influence, 1, &other == &own ? kFriendCap : kEnemyCap});
    const kernels::View<const Cost> costs = Access::state(own.costs)->costs.view();
    fields_.push_back({costs, {}, own.distances.view(), {}});
    guides.push_back({costs, own.distances.view(), Access::state<Layer>(own.influence)->values.view(),
                      make_blend(potential, *Access::state(terrain))});
  }
  guides_.assign(guides);
}

void Guidance::spread_influence(const Roster& roster) {
  for (int faction = 0; faction < std::ssize(layers_); ++faction) {
    Access::state(influence(faction))->spread(roster.sources(faction), roster.summary(faction));
  }
}

void Guidance::solve_fields(const Roster& roster) {
  for (int faction = 0; faction < std::ssize(layers_); ++faction) {
    Layers& own = layers_[faction];
    own.costs.blend({{own.influence, kCrowdWeight}});
    backend_.for_each(roster.slots(), kernels::ListEnemies{roster.board().soldiers, own.goals.data(), faction});
    fields_[faction].goals = own.goals.span().first(roster.alive(faction) == 0 ? 0 : roster.slots());
  }
  backend_.integrate(fields_);
}

}  // namespace wf::detail
