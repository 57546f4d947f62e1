// Windows, overviews and the units' details, against pictures that are put together from the battle's other calls.
#include "command.hpp"

namespace wf::test {
namespace {

using testing::HasSubstr;

std::vector<Channel> every_channel() {
  std::vector<Channel> channels;
  for (auto channel = std::ssize(kChannelNames); channel-- > 0;) channels.push_back(static_cast<Channel>(channel));
  return channels;
}

/// What a faction sees of each cell.
class ReferenceView {
 public:
  ReferenceView(const Battle& battle, int faction)
      : scenario_(battle.scenario()),
        faction_(faction),
        units_(scenario_.map.size()),
        flow_(battle.sample(Sample::direction, faction, {{{}, scenario_.map.size()}})) {
    std::vector<Source> sources;
    for (const UnitDetails& unit : details_for(battle, all_ids(battle))) {
      if ((unit.seen_by >> faction & 1) == 0) continue;
      units_[unit.cell] = unit;
      const UnitKind& kind = scenario_.kinds[unit.kind];
      const Spread spread = kind.mover && kind.mover->default_cost ? Spread::disc : Spread::walk;
      if (!are_friends(scenario_, faction, unit.faction)) {
        sources.push_back({unit.cell, kind.influence.strength, kind.influence.reach, kind.influence.hold, spread});
      }
    }
    InfluenceMap threat(Terrain(Device::cpu(), scenario_.map));
    threat.spread(sources);
    threat_ = threat.read();
  }

  /// `unseen` has no other source than the battle itself, so it gives -1 for that.
  [[nodiscard]] int operator()(Cell at, Channel channel) const {
    if (!scenario_.map.size().contains(at)) return channel == Channel::walls || channel == Channel::flow ? 255 : 0;
    const UnitDetails& unit = units_[at];
    const bool is_friend = unit.health > 0 && are_friends(scenario_, faction_, unit.faction);
    switch (channel) {
      case Channel::walls:
        return scenario_.map[at] == kWall ? 255 : 0;
      case Channel::friends:
        return is_friend ? 255 : 0;
      case Channel::enemies:
        return unit.health > 0 && !is_friend ? 255 : 0;
      case Channel::health:
        return unit.health > 0 ? static_cast<int>(std::ceil(255.0 * unit.health / scenario_.kinds[unit.kind].health))
                               : 0;
      case Channel::threat:
        return std::min(threat_[at], 255);
      case Channel::flow:
        return flow_[at];
      case Channel::kind:
        return unit.kind + 1;
      case Channel::cost:
        return std::min<int>(scenario_.map[at], 255);
      case Channel::height:
        return scenario_.elevation.values().empty() ? 0 : std::min<int>(scenario_.elevation[at], 255);
      default:
        return scenario_.rules.fog ? -1 : 0;
    }
  }

