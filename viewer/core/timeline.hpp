#pragma once

#include <memory>

#include "playback.hpp"

namespace wf::view {

/// Something that happened in a battle.
struct TimelineMark {
  /// Where marks are too close to tell apart, the later type wins.
  enum class Type { order, arrived, rallied, contact, first_casualty, destroyed, routed, ending };

  std::int64_t tick;
  Type type;
  std::optional<int> faction;
  std::string text;
};

struct Timeline {
  std::int64_t first = 0;
  std::int64_t newest = 0;  ///< As `Playback::newest_tick`.
  std::int64_t last = 0;    ///< Where the bar ends. Until a battle's end is known, it leaves room to seek ahead.
  bool ends = false;        ///< The battle ends there.
  std::optional<std::int64_t> target{};                      ///< That of a seek that is under way.
  std::shared_ptr<const std::vector<TimelineMark>> marks{};  ///< By tick.
};

/// Without its marks and its target.
Timeline timeline_of(const Playback& playback);

/// A few hundred at most, of all that has happened until the playback's present tick.
std::vector<TimelineMark> marks_of(const Playback& playback, std::optional<std::int64_t> first_casualty);

}  // namespace wf::view
