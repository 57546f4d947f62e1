#include <algorithm>

#include "host/fields/cost_state.hpp"
#include "warfield/flow.hpp"

namespace wf {

using detail::Access;

struct detail::CacheState {
  struct Entry {
    Cell goal;
    std::shared_ptr<FlowField> field;
  };
  CostMap costs;
  std::size_t capacity;
  std::vector<Entry> entries{};  ///< The one asked for last comes last.
};

FieldCache::FieldCache(const CostMap& costs, std::size_t capacity) {
  constexpr std::size_t kMaxFields = 65536;
  detail::check_range("the cache's capacity", static_cast<std::int64_t>(std::min<std::size_t>(capacity, INT64_MAX)), 1,
                      kMaxFields);
  state_ =
      std::make_shared<detail::CacheState>(detail::CacheState{Access::make<CostMap>(Access::state(costs)), capacity});
}

std::size_t FieldCache::size() const {
  const detail::Turn turn = Access::state(state_->costs)->terrain->take_turn();
  return state_->entries.size();
}

std::shared_ptr<const FlowField> FieldCache::to(Cell goal) {
  const detail::Turn turn = Access::state(state_->costs)->terrain->take_turn();
  checked_cell(goal, state_->costs.size(), "the goal");
  auto& entries = state_->entries;
  // A field is off the list while it is solved, so one that fails is dropped.
  auto entry = std::ranges::find(entries, goal, &detail::CacheState::Entry::goal);
  const bool known = entry != entries.end();
  if (!known && entries.size() == state_->capacity) entry = entries.begin();
  std::shared_ptr<FlowField> field;
  if (entry != entries.end()) {
    // The least recently used field's memory is reused, unless someone still holds it.
    if (known || entry->field.use_count() == 1) field = std::move(entry->field);
    entries.erase(entry);
  }
  if (!field) field = std::make_shared<FlowField>(Access::make<Terrain>(Access::state(state_->costs)->terrain));
  if (!known || field->stale()) field->solve(state_->costs, goal);
  entries.push_back({goal, field});
  return field;
}

}  // namespace wf
