// The readers behind `load_map`. None allocates the map until the file has shown that it holds one of that size.
#pragma once

#include <filesystem>
#include <vector>

#include "warfield/maps.hpp"

namespace wf::files {

Grid<Cost> read_moving_ai_map(const std::filesystem::path& file, const MapOptions& options);
Grid<Cost> read_text_map(const std::filesystem::path& file, const MapOptions& options);
/// The rows of a `.txt` map that lie in memory. Errors start with `name`.
Grid<Cost> read_text_map(const std::string& name, std::string_view text);
Grid<Cost> read_npy_map(const std::filesystem::path& file, const MapOptions& options);
Grid<Cost> read_grid_map(const std::filesystem::path& file, const MapOptions& options);
Grid<Cost> read_picture_map(const std::filesystem::path& file, const MapOptions& options);
Grid<Cost> read_ros_map(const std::filesystem::path& file, const MapOptions& options);
Grid<Cost> read_tmx_map(const std::filesystem::path& file, const MapOptions& options);
Grid<Cost> read_tmj_map(const std::filesystem::path& file, const MapOptions& options);
Grid<Cost> read_tiled_csv_map(const std::filesystem::path& file, const MapOptions& options);

// The readers behind `load_elevation`.
Grid<Elevation> read_npy_elevation(const std::filesystem::path& file, std::optional<double> scale);
Grid<Elevation> read_picture_elevation(const std::filesystem::path& file, std::optional<double> scale);

// The other files that a map's file names.
std::vector<std::filesystem::path> ros_map_links(const std::filesystem::path& file);
std::vector<std::filesystem::path> tmx_map_links(const std::filesystem::path& file);
std::vector<std::filesystem::path> tmj_map_links(const std::filesystem::path& file);

}  // namespace wf::files
