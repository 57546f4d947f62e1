# The end of the names of the files that differ between systems.
if(WIN32)
  set(WARFIELD_SYSTEM windows)
else()
  set(WARFIELD_SYSTEM posix)
endif()

# Gives one of our own targets its language level, include paths and warnings. None of it reaches a consumer.
function(warfield_target target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/host/include)
  if(MSVC)
    set(flags /utf-8 /permissive- /bigobj /Zc:preprocessor)
  else()
    # A fused multiplication and addition rounds differently, and would give other maps from the same seed.
    set(flags -Wall -Wextra -Wshadow $<$<BOOL:${WARFIELD_WERROR}>:-Werror> -ffp-contract=off)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    # There gcc 12 gives an unrolled count, such as that of CountHeld, the wrong sign when it makes vectors of it.
    list(APPEND flags -fno-tree-slp-vectorize)
  endif()
  if(MINGW)
    # gcc does not align the stack for AVX on Windows (its bug 54412).
    list(APPEND flags -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
  target_compile_definitions(${target} PRIVATE "$<$<BOOL:${WIN32}>:NOMINMAX=1;WIN32_LEAN_AND_MEAN>")
endfunction()

# A part of the library. Parts include each other's private headers by their path from the root.
function(warfield_part target)
  add_library(${target} OBJECT ${ARGN})
  warfield_target(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
endfunction()
