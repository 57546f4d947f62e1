find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module GLOBAL)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# Fills the folder of a package with links to the Python files.
function(warfield_link_python_files package)
  set(source ${PROJECT_SOURCE_DIR}/host/python/warfield)
  file(MAKE_DIRECTORY ${package}/env)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${source} ${source}/*.py ${source}/py.typed)
  foreach(file ${files})
    file(CREATE_LINK ${source}/${file} ${package}/${file} SYMBOLIC)
  endforeach()
endfunction()

# The package is put together in python/ of the build folder, where it can be imported.
set(package ${PROJECT_BINARY_DIR}/python/warfield)
warfield_link_python_files(${package})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${package}/examples SYMBOLIC)

nanobind_add_module(warfield_python NB_SUPPRESS_WARNINGS
  agent_input.cpp battle.cpp command.cpp convert.cpp crowd.cpp dlpack.cpp dlpack_export.cpp environment.cpp
  field_service.cpp flow.cpp interpreter.cpp layers.cpp module.cpp orders.cpp paths.cpp pictures.cpp regiments.cpp saves.cpp scenario.cpp scenario_model.cpp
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
  install(DIRECTORY warfield DESTINATION . COMPONENT python PATTERN __pycache__ EXCLUDE)
  install(FILES ${package}/_core.pyi DESTINATION warfield COMPONENT python)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION warfield COMPONENT python PATTERN __pycache__ EXCLUDE)
  install(TARGETS warfield_program RUNTIME DESTINATION warfield/bin COMPONENT python)
endif()
