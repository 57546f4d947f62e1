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
  double gamma = 0;  ///< 0 declares none.
};

/// A PNG written by libpng's full API, from the bytes of all its rows or of one that is repeated. A palette is the
/// greys from white down to black. With no bytes, it is only a header and an empty chunk of data.
std::string encode(Size size, PngFormat format, Bytes samples) {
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
  if (format.gamma > 0) png_set_gAMA(png, info, format.gamma);
  png_write_info(png, info);
  if (samples.empty()) {
    png_write_chunk(png, Bytes{'I', 'D', 'A', 'T'}.data(), nullptr, 0);
  } else {
    std::vector<png_bytep> rows(static_cast<std::size_t>(size.height));
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = &samples[y * png_get_rowbytes(png, info) % samples.size()];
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

TEST_F(PngMaps, ADeepInterlacedFileWhoseRowsDifferEqualsItsPlainCopy) {
  const Size size{13, 11};
  for (const auto& [type, channels] :
       {std::pair{PNG_COLOR_TYPE_GRAY, 1}, {PNG_COLOR_TYPE_GA, 2}, {PNG_COLOR_TYPE_RGB, 3}, {PNG_COLOR_TYPE_RGBA, 4}}) {
    Bytes shallow;
    Bytes deep;
    for (std::size_t sample = 0; sample < size.cells() * channels; ++sample) {
      shallow.push_back(static_cast<png_byte>(sample * 37 % 251));
      deep.insert(deep.end(), 2, shallow.back());
    }
    EXPECT_EQ(load("a.png", encode(size, {type, 16, PNG_INTERLACE_ADAM7}, deep)),
              load("a.png", encode(size, {type}, shallow)))
        << type;
  }
}

TEST_F(PngMaps, GammaAndDepthAreConvertedAsLibpngsSimplifiedApiDoes) {
  const Size size{64, 16};
  Bytes noise;
  for (std::size_t byte = 0; byte < size.cells() * 8; ++byte) noise.push_back(static_cast<png_byte>(byte * byte % 251));
  for (const int type :
       {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA, PNG_COLOR_TYPE_PALETTE}) {
    for (const int depth : {8, type == PNG_COLOR_TYPE_PALETTE ? 8 : 16}) {
      for (const double gamma : {0.0, 0.3, 0.45455, 1.0}) {
        const std::string file = encode(size, {type, depth, PNG_INTERLACE_NONE, gamma}, noise);
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        ASSERT_NE(png_image_begin_read_from_memory(&image, file.data(), file.size()), 0);
        image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        image.format &= PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA;
        Bytes converted(size.cells() * PNG_IMAGE_PIXEL_CHANNELS(image.format));
        ASSERT_NE(png_image_finish_read(&image, nullptr, converted.data(), 0, nullptr), 0);
        const int plain_type = type == PNG_COLOR_TYPE_PALETTE ? PNG_COLOR_TYPE_RGB : type;
        EXPECT_EQ(load("a.png", file), load("a.png", encode(size, {plain_type}, converted)))
            << type << " " << depth << " " << gamma;
      }
    }
  }
}

TEST_F(PngMaps, AGreyThatIsACostKeepsItsBitsAndIgnoresGamma) {
  const std::string file = encode({3, 1}, {.depth = 16, .gamma = 1}, {0, 0, 1, 44, 255, 255});
  EXPECT_EQ(load("a.png", file, {.grey_as_cost = true}), grid_of({3, 1}, {0, 300, 65535}));
}

TEST_F(PngMaps, ARosMapAveragesColoursAndClearPixelsAreUnknown) {
  write("a.png", encode({3, 1}, {PNG_COLOR_TYPE_RGBA}, {0, 255, 0, 255, 255, 255, 255, 254, 205, 205, 205, 255}));
  const std::string yaml = "image: a.png\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
  EXPECT_EQ(load("a.yaml", yaml, {.unknown_cost = 7}), grid_of({3, 1}, {0, 7, 7}));
  EXPECT_EQ(load("a.yaml", yaml + "mode: scale", {.unknown_cost = 7}), grid_of({3, 1}, {0, 7, 1}));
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
