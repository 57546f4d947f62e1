# The flags of warfield-view 0.1.0. viewer_json_test.cpp has its JSON keys.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/programs.cmake)

expect_flags("" -h --help --version --map= --size= --units= --seed= --resume= --ticks= --speed= --save= --record=
  --overlay= --faction= --view= --window= --screenshot= --frames= --backend= --threads= --simd= --json)
