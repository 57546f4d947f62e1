// The panels' dimensions, in pixels before high-DPI scaling.
#pragma once

namespace wf::view::layout {

inline constexpr float kGap = 8;
inline constexpr float kPadding = 10;
inline constexpr float kTopBar = 44;
inline constexpr float kTimelineLeft = 296;
inline constexpr float kLeftSide = 232;
inline constexpr float kRightSide = 248;

inline constexpr float kDialogWidth = 440;

/// A row of cards lies in the middle of the bottom edge: the kinds that have a price and two brushes, or the formations
/// and the manoeuvres.
inline constexpr float kCardWidth = 76;
inline constexpr float kCardHeight = 68;
inline constexpr float kCardGap = 6;

}  // namespace wf::view::layout
