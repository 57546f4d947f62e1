/* The C API of 0.1.0. If this file does not compile or link, a program built against that release would break.
 * It is compiled with -pedantic-errors, which makes a mismatch of pointer types an error. The layouts are x86-64's. */
#include "warfield/warfield.h"

/* NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression, misc-redundant-expression) */

/* C99 has no static assertion, so a false condition declares an array of negative size. */
#define ASSERT(name, condition) typedef char name[(condition) ? 1 : -1]
#define SAME_POINTER_TYPE(a, b) (sizeof((a) == (b)) > 0)

#define CONSTANT(name, value) ASSERT(value_of_##name, name == value)
#define HANDLE(type) ASSERT(tag_of_##type, SAME_POINTER_TYPE((type*)0, (struct type*)0))
#define STRUCT(type, size, alignment) \
  HANDLE(type);                       \
  struct aligned_##type {             \
    char before;                      \
    type value;                       \
  };                                  \
  ASSERT(size_of_##type, sizeof(type) == size && offsetof(struct aligned_##type, value) == alignment)
#define MEMBER(type, member_type, member, offset) \
  ASSERT(layout_of_##type##_##member,             \
         offsetof(type, member) == offset && SAME_POINTER_TYPE(&((type*)0)->member, (member_type*)0))
/* Lists every member of a struct that has no reserve. A member added in its padding is then a missing initialiser. */
#define COMPLETE(type, ...) const type complete_##type = {__VA_ARGS__}
/* The pointer has external linkage, so the linker must find the symbol. */
#define FUNCTION(result, name, parameters) result(*const released_##name) parameters = name

ASSERT(type_of_wf_status, SAME_POINTER_TYPE((wf_status*)0, (int32_t*)0));

CONSTANT(WF_OK, 0);
CONSTANT(WF_BAD_INPUT, 1);
CONSTANT(WF_DEVICE_FAILED, 2);
CONSTANT(WF_DISK_FAILED, 3);
CONSTANT(WF_NO_MEMORY, 4);
CONSTANT(WF_NO_ROOM, 5);
CONSTANT(WF_FAILED, 6);
CONSTANT(WF_BEST, 0);
CONSTANT(WF_CPU, 1);
CONSTANT(WF_CUDA, 2);
CONSTANT(WF_WALK, 0);
CONSTANT(WF_DISC, 1);
CONSTANT(WF_SQUARE, 2);
CONSTANT(WF_FOUND, 0);
CONSTANT(WF_PARTIAL, 1);
CONSTANT(WF_UNREACHABLE, 2);
CONSTANT(WF_START_BLOCKED, 3);
CONSTANT(WF_GOAL_BLOCKED, 4);
CONSTANT(WF_TOO_FAR, 5);
CONSTANT(WF_FREE, 0);
CONSTANT(WF_FLEEING, 1);
CONSTANT(WF_HALTED, 2);
CONSTANT(WF_ON_ERRAND, 3);
CONSTANT(WF_IN_GROUP, 4);
CONSTANT(WF_UNDECIDED, 0);
CONSTANT(WF_ELIMINATION, 1);
CONSTANT(WF_OBJECTIVE, 2);
CONSTANT(WF_TIME_LIMIT, 3);
CONSTANT(WF_WALL, 0);
CONSTANT(WF_CELL_DISTANCE, 140);
CONSTANT(WF_NO_DISTANCE, 4294967295U);
CONSTANT(WF_ARRIVED, 8);
CONSTANT(WF_NO_DIRECTION, 255);

HANDLE(wf_device);
HANDLE(wf_terrain);
HANDLE(wf_layer);
HANDLE(wf_costs);
HANDLE(wf_snapshot);
HANDLE(wf_flow);
HANDLE(wf_field_cache);
HANDLE(wf_finder);
HANDLE(wf_search);
HANDLE(wf_service);
HANDLE(wf_moment);
HANDLE(wf_battle);

/* `reserved` is not listed, since a later version may give part of it a name. */
STRUCT(wf_cell, 8, 4);
MEMBER(wf_cell, int32_t, x, 0);
MEMBER(wf_cell, int32_t, y, 4);
COMPLETE(wf_cell, 1, 1);

STRUCT(wf_size, 8, 4);
MEMBER(wf_size, int32_t, width, 0);
MEMBER(wf_size, int32_t, height, 4);
COMPLETE(wf_size, 1, 1);

STRUCT(wf_device_options, 28, 4);
MEMBER(wf_device_options, int32_t, backend, 0);
MEMBER(wf_device_options, int32_t, threads, 4);
MEMBER(wf_device_options, int32_t, gpu, 8);

STRUCT(wf_source, 24, 4);
MEMBER(wf_source, wf_cell, cell, 0);
MEMBER(wf_source, int32_t, strength, 8);
MEMBER(wf_source, int32_t, reach, 12);
MEMBER(wf_source, int32_t, hold, 16);
MEMBER(wf_source, uint8_t, spread, 20);
MEMBER(wf_source, uint8_t, falloff, 21);
COMPLETE(wf_source, {1, 1}, 1, 1, 1, 1, 1);

STRUCT(wf_term, 24, 8);
MEMBER(wf_term, const wf_layer*, layer, 0);
MEMBER(wf_term, double, weight, 8);
MEMBER(wf_term, int32_t, cap, 16);
COMPLETE(wf_term, NULL, 1, 1);

STRUCT(wf_goal, 12, 4);
MEMBER(wf_goal, wf_cell, cell, 0);
MEMBER(wf_goal, uint32_t, start, 8);
COMPLETE(wf_goal, {1, 1}, 1);

STRUCT(wf_field_request, 32, 8);
MEMBER(wf_field_request, wf_flow*, flow, 0);
MEMBER(wf_field_request, const wf_costs*, costs, 8);
MEMBER(wf_field_request, const wf_goal*, goals, 16);
MEMBER(wf_field_request, size_t, count, 24);
COMPLETE(wf_field_request, NULL, NULL, NULL, 1);

STRUCT(wf_path, 32, 8);
MEMBER(wf_path, wf_cell*, cells, 0);
MEMBER(wf_path, size_t, room, 8);
MEMBER(wf_path, size_t, count, 16);
MEMBER(wf_path, int32_t, status, 24);
MEMBER(wf_path, uint32_t, cost, 28);
COMPLETE(wf_path, NULL, 1, 1, 1, 1);

STRUCT(wf_path_options, 28, 4);
MEMBER(wf_path_options, int32_t, unit_size, 0);
MEMBER(wf_path_options, int32_t, within, 4);
MEMBER(wf_path_options, bool, nearest, 8);
MEMBER(wf_path_options, bool, smooth, 9);

STRUCT(wf_path_query, 16, 4);
MEMBER(wf_path_query, wf_cell, from, 0);
MEMBER(wf_path_query, wf_cell, to, 8);
COMPLETE(wf_path_query, {1, 1}, {1, 1});

STRUCT(wf_service_options, 28, 4);
MEMBER(wf_service_options, int32_t, threads, 0);
MEMBER(wf_service_options, int32_t, lockstep_ticks, 4);
MEMBER(wf_service_options, int32_t, landmarks, 8);

STRUCT(wf_spot, 16, 4);
MEMBER(wf_spot, wf_cell, cell, 0);
MEMBER(wf_spot, int32_t, value, 8);
MEMBER(wf_spot, uint32_t, way, 12);
COMPLETE(wf_spot, {1, 1}, 1, 1);

STRUCT(wf_reach, 12, 4);
MEMBER(wf_reach, wf_cell, from, 0);
MEMBER(wf_reach, uint32_t, budget, 8);
COMPLETE(wf_reach, {1, 1}, 1);

STRUCT(wf_spot_options, 24, 4);
MEMBER(wf_spot_options, int32_t, apart, 0);
MEMBER(wf_spot_options, bool, lowest, 4);

STRUCT(wf_shift, 24, 8);
MEMBER(wf_shift, size_t, won, 0);
MEMBER(wf_shift, size_t, lost, 8);
MEMBER(wf_shift, size_t, held, 16);
COMPLETE(wf_shift, 1, 1, 1);

STRUCT(wf_unit, 28, 4);
MEMBER(wf_unit, uint32_t, id, 0);
MEMBER(wf_unit, int32_t, faction, 4);
MEMBER(wf_unit, int32_t, kind, 8);
MEMBER(wf_unit, wf_cell, cell, 12);
MEMBER(wf_unit, int32_t, health, 20);
MEMBER(wf_unit, bool, fighting, 24);
MEMBER(wf_unit, uint8_t, activity, 25);
COMPLETE(wf_unit, 1, 1, 1, {1, 1}, 1, 1, 1);

STRUCT(wf_battle_state, 24, 8);
MEMBER(wf_battle_state, int64_t, tick, 0);
MEMBER(wf_battle_state, uint64_t, hash, 8);
MEMBER(wf_battle_state, int32_t, winner, 16);
MEMBER(wf_battle_state, int32_t, ending, 20);
COMPLETE(wf_battle_state, 1, 1, 1, 1);

FUNCTION(const char*, wf_message, (void));
FUNCTION(const char*, wf_version, (void));
FUNCTION(wf_status, wf_device_create, (const wf_device_options*, wf_device**));
FUNCTION(void, wf_device_destroy, (wf_device*));
FUNCTION(wf_status, wf_device_backend, (const wf_device*, int32_t*));
FUNCTION(wf_status, wf_terrain_create, (const wf_device*, wf_size, const uint16_t*, wf_terrain**));
FUNCTION(wf_status, wf_terrain_load, (const wf_device*, const char*, wf_terrain**));
FUNCTION(wf_status, wf_terrain_generate, (const wf_device*, wf_size, uint64_t, wf_terrain**));
FUNCTION(void, wf_terrain_destroy, (wf_terrain*));
FUNCTION(wf_status, wf_terrain_size, (const wf_terrain*, wf_size*));
FUNCTION(wf_status, wf_terrain_read, (const wf_terrain*, uint16_t*, size_t));
FUNCTION(wf_status, wf_terrain_edit, (wf_terrain*, wf_cell, wf_size, const uint16_t*));
FUNCTION(wf_status, wf_terrain_fill, (wf_terrain*, wf_cell, wf_size, uint16_t));
FUNCTION(void, wf_layer_destroy, (wf_layer*));
FUNCTION(wf_status, wf_layer_read, (const wf_layer*, int32_t*, size_t));
FUNCTION(wf_status, wf_layer_at, (const wf_layer*, const wf_cell*, size_t, int32_t*));
FUNCTION(wf_status, wf_layer_add_falloff, (wf_layer*, const int16_t*, size_t, uint8_t*));
FUNCTION(wf_status, wf_influence_create, (const wf_terrain*, wf_layer**));
FUNCTION(wf_status, wf_influence_spread, (wf_layer*, const wf_source*, size_t));
FUNCTION(wf_status, wf_live_create, (const wf_terrain*, wf_layer**));
FUNCTION(wf_status, wf_live_set, (wf_layer*, uint64_t, const wf_source*));
FUNCTION(wf_status, wf_live_move, (wf_layer*, uint64_t, wf_cell));
FUNCTION(wf_status, wf_live_remove, (wf_layer*, uint64_t));
FUNCTION(wf_status, wf_live_pending, (const wf_layer*, size_t*));
FUNCTION(wf_status, wf_live_apply, (wf_layer*, size_t));
FUNCTION(wf_status, wf_potential_create, (const wf_terrain*, wf_layer**));
FUNCTION(wf_status, wf_potential_blend, (wf_layer*, const wf_term*, size_t));
FUNCTION(wf_status, wf_potential_front, (wf_layer*, const wf_layer*, const wf_layer*));
FUNCTION(wf_status, wf_memory_create, (const wf_terrain*, wf_layer**));
FUNCTION(wf_status, wf_memory_remember, (wf_layer*, const wf_layer*, double));
FUNCTION(wf_status, wf_forecast_create, (const wf_terrain*, int32_t, wf_layer**));
FUNCTION(wf_status, wf_forecast_observe, (wf_layer*, const wf_layer*, int64_t));
FUNCTION(wf_status, wf_forecast_predict, (wf_layer*, int32_t));
FUNCTION(wf_status, wf_costs_create, (const wf_terrain*, wf_costs**));
FUNCTION(void, wf_costs_destroy, (wf_costs*));
FUNCTION(wf_status, wf_costs_blend, (wf_costs*, const wf_term*, size_t));
FUNCTION(wf_status, wf_costs_read, (const wf_costs*, uint16_t*, size_t));
FUNCTION(wf_status, wf_snapshot_create, (const wf_costs*, wf_snapshot**));
FUNCTION(void, wf_snapshot_destroy, (wf_snapshot*));
FUNCTION(wf_status, wf_snapshot_version, (const wf_snapshot*, uint64_t*));
FUNCTION(wf_status, wf_snapshot_reachable, (const wf_snapshot*, wf_cell, wf_cell, int32_t, bool*));
FUNCTION(wf_status, wf_snapshot_in_sight, (const wf_snapshot*, wf_cell, wf_cell, bool*));
FUNCTION(wf_status, wf_flow_create, (const wf_terrain*, wf_flow**));
FUNCTION(void, wf_flow_destroy, (wf_flow*));
FUNCTION(wf_status, wf_flow_solve, (wf_flow*, const wf_costs*, const wf_goal*, size_t));
FUNCTION(wf_status, wf_solve_fields, (const wf_field_request*, size_t));
FUNCTION(wf_status, wf_flow_solve_retreat, (wf_flow*, const wf_costs*, const wf_layer*, int32_t));
FUNCTION(wf_status, wf_flow_stale, (const wf_flow*, bool*));
FUNCTION(wf_status, wf_flow_summary, (const wf_flow*, size_t*, bool*));
FUNCTION(wf_status, wf_flow_steer, (const wf_flow*, const wf_cell*, size_t, uint8_t*));
FUNCTION(wf_status, wf_flow_distances, (const wf_flow*, uint32_t*, size_t));
FUNCTION(wf_status, wf_flow_directions, (const wf_flow*, uint8_t*, size_t));
FUNCTION(wf_cell, wf_step_of, (uint8_t));
FUNCTION(wf_status, wf_field_cache_create, (const wf_costs*, size_t, wf_field_cache**));
FUNCTION(void, wf_field_cache_destroy, (wf_field_cache*));
FUNCTION(wf_status, wf_field_cache_to, (wf_field_cache*, wf_cell, wf_flow**));
FUNCTION(wf_status, wf_finder_create, (const wf_snapshot*, wf_finder**));
FUNCTION(void, wf_finder_destroy, (wf_finder*));
FUNCTION(wf_status, wf_finder_use, (wf_finder*, const wf_snapshot*));
FUNCTION(wf_status, wf_finder_prepare, (wf_finder*, int32_t));
FUNCTION(wf_status, wf_finder_prepared, (const wf_finder*, bool*));
FUNCTION(wf_status, wf_finder_find, (const wf_finder*, wf_cell, wf_cell, const wf_path_options*, wf_path*));
FUNCTION(wf_status, wf_finder_find_any,
         (const wf_finder*, wf_cell, const wf_cell*, size_t, const wf_path_options*, wf_path*));
FUNCTION(wf_status, wf_finder_find_many,
         (const wf_finder*, const wf_path_query*, size_t, const wf_path_options*, wf_path*));
FUNCTION(wf_status, wf_path_exposure, (const wf_path*, const wf_layer*, double*, int32_t*));
FUNCTION(wf_status, wf_search_create, (const wf_finder*, wf_cell, wf_cell, const wf_path_options*, wf_search**));
FUNCTION(void, wf_search_destroy, (wf_search*));
FUNCTION(wf_status, wf_search_advance, (wf_search*, size_t, bool*));
FUNCTION(wf_status, wf_search_path, (const wf_search*, wf_path*));
FUNCTION(wf_status, wf_service_create, (const wf_snapshot*, const wf_service_options*, wf_service**));
FUNCTION(void, wf_service_destroy, (wf_service*));
FUNCTION(wf_status, wf_service_publish, (wf_service*, const wf_snapshot*));
FUNCTION(wf_status, wf_service_request, (wf_service*, wf_cell, wf_cell, const wf_path_options*, uint64_t*));
FUNCTION(wf_status, wf_service_cancel, (wf_service*, uint64_t));
FUNCTION(wf_status, wf_service_tick, (wf_service*, size_t*));
FUNCTION(wf_status, wf_service_finish, (wf_service*, size_t*));
FUNCTION(wf_status, wf_service_take, (wf_service*, uint64_t*, uint64_t*, wf_path*));
FUNCTION(wf_status, wf_safest_cells, (const wf_layer*, const wf_finder*, const wf_reach*, size_t, wf_spot*));
FUNCTION(wf_status, wf_best_cells, (const wf_layer*, const wf_spot_options*, int32_t, wf_spot*));
FUNCTION(wf_status, wf_best_cells_within,
         (const wf_layer*, const wf_finder*, const wf_reach*, size_t, const wf_spot_options*, int32_t, wf_spot*));
FUNCTION(wf_status, wf_weak_spots,
         (const wf_layer*, const wf_layer*, const wf_cell*, size_t, const wf_cell*, int32_t, int32_t, wf_spot*));
FUNCTION(wf_status, wf_moment_create, (const wf_layer* const*, size_t, wf_moment**));
FUNCTION(void, wf_moment_destroy, (wf_moment*));
FUNCTION(wf_status, wf_moment_influence, (const wf_moment*, int32_t, wf_layer**));
FUNCTION(wf_status, wf_moment_since, (const wf_moment*, const wf_moment*, wf_shift*, size_t));
FUNCTION(wf_status, wf_battle_create_skirmish, (const wf_terrain*, int32_t, uint64_t, wf_battle**));
FUNCTION(wf_status, wf_battle_open, (const wf_device*, const char*, wf_battle**));
FUNCTION(void, wf_battle_destroy, (wf_battle*));
FUNCTION(wf_status, wf_battle_run, (wf_battle*, int32_t));
FUNCTION(wf_status, wf_battle_read_state, (const wf_battle*, wf_battle_state*));
FUNCTION(wf_status, wf_battle_units, (const wf_battle*, wf_unit*, size_t, size_t*));
FUNCTION(wf_status, wf_battle_save, (const wf_battle*, const char*));

/* NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression, misc-redundant-expression) */

int main(void) { return 0; }
