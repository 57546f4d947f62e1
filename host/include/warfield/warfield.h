/* The C API, in C99. It follows the C++ classes, whose headers have the details.
 *
 * Status.  A call that can fail returns a `wf_status`, and `wf_message` then says why. No exception leaves it.
 * Handles. A `create` call writes a handle through its last argument, or null if it fails. Each goes to its `destroy`
 *          once, in any order; null is allowed there.
 * Buffers. You own them all. Grids are row by row: cell (x, y) is `[y * width + x]`. A call is given the room in
 *          elements, and returns `WF_NO_ROOM` if that is too little. Any count that it reports is set all the same.
 * Counts.  A count of elements past its limit, which is 16,000,000 unless a lower one is stated, is `WF_BAD_INPUT`
 *          before any element is read.
 * Options. Zeros, or a null pointer, give the defaults. `reserved` must be 0, or the call returns `WF_BAD_INPUT`.
 * Growth.  No struct changes its size or layout. A new option takes part of a `reserved`, and a new call takes a new
 *          struct. docs/compatibility.md has the promises.
 * Threads. Any thread may make a call at any time. Calls on the handles of one device take turns; those on snapshots,
 *          a finder's searches, a service and the updates of a live layer run side by side. These need the handle to
 *          themselves: every `destroy`, `wf_finder_use`, `wf_finder_prepare`, the calls on a `wf_search` or a
 *          `wf_array`, and `wf_layer_add_falloff` on a live layer.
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
  WF_FAILED = 6, /* Anything else, such as a thread that could not be started. */
  WF_REFUSED = 7 /* A battle does not accept the order. Nothing has changed. */
};

/* Why this thread's last failed call failed, in UTF-8. Valid until its next one fails. */
WARFIELD_API const char* wf_message(void);
/* The loaded library's "major.minor.patch". `WF_VERSION` is the version of the headers. */
WARFIELD_API const char* wf_version(void);

#define WF_WALL 0
#define WF_CELL_DISTANCE 140
#define WF_NO_DISTANCE UINT32_MAX
#define WF_ARRIVED 8
#define WF_TAKE_LINK 9
#define WF_NO_DIRECTION 255
#define WF_NO_LINK 0

typedef struct wf_cell {
  int32_t x, y;
} wf_cell;

typedef struct wf_size {
  int32_t width, height;
} wf_size;

typedef struct wf_area {
  wf_cell corner; /* Its top left cell. */
  wf_size size;
} wf_area;

/* A position or a heading, in cells. Cell (x, y) covers the positions from (x, y) up to (x + 1, y + 1). */
typedef struct wf_vec2 {
  float x, y;
} wf_vec2;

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
/* These two texts last as long as the handle. The second says why WF_BEST chose the CPU, and is otherwise empty. */
WARFIELD_API wf_status wf_device_name(const wf_device* device, const char** name);
WARFIELD_API wf_status wf_device_fallback_reason(const wf_device* device, const char** reason);

enum { WF_UNSTATED = 0, WF_PRESENT = 1, WF_ABSENT = 2 };
#define WF_NO_THRESHOLD (-1)

/* What a map's file does not say itself. An option that is set but does not apply to the file's format is an error. */
typedef struct wf_map_options {
  double scale;           /* Multiplies each cost, which may then be fractional; 0 for none. */
  int32_t header_row;     /* CSV and TSV grids: WF_UNSTATED, WF_PRESENT or WF_ABSENT. */
  int32_t index_column;   /* The same. */
  int32_t wall_threshold; /* Pictures: a grey below it is a wall; 0 for the default, WF_NO_THRESHOLD for none. */
  bool invert;            /* Pictures: white is a wall. */
  bool grey_as_cost;      /* Pictures: the grey itself is the cost. */
  uint16_t unknown_cost;  /* ROS maps: the cost of unknown space, before `scale`. */
  const char* const* wall_layers; /* Tiled maps: the names of the layers whose tiles are walls. */
  size_t wall_layer_count;
  const uint32_t* wall_tiles; /* Tiled maps: the ids of the tiles that are walls. */
  size_t wall_tile_count;
  int32_t reserved[12];
} wf_map_options;

WARFIELD_API wf_status wf_terrain_create(const wf_device* device, wf_size size, const uint16_t* costs,
                                         wf_terrain** terrain);
/* Each cost is multiplied by `scale` and rounded, but never to a wall; 0 and infinity are walls. With a `scale` of 0
 * the costs must be whole. */
WARFIELD_API wf_status wf_terrain_create_scaled(const wf_device* device, wf_size size, const float* costs, double scale,
                                                wf_terrain** terrain);
WARFIELD_API wf_status wf_terrain_load(const wf_device* device, const char* file, wf_terrain** terrain);
WARFIELD_API wf_status wf_terrain_load_with(const wf_device* device, const char* file, const wf_map_options* options,
                                            wf_terrain** terrain);
WARFIELD_API wf_status wf_terrain_generate(const wf_device* device, wf_size size, uint64_t seed, wf_terrain** terrain);
WARFIELD_API void wf_terrain_destroy(wf_terrain* terrain);
WARFIELD_API wf_status wf_terrain_size(const wf_terrain* terrain, wf_size* size);
WARFIELD_API wf_status wf_terrain_read(const wf_terrain* terrain, uint16_t* costs, size_t room);
/* Gives an area a grid of costs of its size, or one cost. */
WARFIELD_API wf_status wf_terrain_edit(wf_terrain* terrain, wf_cell corner, wf_size size, const uint16_t* costs);
WARFIELD_API wf_status wf_terrain_fill(wf_terrain* terrain, wf_cell corner, wf_size size, uint16_t cost);

/* The same three for the cells' surfaces, which start as 0 and matter only to a `wf_mover` that lists them. */
WARFIELD_API wf_status wf_terrain_read_surface(const wf_terrain* terrain, uint8_t* surface, size_t room);
WARFIELD_API wf_status wf_terrain_edit_surface(wf_terrain* terrain, wf_cell corner, wf_size size,
                                               const uint8_t* surface);
WARFIELD_API wf_status wf_terrain_fill_surface(wf_terrain* terrain, wf_cell corner, wf_size size, uint8_t surface);

/* The same three for the heights of the cells, which start as 0. */
WARFIELD_API wf_status wf_terrain_read_elevation(const wf_terrain* terrain, uint16_t* elevation, size_t room);
WARFIELD_API wf_status wf_terrain_edit_elevation(wf_terrain* terrain, wf_cell corner, wf_size size,
                                                 const uint16_t* elevation);
WARFIELD_API wf_status wf_terrain_fill_elevation(wf_terrain* terrain, wf_cell corner, wf_size size, uint16_t elevation);
/* From a picture or a .npy array of the terrain's size. Each height is multiplied by `scale`; 0 for none. */
WARFIELD_API wf_status wf_terrain_load_elevation(wf_terrain* terrain, const char* file, double scale);
/* Like `wf_terrain_generate`, with the map's elevation and opacity. */
WARFIELD_API wf_status wf_terrain_generate_landscape(const wf_device* device, wf_size size, uint64_t seed,
                                                     wf_terrain** terrain);

/* The same three for which cells block sight. Every cell starts as WF_OPAQUE_IF_WALL. */
enum { WF_CLEAR = 0, WF_OPAQUE = 1, WF_OPAQUE_IF_WALL = 2 };
WARFIELD_API wf_status wf_terrain_read_opacity(const wf_terrain* terrain, uint8_t* opacity, size_t room);
WARFIELD_API wf_status wf_terrain_edit_opacity(wf_terrain* terrain, wf_cell corner, wf_size size,
                                               const uint8_t* opacity);
WARFIELD_API wf_status wf_terrain_fill_opacity(wf_terrain* terrain, wf_cell corner, wf_size size, uint8_t opacity);

/* Whether a viewer on one cell sees the other, as a WF_SIGHT source would. The heights are above the ground. An
 * `eye_height` of 0 means 2, a `target_height` of 0 means the eye's, and WF_AT_GROUND means no height at all. */
enum { WF_AT_GROUND = -1 };
WARFIELD_API wf_status wf_terrain_sees(const wf_terrain* terrain, wf_cell from, wf_cell to, int32_t eye_height,
                                       int32_t target_height, bool* sees);

/* A way from one cell to another that takes no steps, such as a teleporter. */
typedef struct wf_link {
  wf_cell from, to;
  uint32_t cost; /* A distance, at least 1. */
  bool one_way;
  bool has_surface; /* If set, a mover that shuts `surface` cannot take it. */
  uint8_t surface;
  int32_t reserved[4];
} wf_link;

/* A link as a unit takes it. */
typedef struct wf_crossing {
  uint32_t link; /* Its id. */
  wf_cell from, to;
  int32_t reserved[3]; /* Written as 0. */
} wf_crossing;

WARFIELD_API wf_status wf_terrain_link(wf_terrain* terrain, const wf_link* link, uint32_t* id);
/* Removing a link that is not there is no error. */
WARFIELD_API wf_status wf_terrain_unlink(wf_terrain* terrain, uint32_t id);

/* ---- Layers ---- */

/* Any layer can be read or used as a term. Every other call needs the kind of layer that its name begins with. */
typedef struct wf_layer wf_layer;

enum { WF_WALK = 0, WF_DISC = 1, WF_SQUARE = 2, WF_SIGHT = 3 };

