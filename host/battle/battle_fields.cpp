#include "host/battle/battle_fields.hpp"

#include "host/battle/cells.hpp"
#include "host/fields/cost_state.hpp"
#include "kernels/tasks/battle.hpp"
#include "kernels/tasks/fields.hpp"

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

BattleFields::BattleFields(const Battlefield& battlefield, const UnitTable& units, const GroupOrders& groups,
                           const std::int64_t& tick, StageClock& clock, const Data& data)
    : battlefield_(battlefield),
      scenario_(battlefield.scenario()),
      units_(units),
      groups_(groups),
      tick_(tick),
      clock_(clock),
      backend_(battlefield.device().backend()),
      had_retreat_field_(data.retreats),
      at_last_tick_(data.due ? Versions{} : versions()) {
  factions_.reserve(scenario_.factions.size());
  while (factions_.size() < scenario_.factions.size()) factions_.emplace_back(battlefield.terrain(), backend_);
  upload_views();
}

BattleFields::Data BattleFields::data() const {
  Data data{due(), {}};
  for (int faction = 0; faction < std::ssize(factions_); ++faction) data.retreats.push_back(retreats(faction) ? 1 : 0);
  return data;
}

bool BattleFields::due() const {
  for (int faction = 0; faction < std::ssize(had_retreat_field_); ++faction) {
    if (units_.badly_hurt(faction) && had_retreat_field_[faction] == 0) return true;
  }
  return tick_ % scenario_.rules.solve_ticks == 0 || battlefield_.version() != at_last_tick_.walls ||
         groups_.version() != at_last_tick_.groups;
}

bool BattleFields::retreats(int faction) const {
  return due() ? units_.badly_hurt(faction) : had_retreat_field_[faction] != 0;
}

void BattleFields::begin_tick() {
  update_flow_fields();
  if (!due()) return;
  for (int faction = 0; faction < std::ssize(factions_); ++faction) {
    had_retreat_field_[faction] = units_.badly_hurt(faction) ? 1 : 0;
  }
  at_last_tick_ = versions();
}

void BattleFields::add_to(kernels::BattleView& view) const {
  view.faction_views = faction_views_.data();
  view.groups = group_targets_.data();
}

void BattleFields::upload_views() const {
  const auto distances = [&](std::optional<Plane<Distance>>& plane, bool in_use) -> const Distance* {
    if (in_use && !plane) plane.emplace(backend_, scenario_.map.size(), 0xFF);
    return in_use ? plane->view().data : nullptr;
  };
  std::array<kernels::FactionView, kMaxFactions> views{};
  std::array<kernels::FlowTarget, kMaxGroups> targets{};
  std::array<Goal, kMaxFactions + kMaxGroups> goals{};
  for (int index = 0; index < std::ssize(factions_); ++index) {
    const Faction& faction = scenario_.factions[index];
    FactionFields& own = factions_[index];
    views[index] = {.influence = own.influence.on_device().data,
                    .march = {distances(own.march, marches(faction)), faction.stance != Stance::reach},
                    .retreat = distances(own.retreat, retreats(index)),
                    .weights = fixed_weights_of(faction),
                    .objective = faction.objective.value_or(Cell{-1, -1}),
                    .ai = faction.control == Control::ai,
                    .seeks_enemy = faction.stance == Stance::assault && !faction.objective,
                    .takes_ground = faction.stance == Stance::territory};
    goals[index].cell = views[index].objective;
  }
  for (int index = 0; index < kMaxGroups; ++index) {
    const Group& group = groups_[index];
    // Under a shifting threat a crowd never quite stands still, so the AI's groups are done once they have gathered.
    const bool ai = scenario_.factions[group.faction].control == Control::ai;
    targets[index] = {distances(group_fields_[index], group.active), group.fights,
                      ai ? gathering_radius(group.size) : -1, group.to};
    goals[kMaxFactions + index].cell = group.to;
  }
  faction_views_.assign(std::span(views).first(factions_.size()));
  group_targets_.assign(targets);
  goals_.assign(goals);
}

std::vector<Plane<Distance>*> BattleFields::planes_in_use() const {
  std::vector<Plane<Distance>*> planes;
  for (int faction = 0; faction < std::ssize(factions_); ++faction) {
    if (factions_[faction].march) planes.push_back(&*factions_[faction].march);
    if (retreats(faction)) planes.push_back(&*factions_[faction].retreat);
  }
  for (int group = 0; group < kMaxGroups; ++group) {
    if (groups_[group].active) planes.push_back(&*group_fields_[group]);
  }
  return planes;
}

std::vector<const Plane<Distance>*> BattleFields::flow_fields() const {
  if (due()) return {};
  const std::vector<Plane<Distance>*> planes = planes_in_use();
  return {planes.begin(), planes.end()};
}

void BattleFields::restore_flow_field(std::size_t place, const Grid<Distance>& distances) {
  planes_in_use()[place]->assign(distances);
}

