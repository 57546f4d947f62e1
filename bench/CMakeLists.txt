find_package(benchmark REQUIRED)
find_package(Boost REQUIRED)

add_executable(warfield-bench
  engine_jobs.cpp jobs.cpp main.cpp scene.cpp table.cpp
  baselines/boost_dijkstra.cpp baselines/heap_astar.cpp baselines/search_per_source.cpp)
warfield_target(warfield-bench)
target_link_libraries(warfield-bench PRIVATE warfield benchmark::benchmark Boost::headers fmt::fmt)
