# Builds the static library NAME from the FILES in the folder SOURCE, for a dependency that is just a few C files.
cmake_minimum_required(VERSION 3.25)
project(${NAME} C)

separate_arguments(files UNIX_COMMAND ${FILES})
list(TRANSFORM files PREPEND ${SOURCE}/)
add_library(${NAME} STATIC ${files})
install(TARGETS ${NAME})
list(FILTER files INCLUDE REGEX "\\.h$")
install(FILES ${files} TYPE INCLUDE)
