#include <png.h>

#include <vector>

#include "support.hpp"

namespace wf::test {
namespace {

using PngMaps = WithMapFiles;
using Bytes = std::vector<png_byte>;

struct PngFormat {
  int colour_type = PNG_COLOR_TYPE_GRAY;
  int depth = 8;
  int interlace = PNG_INTERLACE_NONE;
};

/// A PNG whose rows are all `row`, written by libpng's full API. A palette is the greys from white down to black.
/// With no row, it is only a header and an empty chunk of data.
std::string encode(Size size, PngFormat format, Bytes row) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep bytes, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + count);
  };
  png_set_write_fn(png, &file, append, [](png_structp /*writer*/) {});
  png_set_IHDR(png, info, static_cast<png_uint_32>(size.width), static_cast<png_uint_32>(size.height), format.depth,
               format.colour_type, format.interlace, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  std::vector<png_color> palette;
  for (png_byte grey = 255; palette.size() < 256; --grey) palette.push_back({grey, grey, grey});
  if (format.colour_type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette.data(), 256);
  png_write_info(png, info);
  if (row.empty()) {
    png_write_chunk(png, Bytes{'I', 'D', 'A', 'T'}.data(), nullptr, 0);
  } else {
    std::vector<png_bytep> rows(static_cast<std::size_t>(size.height), row.data());
    png_write_image(png, rows.data());
    png_write_end(png, nullptr);
  }
  png_destroy_write_struct(&png, &info);
  return file;
}

/// Every grey from 0 to 255, opaque.
Bytes greys_in(PngFormat format) {
  const bool paletted = format.colour_type == PNG_COLOR_TYPE_PALETTE;
  const auto bytes = static_cast<std::size_t>(format.depth / 8);
  const std::size_t colours = !paletted && (format.colour_type & PNG_COLOR_MASK_COLOR) != 0 ? 3 : 1;
  Bytes row;
  for (int grey = 0; grey < 256; ++grey) {
    row.insert(row.end(), colours * bytes, static_cast<png_byte>(paletted ? 255 - grey : grey));
    if ((format.colour_type & PNG_COLOR_MASK_ALPHA) != 0) row.insert(row.end(), bytes, 255);
  }
  return row;
}

TEST_F(PngMaps, DarkIsAWallAndLightIsCheap) {
  EXPECT_EQ(load("a.png", encode({6, 1}, {}, {0, 31, 32, 239, 240, 255})), grid_of({6, 1}, {0, 0, 14, 2, 1, 1}));
}

TEST_F(PngMaps, EveryColourTypeAndDepthGivesTheSameMap) {
  const Size size{256, 9};
  const Grid<Cost> expected = load("a.png", encode(size, {}, greys_in({})));
  for (const int type :
       {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA, PNG_COLOR_TYPE_PALETTE}) {
    for (const int depth : {8, type == PNG_COLOR_TYPE_PALETTE ? 8 : 16}) {
      for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
        const PngFormat format{type, depth, interlace};
        EXPECT_EQ(load("B.PNG", encode(size, format, greys_in(format))), expected)
            << type << " " << depth << " " << interlace;
      }
    }
  }
}

TEST_F(PngMaps, ShallowDepthsAreScaledToWhite) {
  EXPECT_EQ(load("a.png", encode({3, 1}, {.depth = 1}, {0b10100000})), grid_of({3, 1}, {1, 0, 1}));
  EXPECT_EQ(load("a.png", encode({4, 1}, {.depth = 2}, {0b00011011})), grid_of({4, 1}, {0, 11, 6, 1}));
  EXPECT_EQ(load("a.png", encode({2, 1}, {.depth = 4}, {0x1F})), grid_of({2, 1}, {0, 1}));
}

TEST_F(PngMaps, ColourCountsByBrightnessAndClearPixelsAreOpen) {
  const Bytes row{0, 0, 255, 255, 0, 255, 0, 255, 0, 0, 0, 0};
  EXPECT_EQ(load("a.png", encode({3, 1}, {PNG_COLOR_TYPE_RGBA}, row)), grid_of({3, 1}, {0, 7, 1}));
}

TEST_F(PngMaps, AHugeClaimIsRefusedFromTheHeader) {
  EXPECT_THAT(refused("a.png", encode({100'000, 3}, {}, {})),
              HasSubstr("100000 x 3 cells, but a side must be 1 to 16384"));
  EXPECT_THAT(refused("a.png", encode({kMaxSide, kMaxSide}, {}, {})), HasSubstr("cannot hold 16384 x 16384 pixels"));
}

TEST_F(PngMaps, RefusesDamage) {
  EXPECT_THAT(refused("a.png", "this is only text"), HasSubstr("a.png: cannot be read as a PNG"));
  std::string file = encode({3, 2}, {}, {0, 100, 255});
  constexpr std::size_t kEndChunk = 12;
  expect_truncations_refused("a.png", file, kEndChunk);
  file[file.size() - kEndChunk - 1] ^= 1;
  EXPECT_THAT(refused("a.png", file), HasSubstr("CRC"));
}

}  // namespace
}  // namespace wf::test
