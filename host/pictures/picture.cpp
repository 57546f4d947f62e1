// Makes a picture from the shaded terrain, and encodes it as a PNG file.
#include "warfield/picture.hpp"

#include <fmt/core.h>
#include <png.h>

#include <string>

#include "host/pictures/drawing.hpp"
#include "host/pictures/terrain.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"

namespace wf {

constexpr int kMinShadedSide = 512;

Grid<Colour> shade_terrain(const Grid<Cost>& map, Size pixels) {
  const Size cells = checked_size(map.size());
  Grid<Cost> costs(pixels);
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x)
      costs[{x, y}] = map[{x * cells.width / pixels.width, y * cells.height / pixels.height}];
  }
  return picture::terrain_colours(costs);
}

Picture::Picture(const Grid<Cost>& map) : map_(map.size()), pixels_(picture::BlockLayout(map_).pixels()) {
  const picture::BlockLayout layout(map_);
  // A small map's cells are subdivided for shading, or a wall's shadow would look like a row of high-cost cells.
  const int subdivisions =
      std::clamp(kMinShadedSide / std::max(map_.width, map_.height), 1, std::min(layout.zoom(), 6));
  const Grid<Colour> colours =
      shade_terrain(map, {layout.blocks().width * subdivisions, layout.blocks().height * subdivisions});
  for (int y = 0; y < pixels_.height(); ++y) {
    for (int x = 0; x < pixels_.width(); ++x) {
      pixels_[{x, y}] = colours[{x * subdivisions / layout.zoom(), y * subdivisions / layout.zoom()}];
    }
  }
}

Cell Picture::pixel_of(Cell cell) const {
  const picture::BlockLayout layout(map_);
  return layout.middle_of(layout.block_of(checked_cell(cell, map_, "the cell")));
}

std::string encode_png(const Grid<Colour>& pixels) {
  static_assert(sizeof(Colour) == 3);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(pixels.width());
  image.height = static_cast<png_uint_32>(pixels.height());
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;

  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(length, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &length, 0, pixels.values().data(), 0, nullptr) == 0) {
    throw Error(fmt::format("the picture cannot be encoded: {}", std::data(image.message)), Error::Cause::disk);
  }
  bytes.resize(length);
  return bytes;
}

void save_png(const std::filesystem::path& file, const Grid<Colour>& pixels) { save_file(file, {encode_png(pixels)}); }

}  // namespace wf
