#include "host/crowd/route_table.hpp"

#include <xxhash.h>

#include <algorithm>

namespace wf::detail {

std::uint32_t group_of_field(const FlowState& field) {
  if (field.retreat) return kernels::kNoGroup;
  std::vector<Goal> goals(field.goals.size());
  field.goals.read(goals);
  std::uint64_t sum = 0;
  for (const Goal& goal : goals) sum += kernels::hash_with(goal.start, bits_of(kernels::centre_of(goal.cell)));
  return kernels::group_of(sum);
}

std::uint32_t RouteTable::add(const std::shared_ptr<FlowState>& field) {
  const auto known = std::ranges::find(field_slots_, field, [&](std::uint32_t slot) { return entries_[slot].field; });
  std::uint32_t slot = known != field_slots_.end() ? *known : 0;
  if (known == field_slots_.end()) {
    sweep();  // A field is large, so none is kept alive for long.
    field_slots_.reserve(field_slots_.size() + 1);
    slot = take_slot({.field = field});
    field_slots_.push_back(slot);
  }
  refresh(slot);
  return slot;
}

std::uint32_t RouteTable::add(std::vector<kernels::Waypoint> waypoints) {
  if (free_slots_.empty() && entries_.size() >= slots_at_next_sweep_) sweep();
  Entry entry{.waypoints = std::move(waypoints)};
  entry.on_device.emplace(routes_.backend()).assign(entry.waypoints);
  kernels::Route route{.waypoints = entry.on_device->span(), .unit_size = unit_size_};
  route.group = kernels::group_of(kernels::centre_of(entry.waypoints.back().cell) + route.offset());
  route.path_hash = static_cast<int>(XXH3_64bits(entry.waypoints.data(), route.waypoints.size_bytes()));
  const std::uint32_t slot = take_slot(std::move(entry));
  write(slot, route);
  return slot;
}

std::uint32_t RouteTable::take_slot(Entry entry) {
  if (free_slots_.empty()) {
    routes_.extend(entries_.size() + 1);
    entries_.emplace_back();
    free_slots_.push_back(static_cast<std::uint32_t>(entries_.size() - 1));
  }
  const std::uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  entries_[slot] = std::move(entry);
  entries_[slot].turn = ++turns_;
  return slot;
}

void RouteTable::write(std::uint32_t slot, const kernels::Route& route) {
  routes_.backend().copy({kernels::Transfer::to_device, routes_.data() + slot, &route, sizeof route});
}

void RouteTable::refresh(std::uint32_t slot) {
  Entry& entry = entries_[slot];
  const FlowState& field = *entry.field;
  static_cast<void>(field.oriented());
  const std::pair now{field.revision, field.costs->version()};
  if (now == entry.seen) return;
  if (now.first != entry.seen.first) entry.group = group_of_field(field);
  write(slot, {.field = field.field(), .unit_size = field.costs->mover.unit_size, .group = entry.group});
  changed_ = changed_ || entry.seen.first != 0;
  entry.seen = now;
}

bool RouteTable::refresh() {
  // A field that nobody follows any more may be in any state.
  if (std::ranges::any_of(field_slots_, [&](std::uint32_t slot) { return !entries_[slot].field->oriented_yet; }))
    sweep();
  for (const std::uint32_t slot : field_slots_) refresh(slot);
  return std::exchange(changed_, false);
}

void RouteTable::repair_fields() {
  const auto stale = [&](std::uint32_t slot) { return entries_[slot].field->stale(); };
  if (std::ranges::none_of(field_slots_, stale)) return;
  sweep();
  std::vector<FlowField> fields;
  for (const std::uint32_t slot : field_slots_) fields.push_back(Access::make<FlowField>(entries_[slot].field));
  wf::repair_fields(std::vector<std::reference_wrapper<FlowField>>(fields.begin(), fields.end()));
}

void RouteTable::sweep() {
  if (swept_ || entries_.empty()) return;
  Buffer<std::int32_t> marks(routes_.backend(), entries_.size());
  marks.fill_bytes(0);
  routes_.backend().for_each(agents_.all().size(), kernels::MarkRoutesInUse{agents_.all().data(), marks.data()});
  std::vector<std::int32_t> followed(entries_.size());
  marks.read(followed);

  free_slots_.reserve(entries_.size());
  free_slots_.clear();
  std::erase_if(field_slots_, [&](std::uint32_t slot) { return followed[slot] == 0; });
  for (std::uint32_t slot = 0; slot < entries_.size(); ++slot) {
    if (followed[slot] != 0) continue;
    entries_[slot] = {};
    free_slots_.push_back(slot);
  }
  // A sweep reads every agent, so the larger the crowd, the more paths may come before the next.
  slots_at_next_sweep_ = 2 * (entries_.size() - free_slots_.size()) + agents_.size() / 256 + 8;
  swept_ = true;
}

std::vector<std::uint32_t> RouteTable::in_use() {
  swept_ = false;  // An order that failed may have left a route.
  sweep();
  std::vector<std::uint32_t> slots;
  for (std::uint32_t slot = 0; slot < entries_.size(); ++slot) {
    if (entries_[slot].turn != 0) slots.push_back(slot);
  }
  std::ranges::sort(slots, {}, [&](std::uint32_t slot) {
    return std::pair{!entries_[slot].field, entries_[slot].turn};
  });
  return slots;
}

}  // namespace wf::detail
