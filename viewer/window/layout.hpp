// The panels' dimensions, in pixels before high-DPI scaling.
#pragma once

namespace wf::view::layout {

inline constexpr float kGap = 8;
inline constexpr float kPadding = 10;
inline constexpr float kTopBar = 44;
inline constexpr float kLeftSide = 232;
inline constexpr float kRightSide = 248;

/// The summon bar is a row of cards in the middle of the bottom edge: the kinds that have a price, then two brushes.
inline constexpr float kCardWidth = 76;
inline constexpr float kCardHeight = 68;
inline constexpr float kCardGap = 6;

}  // namespace wf::view::layout
