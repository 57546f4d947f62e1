/* The C API, in C99. It follows the C++ classes, whose headers have the details.
 *
 * Status.  A call that can fail returns a `wf_status`, and `wf_message` then says why. No exception leaves it.
 * Handles. A `create` call writes a handle through its last argument, or null if it fails. Each goes to its `destroy`
 *          once, in any order; null is allowed there.
 * Buffers. You own them all. Grids are row by row: cell (x, y) is `[y * width + x]`. A call is given the room in
 *          elements, and returns `WF_NO_ROOM` if that is too little. Any count that it reports is set all the same.
 * Options. Zeros, or a null pointer, give the defaults. `reserved` must be 0, or the call returns `WF_BAD_INPUT`.
 * Growth.  No struct changes its size or layout. A new option takes part of a `reserved`, and a new call takes a new
 *          struct. docs/compatibility.md has the promises.
 * Threads. The handles of one device take one call at a time. Snapshots, a finder's searches, a service and the
 *          updates of a live layer may be used from any thread at any time.
 */
#pragma once

// NOLINTBEGIN(modernize-deprecated-headers, modernize-use-using, modernize-redundant-void-arg): this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "warfield/export.h"
#include "warfield/version.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t wf_status;
enum {
  WF_OK = 0,
  WF_BAD_INPUT = 1, /* A bad argument or file. Nothing has changed. */
  WF_DEVICE_FAILED = 2,
  WF_DISK_FAILED = 3,
  WF_NO_MEMORY = 4,
  WF_NO_ROOM = 5,
  WF_FAILED = 6 /* Anything else, such as a thread that could not be started. */
};

/* Why this thread's last failed call failed, in UTF-8. Valid until its next one fails. */
WARFIELD_API const char* wf_message(void);
/* The loaded library's "major.minor.patch". `WF_VERSION` is the version of the headers. */
WARFIELD_API const char* wf_version(void);

#define WF_WALL 0
#define WF_CELL_DISTANCE 140
#define WF_NO_DISTANCE UINT32_MAX
#define WF_ARRIVED 8
#define WF_NO_DIRECTION 255

typedef struct wf_cell {
  int32_t x, y;
} wf_cell;

typedef struct wf_size {
  int32_t width, height;
} wf_size;

/* ---- Devices and terrain ---- */

typedef struct wf_device wf_device;
typedef struct wf_terrain wf_terrain;

enum { WF_BEST = 0, WF_CPU = 1, WF_CUDA = 2 };

typedef struct wf_device_options {
  int32_t backend; /* WF_BEST, WF_CPU or WF_CUDA. */
  int32_t threads; /* 0 for every core. */
  int32_t gpu;
  int32_t reserved[4];
} wf_device_options;

WARFIELD_API wf_status wf_device_create(const wf_device_options* options, wf_device** device);
WARFIELD_API void wf_device_destroy(wf_device* device);
/* WF_CPU or WF_CUDA. */
WARFIELD_API wf_status wf_device_backend(const wf_device* device, int32_t* backend);

WARFIELD_API wf_status wf_terrain_create(const wf_device* device, wf_size size, const uint16_t* costs,
                                         wf_terrain** terrain);
WARFIELD_API wf_status wf_terrain_load(const wf_device* device, const char* file, wf_terrain** terrain);
WARFIELD_API wf_status wf_terrain_generate(const wf_device* device, wf_size size, uint64_t seed, wf_terrain** terrain);
WARFIELD_API void wf_terrain_destroy(wf_terrain* terrain);
WARFIELD_API wf_status wf_terrain_size(const wf_terrain* terrain, wf_size* size);
WARFIELD_API wf_status wf_terrain_read(const wf_terrain* terrain, uint16_t* costs, size_t room);
/* Gives an area a grid of costs of its size, or one cost. */
WARFIELD_API wf_status wf_terrain_edit(wf_terrain* terrain, wf_cell corner, wf_size size, const uint16_t* costs);
WARFIELD_API wf_status wf_terrain_fill(wf_terrain* terrain, wf_cell corner, wf_size size, uint16_t cost);

