if(NOT WARFIELD_HAS_CUDA)
  return()
endif()

# A second copy of the package, in python-emulated/ of the build folder: the same objects, with the emulator for a GPU.
set(package ${PROJECT_BINARY_DIR}/python-emulated/warfield)
warfield_link_python_files(${package})

add_library(warfield_python_emulated MODULE probe.cpp $<TARGET_OBJECTS:warfield_python>)
warfield_target(warfield_python_emulated)
add_dependencies(warfield_python_emulated warfield_python)
get_target_property(libraries warfield_python LINK_LIBRARIES)
list(TRANSFORM libraries REPLACE "^warfield$" warfield_emulated)
target_link_libraries(warfield_python_emulated PRIVATE ${libraries} warfield_emulator)
target_link_options(warfield_python_emulated PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(warfield_python_emulated PROPERTIES PREFIX "" OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

add_test(NAME python-emulated COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python-emulated
  ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
