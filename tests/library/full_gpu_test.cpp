// Work that fills an H100: more tiles than it runs blocks, many sources on each tile, and a sort of many blocks.
// The results are compared with the CPU's. They are too large for the emulator's share of the test run.
#include "battle/positions.hpp"
#include "warfield/maps.hpp"

namespace wf::test {
namespace {

class FullGpu_cuda : public testing::Test {
 protected:
  void SetUp() override {
    if (gpu_.backend() != Backend::cuda) GTEST_SKIP() << "no GPU is usable";
  }

  Device gpu_ = Device::best();
};

TEST_F(FullGpu_cuda, Fields) {
  const Grid<Cost> map = generate_map({512, 512}, 1);
  const auto solve = [&](const Device& device) {
    Terrain terrain(device, map);
    const CostMap costs(terrain);
    std::vector<FlowField> fields;
    std::vector<Goal> goals;
    for (Dice dice(1); goals.size() < 80;) {
      const Cell at = dice.cell(map.size());
      if (map[at] == kWall) continue;
      goals.push_back({at});
      fields.emplace_back(terrain, FlowOptions{.any_angle = goals.size() % 5 == 0});
    }
    std::vector<FieldRequest> requests;
    for (std::size_t i = 0; i < goals.size(); ++i) requests.push_back({fields[i], costs, {&goals[i], 1}});
    solve_fields(requests);

    // Half of them are then repaired, after new buildings and links.
    Dice dice(3);
    for (int building = 0; building < 8; ++building) terrain.fill({dice.cell({500, 500}), {12, 8}}, kWall);
    terrain.link({goals[0].cell, goals[1].cell, 3000});
    terrain.link({goals[2].cell, goals[3].cell, 140, true});
    repair_fields(std::vector<std::reference_wrapper<FlowField>>(fields.begin(), fields.begin() + 40));
    return fields;
  };
  const std::vector<FlowField> got = solve(gpu_);
  const std::vector<FlowField> wanted = solve(Device::cpu());
  for (std::size_t i = 0; i < got.size(); ++i) {
    EXPECT_TRUE(got[i].distances() == wanted[i].distances())
        << same(got[i].distances(), wanted[i].distances()).message();
    EXPECT_TRUE(got[i].directions() == wanted[i].directions()) << i;
  }
}

TEST_F(FullGpu_cuda, Influence) {
  const Grid<Cost> map = generate_map({1000, 900}, 2);
  Dice dice(2);
  std::vector<Source> sources = dice.sources(150'000, map.size(), 0, 16);
  for (const Source& source : dice.sources(1500, map.size(), 17, 90)) sources.push_back(source);
  // At full strength the sums need 64 bits, and at a thousandth they do not.
  for (const int divisor : {1, 1000}) {
    for (Source& source : sources) source.strength = (source.strength < 0 ? -kMaxStrength : kMaxStrength) / divisor;
    const auto spread = [&](const Device& device) {
      InfluenceMap layer(Terrain(device, map));
      layer.spread(sources);
      return layer.read();
    };
    EXPECT_TRUE(same(spread(gpu_), spread(Device::cpu()))) << divisor;
  }
}

TEST_F(FullGpu_cuda, Battle) {
  const Scenario scenario = fronts_in_contact(512, 50'000);
  Battle battle(gpu_, scenario);
  Battle on_cpu(Device::cpu(), scenario);
  // The roster is sorted at tick 32.
  for (int tick = 0; tick < 40; ++tick) {
    battle.run();
    on_cpu.run();
    ASSERT_EQ(battle.hash(), on_cpu.hash()) << tick;
  }
  EXPECT_TRUE(battle.units() == on_cpu.units());
  EXPECT_LT(battle.units().size(), 49'500);
}

}  // namespace
}  // namespace wf::test
