#include "timeline.hpp"

#include <bit>

#include "drawing/caption.hpp"

namespace wf::view {
namespace {

using MarkType = TimelineMark::Type;

constexpr std::int64_t kShortestTimeline = 500;  // Ticks.
constexpr std::int64_t kMostMarks = 400;

/// None for the events that come too often to mark.
std::optional<std::pair<MarkType, const char*>> meaning_of(BattleEvent::Type type) {
  switch (type) {
    case BattleEvent::Type::arrived:
      return {{MarkType::arrived, ": arrived"}};
    case BattleEvent::Type::contact:
      return {{MarkType::contact, ": in contact"}};
    case BattleEvent::Type::routed:
      return {{MarkType::routed, ": routed"}};
    case BattleEvent::Type::rallied:
      return {{MarkType::rallied, ": rallied"}};
    case BattleEvent::Type::destroyed:
      return {{MarkType::destroyed, ": destroyed"}};
    default:
      return std::nullopt;
  }
}

}  // namespace

Timeline timeline_of(const Playback& playback) {
  Timeline timeline{
      .first = playback.first_tick(), .newest = playback.newest_tick(), .ends = playback.last_tick().has_value()};
  const auto lengths = static_cast<std::uint64_t>((timeline.newest - timeline.first) * 9 / 8 / kShortestTimeline + 1);
  const std::int64_t roomy = timeline.first + kShortestTimeline * static_cast<std::int64_t>(std::bit_ceil(lengths));
  const int limit = playback.battle().scenario().victory.time_limit;
  timeline.last = playback.last_tick().value_or(limit > 0 ? std::min<std::int64_t>(roomy, limit) : roomy);
  return timeline;
}

std::vector<TimelineMark> marks_of(const Playback& playback, std::optional<std::int64_t> first_casualty) {
  const Battle& battle = playback.battle();
  const std::int64_t first = playback.first_tick();
  const std::int64_t ticks_per_mark = (battle.tick() - first) / kMostMarks + 1;
  std::map<std::int64_t, TimelineMark> by_place;
  const auto add = [&](std::int64_t tick, MarkType type, std::optional<int> faction, std::string_view subject,
                       const char* rest) {
    if (tick < first) return;
    const auto [place, is_new] = by_place.try_emplace((tick - first) / ticks_per_mark);
    if (is_new || type > place->second.type) place->second = {tick, type, faction, std::string(subject) + rest};
  };

  const std::vector<RegimentStatus> regiments = battle.regiments();
  for (const BattleEvent& event : battle.events()) {
    if (const auto meaning = meaning_of(event.type))
      add(event.tick, meaning->first, regiments[event.regiment].faction, regiments[event.regiment].name,
          meaning->second);
  }
  for (const GivenOrder& given : playback.orders()) add(given.tick, MarkType::order, given.faction, "Your order", "");
  if (first_casualty) add(*first_casualty, MarkType::first_casualty, {}, "The first unit falls", "");
  if (battle.decided()) add(battle.tick(), MarkType::ending, battle.winner(), drawing::outcome_of(battle), "");

  std::vector<TimelineMark> marks;
  marks.reserve(by_place.size());
  for (auto& [place, mark] : by_place) marks.push_back(std::move(mark));
  return marks;
}

}  // namespace wf::view
