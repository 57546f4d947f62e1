cmake_minimum_required(VERSION 3.25)

# The version is written once, in the header.
set(version_header ${CMAKE_CURRENT_SOURCE_DIR}/host/include/warfield/version.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_header})
file(STRINGS ${version_header} header_version REGEX "^#define WF_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM header_version REPLACE ".* " "")
list(JOIN header_version . header_version)
project(warfield VERSION ${header_version} LANGUAGES CXX
        DESCRIPTION "Influence maps, flow fields and paths for huge armies, the same on GPU and CPU")

option(WARFIELD_CUDA "Build the CUDA back end if the CUDA Toolkit is found" ON)
option(WARFIELD_PROGRAMS "Build the warfield program" ${PROJECT_IS_TOP_LEVEL})
option(WARFIELD_PYTHON "Build the Python package, with the nanobind that Python_EXECUTABLE has" OFF)
option(WARFIELD_INSTALL "Add the rules for installing and for CPack" ${PROJECT_IS_TOP_LEVEL})
option(WARFIELD_TESTS "Build the tests and the CUDA emulator" ${PROJECT_IS_TOP_LEVEL})
option(WARFIELD_VIEWER "Build warfield-view if its packages are found" ${PROJECT_IS_TOP_LEVEL})
option(WARFIELD_BENCH "Build warfield-bench" ${PROJECT_IS_TOP_LEVEL})
option(WARFIELD_WERROR "Treat compiler warnings and register spills as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/Targets.cmake)
include(cmake/Cuda.cmake)

find_package(fmt REQUIRED)

# The headers and stubs that the build writes, which the linters need.
add_custom_target(warfield_generated)

add_subdirectory(kernels)
add_subdirectory(host)
if(WARFIELD_VIEWER)
  add_subdirectory(viewer)
endif()
if(WARFIELD_BENCH)
  add_subdirectory(bench)
endif()
if(WARFIELD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/Batches.cmake)
if(WARFIELD_INSTALL)
  include(cmake/Install.cmake)
endif()
