#pragma once

#include <string>
#include <string_view>

namespace wf::test {

/// Loads the bytes as a map with that extension, or throws. `tsx` and `tsj` are the tileset of a map, `grid` is a CSV
/// file of costs or tiles, and `yaml` has the picture `map.pgm` beside it.
void parse_map(const std::string& extension, std::string_view bytes);

}  // namespace wf::test
