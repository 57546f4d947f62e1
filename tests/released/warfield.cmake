# The commands, flags and JSON keys of warfield 0.1.0.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/programs.cmake)

set(common -h --help --backend= --threads= --simd= --json)
expect_flags("" -h --help --version)
expect_flags(info ${common})
expect_flags(check ${common})
expect_flags(influence ${common} --sources= --faction= --out= --png= --repeat=)
expect_flags(flow ${common} --goal= --sources= --faction= --weight= --out= --directions= --costs= --png= --repeat=)
expect_flags(path ${common} --from= --to= --sources= --faction= --weight= --nearest --unit-size= --within= --smooth
  --png=)
expect_flags(safest ${common} --from= --within= --sources= --faction= --png=)
expect_flags(scen ${common} --map= --sources= --faction= --weight= --landmarks= --out=)
expect_flags(battle ${common} --map= --size= --units= --seed= --resume= --ticks= --save= --record= --png= --stats=
  --roster= --explain=)
expect_flags(replay ${common} --ticks= --png= --stats= --roster= --explain=)

set(yard ${ROOT}/examples/yard.txt)
set(sources --sources ${ROOT}/examples/turret.csv)
file(WRITE ${SCRATCH}/a.map "type octile\nheight 1\nwidth 4\nmap\n..@.\n")
file(WRITE ${SCRATCH}/a.scen "version 1\n0 a.map 4 1 0 0 1 0 1\n")
file(WRITE ${SCRATCH}/a.csv "x,y,strength,reach\n0,0,5,2\n")

run(0 info --json)
expect_keys(backend:string version:string backends.0:string simd:string simd_targets.0:string threads:number
  device:string)
string(JSON backends GET "${output}" backends)
if(NOT backends MATCHES cuda)
  expect_keys(cuda_unusable:string)
endif()

run(0 check --backend cpu --json)
expect_keys(backend:string compared:number mismatched:number devices.0:string)

run(0 influence ${yard} ${sources} --json)
expect_keys(backend:string sources:number least:number most:number seconds.influence:number)

run(0 flow ${yard} --goal 45,16 --goal 2,2,30 --json)
expect_keys(backend:string status:string reached:number seconds.integration:number seconds.directions:number)

run(0 path ${yard} --from 2,15 --to 45,16 ${sources} --json)
expect_keys(backend:string status:string cost:number cells.0.1:number exposure.total:number exposure.peak:number)
run(1 path a.map --from 0,0 --to 3,0 --json)
expect_keys(status:string cost:null cells:array)

run(0 safest ${yard} --from 2,15 --within 5 ${sources} --json)
expect_keys(backend:string status:string cell.1:number threat:number cost:number)
run(1 safest a.map --from 2,0 --within 5 --sources a.csv --json)
expect_keys(status:string cell:null threat:null cost:null)

run(0 scen a.scen --json)
expect_keys(backend:string queries:number matched:number mismatched:number skipped:number seconds.prepare:number
  seconds.search:number)

set(battle backend:string tick:number hash:string winner:null ending:string interrupted:boolean seconds.ticks:number
  factions.0.name:string factions.0.alive:number factions.0.fallen:number factions.0.territory:number
  factions.0.health:number factions.0.lead:number factions.0.funds:number
  refusals.0.tick:number refusals.0.faction:string refusals.0.reason:string
  explain.unit:number explain.cell.1:number explain.flees:boolean explain.target:number explain.step:null
  explain.goal:null explain.cells.0.cell.1:number explain.cells.0.support:number explain.cells.0.friends:number
  explain.cells.0.enemies:number explain.cells.0.ground:number explain.cells.0.near:number explain.cells.0.total:number)
run(0 battle ${ROOT}/tests/formats/1/battle.toml --ticks 24 --explain 0 --record a.replay --json)
expect_keys(${battle})
run(0 replay a.replay --explain 0 --json)
expect_keys(${battle} diverged_at:null)
run(0 battle --size 32 --units 2 --explain 9 --json)
expect_keys(winner:string explain:null)
