// Chooses a map's reader by its extension, and refuses the options that this reader would ignore.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "host/maps/cost_scale.hpp"
#include "host/maps/files/input.hpp"
#include "host/maps/files/map_formats.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

/// The formats that take the same options.
enum class MapFamily : std::uint8_t { plain, grid, picture, ros, tiled, tiled_csv };

struct MapFormat {
  std::string_view extension;
  MapFamily family;
  Grid<Cost> (*read)(const std::filesystem::path& file, const MapOptions& options);
  std::vector<std::filesystem::path> (*links)(const std::filesystem::path& file) = nullptr;
};

constexpr auto kMapFormats = std::to_array<MapFormat>({
    {".map", MapFamily::plain, files::read_moving_ai_map},
    {".txt", MapFamily::plain, files::read_text_map},
    {".npy", MapFamily::plain, files::read_npy_map},
    {".csv", MapFamily::grid, files::read_grid_map},
    {".tsv", MapFamily::grid, files::read_grid_map},
    {".png", MapFamily::picture, files::read_picture_map},
    {".pgm", MapFamily::picture, files::read_picture_map},
    {".bmp", MapFamily::picture, files::read_picture_map},
    {".jpg", MapFamily::picture, files::read_picture_map},
    {".jpeg", MapFamily::picture, files::read_picture_map},
    {".yaml", MapFamily::ros, files::read_ros_map, files::ros_map_links},
    {".yml", MapFamily::ros, files::read_ros_map, files::ros_map_links},
    {".tmx", MapFamily::tiled, files::read_tmx_map, files::tmx_map_links},
    {".tmj", MapFamily::tiled, files::read_tmj_map, files::tmj_map_links},
});

MapFormat format_of(const std::filesystem::path& file, const MapOptions& options) {
  const std::string extension = files::lowered(file.extension().string());
  if (extension == ".csv" && !options.wall_tiles.empty())
    return {".csv", MapFamily::tiled_csv, files::read_tiled_csv_map};
  const auto* const format = std::ranges::find(kMapFormats, extension, &MapFormat::extension);
  if (format != kMapFormats.end()) return *format;

  std::vector<std::string_view> known;
  known.reserve(kMapFormats.size());
  for (const MapFormat& other : kMapFormats) known.push_back(other.extension);
  throw Error(fmt::format("{}: a map's name must end in {} or {}", file.string(),
                          fmt::join(known.begin(), known.end() - 1, ", "), known.back()));
}

void check_options_apply(const std::filesystem::path& file, MapFamily family, const MapOptions& options) {
  const auto check = [&](bool given, std::string_view name, bool applies, std::string_view formats) {
    if (given && !applies) throw Error(fmt::format("{}: {} applies only to {}", file.string(), name, formats));
  };
  constexpr std::string_view kGrids = "grids of costs (.csv or .tsv, without wall_tiles)";
  constexpr std::string_view kPictures = "pictures (.png, .pgm, .bmp, .jpg or .jpeg)";
  check(options.header_row.has_value(), "header_row", family == MapFamily::grid, kGrids);
  check(options.index_column.has_value(), "index_column", family == MapFamily::grid, kGrids);
  check(options.wall_threshold.has_value(), "wall_threshold", family == MapFamily::picture, kPictures);
  check(options.invert, "invert", family == MapFamily::picture, kPictures);
  check(options.grey_as_cost, "grey_as_cost", family == MapFamily::picture, kPictures);
  check(options.unknown_cost.has_value(), "unknown_cost", family == MapFamily::ros, "ROS maps (.yaml or .yml)");
  check(!options.wall_layers.empty(), "wall_layers", family == MapFamily::tiled, "Tiled maps (.tmx or .tmj)");
  check(!options.wall_tiles.empty(), "wall_tiles", family == MapFamily::tiled || family == MapFamily::tiled_csv,
        "Tiled maps (.tmx, .tmj or an exported .csv)");
}

/// The readers measure a file before they read it, which a pipe does not allow.
void check_not_special(const std::filesystem::path& file) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(file, ignored);
  if (exists(status) && !is_regular_file(status)) throw Error(file.string() + ": a map must be an ordinary file");
}

Grid<Elevation> read_elevation(const std::filesystem::path& file, std::optional<double> scale) {
  const std::string extension = files::lowered(file.extension().string());
  if (extension == ".npy") return files::read_npy_elevation(file, scale);
  const auto* const format = std::ranges::find(kMapFormats, extension, &MapFormat::extension);
  if (format != kMapFormats.end() && format->family == MapFamily::picture)
    return files::read_picture_elevation(file, scale);
  throw Error(file.string() + ": the name of a file of heights must end in .npy, .png, .pgm, .bmp, .jpg or .jpeg");
}

}  // namespace

Grid<Elevation> load_elevation(const std::filesystem::path& file, std::optional<double> scale,
                               std::optional<Size> map) {
  check_not_special(file);
  check_scale(scale);
  Grid<Elevation> elevation = read_elevation(file, scale);
  if (map && elevation.size() != *map) {
    throw Error(fmt::format("{}: the heights are {} x {} cells, but the map is {} x {}", file.string(),
                            elevation.width(), elevation.height(), map->width, map->height));
  }
  return elevation;
}

Grid<Cost> load_map(const std::filesystem::path& file, const MapOptions& options) {
  check_not_special(file);
  const MapFormat format = format_of(file, options);
  check_options_apply(file, format.family, options);
  check_scale(options.scale);
  return format.read(file, options);
}

std::vector<std::filesystem::path> map_files(const std::filesystem::path& file) {
  std::vector<std::filesystem::path> paths;
  try {
    const MapFormat format = format_of(file, {});
    if (format.links != nullptr && files::is_ordinary_file(file)) paths = format.links(file);
  } catch (const Error&) {
    return {file};  // `load_map` tells what is wrong with it.
  }
  paths.insert(paths.begin(), file);
  return paths;
}

}  // namespace wf
