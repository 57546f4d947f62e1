// Input past a limit is refused before anything large is allocated, and a lack of memory is a clean error.
#include "failures.hpp"
#include "heap.hpp"
#include "samples.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

class Limits : public WithScratch {
 protected:
  static void expect_refused(const char* limit, const std::function<void()>& work) {
    EXPECT_LT(peak_bytes_of([&] { EXPECT_THAT(refusal(work), HasSubstr(limit)); }), 1 << 20) << limit;
  }
};

TEST_F(Limits, OfAMapsSide) {
  expect_refused("16384", [] { generate_map({16385, 16384}, 1); });
  expect_refused("16384", [] { parse_scenario("map.size = [16384, 16385]", "a"); });
  expect_refused("16384", [&] { load_map(write("a.map", "height 99999\nwidth 99999\nmap\n")); });
  expect_refused("rows end after 0", [&] { load_map(write("a.map", "height 16384\nwidth 16384\nmap\n")); });
}

TEST_F(Limits, OfUnitsAndFactionsComeBeforeAHugeMapIsMade) {
  const auto with_factions = [](int count, const char* units) {
    std::string text = "map.size = [16384, 16384]\n";
    for (int i = 0; i < count; ++i) {
      text += "[[factions]]\nname = 'f" + std::to_string(i) + "'\narmies = [{ kind = 'archer', count = " + units +
              ", area = [0, 0, 9999, 9999] }]\n";
    }
    parse_scenario(text, "a");
  };
  expect_refused("more than 8 factions", [&] { with_factions(9, "1"); });
  expect_refused("16000000", [&] { with_factions(2, "8000001"); });
  expect_refused("16000000", [] { skirmish(drawn(".."), 16'000'001); });
}

TEST_F(Limits, OfAKeysPartsSpareAMapsRows) {
  std::string dotted;
  for (int i = 0; i < 400'000; ++i) dotted += "1.";
  for (const std::string& text : {"\n" + dotted + "a = 1", "\n[" + dotted + "a]"}) {
    expect_refused("a, line 2: a key has over 64 parts", [&] { parse_scenario(text, "a"); });
  }
  const std::string rows = "map = { rows = '" + dotted.substr(0, 400) + "' }\n";
  EXPECT_EQ(parse_scenario(rows + "factions = [{ name = 'a' }, { name = 'b' }]", "a").map.width(), 400);
}

TEST_F(Limits, OfAKeysPartsHoldWhateverIsQuotedAndInSettings) {
  for (const char* part : {R"(",".)", "'='.", R"("\",".)", "'#' . ", R"("".)"}) {
    std::string key;
    for (int i = 0; i < 20'000; ++i) key += part;
    key += 'a';
    for (const std::string before : {"", "x = '''\"'''''\n", "# it's\n", "x = \"\"\"\\\"\"\"\"\"\"\n"}) {
      expect_refused("over 64 parts", [&] { parse_scenario(before + key + " = 1", "a"); });
    }
    expect_refused("over 64 parts", [&] { parse_scenario("", "a", {.settings = {{"seed", "{" + key + " = 1}"}}}); });
    expect_refused("over 64 parts", [&] { parse_scenario("", "a", {.settings = {{key, "1"}}}); });
  }
}

TEST_F(Limits, OfSourcesAndGoalsComeBeforeAnyIsRead) {
  const Terrain terrain(Device::cpu(), drawn(".."));
  const Source source;
  const Goal goal;
  expect_refused("16000000", [&] { InfluenceMap(terrain).spread(DeviceSpan(&source, kMaxCount + 1)); });
  expect_refused("16000000", [&] { FlowField(terrain).solve(CostMap(terrain), DeviceSpan(&goal, kMaxCount + 1)); });
}

TEST(Failures, RegionsRecoverFromAFailedEditWhateverComesBeforeItsRepeat) {
  const Area wall{{0, 5}, {9, 1}};
  for (std::uint64_t nth = 1;; ++nth) {
    Terrain terrain(Device::cpu({.threads = 1}), Grid<Cost>({9, 200}, kOpenGround));
    const CostMap costs(terrain);
    heap.to_failure = nth;
    try {
      terrain.fill(wall, kWall);
    } catch (const std::bad_alloc&) {
      std::ignore = costs.snapshot().reachable({0, 0}, {0, 9});
    }
    if (heap.to_failure.exchange(0) > 0) break;
    terrain.fill({{0, 190}, {1, 1}}, kWall);
    terrain.fill(wall, kWall);
    EXPECT_FALSE(costs.snapshot().reachable({0, 0}, {0, 9})) << nth;
  }
}

TEST(Failures, EachAllocationOfTheHostMayFail) { EXPECT_GT(fail_each_request(Device::cpu, on_the_heap()), 300); }

}  // namespace
}  // namespace wf::test
