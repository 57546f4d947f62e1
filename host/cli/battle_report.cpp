#include "battle_report.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "battle_tables.hpp"
#include "warfield/maps.hpp"

namespace wf::cli {
namespace {

constexpr std::size_t kCellsExplained = 10;
constexpr int kHorizon = 6;

std::string text_of(Cell at) { return fmt::format("({}, {})", at.x, at.y); }

std::string who_has_won(std::span<const std::string> winners) {
  if (winners.empty()) return "a draw";
  if (winners.size() == 1) return winners.front() + " has won";
  return fmt::format("{} and {} have won", fmt::join(winners.first(winners.size() - 1), ", "), winners.back());
}

void describe_outcome(const Battle& battle, bool interrupted, Report& report) {
  const std::string hash = fmt::format("{:016x}", battle.hash());
  report.set("tick", battle.tick());
  report.set("hash", hash);
  report.set("rules", battle.scenario().rules.version);
  report.set_null("winner");
  const std::vector<std::string> winners = battle.winners();
  report.set("winners", winners);
  std::string outcome = interrupted ? "interrupted" : "undecided";
  if (battle.decided()) {
    report.set("winner", winners.empty() ? "draw" : winners.front());
    constexpr const char* kHow[] = {"",         "by elimination", "at the objective", "by territory", "by a collapse",
                                    "by losses"};
    outcome = fmt::format("{} {}", who_has_won(winners), kHow[static_cast<int>(battle.ending())]);
  }
  report.set("ending", to_string(battle.ending()));
  report.set_bool("interrupted", interrupted);
  report.say(fmt::format("tick {}: {} (hash {})", battle.tick(), outcome, hash));
}

/// The accounts come by faction, so those of one follow its own line.
void describe_accounts(const Battle& battle, std::span<const KindAccount> accounts, int faction, Report& report) {
  const Scenario& scenario = battle.scenario();
  for (std::size_t index = 0; index < accounts.size(); ++index) {
    const KindAccount& account = accounts[index];
    if (account.faction != faction) continue;
    const std::string& kind = scenario.kinds[account.kind].name;
    const std::string key = fmt::format("accounts/{}/", index);
    report.set(key + "faction", scenario.factions[faction].name);
    report.set(key + "kind", kind);
    report.set(key + "alive", account.alive);
    report.set(key + "fallen", account.fallen);
    report.set(key + "kills", account.kills);
    const std::string kills = scenario.rules.accounts ? fmt::format(", {} killed by them", account.kills) : "";
    report.say(fmt::format("  {}: {} alive, {} fallen{}", kind, account.alive, account.fallen, kills));
  }
}

void describe_regiments(const Battle& battle, Report& report) {
  const Scenario& scenario = battle.scenario();
  int index = 0;
  for (const RegimentStatus& regiment : battle.regiments()) {
    const std::string key = fmt::format("regiments/{}/", index++);
    report.set(key + "name", regiment.name);
    report.set(key + "faction", scenario.factions[regiment.faction].name);
    report.set(key + "kind", scenario.kinds[regiment.kind].name);
    report.set(key + "condition", name_of(regiment.condition, kConditionNames));
    report.set(key + "alive", regiment.alive);
    report.set(key + "fallen", regiment.fallen);
    report.set(key + "kills", regiment.kills);
    report.set(key + "morale", regiment.morale);
    report.set(key + "middle", regiment.middle);
    report.set(key + "facing", regiment.facing);
    report.set(key + "formation", name_of(regiment.formation, kFormationNames));
    report.set(key + "stance", name_of(regiment.stance, kStanceNames));
    report.set(key + "manoeuvre", name_of(regiment.manoeuvre, kManoeuvreNames));
    report.set_bool(key + "in_contact", regiment.in_contact);
  }
}

void describe_factions(const Battle& battle, Report& report) {
  const std::vector<KindAccount> accounts = battle.accounts();
  const std::vector<FactionStatus> factions = battle.factions();
  for (std::size_t index = 0; index < factions.size(); ++index) {
    const FactionStatus& faction = factions[index];
    const std::string key = fmt::format("factions/{}/", index);
    report.set(key + "name", faction.name);
    report.set(key + "alive", faction.alive);
    report.set(key + "fallen", faction.fallen);
    report.set(key + "territory", faction.territory);
    report.set(key + "health", faction.health);
    report.set(key + "lead", faction.lead);
    report.set(key + "funds", faction.funds);
    report.say(fmt::format("{}: {} alive, {} fallen, {} cells held", faction.name, faction.alive, faction.fallen,
                           faction.territory));
    describe_accounts(battle, accounts, static_cast<int>(index), report);
  }

  report.set("refusals", std::vector<std::string>{});
  int index = 0;
  for (const Refusal& refusal : battle.refusals()) {
    const std::string key = fmt::format("refusals/{}/", index++);
    report.set(key + "tick", refusal.tick);
    report.set(key + "faction", factions[refusal.faction].name);
    report.set(key + "reason", refusal.reason);
    report.say(fmt::format("tick {}: an order of {} was refused: {}", refusal.tick, factions[refusal.faction].name,
                           refusal.reason));
  }
}

void describe_intention(const Battle& battle, const Unit& unit, Report& report) {
  const Intention intention = battle.intention(unit.id);
  report.set("explain/unit", unit.id);
  report.set("explain/cell", unit.cell);
  report.set_bool("explain/flees", intention.flees);
  const auto set = [&](const char* key, const auto& value) { value ? report.set(key, *value) : report.set_null(key); };
  set("explain/target", intention.target);
  set("explain/step", intention.step);
  set("explain/goal", intention.goal);

  std::string what_it_does = "stay";
  if (intention.target) what_it_does = fmt::format("strike unit {}", *intention.target);
  if (intention.step)
    what_it_does = fmt::format("{} to {}", intention.flees ? "flee" : "step", text_of(*intention.step));
  if (intention.goal) what_it_does += ", for the potential of " + text_of(*intention.goal);
  const Scenario& setting = battle.scenario();
  report.say(fmt::format("\nunit {} ({}, {}, health {}) at {} would {}", unit.id, setting.factions[unit.faction].name,
                         setting.kinds[unit.kind].name, unit.health, text_of(unit.cell), what_it_does));
}

/// Describes the potential of the unit's own cell, and then of the best cells that it can reach.
void describe_potential(const Battle& battle, const Unit& unit, Report& report) {
  const Size map = battle.scenario().map.size();
  const Cell first{std::max(unit.cell.x - kHorizon, 0), std::max(unit.cell.y - kHorizon, 0)};
  const Size size{std::min(unit.cell.x + kHorizon + 1, map.width) - first.x,
                  std::min(unit.cell.y + kHorizon + 1, map.height) - first.y};
  const Grid<CellPotential> potential = battle.potential(unit.id, SampleGrid{{first, size}});
  std::vector<Cell> cells;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (potential[{x, y}].reachable) cells.push_back({x, y});
    }
  }
  std::ranges::stable_sort(cells, {},
                           [&](Cell at) { return std::pair(first + at != unit.cell, -potential[at].total()); });

