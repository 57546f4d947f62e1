// The intrinsics mean in the emulator what the CUDA C++ Programming Guide says.
#include <climits>

#include "tests/emulator/support.hpp"

namespace wf::cuda {
namespace {

using Values = std::vector<int>;

TEST(Shuffle, ReadsALaneOfItsOwnGroup) {
  EXPECT_EQ(each_thread(8, [](int t) { return __shfl_sync(all_lanes, t, 6, 4); }), (Values{2, 2, 2, 2, 6, 6, 6, 6}));
  EXPECT_EQ(each_thread(64, [](int t) { return __shfl_sync(all_lanes, t, t - 1); }),
            table(64, [](int t) { return t % 32 == 0 ? t + 31 : t - 1; }));
}

TEST(Shuffle, UpAndDownStopAtTheEndOfTheGroup) {
  EXPECT_EQ(each_thread(8, [](int t) { return __shfl_up_sync(all_lanes, t, 2, 4); }), (Values{0, 1, 0, 1, 4, 5, 4, 5}));
  EXPECT_EQ(each_thread(8, [](int t) { return __shfl_down_sync(all_lanes, t, 1, 4); }),
            (Values{1, 2, 3, 3, 5, 6, 7, 7}));
  EXPECT_EQ(each_thread(64, [](int t) { return __shfl_down_sync(all_lanes, t, 5); }),
            table(64, [](int t) { return t % 32 < 27 ? t + 5 : t; }));
}

TEST(Shuffle, XorReachesEarlierGroupsButNotLaterOnes) {
  EXPECT_EQ(each_thread(8, [](int t) { return __shfl_xor_sync(all_lanes, t, 1); }), (Values{1, 0, 3, 2, 5, 4, 7, 6}));
  EXPECT_EQ(each_thread(8, [](int t) { return __shfl_xor_sync(all_lanes, t, 4, 4); }),
            (Values{0, 1, 2, 3, 0, 1, 2, 3}));
}

TEST(Shuffle, CarriesEveryTypeWhole) {
  EXPECT_EQ(each_thread(2, [](int t) { return __shfl_xor_sync(3, (t + 1ULL) << 60, 1) >> 60; }), (Values{2, 1}));
  EXPECT_EQ(each_thread(2, [](int t) { return __shfl_xor_sync(3, t - 0.5F, 1) * 2; }), (Values{1, -1}));
  EXPECT_EQ(each_thread(2, [](int t) { return __shfl_xor_sync(3, static_cast<short>(-t), 1); }), (Values{-1, 0}));
}

TEST(Shuffle, GivesGarbageFromALaneOutsideTheMask) {
  const Values values = each_thread(4, [](int t) { return __shfl_sync(t < 2 ? 0b0011 : 0b1100, 7, 0); });
  EXPECT_EQ(values[1], 7);
  EXPECT_NE(values[2], 7);
}

TEST(Shuffle, NeedsAPowerOfTwoAsWidth) {
  EXPECT_FAULT(each_thread(32, [](int t) { return __shfl_sync(all_lanes, t, 0, 12); }), "width of __shfl_sync .* 12");
}

TEST(Vote, CountsTheLanesOfOneWarp) {
  EXPECT_EQ(each_thread(40, [](int t) { return __ballot_sync(all_lanes, t % 8 == 1 ? 2 : 0); }),
            table(40, [](int t) { return t < 32 ? 0x02020202 : 0x02; }));
  const Values first_warp = table(40, [](int t) { return t < 32; });
  EXPECT_EQ(each_thread(40, [](int t) { return __any_sync(all_lanes, t == 31); }), first_warp);
  EXPECT_EQ(each_thread(40, [](int t) { return __all_sync(all_lanes, t != 39); }), first_warp);
}

TEST(Vote, LetsPartsOfAWarpMeetApartAndThenTogether) {
  const auto halves = [](int t) {
    unsigned votes = 0;
    for (int round = 0; round < (t < 4 ? 1 : 3); ++round) votes = __ballot_sync(t < 4 ? 0x0F : 0xF0, t % 2);
    return __shfl_xor_sync(0xFF, votes, 4);
  };
  EXPECT_EQ(each_thread(8, halves, 20), table(160, [](int t) { return t % 8 < 4 ? 0xA0 : 0x0A; }));
}

TEST(Vote, OfABlockStartsAfreshAtEachBarrier) {
  const auto rounds = [](int t) {
    int count = 0;
    while (count < 100 && __syncthreads_or(t == 69 && count < 3 + static_cast<int>(blockIdx.x)) != 0) ++count;
    return count;
  };
  EXPECT_EQ(each_thread(70, rounds, 2), table(140, [](int t) { return 3 + t / 70; }));
}

__global__ void write_first_lane(unsigned* out) {
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  out[thread] = __shfl_sync(all_lanes, thread, 0);
}

TEST(Warp, RunsAlongTheRowsOfABlock) {
  const Array<unsigned> out(100);
  launch<write_first_lane>(1, dim3(10, 10), nullptr, out.data());
  const std::vector<unsigned> first_lanes = out.read();
  for (unsigned thread = 0; thread < 100; ++thread) EXPECT_EQ(first_lanes[thread], thread / 32 * 32);
}

/// What `update` leaves in a word that held `before`, which it must return.
template <class T>
T after(T before, T (*update)(T*, T), T operand) {
  T word = before;
  EXPECT_EQ(update(&word, operand), before);
  return word;
}

TEST(Atomic, StoresTheResultAndReturnsTheOldValue) {
  EXPECT_EQ(after(INT_MAX, atomicAdd<int>, 1), INT_MIN);
  EXPECT_EQ(after(1ULL << 40, atomicAdd<unsigned long long>, 1ULL << 40), 1ULL << 41);
  EXPECT_EQ(after(0U, atomicSub<unsigned>, 1U), UINT_MAX);
  EXPECT_EQ(after(1, atomicMin<int>, -1), -1);
  EXPECT_EQ(after(1U, atomicMin<unsigned>, UINT_MAX), 1U);
  EXPECT_EQ(after(-1, atomicMax<int>, 1), 1);
  EXPECT_EQ(after(0b0110, atomicOr<int>, 0b0011), 0b0111);
  EXPECT_EQ(after(0b0110, atomicAnd<int>, 0b0011), 0b0010);
  EXPECT_EQ(after(0b0110, atomicXor<int>, 0b0011), 0b0101);
  EXPECT_EQ(after(1, atomicExch<int>, 2), 2);
}

TEST(Arithmetic, FollowsCuda) {
  EXPECT_EQ(min(-1, 2), -1);
  EXPECT_EQ(min(-1, 2U), 2U);
  EXPECT_EQ(max(-1, 2U), UINT_MAX);
  EXPECT_EQ(__popc(0x80000003U), 3);
  EXPECT_EQ(__ffs(0), 0);
  EXPECT_EQ(__ffs(8), 4);
  EXPECT_EQ(__clz(0), 32);
  EXPECT_EQ(__clz(8), 28);
  EXPECT_EQ(__viaddmin_u32(3, 4, 9), 7U);
  EXPECT_EQ(__viaddmin_u32(3, 1U << 31, 9), 9U);
  EXPECT_EQ(__brev(0x8000'0006), 0x6000'0001U);
  EXPECT_EQ(__vminu2(0x0001'FFFF, 0x8000'0002), 0x0001'0002U);
  EXPECT_EQ(__viaddmin_u16x2(0x0003'FFFF, 0x0004'0002, 0x0009'0009), 0x0007'0001U);
  EXPECT_EQ(__viaddmin_u16x2(0x8000'0003, 0x0004'0004, 0x0009'0005), 0x0009'0005U);
  EXPECT_EQ(__funnelshift_r(0x76543210, 0xFEDCBA98, 32 + 8), 0x98765432);
}

}  // namespace
}  // namespace wf::cuda