/* ---- Layers ---- */

/* Any layer can be read or used as a term. Every other call needs the kind of layer that its name begins with. */
typedef struct wf_layer wf_layer;

enum { WF_WALK = 0, WF_DISC = 1, WF_SQUARE = 2 };

typedef struct wf_source {
  wf_cell cell;
  int32_t strength;
  int32_t reach;
  int32_t hold;
  uint8_t spread;  /* WF_WALK, WF_DISC or WF_SQUARE. */
  uint8_t falloff; /* 0 for the straight line, or from `wf_layer_add_falloff`. */
} wf_source;

typedef struct wf_term {
  const wf_layer* layer;
  double weight;
  int32_t cap; /* 0 for none. */
} wf_term;

WARFIELD_API void wf_layer_destroy(wf_layer* layer);
WARFIELD_API wf_status wf_layer_read(const wf_layer* layer, int32_t* values, size_t room);
WARFIELD_API wf_status wf_layer_at(const wf_layer* layer, const wf_cell* cells, size_t count, int32_t* values);
/* For an influence or a live layer. */
WARFIELD_API wf_status wf_layer_add_falloff(wf_layer* layer, const int16_t* weights, size_t count, uint8_t* falloff);

WARFIELD_API wf_status wf_influence_create(const wf_terrain* terrain, wf_layer** layer);
WARFIELD_API wf_status wf_influence_spread(wf_layer* layer, const wf_source* sources, size_t count);

WARFIELD_API wf_status wf_live_create(const wf_terrain* terrain, wf_layer** layer);
WARFIELD_API wf_status wf_live_set(wf_layer* layer, uint64_t id, const wf_source* source);
WARFIELD_API wf_status wf_live_move(wf_layer* layer, uint64_t id, wf_cell to);
/* Removing a source that is not there is no error. */
WARFIELD_API wf_status wf_live_remove(wf_layer* layer, uint64_t id);
WARFIELD_API wf_status wf_live_pending(const wf_layer* layer, size_t* count);
/* SIZE_MAX applies all. */
WARFIELD_API wf_status wf_live_apply(wf_layer* layer, size_t most);

/* The balance, the tension and a difference are blends with weights of 1 and -1. */
WARFIELD_API wf_status wf_potential_create(const wf_terrain* terrain, wf_layer** layer);
WARFIELD_API wf_status wf_potential_blend(wf_layer* layer, const wf_term* terms, size_t count);
WARFIELD_API wf_status wf_potential_front(wf_layer* layer, const wf_layer* own, const wf_layer* enemy);

WARFIELD_API wf_status wf_memory_create(const wf_terrain* terrain, wf_layer** layer);
WARFIELD_API wf_status wf_memory_remember(wf_layer* layer, const wf_layer* now, double keep);

WARFIELD_API wf_status wf_forecast_create(const wf_terrain* terrain, int32_t memory_ticks, wf_layer** layer);
WARFIELD_API wf_status wf_forecast_observe(wf_layer* layer, const wf_layer* observed, int64_t tick);
WARFIELD_API wf_status wf_forecast_predict(wf_layer* layer, int32_t ticks);

/* ---- Costs and flow fields ---- */

typedef struct wf_costs wf_costs;
typedef struct wf_snapshot wf_snapshot;
typedef struct wf_flow wf_flow;
typedef struct wf_field_cache wf_field_cache;

typedef struct wf_goal {
  wf_cell cell;
  uint32_t start;
} wf_goal;

typedef struct wf_field_request {
  wf_flow* flow;
  const wf_costs* costs;
  const wf_goal* goals;
  size_t count;
} wf_field_request;

