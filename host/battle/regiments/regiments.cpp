#include "host/battle/regiments/regiments.hpp"

#include <algorithm>

#include "host/battle/cells.hpp"
#include "host/battle/regiments/formation.hpp"
#include "host/battle/regiments/muster.hpp"
#include "host/battle/teams.hpp"
#include "kernels/tasks/battle.hpp"

namespace wf::detail {
namespace {

using Dressing = RegimentState::Dressing;
using kernels::Conduct;
using kernels::DressingBatch;
using kernels::DressingJob;

constexpr std::size_t kEventsKept = 100'000;
/// Past this many regiments, recruits join old ones whatever their size.
constexpr int kMostRegimentsForRecruits = 3 * kMaxRegiments;
/// A shot is answered for this long, and for as long again as the way to the shooter takes.
constexpr int kAlarmTicks = 16;

/// Within its bounds: as far as its formation spans, or a crowd of its size at a quarter of full density.
kernels::Window body_of(const RegimentState& regiment) {
  const Cell along = cells_along(regiment.facing, regiment.depth / 2);
  const Cell across = cells_along(right_of(regiment.facing), regiment.width / 2);
  const int crowd = kernels::floor_sqrt(regiment.alive());
  const Cell extent = regiment.formed() && regiment.in_order()
                          ? Cell{std::abs(along.x) + std::abs(across.x) + 1, std::abs(along.y) + std::abs(across.y) + 1}
                          : Cell{crowd, crowd};
  const Sighting& seen = regiment.seen;
  return {seen.bounds.nearest_to(seen.middle - extent), seen.bounds.nearest_to(seen.middle + extent)};
}

/// How far a unit may go from its station to get at an enemy.
int leash_of(const RegimentState& regiment, Stance stance) {
  if (regiment.formation == Formation::square) return 0;
  switch (regiment.manoeuvre()) {
    case Manoeuvre::none:
      return stance == Stance::reach ? 0 : stance == Stance::hold ? 2 : 4;
    case Manoeuvre::move:
    case Manoeuvre::give_ground:
      return 0;
    case Manoeuvre::hold:
      return regiment.ordered_by_general || !regiment.in_order() ? 4 : 2;
    case Manoeuvre::advance:
      return 4;
    default:
      return kernels::kHorizon;
  }
}

}  // namespace

Regiments::Regiments(const Battlefield& battlefield, UnitTable& units, const std::int64_t& tick, Data data)
    : battlefield_(battlefield),
      scenario_(battlefield.scenario()),
      units_(units),
      tick_(tick),
      backend_(battlefield.device().backend()),
      data_(std::move(data)),
      rosters_(data_.all.size()) {}

RegimentStatus Regiments::status(int index) const {
  const RegimentState& regiment = data_.all[index];
  std::vector<Cell> waypoints;
  std::optional<int> target = regiment.steady() ? regiment.march.target : std::nullopt;
  for (const RegimentOrder& order : regiment.orders) {
    waypoints.insert(waypoints.end(), order.waypoints.begin(), order.waypoints.end());
    if (!target) target = order.target;
  }
  return {.name = regiment.name,
          .faction = regiment.faction,
          .kind = regiment.kind,
          .condition = regiment.condition,
          .alive = regiment.alive(),
          .fallen = regiment.fallen,
          .kills = regiment.kills,
          .morale = kernels::divide_up(regiment.morale.now, kMoralePoint),
          .middle = regiment.seen.middle,
          .facing = bearing_of(regiment.facing),
          .formation = regiment.formation,
          .stance = stance_of(regiment, scenario_),
          .manoeuvre = regiment.manoeuvre(),
          .in_contact = regiment.alive() > 0 && regiment.in_contact(tick_),
          .full_morale = kernels::divide_up(regiment.morale.full, kMoralePoint),
          .width = regiment.width,
          .depth = regiment.depth,
          .waypoints = std::move(waypoints),
          .target = target};
}

std::optional<int> Regiments::nearest_enemy(int index, bool routing) const {
  const RegimentState& own = data_.all[index];
  const unsigned team = team_of(scenario_, own.faction);
  std::optional<int> nearest;
  std::int64_t least = INT64_MAX;
  for (int other = 0; other < count(); ++other) {
    const Sighting& enemy = data_.all[other].as_seen_by(own.faction);
    if ((team >> data_.all[other].faction & 1) != 0 || enemy.alive == 0) continue;
    const Cell offset = enemy.middle - own.seen.middle;
    const int length = kernels::walk_length(offset);
    // A formation prefers an enemy that it need not wheel for.
    const int off_course =
        own.formed() ? length - kernels::along(offset, own.facing) / kUnitLength * kernels::kStraight : 0;
    const int way = 4 * kernels::walk_length(own.seen.body.gap_to(enemy.body)) + length + 2 * off_course;
    const std::int64_t rank = way + (enemy.routing == routing ? 0 : std::int64_t{INT32_MAX});
    if (rank < least) nearest = other;
    least = std::min(least, rank);
  }
  return nearest;
}

void Regiments::add(std::span<const NewUnit> units) {
  UnitId id = units_.data().next_id;
  for (std::size_t i = 0; count() > 0 && i < units.size(); ++i) rosters_[units[i].regiment].push_back(id++);
  units_.add(units);
  publish();
}

int Regiments::regiment_for_recruit(int faction, int kind) {
  int number = 0;
  std::optional<int> last;
  for (int index = 0; index < count(); ++index) {
    if (data_.all[index].faction != faction || data_.all[index].kind != kind) continue;
    ++number;
    if (data_.all[index].takes_recruits) last = index;
  }
  if (last) {
    RegimentState& old = data_.all[*last];
    if (old.steady() && !old.formed() && old.size < scenario_.rules.regiment_size) return *last;
    if (count() >= kMostRegimentsForRecruits) {
      if (old.condition == RegimentCondition::destroyed) old.condition = RegimentCondition::steady;
      if (old.formed()) old.needs(Dressing::form);
      return *last;
    }
  }
  const auto is_taken = [this](const std::string& name) {
    return std::ranges::count(data_.all, name, &RegimentState::name) > 0;
  };
  data_.all.push_back(empty_regiment(scenario_, faction, kind, free_name(scenario_, faction, kind, number, is_taken)));
  data_.all.back().takes_recruits = true;
  rosters_.emplace_back();
  return count() - 1;
}

void Regiments::recruit(std::vector<NewUnit> units) {
  if (units.empty()) return;
  for (NewUnit& unit : units) {
    if (!units_.data().has_regiments) break;
    unit.regiment = regiment_for_recruit(unit.faction, unit.placement.kind);
    RegimentState& regiment = data_.all[unit.regiment];
    if (regiment.size++ == 0) place_at(regiment, {&unit.placement.cell, 1});
  }
  add(units);
}

void Regiments::restore(std::span<const UnitState> units, std::span<const kernels::Station> stations) {
  for (std::size_t i = 0; i < stations.size(); ++i) rosters_[stations[i].regiment].push_back(units[i].id);
  publish();
}

void Regiments::copy_rosters(const Regiments& other) {
  rosters_ = other.rosters_;
  publish();
}

void Regiments::log(BattleEvent::Type type, int index) {
  if (!scenario_.rules.accounts) return;
  std::vector<BattleEvent>& events = data_.events;
  if (events.size() >= 2 * kEventsKept) events.erase(events.begin(), events.end() - kEventsKept);
  events.push_back({tick_, type, index, data_.all[index].seen.middle});
}

void Regiments::dress() {
  std::vector<DressingJob> jobs;
  std::vector<kernels::Strip> strips;
  std::vector<UnitId> ids;
  for (int index = 0; index < count(); ++index) {
    RegimentState& regiment = data_.all[index];
    if (!regiment.steady() || regiment.dressing == Dressing::none) continue;
    const Dressing work = std::exchange(regiment.dressing, Dressing::none);
    if (jobs.size() == DressingBatch::kMostJobs || strips.size() + kMaxFiles + 1 > DressingBatch::kMostStrips) {
      dress(std::exchange(jobs, {}), std::exchange(strips, {}), std::exchange(ids, {}));
    }
    const auto first = static_cast<std::uint32_t>(ids.size());
    ids.insert(ids.end(), rosters_[index].begin(), rosters_[index].end());
    const bool has_lost = std::exchange(regiment.fallen_when_dressed, regiment.fallen) != regiment.fallen;
    if (!has_own_shape(regiment.formation)) {
      jobs.push_back(
          {first, regiment.frame(), regiment.formed() ? DressingJob::Type::present_shape : DressingJob::Type::posts});
      strips.push_back({first, {}, {}});
      continue;
    }
    // Closing its ranks, a regiment keeps its front where it is, and its width for as long as it has two ranks, or
    // the one that it was formed with.
    const int spacing = regiment.formation == Formation::loose ? 2 : 1;
    const int fewest_ranks = has_lost && regiment.depth > 1 ? 2 : 1;
    const int kept_files =
        std::min(regiment.width / spacing + spacing - 1, kernels::divide_up(regiment.alive(), fewest_ranks));
    const FormationLayout layout(regiment.formation, regiment.alive(),
                                 work == Dressing::form ? regiment.files : kept_files);
    regiment.width = layout.width();
    if (work == Dressing::form) regiment.depth = layout.depth();
    jobs.push_back(
        {first, regiment.frame(), layout.by_ranks() ? DressingJob::Type::by_ranks : DressingJob::Type::by_files});
    std::ranges::copy(layout.strips(regiment.depth / 2, first), std::back_inserter(strips));
    if (ids.size() > first + regiment.alive()) strips.push_back({first + regiment.alive(), {}, {}});
  }
  if (!jobs.empty()) dress(jobs, strips, ids);
}

void Regiments::dress(std::span<const DressingJob> jobs, std::span<const kernels::Strip> strips,
                      std::span<const UnitId> ids) {
  const std::size_t count = ids.size();
  sorting_.resize(4 * count);
  std::uint32_t* const memory = sorting_.data();
  const DressingBatch batch{
      jobs_(jobs),        strips_(strips),   battlefield_.device().scratch.ids(ids).data(), memory, memory + count,
      memory + 2 * count, memory + 3 * count};
  const kernels::BattleView battle = units_.view();
  backend_.for_each(count, kernels::RankAcrossStrips{battle, units_.id_index(), batch});
  backend_.sort_by_key(batch.keys, batch.first_order, count);
  backend_.for_each(count, kernels::RankAlongStrips{battle, batch});
  backend_.sort_by_key(batch.keys, batch.second_order, count);
  backend_.for_each(count, kernels::AssignStations{battle, batch});
}

kernels::RegimentView Regiments::view_of(int index) const {
  const RegimentState& regiment = data_.all[index];
  const Stance stance = stance_of(regiment, scenario_);
  const Manoeuvre manoeuvre = regiment.manoeuvre();
  kernels::RegimentView view{.frame = regiment.frame()};
  if (regiment.condition == RegimentCondition::routing) {
    view.conduct = Conduct::routing;
    return view;
  }
  const bool holds = regiment.march.route.empty() && regiment.formation != Formation::square &&
                     (manoeuvre == Manoeuvre::hold || (manoeuvre == Manoeuvre::none && stance == Stance::hold));
  const int alarm_ticks = kAlarmTicks + regiment.shooter_distance * scenario_.kinds[regiment.kind].move_ticks;
  if (scenario_.rules.answer_fire && holds && tick_ - regiment.shot_at < alarm_ticks) {
    view.shooter = regiment.shooter;
    view.answer_range = regiment.shooter_distance + kernels::kHorizon;
  }
  if (!regiment.formed()) return view;
  view.conduct = Conduct::formed;
  view.guide = guides_.guide_of(index, regiment);
  view.leash = leash_of(regiment, stance);
  view.fights = stops_to_fight(regiment, scenario_);
  view.all_round = regiment.formation == Formation::square;
  view.in_order = regiment.in_order();
  view.strays_march = regiment.orders.empty() && stance == scenario_.factions[regiment.faction].stance;
  view.gives_ground = manoeuvre == Manoeuvre::give_ground;
  return view;
}

void Regiments::publish() {
  if (count() == 0) return;
  guides_.solve(data_.all);
  views_.clear();
  for (int index = 0; index < count(); ++index) views_.push_back(view_of(index));
  units_.set_regiments(views_);
}

void Regiments::take_tallies() {
  const std::vector<kernels::RegimentTally> tallies = units_.take_tallies();
  for (int index = 0; index < count(); ++index) {
    RegimentState& regiment = data_.all[index];
    const kernels::RegimentTally& tally = tallies[index];
    regiment.fallen += tally.fallen;
    regiment.kills += tally.kills;
    regiment.morale.fallen += tally.fallen;
    regiment.morale.flank_blows += tally.flank_blows;
    if (tally.blows > 0) {
      // Blows that follow each other closely are one contact.
      if (regiment.steady() && tick_ - regiment.last_contact > 64) log(BattleEvent::Type::contact, index);
      regiment.last_contact = tick_;
    }
    if (tally.shooter != 0) {
      regiment.shooter = tally.shooter_cell();
      regiment.shooter_distance = tally.shooter_distance();
      regiment.shot_at = tick_;
    }
    if (tally.fallen > 0 && regiment.alive() == 0) {
      regiment.condition = RegimentCondition::destroyed;
      regiment.orders.clear();
      regiment.seen.alive = 0;
      for (Sighting& sighting : regiment.sightings) sighting.alive = 0;
      log(BattleEvent::Type::destroyed, index);
    }
  }
}

void Regiments::note_sightings(RegimentState& regiment) const {
  regiment.sightings.resize(scenario_.factions.size());
  for (int faction = 0; faction < std::ssize(regiment.sightings); ++faction) {
    Sighting& sighting = regiment.sightings[faction];
    if ((regiment.survey.seen_by >> faction & 1) != 0) {
      sighting = regiment.seen;
    } else if (sighting.alive > 0) {
      // A faction that has come to where it last saw the regiment knows that it has left.
      const auto is_there = [&](const RegimentState& other) {
        return other.faction == faction && other.alive() > 0 && other.seen.bounds.contains(sighting.central);
      };
      if (std::ranges::any_of(data_.all, is_there)) sighting.alive = 0;
    }
  }
}

void Regiments::survey(const kernels::BattleView& battle) {
  using kernels::SurveyRegiments;
  surveys_.resize(count());
  surveys_.fill_bytes(0);
  const auto slots = static_cast<std::uint32_t>(units_.slots());
  backend_.for_each((slots + SurveyRegiments::kSlotsPerRun - 1) / SurveyRegiments::kSlotsPerRun,
                    SurveyRegiments{battle, slots, surveys_.data()});
  std::vector<kernels::RegimentSurvey> surveys(count());
  surveys_.read(surveys);
  for (int index = 0; index < count(); ++index) {
    RegimentState& regiment = data_.all[index];
    const int alive = regiment.alive();
    if (alive == 0) continue;
    const kernels::RegimentSurvey& sums = regiment.survey = surveys[index];
    regiment.seen = {
        .middle = {static_cast<int>((sums.x + alive / 2) / alive), static_cast<int>((sums.y + alive / 2) / alive)},
        .central = kernels::unpack_cell(static_cast<std::uint32_t>(sums.central)),
        .bounds = {{kMaxSide - sums.west, kMaxSide - sums.north}, {sums.east, sums.south}},
        .body = {},
        .alive = alive,
        .routing = !regiment.steady()};
    regiment.seen.body = body_of(regiment);
    if (!regiment.formed()) regiment.position = kernels::centre_of(regiment.seen.middle);
  }
  for (RegimentState& regiment : data_.all) {
    if (scenario_.rules.fog && regiment.alive() > 0) note_sightings(regiment);
  }
}

}  // namespace wf::detail
