// What a renderer fetches, against the whole state read plainly.
#include "positions.hpp"

namespace wf::test {
namespace {

class Sights : public OnEachDevice {
 protected:
  [[nodiscard]] Battle under_way() const {
    Battle battle(device(), everything());
    battle.run(9);
    return battle;
  }

  static constexpr SampleGrid kLenses[] = {
      {{{0, 0}, {30, 27}}, 1}, {{{3, 2}, {26, 23}}, 4}, {{{1, 5}, {29, 22}}, 11}, {{{9, 9}, {1, 1}}, 255}};
};
WARFIELD_ON_EACH_DEVICE(Sights);

TEST_P(Sights, SamplesAreTheLayersAtTheMiddlesOfTheBlocks) {
  const Battle battle = under_way();
  const Grid<std::uint8_t> territory = battle.territory();
  std::vector<reference::Term> enemies;
  for (const int faction : {0, 2, 3}) enemies.push_back({battle.influence(faction).read(), 128});
  const Grid<Cost> costs = reference::costs(battle.scenario().map, enemies);
  const UnitId unit = battle.units().front().id;
  const Grid<CellPotential> potential = battle.potential(unit);
  for (const SampleGrid lens : kLenses) {
    const auto expect_sampled = [lens](const auto& samples, const auto& whole) {
      for (const Cell block : reference::cells_of(lens.blocks())) {
        ASSERT_TRUE(lens.area.contains(lens.cell_of(block)));
        ASSERT_EQ(samples[block], whole[lens.cell_of(block)]) << block;
      }
    };
    expect_sampled(battle.sample(Sample::territory, 0, lens), territory);
    expect_sampled(battle.sample(Sample::influence, 2, lens), enemies[1].layer);
    expect_sampled(battle.sample(Sample::cost, 1, lens), costs);
    expect_sampled(battle.potential(unit, lens), potential);
  }
  EXPECT_THAT(refusal([&] { std::ignore = battle.occupancy({{{}, {30, 27}}, 0}); }), HasSubstr("stride is 0"));
  EXPECT_THAT(refusal([&] { std::ignore = battle.occupancy({{{}, {31, 27}}, 1}); }), HasSubstr("runs off the map"));
}

TEST_P(Sights, AFieldIsTheStancesOrElseAGroups) {
  Scenario scenario = position("i.#./..3P", Stance::assault);
  scenario.factions[kRed].weights.crowd = 0;
  const SampleGrid all{{{}, {4, 2}}};
  const Goal goal[] = {{{3, 1}}};
  Battle battle(device(), scenario);
  const Grid<Distance> distances = reference::distances(scenario.map, goal);
  EXPECT_THAT(battle.sample(Sample::distance, kRed, all).values(), testing::Truly([&](auto got) {
                return std::ranges::equal(got, distances.values(), {}, [](int d) { return Distance(d); });
              }));
  EXPECT_TRUE(same(battle.sample(Sample::direction, kRed, all), grid_of<int>({4, 2}, {1, 2, 255, 2, 0, 0, 0, 8})));

  battle = Battle(device(), position("i.#./..3P"));
  EXPECT_EQ((battle.sample(Sample::distance, kRed, all)[{1, 0}]), -1);
  battle.order({kRed, MoveGroup{.units = {0}, .to = Cell{1, 0}}});
  EXPECT_EQ((battle.sample(Sample::distance, kRed, all)[{1, 0}]), 0);
}

TEST_P(Sights, CrowdsAndFiguresAreTheUnitsOfTheirCells) {
  const Battle battle = under_way();
  for (const SampleGrid lens : kLenses) {
    std::vector<Unit> inside = battle.units();
    std::erase_if(inside, [&](const Unit& unit) { return !lens.area.contains(unit.cell); });
    std::vector<Unit> figured;
    for (const AnimatedUnit& figure : battle.animated_units(lens.area)) figured.push_back(figure.unit);
    EXPECT_EQ(figured, inside);

    Grid<std::array<int, 4>> counts(lens.blocks());
    for (const Unit& unit : inside) {
      const Cell offset = unit.cell - lens.area.corner;
      ++counts[{offset.x / lens.stride, offset.y / lens.stride}][unit.faction];
    }
    const Grid<BlockOccupancy> crowds = battle.occupancy(lens);
    for (const Cell block : reference::cells_of(lens.blocks())) {
      const std::array<int, 4>& count = counts[block];
      ASSERT_EQ(crowds[block].count, count[0] + count[1] + count[2] + count[3]);
      ASSERT_EQ(crowds[block].faction, std::ranges::max_element(count) - count.begin());
      const auto is_sampled = [&](const Unit& unit) {
        const Cell offset = unit.cell - lens.area.corner;
        return Cell{offset.x / lens.stride, offset.y / lens.stride} == block && unit.faction == crowds[block].faction &&
               unit.kind == crowds[block].kind && (unit.activity == Activity::fleeing) == crowds[block].fleeing;
      };
      ASSERT_EQ(std::ranges::any_of(inside, is_sampled), crowds[block].count > 0);
    }
  }
  const Area few{{2, 3}, {6, 5}};  // Fewer cells than units, which is fetched another way.
  EXPECT_EQ(battle.animated_units(few).size(),
            std::ranges::count_if(battle.units(), [&](const Unit& unit) { return few.contains(unit.cell); }));
}

TEST_P(Sights, AFigureTellsItsStepAndItsBlow) {
  Battle battle(device(), position("i2.a..P"));
  battle.order({kRed, Move{0, {1, 0}}});
  const Area all{{}, {7, 1}};
  for (const float left : {2.0F, 1.0F, 0.0F}) {
    battle.run();
    const AnimatedUnit walker = battle.animated_units(all)[0];
    EXPECT_EQ(walker.from, (Cell{0, 0}));
    EXPECT_EQ(walker.step_ticks, 3);
    EXPECT_EQ(walker.ticks_left, left);
    EXPECT_EQ(battle.animated_units(all)[1].aim, (Cell{6, 0}));
    EXPECT_EQ(battle.animated_units(all)[1].ticks_since_blow, battle.tick() - 1);
    EXPECT_TRUE((battle.occupancy({all})[{6, 0}].attacked));
    EXPECT_FALSE((battle.occupancy({all})[{3, 0}].attacked));
  }
  battle.run();
  EXPECT_EQ(battle.animated_units(all)[0].from, (Cell{1, 0}));
  EXPECT_EQ(battle.animated_units(all)[0].step_ticks, 0);
}

}  // namespace
}  // namespace wf::test