typedef struct wf_source {
  wf_cell cell;
  int32_t strength;
  int32_t reach;
  int32_t hold;
  uint8_t spread;  /* WF_WALK, WF_DISC, WF_SQUARE or WF_SIGHT. */
  uint8_t falloff; /* 0 for the straight line, or from `wf_layer_add_falloff`. */
} wf_source;

/* A source that covers a rectangle, such as a tower. */
typedef struct wf_area_source {
  wf_source source; /* Its cell is the footprint's top left one. */
  wf_size footprint;
  int32_t reserved[2];
} wf_area_source;

typedef struct wf_influence_options {
  bool over_walls;       /* Lets WF_DISC and WF_SQUARE sources cover walls too. */
  int32_t eye_height;    /* Of WF_SIGHT sources, as in `wf_terrain_sees`. */
  int32_t target_height; /* The same. */
  int32_t reserved[5];
} wf_influence_options;

/* A blend takes up to 16. */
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
WARFIELD_API wf_status wf_influence_create_with(const wf_terrain* terrain, const wf_influence_options* options,
                                                wf_layer** layer);
WARFIELD_API wf_status wf_influence_spread(wf_layer* layer, const wf_source* sources, size_t count);
/* The same with buildings among the sources. */
WARFIELD_API wf_status wf_influence_spread_areas(wf_layer* layer, const wf_source* sources, size_t count,
                                                 const wf_area_source* areas, size_t area_count);
/* Reads the sources of a CSV file: those of one faction, or all if `faction` is null. With null `sources` it only
 * counts them. */
WARFIELD_API wf_status wf_sources_load(const wf_terrain* terrain, const char* file, const char* faction,
                                       wf_source* sources, size_t room, size_t* count);

WARFIELD_API wf_status wf_live_create(const wf_terrain* terrain, wf_layer** layer);
WARFIELD_API wf_status wf_live_create_with(const wf_terrain* terrain, const wf_influence_options* options,
                                           wf_layer** layer);
WARFIELD_API wf_status wf_live_set(wf_layer* layer, uint64_t id, const wf_source* source);
WARFIELD_API wf_status wf_live_set_area(wf_layer* layer, uint64_t id, const wf_area_source* area);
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
/* Gives an area a grid of your own values, walls included. The other cells keep theirs. */
WARFIELD_API wf_status wf_potential_write(wf_layer* layer, wf_cell corner, wf_size size, const int32_t* values);

WARFIELD_API wf_status wf_memory_create(const wf_terrain* terrain, wf_layer** layer);
WARFIELD_API wf_status wf_memory_remember(wf_layer* layer, const wf_layer* now, double keep);

/* Fog of war: each cell holds the ticks since `seen` was last above 0 there, or WF_NEVER_SEEN. */
#define WF_NEVER_SEEN INT32_MAX
WARFIELD_API wf_status wf_fog_create(const wf_terrain* terrain, wf_layer** layer);
WARFIELD_API wf_status wf_fog_update(wf_layer* layer, const wf_layer* seen, int32_t ticks);
/* Goes back to what `wf_layer_read` gave. */
WARFIELD_API wf_status wf_fog_restore(wf_layer* layer, const int32_t* ages, size_t count);

WARFIELD_API wf_status wf_forecast_create(const wf_terrain* terrain, int32_t memory_ticks, wf_layer** layer);
WARFIELD_API wf_status wf_forecast_observe(wf_layer* layer, const wf_layer* observed, int64_t tick);
WARFIELD_API wf_status wf_forecast_predict(wf_layer* layer, int32_t ticks);

/* ---- Costs and flow fields ---- */

typedef struct wf_costs wf_costs;
typedef struct wf_snapshot wf_snapshot;
typedef struct wf_flow wf_flow;
typedef struct wf_field_cache wf_field_cache;

/* How one kind of unit sees a terrain. */
typedef struct wf_mover {
  int32_t unit_size;             /* The side of its square, in cells; 0 for 1. */
  int32_t wall_cost;             /* Added beside its walls, and less with each cell further out. */
  int32_t wall_range;            /* How many cells from a wall pay any of it; 0 for 1. */
  int32_t neighbours;            /* 4 or 8; 0 for 8. */
  const uint8_t* surfaces;       /* Up to 256 different ones. */
  const uint16_t* surface_costs; /* One for each, in place of the terrain's cost. WF_WALL shuts the surface. */
  size_t surface_count;
  bool has_default_cost; /* If not, the surfaces that are not listed keep the terrain's costs. */
  uint16_t default_cost;
  float slope_cost;   /* Added for each unit of elevation between a cell and its steepest open neighbour. */
  bool has_max_slope; /* If so, a cell with a greater slope than `max_slope` is a wall. */
  uint16_t max_slope;
  int32_t reserved[5];
} wf_mover;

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

typedef struct wf_field_options {
  wf_size footprint;         /* Makes each goal the top left cell of a rectangle of this size; {0, 0} for none. */
  const wf_size* footprints; /* None, or one for each goal, in place of `footprint`. */
  size_t footprint_count;
  const wf_cell* until; /* Stop once all these cells are reached, and `margin` further. */
  size_t until_count;
  uint32_t margin;  /* A distance: 140 to a cell. */
  int32_t within;   /* End within this many cells of a goal. A building needs at least 1. */
  bool nearest;     /* Cells that reach no goal lead as close to one as they can. */
  bool leave_walls; /* Steering points a unit inside a wall to the closest open cell. */
  int32_t reserved[9];
} wf_field_options;

/* What kind of field to make. It is fixed for the field's life. */
typedef struct wf_flow_options {
  bool any_angle; /* Distances are lengths in any direction, rather than sums of 8 steps. It needs 8 neighbours. */
  int32_t reserved[7];
} wf_flow_options;

enum { WF_FIELD_OK = 0, WF_FIELD_TOO_FAR = 1, WF_FIELD_STOPPED = 2 };

WARFIELD_API wf_status wf_costs_create(const wf_terrain* terrain, wf_costs** costs);
WARFIELD_API wf_status wf_costs_create_with(const wf_terrain* terrain, const wf_mover* mover, wf_costs** costs);
WARFIELD_API void wf_costs_destroy(wf_costs* costs);
WARFIELD_API wf_status wf_costs_blend(wf_costs* costs, const wf_term* terms, size_t count);
WARFIELD_API wf_status wf_costs_read(const wf_costs* costs, uint16_t* values, size_t room);

WARFIELD_API wf_status wf_snapshot_create(const wf_costs* costs, wf_snapshot** snapshot);
WARFIELD_API void wf_snapshot_destroy(wf_snapshot* snapshot);
WARFIELD_API wf_status wf_snapshot_version(const wf_snapshot* snapshot, uint64_t* version);
WARFIELD_API wf_status wf_snapshot_reachable(const wf_snapshot* snapshot, wf_cell from, wf_cell to, int32_t unit_size,
                                             bool* reachable);
WARFIELD_API wf_status wf_snapshot_in_sight(const wf_snapshot* snapshot, wf_cell from, wf_cell to, bool* in_sight);
/* Whether any cell of a building is in sight. Its own cells hide nothing. */
WARFIELD_API wf_status wf_snapshot_area_in_sight(const wf_snapshot* snapshot, wf_cell from, wf_area area,
                                                 bool* in_sight);
/* The closest cell on which a unit of that size can stand, or {-1, -1} for none. `reachable_from` may be null. */
WARFIELD_API wf_status wf_snapshot_nearest_open(const wf_snapshot* snapshot, wf_cell cell, int32_t unit_size,
                                                const wf_cell* reachable_from, wf_cell* nearest);

WARFIELD_API wf_status wf_flow_create(const wf_terrain* terrain, wf_flow** flow);
WARFIELD_API wf_status wf_flow_create_with(const wf_terrain* terrain, const wf_flow_options* options, wf_flow** flow);
WARFIELD_API void wf_flow_destroy(wf_flow* flow);
WARFIELD_API wf_status wf_flow_any_angle(const wf_flow* flow, bool* any_angle);
WARFIELD_API wf_status wf_flow_solve(wf_flow* flow, const wf_costs* costs, const wf_goal* goals, size_t count);
WARFIELD_API wf_status wf_solve_fields(const wf_field_request* requests, size_t count);
/* The same two with options. Unless it is null, the second's `options` has one element for each request. */
WARFIELD_API wf_status wf_flow_solve_with(wf_flow* flow, const wf_costs* costs, const wf_goal* goals, size_t count,
                                          const wf_field_options* options);
WARFIELD_API wf_status wf_solve_fields_with(const wf_field_request* requests, size_t count,
                                            const wf_field_options* options);
WARFIELD_API wf_status wf_flow_solve_retreat(wf_flow* flow, const wf_costs* costs, const wf_layer* threat,
                                             int32_t bearable);