 private:
  const Scenario& scenario_;
  int faction_;
  Grid<UnitDetails> units_;
  Grid<std::int32_t> flow_;
  Grid<Influence> threat_;
};

testing::AssertionResult windows_are_right(const Battle& battle, const std::vector<UnitId>& ids,
                                           const WindowOptions& window) {
  std::vector<ReferenceView> views;
  while (views.size() < battle.scenario().factions.size()) views.emplace_back(battle, static_cast<int>(views.size()));
  const std::vector<std::uint8_t> bytes = windows_for(battle, ids, window);
  auto byte = bytes.begin();
  for (const UnitDetails& unit : details_for(battle, ids)) {
    for (const Cell at : block({unit.cell - Cell{window.radius, window.radius}, {window.side(), window.side()}})) {
      for (const Channel channel : window.channels) {
        const int wanted = unit.health > 0 ? views[unit.faction](at, channel) : 0;
        if (const int got = *byte++; got != wanted && wanted >= 0) {
          return testing::AssertionFailure() << "unit " << unit.id << " sees " << got << ", not " << wanted << ", of "
                                             << kChannelNames[static_cast<int>(channel)] << " at " << at;
        }
      }
    }
  }
  return testing::AssertionSuccess();
}

using Observations = OnEachDevice;
WARFIELD_ON_EACH_DEVICE(Observations);

// Few windows are painted one by one, and many are copied from a canvas.
TEST_P(Observations, WindowsShowWhatTheBattleHolds) {
  for (const Scenario& scenario : {everything(), all_arms(), fronts_in_contact(33, 200)}) {
    Battle battle(device(), scenario);
    const std::vector<UnitId> ids = all_ids(battle);
    battle.run(13);
    const std::uint64_t hash = battle.hash();
    std::vector<UnitId> repeated;
    while (repeated.size() < 200) repeated.insert(repeated.end(), ids.begin(), ids.end());
    EXPECT_TRUE(windows_are_right(battle, ids, {0, every_channel()}));
    EXPECT_TRUE(windows_are_right(battle, {ids.front(), ids.back()}, {63, every_channel()}));
    EXPECT_TRUE(windows_are_right(battle, repeated, {6}));
    EXPECT_TRUE(windows_are_right(battle, repeated, {5, every_channel()}));
    EXPECT_TRUE(windows_are_right(battle, repeated, {9, {Channel::enemies}}));
    EXPECT_EQ(battle.hash(), hash);
  }
}

TEST_P(Observations, AnOverviewHasTheMeanOfEachBlock) {
  Battle battle(device(), all_arms());
  battle.run(9);
  const Size map = battle.scenario().map.size();
  const std::vector<Channel> channels = every_channel();
  const ReferenceView view(battle, 1);
  for (const int stride : {1, 5, 11, 255}) {
    const SampleGrid grid{{{}, map}, stride};
    std::vector<std::uint8_t> bytes(grid.blocks().cells() * channels.size());
    battle.overview(1, {stride, channels}, bytes);
    auto byte = bytes.begin();
    for (const Cell at : block({{}, grid.blocks()})) {
      std::vector<Cell> cells = block({{at.x * stride, at.y * stride}, {stride, stride}});
      std::erase_if(cells, [&](Cell cell) { return !map.contains(cell); });
      for (const Channel channel : channels) {
        double sum = 0;
        int greatest = 0;
        for (const Cell cell : cells) {
          sum += view(cell, channel);
          greatest = std::max(greatest, view(cell, channel));
        }
        const int wanted = channel == Channel::kind ? greatest
                           : channel == Channel::flow
                               ? view(grid.cell_of(at), channel)
                               : static_cast<int>(std::ceil(sum / static_cast<double>(cells.size())));
        if (const int got = *byte++; wanted >= 0) {
          ASSERT_EQ(got, wanted) << stride << at << static_cast<int>(channel);
        }
      }
    }
  }
}

TEST_P(Observations, NothingShowsOfAnEnemyThatIsNotInView) {
  for (const bool fog : {true, false}) {
    const auto seen = [&](const char* rows) {
      Scenario scenario = position(rows);
      scenario.factions[kRed].control = Control::ai;
      scenario.rules.fog = fog;
      scenario.kinds[kTank].sight = 3;
      const Battle battle(device(), scenario);
      std::vector<std::uint8_t> bytes(2 * every_channel().size());
      battle.overview(kRed, {5, every_channel()}, bytes);
      return std::tuple(windows_for(battle, {0}, {9, every_channel()}), masks_for(battle, {0}), bytes);
    };
    EXPECT_EQ(seen("..t.....T.") == seen("..t....A.."), fog);
    if (!fog) continue;
    const std::vector<std::uint8_t> window = std::get<0>(seen("..t.....T."));
    const auto unseen = [&](int dx) { return window[(9 * 19 + 9 + dx) * every_channel().size()]; };
    EXPECT_EQ(unseen(2), 0);
    EXPECT_EQ(unseen(4), 255);
  }
}

TEST_P(Observations, DetailsAgreeWithTheUnits) {
  Battle battle(device(), all_arms());
  battle.run(30);
  const std::vector<Unit> units = battle.units();
  const std::vector<UnitDetails> details = details_for(battle, all_ids(battle));
  for (std::size_t row = 0; row < units.size(); ++row) {
    const UnitDetails& it = details[row];
    EXPECT_EQ(units[row], (Unit{it.id, it.faction, it.kind, it.cell, it.health, units[row].fighting,
                                static_cast<Activity>(it.activity), it.regiment}));
  }

  Battle duel(device(), position("aI/P."));
  duel.run();
  EXPECT_EQ(details_for(duel, {0}).front(), (UnitDetails{0,
                                                         kRed,
                                                         kArcher,
                                                         {0, 0},
                                                         60 - 18,
                                                         -1,
                                                         0,
                                                         3,
                                                         kNoDirection,
                                                         duel.blows().front().victim,
                                                         1,
                                                         0,
                                                         0b11,
                                                         kNoAction}));
  duel.run(9);
  EXPECT_EQ(details_for(duel, {0}).front(), UnitDetails{});
}

TEST_P(Observations, DeviceMemoryGetsTheSameBytes) {
  Battle battle(device(), all_arms());
  battle.run(6);
  const std::vector<UnitId> ids = all_ids(battle);
  const DeviceArray<UnitId> there = on_device(device(), ids);
  DeviceArray<std::uint8_t> bytes(device(), ids.size() * WindowOptions{}.bytes());
  battle.observe(there.span(), {}, bytes.mutable_span());
  EXPECT_EQ(bytes.read(), windows_for(battle, ids));
  bytes.resize(ids.size() * kUnitActions);
  battle.action_masks(there.span(), bytes.mutable_span());
  EXPECT_EQ(bytes.read(), masks_for(battle, ids));
  DeviceArray<UnitDetails> details(device(), ids.size());
  battle.details(there.span(), details.mutable_span());
  EXPECT_EQ(details.read(), details_for(battle, ids));
  std::vector<std::uint8_t> overview(std::size_t{4} * 3 * 5);
  battle.overview(kRed, {}, overview);
  bytes.resize(overview.size());
  battle.overview(kRed, {}, bytes.mutable_span());
  EXPECT_EQ(bytes.read(), overview);
}

TEST(Observation, AnOverviewOfAMapThatTakesSeveralBandsHasEachUnitInItsBlock) {
  Scenario scenario = position("i.P");
  scenario.map = Grid<Cost>({2100, 2100}, kOpenGround);
  scenario.factions[kBlue].units = {{{2, 0}, kPost}, {{700, 1999}, kPost}, {{2099, 2099}, kPost}};
  std::vector<std::uint8_t> blocks(std::size_t{300} * 300);
  Battle(Device::cpu(), scenario).overview(kRed, {7, {Channel::enemies}}, blocks);
  EXPECT_EQ(std::ranges::count(blocks, 0), std::ssize(blocks) - 3);
  for (const Placement& unit : scenario.factions[kBlue].units)
    EXPECT_EQ(blocks[unit.cell.y / 7 * 300 + unit.cell.x / 7], 6);
}

TEST(Observation, BadOptionsAreNamed) {
  const Battle battle(Device::cpu(), position("i.P"));
  const auto reason = [&](const WindowOptions& window, UnitId id = 0) {
    return refusal([&] { windows_for(battle, {id}, window); });
  };
  EXPECT_THAT(reason({64}), HasSubstr("the radius is 64"));
  EXPECT_THAT(reason({1, {}}), HasSubstr("no channels"));
  EXPECT_EQ(reason({1, {Channel::kind, Channel::kind}}), "the channel kind is listed twice");
  EXPECT_THAT(reason({1, {Channel{10}}}), HasSubstr("a channel is 10"));
  EXPECT_EQ(reason({}, 2), "there is no unit 2");
  std::vector<std::uint8_t> bytes(6);
  EXPECT_EQ(refusal([&] { battle.overview(kRed, {}, bytes); }), "out has 6 elements, but must have 5");
  EXPECT_THAT(refusal([&] { battle.overview(2, {}, bytes); }), HasSubstr("the faction is 2"));
  EXPECT_THAT(refusal([&] { battle.overview(kRed, {0}, bytes); }), HasSubstr("stride"));
}

}  // namespace
}  // namespace wf::test
