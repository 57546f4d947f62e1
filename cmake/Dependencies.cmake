# Finds what the library and the program need. It names all that is missing in one message, or on request fetches it.
option(WARFIELD_FETCH "Download and build the dependencies that are missing" OFF)
include(${CMAKE_CURRENT_LIST_DIR}/Fetch.cmake)

# warfield_need(NAME DEBIAN_PACKAGE <how to find it> <how to fetch it, as for warfield_fetch>)
#   PACKAGE ARGUMENT...          by find_package
#   HEADER FILE [LIBRARY NAME]   into WARFIELD_<NAME>_INCLUDE_DIR and WARFIELD_<NAME>_LIBRARY
function(warfield_need name debian_package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "HEADER;LIBRARY" "PACKAGE;FROM")
  string(TOUPPER WARFIELD_${name} prefix)
  foreach(attempt first after_fetching)
    if(arg_PACKAGE)
      find_package(${arg_PACKAGE} QUIET)
      list(GET arg_PACKAGE 0 package)
      set(found ${${package}_FOUND})
    else()
      find_path(${prefix}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${name})
      set(found ${${prefix}_INCLUDE_DIR})
      if(found AND arg_LIBRARY)
        find_library(${prefix}_LIBRARY NAMES ${arg_LIBRARY} ${arg_LIBRARY}_static)
        set(found ${${prefix}_LIBRARY})
      endif()
    endif()
    if(found)
      return()
    elseif(WARFIELD_FETCH AND attempt STREQUAL first)
      warfield_fetch(${name} ${arg_FROM})
    endif()
  endforeach()
  set(missing "${missing}\n  ${name} (on Debian: ${debian_package})" PARENT_SCOPE)
endfunction()

set(missing "")
warfield_need(fmt libfmt-dev PACKAGE fmt
  FROM GITHUB fmtlib/fmt 9.1.0 OPTIONS FMT_TEST=OFF FMT_DOC=OFF)
warfield_need(highway libhwy-dev PACKAGE hwy
  FROM GITHUB google/highway 1.0.3 OPTIONS HWY_ENABLE_TESTS=OFF HWY_ENABLE_EXAMPLES=OFF)
warfield_need(onetbb libtbb-dev PACKAGE TBB
  FROM GITHUB uxlfoundation/oneTBB v2021.8.0 OPTIONS TBB_TEST=OFF TBB_STRICT=OFF TBBMALLOC_BUILD=OFF)
warfield_need(zlib zlib1g-dev PACKAGE ZLIB GLOBAL
  FROM GITHUB madler/zlib v1.2.13 FILES zlib.h zconf.h adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c
  trees.c uncompr.c zutil.c)
warfield_need(libpng libpng-dev PACKAGE PNG
  FROM GITHUB pnggroup/libpng v1.6.39 OPTIONS PNG_SHARED=OFF PNG_TESTS=OFF PNG_EXECUTABLES=OFF)
warfield_need(libjpeg libjpeg-dev PACKAGE JPEG GLOBAL
  FROM GITHUB libjpeg-turbo/libjpeg-turbo 2.1.5 OPTIONS ENABLE_SHARED=OFF WITH_SIMD=OFF WITH_TURBOJPEG=OFF)
warfield_need(pugixml libpugixml-dev PACKAGE pugixml GLOBAL FROM GITHUB zeux/pugixml v1.13)
warfield_need(yamlcpp libyaml-cpp-dev PACKAGE yaml-cpp GLOBAL
  FROM GITHUB jbeder/yaml-cpp yaml-cpp-0.7.0 OPTIONS YAML_CPP_BUILD_TESTS=OFF YAML_CPP_BUILD_TOOLS=OFF)
# toml++ comes as a compiled library, or as headers alone.
find_package(tomlplusplus QUIET GLOBAL)
if(NOT tomlplusplus_FOUND)
  warfield_need(toml libtomlplusplus-dev HEADER toml++/toml.h FROM GITHUB marzer/tomlplusplus v3.3.0 COPY include)
  add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED GLOBAL)
  target_include_directories(tomlplusplus::tomlplusplus INTERFACE ${WARFIELD_TOML_INCLUDE_DIR})
endif()
warfield_need(json nlohmann-json3-dev PACKAGE nlohmann_json FROM GITHUB nlohmann/json v3.11.2 OPTIONS JSON_BuildTests=OFF)
warfield_need(zstd libzstd-dev HEADER zstd.h LIBRARY zstd
  FROM GITHUB facebook/zstd v1.5.4 FOLDER build/cmake OPTIONS ZSTD_BUILD_PROGRAMS=OFF ZSTD_BUILD_SHARED=OFF
  ZSTD_LEGACY_SUPPORT=OFF ZSTD_MULTITHREAD_SUPPORT=OFF)
warfield_need(xxhash libxxhash-dev HEADER xxhash.h LIBRARY xxhash FROM GITHUB Cyan4973/xxHash v0.8.1 FILES xxhash.h xxhash.c)
# These two have no tags, so they go by a commit.
warfield_need(csv libcsv-dev HEADER csv.h LIBRARY csv
  FROM GITHUB rgamble/libcsv b1d5212831842ee5869d99bc208a21837e4037d5 FILES csv.h libcsv.c)
warfield_need(stb libstb-dev HEADER stb_truetype.h FROM GITHUB nothings/stb 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55 COPY .)
warfield_need(utf8cpp libutfcpp-dev HEADER utf8.h FROM GITHUB nemtrif/utfcpp v3.2.3 COPY source)
warfield_need(boost libboost-dev HEADER boost/multiprecision/cpp_int.hpp
  FROM URL https://archives.boost.io/release/1.74.0/source/boost_1_74_0.tar.bz2 COPY .)
if(WARFIELD_PROGRAMS OR WARFIELD_VIEWER OR WARFIELD_TESTS)
  warfield_need(cli11 libcli11-dev PACKAGE CLI11
    FROM GITHUB CLIUtils/CLI11 v2.1.2 OPTIONS CLI11_BUILD_TESTS=OFF CLI11_BUILD_EXAMPLES=OFF CLI11_BUILD_DOCS=OFF)
endif()

find_file(WARFIELD_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF NO_CMAKE_FIND_ROOT_PATH)
if(NOT WARFIELD_FONT AND WARFIELD_FETCH)
  warfield_download(dejavu
    URL https://github.com/dejavu-fonts/dejavu-fonts/releases/download/version_2_37/dejavu-sans-ttf-2.37.zip)
  find_file(WARFIELD_FONT DejaVuSans.ttf PATHS ${source}/ttf NO_CMAKE_FIND_ROOT_PATH)
endif()
if(NOT WARFIELD_FONT)
  string(APPEND missing "\n  the font DejaVu Sans (on Debian: fonts-dejavu-core; or set WARFIELD_FONT to DejaVuSans.ttf)")
endif()

if(missing)
  message(FATAL_ERROR "warfield needs these, which were not found:${missing}\n"
    "Install them, or name their folder in CMAKE_PREFIX_PATH, or add -DWARFIELD_FETCH=ON to download and build them.")
endif()

# Where <fmt/core.h> has no `fmt::format` of its own, this brings it in. Older versions compile faster without the rest.
find_package(fmt)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)
endif()

add_library(warfield_packing INTERFACE IMPORTED GLOBAL)
target_include_directories(warfield_packing INTERFACE ${WARFIELD_ZSTD_INCLUDE_DIR} ${WARFIELD_XXHASH_INCLUDE_DIR})
target_link_libraries(warfield_packing INTERFACE ${WARFIELD_ZSTD_LIBRARY} ${WARFIELD_XXHASH_LIBRARY})