WARFIELD_API wf_status wf_flow_stale(const wf_flow* flow, bool* stale);
/* These two give a stale field exactly what its last solve would give now. */
WARFIELD_API wf_status wf_flow_repair(wf_flow* flow);
WARFIELD_API wf_status wf_repair_fields(wf_flow* const* flows, size_t count);
WARFIELD_API wf_status wf_flow_summary(const wf_flow* flow, size_t* reached, bool* too_far);
/* From WF_FIELD_OK to WF_FIELD_STOPPED. */
WARFIELD_API wf_status wf_flow_status(const wf_flow* flow, int32_t* status);
WARFIELD_API wf_status wf_flow_goals_blocked(const wf_flow* flow, bool* blocked);
WARFIELD_API wf_status wf_flow_steer(const wf_flow* flow, const wf_cell* positions, size_t count, uint8_t* headings);
/* A unit vector for each position, or {0, 0} where steering names no step. */
WARFIELD_API wf_status wf_flow_headings(const wf_flow* flow, const wf_vec2* positions, size_t count, wf_vec2* headings);
/* The link to take at each cell whose direction is WF_TAKE_LINK. At any other it is WF_NO_LINK. */
WARFIELD_API wf_status wf_flow_link_at(const wf_flow* flow, const wf_cell* cells, size_t count, wf_crossing* crossings);
WARFIELD_API wf_status wf_flow_distance_at(const wf_flow* flow, const wf_cell* cells, size_t count,
                                           uint32_t* distances);
WARFIELD_API wf_status wf_flow_distances(const wf_flow* flow, uint32_t* distances, size_t room);
WARFIELD_API wf_status wf_flow_directions(const wf_flow* flow, uint8_t* directions, size_t room);
/* The step that a direction names; {0, 0} from WF_ARRIVED up. */
WARFIELD_API wf_cell wf_step_of(uint8_t direction);

WARFIELD_API wf_status wf_field_cache_create(const wf_costs* costs, size_t capacity, wf_field_cache** cache);
WARFIELD_API wf_status wf_field_cache_create_with(const wf_costs* costs, size_t capacity,
                                                  const wf_flow_options* options, wf_field_cache** cache);
WARFIELD_API void wf_field_cache_destroy(wf_field_cache* cache);
/* Makes a handle to the shared field, which can be read but not solved. */
WARFIELD_API wf_status wf_field_cache_to(wf_field_cache* cache, wf_cell goal, wf_flow** flow);
/* Other options make another field. `until` and `footprints` are refused. */
WARFIELD_API wf_status wf_field_cache_to_with(wf_field_cache* cache, wf_cell goal, const wf_field_options* options,
                                              wf_flow** flow);
/* The same, but a stale field is not repaired. */
WARFIELD_API wf_status wf_field_cache_to_possibly_stale(wf_field_cache* cache, wf_cell goal,
                                                        const wf_field_options* options, wf_flow** flow);
/* Repairs up to `most` stale fields, or all with SIZE_MAX, and reports how many are still stale. */
WARFIELD_API wf_status wf_field_cache_refresh(wf_field_cache* cache, size_t most, size_t* stale);

/* ---- Device memory ---- */

/* Device memory is CUDA memory on a GPU, and any memory on the CPU. A call that is given some may return before the
 * device is done with it, so keep it valid and unchanged until the stream has passed the call. */

/* The `cudaStream_t` that all work is queued on; null on the CPU. */
WARFIELD_API wf_status wf_device_stream(const wf_device* device, void** stream);
/* Waits for all queued work. */
WARFIELD_API wf_status wf_device_synchronize(const wf_device* device);

/* The calls of the same names, with the sources, goals, positions and headings in device memory. */
WARFIELD_API wf_status wf_influence_spread_on_device(wf_layer* layer, const wf_source* sources, size_t count);
WARFIELD_API wf_status wf_flow_solve_on_device(wf_flow* flow, const wf_costs* costs, const wf_goal* goals,
                                               size_t count);
WARFIELD_API wf_status wf_solve_fields_on_device(const wf_field_request* requests, size_t count);
WARFIELD_API wf_status wf_flow_steer_on_device(const wf_flow* flow, const wf_cell* positions, size_t count,
                                               uint8_t* headings);
WARFIELD_API wf_status wf_flow_headings_on_device(const wf_flow* flow, const wf_vec2* positions, size_t count,
                                                  wf_vec2* headings);
/* `areas` and `options` stay in host memory. These goals take no footprint, `within` or `nearest`. */
WARFIELD_API wf_status wf_influence_spread_areas_on_device(wf_layer* layer, const wf_source* sources, size_t count,
                                                           const wf_area_source* areas, size_t area_count);
WARFIELD_API wf_status wf_solve_fields_on_device_with(const wf_field_request* requests, size_t count,
                                                      const wf_field_options* options);
/* Cell (x, y) of the area is `values[y * pitch + x]`, in device memory. */
WARFIELD_API wf_status wf_potential_write_on_device(wf_layer* layer, wf_cell corner, wf_size size,
                                                    const int32_t* values, ptrdiff_t pitch);

/* A grid where it lies in device memory: cell (x, y) is element `y * pitch + x`, of the type that the copying call
 * writes. It is valid for as long as its handle is. Never write to it. */
typedef struct wf_device_grid {
  const void* data;
  wf_size size;
  ptrdiff_t pitch;
} wf_device_grid;

WARFIELD_API wf_status wf_layer_on_device(const wf_layer* layer, wf_device_grid* grid);
WARFIELD_API wf_status wf_costs_on_device(const wf_costs* costs, wf_device_grid* grid);
WARFIELD_API wf_status wf_flow_distances_on_device(const wf_flow* flow, wf_device_grid* grid);
/* Ask again after each solve, since the directions may be derived only when they are asked for. */
WARFIELD_API wf_status wf_flow_directions_on_device(const wf_flow* flow, wf_device_grid* grid);

/* An array that owns device memory, which grows and never shrinks. */
typedef struct wf_array wf_array;

/* Its elements. */
enum {
  WF_ARRAY_CELLS = 0,    /* wf_cell */
  WF_ARRAY_GOALS = 1,    /* wf_goal */
  WF_ARRAY_SOURCES = 2,  /* wf_source */
  WF_ARRAY_HEADINGS = 3, /* uint8_t, which also holds an agent's status */
  WF_ARRAY_VECTORS = 4,  /* wf_vec2 */
  WF_ARRAY_AGENTS = 5,   /* wf_agent */
  WF_ARRAY_IDS = 6       /* uint32_t */
};

enum {
  WF_NUMBER_BOOL = 0,
  WF_NUMBER_INT8 = 1,
  WF_NUMBER_INT16 = 2,
  WF_NUMBER_INT32 = 3,
  WF_NUMBER_INT64 = 4,
  WF_NUMBER_UINT8 = 5,
  WF_NUMBER_UINT16 = 6,
  WF_NUMBER_UINT32 = 7,
  WF_NUMBER_UINT64 = 8,
  WF_NUMBER_FLOAT16 = 9,
  WF_NUMBER_BFLOAT16 = 10,
  WF_NUMBER_FLOAT32 = 11,
  WF_NUMBER_FLOAT64 = 12
};

/* One number for each row, in device memory. */
typedef struct wf_column {
  const void* data; /* The number of row 0, aligned to its size; or null for `constant` in every row. */
  ptrdiff_t stride; /* From one row to the next, in numbers: 1 if they are contiguous. It may be 0 or negative. */
  int32_t type;     /* From WF_NUMBER_BOOL to WF_NUMBER_FLOAT64. */
  int32_t constant;
} wf_column;

/* Makes an array of `count` elements, which are not cleared. */
WARFIELD_API wf_status wf_array_create(const wf_device* device, int32_t elements, size_t count, wf_array** array);
WARFIELD_API void wf_array_destroy(wf_array* array);
/* Where the elements lie in device memory, until the array grows. */
WARFIELD_API wf_status wf_array_data(wf_array* array, void** data, size_t* count);
/* A larger count leaves all elements unspecified. */
WARFIELD_API wf_status wf_array_resize(wf_array* array, size_t count);
/* These two copy from and to host memory. The first resizes the array. */
WARFIELD_API wf_status wf_array_assign(wf_array* array, const void* values, size_t count);
WARFIELD_API wf_status wf_array_read(const wf_array* array, void* values, size_t room);
/* Fills an array of cells, goals, sources or agents with `rows` records. The `count` columns are the record's members
 * in their order, from x and y on, and any that are left out are 0. A number that is not whole is an error that names
 * its row, unless the member is a float. Blocks until the device is done. */
WARFIELD_API wf_status wf_array_pack(wf_array* array, const wf_column* columns, size_t count, size_t rows);

/* ---- Paths ---- */

typedef struct wf_finder wf_finder;
typedef struct wf_search wf_search;
typedef struct wf_service wf_service;

/* "No path" is one of these, and the call returns WF_OK. */
enum { WF_FOUND = 0, WF_PARTIAL = 1, WF_UNREACHABLE = 2, WF_START_BLOCKED = 3, WF_GOAL_BLOCKED = 4, WF_TOO_FAR = 5 };

/* You set `cells` and `room`, and a call sets the rest. If `cells` is null, it sets the rest but writes no cells.
 * It cannot hold links, so asking for the cells of a path that takes one is WF_BAD_INPUT: use a `wf_linked_path`. */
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
  wf_size footprint; /* Makes the goal the top left cell of a rectangle of this size; {0, 0} for none. */
  int32_t tolerance; /* Accepts a path that costs up to this percentage more than the cheapest; 0 to 100. */
  int32_t reserved[1];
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
/* Those two fail once for each search that has failed. This gives the last such search's ticket, or 0. */
WARFIELD_API wf_status wf_service_failed_ticket(const wf_service* service, uint64_t* ticket);
/* Takes the oldest result from the inbox, also if the path's `cells` is null. With WF_NO_ROOM it stays there. */
WARFIELD_API wf_status wf_service_take(wf_service* service, uint64_t* ticket, uint64_t* version, wf_path* path);
/* The same, but the result always stays. With null `cells` it tells the room that taking it needs. */
WARFIELD_API wf_status wf_service_peek(const wf_service* service, uint64_t* ticket, uint64_t* version, wf_path* path);

