#include "host/battle/battle_fields.hpp"

#include <bit>

#include "host/battle/cells.hpp"
#include "host/battle/teams.hpp"
#include "host/fields/cost_state.hpp"
#include "kernels/tasks/battle.hpp"
#include "kernels/tasks/fields.hpp"

namespace wf::detail {
namespace {

using kernels::kMaxGroups;

kernels::FixedWeights fixed_weights_of(const Faction& faction, const Rules& rules) {
  const Weights& weights = faction.weights;
  const bool roams = faction.stance != Stance::hold;
  const bool keeps_posts = rules.keep_posts && !marches(faction);
  const bool flees = faction.control == Control::ai && faction.stance != Stance::reach && !rules.morale && !keeps_posts;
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

BattleFields::BattleFields(const Battlefield& battlefield, const UnitTable& units, const Scouting& scouting,
                           const GroupOrders& groups, const std::int64_t& tick, StageClock& clock, const Data& data)
    : battlefield_(battlefield),
      scenario_(battlefield.scenario()),
      units_(units),
      scouting_(scouting),
      groups_(groups),
      tick_(tick),
      clock_(clock),
      backend_(battlefield.device().backend()),
      had_retreat_field_(data.retreats),
      at_last_tick_(data.due ? Versions{} : versions()),
      movers_(static_cast<std::size_t>(battlefield.movers()) * faction_count()) {
  if (data.groups_due) at_last_tick_.groups = 0;
  factions_.reserve(scenario_.factions.size());
  while (factions_.size() < scenario_.factions.size()) factions_.emplace_back(backend_);
  upload_views();
}

BattleFields::Data BattleFields::data() const {
  Data data{all_due(), {}, !all_due() && groups_.version() != at_last_tick_.groups};
  for (int faction = 0; faction < faction_count(); ++faction) data.retreats.push_back(retreats(faction) ? 1 : 0);
  return data;
}

bool BattleFields::all_due() const {
  if (battlefield_.version() != at_last_tick_.walls) return true;
  if (scenario_.rules.stagger_fields) return false;
  for (int faction = 0; faction < faction_count(); ++faction) {
    if (units_.badly_hurt(faction) && had_retreat_field_[faction] == 0) return true;
  }
  return tick_ % scenario_.rules.solve_ticks == 0 || groups_.version() != at_last_tick_.groups;
}

bool BattleFields::march_due(int faction) const {
  return all_due() || has_turn(scenario_, tick_, 2 * faction, 2 * faction_count());
}

bool BattleFields::retreat_due(int faction) const {
  return all_due() || has_turn(scenario_, tick_, 2 * faction + 1, 2 * faction_count());
}

bool BattleFields::group_due(int group) const {
  const int period = scenario_.rules.solve_ticks;
  return all_due() || groups_.version() != at_last_tick_.groups || has_turn(scenario_, tick_, group % period, period);
}

bool BattleFields::any_due() const {
  bool due = false;
  for (int faction = 0; faction < faction_count(); ++faction) due = due || march_due(faction) || retreat_due(faction);
  for (int group = 0; group < kMaxGroups; ++group) due = due || (groups_[group].active && group_due(group));
  return due;
}

bool BattleFields::retreats(int faction) const {
  return retreat_due(faction) ? units_.badly_hurt(faction) : had_retreat_field_[faction] != 0;
}

void BattleFields::begin_tick() {
  update_flow_fields();
  // The decisions of players without regiments do not depend on the influence.
  const auto is_ai = [](const Faction& faction) { return faction.control == Control::ai; };
  if (units_.data().has_regiments || std::ranges::any_of(scenario_.factions, is_ai)) {
    influence_.update_for_tick(view(), tick_, marches_solved_);
  }
  had_retreat_field_ = data().retreats;
  at_last_tick_ = versions();
}

kernels::BattleView BattleFields::view() const {
  kernels::BattleView battle = units_.view();
  add_to(battle);
  return battle;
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
  std::vector<kernels::FactionView> views(movers_.size());
  std::array<kernels::FlowTarget, kMaxGroups> targets{};
  std::array<Goal, kMaxFactions + kMaxGroups> goals{};
  for (int place = 0; place < std::ssize(movers_); ++place) {
    const int index = place % faction_count();
    const Faction& faction = scenario_.factions[index];
    views[place] = {.influence = influence_.layer(index).on_device().data,
                    .march = {distances(movers_[place].march, marches(faction)), faction.stance != Stance::reach},
                    .retreat = distances(movers_[place].retreat, retreats(index)),
                    .weights = fixed_weights_of(faction, scenario_.rules),
                    .objective = faction.objective.value_or(Cell{-1, -1}),
                    .ai = faction.control == Control::ai,
                    .seeks_enemy = faction.stance == Stance::assault && !faction.objective,
                    .takes_ground = faction.stance == Stance::territory,
                    .holds = faction.control == Control::player || faction.stance == Stance::hold,
                    .knowledge = scouting_.knowledge(index)};
    goals[index].cell = views[place].objective;
  }
  for (int index = 0; index < kMaxGroups; ++index) {
    const Group& group = groups_[index];
    // Under a shifting threat a crowd never quite stands still, so the AI's groups are done once they have gathered.
    const bool ai = scenario_.factions[group.faction].control == Control::ai;
    targets[index] = {distances(group_fields_[index], group.active), group.fights,
                      ai ? gathering_radius(group.size) : -1, group.to};
    goals[kMaxFactions + index].cell = group.to;
  }
  faction_views_.assign(views);
  group_targets_.assign(targets);
  goals_.assign(goals);
}

std::vector<Plane<Distance>*> BattleFields::planes_not_due() const {
  std::vector<Plane<Distance>*> planes;
  for (int place = 0; place < std::ssize(movers_); ++place) {
    const int faction = place % faction_count();
    if (movers_[place].march && !march_due(faction)) planes.push_back(&*movers_[place].march);
    if (!retreat_due(faction) && retreats(faction)) planes.push_back(&*movers_[place].retreat);
  }
  for (int group = 0; group < kMaxGroups; ++group) {
    if (groups_[group].active && !group_due(group)) planes.push_back(&*group_fields_[group]);
  }
  return planes;
}

std::vector<const Plane<Distance>*> BattleFields::flow_fields() const {
  const std::vector<Plane<Distance>*> planes = planes_not_due();
  return {planes.begin(), planes.end()};
}

void BattleFields::restore_flow_field(std::size_t place, const Grid<Distance>& distances) {
  planes_not_due()[place]->assign(distances);
}

void BattleFields::copy_flow_fields(const BattleFields& other) {
  const std::vector<Plane<Distance>*> own = planes_not_due();
  const std::vector<Plane<Distance>*> theirs = other.planes_not_due();
  for (std::size_t place = 0; place < own.size(); ++place)
    own[place]->assign(*theirs[place], kernels::Transfer::on_device);
}

void BattleFields::update_flow_fields() const {
  if (!any_due() || flow_fields_from_ == versions()) return;
  clock_.time(&StageTimes::fields, [this] { solve(); });
  flow_fields_from_ = versions();
}

const Layer& BattleFields::influence(int faction) const {
  update_influence();
  return influence_.layer(faction);
}

kernels::FactionLayers BattleFields::all_influence() const {
  kernels::FactionLayers all;
  for (; all.count < std::ssize(factions_); ++all.count) all.layers[all.count] = influence(all.count).on_device().data;
  return all;
}

const Layer& BattleFields::seen_threat(int faction) const {
  FactionFields& own = factions_[faction];
  const Versions now{.walls = battlefield_.version(), .units = units_.version()};
  if (!own.seen_threat) own.seen_threat.emplace(battlefield_.terrain());
  if (std::exchange(own.seen_threat_from, now) == now) return *own.seen_threat;
  kernels::SourceSummary summary = units_.source_summary();
  for (const kernels::KindStats& kind : units_.kinds()) {
    if (kind.is_emplacement())
      summary = kernels::SummarizeSources::merge(summary, kernels::SourceSummary::of(kind.influence));
  }
  seen_sources_.resize(units_.slots());
  backend_.for_each(units_.slots(), kernels::ListSeenEnemies{view(), faction, seen_sources_.data()});
  Access::state<Layer>(*own.seen_threat)->spread(seen_sources_.span(), summary);
  return *own.seen_threat;
}

kernels::Blend BattleFields::weighted_influence(int faction, double enemies, double own) const {
  kernels::Blend terms;
  const auto add = [&](double weight, const auto& layer) {
    if (in_256ths(weight) != 0)
      terms.terms[terms.count++] = {layer().on_device().data, in_256ths(weight), 0, INT32_MAX};
  };
  for (int other = 0; other < faction_count(); ++other) {
    const bool is_friend = are_friends(scenario_, faction, other);
    if (is_friend || !scenario_.rules.fog)
      add(
          is_friend ? own : enemies, [&]() -> auto& { return influence(other); });
  }
  if (scenario_.rules.fog)
    add(
        enemies, [&]() -> auto& { return seen_threat(faction); });
  return terms;
}

const Distance* BattleFields::distances_of(int faction) const {
  update_flow_fields();
  if (const auto& march = fields_of(faction, 0).march) return march->view().data;
  for (int index = kMaxGroups - 1; index >= 0; --index) {
    if (groups_[index].active && groups_[index].faction == faction) return group_fields_[index]->view().data;
  }
  return nullptr;
}

kernels::View<const Cost> BattleFields::blend(std::optional<Plane<Cost>>& costs, int faction, int mover,
                                              Charges charges) const {
  if (!costs) costs.emplace(backend_, scenario_.map.size(), kWall);
  const kernels::Blend terms = weighted_influence(faction, charges.threat, charges.crowd);
  backend_.blend_costs(terms, battlefield_.costs(mover), costs->view(), {});
  backend_.for_each(units_.slots(),
                    kernels::PenalizeOccupiedCells{view(), faction, charges.all_units, charges.jam, costs->view()});
  return costs->view();
}

std::vector<Path> BattleFields::find_paths(int faction, int mover, std::span<const PathQuery> queries) const {
  MoverFields& own = fields_of(faction, mover);
  if (!own.path_costs) own.path_costs.emplace(battlefield_.terrain(), battlefield_.mover(mover));
  blend(own.order_costs, faction, mover, {.threat = scenario_.factions[faction].weights.threat, .all_units = true});
  Access::state(*own.path_costs)->exchange_costs(*own.order_costs);
  const CostSnapshot costs = own.path_costs->snapshot();
  if (!finder_) finder_.emplace(costs);
  finder_->use(costs);
  return finder_->find(queries);
}

kernels::Field BattleFields::safe_ground_field(int faction, bool to_take, kernels::View<const Cost> costs,
                                               const Plane<Distance>& distances) const {
  // The rule leaves out one side, so each ally's layer gives way to an enemy's. To count one twice changes nothing.
  const unsigned team = team_of(scenario_, faction);
  kernels::FactionLayers sides = all_influence();
  const Influence* enemy =
      scenario_.rules.fog && to_take ? seen_threat(faction).on_device().data : sides.layers[std::countr_one(team)];
  for (int other = 0; other < sides.count; ++other) {
    if ((team >> other & 1) != 0 || (scenario_.rules.fog && to_take)) sides.layers[other] = enemy;
  }
  const std::uint8_t* territory = to_take ? units_.view().territory.data : nullptr;
  const kernels::SeedSafeGround rule{costs, distances.view(), sides, faction, 0, territory, team & ~(1U << faction)};
  backend_.for_each(kernels::RowRuns::grid(scenario_.map.size()).cells(), rule);
  return {.costs = costs, .goals = {}, .distances = distances.view(), .directions = {}, .seeded = true};
}

// Threat is left out of the costs of an army that means to fight: it would slide along the front under fire.
kernels::Field BattleFields::march_field(int faction, int mover) const {
  const Faction& settings = scenario_.factions[faction];
  MoverFields& own = fields_of(faction, mover);
  const int jam = scenario_.rules.jam_cost;
  const double threat = settings.stance == Stance::reach ? settings.weights.threat : 0;
  const auto costs = blend(own.march_costs, faction, mover, {threat, jam > 0 ? 0 : settings.weights.crowd, jam});
  if (settings.stance == Stance::territory) return safe_ground_field(faction, true, costs, *own.march);
  if (settings.objective) return {costs, goals_.span().subspan(faction, 1), own.march->view(), {}};
  if (const std::uint8_t* knowledge = scouting_.knowledge(faction)) {
    backend_.for_each(costs.size.cells(), kernels::SeedKnownEnemies{costs, knowledge, own.march->view()});
    return {.costs = costs, .goals = {}, .distances = own.march->view(), .directions = {}, .seeded = true};
  }

  Buffer<Goal>& enemies = factions_[faction].enemies;
  // The slots are sorted by faction, so those of friends at either end can be left out.
  const unsigned hostile = ~team_of(scenario_, faction) & ((1U << faction_count()) - 1);
  const std::size_t first = units_.first_slot(std::min(std::countr_zero(hostile), faction_count()));
  const std::size_t end = std::max(units_.first_slot(static_cast<int>(std::bit_width(hostile))), first);
  enemies.resize(units_.alive(faction) == 0 ? 0 : end - first);
  backend_.for_each(enemies.size(),
                    kernels::ListEnemies{units_.view(), enemies.data(), faction, static_cast<std::uint32_t>(first)});
  return {costs, enemies.span(), own.march->view(), {}};
}

void BattleFields::solve() const {
  upload_views();
  std::vector<kernels::Field>& batch = battlefield_.device().scratch.fields;
  batch.clear();
  const auto add = [&](kernels::Field field, int mover, bool any_angle) {
    field.links = battlefield_.links_on_device(mover);
    field.any_angle = any_angle;
    batch.push_back(field);
  };
  const bool in_step = scenario_.rules.march_in_step;
  for (int place = 0; place < std::ssize(movers_); ++place) {
    const int faction = place % faction_count();
    const int mover = place / faction_count();
    MoverFields& own = movers_[place];
    if (own.march && march_due(faction)) add(march_field(faction, mover), mover, in_step);
    kernels::View<const Cost> costs;
    for (int index = 0; index < kMaxGroups; ++index) {
      const Group& group = groups_[index];
      if (!group.active || group.faction != faction || group.mover != mover || !group_due(index)) continue;
      if (costs.data == nullptr) {
        costs = blend(own.order_costs, faction, mover, {.threat = scenario_.factions[faction].weights.threat});
      }
      add({costs, goals_.span().subspan(kMaxFactions + index, 1), group_fields_[index]->view(), {}}, mover, in_step);
    }
  }
  marches_solved_ += batch.size();
  for (int place = 0; place < std::ssize(movers_); ++place) {
    const int faction = place % faction_count();
    if (!retreat_due(faction) || !retreats(faction)) continue;
    // A unit in flight takes no links.
    const auto costs = battlefield_.costs(place / faction_count());
    batch.push_back(safe_ground_field(faction, false, costs, *movers_[place].retreat));
  }
  backend_.integrate(batch);
}

}  // namespace wf::detail
