#include "host/c/service.hpp"

using namespace wf;
using namespace wf::c;

struct wf_search {
  PathSearch it;
};
struct wf_service {
  PathService it;
  Inbox<PathResult> inbox{};
};

namespace {

static_assert(PathStatus{WF_PARTIAL} == PathStatus::partial && PathStatus{WF_UNREACHABLE} == PathStatus::unreachable &&
              PathStatus{WF_GOAL_BLOCKED} == PathStatus::goal_blocked && PathStatus{WF_TOO_FAR} == PathStatus::too_far);

PathOptions options_of(const wf_path_options* options) {
  const wf_path_options asked = checked_options(options, "wf_path_options");
  return {asked.unit_size == 0 ? 1 : asked.unit_size, asked.within,   asked.nearest, asked.smooth,
          footprint_if_given(asked.footprint),        asked.tolerance};
}

// A path is written to a `wf_path` or to a `wf_linked_path`, which is the `Out` of the templates.

void check_can_hold(const wf_path& out, const Path& path) {
  if (out.cells != nullptr && !path.links.empty())
    throw Error("the path takes a link, which a wf_path cannot hold: use the call that ends in _linked");
}
void check_can_hold(const wf_linked_path& out, const Path& /*path*/) { checked_options(&out, "wf_linked_path"); }

/// The buffer that was too small, if any was.
struct Shortage {
  size_t needed = 0;
  size_t room = 0;
};

template <class Record, class T>
void write_if_room(const std::vector<Record>& records, T* out, size_t room, auto convert, Shortage& shortage) {
  if (out == nullptr) return;
  if (records.size() <= room) {
    std::ranges::transform(records, out, convert);
  } else {
    shortage = {records.size(), room};
  }
}

void write_one(const Path& path, wf_path& out, Shortage& shortage) {
  out = {out.cells, out.room, path.cells.size(), static_cast<int32_t>(path.status), path.cost};
  write_if_room(path.cells, out.cells, out.room, to_c, shortage);
}

void write_one(const Path& path, wf_linked_path& out, Shortage& shortage) {
  out.link_count = path.links.size();
  write_if_room(path.links, out.links, out.link_room, crossing_to_c, shortage);
  write_one(path, out.path, shortage);
}

/// Writes every path that has room before it throws for one that does not.
template <class Out>
void write_paths(std::span<const Path> paths, Out* first) {
  const auto out = array<Out>(first, paths.size(), "the path");
  for (size_t i = 0; i < paths.size(); ++i) check_can_hold(out[i], paths[i]);
  Shortage shortage;
  for (size_t i = 0; i < paths.size(); ++i) write_one(paths[i], out[i], shortage);
  if (shortage.needed > 0) throw NoRoom(shortage.needed, shortage.room);
}

template <class Out>
void write_path(const Path& path, Out* out) {
  write_paths({&path, 1}, out);
}

template <class Out>
wf_status find_any(const wf_finder* finder, wf_cell from, const wf_cell* goals, size_t count,
                   const wf_path_options* options, Out* path) {
  return guard([&] {
    write_path(
        WF_GIVEN(finder).it.find_any(from_c(from), array<const Cell>(goals, count, "goals"), options_of(options)),
        path);
  });
}

template <class Out>
wf_status find_many(const wf_finder* finder, const wf_path_query* queries, size_t count, const wf_path_options* options,
                    Out* paths) {
  return guard([&] {
    write_paths(WF_GIVEN(finder).it.find(array<const PathQuery>(queries, count, "queries"), options_of(options)),
                paths);
  });
}

/// A function that writes a service's result to these places.
template <class Out>
auto result_writer(uint64_t* ticket, uint64_t* version, Out* path) {
  return [=](const PathResult& result) {
    WF_GIVEN(ticket) = result.ticket;
    WF_GIVEN(version) = result.version;
    write_path(result.path, path);
  };
}

/// The elements that an earlier call wrote to a buffer.
template <class As, class T>
std::span<const As> written(const T* data, size_t count, size_t room, const char* name) {
  if (checked_count(count, name) > room) throw NoRoom(count, room);
  return array<const As>(data, count, name);
}

}  // namespace

Path wf::c::path_of(const wf_linked_path* path) {
  const wf_linked_path asked = checked_options(&WF_GIVEN(path), "wf_linked_path");
  const auto cells = written<Cell>(asked.path.cells, asked.path.count, asked.path.room, "the path's cells");
  const auto links = written<wf_crossing>(asked.links, asked.link_count, asked.link_room, "the path's links");
  Path converted{PathStatus::found, asked.path.cost, {cells.begin(), cells.end()}};
  for (const wf_crossing& it : links) converted.links.push_back({it.link, from_c(it.from), from_c(it.to)});
  return converted;
}

wf_status wf_finder_create(const wf_snapshot* snapshot, wf_finder** finder) {
  return create(finder, [&] { return PathFinder(WF_GIVEN(snapshot).it); });
}

void wf_finder_destroy(wf_finder* finder) { delete finder; }

wf_status wf_finder_use(wf_finder* finder, const wf_snapshot* snapshot) {
  return guard([&] { WF_GIVEN(finder).it.use(WF_GIVEN(snapshot).it); });
}

wf_status wf_finder_prepare(wf_finder* finder, int32_t landmarks) {
  return guard([&] { WF_GIVEN(finder).it.prepare(landmarks); });
}