/* A path and the links that it takes, in order. Both ends of each are in the path's cells, side by side. You set
 * `links` and `link_room`, as you do `cells` and `room`. */
typedef struct wf_linked_path {
  wf_path path;
  wf_crossing* links;
  size_t link_room;
  size_t link_count;
  int32_t reserved[4];
} wf_linked_path;

/* The calls of the same names, for a terrain with links. */
WARFIELD_API wf_status wf_finder_find_linked(const wf_finder* finder, wf_cell from, wf_cell to,
                                             const wf_path_options* options, wf_linked_path* path);
WARFIELD_API wf_status wf_finder_find_any_linked(const wf_finder* finder, wf_cell from, const wf_cell* goals,
                                                 size_t count, const wf_path_options* options, wf_linked_path* path);
WARFIELD_API wf_status wf_finder_find_many_linked(const wf_finder* finder, const wf_path_query* queries, size_t count,
                                                  const wf_path_options* options, wf_linked_path* paths);
WARFIELD_API wf_status wf_path_exposure_linked(const wf_linked_path* path, const wf_layer* threat, double* total,
                                               int32_t* peak);
WARFIELD_API wf_status wf_search_path_linked(const wf_search* search, wf_linked_path* path);
WARFIELD_API wf_status wf_service_take_linked(wf_service* service, uint64_t* ticket, uint64_t* version,
                                              wf_linked_path* path);
WARFIELD_API wf_status wf_service_peek_linked(const wf_service* service, uint64_t* ticket, uint64_t* version,
                                              wf_linked_path* path);

/* ---- Fields beside the frame ---- */

/* It solves flow fields on threads of its own, and each call is as for a `wf_service`. `landmarks` must be 0. */
typedef struct wf_field_service wf_field_service;

WARFIELD_API wf_status wf_field_service_create(const wf_costs* costs, const wf_service_options* options,
                                               wf_field_service** service);
WARFIELD_API wf_status wf_field_service_create_with(const wf_costs* costs, const wf_service_options* options,
                                                    const wf_flow_options* flow_options, wf_field_service** service);
WARFIELD_API void wf_field_service_destroy(wf_field_service* service);
/* It solves on the costs as they are now. */
WARFIELD_API wf_status wf_field_service_request(wf_field_service* service, const wf_goal* goals, size_t count,
                                                const wf_field_options* options, uint64_t* ticket);
WARFIELD_API wf_status wf_field_service_cancel(wf_field_service* service, uint64_t ticket);
WARFIELD_API wf_status wf_field_service_tick(wf_field_service* service, size_t* waiting);
WARFIELD_API wf_status wf_field_service_finish(wf_field_service* service, size_t* waiting);
WARFIELD_API wf_status wf_field_service_failed_ticket(const wf_field_service* service, uint64_t* ticket);
/* Makes a handle to the oldest field of the inbox. If the costs have changed since the request, repair it. */
WARFIELD_API wf_status wf_field_service_take(wf_field_service* service, uint64_t* ticket, wf_flow** flow);

/* ---- Crowds ---- */

/* Agents that stand between the cells, and keep clear of walls and of each other. Their ids count up from 1. An id that
 * is not in the crowd is WF_BAD_INPUT, and so is one that is given twice to a call that changes agents. */
typedef struct wf_crowd wf_crowd;

/* A disc that moves. Its zeros are not defaults: give it at least a radius and a speed, such as 0.4 and 0.15. */
typedef struct wf_agent {
  wf_vec2 position;
  float radius;       /* In cells; 0.1 to 4. */
  float speed;        /* Its top speed, in cells a step; 0 to 16. */
  float acceleration; /* The most that its velocity changes in a step; 0 for half the top speed. */
  wf_vec2 velocity;
  uint8_t priority; /* It gives way to agents of a higher one. */
  uint8_t team;     /* It selects agents in queries, and does not change how they move. */
  bool flying;      /* It ignores walls and the agents on the ground. */
} wf_agent;

/* An agent's status. */
enum {
  WF_AGENT_IDLE = 0,
  WF_AGENT_HOLDING = 1,
  WF_AGENT_MOVING = 2,
  WF_AGENT_JAMMED = 3,
  WF_AGENT_SQUEEZING = 4,
  WF_AGENT_ARRIVED = 5,
  WF_AGENT_STRANDED = 6
};

#define WF_NO_SQUEEZES (-1)

typedef struct wf_crowd_options {
  /* An agent that opposers have held up for this many steps squeezes through them; up to 255, 0 for the default, or
   * WF_NO_SQUEEZES. */
  int32_t squeeze_after;
  bool leave_stale_fields; /* A step does not repair the fields that agents follow. */
  int32_t reserved[14];
} wf_crowd_options;

/* Selects the agents that match each member whose `has_` is set. A null pointer selects all. */
typedef struct wf_agent_filter {
  bool has_team;
  uint8_t team;
  bool has_status;
  uint8_t status;
  bool has_flying;
  bool flying;
  int32_t reserved[6];
} wf_agent_filter;

WARFIELD_API wf_status wf_crowd_create(const wf_costs* costs, const wf_crowd_options* options, wf_crowd** crowd);
WARFIELD_API void wf_crowd_destroy(wf_crowd* crowd);
/* Adds idle agents, and writes their ids, which are consecutive, unless `ids` is null. */
WARFIELD_API wf_status wf_crowd_add(wf_crowd* crowd, const wf_agent* agents, size_t count, uint32_t* ids);
WARFIELD_API wf_status wf_crowd_remove(wf_crowd* crowd, const uint32_t* ids, size_t count);
/* Replaces each agent's record. The agents keep their orders. */
WARFIELD_API wf_status wf_crowd_update(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_agent* agents);

/* An order replaces the last one. The crowd keeps a field alive, and copies a path. */
WARFIELD_API wf_status wf_crowd_follow(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_flow* flow);
/* For a plain `wf_path`, leave the other members 0. */
WARFIELD_API wf_status wf_crowd_follow_path(wf_crowd* crowd, const uint32_t* ids, size_t count,
                                            const wf_linked_path* path);
/* These two take one point or velocity for each id, or one for all. */
WARFIELD_API wf_status wf_crowd_go_to(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_vec2* points,
                                      size_t point_count);
WARFIELD_API wf_status wf_crowd_drive(wf_crowd* crowd, const uint32_t* ids, size_t count, const wf_vec2* velocities,
                                      size_t velocity_count);
/* An agent that was stopped steps aside for others. One that holds does not. */
WARFIELD_API wf_status wf_crowd_stop(wf_crowd* crowd, const uint32_t* ids, size_t count);
WARFIELD_API wf_status wf_crowd_hold(wf_crowd* crowd, const uint32_t* ids, size_t count);

WARFIELD_API wf_status wf_crowd_step(wf_crowd* crowd, int32_t steps);

WARFIELD_API wf_status wf_crowd_size(const wf_crowd* crowd, size_t* size);
WARFIELD_API wf_status wf_crowd_steps(const wf_crowd* crowd, uint64_t* steps);
WARFIELD_API wf_status wf_crowd_hash(const wf_crowd* crowd, uint64_t* hash);
/* In rising order. With null `ids` it only counts them. */
WARFIELD_API wf_status wf_crowd_ids(const wf_crowd* crowd, const wf_agent_filter* filter, uint32_t* ids, size_t room,
                                    size_t* count);
/* These four write one element for each id. */
WARFIELD_API wf_status wf_crowd_positions(const wf_crowd* crowd, const uint32_t* ids, size_t count, wf_vec2* positions);
WARFIELD_API wf_status wf_crowd_velocities(const wf_crowd* crowd, const uint32_t* ids, size_t count,
                                           wf_vec2* velocities);
WARFIELD_API wf_status wf_crowd_statuses(const wf_crowd* crowd, const uint32_t* ids, size_t count, uint8_t* statuses);
WARFIELD_API wf_status wf_crowd_agents(const wf_crowd* crowd, const uint32_t* ids, size_t count, wf_agent* agents);
/* The agents within `radius` cells of point i are `ids[starts[i]]` up to `ids[starts[i + 1]]`, so `starts` has
 * `count + 1` elements, and its last is the room that `ids` needs. With null `ids` it writes only `starts`. */
WARFIELD_API wf_status wf_crowd_within(const wf_crowd* crowd, const wf_vec2* points, size_t count, float radius,
                                       const wf_agent_filter* filter, uint32_t* starts, uint32_t* ids, size_t room);

/* The costs and the fields are not in the bytes. With null `bytes` it only counts them. Their count has no limit. */
WARFIELD_API wf_status wf_crowd_save_bytes(const wf_crowd* crowd, void* bytes, size_t room, size_t* count);
/* Makes a handle, which can be read but not solved, to each field that agents follow, in the order in which they were
 * first followed. If it fails, it makes none. With null `flows` it only counts them. */
