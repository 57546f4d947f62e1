// Battles, orders and replays in C, against the same battle in C++.
#include "c_api.hpp"

namespace wf::test::c_api {
namespace {

using testing::FieldsAre;

constexpr const char* kScenario = R"(
map.rows = """
............
.....#......
.....#......
............
............
"""
orders = [{ tick = 1, faction = "red", summon = { kind = "tank", at = [5, 1] } }]

[[factions]]
name = "red"
control = "player"
budget = { start = 9, limit = 9 }
armies = [{ kind = "infantry", at = [0, 0] }, { kind = "archer", at = [0, 2] }, { kind = "cavalry", at = [0, 4] }]

[[factions]]
name = "blue"
armies = [{ kind = "infantry", at = [11, 1] }, { kind = "turret", at = [11, 4] }]
)";
constexpr Size kBoard{12, 5};

auto is_cell(std::optional<Cell> cell) { return FieldsAre(cell ? cell->x : -1, cell ? cell->y : -1); }

auto is_unit(const Unit& it) {
  return FieldsAre(it.id, it.faction, it.kind, is_cell(it.cell), it.health, it.fighting, static_cast<int>(it.activity));
}

wf_order order_of(int32_t type, uint32_t unit = 0, uint32_t target = 0, wf_cell cell = {}, wf_area area = {}) {
  return {type, 0, unit, target, cell, area, nullptr, 0, 0, false, false, {}};
}

uint64_t hash_of(const std::shared_ptr<wf_battle>& battle) {
  wf_battle_state state{};
  ok(wf_battle_read_state(battle.get(), &state));
  return state.hash;
}

/// `call(battle, arguments..., buffer, room, &count)`, first to count and then to read.
template <class T, class Call, class... Arguments>
std::vector<T> listed(Call call, const std::shared_ptr<wf_battle>& battle, Arguments... arguments) {
  size_t count = 0;
  ok(call(battle.get(), arguments..., nullptr, 0, &count));
  std::vector<T> list(count);
  ok(call(battle.get(), arguments..., list.data(), list.size(), &count));
  return list;
}

class CBattle : public WithScratch {
 protected:
  void run(int ticks) {
    battle.run(ticks);
    ok(wf_battle_run(c_battle.get(), ticks));
  }

  void give(const wf_order& c_order, const Order& order) {
    ok(wf_battle_check(c_battle.get(), &c_order));
    EXPECT_EQ(hash_of(c_battle), battle.hash());
    ok(wf_battle_order(c_battle.get(), &c_order));
    EXPECT_EQ(battle.order(order), std::nullopt);
    run(2);
    EXPECT_EQ(hash_of(c_battle), battle.hash()) << "after an order of type " << c_order.type;
  }

