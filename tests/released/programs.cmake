# The checks that the scripts beside this one apply to a released program. Each script is given PROGRAM, ROOT and a
# SCRATCH folder for the files that it writes.

file(REMOVE_RECURSE ${SCRATCH})
file(MAKE_DIRECTORY ${SCRATCH})

# Runs the program, checks its exit status, and sets `output`.
function(run status)
  execute_process(COMMAND ${PROGRAM} ${ARGN} WORKING_DIRECTORY ${SCRATCH}
    RESULT_VARIABLE result OUTPUT_VARIABLE printed ERROR_VARIABLE complaint)
  list(JOIN ARGN " " words)
  if(NOT result STREQUAL status)
    message(FATAL_ERROR "`${words}` ended with ${result}, not ${status}: ${complaint}")
  endif()
  set(output "${printed}" PARENT_SCOPE)
  set(last_run "${words}" PARENT_SCOPE)
endfunction()

# The help of a command, which may be "", must list each flag. One that ends in `=` takes a value, and the others none.
function(expect_flags command)
  run(0 ${command} --help)
  foreach(flag IN LISTS ARGN)
    string(REGEX REPLACE "=$" "" name ${flag})
    # A flag's line starts with its names, joined by commas. One space and the name of its value may follow.
    set(after "(  |\n| Needs:| Excludes:)")
    if(flag MATCHES "=$")
      set(after " [^ \n]")
    endif()
    if(NOT output MATCHES "\n  (-[-a-z]+,)*${name}(,-[-a-z]+)*${after}")
      message(SEND_ERROR "`${last_run}` no longer lists ${flag}")
    endif()
  endforeach()
endfunction()

# The JSON in `output` must have each key, written as PATH:TYPE. The parts of a path are joined by dots.
function(expect_keys)
  foreach(key IN LISTS ARGN)
    string(REGEX REPLACE "[.:]" ";" path ${key})
    list(POP_BACK path expected)
    string(JSON type ERROR_VARIABLE error TYPE "${output}" ${path})
    string(TOLOWER "${type}" type)
    if(NOT type STREQUAL expected)
      message(SEND_ERROR "the JSON of `${last_run}` no longer has ${key}")
    endif()
  endforeach()
endfunction()
