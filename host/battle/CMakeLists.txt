warfield_part(warfield_battle
  battle.cpp battle_fields.cpp battle_influence.cpp battlefield.cpp commander.cpp economy.cpp emplacements.cpp hash.cpp
  inspect.cpp memory_check.cpp order_executor.cpp scouting.cpp state.cpp unit_orders.cpp unit_table.cpp victory.cpp
  command/actions.cpp command/environment.cpp command/observe.cpp command/order_batch.cpp command/scatter.cpp
  command/tick_log.cpp command/unit_rows.cpp
  regiments/deployment.cpp regiments/formation.cpp regiments/general.cpp regiments/guides.cpp regiments/manoeuvres.cpp
  regiments/march.cpp regiments/morale.cpp regiments/muster.cpp regiments/position.cpp regiments/regiments.cpp
  regiments/routes.cpp regiments/triggers.cpp
  scenario/check_regiments.cpp scenario/ground.cpp scenario/read_regiments.cpp
  scenario/armies.cpp scenario/check.cpp scenario/defaults.cpp scenario/free_cells.cpp scenario/load.cpp
  scenario/overrides.cpp scenario/parse.cpp scenario/read_map.cpp scenario/read_orders.cpp
  scenario/skirmish.cpp scenario/value.cpp
  storage/archive.cpp storage/format1.cpp storage/replay.cpp storage/save.cpp storage/save_check.cpp
  storage/save_check_regiments.cpp)
target_link_libraries(warfield_battle PRIVATE warfield_cpu warfield_packing tomlplusplus::tomlplusplus)