void BattleFields::update_influence() const {
  const Versions now{.walls = battlefield_.version(), .units = units_.version()};
  if (influence_from_ == now) return;
  clock_.time(&StageTimes::influence, [this] {
    for (int faction = 0; faction < std::ssize(factions_); ++faction) {
      Access::state<Layer>(factions_[faction].influence)
          ->spread(units_.sources(faction), units_.source_summary(faction));
    }
  });
  influence_from_ = now;
}

void BattleFields::update_flow_fields() const {
  update_influence();
  if (!due() || flow_fields_from_ == versions()) return;
  clock_.time(&StageTimes::fields, [this] { solve(); });
  flow_fields_from_ = versions();
}

const Layer& BattleFields::influence(int faction) const {
  update_influence();
  return factions_[faction].influence;
}

kernels::FactionLayers BattleFields::all_influence() const {
  kernels::FactionLayers all;
  for (; all.count < std::ssize(factions_); ++all.count) all.layers[all.count] = influence(all.count).on_device().data;
  return all;
}

kernels::Blend BattleFields::weighted_influence(int faction, double enemies, double own) const {
  kernels::Blend terms;
  for (int other = 0; other < std::ssize(factions_); ++other) {
    const std::int32_t weight = in_256ths(other == faction ? own : enemies);
    if (weight != 0) terms.terms[terms.count++] = {influence(other).on_device().data, weight, 0, INT32_MAX};
  }
  return terms;
}

const Distance* BattleFields::distances_of(int faction) const {
  update_flow_fields();
  if (factions_[faction].march) return factions_[faction].march->view().data;
  for (int index = kMaxGroups - 1; index >= 0; --index) {
    if (groups_[index].active && groups_[index].faction == faction) return group_fields_[index]->view().data;
  }
  return nullptr;
}

kernels::View<const Cost> BattleFields::blend(std::optional<Plane<Cost>>& costs, int faction, double threat,
                                              double crowd, bool all_units) const {
  if (!costs) costs.emplace(backend_, scenario_.map.size(), kWall);
  backend_.blend_costs(weighted_influence(faction, threat, crowd), battlefield_.costs(), costs->view(), {});
  backend_.for_each(units_.slots(), kernels::PenalizeOccupiedCells{units_.view(), faction, all_units, costs->view()});
  return costs->view();
}

std::vector<Path> BattleFields::find_paths(int faction, std::span<const PathQuery> queries) const {
  FactionFields& own = factions_[faction];
  if (!own.path_costs) own.path_costs.emplace(battlefield_.terrain());
  blend(own.order_costs, faction, scenario_.factions[faction].weights.threat, 0, true);
  Access::state(*own.path_costs)->exchange_costs(*own.order_costs);
  const CostSnapshot costs = own.path_costs->snapshot();
  if (!finder_) finder_.emplace(costs);
  finder_->use(costs);
  return finder_->find(queries);
}

kernels::Field BattleFields::safe_ground_field(int faction, bool to_take, kernels::View<const Cost> costs,
                                               const Plane<Distance>& distances) const {
  const kernels::SeedSafeGround rule{
      costs, distances.view(), all_influence(), faction, 0, to_take ? units_.view().territory.data : nullptr};
  backend_.for_each(kernels::RowRuns::grid(scenario_.map.size()).cells(), rule);
  return {.costs = costs, .goals = {}, .distances = distances.view(), .directions = {}, .seeded = true};
}

// Threat is left out of the costs of an army that means to fight: it would slide along the front under fire.
kernels::Field BattleFields::march_field(int faction) const {
  const Faction& settings = scenario_.factions[faction];
  FactionFields& own = factions_[faction];
  const double threat = settings.stance == Stance::reach ? settings.weights.threat : 0;
  const auto costs = blend(own.march_costs, faction, threat, settings.weights.crowd, false);
  if (settings.stance == Stance::territory) return safe_ground_field(faction, true, costs, *own.march);
  if (settings.objective) return {costs, goals_.span().subspan(faction, 1), own.march->view(), {}};

  own.enemies.resize(units_.alive(faction) == 0 ? 0 : units_.slots());
  backend_.for_each(own.enemies.size(), kernels::ListEnemies{units_.view().units, own.enemies.data(), faction});
  return {costs, own.enemies.span(), own.march->view(), {}};
}

void BattleFields::solve() const {
  upload_views();
  std::vector<kernels::Field>& batch = battlefield_.device().scratch.fields;
  batch.clear();
  for (int faction = 0; faction < std::ssize(factions_); ++faction) {
    FactionFields& own = factions_[faction];
    if (own.march) batch.push_back(march_field(faction));
    kernels::View<const Cost> costs;
    for (int index = 0; index < kMaxGroups; ++index) {
      if (!groups_[index].active || groups_[index].faction != faction) continue;
      if (costs.data == nullptr)
        costs = blend(own.order_costs, faction, scenario_.factions[faction].weights.threat, 0, false);
      batch.push_back({costs, goals_.span().subspan(kMaxFactions + index, 1), group_fields_[index]->view(), {}});
    }
  }
  for (int faction = 0; faction < std::ssize(factions_); ++faction) {
    if (!retreats(faction)) continue;
    batch.push_back(safe_ground_field(faction, false, battlefield_.costs(), *factions_[faction].retreat));
  }
  backend_.integrate(batch);
}

}  // namespace wf::detail