WARFIELD_API wf_status wf_costs_create(const wf_terrain* terrain, wf_costs** costs);
WARFIELD_API void wf_costs_destroy(wf_costs* costs);
WARFIELD_API wf_status wf_costs_blend(wf_costs* costs, const wf_term* terms, size_t count);
WARFIELD_API wf_status wf_costs_read(const wf_costs* costs, uint16_t* values, size_t room);

WARFIELD_API wf_status wf_snapshot_create(const wf_costs* costs, wf_snapshot** snapshot);
WARFIELD_API void wf_snapshot_destroy(wf_snapshot* snapshot);
WARFIELD_API wf_status wf_snapshot_version(const wf_snapshot* snapshot, uint64_t* version);
WARFIELD_API wf_status wf_snapshot_reachable(const wf_snapshot* snapshot, wf_cell from, wf_cell to, int32_t unit_size,
                                             bool* reachable);
WARFIELD_API wf_status wf_snapshot_in_sight(const wf_snapshot* snapshot, wf_cell from, wf_cell to, bool* in_sight);

WARFIELD_API wf_status wf_flow_create(const wf_terrain* terrain, wf_flow** flow);
WARFIELD_API void wf_flow_destroy(wf_flow* flow);
WARFIELD_API wf_status wf_flow_solve(wf_flow* flow, const wf_costs* costs, const wf_goal* goals, size_t count);
WARFIELD_API wf_status wf_solve_fields(const wf_field_request* requests, size_t count);
WARFIELD_API wf_status wf_flow_solve_retreat(wf_flow* flow, const wf_costs* costs, const wf_layer* threat,
                                             int32_t bearable);
WARFIELD_API wf_status wf_flow_stale(const wf_flow* flow, bool* stale);
WARFIELD_API wf_status wf_flow_summary(const wf_flow* flow, size_t* reached, bool* too_far);
WARFIELD_API wf_status wf_flow_steer(const wf_flow* flow, const wf_cell* positions, size_t count, uint8_t* headings);
WARFIELD_API wf_status wf_flow_distances(const wf_flow* flow, uint32_t* distances, size_t room);
WARFIELD_API wf_status wf_flow_directions(const wf_flow* flow, uint8_t* directions, size_t room);
/* The step that a direction names; {0, 0} from WF_ARRIVED up. */
WARFIELD_API wf_cell wf_step_of(uint8_t direction);

WARFIELD_API wf_status wf_field_cache_create(const wf_costs* costs, size_t capacity, wf_field_cache** cache);
WARFIELD_API void wf_field_cache_destroy(wf_field_cache* cache);
/* Makes a handle to the shared field, which can be read but not solved. */
WARFIELD_API wf_status wf_field_cache_to(wf_field_cache* cache, wf_cell goal, wf_flow** flow);

/* ---- Paths ---- */

typedef struct wf_finder wf_finder;
typedef struct wf_search wf_search;
typedef struct wf_service wf_service;

/* "No path" is one of these, and the call returns WF_OK. */
enum { WF_FOUND = 0, WF_PARTIAL = 1, WF_UNREACHABLE = 2, WF_START_BLOCKED = 3, WF_GOAL_BLOCKED = 4, WF_TOO_FAR = 5 };

/* You set `cells` and `room`, and a call sets the rest. If `cells` is null, it sets the rest but writes no cells. */
typedef struct wf_path {
  wf_cell* cells;
  size_t room;
  size_t count;
  int32_t status;
  uint32_t cost;
} wf_path;

typedef struct wf_path_options {
  int32_t unit_size;
  int32_t within;
  bool nearest;
  bool smooth;
  int32_t reserved[4];
} wf_path_options;

typedef struct wf_path_query {
  wf_cell from, to;
} wf_path_query;

typedef struct wf_service_options {
  int32_t threads;
  int32_t lockstep_ticks;
  int32_t landmarks;
  int32_t reserved[4];
} wf_service_options;

