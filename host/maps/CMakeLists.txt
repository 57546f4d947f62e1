warfield_part(warfield_maps grid.cpp)
target_link_libraries(warfield_maps PUBLIC fmt::fmt)