WARFIELD_API wf_status wf_crowd_fields(const wf_crowd* crowd, wf_flow** flows, size_t room, size_t* count);
/* `flows` take the places of the saved crowd's fields. They are matched by their goals, and may include others. */
WARFIELD_API wf_status wf_crowd_restore(const wf_costs* costs, const void* bytes, size_t count, wf_flow* const* flows,
                                        size_t flow_count, wf_crowd** crowd);

/* The calls of the same names, with their arrays in device memory. These stay in host memory: a path, the ids that the
 * first call writes, and the answers of the last. */
WARFIELD_API wf_status wf_crowd_add_on_device(wf_crowd* crowd, const wf_agent* agents, size_t count, uint32_t* ids);
WARFIELD_API wf_status wf_crowd_remove_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count);
WARFIELD_API wf_status wf_crowd_update_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count,
                                                 const wf_agent* agents);
WARFIELD_API wf_status wf_crowd_follow_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count,
                                                 const wf_flow* flow);
WARFIELD_API wf_status wf_crowd_follow_path_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count,
                                                      const wf_linked_path* path);
WARFIELD_API wf_status wf_crowd_go_to_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count,
                                                const wf_vec2* points, size_t point_count);
WARFIELD_API wf_status wf_crowd_drive_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count,
                                                const wf_vec2* velocities, size_t velocity_count);
WARFIELD_API wf_status wf_crowd_stop_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count);
WARFIELD_API wf_status wf_crowd_hold_on_device(wf_crowd* crowd, const uint32_t* ids, size_t count);
WARFIELD_API wf_status wf_crowd_positions_on_device(const wf_crowd* crowd, const uint32_t* ids, size_t count,
                                                    wf_vec2* positions);
WARFIELD_API wf_status wf_crowd_velocities_on_device(const wf_crowd* crowd, const uint32_t* ids, size_t count,
                                                     wf_vec2* velocities);
WARFIELD_API wf_status wf_crowd_statuses_on_device(const wf_crowd* crowd, const uint32_t* ids, size_t count,
                                                   uint8_t* statuses);
WARFIELD_API wf_status wf_crowd_agents_on_device(const wf_crowd* crowd, const uint32_t* ids, size_t count,
                                                 wf_agent* agents);
WARFIELD_API wf_status wf_crowd_within_on_device(const wf_crowd* crowd, const wf_vec2* points, size_t count,
                                                 float radius, const wf_agent_filter* filter, uint32_t* starts,
                                                 uint32_t* ids, size_t room);

/* A copy of `like` on the cell of each agent, for `wf_influence_spread_on_device`. The crowd owns the array, which is
 * valid until the next of these calls on it. */
WARFIELD_API wf_status wf_crowd_sources_on_device(wf_crowd* crowd, const wf_source* like, const wf_agent_filter* filter,
                                                  const wf_source** sources, size_t* count);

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

/* A site is a spot with room for a building, named by its top left cell. Its value is the sum of its cells. */
typedef struct wf_site_options {
  wf_size footprint;     /* {0, 0} for one cell. */
  const wf_layer* mask;  /* Unless it is null, every cell of a site must be above 0 in it. */
  const wf_costs* mover; /* Unless it is null, a cell is open if it is for this mover. */
  int32_t apart;
  bool lowest;
  int32_t reserved[6];
} wf_site_options;

/* Each pointer may be null. */
typedef struct wf_weak_spot_options {
  const wf_cell* from;       /* Keep only the targets that can be reached from here. */
  const wf_costs* mover;     /* Who attacks. */
  const wf_size* footprints; /* None, or one for each target, which is then the top left cell of that rectangle. */
  size_t footprint_count;
  int32_t apart;
  int32_t reserved[7];
} wf_weak_spot_options;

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
/* The same three for buildings and movers. */
WARFIELD_API wf_status wf_best_sites(const wf_layer* layer, const wf_site_options* options, int32_t wanted,
                                     wf_spot* spots);
WARFIELD_API wf_status wf_best_sites_within(const wf_layer* layer, const wf_finder* travel, const wf_reach* reaches,
                                            size_t count, const wf_site_options* options, int32_t wanted,
                                            wf_spot* spots);
WARFIELD_API wf_status wf_weak_spots_with(const wf_layer* own, const wf_layer* enemy, const wf_cell* targets,
                                          size_t count, const wf_weak_spot_options* options, int32_t wanted,
                                          wf_spot* spots);

/* Of up to 8 factions. */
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

/* ---- Zones and chokes ---- */

#define WF_NO_ZONE (-1)

typedef struct wf_zones wf_zones;

typedef struct wf_zone_options {
  double choke_ratio;   /* 0.01 to 1; 0 for 0.72. */
  int32_t min_area;     /* At least 2 cells; 0 to choose it by the map. */
  int32_t max_width;    /* In cells; 0 for no limit. */
  int32_t clutter_size; /* In cells; 0 for 2, and -1 for none. */
  int32_t reserved[7];
} wf_zone_options;

/* A part of another call's list. */
typedef struct wf_slice {
  size_t first, count;
} wf_slice;

/* Zones and chokes are named by their places in their lists. */
typedef struct wf_zone {
  wf_cell centre;
  int32_t area;
  wf_area bounds;
  wf_slice neighbours; /* Of `wf_zones_neighbours`. */
  int32_t reserved[4];
} wf_zone;

typedef struct wf_choke {
  int32_t zones[2];
  wf_cell ends[2];
  wf_cell middle;
  float width;
  wf_slice cells; /* Of `wf_zones_choke_cells`. */
  int32_t reserved[4];
} wf_choke;

typedef struct wf_zone_link {
  wf_crossing crossing;
  int32_t from, to;
} wf_zone_link;

/* The first follows the terrain's edits and links, and the second never changes. */
WARFIELD_API wf_status wf_zones_create(const wf_costs* costs, const wf_zone_options* options, wf_zones** zones);
WARFIELD_API wf_status wf_zones_create_from_snapshot(const wf_snapshot* snapshot, const wf_zone_options* options,
                                                     wf_zones** zones);
WARFIELD_API void wf_zones_destroy(wf_zones* zones);
/* New walls raise it, and number the zones and chokes afresh. */
WARFIELD_API wf_status wf_zones_version(const wf_zones* zones, uint64_t* version);

/* With a null buffer, each of these only counts. */
WARFIELD_API wf_status wf_zones_list(const wf_zones* zones, wf_zone* list, size_t room, size_t* count);
WARFIELD_API wf_status wf_zones_neighbours(const wf_zones* zones, int32_t* neighbours, size_t room, size_t* count);
WARFIELD_API wf_status wf_zones_chokes(const wf_zones* zones, wf_choke* chokes, size_t room, size_t* count);
WARFIELD_API wf_status wf_zones_choke_cells(const wf_zones* zones, wf_cell* cells, size_t room, size_t* count);
WARFIELD_API wf_status wf_zones_links(const wf_zones* zones, wf_zone_link* links, size_t room, size_t* count);
WARFIELD_API wf_status wf_zones_interior(const wf_zones* zones, int32_t zone, wf_cell* cells, size_t room,
                                         size_t* count);
WARFIELD_API wf_status wf_zones_chokes_on(const wf_zones* zones, const wf_linked_path* path, int32_t* chokes,
                                          size_t room, size_t* count);
/* `possible` is false, and the count 0, if the two sides touch or a link joins them. Each needs an open cell. */
WARFIELD_API wf_status wf_zones_seal(const wf_zones* zones, const wf_cell* from, size_t from_count, const wf_cell* to,
                                     size_t to_count, bool* possible, wf_cell* cells, size_t room, size_t* count);

WARFIELD_API wf_status wf_zones_labels(const wf_zones* zones, int32_t* labels, size_t room);
WARFIELD_API wf_status wf_zones_clearance(const wf_zones* zones, float* clearance, size_t room);
WARFIELD_API wf_status wf_zones_at(const wf_zones* zones, const wf_cell* cells, size_t count, int32_t* labels);
/* Both write a sum for each zone. With null `strengths`, each unit counts as 1. One on a wall is left out. */
WARFIELD_API wf_status wf_zones_strength(const wf_zones* zones, const wf_layer* influence, int64_t* sums, size_t room);
WARFIELD_API wf_status wf_zones_unit_strength(const wf_zones* zones, const wf_cell* units, const int32_t* strengths,
                                              size_t count, int64_t* sums, size_t room);

/* ---- Battles ---- */

typedef struct wf_battle wf_battle;

enum { WF_FREE = 0, WF_FLEEING = 1, WF_HALTED = 2, WF_ON_ERRAND = 3, WF_IN_GROUP = 4 };
enum { WF_UNDECIDED = 0, WF_ELIMINATION = 1, WF_OBJECTIVE = 2, WF_TIME_LIMIT = 3, WF_COLLAPSE = 4, WF_LOSSES = 5 };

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
  int32_t winner; /* A faction, or -1. A team goes by its first faction. */
  int32_t ending; /* From WF_UNDECIDED to WF_LOSSES. */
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
/* The same two with options. From version 2 of the rules on, a skirmish keeps the terrain's heights and opacity. */
WARFIELD_API wf_status wf_battle_create_skirmish_with(const wf_terrain* terrain, int32_t units, uint64_t seed,
                                                      const wf_battle_options* options, wf_battle** battle);
WARFIELD_API wf_status wf_battle_open_with(const wf_device* device, const char* file, const wf_battle_options* options,
                                           wf_battle** battle);