WARFIELD_API wf_status wf_finder_create(const wf_snapshot* snapshot, wf_finder** finder);
WARFIELD_API void wf_finder_destroy(wf_finder* finder);
/* These two are not thread-safe: no search may be running. */
WARFIELD_API wf_status wf_finder_use(wf_finder* finder, const wf_snapshot* snapshot);
WARFIELD_API wf_status wf_finder_prepare(wf_finder* finder, int32_t landmarks);
WARFIELD_API wf_status wf_finder_prepared(const wf_finder* finder, bool* prepared);
WARFIELD_API wf_status wf_finder_find(const wf_finder* finder, wf_cell from, wf_cell to, const wf_path_options* options,
                                      wf_path* path);
WARFIELD_API wf_status wf_finder_find_any(const wf_finder* finder, wf_cell from, const wf_cell* goals, size_t count,
                                          const wf_path_options* options, wf_path* path);
/* On WF_NO_ROOM, the paths that had room are still complete. */
WARFIELD_API wf_status wf_finder_find_many(const wf_finder* finder, const wf_path_query* queries, size_t count,
                                           const wf_path_options* options, wf_path* paths);
WARFIELD_API wf_status wf_path_exposure(const wf_path* path, const wf_layer* threat, double* total, int32_t* peak);

WARFIELD_API wf_status wf_search_create(const wf_finder* finder, wf_cell from, wf_cell to,
                                        const wf_path_options* options, wf_search** search);
WARFIELD_API void wf_search_destroy(wf_search* search);
WARFIELD_API wf_status wf_search_advance(wf_search* search, size_t cells, bool* done);
WARFIELD_API wf_status wf_search_path(const wf_search* search, wf_path* path);

WARFIELD_API wf_status wf_service_create(const wf_snapshot* snapshot, const wf_service_options* options,
                                         wf_service** service);
WARFIELD_API void wf_service_destroy(wf_service* service);
WARFIELD_API wf_status wf_service_publish(wf_service* service, const wf_snapshot* snapshot);
WARFIELD_API wf_status wf_service_request(wf_service* service, wf_cell from, wf_cell to, const wf_path_options* options,
                                          uint64_t* ticket);
/* Cancelling too late is not an error: the result must then still be taken. */
WARFIELD_API wf_status wf_service_cancel(wf_service* service, uint64_t ticket);
/* These two deliver results to the service's inbox, and report how many wait there. */
WARFIELD_API wf_status wf_service_tick(wf_service* service, size_t* waiting);
WARFIELD_API wf_status wf_service_finish(wf_service* service, size_t* waiting);
/* Takes the oldest result from the inbox. With WF_NO_ROOM it stays there. */
WARFIELD_API wf_status wf_service_take(wf_service* service, uint64_t* ticket, uint64_t* version, wf_path* path);

/* ---- Tactical questions ---- */

typedef struct wf_moment wf_moment;

typedef struct wf_spot {
  wf_cell cell; /* {-1, -1} for none. */
  int32_t value;
  uint32_t way;
} wf_spot;

typedef struct wf_reach {
  wf_cell from;
  uint32_t budget;
} wf_reach;

typedef struct wf_spot_options {
  int32_t apart;
  bool lowest;
  int32_t reserved[4];
} wf_spot_options;

typedef struct wf_shift {
  size_t won, lost, held;
} wf_shift;

/* Writes one spot for each travel range. */
WARFIELD_API wf_status wf_safest_cells(const wf_layer* threat, const wf_finder* travel, const wf_reach* reaches,
                                       size_t count, wf_spot* spots);
/* These three write `wanted` spots, best first; the second does so for each travel range in turn. */
WARFIELD_API wf_status wf_best_cells(const wf_layer* layer, const wf_spot_options* options, int32_t wanted,
                                     wf_spot* spots);
WARFIELD_API wf_status wf_best_cells_within(const wf_layer* layer, const wf_finder* travel, const wf_reach* reaches,
                                            size_t count, const wf_spot_options* options, int32_t wanted,
                                            wf_spot* spots);
