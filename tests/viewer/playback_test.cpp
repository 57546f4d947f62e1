// Seeking, the timeline, and drawing regiments up.
#include "core/battle_session.hpp"
#include "tests/library/battle/positions.hpp"

namespace wf::view {
namespace {

using namespace test;

class Seeking : public WithScratch {
 protected:
  static Scenario board() { return position("c.........#P/...........#/u..........."); }

  void run_to(std::int64_t tick) {
    playback_.seek(tick);
    while (playback_.seeking()) playback_.step();
    ASSERT_EQ(playback_.battle().tick(), tick);
  }
  [[nodiscard]] std::uint64_t hash() const { return playback_.battle().hash(); }
  [[nodiscard]] std::uint64_t hash_of_replay() const {
    playback_.save_replay(at("a"));
    Replay replay(device_, at("a"));
    replay.run(9999);
    EXPECT_EQ(replay.diverged_at(), std::nullopt);
    return replay.battle().hash();
  }

  Device device_ = Device::cpu({.threads = 1});
  Playback playback_{Battle(device_, board()), [this](const Playback& left) { left.save_replay(at("left")); }};
};

TEST_F(Seeking, ALiveBattleGoesBackAndOnAgainWithTheSameOrders) {
  std::map<int, std::uint64_t> hashes;
  for (const int tick : {0, 3, 64, 70, 128, 200}) {
    run_to(tick);
    ASSERT_EQ(playback_.order({kRed, Move{0, {1 + tick % 7, tick % 2}}}), std::nullopt);
    hashes[tick] = hash();
  }
  for (const int tick : {64, 0, 200, 3, 128, 70}) {
    run_to(tick);
    EXPECT_EQ(hash(), hashes[tick]) << tick;
  }
  EXPECT_EQ(hash_of_replay(), hashes[200]);
}

TEST_F(Seeking, AnOrderInThePastDropsWhatCameLater) {
  run_to(100);
  playback_.order({kRed, Move{0, {5, 1}}});
  run_to(300);
  run_to(50);
  EXPECT_NE(playback_.order({kRed, Move{0, {10, 0}}}), std::nullopt);
  EXPECT_EQ(playback_.newest_tick(), 300);
  playback_.order({kRed, Move{0, {2, 0}}});
  EXPECT_EQ(playback_.newest_tick(), 50);
  run_to(280);
  EXPECT_EQ(playback_.battle().unit(0)->cell, (Cell{2, 0}));
  EXPECT_EQ(hash_of_replay(), hash());
}

TEST_F(Seeking, ARestartForgetsTheOrdersAndARematchHasAnotherSeed) {
  playback_.order({kRed, Move{0, {5, 1}}});
  run_to(20);
  playback_.restart(false);
  EXPECT_EQ(Replay(device_, at("left")).last_tick(), 20);
  run_to(20);
  Battle plain(device_, board());
  plain.run(20);
  EXPECT_EQ(hash(), plain.hash());
  playback_.restart(true);
  run_to(5);
  EXPECT_EQ(playback_.battle().scenario().seed, plain.scenario().seed + 1);
  EXPECT_EQ(hash_of_replay(), hash());
}

TEST(CheckpointStores, KeepToTheirBudgetAndStayEven) {
  Checkpoints checkpoints(2000);
  for (int tick = 0; tick <= 10'000; tick += 10) checkpoints.add(tick, std::string(100, 'x'));
  EXPECT_LE(checkpoints.bytes(), 2000);
  EXPECT_EQ(checkpoints.first_tick(), 0);
  for (int tick = 0; tick <= 10'000; tick += 7) ASSERT_LT(tick - checkpoints.before(tick).first, 2.5 * 10'000 / 20);
}

TEST(RateMeters, GiveTheRateOfTheLastSecond) {
  RateMeter meter;
  Clock::time_point now;
  for (const int milliseconds : {10, 70}) {
    for (int tick = 0; tick < 200; ++tick) meter.count(now += std::chrono::milliseconds(milliseconds));
    EXPECT_NEAR(meter.rate(), 1000.0 / milliseconds, 0.01);
  }
  meter.restart();
  meter.count(now);
  EXPECT_EQ(meter.rate(), 0);
}

TEST(Timelines, MarkTheEventsAndKeepThemAndTheLossesThroughASeek) {
  BattleSession session(Playback(Battle(Device::cpu({.threads = 1}), position("c.........P", Stance::assault))), {});
  while (!session.playback().over()) session.step();
  const Scene end = session.capture({});
  ASSERT_FALSE(end.timeline.marks->empty());
  EXPECT_EQ(end.timeline.marks->back().text, "red has won");
  EXPECT_EQ(end.timeline.last, end.tick);
  EXPECT_EQ(end.tallies.at(1).fallen, 1);

  session.seek(2);
  session.step();
  const Scene early = session.capture({});
  EXPECT_EQ(early.tick, 2);
  EXPECT_EQ(early.timeline.marks->back().tick, end.tick);
  EXPECT_EQ(early.tallies.at(1).fallen, 0);
}

TEST(BattleLines, AreSharedByStrengthInTheOrderInWhichTheRegimentsStand) {
  const auto regiment = [](int index, int alive, Cell middle) {
    return Banner{index, {.name = "", .alive = alive, .middle = middle, .formation = Formation::column}};
  };
  const Banner regiments[] = {regiment(0, 300, {90, 0}), regiment(1, 100, {10, 0})};
  const std::vector<Post> north = draw_up(regiments, {20, 50}, {102, 50});
  EXPECT_THAT(north, testing::ElementsAre(testing::Field(&Post::regiment, 1), testing::Field(&Post::regiment, 0)));
  EXPECT_EQ(north[0].files, 20);
  EXPECT_EQ(north[1].files, 60);
  EXPECT_EQ(north[1].formation, Formation::line);
  EXPECT_EQ(north[1].facing, 0);
  EXPECT_EQ(cell_under(north[1].middle), (Cell{72, 52}));
  EXPECT_EQ(draw_up(regiments, {50, 20}, {50, 90})[0].facing, 90);
  EXPECT_EQ(draw_up(regiments, {50, 20}, {50, 20})[0].files, 1);
}

}  // namespace
}  // namespace wf::view
