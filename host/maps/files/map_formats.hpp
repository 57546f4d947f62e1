// The readers behind `load_map`. None allocates the map until the file has shown that it holds one of that size.
#pragma once

#include <filesystem>

#include "warfield/maps.hpp"

namespace wf::files {

Grid<Cost> read_moving_ai_map(const std::filesystem::path& file, const MapOptions& options);
Grid<Cost> read_text_map(const std::filesystem::path& file, const MapOptions& options);
/// The rows of a `.txt` map that lie in memory. Errors start with `name`.
Grid<Cost> read_text_map(const std::string& name, std::string_view text);
Grid<Cost> read_png_map(const std::filesystem::path& file, const MapOptions& options);
Grid<Cost> read_npy_map(const std::filesystem::path& file, const MapOptions& options);

}  // namespace wf::files