  Battle battle{Device::cpu(), parse_scenario(kScenario, "a.toml")};
  std::shared_ptr<wf_device> c_device = made(wf_device_destroy, wf_device_create, nullptr);
  std::shared_ptr<wf_battle> c_battle =
      made(wf_battle_destroy, wf_battle_parse, c_device.get(), kScenario, "a.toml", nullptr);
};

TEST_F(CBattle, EachOrderDoesWhatItDoesInCpp) {
  give(order_of(WF_ORDER_BUILD_WALL, 0, 0, {}, {{3, 3}, {2, 1}}), {0, BuildWall{{{3, 3}, {2, 1}}}});
  give(order_of(WF_ORDER_REMOVE_WALL, 0, 0, {}, {{5, 2}, {1, 1}}), {0, RemoveWall{{{5, 2}, {1, 1}}}});
  give(order_of(WF_ORDER_MOVE, 2, 0, {2, 0}), {0, Move{2, {2, 0}}});
  give(order_of(WF_ORDER_FOLLOW, 1, 2), {0, Follow{1, 2}});
  give(order_of(WF_ORDER_ATTACK, 0, 3), {0, Attack{0, 3}});
  give(order_of(WF_ORDER_HALT, 0), {0, Halt{0}});

  wf_order summon = order_of(WF_ORDER_SUMMON, 0, 0, {0, 4});
  summon.kind = 1;
  give(summon, {0, Summon{1, {0, 4}}});

  const uint32_t units[] = {1, 2};
  wf_order by_ids = order_of(WF_ORDER_MOVE_GROUP, 0, 0, {1, 3});
  by_ids.units = units;
  by_ids.count = 2;
  by_ids.ignore_enemies = true;
  give(by_ids, {0, MoveGroup{.units = {1, 2}, .to = Cell{1, 3}, .fight = false}});
  wf_order by_area = order_of(WF_ORDER_MOVE_GROUP, 0, 0, {}, {{0, 0}, {4, 5}});
  by_area.to_weak_spot = true;
  give(by_area, {0, MoveGroup{.area = Area{{0, 0}, {4, 5}}}});
}

TEST_F(CBattle, ARefusedOrderGivesItsReasonAndChangesNothing) {
  const wf_order enemys = order_of(WF_ORDER_HALT, 3);
  EXPECT_EQ(wf_battle_check(c_battle.get(), &enemys), WF_REFUSED);
  EXPECT_EQ(wf_battle_order(c_battle.get(), &enemys), WF_REFUSED);
  EXPECT_EQ(wf_message(), battle.check({0, Halt{3}}));
  const wf_order blank{};
  EXPECT_EQ(wf_battle_order(c_battle.get(), &blank), WF_BAD_INPUT);
  EXPECT_EQ(wf_battle_order(c_battle.get(), nullptr), WF_BAD_INPUT);
  expect_reserved_is_checked<wf_order>("wf_order", [&](const wf_order* zeros) {
    wf_order halt = *zeros;
    halt.type = WF_ORDER_HALT;
    return wf_battle_check(c_battle.get(), &halt);
  });

  run(3);
  EXPECT_EQ(hash_of(c_battle), battle.hash());
  const Refusal timed = battle.refusals().at(0);
  EXPECT_THAT(listed<wf_refusal>(wf_battle_refusals, c_battle),
              testing::ElementsAre(FieldsAre(timed.tick, timed.faction, testing::StrEq(timed.reason))));
}

TEST_F(CBattle, FactionsKindsAndTheOutcome) {
  run(9);
  int64_t tick = 0;
  ok(wf_battle_tick(c_battle.get(), &tick));
  EXPECT_EQ(tick, 9);
  const wf_faction_status red = listed<wf_faction_status>(wf_battle_factions, c_battle).at(0);
  EXPECT_EQ((FactionStatus{red.name, red.alive, red.fallen, red.territory, red.health, red.lead, red.funds}),
            battle.factions()[0]);
  const UnitKind tank = builtin_kinds()[4];
  EXPECT_THAT(listed<wf_unit_kind>(wf_battle_kinds, c_battle).at(4),
              FieldsAre(testing::StrEq("tank"), tank.health, tank.damage, tank.armour, tank.range, tank.move_ticks,
                        tank.reload_ticks, tank.price, tank.influence.strength, tank.influence.reach,
                        tank.influence.hold, testing::Each(0)));

  int32_t ending = 9;
  int32_t winner = 9;
  ok(wf_battle_outcome(c_battle.get(), &ending, &winner));
  EXPECT_EQ(std::pair(ending, winner), std::pair(0, -1));
  wf_order charge = order_of(WF_ORDER_MOVE_GROUP, 0, 0, {10, 4}, {{0, 0}, {12, 5}});
  give(charge, {0, MoveGroup{.area = Area{{0, 0}, kBoard}, .to = Cell{10, 4}}});
  run(5000);
  ok(wf_battle_outcome(c_battle.get(), &ending, &winner));
  EXPECT_EQ(ending, WF_ELIMINATION);
  EXPECT_EQ(winner, battle.winner());
}

TEST_F(CBattle, UnitsAndWhatTheyIntend) {
  give(order_of(WF_ORDER_MOVE, 0, 0, {7, 2}), {0, Move{0, {7, 2}}});
  const Unit mover = battle.units().at(0);
  wf_unit unit{};
  ok(wf_battle_unit(c_battle.get(), 0, &unit));
  EXPECT_THAT(unit, is_unit(mover));
  ok(wf_battle_unit(c_battle.get(), 99, &unit));
  EXPECT_EQ(unit.id, WF_NO_UNIT);
  ok(wf_battle_unit_at(c_battle.get(), in_c(mover.cell), &unit));
  EXPECT_THAT(unit, is_unit(mover));
  ok(wf_battle_unit_at(c_battle.get(), {5, 1}, &unit));
  EXPECT_EQ(unit.id, WF_NO_UNIT);

  const AnimatedUnit moving = battle.animated_units({{0, 0}, {4, 2}}).at(0);
  EXPECT_THAT(listed<wf_animated_unit>(wf_battle_animated_units, c_battle, wf_area{{0, 0}, {4, 2}}),
              testing::ElementsAre(FieldsAre(is_unit(mover), is_cell(moving.from), moving.step_ticks, moving.ticks_left,
                                             is_cell(moving.aim), moving.ticks_since_blow)));

  for (const Unit& each : battle.units()) {
    const Intention wanted = battle.intention(each.id);
    wf_intention intention{};
    ok(wf_battle_intention(c_battle.get(), each.id, &intention));
    EXPECT_THAT(intention, FieldsAre(wanted.target.value_or(WF_NO_UNIT), is_cell(wanted.step), is_cell(wanted.goal),
                                     wanted.flees, testing::Each(0)));
  }
  const std::vector<wf_cell> path = listed<wf_cell>(wf_battle_unit_path, c_battle, 0);
  ASSERT_EQ(path.size(), battle.intention(0).path.size());
  EXPECT_THAT(path.back(), is_cell(Cell{7, 2}));
}

TEST_F(CBattle, InfluenceIsACopyThatServesInBlends) {
  run(6);
  const auto c_blue = made(wf_layer_destroy, wf_battle_influence, c_battle.get(), 1);
  const Grid<Influence> blue = battle.influence(1).read();
  CostMap costs(battle.terrain());
  costs.blend({{battle.influence(1), 2}});
  const auto c_terrain = made(wf_terrain_destroy, wf_battle_terrain, c_battle.get());
  const auto c_costs = made(wf_costs_destroy, wf_costs_create, c_terrain.get());
  const wf_term term{c_blue.get(), 2, 0};
  ok(wf_costs_blend(c_costs.get(), &term, 1));
  EXPECT_TRUE(same(read(wf_costs_read, c_costs, kBoard), costs.read()));
  EXPECT_EQ(wf_terrain_fill(c_terrain.get(), {0, 0}, {1, 1}, WF_WALL), WF_BAD_INPUT);

  run(6);
  EXPECT_TRUE(same(read(wf_battle_territory, c_battle, kBoard), battle.territory()));
  wf_cell spot{};
  ok(wf_battle_weak_spot(c_battle.get(), 0, {0, 0}, &spot));
  EXPECT_THAT(spot, is_cell(battle.weak_spot(0, {0, 0})));
  Grid<int32_t> samples({6, 3});
  ok(wf_battle_sample(c_battle.get(), WF_SAMPLE_INFLUENCE, 1, {{0, 0}, {12, 5}}, 2, samples.values().data(), 18));
  EXPECT_TRUE(same(samples, battle.sample(Sample::influence, 1, {{{0, 0}, kBoard}, 2})));

  wf_layer* none = nullptr;
  EXPECT_EQ(wf_battle_influence(c_battle.get(), 2, &none), WF_BAD_INPUT);
  c_battle.reset();
  EXPECT_FALSE(same(battle.influence(1).read(), blue));
  EXPECT_TRUE(same(read(wf_layer_read, c_blue, kBoard), blue));
}

TEST_F(CBattle, AReplayPlaysTheOrdersAndSeeks) {
  run(2);
  ok(wf_battle_record(c_battle.get()));
  give(order_of(WF_ORDER_MOVE, 0, 0, {7, 2}), {0, Move{0, {7, 2}}});
  const std::vector<char> save = listed<char>(wf_battle_save_bytes, c_battle);
  EXPECT_EQ(hash_of(made(wf_battle_destroy, wf_battle_restore, c_device.get(), save.data(), save.size())),
            battle.hash());
  run(8);
  ok(wf_battle_save_replay(c_battle.get(), at("a.replay").c_str()));

  auto c_replay = made(wf_replay_destroy, wf_replay_open, c_device.get(), at("a.replay").c_str());
  const auto c_played = made(wf_battle_destroy, wf_replay_battle, c_replay.get());
  const auto state = [&] {
    wf_replay_state now{};
    ok(wf_replay_read_state(c_replay.get(), &now));
    return now;
  };
  ok(wf_replay_run(c_replay.get(), 100));
  EXPECT_THAT(state(), FieldsAre(2, 12, -1, true));
  ok(wf_replay_resume(c_replay.get(), save.data(), save.size()));
  EXPECT_THAT(state(), FieldsAre(2, 12, -1, false));
  ok(wf_replay_run(c_replay.get(), 8));
  EXPECT_EQ(wf_battle_run(c_played.get(), 1), WF_BAD_INPUT);
  c_replay.reset();
  EXPECT_EQ(hash_of(c_played), battle.hash());
}

}  // namespace
}  // namespace wf::test::c_api
