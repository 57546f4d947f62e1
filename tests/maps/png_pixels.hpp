#pragma once

#include <gtest/gtest.h>
#include <png.h>

#include <filesystem>

#include "warfield/picture.hpp"

namespace wf::test {

inline Grid<Colour> read_pixels(const std::filesystem::path& file) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  EXPECT_NE(png_image_begin_read_from_file(&image, file.c_str()), 0) << file;
  image.format = PNG_FORMAT_RGB;
  Grid<Colour> pixels({static_cast<int>(image.width), static_cast<int>(image.height)});
  EXPECT_NE(png_image_finish_read(&image, nullptr, pixels.values().data(), 0, nullptr), 0) << file;
  return pixels;
}

inline int redness(Colour colour) { return colour.red - (colour.green + colour.blue) / 2; }
inline int blueness(Colour colour) { return colour.blue - (colour.red + colour.green) / 2; }
inline int brightness(Colour colour) { return (colour.red + colour.green + colour.blue) / 3; }

}  // namespace wf::test