/* From a scenario's text, as if it stood in `file`, beside which its map's file is looked for. */
WARFIELD_API wf_status wf_battle_parse(const wf_device* device, const char* text, const char* file,
                                       const wf_battle_options* options, wf_battle** battle);
WARFIELD_API wf_status wf_battle_rules_version(const wf_battle* battle, int32_t* version);
WARFIELD_API void wf_battle_destroy(wf_battle* battle);
WARFIELD_API wf_status wf_battle_run(wf_battle* battle, int32_t ticks);
/* It hashes the whole battle. The next two give the rest of the state at no cost; `wf_battle_tick` runs nothing. */
WARFIELD_API wf_status wf_battle_read_state(const wf_battle* battle, wf_battle_state* state);
WARFIELD_API wf_status wf_battle_tick(const wf_battle* battle, int64_t* tick);
WARFIELD_API wf_status wf_battle_outcome(const wf_battle* battle, int32_t* ending, int32_t* winner);
/* The first faction of a faction's team, or itself if it fights alone. It has won if that one is the winner. */
WARFIELD_API wf_status wf_battle_team(const wf_battle* battle, int32_t faction, int32_t* first);

/* ---- Looking into a battle ---- */

#define WF_NOBODY 255
#define WF_NO_UNIT UINT32_MAX

typedef struct wf_faction_status {
  char name[256];
  size_t alive, fallen;
  size_t territory; /* Cells that one of its units was the last to stand on. */
  size_t lead;      /* Cells where its influence is above that of each other faction. */
  uint64_t health;  /* Of all its units together. */
  int32_t funds;
  int32_t reserved[7]; /* Written as 0. */
} wf_faction_status;

typedef struct wf_unit_kind {
  char name[256];
  int32_t health, damage, armour, range, move_ticks, reload_ticks, price;
  int32_t strength, reach, hold; /* Of its influence. */
  int32_t reserved[14];          /* Written as 0. */
} wf_unit_kind;

typedef struct wf_animated_unit {
  wf_unit unit;
  wf_cell from;     /* Where its present step began; its own cell if it stands. */
  float step_ticks; /* How long that step takes. */
  float ticks_left; /* How much of it is still to come. */
  wf_cell aim;      /* While it is fighting: the cell that it attacked. */
  int32_t ticks_since_blow;
} wf_animated_unit;

/* What a unit would do if it decided now. A cell is {-1, -1} for none. */
typedef struct wf_intention {
  uint32_t target; /* The enemy that it would attack, or WF_NO_UNIT. */
  wf_cell step;    /* Where it would step. */
  wf_cell goal;    /* The cell that it would pick for its potential, if that is why it steps. */
  bool flees;
  int32_t reserved[4]; /* Written as 0. */
} wf_intention;

/* Each of these writes a list. With a null buffer it only counts. Units are by id. */
WARFIELD_API wf_status wf_battle_factions(const wf_battle* battle, wf_faction_status* factions, size_t room,
                                          size_t* count);
WARFIELD_API wf_status wf_battle_kinds(const wf_battle* battle, wf_unit_kind* kinds, size_t room, size_t* count);
WARFIELD_API wf_status wf_battle_units(const wf_battle* battle, wf_unit* units, size_t room, size_t* count);
/* The units in an area. The time is proportional to its cells, however many units there are. */
WARFIELD_API wf_status wf_battle_animated_units(const wf_battle* battle, wf_area area, wf_animated_unit* units,
                                                size_t room, size_t* count);
/* The cells of a unit's plan under a move, follow or attack order, from its own on. */
WARFIELD_API wf_status wf_battle_unit_path(const wf_battle* battle, uint32_t id, wf_cell* cells, size_t room,
                                           size_t* count);

/* If there is no such living unit, the id that they write is WF_NO_UNIT. */
WARFIELD_API wf_status wf_battle_unit(const wf_battle* battle, uint32_t id, wf_unit* unit);
WARFIELD_API wf_status wf_battle_unit_at(const wf_battle* battle, wf_cell cell, wf_unit* unit);
WARFIELD_API wf_status wf_battle_intention(const wf_battle* battle, uint32_t id, wf_intention* intention);

/* Makes a handle to the battle's terrain, to read and to make layers on. Only the battle's orders change it. */
WARFIELD_API wf_status wf_battle_terrain(const wf_battle* battle, wf_terrain** terrain);
/* Makes a layer on that terrain, with a copy of a faction's influence as it is now. */
WARFIELD_API wf_status wf_battle_influence(const wf_battle* battle, int32_t faction, wf_layer** layer);
/* Gives a layer from `wf_influence_create` the number of the faction's units that see each cell within `reach`. It may
 * be on any terrain of the battle's size and device. */
WARFIELD_API wf_status wf_battle_spread_sight(const wf_battle* battle, int32_t faction, int32_t reach, wf_layer* seen);
/* The faction that holds each cell, or WF_NOBODY. */
WARFIELD_API wf_status wf_battle_territory(const wf_battle* battle, uint8_t* owners, size_t room);
/* The cell of the least defended enemy that can be reached from `from`, or {-1, -1}. */
WARFIELD_API wf_status wf_battle_weak_spot(const wf_battle* battle, int32_t faction, wf_cell from, wf_cell* spot);

enum {
  WF_SAMPLE_TERRITORY = 0,
  WF_SAMPLE_INFLUENCE = 1,
  WF_SAMPLE_COST = 2,
  WF_SAMPLE_DISTANCE = 3,
  WF_SAMPLE_DIRECTION = 4,
  WF_SAMPLE_VISIBILITY = 5 /* With fog: 0 if the team has never seen the cell, 1 if it has, and 2 if it does now. */
};

/* For a renderer: cuts the area into blocks of `stride` cells a side, 1 to 255, and writes the value at the centre of
 * each, row by row. The last block of a row or column may be smaller. */
WARFIELD_API wf_status wf_battle_sample(const wf_battle* battle, int32_t what, int32_t faction, wf_area area,
                                        int32_t stride, int32_t* values, size_t room);

/* ---- Orders ---- */

/* Beside each type are the members of `wf_order` that it reads, apart from `faction`. */
enum {
  WF_ORDER_MOVE = 1,       /* unit, cell */
  WF_ORDER_FOLLOW = 2,     /* unit, target */
  WF_ORDER_ATTACK = 3,     /* unit, target */
  WF_ORDER_HALT = 4,       /* unit */
  WF_ORDER_MOVE_GROUP = 5, /* units, count, area, cell, to_weak_spot, ignore_enemies */
  WF_ORDER_SUMMON = 6,     /* kind, cell */
  WF_ORDER_BUILD_WALL = 7, /* area */
  WF_ORDER_REMOVE_WALL = 8 /* area */
};

typedef struct wf_order {
  int32_t type;
  int32_t faction;
  uint32_t unit;
  uint32_t target; /* The leader to follow, or the enemy to attack. */
  wf_cell cell;
  wf_area area; /* A group takes in the faction's units that stand here; all zeros for no area. */
  const uint32_t* units;
  size_t count;
  int32_t kind;
  bool to_weak_spot;   /* The group goes to the enemy's weak spot, not to `cell`. */
  bool ignore_enemies; /* The group does not stop for enemies in range. */
  int32_t reserved[8];
} wf_order;

/* Why a timed order was not carried out, or why a move was given up. */
typedef struct wf_refusal {
  int64_t tick;
  int32_t faction;
  char reason[1012];
} wf_refusal;

/* Gives an order at once, or returns WF_REFUSED with the reason in `wf_message`. */
WARFIELD_API wf_status wf_battle_order(wf_battle* battle, const wf_order* order);
/* What `wf_battle_order` would return. */
WARFIELD_API wf_status wf_battle_check(const wf_battle* battle, const wf_order* order);
/* The last 1000, oldest first. With null `refusals` it only counts them. */
WARFIELD_API wf_status wf_battle_refusals(const wf_battle* battle, wf_refusal* refusals, size_t room, size_t* count);

/* ---- Regiments ---- */

/* A regiment goes by its index in `wf_battle_regiments`. A facing is in degrees, clockwise from north, which is up. */
#define WF_NO_REGIMENT (-1)

enum {
  WF_FORMATION_PRESENT = 0, /* The shape in which its units stand when it is given. */
  WF_FORMATION_LINE = 1,
  WF_FORMATION_COLUMN = 2,
  WF_FORMATION_SQUARE = 3,
  WF_FORMATION_WEDGE = 4,
  WF_FORMATION_LOOSE = 5,
  WF_FORMATION_NONE = 6 /* Its units act one by one, by their faction's stance. */
};
enum {
  WF_MANOEUVRE_NONE = 0, /* Only its formation, facing or stance changes. */
  WF_MANOEUVRE_MOVE = 1,
  WF_MANOEUVRE_ADVANCE = 2,
  WF_MANOEUVRE_HOLD = 3,
  WF_MANOEUVRE_GIVE_GROUND = 4,
  WF_MANOEUVRE_CHARGE = 5,
  WF_MANOEUVRE_PURSUE = 6
};
enum { WF_STANCE_ASSAULT = 0, WF_STANCE_HOLD = 1, WF_STANCE_TERRITORY = 2, WF_STANCE_REACH = 3 };
enum { WF_REGIMENT_AWAITED = 0, WF_REGIMENT_STEADY = 1, WF_REGIMENT_ROUTING = 2, WF_REGIMENT_DESTROYED = 3 };
enum {
  WF_EVENT_ARRIVED = 0,
  WF_EVENT_ORDERED = 1,
  WF_EVENT_ORDER_DONE = 2,
  WF_EVENT_CONTACT = 3,
  WF_EVENT_ROUTED = 4,
  WF_EVENT_RALLIED = 5,
  WF_EVENT_DESTROYED = 6
};

