// Regiments in C, against the same battle in C++.
#include "c_api.hpp"

namespace wf::test::c_api {
namespace {

constexpr const char* kRegimentsText = R"(
rules.version = 2
map.plain = [40, 20]

[[factions]]
name = "red"
team = "west"
control = "player"
regiments = [
  { name = "foot", kind = "infantry", count = 12, at = [5, 5], facing = "east" },
  { name = "late", kind = "cavalry", count = 3, at = [3, 10], facing = "east", arrives = 1000 },
]

[[factions]]
name = "blue"
regiments = [{ name = "guard", kind = "infantry", count = 10, at = [20, 5], facing = "west" }]
armies = [{ kind = "archer", count = 5, area = [30, 0, 5, 10] }]

[[factions]]
name = "green"
team = "west"
armies = [{ kind = "infantry", at = [0, 19] }]
)";

class CRegiments : public testing::Test {
 protected:
  template <class T>
  std::vector<T> list(wf_status (*call)(const wf_battle*, T*, size_t, size_t*)) {
    size_t count = 0;
    ok(call(c_battle.get(), nullptr, 0, &count));
    std::vector<T> all(count);
    if (count > 0) {
      EXPECT_EQ(call(c_battle.get(), all.data(), count - 1, &count), WF_NO_ROOM);
    }
    ok(call(c_battle.get(), all.data(), all.size(), &count));
    EXPECT_EQ(call(c_battle.get(), all.data(), all.size(), nullptr), WF_BAD_INPUT);
    return all;
  }

  static std::string save_of(const std::shared_ptr<wf_battle>& handle) {
    size_t count = 0;
    ok(wf_battle_save_bytes(handle.get(), nullptr, 0, &count));
    std::string bytes(count, '\0');
    ok(wf_battle_save_bytes(handle.get(), bytes.data(), count, &count));
    return bytes;
  }

  void run(int ticks) {
    battle.run(ticks);
    ok(wf_battle_run(c_battle.get(), ticks));
  }

  void give(const wf_regiment_order& c_order, const RegimentOrder& order) {
    ok(wf_battle_check_regiment(c_battle.get(), &c_order));
    EXPECT_EQ(save_of(c_battle), battle.save());
    ok(wf_battle_order_regiment(c_battle.get(), &c_order));
    EXPECT_EQ(battle.order(c_order.faction, order), std::nullopt);
    EXPECT_EQ(save_of(c_battle), battle.save());
    run(2);
  }

  void expect_fails(const wf_regiment_order& order, wf_status status, const std::string& message) {
    EXPECT_EQ(wf_battle_check_regiment(c_battle.get(), &order), status) << message;
    EXPECT_THAT(wf_message(), HasSubstr(message));
    EXPECT_EQ(wf_battle_order_regiment(c_battle.get(), &order), status) << message;
    EXPECT_EQ(save_of(c_battle), battle.save());
  }

  static wf_regiment_order order_to(int32_t manoeuvre) {
    wf_regiment_order order{};
    order.manoeuvre = manoeuvre;
    return order;
  }

