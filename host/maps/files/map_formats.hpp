// The readers behind `load_map`. None allocates the map until the file has shown that it holds one of that size.
#pragma once

#include <filesystem>

#include "warfield/grid.hpp"

namespace wf::files {

Grid<Cost> read_moving_ai_map(const std::filesystem::path& file);
Grid<Cost> read_text_map(const std::filesystem::path& file);
/// The rows of a `.txt` map that lie in memory. Errors start with `name`.
Grid<Cost> read_text_map(const std::string& name, std::string_view text);
Grid<Cost> read_png_map(const std::filesystem::path& file);
Grid<Cost> read_npy_map(const std::filesystem::path& file);

}  // namespace wf::files
