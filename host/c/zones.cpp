#include "host/c/boundary.hpp"

using namespace wf;
using namespace wf::c;

struct wf_zones {
  Zones it;
};

namespace {

static_assert(WF_NO_ZONE == kNoZone);

ZoneOptions options_of(const wf_zone_options* options) {
  const wf_zone_options asked = checked_options(options, "wf_zone_options");
  ZoneOptions converted;
  if (asked.choke_ratio != 0) converted.choke_ratio = asked.choke_ratio;
  if (asked.min_area != 0) converted.min_area = asked.min_area;
  if (asked.max_width != 0) converted.max_width = asked.max_width;
  if (asked.clutter_size != 0) converted.clutter_size = asked.clutter_size == -1 ? 0 : asked.clutter_size;
  return converted;
}

/// One list of each record, end to end.
template <class Record, class T>
std::vector<T> end_to_end(const std::vector<Record>& records, std::vector<T> Record::*list) {
  std::vector<T> all;
  for (const Record& record : records) all.insert(all.end(), (record.*list).begin(), (record.*list).end());
  return all;
}

/// Where the next of such lists lies.
wf_slice next_slice(wf_slice& last, size_t count) { return last = {last.first + last.count, count}; }

}  // namespace

wf_status wf_zones_create(const wf_costs* costs, const wf_zone_options* options, wf_zones** zones) {
  return create(zones, [&] { return Zones(WF_GIVEN(costs).it, options_of(options)); });
}

wf_status wf_zones_create_from_snapshot(const wf_snapshot* snapshot, const wf_zone_options* options, wf_zones** zones) {
  return create(zones, [&] { return Zones(WF_GIVEN(snapshot).it, options_of(options)); });
}

void wf_zones_destroy(wf_zones* zones) { delete zones; }

wf_status wf_zones_version(const wf_zones* zones, uint64_t* version) {
  return guard([&] { WF_GIVEN(version) = WF_GIVEN(zones).it.version(); });
}

wf_status wf_zones_list(const wf_zones* zones, wf_zone* list, size_t room, size_t* count) {
  return guard([&] {
    wf_slice neighbours{};
    write_list(WF_GIVEN(zones).it.zones(), list, room, count, [&](const Zone& zone) {
      const wf_area bounds{to_c(zone.bounds.corner), {zone.bounds.size.width, zone.bounds.size.height}};
      return wf_zone{to_c(zone.centre), zone.area, bounds, next_slice(neighbours, zone.neighbours.size()), {}};
    });
  });
}

wf_status wf_zones_neighbours(const wf_zones* zones, int32_t* neighbours, size_t room, size_t* count) {
  return guard([&] {
    write_list(end_to_end(WF_GIVEN(zones).it.zones(), &Zone::neighbours), neighbours, room, count, std::identity());
  });
}

wf_status wf_zones_chokes(const wf_zones* zones, wf_choke* chokes, size_t room, size_t* count) {
  return guard([&] {
    wf_slice cells{};
    write_list(WF_GIVEN(zones).it.chokes(), chokes, room, count, [&](const Choke& choke) {
      return wf_choke{{choke.zones[0], choke.zones[1]},
                      {to_c(choke.ends[0]), to_c(choke.ends[1])},
                      to_c(choke.middle),
                      choke.width,
                      next_slice(cells, choke.cells.size()),
                      {}};
    });
  });
}

wf_status wf_zones_choke_cells(const wf_zones* zones, wf_cell* cells, size_t room, size_t* count) {
  return guard([&] { write_list(end_to_end(WF_GIVEN(zones).it.chokes(), &Choke::cells), cells, room, count, to_c); });
}

wf_status wf_zones_links(const wf_zones* zones, wf_zone_link* links, size_t room, size_t* count) {
  return guard([&] {
    write_list(WF_GIVEN(zones).it.links(), links, room, count, [](const ZoneLink& link) {
      return wf_zone_link{crossing_to_c(link.crossing), link.from, link.to};
    });
  });
}

wf_status wf_zones_interior(const wf_zones* zones, int32_t zone, wf_cell* cells, size_t room, size_t* count) {
  return guard([&] { write_list(WF_GIVEN(zones).it.interior(zone), cells, room, count, to_c); });
}

wf_status wf_zones_labels(const wf_zones* zones, int32_t* labels, size_t room) {
  return guard([&] { WF_GIVEN(zones).it.labels(buffer(labels, room, WF_GIVEN(zones).it.size().cells())); });
}

wf_status wf_zones_clearance(const wf_zones* zones, float* clearance, size_t room) {
  return guard([&] { WF_GIVEN(zones).it.clearance(buffer(clearance, room, WF_GIVEN(zones).it.size().cells())); });
}

wf_status wf_zones_at(const wf_zones* zones, const wf_cell* cells, size_t count, int32_t* labels) {
  return guard(
      [&] { copy_out<ZoneId>(WF_GIVEN(zones).it.zones_at(array<const Cell>(cells, count, "cells")), labels, count); });
}

wf_status wf_zones_chokes_on(const wf_zones* zones, const wf_linked_path* path, int32_t* chokes, size_t room,
                             size_t* count) {
  return guard([&] { write_list(WF_GIVEN(zones).it.chokes_on(path_of(path)), chokes, room, count, std::identity()); });
}

wf_status wf_zones_strength(const wf_zones* zones, const wf_layer* influence, int64_t* sums, size_t room) {
  return guard([&] { copy_out<int64_t>(WF_GIVEN(zones).it.strength(layer_of(WF_GIVEN(influence))), sums, room); });
}

wf_status wf_zones_unit_strength(const wf_zones* zones, const wf_cell* units, const int32_t* strengths, size_t count,
                                 int64_t* sums, size_t room) {
  return guard([&] {
    const auto cells = array<const Cell>(units, count, "units");
    const auto each = array<const int32_t>(strengths, strengths != nullptr ? count : 0, "strengths");
    copy_out<int64_t>(WF_GIVEN(zones).it.strength(cells, each), sums, room);
  });
}

wf_status wf_zones_seal(const wf_zones* zones, const wf_cell* from, size_t from_count, const wf_cell* to,
                        size_t to_count, bool* possible, wf_cell* cells, size_t room, size_t* count) {
  return guard([&] {
    const auto seal =
        WF_GIVEN(zones).it.seal(array<const Cell>(from, from_count, "from"), array<const Cell>(to, to_count, "to"));
    WF_GIVEN(possible) = seal.has_value();
    write_list(seal.value_or(std::vector<Cell>()), cells, room, count, to_c);
  });
}
