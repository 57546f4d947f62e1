# Gives one of our own targets its language level, include paths and warnings. None of it reaches a consumer.
function(warfield_target target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/host/include)
  set(warnings -Wall -Wextra -Wshadow $<$<BOOL:${WARFIELD_WERROR}>:-Werror>)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
endfunction()

# A part of the library. Parts include each other's private headers by their path from the root.
function(warfield_part target)
  add_library(${target} OBJECT ${ARGN})
  warfield_target(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
endfunction()
