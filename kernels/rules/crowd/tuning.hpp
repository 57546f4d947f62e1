// The numbers that shape how agents move. Fractions are in 256ths, and turns are as for `kRightAngle`. They were tuned
// together on the scenes in host/crowd/scenes, which `./run check-release crowds` plays. Any change to them changes
// every hash.
#pragma once

namespace wf::kernels::tuning {

// How far an agent looks past its rim: so many steps at top speed, but within these bounds.
inline constexpr int kLookSteps = 10;
inline constexpr int kMostLookInRadii = 6;
inline constexpr int kMostLookInCells = 6;
inline constexpr int kLookBehind = 128;  ///< Of its radius, for a mover.

// It slows down within the longer of these two gaps, and counts on a part of the speed at which the other draws away.
inline constexpr int kBrakeInSteps = 330;
inline constexpr int kBrakeInRadii = 128;
inline constexpr int kTrust = 170;
inline constexpr int kLeastRoom = 1;  ///< With more, a deep queue would crush those at its front.

// The overlap that it allows, of the smaller of the two radii.
inline constexpr int kOverlapOfLeader = 42;
inline constexpr int kOverlapAtRest = 12;
inline constexpr int kOverlapOfWalls = 32;
inline constexpr int kPush = 110;    ///< The part of any more overlap that a step undoes.
inline constexpr int kFriction = 4;  ///< Of its radius.

// What a direction costs beside straight on.
inline constexpr int kCostAt30 = 320;
inline constexpr int kCostAt60 = 426;
inline constexpr int kCostAt90 = 1364;
inline constexpr int kCostOfLeft = 268;
inline constexpr int kCostOfSameSide = 218;

// Leaning away from strangers.
inline constexpr int kLean = 150;
inline constexpr int kMostLean = 96;
inline constexpr int kSideSharpness = 11;  ///< One who is this part of 1 to a side counts in full.
inline constexpr int kKeepRight = 26;
inline constexpr int kHeadOnBelow = -232;  ///< The cosine between their headings. Above it, two ways cross.
inline constexpr int kRightOfWay = 16;
inline constexpr int kLeastClosing = 12;  ///< How fast their headings must bring them together.

// Spreading among those who go its way, and going round those who will not move.
inline constexpr int kElbowRoom = 250;  ///< Of its radius.
inline constexpr int kSpread = 30;
inline constexpr int kSpreadPace = 52;   ///< Slower than this, it does not spread;
inline constexpr int kSpreadHeld = 130;  ///< nor if it has been held for longer than this.
inline constexpr int kMostSpread = 100;
inline constexpr int kDetourGrowth = 8;
inline constexpr int kQuickDecay = 6;  ///< How far it turns back in a step; otherwise 1.
inline constexpr int kDecayAlone = 3;
inline constexpr int kSharpestTurn = 160;

// Being held up.
inline constexpr int kLittleHeadway = 160;  ///< Of the speed that it wants.
inline constexpr int kHeldFall = 4;
inline constexpr int kHeldWhenJammed = 20;
inline constexpr int kOpposedBelow = 28;  ///< The cosine between the headings of opposers.
inline constexpr int kPassingSteps = 110;

// Beside its settled group, it settles too when it has lost the time for so many radii. A slow step counts for several.
inline constexpr int kPatience = 40;
inline constexpr int kSettlingWhenSlow = 4;
inline constexpr int kStepsBeforeReturn = 60;  ///< To a point that it was moved off.

}  // namespace wf::kernels::tuning
