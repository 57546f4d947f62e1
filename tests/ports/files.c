/* Opens a scenario, saves it and opens the save, by names that are UTF-8 but not ASCII. Prints the save's hash. */
#include <stdio.h>
#include <warfield/warfield.h>

int main(void) {
  wf_device* device = NULL;
  wf_battle* battle = NULL;
  wf_battle* again = NULL;
  wf_battle_state state;
  if (wf_device_create(NULL, &device) || wf_battle_open(device, "битва 戦.toml", &battle) ||
      wf_battle_run(battle, 20) || wf_battle_save(battle, "Größe 戦.save") ||
      wf_battle_open(device, "Größe 戦.save", &again) || wf_battle_read_state(again, &state)) {
    puts(wf_message());
    return 1;
  }
  printf("%08lx%08lx\n", (unsigned long)(state.hash >> 32), (unsigned long)(state.hash & 0xFFFFFFFFU));
  wf_battle_destroy(again);
  wf_battle_destroy(battle);
  wf_device_destroy(device);
  return 0;
}
