add_subdirectory(maps)
add_subdirectory(cli)
