#include "core/battle_session.hpp"
#include "core/runner.hpp"
#include "tests/library/battle/positions.hpp"

namespace wf::view {
namespace {

using namespace test;

const Device& cpu() {
  static const Device device = Device::cpu({.threads = 1});
  return device;
}

std::unique_ptr<BattleSession> session_of(const Scenario& scenario) {
  return std::make_unique<BattleSession>(Playback(Battle(cpu(), scenario)), DeviceOptions{});
}

ViewRequest request_for(Size map, Overlay overlay, int faction = 0) {
  return {.grid = {{{}, map}}, .arrows = {{{}, map}, 2}, .close_up = true, .overlay = overlay, .faction = faction};
}

using Sessions = WithScratch;

TEST_F(Sessions, WatchingEveryOverlayChangesNoTick) {
  Battle plain(cpu(), everything());
  const auto session = session_of(everything());
  for (int tick = 0; tick < 40; ++tick) {
    session->handle(Cancel{});
    session->handle(Click{plain.units().at(plain.units().size() - 1 - tick % 20).cell});
    for (std::size_t overlay = 0; overlay < kOverlayNames.size(); ++overlay) {
      ViewRequest request = request_for({30, 27}, static_cast<Overlay>(overlay), tick % 4);
      request.close_up = tick % 2 == 0;
      EXPECT_EQ(session->capture(request).legend.caption.empty(), overlay == 0);
    }
    session->step();
    plain.run();
    ASSERT_EQ(session->playback().battle().hash(), plain.hash()) << tick;
  }
}

TEST_F(Sessions, ThreatIsRedAndFadesAndStopsAtWalls) {
  const Scene scene =
      session_of(position("i#U............."))->capture(request_for({16, 1}, Overlay::influence, kBlue));
  const auto tint = [&](int x) { return scene.tint_image.tints[{x, 0}]; };
  EXPECT_GT(tint(3).red, 4 * tint(3).green);
  EXPECT_GT(tint(3).opacity, tint(15).opacity);
  EXPECT_GT(tint(15).opacity, 0);
  EXPECT_EQ(tint(0), Tint{});
}

TEST_F(Sessions, TheFrontLiesBetweenTheArmiesAndTheForecastAheadOfOne) {
  const Scene front = session_of(position("i.....I"))->capture(request_for({7, 1}, Overlay::front));
  for (int x = 0; x < 7; ++x) EXPECT_EQ((front.tint_image.tints[{x, 0}].opacity), x == 3 ? 255 : 0);

  const auto session = session_of(position("......i" + std::string(72, '.') + "P", Stance::assault));
  session->set_overlay(Overlay::forecast, kRed);
  for (int tick = 0; tick < 24; ++tick) session->step();
  const Scene ahead = session->capture(request_for({80, 1}, Overlay::forecast));
  const auto tints = ahead.tint_image.tints.values();
  EXPECT_EQ(std::ranges::max_element(tints, {}, &Tint::opacity) - tints.begin(), 6 + (24 + 50) / 2);
}

TEST_F(Sessions, SightIsClearWhereSeenDimWhereRememberedAndStopsAtARidge) {
  const Scenario scenario = position("i" + std::string(78, '.') + "P", Stance::assault);
  SightGround ground{Grid<Elevation>({80, 1})};
  ground.elevation[{26, 0}] = 50;
  BattleSession session(Playback(Battle(cpu(), scenario)), {}, ground);
  session.set_overlay(Overlay::sight, kRed);
  for (int tick = 0; tick < 40; ++tick) session.step();
  const Scene sight = session.capture(request_for({80, 1}, Overlay::sight));
  const auto darkness = [&](int x) { return sight.tint_image.tints[{x, 0}].opacity; };
  EXPECT_EQ(darkness(26), 0);
  EXPECT_GT(darkness(0), 0);
  EXPECT_GT(darkness(27), 2 * darkness(0));

  const Scene height = session.capture(request_for({80, 1}, Overlay::height));
  EXPECT_NE((height.tint_image.tints[{26, 0}]), (height.tint_image.tints[{27, 0}]));
}

TEST_F(Sessions, TheZonesOverlayFollowsNewWalls) {
  std::string rows = "i...................P";
  for (int y = 1; y < 10; ++y) rows += "/.....................";
  BattleSession session(Playback(Battle(cpu(), position(rows))), {});
  const ViewRequest request = request_for({21, 10}, Overlay::zones);
  EXPECT_EQ(session.capture(request).legend.caption, "Zones: 1, chokes: 0");
  session.handle(PickBrush{true});
  session.handle(Drag{{10, 0}, {10, 6}});
  const Scene scene = session.capture(request);
  EXPECT_EQ(scene.legend.caption, "Zones: 2, chokes: 1");
  EXPECT_NE((scene.tint_image.tints[{5, 5}]), (scene.tint_image.tints[{15, 5}]));
  EXPECT_EQ((scene.tint_image.tints[{10, 8}]), scene.legend.swatches.at(0).tint);
}

TEST_F(Sessions, TheCellsPanelAndTheSummonPreviewAreCorrect) {
  Scenario scenario = position("i3#.P");
  scenario.factions[kRed].budget = {1, 1, 0};
  const auto session = session_of(scenario);
  ViewRequest request = request_for({5, 1}, Overlay::none);
  session->handle(Click{{1, 0}});
  const CellDetails details = session->capture(request).cell.value();
  EXPECT_EQ(details.cost, 3);
  EXPECT_EQ(details.owner, std::nullopt);
  EXPECT_THAT(details.influence, testing::ElementsAre(4, 0));
  EXPECT_EQ(details.potential.total(), 2 + 6);

  session->handle(PickCard{kInfantry});
  for (int x = 0; x < 5; ++x) {
    request.hover = Cell{x, 0};
    EXPECT_EQ(session->capture(request).preview.value().refusal.has_value(), x % 2 == 0);
  }
}

TEST_F(Sessions, SeekingInAReplayGivesTheRecordedTick) {
  Scenario scenario = position("c.........#P/...........#", Stance::territory);
  Battle battle(cpu(), scenario);
  battle.record();
  std::vector<std::uint64_t> hashes;
  for (; battle.tick() <= 300; battle.run()) hashes.push_back(battle.hash());
  battle.save_replay(at("a"));

  Playback playback(Replay(cpu(), at("a")));
  EXPECT_THAT(playback.order({kRed, Halt{0}}), testing::Optional(HasSubstr("replay")));
  for (const auto& [tick, most_steps] : {std::pair{290, 290}, {7, 7}, {260, 64}, {0, 0}, {-5, 0}}) {
    playback.seek(tick);
    int steps = 0;
    for (; playback.seeking(); ++steps) playback.step();
    EXPECT_EQ(playback.battle().hash(), hashes[std::max(tick, 0)]);
    EXPECT_LE(steps, most_steps);
  }
}

TEST_F(Sessions, SwitchingTheBackEndKeepsTheBattleAndItsRecording) {
  Battle recorded(cpu(), everything());
  recorded.record();
  BattleSession session(Playback(std::move(recorded)), {});
  Battle plain(cpu(), everything());
  std::vector<Backend> used;
  for (int leg = 0; leg < 3; ++leg) {
    for (int tick = 0; tick < 5; ++tick) session.step();
    session.switch_backend();
    const Scene scene = session.capture(request_for({30, 27}, Overlay::flow));
    used.push_back(scene.backend);
    EXPECT_THAT(scene.notice, HasSubstr(Device::best().backend() == Backend::cuda ? "Now on" : "GPU"));
  }
  EXPECT_THAT(used, testing::ElementsAre(Device::best().backend(), Backend::cpu, Device::best().backend()));
  plain.run(15);
  session.playback().battle().save_replay(at("a"));
  Replay replay(cpu(), at("a"));
  replay.run(100);
  EXPECT_EQ(replay.diverged_at(), std::nullopt);
  EXPECT_EQ(replay.battle().hash(), plain.hash());
}

TEST_F(Sessions, ASaveThatFailsIsOnlyANotice) {
  const auto session = session_of(position("i.P"));
  session->save(at("none/a.save"));
  EXPECT_THAT(session->capture({}).notice, HasSubstr("cannot be written"));
}

TEST(Histories, StaySmallAndSpanTheWholeBattle) {
  History history;
  for (int tick = 0; tick <= 100'000; ++tick)
    history.record(tick, {{.name = "a", .alive = static_cast<std::size_t>(tick)}});
  EXPECT_THAT(history.entries().size(), testing::AllOf(testing::Ge(128), testing::Le(256)));
  EXPECT_EQ(history.entries().front().tick, 0);
  EXPECT_NEAR(history.entries()[history.entries().size() / 2].units[0], 50'000, 10'000);
  EXPECT_EQ(history.entries().back().units[0], 100'000);
  history.record(10, {});
  EXPECT_EQ(history.entries().size(), 2);
}

TEST(Runners, AnswerTheWindowWhileTheBattleIsBusy) {
  Runner runner([] { return session_of(position("c.........P", Stance::assault)); });
  while (!runner.exchange({})) std::this_thread::yield();

  std::promise<void> release;
  runner.post([&](Session& session) {
    release.get_future().wait();
    session.set_speed(kSpeeds.back());
    session.pause(false);
  });
  for (int frame = 0; frame < 100; ++frame) EXPECT_EQ(runner.exchange({})->tick, 0);
  release.set_value();
  while (!runner.exchange({})->over) std::this_thread::yield();
  EXPECT_EQ(runner.exchange({})->outcome, "red has won");
}

TEST(Runners, HandTheirErrorsToTheWindow) {
  EXPECT_THAT(refusal([] { const Runner runner([] { return session_of({}); }); }), HasSubstr("0 x 0"));
  Runner runner([] { return session_of(position("i.P")); });
  runner.post([](Session&) { throw Error("a fault", Error::Cause::device); });
  runner.call([](Session&) {});
  EXPECT_EQ(refusal([&] { runner.exchange({}); }, Error::Cause::device), "a fault");
}

}  // namespace
}  // namespace wf::view
