#include "host/battle/guidance.hpp"

#include "host/battle/cells.hpp"
#include "kernels/tasks.hpp"

namespace wf::detail {
namespace {

using kernels::kMaxGroups;

kernels::FixedWeights fixed_weights_of(const Faction& faction) {
  const Weights& weights = faction.weights;
  const bool roams = faction.stance != Stance::hold;
  const bool flees = faction.control == Control::ai && faction.stance != Stance::reach;
  return {.support = in_256ths(weights.support),
          .friends = in_256ths(weights.friends),
          .friend_cap = weights.friend_cap,
          .enemies = in_256ths(weights.enemies),
          .enemy_cap = weights.enemy_cap,
          .free_ground = roams ? in_256ths(weights.free_ground) : 0,
          .enemy_ground = roams ? in_256ths(weights.enemy_ground) : 0,
          .near = in_256ths(weights.near),
          .attack = in_256ths(weights.attack),
          .weakest = in_256ths(weights.weakest),
          .focus = in_256ths(weights.focus),
          .flee_health = flees ? weights.flee_health : 0};
}

}  // namespace

Guidance::Guidance(const Terrain& terrain, const Scenario& setting, const HostState& host, const Roster& roster,
                   StageClock& clock)
    : terrain_(terrain),
      setting_(setting),
      host_(host),
      roster_(roster),
      clock_(clock),
      backend_(Access::state(terrain)->backend()) {
  layers_.reserve(setting.factions.size());
  while (layers_.size() < setting.factions.size()) layers_.emplace_back(terrain, backend_);
  publish();
}

kernels::BattleView Guidance::view() const {
  kernels::BattleView battle = roster_.view();
  battle.faction_views = faction_views_.data();
  battle.groups = group_targets_.data();
  battle.flank_bonus = setting_.rules.flank_bonus;
  battle.rally_ticks = setting_.rules.rally_ticks;
  battle.rng = {setting_.seed, host_.tick};
  return battle;
}

void Guidance::publish() {
  const auto distances = [&](std::optional<Plane<Distance>>& plane, bool wanted) -> const Distance* {
    if (wanted && !plane) plane.emplace(backend_, terrain_.size(), 0xFF);
    return wanted ? plane->view().data : nullptr;
  };
  std::array<kernels::FactionView, kMaxFactions> faction_views{};
  std::array<kernels::FlowTarget, kMaxGroups> group_targets{};
  std::array<Goal, kMaxFactions + kMaxGroups> goals{};
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const Faction& faction = setting_.factions[index];
    Layers& own = layers_[index];
    faction_views[index] = {.influence = own.influence.on_device().data,
                            .march = {distances(own.march, marches(faction)), faction.stance != Stance::reach},
                            .retreat = distances(own.retreat, host_.accounts[index].retreats),
                            .weights = fixed_weights_of(faction),
                            .objective = faction.objective.value_or(Cell{-1, -1}),
                            .ai = faction.control == Control::ai,
                            .seeks_enemy = faction.stance == Stance::assault && !faction.objective,
                            .takes_ground = faction.stance == Stance::territory};
    goals[index].cell = faction_views[index].objective;
  }
  for (int index = 0; index < kMaxGroups; ++index) {
    const Group& group = host_.groups[index];
    // Under a shifting threat a crowd never quite stands still, and the AI has other uses for it.
    const bool ai = setting_.factions[group.faction].control == Control::ai;
    group_targets[index] = {distances(group_fields_[index], group.active), group.fights,
                            ai ? gathering_radius(group.size) : -1, group.to};
    goals[kMaxFactions + index].cell = group.to;
  }
  faction_views_.assign(std::span(faction_views).first(layers_.size()));
  group_targets_.assign(group_targets);
  goals_.assign(goals);
}

const Distance* Guidance::field_of(int faction) const {
  if (layers_[faction].march) return layers_[faction].march->view().data;
  for (int index = kMaxGroups - 1; index >= 0; --index) {
    const Group& group = host_.groups[index];
    if (group.active && group.faction == faction) return group_fields_[index]->view().data;
  }
  return nullptr;
}

std::vector<Plane<Distance>*> Guidance::fields() {
  std::vector<Plane<Distance>*> planes;
  for (std::size_t faction = 0; faction < layers_.size(); ++faction) {
    if (layers_[faction].march) planes.push_back(&*layers_[faction].march);
    if (host_.accounts[faction].retreats) planes.push_back(&*layers_[faction].retreat);
  }
  for (int group = 0; group < kMaxGroups; ++group) {
    if (host_.groups[group].active) planes.push_back(&*group_fields_[group]);
  }
  return planes;
}

