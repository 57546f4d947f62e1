// A picture's beginning and its end: the terrain, and the PNG file.
#include "warfield/picture.hpp"

#include <fmt/core.h>
#include <png.h>

#include <string>

#include "host/maps/picture/canvas.hpp"
#include "host/maps/picture/terrain.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"

namespace wf {

constexpr int kLeastShadedSide = 512;

Picture::Picture(const Grid<Cost>& map) : map_(map.size()), pixels_(picture::Frame(map_).pixels()) {
  const picture::Frame frame(map_);
  // A small map is shaded in parts of a cell, or a wall's shadow would look like a row of dear ground.
  const int parts = std::clamp(kLeastShadedSide / std::max(map_.width, map_.height), 1, std::min(frame.zoom(), 6));
  Grid<Cost> costs({frame.blocks().width * parts, frame.blocks().height * parts});
  for (int y = 0; y < costs.height(); ++y) {
    for (int x = 0; x < costs.width(); ++x) costs[{x, y}] = map[frame.cell_of({x / parts, y / parts})];
  }
  const Grid<Colour> colours = picture::terrain_colours(costs);
  for (int y = 0; y < pixels_.height(); ++y) {
    for (int x = 0; x < pixels_.width(); ++x) {
      pixels_[{x, y}] = colours[{x * parts / frame.zoom(), y * parts / frame.zoom()}];
    }
  }
}

Cell Picture::pixel_of(Cell cell) const {
  const picture::Frame frame(map_);
  return frame.middle_of(frame.block_of(checked_cell(cell, map_, "the cell")));
}

void Picture::save(const std::filesystem::path& file) const {
  static_assert(sizeof(Colour) == 3);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(pixels_.width());
  image.height = static_cast<png_uint_32>(pixels_.height());
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;

  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(length, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &length, 0, pixels_.values().data(), 0, nullptr) == 0) {
    throw Error(fmt::format("{}: cannot be written: {}", file.string(), std::data(image.message)), Error::Cause::disk);
  }
  save_file(file, {std::string_view(bytes).substr(0, length)});
}

}  // namespace wf
