// The numbers that shape how agents move. Fractions are in 256ths. They were tuned together on the scenes in
// host/crowd/scenes, and any change to them changes every hash.
#pragma once

namespace wf::kernels::tuning {

// How far an agent looks past its rim: so many steps at top speed, but within these bounds.
inline constexpr int kLookSteps = 8;
inline constexpr int kMostLookInRadii = 6;
inline constexpr int kMostLookInCells = 6;

// It slows down within the longer of these two gaps, less a part of the speed at which the other draws away.
inline constexpr int kBrakeInSteps = 448;
inline constexpr int kBrakeInRadii = 128;
inline constexpr int kTrust = 160;

// The gap that it keeps, in the smaller of the two radii. Where gaps differ, the one who keeps more is pushed away.
inline constexpr int kGapOfYielder = 40;
inline constexpr int kOverlapOfLeader = 32;
inline constexpr int kOverlapAtRest = 12;
inline constexpr int kPush = 102;  ///< The part of a missing gap that a step makes up.

// What a direction costs beside straight on, for 30, 60 and 90 degrees.
inline constexpr int kCostAt30 = 300;
inline constexpr int kCostAt60 = 512;
inline constexpr int kCostAt90 = 1600;
inline constexpr int kCostOfLeft = 268;
inline constexpr int kCostOfSameSide = 218;

// It leans away from those in its way, and to the right of those who are dead ahead.
inline constexpr int kLean = 64;
inline constexpr int kLeanFromSlower = 128;
inline constexpr int kMostLean = 64;
inline constexpr int kKeepRight = 51;

inline constexpr int kOpposedBelow = 77;    ///< The cosine between the headings of opposers.
inline constexpr int kLittleHeadway = 64;   ///< Of the speed that it wants.
inline constexpr int kPassingSteps = 20;
inline constexpr int kBlockedRecovery = 1;
inline constexpr int kHeldWhenJammed = 20;

// It goes round those who will not move by turning further with each slow step, and turns back with each quick one.
inline constexpr int kDetourGrowth = 8;
inline constexpr int kDetourDecay = 2;

inline constexpr int kSettledDensity = 154;  ///< The part of the ground that a settled group covers.
inline constexpr int kPatience = 60;         ///< After so many slow steps against its settled group, it settles too.

}  // namespace wf::kernels::tuning
