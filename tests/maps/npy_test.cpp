#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "support.hpp"

namespace wf::test {
namespace {

using Npy = WithMapFiles;
using namespace std::string_literals;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class T>
std::string bytes_of(std::initializer_list<T> values, std::endian order = std::endian::little) {
  std::string bytes;
  for (const T value : values) {
    auto number = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if (order != std::endian::native) std::ranges::reverse(number);
    bytes.append(number.data(), number.size());
  }
  return bytes;
}

std::string npy(std::string_view type, std::string_view shape, const std::string& data, const char* fortran = "False") {
  const std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}\n", type, fortran, shape);
  return "\x93NUMPY\1\0"s + bytes_of({static_cast<std::uint16_t>(header.size())}) + header + data;
}

/// The array [[1, 0, 9], [2, 100, 1]] as little-endian and as big-endian numbers of one type.
template <class T>
std::array<std::string, 2> both_orders(std::string_view type) {
  const std::initializer_list<T> values{1, 0, 9, 2, 100, 1};
  return {npy(fmt::format("<{}", type), "(2, 3)", bytes_of(values)),
          npy(fmt::format(">{}", type), "(2, 3)", bytes_of(values, std::endian::big))};
}

TEST_F(Npy, EveryNumberTypeAndByteOrderGivesTheSameMap) {
  for (const auto& files :
       {both_orders<std::int8_t>("i1"), both_orders<std::int16_t>("i2"), both_orders<std::int32_t>("i4"),
        both_orders<std::int64_t>("i8"), both_orders<std::uint8_t>("u1"), both_orders<std::uint16_t>("u2"),
        both_orders<std::uint32_t>("u4"), both_orders<std::uint64_t>("u8"), both_orders<float>("f4"),
        both_orders<double>("f8")}) {
    for (const std::string& file : files) EXPECT_EQ(load("a.npy", file), grid_of({3, 2}, {1, 0, 9, 2, 100, 1})) << file;
  }
  EXPECT_EQ(load("a.npy", npy("|b1", "(1, 2)", "\1\0"s)), grid_of({2, 1}, {1, 0}));
  EXPECT_EQ(load("a.npy", npy("<f2", "(1, 4)", bytes_of<std::uint16_t>({0x3C00, 0, 0x7BFF, 0x7C00}))),
            grid_of({4, 1}, {1, 0, 65504, 0}));
}

TEST_F(Npy, FortranOrderIsNotTransposed) {
  EXPECT_EQ(load("a.npy", npy("|u1", "(2, 3)", "\1\2\3\4\5\6", "True")), grid_of({3, 2}, {1, 3, 5, 2, 4, 6}));
}

TEST_F(Npy, ReadsLaterVersionsAndOtherWritersHeaders) {
  const std::string header = R"({"shape":(1L,2L),"fortran_order":False,"descr":"u1"})";
  const std::string file = "\x93NUMPY\2\0"s + bytes_of({static_cast<std::uint32_t>(header.size())}) + header + "\7\1";
  EXPECT_EQ(load("A.NPY", file), grid_of({2, 1}, {7, 1}));
}

TEST_F(Npy, InfinityIsAWallAndOtherOddCostsAreRefused) {
  const auto with = [](double cost) { return npy("<f8", "(2, 1)", bytes_of({1.0, cost})); };
  EXPECT_EQ(load("a.npy", with(kInfinity)), grid_of({1, 2}, {1, 0}));
  EXPECT_EQ(load("a.npy", with(65535)), grid_of({1, 2}, {1, 65535}));
  for (const double cost : {-1.0, 1.5, 65536.0, -kInfinity, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_THAT(refused("a.npy", with(cost)), HasSubstr(fmt::format("a.npy, cell (0, 1): the cost is {},", cost)));
  }
  EXPECT_THAT(refused("a.npy", npy("|i1", "(1, 1)", "\xFF")), HasSubstr("the cost is -1,"));
}

TEST_F(Npy, FractionsNeedAScale) {
  const std::string file = npy("<f8", "(1, 4)", bytes_of({0.5, 0.01, 0.0, 1.25}));
  EXPECT_THAT(refused("a.npy", file), HasSubstr("give a scale, such as 10 or 100"));
  EXPECT_EQ(load("a.npy", file, {.scale = 10}), grid_of({4, 1}, {5, 1, 0, 13}));
}

TEST_F(Npy, RefusesArraysThatAreNoMap) {
  EXPECT_THAT(refused("a.npy", npy("|u1", "(3,)", "\1\1\1")), HasSubstr("\"(3,)\", but a map has 2 dimensions"));
  EXPECT_THAT(refused("a.npy", npy("|u1", "()", "\1")), HasSubstr("2 dimensions"));
  EXPECT_THAT(refused("a.npy", npy("|u1", "(1, 1, 1)", "\1")), HasSubstr("2 dimensions"));
  EXPECT_THAT(refused("a.npy", npy("|u1", "(0, 4)", "")), HasSubstr("4 x 0 cells"));
  EXPECT_THAT(refused("a.npy", npy("<c8", "(1, 1)", "12345678")), HasSubstr("type is \"<c8\""));
  EXPECT_THAT(refused("a.npy", npy("|u1", "(1, 1)", "\1\1")), HasSubstr("takes 1 bytes, but 2 follow"));
  EXPECT_THAT(refused("a.npy", "PK\3\4 a zip archive"), HasSubstr("not a NumPy .npy file"));
}

TEST_F(Npy, AHugeClaimIsRefusedFromTheHeader) {
  EXPECT_THAT(refused("a.npy", npy("|u1", "(4294967297, 1)", "\1")),
              HasSubstr("1 x 4294967297 cells, but a side must"));
  EXPECT_THAT(refused("a.npy", npy("|u1", "(1, 99999999999999999999)", "")), HasSubstr("a side must be 1 to 16384"));
  EXPECT_THAT(refused("a.npy", npy("<f8", "(16384, 16384)", "")), HasSubstr("takes 2147483648 bytes, but 0 follow"));
  EXPECT_THAT(refused("a.npy", "\x93NUMPY\2\0\xFF\xFF\xFF\xFF"s), HasSubstr("header claims 4294967295 bytes"));
}

TEST_F(Npy, EveryTruncationIsRefused) { expect_truncations_refused("a.npy", both_orders<float>("f4")[0], 0); }

TEST_F(Npy, SavesWhatNumPyWould) {
  save_npy(at("a.npy"), grid_of<Influence>({3, 1}, {-2, 0, 70000}));
  const std::string header = "{'descr': '<i4', 'fortran_order': False, 'shape': (1, 3), }";
  EXPECT_EQ(contents_of(at("a.npy")),
            "\x93NUMPY\1\0\x76\0"s + fmt::format("{:117}\n", header) + bytes_of({-2, 0, 70000}));

  const Grid<Cost> map = grid_of({2, 3}, {1, 0, 200, 4, 5, 6});
  save_npy(at("costs.npy"), map);
  save_npy(at("distances.npy"), grid_of<Distance>({2, 3}, {1, 0, 200, 4, 5, 6}));
  save_npy(at("directions.npy"), grid_of<Direction>({2, 3}, {1, 0, 200, 4, 5, 6}));
  for (const auto& [name, type] :
       {std::pair{"costs.npy", "'<u2'"}, {"distances.npy", "'<u4'"}, {"directions.npy", "'|u1'"}}) {
    EXPECT_THAT(contents_of(at(name)), HasSubstr(type));
    EXPECT_EQ(load_map(at(name)), map);
  }
}

}  // namespace
}  // namespace wf::test