/* `from` may be null. */
WARFIELD_API wf_status wf_weak_spots(const wf_layer* own, const wf_layer* enemy, const wf_cell* targets, size_t count,
                                     const wf_cell* from, int32_t apart, int32_t wanted, wf_spot* spots);

WARFIELD_API wf_status wf_moment_create(const wf_layer* const* factions, size_t count, wf_moment** moment);
WARFIELD_API void wf_moment_destroy(wf_moment* moment);
/* Makes a handle to a faction's layer in the influence snapshot. */
WARFIELD_API wf_status wf_moment_influence(const wf_moment* moment, int32_t faction, wf_layer** layer);
WARFIELD_API wf_status wf_moment_since(const wf_moment* moment, const wf_moment* earlier, wf_shift* shifts,
                                       size_t room);

/* Descriptive aliases. The exported symbols keep the names that they were released under. */
typedef wf_reach wf_travel_range;
typedef wf_moment wf_influence_snapshot;
#define wf_influence_snapshot_create wf_moment_create
#define wf_influence_snapshot_destroy wf_moment_destroy
#define wf_influence_snapshot_influence wf_moment_influence
#define wf_influence_snapshot_since wf_moment_since

/* ---- Battles, to run and to watch ---- */

typedef struct wf_battle wf_battle;

enum { WF_FREE = 0, WF_FLEEING = 1, WF_HALTED = 2, WF_ON_ERRAND = 3, WF_IN_GROUP = 4 };
enum { WF_UNDECIDED = 0, WF_ELIMINATION = 1, WF_OBJECTIVE = 2, WF_TIME_LIMIT = 3 };

typedef struct wf_unit {
  uint32_t id;
  int32_t faction, kind;
  wf_cell cell;
  int32_t health;
  bool fighting;
  uint8_t activity; /* From WF_FREE to WF_IN_GROUP. */
} wf_unit;

typedef struct wf_battle_state {
  int64_t tick;
  uint64_t hash;
  int32_t winner; /* A faction, or -1. */
  int32_t ending; /* From WF_UNDECIDED to WF_TIME_LIMIT. */
} wf_battle_state;

typedef struct wf_battle_options {
  /* 0 uses the scenario's version, or 1 if it names none. A save keeps its own version, so this must be 0 for one. */
  int32_t rules_version;
  int32_t reserved[7];
} wf_battle_options;

/* The library supports every version of the rules from 1 to this one. */
WARFIELD_API int32_t wf_latest_rules_version(void);

WARFIELD_API wf_status wf_battle_create_skirmish(const wf_terrain* terrain, int32_t units, uint64_t seed,
                                                 wf_battle** battle);
/* From a scenario or from a save. */
WARFIELD_API wf_status wf_battle_open(const wf_device* device, const char* file, wf_battle** battle);
/* The same two with options. */
WARFIELD_API wf_status wf_battle_create_skirmish_with(const wf_terrain* terrain, int32_t units, uint64_t seed,
                                                      const wf_battle_options* options, wf_battle** battle);
WARFIELD_API wf_status wf_battle_open_with(const wf_device* device, const char* file, const wf_battle_options* options,
                                           wf_battle** battle);
WARFIELD_API wf_status wf_battle_rules_version(const wf_battle* battle, int32_t* version);
WARFIELD_API void wf_battle_destroy(wf_battle* battle);
WARFIELD_API wf_status wf_battle_run(wf_battle* battle, int32_t ticks);
WARFIELD_API wf_status wf_battle_read_state(const wf_battle* battle, wf_battle_state* state);
/* With null `units` it only counts them. */
WARFIELD_API wf_status wf_battle_units(const wf_battle* battle, wf_unit* units, size_t room, size_t* count);
WARFIELD_API wf_status wf_battle_save(const wf_battle* battle, const char* file);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-deprecated-headers, modernize-use-using, modernize-redundant-void-arg)