/* `target`, `facing`, `formation` and `stance` are read only if their `has_` is set. */
typedef struct wf_regiment_order {
  int32_t faction; /* The one that gives the order. */
  int32_t regiment;
  int32_t manoeuvre;        /* A WF_MANOEUVRE_ constant. */
  int32_t target;           /* The regiment to charge or pursue. Without one, it is the nearest. */
  const wf_cell* waypoints; /* For the middle of the formation. */
  size_t count;             /* Up to 256. */
  int32_t facing;           /* At the end. */
  int32_t formation;        /* A WF_FORMATION_ constant. */
  int32_t files;            /* The units in a rank, up to 4096. With 0, a new formation has its usual width. */
  int32_t stance;           /* A WF_STANCE_ constant. */
  bool has_target, has_facing, has_formation, has_stance;
  bool queued; /* It waits until the regiment's earlier orders are done, and does not replace them. */
  int32_t reserved[8];
} wf_regiment_order;

typedef struct wf_regiment_status {
  char name[256];
  int32_t faction, kind;
  int32_t condition; /* A WF_REGIMENT_ constant. */
  int32_t alive, fallen, kills;
  int32_t morale; /* It routs at 0. */
  wf_cell middle; /* The mean of its units' cells, up to three ticks ago. */
  int32_t facing, formation, stance;
  int32_t manoeuvre;    /* Of its present order. */
  bool in_contact;      /* It is fighting hand to hand. */
  int32_t full_morale;  /* What it began with. */
  int32_t width, depth; /* Of its formation, in cells, as of when it last formed. */
  int32_t target;       /* The regiment that it is attacking, or is to attack after its waypoints; or WF_NO_REGIMENT. */
  int32_t reserved[8];  /* Written as 0. */
} wf_regiment_status;

/* The sums over a faction's regiments of one kind. */
typedef struct wf_kind_account {
  int32_t faction, kind;
  int32_t alive, fallen, kills;
  int32_t reserved[3]; /* Written as 0. */
} wf_kind_account;

typedef struct wf_battle_event {
  int64_t tick;
  int32_t type; /* A WF_EVENT_ constant. */
  int32_t regiment;
  wf_cell cell;        /* The regiment's middle. */
  int32_t reserved[4]; /* Written as 0. */
} wf_battle_event;

/* As `wf_battle_order` and `wf_battle_check`. */
WARFIELD_API wf_status wf_battle_order_regiment(wf_battle* battle, const wf_regiment_order* order);
WARFIELD_API wf_status wf_battle_check_regiment(const wf_battle* battle, const wf_regiment_order* order);

/* If no regiment has that name, it writes WF_NO_REGIMENT. */
WARFIELD_API wf_status wf_battle_find_regiment(const wf_battle* battle, const char* name, int32_t* regiment);
/* A unit's regiment. It is WF_NO_REGIMENT if the unit is not alive, or the battle has no regiments. */
WARFIELD_API wf_status wf_battle_regiment_of(const wf_battle* battle, uint32_t id, int32_t* regiment);

/* Each of these writes a list. With a null buffer it only counts. */
/* The scenario's regiments, and then those that the battle has mustered. */
WARFIELD_API wf_status wf_battle_regiments(const wf_battle* battle, wf_regiment_status* regiments, size_t room,
                                           size_t* count);
/* The regiment of each unit of `wf_battle_units`, in that order. */
WARFIELD_API wf_status wf_battle_unit_regiments(const wf_battle* battle, int32_t* regiments, size_t room,
                                                size_t* count);
/* By faction, then kind. */
/* Those that are still to come, of all the regiment's orders. */
WARFIELD_API wf_status wf_battle_waypoints(const wf_battle* battle, int32_t regiment, wf_cell* cells, size_t room,
                                           size_t* count);
WARFIELD_API wf_status wf_battle_accounts(const wf_battle* battle, wf_kind_account* accounts, size_t room,
                                          size_t* count);
/* At least the last 100,000, oldest first. */
WARFIELD_API wf_status wf_battle_events(const wf_battle* battle, wf_battle_event* events, size_t room, size_t* count);

/* ---- Units in bulk ---- */

/* These take the units of any factions, and docs/agents.md describes them. The arrays of an `_on_device` call lie in
 * the device's memory. An array of results has room for `count` of them, unless the call is given its room. */

/* What became of one unit's order. */
enum {
  WF_ACCEPTED,
  WF_NO_SUCH_UNIT,
  WF_UNIT_FALLEN,
  WF_GOAL_OFF_MAP,
  WF_UNIT_IMMOBILE,
  WF_GOAL_IS_WALL,
  WF_GOAL_UNREACHABLE,
  WF_UNIT_UNARMED,
  WF_NO_SUCH_TARGET,
  WF_TARGET_FALLEN,
  WF_TARGET_FRIENDLY,
  WF_TARGET_UNSEEN,
  WF_BATTLE_DECIDED
};

WARFIELD_API wf_status wf_battle_move_many(wf_battle* battle, const uint32_t* ids, size_t count, const wf_cell* to,
                                           uint8_t* statuses);
WARFIELD_API wf_status wf_battle_attack_many(wf_battle* battle, const uint32_t* ids, size_t count,
                                             const uint32_t* targets, uint8_t* statuses);
WARFIELD_API wf_status wf_battle_halt_many(wf_battle* battle, const uint32_t* ids, size_t count, uint8_t* statuses);
WARFIELD_API wf_status wf_battle_move_many_on_device(wf_battle* battle, const uint32_t* ids, size_t count,
                                                     const wf_cell* to, uint8_t* statuses);
WARFIELD_API wf_status wf_battle_attack_many_on_device(wf_battle* battle, const uint32_t* ids, size_t count,
                                                       const uint32_t* targets, uint8_t* statuses);
WARFIELD_API wf_status wf_battle_halt_many_on_device(wf_battle* battle, const uint32_t* ids, size_t count,
                                                     uint8_t* statuses);

/* Actions for the next tick. Every heading of `wf_flow_steer` is one too. */
#define WF_STAY 8
#define WF_STRIKE 10
#define WF_STRIKE_TOWARDS 11 /* Add a direction. */
#define WF_UNIT_ACTIONS 19
#define WF_NO_ACTION 255

WARFIELD_API wf_status wf_battle_act(wf_battle* battle, const uint32_t* ids, size_t count, const uint8_t* actions);
WARFIELD_API wf_status wf_battle_act_on_device(wf_battle* battle, const uint32_t* ids, size_t count,
                                               const uint8_t* actions);
/* WF_UNIT_ACTIONS bytes for each unit: 1 for an action that it can take in the next tick. */
WARFIELD_API wf_status wf_battle_action_masks(const wf_battle* battle, const uint32_t* ids, size_t count,
                                              uint8_t* masks, size_t room);
WARFIELD_API wf_status wf_battle_action_masks_on_device(const wf_battle* battle, const uint32_t* ids, size_t count,
                                                        uint8_t* masks, size_t room);

/* As `wf::UnitDetails`. A unit that has fallen has a health of 0. */
typedef struct wf_unit_details {
  uint32_t id;
  int32_t faction, kind;
  wf_cell cell;
  int32_t health, regiment, activity, busy_ticks, last_step;
  uint32_t target;
  int32_t attackers, ticks_fleeing, seen_by, action;
} wf_unit_details;

WARFIELD_API wf_status wf_battle_details(const wf_battle* battle, const uint32_t* ids, size_t count,
                                         wf_unit_details* details);
WARFIELD_API wf_status wf_battle_details_on_device(const wf_battle* battle, const uint32_t* ids, size_t count,
                                                   wf_unit_details* details);

typedef struct wf_blow {
  uint32_t attacker, victim;
  int32_t damage;
  int32_t fatal; /* 1 if the victim fell in that tick. */
} wf_blow;

typedef struct wf_casualty {
  uint32_t id;
  int32_t faction, kind;
  wf_cell cell;
} wf_casualty;

/* What happened in the last tick, by id. With a null array they only count. */
WARFIELD_API wf_status wf_battle_blows(const wf_battle* battle, wf_blow* blows, size_t room, size_t* count);
WARFIELD_API wf_status wf_battle_casualties(const wf_battle* battle, wf_casualty* casualties, size_t room,
                                            size_t* count);
/* These point to the battle's own arrays, which are valid until the next call on it. */
WARFIELD_API wf_status wf_battle_blows_on_device(const wf_battle* battle, const wf_blow** blows, size_t* count);
WARFIELD_API wf_status wf_battle_casualties_on_device(const wf_battle* battle, const wf_casualty** casualties,
                                                      size_t* count);

/* As `wf::Channel`. */
enum {
  WF_CHANNEL_WALLS,
  WF_CHANNEL_FRIENDS,
  WF_CHANNEL_ENEMIES,
  WF_CHANNEL_HEALTH,
  WF_CHANNEL_THREAT,
  WF_CHANNEL_FLOW,
  WF_CHANNEL_KIND,
  WF_CHANNEL_COST,
  WF_CHANNEL_HEIGHT,
  WF_CHANNEL_UNSEEN
};

