#include "forgery.hpp"
#include "positions.hpp"
#include "tests/library/heap.hpp"
#include "warfield/replay.hpp"

namespace wf::test {
namespace {

using Saves = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Saves);

TEST_P(Saves, ResumeOnAnyDeviceToTheHashOfABattleNeverStopped) {
  constexpr int kEnd = 36;
  const Device cpu = Device::cpu({.threads = 1});
  Battle unbroken(cpu, everything());
  // Handed from device to device at every tick.
  Battle relay(device(), everything());
  for (int tick = 0; tick < kEnd; ++tick) {
    const std::string save = relay.save();
    ASSERT_EQ(save, unbroken.save()) << tick;
    relay = Battle::restore(tick % 3 == 0 ? cpu : device(), save);
    ASSERT_EQ(relay.hash(), unbroken.hash()) << tick;
    relay.run();
    unbroken.run();
  }
  EXPECT_EQ(relay.hash(), unbroken.hash());
  EXPECT_EQ(relay.factions(), unbroken.factions());
}

class Stored : public WithScratch {
 protected:
  Stored() {
    scenario_.orders = {{0, {kRed, Move{0, {5, 0}}}}, {0, {kRed, MoveGroup{.units = {1}}}}, {9, {kRed, Halt{0}}}};
    scenario_.factions[kRed].budget = {5, 5, 0};
  }
  [[nodiscard]] std::string small_save() const {
    Battle battle(cpu_, scenario_);
    battle.run(3);
    return battle.save();
  }

  Device cpu_ = Device::cpu({.threads = 1});
  Scenario scenario_ = position("i.......P/i.#....../a.......I", Stance::assault);
};

TEST_F(Stored, EveryTruncationAndEveryChangedByteOfASaveIsRefused) {
  const std::string save = small_save();
  for (std::size_t place = 0; place < save.size(); ++place) {
    EXPECT_THAT(refusal([&] { Battle::restore(cpu_, save.substr(0, place)); }), HasSubstr("cut off"));
    std::string damaged = save;
    damaged[place] ^= 0x10;
    EXPECT_THAT(refusal([&] { Battle::restore(cpu_, damaged); }),
                HasSubstr(place < 8 ? "not a warfield save" : "damaged"));
  }
}

TEST_F(Stored, ASaveOfALaterVersionIsRefusedAsSuch) {
  for (const std::size_t place : {8, 12}) {
    std::string save = small_save();
    const int later = place == 8 ? save[place] + 1 : kLatestRulesVersion + 1;
    save[place] = static_cast<char>(later);
    save.resize(save.size() - kChecksum);
    EXPECT_THAT(refusal([&] { Battle::restore(cpu_, sealed(save)); }),
                HasSubstr((place == 8 ? "format " : "rules ") + std::to_string(later)));
  }
}

TEST_F(Stored, AForgedSaveIsRefusedOrRuns) {
  const std::string save = small_save();
  const std::string contents = contents_in(save);
  ASSERT_EQ(Battle::restore(cpu_, forged(save, contents)).save(), save);
  int refused = 0;
  for (std::size_t place = 0; place < contents.size(); ++place) {
    std::string changed = contents;
    changed[place] ^= static_cast<char>(0xC1);
    try {
      Battle::restore(cpu_, forged(save, changed)).run(10);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr("the save: it is damaged")) << place;
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
  EXPECT_THAT(refusal([&] { Battle::restore(cpu_, forged(save, contents + "x")); }), HasSubstr("past their end"));
}

TEST_F(Stored, ASmallFileThatWouldUnpackToAHugeSizeIsRefusedInLittleMemory) {
  const std::string save = small_save();
  const std::string zeros(64 << 20, '\0');
  const std::string counts = contents_in(save).substr(0, 3);  // Of the three records that the map lies in.
  const std::string huge_map = counts + std::string("\0\x40\0\0\0\x40\0\0", 8);
  const std::string many_kinds = contents_in(save).substr(0, 3 + 8 + 2 * 27) + std::string("\0\0\x20\0", 4);
  for (const std::string& start : {huge_map, many_kinds}) {
    const std::string bomb = forged(save, start + zeros);
    const auto attempt = [&] {
      EXPECT_THAT(refusal([&] { Battle::restore(cpu_, bomb); }), HasSubstr("times its size"));
    };
    EXPECT_LT(peak_bytes_of(attempt), 10 << 20);
  }
  const std::string replay = forged("WFREPLAY" + save.substr(8), "\3" + std::string(4, '\xFF') + zeros);
  EXPECT_THAT(refusal([&] { Replay(cpu_, write("a", replay)); }), HasSubstr("times its size"));
}

TEST_F(Stored, ABattleThatPacksVeryWellStillOpens) {
  Battle battle(cpu_, skirmish(Grid<Cost>({1500, 1500}, kOpenGround), 2));
  battle.record();
  battle.save_replay(at("a"));
  EXPECT_GT(battle.save().size(), (3 * 1500 * 1500 - (1 << 20)) / 128);
  EXPECT_EQ(Replay(cpu_, at("a")).battle().hash(), battle.hash());
}

TEST_F(Stored, AReplayGivesTheRecordedOrdersAndCanGoBack) {
  Battle battle(cpu_, scenario_);
  battle.run(2);
  battle.record();
  std::vector<std::uint64_t> hashes;
  for (; battle.tick() < 14; battle.run()) {
    if (battle.tick() % 4 == 2) battle.order({kRed, Summon{kInfantry, {0, 1 + static_cast<int>(battle.tick()) % 2}}});
    if (battle.tick() == 5) {
      ASSERT_EQ(battle.order({kBlue, BuildWall{{{7, 1}, {1, 1}}}}), std::nullopt);
    }
    hashes.push_back(battle.hash());
  }
  ASSERT_EQ(battle.order({kRed, Halt{1}}), std::nullopt);
  battle.save_replay(at("a.replay"));

  Replay replay(cpu_, at("a.replay"));
  EXPECT_EQ(replay.first_tick(), 2);
  EXPECT_EQ(replay.last_tick(), 14);
  replay.run(3);
  const std::string bookmark = replay.battle().save();
  for (int pass = 0; pass < 2; ++pass) {
    for (; !replay.finished(); replay.run()) EXPECT_EQ(replay.battle().hash(), hashes.at(replay.battle().tick() - 2));
    EXPECT_EQ(replay.diverged_at(), std::nullopt);
    EXPECT_EQ(replay.battle().save(), battle.save());
    replay.resume(Device::cpu(), bookmark);
    EXPECT_EQ(replay.battle().tick(), 5);
  }
}

TEST_F(Stored, AReplayStopsAtTheFirstTickThatDiffers) {
  Battle battle(cpu_, scenario_);
  EXPECT_THAT(refusal([&] { battle.save_replay(at("a")); }), HasSubstr("not being recorded"));
  battle.record();
  battle.run(10);
  battle.save_replay(at("a"));
  const std::string stored = contents_of(at("a"));
  std::string contents = contents_in(stored);
  contents[contents.size() - 4 * sizeof(std::uint64_t)] ^= 1;
  Replay replay(cpu_, write("b", forged(stored, contents)));
  replay.run(100);
  EXPECT_EQ(replay.diverged_at(), 7);
  EXPECT_EQ(replay.battle().tick(), 7);

  EXPECT_THAT(refusal([&] { Battle::load(cpu_, at("a")); }), HasSubstr("a: this is a replay, not a save"));
  EXPECT_THAT(refusal([&] { Replay(cpu_, write("c", stored.substr(0, stored.size() - 1))); }), HasSubstr("cut off"));
}

}  // namespace
}  // namespace wf::test
