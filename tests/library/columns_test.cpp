// Device arrays, and the packing of columns into them, against the same records written out on the host.
#include "warfield/columns.hpp"

#include <cmath>
#include <limits>

#include "devices.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

class Columns : public OnEachDevice {
 protected:
  template <class T>
  [[nodiscard]] DeviceArray<T> array_of(const std::vector<T>& values) const {
    DeviceArray<T> array(device());
    array.assign(values);
    return array;
  }

  /// Packs `stored` as the column x, and returns what it became.
  template <class T>
  [[nodiscard]] std::vector<int> packed(NumberType type, const std::vector<T>& stored) const {
    const DeviceArray<T> numbers = array_of(stored);
    DeviceArray<Cell> cells(device());
    pack({.x = {numbers.span().data(), type}}, stored.size(), cells);
    std::vector<int> xs;
    for (const Cell cell : cells.read()) xs.push_back(cell.x);
    return xs;
  }

  template <class T>
  void expect_refused(NumberType type, T stored, const std::string& text) const {
    EXPECT_THAT([&] { std::ignore = packed<T>(type, {0, stored}); }, fails_with("cell 1: x is " + text + ", but"));
  }

  static testing::Matcher<std::function<void()>> fails_with(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
  }
};
WARFIELD_ON_EACH_DEVICE(Columns);

TEST_P(Columns, AnAgentsLengthsMayBeFractionalButItsTeamMayNot) {
  const DeviceArray<double> numbers = array_of<double>({0.1, 2.5, 3, 256});
  const auto from = [&](int first) { return DeviceColumn{numbers.span().data() + first, NumberType::float64}; };
  DeviceArray<Agent> agents(device());
  pack({from(0),
        from(1),
        from(2),
        {.constant = 4},
        {.constant = 5},
        {.constant = -6},
        from(0),
        {.constant = 7},
        {.constant = 255},
        {.constant = 1}},
       2, agents);
  EXPECT_THAT(agents.read(), testing::ElementsAre(Agent{{0.1F, 2.5F}, 3, 4, 5, {-6, 0.1F}, 7, 255, true},
                                                  Agent{{2.5F, 3}, 256, 4, 5, {-6, 2.5F}, 7, 255, true}));
  EXPECT_THAT([&] { pack({.team = from(1)}, 1, agents); }, fails_with("agent 0: team is 2.5, but must be a whole"));
  EXPECT_THAT([&] { pack({.priority = from(2)}, 2, agents); }, fails_with("agent 1: priority is 256, but"));
}

TEST_P(Columns, AnArrayHoldsWhatItWasGivenAndKeepsItsMemory) {
  DeviceArray<Cell> array(device());
  EXPECT_THAT(array.read(), testing::IsEmpty());
  const std::vector<Cell> cells{{1, 2}, {3, 4}, {5, 6}};
  array.assign(cells);
  EXPECT_EQ(array.read(), cells);
  const Cell* const memory = array.span().data();
  array.resize(1);
  EXPECT_THAT(array.read(), testing::ElementsAre(cells[0]));
  array.assign(cells);
  EXPECT_EQ(array.span().data(), memory);

  std::vector<Cell> too_few(2);
  EXPECT_THAT([&] { array.read(too_few); }, fails_with("3 elements, but there is room for 2"));
  EXPECT_THAT([&] { array.resize(SIZE_MAX / sizeof(Cell) + 2); }, fails_with("do not fit in memory"));
  EXPECT_EQ(array.read(), cells);
}

