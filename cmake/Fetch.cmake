# Downloads a dependency, builds it as a static library, and installs it in the build folder, where it is then found like
# any other. FETCHCONTENT_SOURCE_DIR_WARFIELD_<NAME> names a source tree to use in place of the download.
include(FetchContent)

set(warfield_fetched ${PROJECT_BINARY_DIR}/dependencies)
if(WARFIELD_FETCH)
  list(APPEND CMAKE_PREFIX_PATH ${warfield_fetched})
  if(CMAKE_CROSSCOMPILING)
    list(APPEND CMAKE_FIND_ROOT_PATH ${warfield_fetched})
  endif()
endif()

# Sets `source`. The other arguments are those of FetchContent_Declare.
function(warfield_download name)
  # With a subfolder that does not exist, it is not added to this build.
  FetchContent_Declare(warfield_${name} ${ARGN} SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(warfield_${name})
  set(source ${warfield_${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# warfield_fetch(NAME {GITHUB OWNER/REPOSITORY TAG | URL ARCHIVE} ...)
#   [FOLDER PATH] [OPTIONS NAME=VALUE...]   it is built by its own CMakeLists.txt
#   FILES FILE...                           it is a library of these C files, and these headers
#   COPY PATH                               it is the headers in this folder
function(warfield_fetch name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "URL;FOLDER;COPY" "GITHUB;OPTIONS;FILES")
  if(arg_GITHUB)
    list(JOIN arg_GITHUB /archive/ path)
    set(arg_URL https://github.com/${path}.tar.gz)
  endif()
  message(STATUS "warfield: fetching ${name}")
  warfield_download(${name} URL ${arg_URL})
  if(arg_COPY)
    file(COPY ${source}/${arg_COPY}/ DESTINATION ${warfield_fetched}/include/${name}
         FILES_MATCHING PATTERN *.h PATTERN *.hpp PATTERN *.inl PATTERN *.ipp PATTERN libs EXCLUDE)
    return()
  endif()

  set(project ${source}/${arg_FOLDER})
  if(arg_FILES)
    set(project ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/c_library)
    list(JOIN arg_FILES " " files)
    list(APPEND arg_OPTIONS NAME=${name} SOURCE=${source} "FILES=${files}")
  endif()
  foreach(inherited CMAKE_TOOLCHAIN_FILE CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_LAUNCHER CMAKE_MSVC_RUNTIME_LIBRARY)
    if(${inherited})
      list(APPEND arg_OPTIONS ${inherited}=${${inherited}})
    endif()
  endforeach()
  list(APPEND arg_OPTIONS CMAKE_BUILD_TYPE=Release BUILD_SHARED_LIBS=OFF BUILD_TESTING=OFF CMAKE_POSITION_INDEPENDENT_CODE=ON
    CMAKE_POLICY_VERSION_MINIMUM=3.5 CMAKE_INSTALL_LIBDIR:PATH=lib CMAKE_INSTALL_PREFIX=${warfield_fetched}
    CMAKE_PREFIX_PATH=${warfield_fetched} CMAKE_FIND_ROOT_PATH=${warfield_fetched})
  list(TRANSFORM arg_OPTIONS PREPEND -D)
  set(build ${warfield_fetched}/builds/${name})
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  # find_library lists a folder again only if it has changed in a later second, so it would miss a library built sooner.
  execute_process(COMMAND ${CMAKE_COMMAND} -E sleep 1)
  foreach(step "-S;${project};-B;${build};-G;${CMAKE_GENERATOR};${arg_OPTIONS}"
               "--build;${build};--config;Release;--parallel;${cores};--target;install")
    execute_process(COMMAND ${CMAKE_COMMAND} ${step} RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(failed)
      message(FATAL_ERROR "warfield: ${name} cannot be built:\n${log}")
    endif()
  endforeach()
endfunction()
