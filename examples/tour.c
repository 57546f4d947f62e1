/* Influence, a flow field, a path and a battle. tour.cpp and tour.py do the same, and print the same. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <warfield/warfield.h>

enum { WIDTH = 120, HEIGHT = 80, CELLS = WIDTH * HEIGHT };

static void check(wf_status status) {
  if (status == WF_OK) return;
  fprintf(stderr, "warfield: %s\n", wf_message());
  exit(1);
}

int main(void) {
  const wf_cell scout = {2, 40};
  const wf_goal rally = {{117, 39}, 0};
  wf_device* device;
  wf_terrain* terrain;
  check(wf_device_create(NULL, &device));
  check(wf_terrain_generate(device, (wf_size){WIDTH, HEIGHT}, 3, &terrain));
  check(wf_terrain_fill(terrain, (wf_cell){0, 38}, (wf_size){WIDTH, 4}, 1)); /* A road. */

  const wf_source turrets[] = {{.cell = {40, 39}, .strength = 30, .reach = 9}, {{80, 44}, 50, 12, 3, WF_DISC, 0}};
  wf_layer* threat;
  int32_t value;
  check(wf_influence_create(terrain, &threat));
  check(wf_influence_spread(threat, turrets, 2));
  check(wf_layer_at(threat, &(wf_cell){43, 40}, 1, &value));
  printf("threat %" PRId32 "\n", value);

  static uint32_t distances[CELLS];
  wf_costs* costs;
  wf_flow* flow;
  uint8_t heading;
  check(wf_costs_create(terrain, &costs));
  check(wf_costs_blend(costs, &(wf_term){.layer = threat, .weight = 0.5}, 1));
  check(wf_flow_create(terrain, &flow));
  check(wf_flow_solve(flow, costs, &rally, 1));
  check(wf_flow_distances(flow, distances, CELLS));
  check(wf_flow_steer(flow, &scout, 1, &heading));
  printf("field %" PRIu32 " heading %d\n", distances[scout.y * WIDTH + scout.x], heading);

  static wf_cell cells[CELLS];
  wf_path path = {.cells = cells, .room = CELLS};
  wf_snapshot* snapshot;
  wf_finder* finder;
  check(wf_snapshot_create(costs, &snapshot));
  check(wf_finder_create(snapshot, &finder));
  check(wf_finder_find(finder, scout, rally.cell, NULL, &path));
  printf("path %" PRIu32 " cells %zu\n", path.cost, path.count);

  wf_battle* battle;
  wf_battle_state state;
  size_t alive;
  check(wf_battle_create_skirmish(terrain, 400, 7, &battle));
  check(wf_battle_run(battle, 300));
  check(wf_battle_read_state(battle, &state));
  check(wf_battle_units(battle, NULL, 0, &alive));
  printf("battle %" PRIu64 " alive %zu\n", state.hash, alive);

  wf_battle_destroy(battle);
  wf_finder_destroy(finder);
  wf_snapshot_destroy(snapshot);
  wf_flow_destroy(flow);
  wf_costs_destroy(costs);
  wf_layer_destroy(threat);
  wf_terrain_destroy(terrain);
  wf_device_destroy(device);
  return 0;
}
