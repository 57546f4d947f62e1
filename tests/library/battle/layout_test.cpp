// The stored layout against live structs that have gained a member.
#include "host/battle/scenario/rule_settings.hpp"
#include "host/battle/storage/format1.hpp"
#include "positions.hpp"

namespace wf::detail {

/// A unit as a later release might have it.
struct UnitWithMorale : UnitState {
  int morale = 70;
};

template <>
struct Layout<UnitWithMorale> {
  static auto of(auto& it) {
    auto before = Layout<UnitState>::of(it);
    auto fields = std::tuple_cat(before.fields, std::tuple(as<u8>(it.morale)));
    return Record<decltype(before)::kFirstFields, decltype(fields)>{fields};
  }
};

}  // namespace wf::detail

namespace wf::test {
namespace {

using detail::Reader;
using detail::UnitWithMorale;

template <class T>
std::string stored_bytes(const T& value) {
  detail::Writer out(detail::Stored::save, 1);
  detail::put(out, value);
  return out.finish();
}

template <class T>
T read_back(const std::string& bytes) {
  Reader in(detail::Stored::save, "it", bytes);
  T value = detail::get<T>(in);
  in.finish();
  return value;
}

TEST(StoredLayout, ASaveOfFormat1OpensAfterTheUnitsHaveGainedAField) {
  const std::string bytes = contents_of(WARFIELD_FORMATS "/1/armies.save");
  const Battle battle = Battle::restore(Device::cpu(), bytes);
  const std::vector<Unit> units = battle.units();

  Reader in(detail::Stored::save, "it", bytes);
  ASSERT_EQ(in.format(), 1);
  detail::get<Scenario>(in);
  detail::get<detail::format1::HostBlock>(in);
  const auto grown = detail::get<std::vector<UnitWithMorale>>(in);
  ASSERT_EQ(grown.size(), units.size());
  for (std::size_t i = 0; i < units.size(); ++i) {
    ASSERT_EQ(std::tuple(grown[i].id, grown[i].cell(), int{grown[i].health}, grown[i].morale),
              std::tuple(units[i].id, units[i].cell, units[i].health, 70));
  }
  EXPECT_TRUE(same(detail::get<Grid<std::uint8_t>, std::uint8_t>(in), battle.territory()));
}

TEST(StoredLayout, ARecordOpensWithMoreFieldsButNotWithFewer) {
  UnitWithMorale unit;
  unit.id = 9;
  unit.morale = 12;
  EXPECT_EQ(read_back<UnitWithMorale>(stored_bytes(unit)).morale, 12);
  const auto from_before = read_back<UnitWithMorale>(stored_bytes<detail::UnitState>(unit));
  EXPECT_EQ(from_before.id, 9);
  EXPECT_EQ(from_before.morale, 70);
  EXPECT_THAT(refusal([&] { read_back<detail::UnitState>(stored_bytes(unit)); }), HasSubstr("from a later warfield"));
}

TEST(StoredLayout, ANumberThatOutgrowsItsStoredWidthIsRefused) {
  UnitWithMorale unit;
  unit.morale = 256;
  EXPECT_THAT(refusal([&] { stored_bytes(unit); }), HasSubstr("too large to store"));
}

TEST(StoredLayout, HoldsEverySettingOfTheRules) {
  for (const detail::RuleSetting& setting : detail::kRuleSettings) {
    for (const int value : {setting.low, setting.high}) {
      Scenario scenario = position("i.I");
      scenario.rules.*setting.member = value;
      const Battle restored = Battle::restore(Device::cpu(), Battle(Device::cpu(), scenario).save());
      EXPECT_EQ(restored.scenario().rules.*setting.member, value) << setting.key << " is missing from layout.hpp";
    }
  }
}

TEST(StoredLayout, AMigratedSaveIsTheSaveOfTheSameBattle) {
  const Battle migrated = Battle::load(Device::cpu(), WARFIELD_FORMATS "/1/armies.save");
  Battle fought(Device::cpu(), load_scenario(WARFIELD_FORMATS "/1/armies.toml"));
  fought.run(static_cast<int>(migrated.tick()));
  EXPECT_TRUE(migrated.save() == fought.save());
}

}  // namespace
}  // namespace wf::test
