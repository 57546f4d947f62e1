#pragma once

#include <array>
#include <list>
#include <optional>
#include <unordered_map>
#include <utility>

#include "kernels/rules/sources.hpp"
#include "kernels/rules/squares.hpp"
#include "warfield/live.hpp"

namespace wf::detail {

/// The sources of a live layer: their applied state, their requested state, and the queue of those that differ.
class SourceQueue {
 public:
  explicit SourceQueue(Size map) : map_(map), squares_(kernels::squares_of(map)), by_square_(squares_.cells()) {}

  [[nodiscard]] std::size_t pending() const { return queue_.size(); }
  [[nodiscard]] std::size_t known() const { return entries_.size(); }

  [[nodiscard]] std::optional<AreaSource> wanted(SourceId id) const {
    const auto found = entries_.find(id);
    return found == entries_.end() ? std::nullopt : found->second.wanted;
  }

  void want(SourceId id, const std::optional<AreaSource>& source) {
    Entry& entry = entries_[id];
    const bool was_queued = entry.wanted != entry.applied;
    const bool is_queued = source != entry.applied;
    if (is_queued && !was_queued) {
      if (spare_.empty()) spare_.emplace_back();
      queue_.splice(queue_.end(), spare_, spare_.begin());
      entry.place = std::prev(queue_.end());
      queue_.back() = {id, &entry};
    }
    if (was_queued && !is_queued) spare_.splice(spare_.begin(), queue_, entry.place);
    entry.wanted = source;
    if (!source && !entry.applied) entries_.erase(id);
  }

  /// Counts the oldest update as applied, having called `change(before, after)`.
  template <class Change>
  void apply_oldest(const Change& change) {
    const auto [id, entry] = queue_.front();
    change(entry->applied, entry->wanted);
    spare_.splice(spare_.begin(), queue_, queue_.begin());
    if (entry->applied) unlink(*entry);
    entry->applied = entry->wanted;
    entry->applied ? link(*entry) : static_cast<void>(entries_.erase(id));
  }

  /// Calls `visit(source)` for each applied source whose window meets an area.
  template <class Visit>
  void for_each_over(Area area, const Visit& visit) const {
    int extent = kMaxExtent;
    while (extent > 0 && by_extent_[extent] == 0) --extent;
    const Cell last = area.corner + Cell{area.size.width - 1, area.size.height - 1};
    const Cell first_square = square_of(kernels::Window::around(area.corner, extent, map_).first);
    const Cell last_square = square_of(kernels::Window::around(last, extent, map_).last);
    for (int y = first_square.y; y <= last_square.y; ++y) {
      for (int x = first_square.x; x <= last_square.x; ++x) {
        for (const Entry* entry = by_square_[y * squares_.width + x]; entry != nullptr; entry = entry->next) {
          if (kernels::window_of(*entry->applied, map_).gap_to({area.corner, last}) == Cell{}) visit(*entry->applied);
        }
      }
    }
  }

 private:
  struct Entry;
  using Queue = std::list<std::pair<SourceId, Entry*>>;
  struct Entry {
    std::optional<AreaSource> applied;
    std::optional<AreaSource> wanted;
    Queue::iterator place;  ///< While those two differ.
    // The list of the applied sources on its square.
    Entry* next = nullptr;
    Entry** link = nullptr;
  };

  static constexpr int kMaxExtent = kMaxReach + kMaxFootprint - 1;

  /// How far its window reaches from its cell, at most.
  static int extent_of(const AreaSource& area) {
    return kernels::extent_of(area.source) + kernels::max(area.footprint.width, area.footprint.height) - 1;
  }
  static Cell square_of(Cell at) { return {at.x / kernels::kSquare, at.y / kernels::kSquare}; }

  void link(Entry& entry) {
    const Cell square = square_of(entry.applied->source.cell);
    entry.link = &by_square_[square.y * squares_.width + square.x];
    entry.next = std::exchange(*entry.link, &entry);
    if (entry.next != nullptr) entry.next->link = &entry.next;
    ++by_extent_[extent_of(*entry.applied)];
  }

  void unlink(const Entry& entry) {
    *entry.link = entry.next;
    if (entry.next != nullptr) entry.next->link = entry.link;
    --by_extent_[extent_of(*entry.applied)];
  }

  Size map_;
  Size squares_;
  std::unordered_map<SourceId, Entry> entries_;
  Queue queue_;
  Queue spare_;  ///< Nodes to use again, so that a steady frame allocates nothing.
  std::vector<Entry*> by_square_;
  std::array<std::uint32_t, kMaxExtent + 1> by_extent_{};
};

}  // namespace wf::detail
