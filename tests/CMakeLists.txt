find_package(GTest REQUIRED)

add_subdirectory(emulator)
add_subdirectory(maps)
add_subdirectory(cli)
