#include <algorithm>

#include "host/fields/flow_state.hpp"

namespace wf {

using detail::Access;

struct detail::CacheState {
  struct Key {
    Cell goal;
    std::optional<Size> footprint;
    int within;
    bool nearest;
    bool leave_walls;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Entry {
    Key key;
    std::shared_ptr<FlowField> field;
  };

  [[nodiscard]] Turn take_turn() const { return Access::state(costs)->terrain->take_turn(); }
  /// Solves the field if it is new.
  const std::shared_ptr<FlowField>& find(Cell goal, const FieldOptions& options);

  CostMap costs;
  std::size_t capacity;
  FlowOptions flow;
  std::vector<Entry> entries{};  ///< The one asked for last comes last.
  std::vector<std::reference_wrapper<FlowField>> stale{};
};

const std::shared_ptr<FlowField>& detail::CacheState::find(Cell goal, const FieldOptions& options) {
  if (!options.until.empty() || !options.footprints.empty())
    throw Error("a cached field takes neither until nor footprints");
  const Goal only{checked_cell(goal, costs.size(), "the goal")};
  check_field_options(options, {&only, 1}, costs.size());
  const Key key{goal, options.footprint, options.within, options.nearest, options.leave_walls};
  if (const auto known = std::ranges::find(entries, key, &Entry::key); known != entries.end()) {
    std::rotate(known, known + 1, entries.end());
    return entries.back().field;
  }

  // A field is off the list while it is solved, so one that fails is dropped.
  std::shared_ptr<FlowField> field;
  if (entries.size() == capacity) {
    // The least recently used field's memory is reused, unless someone still holds it or a crowd follows it.
    std::shared_ptr<FlowField>& oldest = entries.front().field;
    if (oldest.use_count() == 1 && Access::state(*oldest).use_count() == 1) field = std::move(oldest);
    entries.erase(entries.begin());
  }
  if (!field) field = std::make_shared<FlowField>(Access::make<Terrain>(Access::state(costs)->terrain), flow);
  field->solve(costs, goal, options);
  return entries.emplace_back(Entry{key, std::move(field)}).field;
}

FieldCache::FieldCache(const CostMap& costs, std::size_t capacity, const FlowOptions& options) {
  constexpr std::size_t kMaxFields = 65536;
  detail::check_range("the cache's capacity", static_cast<std::int64_t>(std::min<std::size_t>(capacity, INT64_MAX)), 1,
                      kMaxFields);
  detail::check_flow_options(*Access::state(costs), options);
  state_ = std::make_shared<detail::CacheState>(
      detail::CacheState{Access::make<CostMap>(Access::state(costs)), capacity, options});
}

std::size_t FieldCache::size() const {
  const detail::Turn turn = state_->take_turn();
  return state_->entries.size();
}

std::shared_ptr<const FlowField> FieldCache::to(Cell goal, const FieldOptions& options) {
  const detail::Turn turn = state_->take_turn();
  const std::shared_ptr<FlowField>& field = state_->find(goal, options);
  if (field->stale()) field->repair();
  return field;
}

std::shared_ptr<const FlowField> FieldCache::to_possibly_stale(Cell goal, const FieldOptions& options) {
  const detail::Turn turn = state_->take_turn();
  const std::shared_ptr<FlowField>& field = state_->find(goal, options);
  if (Access::state(*field)->costs_version == 0) field->repair();  // A repair that failed has spoilt it.
  return field;
}

std::size_t FieldCache::refresh(std::size_t most) {
  const detail::Turn turn = state_->take_turn();
  std::vector<std::reference_wrapper<FlowField>>& stale = state_->stale;
  const auto age = [](const FlowField& field) { return Access::state(field)->costs_version; };
  stale.clear();
  for (const detail::CacheState::Entry& entry : state_->entries) {
    // Of equally old fields, the one asked for last goes first.
    if (entry.field->stale()) stale.insert(std::ranges::lower_bound(stale, age(*entry.field), {}, age), *entry.field);
  }
  const std::size_t repaired = std::min(most, stale.size());
  repair_fields(std::span(stale).first(repaired));
  return stale.size() - repaired;
}

}  // namespace wf
