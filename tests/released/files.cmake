# The released examples and stored battles never change. files.sha256 is as `sha256sum` writes it in ROOT.
cmake_minimum_required(VERSION 3.25)

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/files.sha256 lines)
foreach(line IN LISTS lines)
  string(REGEX MATCH "^([0-9a-f]+)  (.+)$" line "${line}")
  file(SHA256 ${ROOT}/${CMAKE_MATCH_2} found)
  if(NOT found STREQUAL CMAKE_MATCH_1)
    message(SEND_ERROR "${CMAKE_MATCH_2} has changed since its release. Restore it, and add a new file instead.")
  endif()
endforeach()
