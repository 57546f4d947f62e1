// A battle of version 2 is the same on every device, through saves and replays, and whoever looks at it.
#include "drill.hpp"
#include "forgery.hpp"
#include "host/battle/storage/layout.hpp"
#include "warfield/replay.hpp"

namespace wf::test {
namespace {

/// An order of any type, to any faction. Many are refused.
std::function<void(Battle&)> random_order(const Battle& battle, Dice& dice) {
  const std::vector<Unit> units = battle.units();
  const auto any_unit = [&] { return units[dice.between(0, static_cast<int>(units.size()) - 1)]; };
  const Unit unit = any_unit();
  const Unit other = any_unit();
  const Cell at = dice.cell(battle.scenario().map.size());
  const int type = dice.between(0, 15);
  if (type < 8) {
    const std::array<decltype(Order::action), 8> actions{
        Move{unit.id, at},
        Follow{unit.id, other.id},
        Attack{unit.id, other.id},
        Halt{unit.id},
        MoveGroup{.units = {unit.id}, .area = Area{{}, {at.x + 1, 9}}, .to = at},
        Summon{other.kind, at},
        BuildWall{{at, {1, 1}}},
        RemoveWall{{at, {1, 1}}}};
    return [order = Order{unit.faction, actions[type]}](Battle& it) { it.order(order); };
  }
  RegimentOrder order{.regiment = unit.regiment, .manoeuvre = static_cast<Manoeuvre>(dice.between(0, 6))};
  if (order.manoeuvre != Manoeuvre::none && order.manoeuvre < Manoeuvre::charge) order.waypoints = {at};
  if (dice.between(0, 1) == 0) order.formation = static_cast<Formation>(dice.between(0, 6));
  if (dice.between(0, 3) == 0) order.facing = dice.between(0, 359);
  if (dice.between(0, 7) == 0) order.stance = static_cast<Stance>(dice.between(0, 1));
  order.queued = dice.between(0, 3) == 0;
  return [order, faction = unit.faction](Battle& it) { it.order(faction, order); };
}

void look_at(const Battle& battle, Dice& dice) {
  const std::vector<Unit> units = battle.units();
  const Unit unit = units[dice.between(0, static_cast<int>(units.size()) - 1)];
  const SampleGrid grid{{{}, battle.scenario().map.size()}, 8};
  std::ignore = battle.intention(unit.id);
  std::ignore = battle.potential(unit.id, grid);
  std::ignore = battle.sample(static_cast<Sample>(dice.between(0, 4)), unit.faction, grid);
  std::ignore = battle.weak_spot(unit.faction, unit.cell);
}

using RegimentSaves = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(RegimentSaves);

TEST_P(RegimentSaves, ABattleHandedBetweenDevicesAtEveryTickIsThatOfOneThread) {
  Battle unbroken = after(0, all_arms());
  Battle relay(device(), all_arms());
  while (relay.tick() < 20) {
    const std::string save = relay.save();
    ASSERT_TRUE(save == unbroken.save()) << relay.tick();
    relay = Battle::restore(relay.tick() % 5 == 2 ? unbroken.device() : device(), save);
    relay.run();
    unbroken.run();
    ASSERT_EQ(relay.hash(), unbroken.hash()) << relay.tick();
  }
  EXPECT_THAT(ticks_of(relay, BattleEvent::Type::routed, 2), testing::SizeIs(1));
  EXPECT_THAT(ticks_of(relay, BattleEvent::Type::arrived, 4), testing::SizeIs(1));
}

using RegimentStorage = WithScratch;

TEST_F(RegimentStorage, SavesObserversAndAReplayChangeNothingUnderRandomOrders) {
  // Each repetition under --gtest_repeat takes the next seeds.
  static int seed = 0;
  for (const int end = seed + 4; seed < end; ++seed) {
    SCOPED_TRACE(seed);
    Scenario scenario = all_arms();
    scenario.seed = seed;
    scenario.rules.stagger_fields = seed % 4 != 1;
    scenario.rules.fog = seed % 4 != 2;
    Battle unbroken = after(0, scenario);
    Battle relay = after(0, scenario);
    Battle watched = after(0, scenario);
    unbroken.record();
    Dice dice(seed);
    while (unbroken.tick() < 130 && !unbroken.decided()) {
      for (int orders = dice.between(-1, 2); orders >= 0; --orders) {
        relay = Battle::restore(relay.device(), relay.save());
        look_at(watched, dice);
        if (orders == 0) break;
        const auto give = random_order(unbroken, dice);
        for (Battle* battle : {&unbroken, &relay, &watched}) give(*battle);
      }
      for (Battle* battle : {&unbroken, &relay, &watched}) battle->run();
      const std::string save = unbroken.save();
      relay = Battle::restore(relay.device(), relay.save());
      ASSERT_TRUE(relay.save() == save) << unbroken.tick();
      ASSERT_TRUE(watched.save() == save) << unbroken.tick();
    }
    unbroken.save_replay(at("a.replay"));
    Replay replay(Device::cpu({.threads = 2}), at("a.replay"));
    replay.run(1000);
    EXPECT_EQ(replay.diverged_at(), std::nullopt);
    EXPECT_TRUE(replay.battle().save() == unbroken.save());
  }
}

TEST_F(RegimentStorage, AnArmyLargeEnoughToBeSharedOutIsTheSameOnAnyNumberOfThreads) {
  Scenario scenario = drilled(fronts_in_contact(160, 6000));
  scenario.rules.morale = true;
  scenario.factions[kRed].general = true;
  const std::uint64_t hash = after(40, scenario).hash();
  Battle battle(Device::cpu({.threads = 3}), scenario);
  battle.run(40);
  EXPECT_EQ(battle.hash(), hash);
}

TEST_F(RegimentStorage, ASaveWhoseRegimentsDoNotFitIsRefused) {
  using Saved = detail::SavedBattle;
  const std::string save = after(1, all_arms()).save();
  const auto first = [](Saved& it) -> detail::RegimentState& { return it.data.regiments.all[0]; };
  for (const auto& [spoil, reason] : std::vector<std::pair<std::function<void(Saved&)>, const char*>>{
           {[](Saved& it) { it.stations.pop_back(); }, "the number of regiments"},
           {[](Saved& it) { it.stations[0].regiment = 999; }, "a unit's station"},
           {[](Saved& it) { it.knowledge.pop_back(); }, "the fog"},
           {[](Saved& it) { it.data.regiments.events[0].regiment = -1; }, "an event"},
           {[](Saved& it) {
              it.data.triggers.push_back({{}, {}, true});
            },
            "a reinforcement"},
           {[](Saved& it) { it.data.generals[1].roles[999] = {}; }, "a general's plan"},
           {[](Saved& it) { it.data.generals[1].nearest_gap = INT32_MIN; }, "a general's plan"},
           {[&](Saved& it) { ++first(it).size; }, "a regiment's strength"},
           {[&](Saved& it) { first(it).facing = {}; }, "a regiment's formation"},
           {[&](Saved& it) { first(it).morale.now = -1; }, "a regiment's morale"},
           {[&](Saved& it) {
              first(it).march.route = {{{99, 0}}};
            },
            "a regiment's march"},
           {[&](Saved& it) { first(it).march.reviews_without_waiting = INT32_MIN; }, "a regiment's march"},
           {[&](Saved& it) { first(it).guide.side = 7; }, "a regiment's guide"},
           {[&](Saved& it) { first(it).sightings.pop_back(); }, "what is known of a regiment"},
           {[&](Saved& it) { first(it).orders = {{.manoeuvre = Manoeuvre::charge, .target = 999}}; }, "the target"}}) {
    detail::Reader in(detail::Stored::save, "it", save);
    auto saved = detail::get<Saved>(in);
    spoil(saved);
    detail::Writer out(detail::Stored::save, 2);
    detail::put(out, saved);
    EXPECT_THAT(refusal([&] { Battle::restore(Device::cpu(), out.finish()); }), HasSubstr(reason));
  }
}

TEST_F(RegimentStorage, AForgedSaveIsRefusedOrRuns) {
  Scenario scenario = drilled(position("......./...#.../......."));
  scenario.kinds.resize(1);
  scenario.rules.morale = scenario.rules.fog = true;
  scenario.factions[kBlue].control = Control::ai;
  scenario.factions[kBlue].general = true;
  scenario.links = {{{2, 1}, {4, 1}}};
  enlist(scenario, kRed, kInfantry, {{0, 0}, {1, 3}});
  enlist(scenario, kBlue, kInfantry, {{6, 0}, {1, 3}}, 270);
  enlist(scenario, kRed, kInfantry, {{0, 0}, {1, 1}}).arrives = {.tick = 5};
  scenario.regiment_orders = {{{}, {.manoeuvre = Manoeuvre::advance, .waypoints = {{5, 1}}}}};
  const Battle battle = after(3, scenario);
  const std::string save = battle.save();
  const std::string contents = contents_in(save);
  int refused = 0;
  for (std::size_t place = 0; place < contents.size(); ++place) {
    std::string changed = contents;
    changed[place] ^= static_cast<char>(0xC1);
    try {
      Battle::restore(battle.device(), forged(save, changed)).run(6);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr("the save: it is damaged")) << place;
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace wf::test