TEST_P(Columns, EveryTypeIsReadToTheEndsOfItsRange) {
  using enum NumberType;
  using testing::ElementsAre;
  EXPECT_THAT(packed<std::uint8_t>(boolean, {0, 1, 200}), ElementsAre(0, 1, 1));
  EXPECT_THAT(packed<std::int8_t>(int8, {-128, 127}), ElementsAre(-128, 127));
  EXPECT_THAT(packed<std::int16_t>(int16, {-32768, 32767}), ElementsAre(-32768, 32767));
  EXPECT_THAT(packed<std::int32_t>(int32, {INT32_MIN, INT32_MAX}), ElementsAre(INT32_MIN, INT32_MAX));
  EXPECT_THAT(packed<std::int64_t>(int64, {INT32_MIN, INT32_MAX}), ElementsAre(INT32_MIN, INT32_MAX));
  EXPECT_THAT(packed<std::uint8_t>(uint8, {1, 255}), ElementsAre(1, 255));
  EXPECT_THAT(packed<std::uint16_t>(uint16, {1, 65535}), ElementsAre(1, 65535));
  EXPECT_THAT(packed<std::uint32_t>(uint32, {1, INT32_MAX}), ElementsAre(1, INT32_MAX));
  EXPECT_THAT(packed<std::uint64_t>(uint64, {1, INT32_MAX}), ElementsAre(1, INT32_MAX));
  EXPECT_THAT(packed<std::uint16_t>(float16, {0x8000, 0x3C00, 0xC500, 0x7BFF}), ElementsAre(0, 1, -5, 65504));
  EXPECT_THAT(packed<std::uint16_t>(bfloat16, {0x8000, 0x3F80, 0x437F, 0xCF00}), ElementsAre(0, 1, 255, INT32_MIN));
  EXPECT_THAT(packed<float>(float32, {-0.0F, -0x1p31F, 2147483520.0F}), ElementsAre(0, INT32_MIN, 2147483520));
  EXPECT_THAT(packed<double>(float64, {INT32_MIN, INT32_MAX}), ElementsAre(INT32_MIN, INT32_MAX));
}

TEST_P(Columns, EveryWholeFloat16IsRead) {
  std::vector<std::uint16_t> stored;
  std::vector<int> expected;
  for (int bits = 0x0400; bits < 0x7C00; ++bits) {
    const double value = std::ldexp(1024 + bits % 1024, bits / 1024 - 25);
    if (value != std::floor(value)) continue;
    stored.insert(stored.end(), {static_cast<std::uint16_t>(bits), static_cast<std::uint16_t>(bits + 0x8000)});
    expected.insert(expected.end(), {static_cast<int>(value), -static_cast<int>(value)});
  }
  EXPECT_EQ(packed(NumberType::float16, stored), expected);
}

TEST_P(Columns, ANumberThatIsNotWholeOrTooLargeIsNamedExactly) {
  using enum NumberType;
  expect_refused<std::int64_t>(int64, std::int64_t{INT32_MIN} - 1, "-2147483649");
  expect_refused<std::int64_t>(int64, INT64_MAX, "9223372036854775807");
  expect_refused<std::uint32_t>(uint32, 0x80000000, "2147483648");
  expect_refused<std::uint64_t>(uint64, UINT64_MAX, "18446744073709551615");
  expect_refused<std::uint16_t>(float16, 0x3E00, "1.5");
  expect_refused<std::uint16_t>(float16, 0x0001, "5.960464477539063e-08");
  expect_refused<std::uint16_t>(float16, 0xFC00, "-inf");
  expect_refused<std::uint16_t>(float16, 0x7E00, "nan");
  expect_refused<std::uint16_t>(bfloat16, 0xBF00, "-0.5");
  expect_refused<std::uint16_t>(bfloat16, 0x4F00, "2147483648");
  expect_refused<float>(float32, 0.1F, "0.1");
  expect_refused<float>(float32, std::numeric_limits<float>::infinity(), "inf");
  expect_refused<double>(float64, 2147483646.5, "2147483646.5");
  expect_refused<double>(float64, std::numeric_limits<double>::quiet_NaN(), "nan");
}

TEST_P(Columns, AnyStrideFillsEachMemberOfASource) {
  for (const int rows : {1, 129, 5000}) {
    std::vector<std::int16_t> numbers(3 * rows);
    for (int i = 0; i < 3 * rows; ++i) numbers[i] = static_cast<std::int16_t>(i % 3 == 2 ? i / 3 % 3 : i + 1);
    const DeviceArray<std::int16_t> array = array_of(numbers);
    const auto column = [&](int first, int stride) {
      return DeviceColumn{array.span().data() + first, NumberType::int16, stride};
    };
    std::vector<Source> expected(rows);
    for (int i = 0; i < rows; ++i) {
      expected[i] = {
          {3 * i + 1, 3 * i + 2}, 3 * (rows - 1 - i) + 1, numbers[i], -9, static_cast<Spread>(i % 3), FalloffId{2}};
    }
    DeviceArray<Source> sources(device());
    pack({{column(0, 3), column(1, 3)},
          column(3 * rows - 3, -3),
          column(0, 1),
          {.constant = -9},
          column(2, 3),
          column(1, 0)},
         rows, sources);
    EXPECT_EQ(sources.read(), expected) << rows;
  }
}

