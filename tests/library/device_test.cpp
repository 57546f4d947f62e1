#include "devices.hpp"
#include "samples.hpp"

namespace wf::test {
namespace {

TEST(Devices, TakeAnInstructionSetInAnyLetterCase) {
  std::string name = Device::simd_targets().back();
  const std::string proper = name;
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  const Device device = Device::cpu({.threads = 1, .simd = name});
  EXPECT_EQ(device.simd(), proper);
  EXPECT_EQ(device.threads(), 1);
  EXPECT_EQ(device.backend(), Backend::cpu);
  EXPECT_EQ(device.stream(), nullptr);
}

TEST(Devices, RefuseBadOptionsRatherThanFallBack) {
  EXPECT_THAT(refusal([] { Device::best({.threads = -1}); }), HasSubstr("threads is -1"));
  EXPECT_THAT(refusal([] { Device::best({.simd = "MMX"}); }), HasSubstr("MMX"));
  EXPECT_THAT(refusal([] { Device::best({.gpu = -1}); }), HasSubstr("gpu is -1"));
}

TEST(Devices, TheBestIsTheCpuWhereTheGpuIsMissing) {
  EXPECT_THAT(refusal([] { Device::cuda({.gpu = 999}); }, Error::Cause::device), HasSubstr("GPU"));
  const Device best = Device::best({.gpu = 999});
  EXPECT_EQ(best.backend(), Backend::cpu);
  EXPECT_EQ(best.fallback_reason(), refusal([] { Device::cuda({.gpu = 999}); }, Error::Cause::device));
  EXPECT_EQ(Device::cpu().fallback_reason(), "");
}

TEST(Devices, RefuseAMapPastTheLimits) {
  EXPECT_THAT(refusal([] { Grid<Cost>({kMaxSide + 1, 1}); }), HasSubstr("16384"));
  EXPECT_THAT(refusal([] { Terrain(Device::cpu(), Grid<Cost>()); }), HasSubstr("0 x 0"));
}

}  // namespace
}  // namespace wf::test
