# The flags of warfield-bench 0.1.0, and the keys of its results. No time that it measures is looked at.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/programs.cmake)

expect_flags("" -h --help --map= --filter= --out= --export= --peers=)

run(0 --filter "^grow_field/256x256/bucket" --out results.json)
file(READ ${SCRATCH}/results.json output)
expect_keys(machine.warfield:string machine.cpu:string machine.gpu:string columns.0:string
  figures.0.job:string figures.0.scene:string figures.0.by:string figures.0.milliseconds:number
  figures.0.mebibytes:number figures.0.size:number figures.0.stages:array figures.0.rules:string)
