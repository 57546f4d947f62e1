// Maps drawn as pictures: dark is a wall, and the lighter a pixel is the less it costs. In a picture of
// heights, lighter is higher.
#include <fmt/core.h>

#include "host/maps/files/map_formats.hpp"
#include "host/maps/files/picture_file.hpp"
#include "warfield/error.hpp"

namespace wf::files {
namespace {

/// The brightness of a pixel as it looks on white paper, from 0 to `white`.
int grey_of(Pixel pixel, int white) {
  const int grey = (299 * pixel.red + 587 * pixel.green + 114 * pixel.blue + 500) / 1000;
  if (pixel.alpha == white) return grey;
  return static_cast<int>((std::int64_t{grey} * pixel.alpha + std::int64_t{white} * (white - pixel.alpha) + white / 2) /
                          white);
}

int cost_of_grey(int grey, int white, const MapOptions& options) {
  if (options.invert) grey = white - grey;
  if (options.grey_as_cost) return grey < options.wall_threshold.value_or(1) ? kWall : grey;
  if (white != 255) grey = (grey * 255 + white / 2) / white;
  return grey < options.wall_threshold.value_or(32) ? kWall : 1 + (255 - grey) / 16;
}

}  // namespace

Grid<Cost> read_picture_map(const std::filesystem::path& file, const MapOptions& options) {
  const int max_threshold = options.grey_as_cost ? 65536 : 256;
  if (const int threshold = options.wall_threshold.value_or(0); threshold < 0 || threshold > max_threshold) {
    throw Error(fmt::format("wall_threshold is {}, but must be 0 to {}", threshold, max_threshold));
  }

  const Raster raster = read_picture(file, options.grey_as_cost ? Samples::stored : Samples::displayed);
  Grid<Cost> map(raster.size());
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      const int cost = cost_of_grey(grey_of(raster[{x, y}], raster.white()), raster.white(), options);
      map[{x, y}] = cost_in(file, cost, {x, y}, options.scale);
    }
  }
  return map;
}

Grid<Elevation> read_picture_elevation(const std::filesystem::path& file, std::optional<double> scale) {
  const Raster raster = read_picture(file, Samples::stored);
  Grid<Elevation> elevation(raster.size());
  for (int y = 0; y < elevation.height(); ++y) {
    for (int x = 0; x < elevation.width(); ++x) {
      Pixel pixel = raster[{x, y}];
      pixel.alpha = raster.white();  // Transparency is no height.
      elevation[{x, y}] = elevation_in(file, grey_of(pixel, raster.white()), {x, y}, scale);
    }
  }
  return elevation;
}

}  // namespace wf::files