void Guidance::refresh_influence() {
  if (influence_fresh_) return;
  clock_.time(&StageTimes::influence, [this] {
    for (int faction = 0; faction < std::ssize(layers_); ++faction) {
      Access::state(influence(faction))->spread(roster_.sources(faction), roster_.summary(faction));
    }
  });
  influence_fresh_ = true;
}

kernels::FactionLayers Guidance::sides() const {
  kernels::FactionLayers sides;
  for (const Layers& own : layers_) sides.layers[sides.count++] = own.influence.on_device().data;
  return sides;
}

kernels::Blend Guidance::weighed(int faction, double enemies, double own) {
  refresh_influence();
  kernels::Blend terms;
  for (int other = 0; other < std::ssize(layers_); ++other) {
    const std::int32_t weight = in_256ths(other == faction ? own : enemies);
    if (weight != 0) terms.terms[terms.count++] = {influence(other).on_device().data, weight, 0, INT32_MAX};
  }
  return terms;
}

kernels::View<const Cost> Guidance::blend(std::optional<Plane<Cost>>& costs, int faction, double threat, double crowd,
                                          bool all_units) {
  if (!costs) costs.emplace(backend_, terrain_.size(), kWall);
  backend_.blend_costs(weighed(faction, threat, crowd), view().terrain, costs->view(), {});
  backend_.for_each(roster_.slots(), kernels::PenalizeOccupiedCells{view(), faction, all_units, costs->view()});
  return costs->view();
}

CostSnapshot Guidance::path_costs(int faction) {
  Layers& own = layers_[faction];
  if (!own.path_costs) own.path_costs.emplace(terrain_);
  wary_costs(faction, true);
  Access::state(*own.path_costs)->exchange_costs(*own.wary_costs);
  return own.path_costs->snapshot();
}

kernels::View<const Cost> Guidance::wary_costs(int faction, bool all_units) {
  return blend(layers_[faction].wary_costs, faction, setting_.factions[faction].weights.threat, 0, all_units);
}

void Guidance::plan_safe_ground(int faction, bool to_take, kernels::View<const Cost> costs,
                                const Plane<Distance>& distances) {
  const kernels::SeedSafeGround rule{
      costs, distances.view(), sides(), faction, 0, to_take ? view().territory.data : nullptr};
  backend_.for_each(kernels::RowRuns::grid(terrain_.size()).cells(), rule);
  batch_.push_back({.costs = costs, .goals = {}, .distances = distances.view(), .directions = {}, .seeded = true});
}

// Threat is left out of the costs of an army that means to fight: it would slide along the front under fire.
void Guidance::plan_march(int faction) {
  const Faction& settings = setting_.factions[faction];
  Layers& own = layers_[faction];
  const double threat = settings.stance == Stance::reach ? settings.weights.threat : 0;
  const auto costs = blend(own.march_costs, faction, threat, settings.weights.crowd, false);
  if (settings.stance == Stance::territory) return plan_safe_ground(faction, true, costs, *own.march);

  std::span<const Goal> goals = goals_.span().subspan(faction, 1);
  if (!settings.objective) {
    own.enemies.resize(roster_.alive(faction) == 0 ? 0 : roster_.slots());
    backend_.for_each(own.enemies.size(), kernels::ListEnemies{view().units, own.enemies.data(), faction});
    goals = own.enemies.span();
  }
  batch_.push_back({costs, goals, own.march->view(), {}});
}

void Guidance::refresh_fields() {
  refresh_influence();
  if (fields_fresh_ || !host_.fields_due) return;
  clock_.time(&StageTimes::fields, [this] { solve_fields(); });
  fields_fresh_ = true;
}

void Guidance::solve_fields() {
  publish();
  batch_.clear();
  for (int faction = 0; faction < std::ssize(layers_); ++faction) {
    if (layers_[faction].march) plan_march(faction);
    kernels::View<const Cost> wary;
    for (int index = 0; index < kMaxGroups; ++index) {
      if (!host_.groups[index].active || host_.groups[index].faction != faction) continue;
      if (wary.data == nullptr) wary = wary_costs(faction, false);
      batch_.push_back({wary, goals_.span().subspan(kMaxFactions + index, 1), group_fields_[index]->view(), {}});
    }
  }
  for (int faction = 0; faction < std::ssize(layers_); ++faction) {
    if (host_.accounts[faction].retreats) plan_safe_ground(faction, false, view().terrain, *layers_[faction].retreat);
  }
  backend_.integrate(batch_);
}

}  // namespace wf::detail
