// Units in bulk and environments in C, against the same calls in C++.
#include <cstring>

#include "battle/command.hpp"
#include "c_api.hpp"

namespace wf::test::c_api {
namespace {

constexpr const char* kTwoSquads = R"(
map.plain = [14, 9]
factions = [
  { name = "red", control = "player", armies = [{ kind = "archer", count = 6, area = [3, 2, 3, 4] }] },
  { name = "blue", armies = [{ kind = "infantry", count = 6, area = [7, 2, 3, 4] }] },
])";

template <class InC, class InCpp>
bool same_bytes(const std::vector<InC>& one, const std::vector<InCpp>& other) {
  return std::ranges::equal(std::as_bytes(std::span(one)), std::as_bytes(std::span(other)));
}

class CCommand : public CApi {
 protected:
  void expect_same_battle(const wf_battle* other) const {
    wf_battle_state state{};
    ok(wf_battle_read_state(other, &state));
    EXPECT_EQ(state.hash, battle.hash());
  }

  Scenario scenario = parse_scenario(kTwoSquads, "squads");
  Battle battle{Device::cpu(), scenario};
  std::shared_ptr<wf_device> cpu = [] {
    const wf_device_options options{WF_CPU, 0, 0, {}};
    return made(wf_device_destroy, wf_device_create, &options);
  }();
  std::shared_ptr<wf_battle> c_battle =
      made(wf_battle_destroy, wf_battle_parse, cpu.get(), kTwoSquads, "squads", nullptr);
  std::vector<UnitId> ids{0, 1, 7};
};

// On the CPU any memory is the device's, so each call is made in both forms.
TEST_F(CCommand, OrdersAndActionsGiveTheSameBattle) {
  const std::vector<wf_cell> to{{0, 0}, {20, 0}, {13, 8}};
  const std::vector<UnitId> targets{8, 2, 3};
  const std::vector<UnitAction> actions{WF_STAY, WF_STRIKE, 4};
  std::vector<std::uint8_t> statuses(3);
  for (const bool there : {false, true}) {
    ok((there ? wf_battle_move_many_on_device : wf_battle_move_many)(c_battle.get(), ids.data(), 3, to.data(),
                                                                     statuses.data()));
    EXPECT_THAT(statuses, testing::ElementsAre(WF_ACCEPTED, WF_GOAL_OFF_MAP, WF_ACCEPTED));
    ok((there ? wf_battle_attack_many_on_device : wf_battle_attack_many)(c_battle.get(), &ids[1], 2, &targets[1],
                                                                         statuses.data()));
    EXPECT_EQ(statuses[0], WF_TARGET_FRIENDLY);
    ok((there ? wf_battle_halt_many_on_device : wf_battle_halt_many)(c_battle.get(), &ids[1], 1, statuses.data()));
    ok((there ? wf_battle_act_on_device : wf_battle_act)(c_battle.get(), ids.data(), 3, actions.data()));
    battle.move_many(ids, std::array{Cell{0, 0}, Cell{20, 0}, Cell{13, 8}});
    battle.attack_many(std::span(ids).last(2), std::span(targets).last(2));
    battle.halt_many(std::array{1U});
    battle.act(ids, actions);
    ok(wf_battle_run(c_battle.get(), 2));
    battle.run(2);
    expect_same_battle(c_battle.get());
  }
  EXPECT_EQ(wf_battle_act(c_battle.get(), Unreadable(), SIZE_MAX, Unreadable()), WF_BAD_INPUT);
  EXPECT_EQ(wf_battle_halt_many(c_battle.get(), ids.data(), 3, nullptr), WF_BAD_INPUT);
  expect_same_battle(c_battle.get());
}

TEST_F(CCommand, ItSeesTheSame) {
  while (battle.casualties().empty()) battle.run();
  ok(wf_battle_run(c_battle.get(), static_cast<int>(battle.tick())));
  const std::array<std::uint8_t, 2> channels{WF_CHANNEL_KIND, WF_CHANNEL_THREAT};
  const wf_observation_options options{channels.data(), 2, 5, {}};
  for (const bool there : {false, true}) {
    const auto observe = there ? wf_battle_observe_on_device : wf_battle_observe;
    std::vector<std::uint8_t> bytes(std::size_t{3} * 845);
    ok(observe(c_battle.get(), ids.data(), 3, nullptr, bytes.data(), bytes.size()));
    EXPECT_EQ(bytes, windows_for(battle, ids));
    EXPECT_EQ(observe(c_battle.get(), ids.data(), 3, &options, bytes.data(), 149), WF_NO_ROOM);
    bytes.resize(150);
    ok(observe(c_battle.get(), ids.data(), 3, &options, bytes.data(), 150));
    EXPECT_EQ(bytes, windows_for(battle, ids, {2, {Channel::kind, Channel::threat}}));

    bytes.resize(std::size_t{3} * WF_UNIT_ACTIONS);
    ok((there ? wf_battle_action_masks_on_device : wf_battle_action_masks)(c_battle.get(), ids.data(), 3, bytes.data(),
                                                                           bytes.size()));
    EXPECT_EQ(bytes, masks_for(battle, ids));
    std::vector<wf_unit_details> details(3);
    ok((there ? wf_battle_details_on_device : wf_battle_details)(c_battle.get(), ids.data(), 3, details.data()));
    EXPECT_TRUE(same_bytes(details, details_for(battle, ids)));
    std::vector<std::uint8_t> overview(12);
    battle.overview(kBlue, {5, {Channel::kind, Channel::threat}}, overview);
    bytes.resize(12);
    ok((there ? wf_battle_overview_on_device : wf_battle_overview)(c_battle.get(), kBlue, &options, bytes.data(), 12));
    EXPECT_EQ(bytes, overview);
  }
  const wf_observation_options even{nullptr, 0, 4, {}};
  EXPECT_EQ(wf_battle_observe(c_battle.get(), ids.data(), 0, &even, nullptr, 0), WF_BAD_INPUT);
  EXPECT_THAT(wf_message(), HasSubstr("side is 4"));

  std::size_t count = 0;
  std::vector<wf_blow> blows(battle.blows().size());
  ok(wf_battle_blows(c_battle.get(), blows.data(), blows.size(), &count));
  EXPECT_TRUE(same_bytes(blows, battle.blows()));
  const wf_blow* first_blow = nullptr;
  ok(wf_battle_blows_on_device(c_battle.get(), &first_blow, &count));
  EXPECT_TRUE(same_bytes(std::vector(first_blow, first_blow + count), blows));
  std::vector<wf_casualty> fallen(battle.casualties().size());
  ok(wf_battle_casualties(c_battle.get(), fallen.data(), fallen.size(), &count));
  EXPECT_TRUE(same_bytes(fallen, battle.casualties()));
  const wf_casualty* first_fallen = nullptr;
  ok(wf_battle_casualties_on_device(c_battle.get(), &first_fallen, &count));
  EXPECT_TRUE(same_bytes(std::vector(first_fallen, first_fallen + count), fallen));

  wf_size size{};
  ok(wf_battle_picture(c_battle.get(), nullptr, 0, &size));
  std::vector<std::uint8_t> pixels(std::size_t{3} * size.width * size.height);
  ok(wf_battle_picture(c_battle.get(), pixels.data(), pixels.size(), &size));
  const Picture picture(battle);
  EXPECT_TRUE(same_bytes(pixels, std::vector(picture.pixels().values().begin(), picture.pixels().values().end())));
}

TEST_F(CCommand, ACloneResetsABattle) {
  const auto start = made(wf_battle_destroy, wf_battle_clone, c_battle.get(), nullptr);
  ok(wf_battle_run(c_battle.get(), 5));
  const std::uint64_t seed = 9;
  ok(wf_battle_reset(c_battle.get(), start.get(), &seed));
  expect_same_battle(start.get());
  battle.reset(battle, seed);
  ok(wf_battle_run(c_battle.get(), 5));
  battle.run(5);
  expect_same_battle(c_battle.get());
}

TEST_F(CCommand, AnEnvironmentStepsTheSame) {
  const wf_rewards rewards{2, 0, 0, 0, -1, 0, 0, {}};
  wf_environment_options options{};
  options.window.side = 3;
  options.rewards = &rewards;
  options.battles = 3;
  options.factions = 0b10;
  options.max_ticks = 2;
  options.scatter = 1;
  auto c_environment = made(wf_environment_destroy, wf_environment_parse, cpu.get(), kTwoSquads, "squads", &options);
  Environment environment(Device::cpu(), scenario,
                          {.battles = 3,
                           .factions = {kBlue},
                           .window = {1},
                           .rewards = {2, 0, 0, 0, -1, 0, 0},
                           .max_ticks = 2,
                           .scatter = 1});
  std::size_t count = 0;
  std::vector<UnitId> agents(6);
  ok(wf_environment_agents(c_environment.get(), agents.data(), 6, &count));
  EXPECT_THAT(agents, testing::ElementsAre(6, 7, 8, 9, 10, 11));

  std::array<std::vector<std::uint8_t>, 2> windows;
  windows.fill(std::vector<std::uint8_t>(std::size_t{18} * 45));
  std::array<std::array<float, 18>, 2> gained{};
  const wf_step_arrays out{windows[0].data(), nullptr, nullptr, gained[0].data(), nullptr, nullptr, {}};
  const StepArrays arrays{.windows = windows[1], .rewards = gained[1]};
  const std::vector<UnitAction> actions(18, 4);
  for (const bool there : {false, true}) {
    const std::uint64_t seed = there ? 4 : 5;
    ok((there ? wf_environment_reset_on_device : wf_environment_reset)(c_environment.get(), &seed, &out));
    environment.reset(seed, arrays);
    ok((there ? wf_environment_step_on_device : wf_environment_step)(c_environment.get(), actions.data(), 18, &out));
    environment.step(actions, arrays);
    EXPECT_EQ(windows[0], windows[1]);
    EXPECT_EQ(gained[0], gained[1]);
  }
  std::array<wf_episode, 3> episodes{};
  ok(wf_environment_episodes(c_environment.get(), episodes.data(), 3, &count));
  EXPECT_EQ(std::tuple(episodes[2].seed, episodes[2].ticks, episodes[2].over, episodes[2].winner),
            std::tuple(6, 1, 0, -1));

  wf_battle* beyond = nullptr;
  EXPECT_EQ(wf_environment_battle(c_environment.get(), 3, &beyond), WF_BAD_INPUT);
  const auto last = made(wf_battle_destroy, wf_environment_battle, c_environment.get(), 2);
  c_environment.reset();
  EXPECT_EQ(wf_battle_run(last.get(), 1), WF_BAD_INPUT);
  battle.reset(environment.battle(2));
  expect_same_battle(last.get());
}

}  // namespace
}  // namespace wf::test::c_api