  constexpr const char* kRow = "{:<14}{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}";
  report.say(fmt::format(kRow, "cell", "support", "friends", "enemies", "ground", "near", "total"));
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const CellPotential& terms = potential[cells[index]];
    const std::string key = fmt::format("explain/cells/{}/", index);
    report.set(key + "cell", first + cells[index]);
    for (const auto& [name, value] : {std::pair{"support", terms.support},
                                      {"friends", terms.friends},
                                      {"enemies", terms.enemies},
                                      {"ground", terms.ground},
                                      {"near", terms.near},
                                      {"total", terms.total()}}) {
      report.set(key + name, double{value});
    }
    if (index >= kCellsExplained) continue;
    report.say(fmt::format(kRow, text_of(first + cells[index]), terms.support, terms.friends, terms.enemies,
                           terms.ground, terms.near, terms.total()));
  }
}

}  // namespace

void BattleReport::declare(Flags& flags) {
  pictures_.declare(flags);
  flags.output("--stats", stats_, Output::csv, "Write a CSV row for each faction and tick");
  flags.output("--roster", roster_, Output::csv, "Write a CSV row for each unit that is alive at the end");
  flags.output("--regiments", regiments_, Output::csv, "Write a CSV row for each regiment at the end");
  flags.output("--events", events_, Output::csv, "Write a CSV row for each thing that has happened to a regiment");
  flags.count("--explain", explain_, 0, std::numeric_limits<int>::max(),
              "Show what unit N would do next, and its potential term by term");
}

Pacing::Run BattleReport::watched(Pacing::Run run) {
  pictures_.begin(run.battle, explain_ < 0 ? std::nullopt : std::optional<UnitId>(explain_));
  if (stats_.empty() && !pictures_.wanted()) return run;
  run.after_tick = [this, &battle = run.battle] {
    if (!stats_.empty()) stats_rows_ += stats_rows(battle);
    pictures_.after_tick(battle);
  };
  run.more_progress = [this] { return pictures_.progress(); };
  return run;
}

std::optional<Unit> BattleReport::explained(const Battle& battle) const {
  return explain_ < 0 ? std::nullopt : battle.unit(static_cast<UnitId>(explain_));
}

void BattleReport::write_tables(const Battle& battle) const {
  if (!stats_.empty()) save_file(stats_, {kStatsHeader, stats_rows_});
  if (!roster_.empty()) save_file(roster_, {units_table(battle)});
  if (!regiments_.empty()) {
    save_file(regiments_, {regiments_table(battle)});
    if (battle.regiments().empty()) warn("--regiments: the battle has none; version 2 of the rules musters them");
  }
  if (!events_.empty()) {
    save_file(events_, {events_table(battle)});
    if (!battle.scenario().rules.accounts)
      warn("--events: the battle keeps no log, since rules.accounts is off, as it is in version 1 of the rules");
  }
}

void BattleReport::finish(const Battle& battle, bool interrupted, Report& report) {
  write_tables(battle);
  pictures_.finish(battle, report);
  describe_outcome(battle, interrupted, report);
  describe_factions(battle, report);
  describe_regiments(battle, report);
  if (const std::optional<Unit> unit = explained(battle)) {
    describe_intention(battle, *unit, report);
    describe_potential(battle, *unit, report);
  } else if (explain_ >= 0) {
    report.set_null("explain");
    report.say(fmt::format("unit {} is not alive, so there is nothing to explain", explain_));
  }
}

}  // namespace wf::cli