wf_status wf_finder_prepared(const wf_finder* finder, bool* prepared) {
  return guard([&] { WF_GIVEN(prepared) = WF_GIVEN(finder).it.prepared(); });
}

wf_status wf_finder_find(const wf_finder* finder, wf_cell from, wf_cell to, const wf_path_options* options,
                         wf_path* path) {
  return wf_finder_find_any(finder, from, &to, 1, options, path);
}

wf_status wf_finder_find_linked(const wf_finder* finder, wf_cell from, wf_cell to, const wf_path_options* options,
                                wf_linked_path* path) {
  return wf_finder_find_any_linked(finder, from, &to, 1, options, path);
}

wf_status wf_finder_find_any(const wf_finder* finder, wf_cell from, const wf_cell* goals, size_t count,
                             const wf_path_options* options, wf_path* path) {
  return find_any(finder, from, goals, count, options, path);
}

wf_status wf_finder_find_any_linked(const wf_finder* finder, wf_cell from, const wf_cell* goals, size_t count,
                                    const wf_path_options* options, wf_linked_path* path) {
  return find_any(finder, from, goals, count, options, path);
}

wf_status wf_finder_find_many(const wf_finder* finder, const wf_path_query* queries, size_t count,
                              const wf_path_options* options, wf_path* paths) {
  return find_many(finder, queries, count, options, paths);
}

wf_status wf_finder_find_many_linked(const wf_finder* finder, const wf_path_query* queries, size_t count,
                                     const wf_path_options* options, wf_linked_path* paths) {
  return find_many(finder, queries, count, options, paths);
}

wf_status wf_path_exposure(const wf_path* path, const wf_layer* threat, double* total, int32_t* peak) {
  if (path == nullptr) return wf_path_exposure_linked(nullptr, threat, total, peak);
  const wf_linked_path without_links{*path, nullptr, 0, 0, {}};
  return wf_path_exposure_linked(&without_links, threat, total, peak);
}

wf_status wf_path_exposure_linked(const wf_linked_path* path, const wf_layer* threat, double* total, int32_t* peak) {
  return guard([&] {
    const Path converted = path_of(path);
    const Exposure found = exposure(converted, layer_of(WF_GIVEN(threat)));
    WF_GIVEN(total) = found.total;
    WF_GIVEN(peak) = found.peak;
  });
}

wf_status wf_search_create(const wf_finder* finder, wf_cell from, wf_cell to, const wf_path_options* options,
                           wf_search** search) {
  return create(search, [&] { return WF_GIVEN(finder).it.begin(from_c(from), from_c(to), options_of(options)); });
}

void wf_search_destroy(wf_search* search) { delete search; }

wf_status wf_search_advance(wf_search* search, size_t cells, bool* done) {
  return guard([&] {
    bool& is_done = WF_GIVEN(done);
    is_done = WF_GIVEN(search).it.advance(cells);
  });
}

wf_status wf_search_path(const wf_search* search, wf_path* path) {
  return guard([&] { write_path(WF_GIVEN(search).it.path(), path); });
}

wf_status wf_search_path_linked(const wf_search* search, wf_linked_path* path) {
  return guard([&] { write_path(WF_GIVEN(search).it.path(), path); });
}

wf_status wf_service_create(const wf_snapshot* snapshot, const wf_service_options* options, wf_service** service) {
  return create(service, [&] { return PathService(WF_GIVEN(snapshot).it, service_options_of(options)); });
}

void wf_service_destroy(wf_service* service) { delete service; }

wf_status wf_service_publish(wf_service* service, const wf_snapshot* snapshot) {
  return guard([&] { WF_GIVEN(service).it.publish(WF_GIVEN(snapshot).it); });
}

wf_status wf_service_request(wf_service* service, wf_cell from, wf_cell to, const wf_path_options* options,
                             uint64_t* ticket) {
  return guard([&] {
    uint64_t& number = WF_GIVEN(ticket);
    number = WF_GIVEN(service).it.request(from_c(from), from_c(to), options_of(options));
  });
}

wf_status wf_service_cancel(wf_service* service, uint64_t ticket) {
  return guard([&] { WF_GIVEN(service).it.cancel(ticket); });
}

wf_status wf_service_tick(wf_service* service, size_t* waiting) {
  return deliver(service, &PathService::tick, waiting);
}
wf_status wf_service_finish(wf_service* service, size_t* waiting) {
  return deliver(service, &PathService::finish, waiting);
}

wf_status wf_service_failed_ticket(const wf_service* service, uint64_t* ticket) {
  return guard([&] { WF_GIVEN(ticket) = WF_GIVEN(service).inbox.failed_ticket(); });
}

wf_status wf_service_peek(const wf_service* service, uint64_t* ticket, uint64_t* version, wf_path* path) {
  return guard([&] { WF_GIVEN(service).inbox.peek(result_writer(ticket, version, path)); });
}

wf_status wf_service_peek_linked(const wf_service* service, uint64_t* ticket, uint64_t* version, wf_linked_path* path) {
  return guard([&] { WF_GIVEN(service).inbox.peek(result_writer(ticket, version, path)); });
}

wf_status wf_service_take(wf_service* service, uint64_t* ticket, uint64_t* version, wf_path* path) {
  return guard([&] { WF_GIVEN(service).inbox.take(result_writer(ticket, version, path)); });
}

wf_status wf_service_take_linked(wf_service* service, uint64_t* ticket, uint64_t* version, wf_linked_path* path) {
  return guard([&] { WF_GIVEN(service).inbox.take(result_writer(ticket, version, path)); });
}