typedef struct wf_observation_options {
  const uint8_t* channels; /* In host memory. */
  int32_t channel_count;   /* 0 for the first five. */
  int32_t side;            /* In cells: of a window, odd and by default 13; or of an overview's block, by default 8. */
  uint32_t reserved[4];
} wf_observation_options;

/* Side x side x channels bytes for each unit. */
WARFIELD_API wf_status wf_battle_observe(const wf_battle* battle, const uint32_t* ids, size_t count,
                                         const wf_observation_options* options, uint8_t* windows, size_t room);
WARFIELD_API wf_status wf_battle_observe_on_device(const wf_battle* battle, const uint32_t* ids, size_t count,
                                                   const wf_observation_options* options, uint8_t* windows,
                                                   size_t room);
/* A byte for each channel of each block of the map. */
WARFIELD_API wf_status wf_battle_overview(const wf_battle* battle, int32_t faction,
                                          const wf_observation_options* options, uint8_t* blocks, size_t room);
WARFIELD_API wf_status wf_battle_overview_on_device(const wf_battle* battle, int32_t faction,
                                                    const wf_observation_options* options, uint8_t* blocks,
                                                    size_t room);

/* `seed` is null to keep the battle's own. `start` may be the battle itself. */
WARFIELD_API wf_status wf_battle_clone(const wf_battle* battle, const uint64_t* seed, wf_battle** clone);
WARFIELD_API wf_status wf_battle_reset(wf_battle* battle, const wf_battle* start, const uint64_t* seed);

/* ---- Pictures and films ---- */

typedef struct wf_painter wf_painter;
typedef struct wf_film wf_film;

enum {
  WF_OVERLAY_NONE = 0,
  WF_OVERLAY_TERRAIN = 1,
  WF_OVERLAY_TERRITORY = 2,
  WF_OVERLAY_INFLUENCE = 3,
  WF_OVERLAY_BALANCE = 4,
  WF_OVERLAY_COSTS = 5,
  WF_OVERLAY_DISTANCE = 6,
  WF_OVERLAY_FLOW = 7,
  WF_OVERLAY_POTENTIAL = 8,
  WF_OVERLAY_FRONT = 9,
  WF_OVERLAY_FORECAST = 10,
  WF_OVERLAY_HEIGHT = 11,
  WF_OVERLAY_SIGHT = 12,
  WF_OVERLAY_ZONES = 13
};

typedef struct wf_picture_options {
  int32_t overlay; /* A WF_OVERLAY_ constant. */
  int32_t faction; /* Whose overlay and whose fog it is. */
  uint32_t unit;   /* For WF_OVERLAY_POTENTIAL. */
  wf_area area;    /* All zeros for the whole map. */
  wf_size size;    /* In pixels. A side of 0 follows the area's shape, and {0, 0} is a size that suits it. */
  bool fog;        /* Hide what the faction does not see. */
  bool banners;    /* Show each regiment's banner and orders. */
  bool caption;    /* Show the tick, the strengths and a legend. */
  int32_t reserved[8];
} wf_picture_options;

/* Pixels are bytes of red, green and blue, row by row. This is the whole map with its territory. With null `bytes` it
 * only gives the size. */
WARFIELD_API wf_status wf_battle_picture(const wf_battle* battle, uint8_t* bytes, size_t room, wf_size* size);

/* A painter draws one battle again and again. */
WARFIELD_API wf_status wf_painter_create(const wf_battle* battle, const wf_picture_options* options,
                                         wf_painter** painter);
WARFIELD_API void wf_painter_destroy(wf_painter* painter);
WARFIELD_API wf_status wf_painter_size(const wf_painter* painter, wf_size* size);
/* Call it after each tick, for the marks of the fallen and the overlays of the forecast and of sight. */
WARFIELD_API wf_status wf_painter_observe(wf_painter* painter, const wf_battle* battle);
WARFIELD_API wf_status wf_painter_paint(wf_painter* painter, const wf_battle* battle, uint8_t* bytes, size_t room);

/* The file is .mp4 or .gif, which need the program ffmpeg, or .png for numbered frames. */
WARFIELD_API wf_status wf_film_create(const char* file, int32_t frames_per_second, wf_film** film);
/* Discards an MP4 or a GIF that was not finished. */
WARFIELD_API void wf_film_destroy(wf_film* film);
WARFIELD_API wf_status wf_film_add(wf_film* film, const uint8_t* bytes, wf_size size);
WARFIELD_API wf_status wf_film_finish(wf_film* film);

/* ---- Environments ---- */

/* Many battles of one scenario, stepped in one call, as `wf::Environment`. */
typedef struct wf_environment wf_environment;

typedef struct wf_rewards {
  double damage_dealt, damage_taken, kill, death, step, win, loss;
  uint64_t reserved[4];
} wf_rewards;

typedef struct wf_environment_options {
  wf_observation_options window;
  const wf_rewards* rewards; /* Null for the defaults. */
  int32_t battles;           /* 0 for 1. */
  uint32_t factions;         /* A bit for each whose units are agents; 0 for the players, or else for all. */
  int32_t max_ticks;         /* 0 for 1000, and -1 for no limit. */
  int32_t ticks_per_step;    /* 0 for 1. */
  int32_t scatter;
  int32_t record; /* 1 to record each episode. */
  uint32_t reserved[8];
} wf_environment_options;

/* Each has room for all agents of all battles, or is null to be left out. */
typedef struct wf_step_arrays {
  uint8_t* windows;
  uint8_t* masks;
  wf_unit_details* details;
  float* rewards;
  uint8_t* terminated;
  uint8_t* truncated;
  uint64_t reserved[4];
} wf_step_arrays;

typedef struct wf_episode {
  uint64_t seed;
  int64_t ticks;
  int32_t over; /* 1 if the next step starts another. */
  int32_t winner;
  int32_t decided; /* 1 with a winner of -1 is a draw. */
  uint32_t reserved[3];
} wf_episode;

/* From a scenario's TOML text, as `wf_battle_parse`. */
WARFIELD_API wf_status wf_environment_parse(const wf_device* device, const char* text, const char* file,
                                            const wf_environment_options* options, wf_environment** environment);
WARFIELD_API void wf_environment_destroy(wf_environment* environment);
/* The ids of each battle's agents. With null `ids` it only counts them. */
WARFIELD_API wf_status wf_environment_agents(const wf_environment* environment, uint32_t* ids, size_t room,
                                             size_t* count);
/* `seed` is null to go on to the next episodes. */
WARFIELD_API wf_status wf_environment_reset(wf_environment* environment, const uint64_t* seed,
                                            const wf_step_arrays* out);
WARFIELD_API wf_status wf_environment_reset_on_device(wf_environment* environment, const uint64_t* seed,
                                                      const wf_step_arrays* out);
/* `count` is that of all agents of all battles. */
WARFIELD_API wf_status wf_environment_step(wf_environment* environment, const uint8_t* actions, size_t count,
                                           const wf_step_arrays* out);
WARFIELD_API wf_status wf_environment_step_on_device(wf_environment* environment, const uint8_t* actions, size_t count,
                                                     const wf_step_arrays* out);
WARFIELD_API wf_status wf_environment_episodes(const wf_environment* environment, wf_episode* episodes, size_t room,
                                               size_t* count);
/* Makes a handle to one of its battles, which can be read and saved but not run or given orders. */
WARFIELD_API wf_status wf_environment_battle(const wf_environment* environment, int32_t index, wf_battle** battle);

/* ---- Saves and replays ---- */

typedef struct wf_replay wf_replay;

typedef struct wf_replay_state {
  int64_t first_tick, last_tick;
  int64_t diverged_at; /* The tick whose hash differs from the recorded one, or -1. */
  bool finished;
} wf_replay_state;

WARFIELD_API wf_status wf_battle_save(const wf_battle* battle, const char* file);
/* The bytes of that file. With null `bytes` it only counts them. Their count has no limit. */
WARFIELD_API wf_status wf_battle_save_bytes(const wf_battle* battle, void* bytes, size_t room, size_t* count);
WARFIELD_API wf_status wf_battle_restore(const wf_device* device, const void* bytes, size_t count, wf_battle** battle);

/* Starts or restarts recording a replay from this tick. */
WARFIELD_API wf_status wf_battle_record(wf_battle* battle);
WARFIELD_API wf_status wf_battle_save_replay(const wf_battle* battle, const char* file);

WARFIELD_API wf_status wf_replay_open(const wf_device* device, const char* file, wf_replay** replay);
WARFIELD_API void wf_replay_destroy(wf_replay* replay);
/* Runs that many more ticks, or to the end, or to the first tick whose hash differs. */
WARFIELD_API wf_status wf_replay_run(wf_replay* replay, int32_t ticks);
WARFIELD_API wf_status wf_replay_read_state(const wf_replay* replay, wf_replay_state* state);
/* Makes a handle to the battle as the replay plays it, which can be read and saved but not run or given orders. */
WARFIELD_API wf_status wf_replay_battle(const wf_replay* replay, wf_battle** battle);
/* Goes on from `wf_battle_save_bytes` of that battle at any tick, on a new terrain. Keep a few saves to seek quickly.
 */
WARFIELD_API wf_status wf_replay_resume(wf_replay* replay, const void* bytes, size_t count);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-deprecated-headers, modernize-use-using, modernize-redundant-void-arg)
