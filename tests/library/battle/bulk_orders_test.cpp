// Orders to many units in one call, and clones.
#include "command.hpp"
#include "tests/maps/scratch.hpp"
#include "warfield/replay.hpp"

namespace wf::test {
namespace {

using BulkOrders = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(BulkOrders);

TEST_P(BulkOrders, EachOrderHasItsOwnStatus) {
  using enum OrderStatus;
  Scenario scenario = position("iupP#./iP..#.");
  scenario.factions[kRed].units[0].health = 1;
  placed(scenario, {1, 1}).kind = kInfantry;
  placed(scenario, {3, 0}).health = 1;
  scenario.kinds[kInfantry].damage = 0;
  Battle battle(device(), scenario);
  battle.run();
  ASSERT_FALSE(battle.unit(4));

  const std::vector<UnitId> movers{0, 99, 4, 0, 1, 0, 0};
  const std::vector<Cell> goals{{2, 1}, {2, 1}, {2, 1}, {6, 0}, {2, 1}, {4, 0}, {5, 0}};
  const std::vector of_moves{accepted, no_such_unit, fallen, off_map, immobile, wall, unreachable};
  EXPECT_EQ(battle.move_many(movers, goals), of_moves);
  const std::vector<UnitId> attackers{1, 2, 1, 1, 1};
  const std::vector<UnitId> targets{5, 5, 99, 4, 0};
  const std::vector of_attacks{accepted, unarmed, no_such_target, target_fallen, target_friendly};
  EXPECT_EQ(battle.attack_many(attackers, targets), of_attacks);

  DeviceArray<OrderStatus> statuses(device(), movers.size());
  battle.move_many(on_device(device(), movers).span(), on_device(device(), goals).span(), statuses.mutable_span());
  EXPECT_EQ(statuses.read(), of_moves);
  statuses.resize(attackers.size());
  battle.attack_many(on_device(device(), attackers).span(), on_device(device(), targets).span(),
                     statuses.mutable_span());
  EXPECT_EQ(statuses.read(), of_attacks);
  EXPECT_EQ(refusal([&] { battle.halt_many(on_device(device(), movers).span(), statuses.mutable_span()); }),
            "statuses has 5 elements, but must have 7");
  EXPECT_EQ(refusal([&] { battle.move_many(attackers, goals); }), "there are 7 cells for 5 units");

  battle.run(100);
  ASSERT_TRUE(battle.decided());
  EXPECT_EQ(battle.halt_many(std::array{0U}), std::vector{decided});
}

TEST_P(BulkOrders, WithFogATargetMustBeInView) {
  Scenario scenario = position("i..P......P");
  scenario.rules.fog = true;
  scenario.kinds[kInfantry].sight = 5;
  Battle battle(device(), scenario);
  EXPECT_THAT(battle.attack_many(std::array{0U, 0U}, std::array{1U, 2U}),
              testing::ElementsAre(OrderStatus::accepted, OrderStatus::target_unseen));
  EXPECT_EQ(battle.order({kRed, Attack{0, 2}}), "red does not see unit 2");
}

/// Gives random orders to one battle in bulk, and to its twin one by one.
void give_both_ways(Battle& in_bulk, Battle& singly) {
  Dice dice(3);
  const auto some_units = [&, last = static_cast<int>(all_ids(singly).back())](std::size_t count) {
    std::vector<UnitId> ids(count);
    for (UnitId& id : ids) id = dice.between(0, last);
    return ids;
  };
  const auto expect_same = [&](OrderStatus status, UnitId id, const decltype(Order::action)& action) {
    const std::optional<Unit> unit = singly.unit(id);
    EXPECT_EQ(singly.order({unit ? unit->faction : 0, action}).has_value(), status != OrderStatus::accepted);
  };
  for (int round = 0; round < 2; ++round) {
    const std::vector<UnitId> ids = some_units(40);
    const std::vector<UnitId> targets = some_units(20);
    std::vector<Cell> cells(ids.size());
    for (Cell& cell : cells) cell = dice.cell(singly.scenario().map.size());
    const std::vector<OrderStatus> moves = in_bulk.move_many(ids, cells);
    const std::vector<OrderStatus> attacks = in_bulk.attack_many(std::span(ids).first(20), targets);
    const std::vector<OrderStatus> halts = in_bulk.halt_many(std::span(ids).last(8));
    for (std::size_t i = 0; i < moves.size(); ++i) expect_same(moves[i], ids[i], Move{ids[i], cells[i]});
    for (std::size_t i = 0; i < attacks.size(); ++i) expect_same(attacks[i], ids[i], Attack{ids[i], targets[i]});
    for (std::size_t i = 0; i < halts.size(); ++i) expect_same(halts[i], ids[32 + i], Halt{ids[32 + i]});
    in_bulk.run(4);
    singly.run(4);
  }
}

TEST_P(BulkOrders, TheyDoWhatTheSameOrdersDoOneByOne) {
  for (const Scenario& scenario : {everything(), all_arms()}) {
    Battle in_bulk(device(), scenario);
    Battle singly(Device::cpu(), scenario);
    give_both_ways(in_bulk, singly);
    EXPECT_EQ(in_bulk.save(), singly.save());
  }
}

using RecordedBulkOrders = WithScratch;

TEST_F(RecordedBulkOrders, AReplayGivesThemAgain) {
  Battle in_bulk(Device::cpu(), all_arms());
  Battle singly = in_bulk.clone();
  in_bulk.record();
  give_both_ways(in_bulk, singly);
  in_bulk.save_replay(at("bulk.replay"));
  Replay replay(Device::cpu(), at("bulk.replay"));
  replay.run(100);
  EXPECT_EQ(replay.battle().save(), singly.save());
}

using Clones = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Clones);

TEST_P(Clones, ACloneGoesOnAsItsOriginalDoesAndApartFromIt) {
  for (const Scenario& scenario : {everything(), all_arms()}) {
    Battle battle(device(), scenario);
    for (const int ticks : {0, 7, 6}) {
      battle.run(ticks);
      Battle clone = battle.clone();
      const std::string before = battle.save();
      EXPECT_EQ(clone.save(), before);
      EXPECT_EQ(clone.blows(), battle.blows());
      clone.run(5);
      EXPECT_EQ(battle.save(), before);
      battle.run(5);
      EXPECT_EQ(clone.save(), battle.save());
    }
  }
}

TEST_P(Clones, AResetWithASeedGivesTheBattleOfThatSeed) {
  for (Scenario scenario : {everything(), all_arms()}) {
    const Battle start(device(), scenario);
    Battle battle = start.clone();
    battle.run(9);
    const std::uint64_t of_first_seed = battle.hash();
    battle.reset(start, ++scenario.seed);
    battle.run(9);
    EXPECT_EQ(battle.save(), after(9, scenario).save());
    EXPECT_NE(battle.hash(), of_first_seed);

    // Another seed in the middle of a battle gives one that can be saved.
    battle.reset(battle, 77);
    Battle restored = Battle::restore(Device::cpu(), battle.save());
    battle.run(5);
    restored.run(5);
    EXPECT_EQ(battle.hash(), restored.hash());
  }
}

}  // namespace
}  // namespace wf::test
