find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module GLOBAL)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# The package is put together in python/ of the build folder, where it can be imported.
set(package ${PROJECT_BINARY_DIR}/python/warfield)
file(MAKE_DIRECTORY ${package})
file(GLOB python_files CONFIGURE_DEPENDS warfield/*.py warfield/py.typed)
foreach(file ${python_files})
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

nanobind_add_module(warfield_python NB_SUPPRESS_WARNINGS
  agent_input.cpp battle.cpp convert.cpp crowd.cpp dlpack.cpp dlpack_export.cpp field_service.cpp flow.cpp
  interpreter.cpp layers.cpp module.cpp orders.cpp paths.cpp regiments.cpp saves.cpp scenario.cpp scenario_model.cpp
  sight.cpp tactics.cpp terrain.cpp zones.cpp)
warfield_target(warfield_python)
target_link_libraries(warfield_python PRIVATE warfield)
target_link_options(warfield_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(warfield_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
nanobind_add_stub(warfield_stubs MODULE warfield._core OUTPUT ${package}/_core.pyi
  PATTERN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/stub_patterns.txt PYTHON_PATH ${PROJECT_BINARY_DIR}/python DEPENDS warfield_python)
add_dependencies(warfield_generated warfield_stubs)

if(SKBUILD)
  install(TARGETS warfield_python LIBRARY DESTINATION warfield COMPONENT python)
  install(FILES ${python_files} ${package}/_core.pyi DESTINATION warfield COMPONENT python)
endif()