TEST_P(Columns, TheFirstFaultIsNamedAndNothingChanges) {
  std::vector<float> numbers(9000, 1);
  for (std::size_t row = 4321; row < numbers.size(); ++row) numbers[row] = 2.5;
  const DeviceArray<float> array = array_of(numbers);
  const DeviceColumn bad{array.span().data(), NumberType::float32};
  const std::vector<Source> before{{{7, 8}, 9, 3}};
  DeviceArray<Source> sources = array_of(before);
  const auto packing = [&](SourceColumns columns, std::size_t rows) {
    return [&sources, columns, rows] { pack(columns, rows, sources); };
  };

  EXPECT_THAT(packing({.reach = bad, .hold = bad}, numbers.size()), fails_with("source 4321: reach is 2.5"));
  EXPECT_THAT(packing({.reach = bad, .spread = {.constant = 4}}, numbers.size()),
              fails_with("source 0: spread is 4, but must be a whole number from 0 to 3"));
  EXPECT_THAT(packing({.falloff = {.constant = 256}}, 1), fails_with("falloff is 256"));
  EXPECT_THAT(packing({.reach = bad}, kMaxCount + 1), fails_with("there are 16000001 rows"));
  EXPECT_THAT(packing({.hold = {static_cast<const char*>(bad.data) + 2, NumberType::float32}}, 1),
              fails_with("must be aligned to 4 bytes"));
  EXPECT_THAT(packing({.hold = {bad.data, NumberType{99}}}, 1), fails_with("the type of hold is 99"));
  EXPECT_EQ(sources.read(), before);

  DeviceArray<Goal> goals(device());
  EXPECT_THAT([&] { pack({.start = {.constant = -1}}, 1, goals); }, fails_with("goal 0: start (the handicap) is -1"));

  packing({.reach = bad}, 4321)();
  EXPECT_EQ(sources.size(), 4321);
  packing({.reach = bad}, 0)();
  EXPECT_EQ(sources.size(), 0);
}

TEST_P(Columns, ABatchMixesGoalsOnTheDeviceAndOnTheHost) {
  const Terrain terrain(device(), Grid<Cost>({37, 21}, kOpenGround));
  const CostMap costs(terrain);
  const std::vector<Goal> goals{{{30, 2}, 0}, {{4, 17}, 700}};
  const std::vector<Goal> other_goals{{{1, 1}}};
  const DeviceArray<double> table = array_of<double>({30, 2, 0, 4, 17, 700});
  const auto column = [&](int first) { return DeviceColumn{table.span().data() + first, NumberType::float64, 3}; };
  DeviceArray<Goal> device_goals(device());
  pack({{column(0), column(1)}, column(2)}, 2, device_goals);

  FlowField first(terrain);
  FlowField second(terrain);
  solve_fields(std::vector<FieldRequest>{{first, costs, {}, device_goals.span()}, {second, costs, other_goals}});
  FlowField alone(terrain);
  alone.solve(costs, other_goals);
  EXPECT_EQ(second.distances(), alone.distances());
  alone.solve(costs, goals);
  EXPECT_EQ(first.distances(), alone.distances());

  const std::vector<FieldRequest> both{{first, costs, other_goals, device_goals.span()}};
  EXPECT_THAT([&] { solve_fields(both); }, fails_with("field 0 has both goals and device_goals"));
  device_goals.assign(std::vector<Goal>{{{37, 0}}});
  const std::vector<FieldRequest> off_the_map{{first, costs, {}, device_goals.span()}};
  EXPECT_THAT([&] { solve_fields(off_the_map); }, fails_with("(37, 0)"));
  EXPECT_EQ(first.distances(), alone.distances());
}

}  // namespace
}  // namespace wf::test
