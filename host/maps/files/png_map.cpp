// Maps drawn as pictures: dark is a wall, and the lighter a pixel is the less it costs.
#include <fmt/core.h>
#include <png.h>

#include <memory>

#include "host/maps/files/input.hpp"
#include "host/maps/files/map_formats.hpp"

namespace wf::files {
namespace {

/// Deflate packs at most 1032 bytes into one, and a byte holds at most 8 pixels.
constexpr std::uintmax_t kMaxPixelsPerByte = std::uintmax_t{1032} * 8;

/// The brightness of a grey, grey and alpha, RGB or RGBA pixel, as it looks on white paper.
int grey_of(std::span<const png_byte> pixel) {
  const int grey = pixel.size() < 3 ? pixel[0] : (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] + 500) / 1000;
  const int alpha = pixel.size() % 2 == 0 ? pixel.back() : 255;
  return (grey * alpha + 255 * (255 - alpha) + 127) / 255;
}

int cost_of_grey(int grey, const MapOptions& options) {
  if (options.invert) grey = 255 - grey;
  if (grey < options.wall_threshold.value_or(options.grey_as_cost ? 1 : 32)) return kWall;
  return options.grey_as_cost ? grey : 1 + (255 - grey) / 16;
}

}  // namespace

Grid<Cost> read_png_map(const std::filesystem::path& file, const MapOptions& options) {
  const InputFile input(file);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_image*)> release(&image, png_image_free);
  const auto check = [&](int succeeded) {
    if (succeeded != 0) return;
    if (std::feof(input.stream()) != 0) input.fail("the PNG is cut short");
    input.fail(fmt::format("cannot be read as a PNG: {}", std::data(image.message)));
  };

  check(png_image_begin_read_from_stdio(&image, input.stream()));
  const Size size = input.claimed_size(image.width, image.height);
  if (size.cells() > input.length() * kMaxPixelsPerByte) {
    input.fail(fmt::format("the PNG is cut short: {} bytes cannot hold {} x {} pixels", input.length(), size.width,
                           size.height));
  }

  // Without this flag libpng takes 16-bit samples for linear light, and brightens dark walls into open ground.
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  image.format &= PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA;
  const std::size_t channels = PNG_IMAGE_PIXEL_CHANNELS(image.format);
  // Left uninitialised, so that a damaged file commits only as much memory as it fills.
  const auto pixels = std::make_unique_for_overwrite<png_byte[]>(size.cells() * channels);
  check(png_image_finish_read(&image, nullptr, pixels.get(), 0, nullptr));

  Grid<Cost> map(size);
  const png_byte* pixel = pixels.get();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x, pixel += channels) {
      map[{x, y}] = input.cost(cost_of_grey(grey_of({pixel, channels}), options), {x, y}, options.scale);
    }
  }
  return map;
}

}  // namespace wf::files