  Battle battle{Device::cpu(), parse_scenario(kRegimentsText, "a.toml")};
  std::shared_ptr<wf_device> c_device = made(wf_device_destroy, wf_device_create, nullptr);
  std::shared_ptr<wf_battle> c_battle =
      made(wf_battle_destroy, wf_battle_parse, c_device.get(), kRegimentsText, "a.toml", nullptr);
};

TEST_F(CRegiments, EachMemberOfAnOrderArrives) {
  const wf_cell waypoints[] = {{8, 8}, {10, 12}};
  wf_regiment_order march = order_to(WF_MANOEUVRE_ADVANCE);
  march.waypoints = waypoints;
  march.count = 2;
  march.target = march.stance = march.formation = 99;  // Not read.
  give(march, {0, Manoeuvre::advance, {{8, 8}, {10, 12}}});

  wf_regiment_order form = order_to(WF_MANOEUVRE_NONE);
  form.has_facing = form.has_formation = form.has_stance = true;
  form.formation = WF_FORMATION_COLUMN;
  form.stance = WF_STANCE_HOLD;
  form.files = 3;
  give(form, {.facing = 0, .formation = Formation::column, .files = 3, .stance = Stance::hold});

  wf_regiment_order charge = order_to(WF_MANOEUVRE_CHARGE);
  charge.has_target = charge.queued = true;
  charge.target = 2;
  give(charge, {.manoeuvre = Manoeuvre::charge, .target = 2, .queued = true});
}

TEST_F(CRegiments, ABadOrderChangesNothing) {
  wf_regiment_order order = order_to(WF_MANOEUVRE_HOLD);
  order.faction = 1;
  expect_fails(order, WF_REFUSED, "belongs to red");
  order = order_to(WF_MANOEUVRE_HOLD);
  order.regiment = WF_NO_REGIMENT;
  expect_fails(order, WF_REFUSED, "-1");
  expect_fails(order_to(WF_MANOEUVRE_MOVE), WF_REFUSED, "waypoint");
  expect_fails(order_to(256 + WF_MANOEUVRE_HOLD), WF_BAD_INPUT, "order.manoeuvre is 259");

  order = order_to(WF_MANOEUVRE_HOLD);
  order.has_stance = true;
  order.stance = -1;
  expect_fails(order, WF_BAD_INPUT, "order.stance is -1");
  order.has_formation = true;
  order.formation = 7;
  expect_fails(order, WF_BAD_INPUT, "order.formation is 7");

  order = order_to(WF_MANOEUVRE_MOVE);
  order.count = 1;
  expect_fails(order, WF_BAD_INPUT, "waypoints is null");
  order.count = 257;
  order.waypoints = Unreadable();
  expect_fails(order, WF_BAD_INPUT, "257");

  EXPECT_EQ(wf_battle_order_regiment(c_battle.get(), nullptr), WF_BAD_INPUT);
  EXPECT_EQ(wf_battle_check_regiment(nullptr, &order), WF_BAD_INPUT);
  expect_reserved_is_checked<wf_regiment_order>("wf_regiment_order", [&](const wf_regiment_order* zeros) {
    wf_regiment_order hold = *zeros;
    hold.manoeuvre = WF_MANOEUVRE_HOLD;
    return wf_battle_check_regiment(c_battle.get(), &hold);
  });
}

TEST_F(CRegiments, TheListsAreThoseOfTheBattle) {
  run(120);
  std::vector<RegimentStatus> regiments;
  for (const wf_regiment_status& it : list(wf_battle_regiments)) {
    regiments.push_back({it.name, it.faction, it.kind, static_cast<RegimentCondition>(it.condition), it.alive,
                         it.fallen, it.kills, it.morale, Cell{it.middle.x, it.middle.y}, it.facing,
                         static_cast<Formation>(it.formation), static_cast<Stance>(it.stance),
                         static_cast<Manoeuvre>(it.manoeuvre), it.in_contact, it.full_morale, it.width, it.depth});
    if (it.target != WF_NO_REGIMENT) regiments.back().target = it.target;
    std::array<wf_cell, 8> waypoints{};
    size_t count = 0;
    ok(wf_battle_waypoints(c_battle.get(), static_cast<int>(regiments.size()) - 1, waypoints.data(), waypoints.size(),
                           &count));
    for (const wf_cell cell : std::span(waypoints).first(count)) regiments.back().waypoints.push_back({cell.x, cell.y});
  }
  EXPECT_EQ(regiments, battle.regiments());

  std::vector<KindAccount> accounts;
  for (const wf_kind_account& it : list(wf_battle_accounts)) {
    accounts.push_back({it.faction, it.kind, it.alive, it.fallen, it.kills});
  }
  EXPECT_EQ(accounts, battle.accounts());

  std::vector<BattleEvent> events;
  for (const wf_battle_event& it : list(wf_battle_events)) {
    events.push_back({it.tick, static_cast<BattleEvent::Type>(it.type), it.regiment, {it.cell.x, it.cell.y}});
  }
  EXPECT_EQ(events, battle.events());
  EXPECT_FALSE(events.empty());

  std::vector<int32_t> of_units;
  for (const Unit& unit : battle.units()) {
    ok(wf_battle_regiment_of(c_battle.get(), unit.id, &of_units.emplace_back()));
    EXPECT_EQ(of_units.back(), unit.regiment);
  }
  EXPECT_EQ(list(wf_battle_unit_regiments), of_units);
}

TEST_F(CRegiments, ARegimentIsFoundByItsName) {
  int32_t index = 0;
  int32_t found = 0;
  for (const RegimentStatus& regiment : battle.regiments()) {
    ok(wf_battle_find_regiment(c_battle.get(), regiment.name.c_str(), &found));
    EXPECT_EQ(found, index++);
  }
  ok(wf_battle_find_regiment(c_battle.get(), "foo", &found));
  EXPECT_EQ(found, WF_NO_REGIMENT);
  ok(wf_battle_regiment_of(c_battle.get(), WF_NO_UNIT, &index));
  EXPECT_EQ(index, WF_NO_REGIMENT);
  EXPECT_EQ(wf_battle_find_regiment(c_battle.get(), nullptr, &found), WF_BAD_INPUT);
}

TEST_F(CRegiments, ATeamGoesByItsFirstFaction) {
  int32_t first = -1;
  for (const auto& [faction, expected] : {std::pair{0, 0}, {1, 1}, {2, 0}}) {
    ok(wf_battle_team(c_battle.get(), faction, &first));
    EXPECT_EQ(first, expected);
  }
  for (const int faction : {-1, 3}) EXPECT_EQ(wf_battle_team(c_battle.get(), faction, &first), WF_BAD_INPUT);
}

TEST_F(CRegiments, ASkirmishKeepsTheHeightsThatItsRulesUse) {
  const Landscape land = generate_landscape(kSize, 3);
  const wf_size size{kSize.width, kSize.height};
  const auto terrain = made(wf_terrain_destroy, wf_terrain_create, c_device.get(), size, land.costs.values().data());
  const auto skirmish_in_c = [&](int32_t version) {
    const wf_battle_options options{version, {}};
    c_battle = made(wf_battle_destroy, wf_battle_create_skirmish_with, terrain.get(), 40, 7, &options);
    return save_of(c_battle);
  };
  EXPECT_EQ(skirmish_in_c(2), Battle(Device::cpu(), skirmish(land.costs, 40, 7, 2)).save());

  ok(wf_terrain_edit_elevation(terrain.get(), {}, size, land.elevation.values().data()));
  ok(wf_terrain_edit_opacity(terrain.get(), {}, size, reinterpret_cast<const uint8_t*>(land.opacity.values().data())));
  EXPECT_EQ(skirmish_in_c(2), Battle(Device::cpu(), skirmish_on(land, 40, 7, 2)).save());
  EXPECT_EQ(skirmish_in_c(1), Battle(Device::cpu(), skirmish(land.costs, 40, 7)).save());
  EXPECT_TRUE(list(wf_battle_regiments).empty());
  EXPECT_THAT(list(wf_battle_unit_regiments), testing::Each(WF_NO_REGIMENT));
}

}  // namespace
}  // namespace wf::test::c_api
