#pragma once

#include "warfield/picture.hpp"

namespace wf::picture {

/// The colour of each block of a map, from the block's cost.
Grid<Colour> terrain_colours(const Grid<Cost>& costs);

}  // namespace wf::picture
