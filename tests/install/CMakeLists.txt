# A user's project. It fetches warfield from WARFIELD_URL if that is set, and else finds an installed copy.
cmake_minimum_required(VERSION 3.25)
project(game C CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(WARFIELD_URL)
  include(FetchContent)
  FetchContent_Declare(warfield GIT_REPOSITORY ${WARFIELD_URL} GIT_TAG main)
  FetchContent_MakeAvailable(warfield)
else()
  find_package(warfield 0.1 REQUIRED)
endif()

foreach(language c cpp)
  add_executable(tour-${language} tour.${language})
  target_link_libraries(tour-${language} PRIVATE warfield::warfield)
endforeach()
