#include <atomic>
#include <deque>
#include <mutex>

#include "host/c/boundary.hpp"

using namespace wf;
using namespace wf::c;

struct wf_search {
  PathSearch it;
};
struct wf_service {
  PathService it;
  mutable std::mutex mutex{};  ///< Guards the inbox.
  std::deque<PathResult> inbox{};
  std::atomic<Ticket> failed_ticket{0};
};

namespace {

static_assert(PathStatus{WF_PARTIAL} == PathStatus::partial && PathStatus{WF_UNREACHABLE} == PathStatus::unreachable &&
              PathStatus{WF_GOAL_BLOCKED} == PathStatus::goal_blocked && PathStatus{WF_TOO_FAR} == PathStatus::too_far);

PathOptions options_of(const wf_path_options* options) {
  const wf_path_options asked = checked_options(options, "wf_path_options");
  return {asked.unit_size == 0 ? 1 : asked.unit_size, asked.within, asked.nearest, asked.smooth};
}

/// Writes every path that has room before it throws for one that does not.
void write(std::span<const Path> paths, wf_path* out) {
  const wf_path* cramped = nullptr;
  for (const Path& path : paths) {
    wf_path& to = given(out++, "the path");
    to = {to.cells, to.room, path.cells.size(), static_cast<int32_t>(path.status), path.cost};
    if (to.cells == nullptr) continue;
    if (to.count <= to.room) {
      std::ranges::transform(path.cells, to.cells, to_c);
    } else {
      cramped = &to;
    }
  }
  if (cramped != nullptr) throw NoRoom(cramped->count, cramped->room);
}

void write(const Path& path, wf_path* out) { write({&path, 1}, out); }

wf_status deliver(wf_service* service, std::vector<PathResult> (PathService::*results)(), size_t* waiting) {
  return guard([&] {
    size_t& count = WF_GIVEN(waiting);
    std::vector<PathResult> due;
    try {
      due = (WF_GIVEN(service).it.*results)();
    } catch (const SearchError& error) {
      service->failed_ticket = error.ticket();
      throw;
    }
    const std::lock_guard lock(service->mutex);
    std::ranges::move(due, std::back_inserter(service->inbox));
    count = service->inbox.size();
  });
}

/// Call it under the service's lock.
void write_oldest(const wf_service& service, uint64_t* ticket, uint64_t* version, wf_path* path) {
  if (service.inbox.empty()) throw Error("no result waits in the service's inbox");
  const PathResult& result = service.inbox.front();
  WF_GIVEN(ticket) = result.ticket;
  WF_GIVEN(version) = result.version;
  write(result.path, path);
}

}  // namespace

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

wf_status wf_finder_find_any(const wf_finder* finder, wf_cell from, const wf_cell* goals, size_t count,
                             const wf_path_options* options, wf_path* path) {
  return guard([&] {
    write(WF_GIVEN(finder).it.find_any(from_c(from), array<const Cell>(goals, count, "goals"), options_of(options)),
          path);
  });
}

wf_status wf_finder_find_many(const wf_finder* finder, const wf_path_query* queries, size_t count,
                              const wf_path_options* options, wf_path* paths) {
  return guard([&] {
    write(WF_GIVEN(finder).it.find(array<const PathQuery>(queries, count, "queries"), options_of(options)), paths);
  });
}

wf_status wf_path_exposure(const wf_path* path, const wf_layer* threat, double* total, int32_t* peak) {
  return guard([&] {
    if (checked_count(WF_GIVEN(path).count, "the path's cells") > path->room) throw NoRoom(path->count, path->room);
    const auto cells = array<const Cell>(path->cells, path->count, "the path's cells");
    const Exposure found =
        exposure({PathStatus::found, path->cost, {cells.begin(), cells.end()}}, layer_of(WF_GIVEN(threat)));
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
  return guard([&] { write(WF_GIVEN(search).it.path(), path); });
}

wf_status wf_service_create(const wf_snapshot* snapshot, const wf_service_options* options, wf_service** service) {
  return create(service, [&] {
    const wf_service_options asked = checked_options(options, "wf_service_options");
    return PathService(WF_GIVEN(snapshot).it,
                       {asked.threads == 0 ? 1 : asked.threads, asked.lockstep_ticks, asked.landmarks});
  });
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
  return guard([&] { WF_GIVEN(ticket) = WF_GIVEN(service).failed_ticket; });
}

wf_status wf_service_peek(const wf_service* service, uint64_t* ticket, uint64_t* version, wf_path* path) {
  return guard([&] {
    const std::lock_guard lock(WF_GIVEN(service).mutex);
    write_oldest(*service, ticket, version, path);
  });
}

wf_status wf_service_take(wf_service* service, uint64_t* ticket, uint64_t* version, wf_path* path) {
  return guard([&] {
    const std::lock_guard lock(WF_GIVEN(service).mutex);
    write_oldest(*service, ticket, version, path);
    service->inbox.pop_front();
  });
}
