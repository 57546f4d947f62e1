# The programs that test_port.py runs beside `warfield`. They need no test library, so that a cross build has them too.
enable_language(C)
set(c_library $<IF:$<BOOL:${WIN32}>,warfield::dll,warfield::warfield>)

add_executable(warfield-port-tour ${PROJECT_SOURCE_DIR}/examples/tour.c)
add_executable(warfield-port-released ../released/c_api.c)
add_executable(warfield-port-files files.c)
foreach(program tour released files)
  target_link_libraries(warfield-port-${program} PRIVATE ${c_library})
endforeach()

if(WIN32)
  add_library(warfield_after_windows_h OBJECT after_windows_h.cpp)
  target_link_libraries(warfield_after_windows_h PRIVATE warfield::warfield)
  add_executable(ffmpeg ffmpeg_stand_in.c)
  set_target_properties(ffmpeg PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/stand-in)
endif()
