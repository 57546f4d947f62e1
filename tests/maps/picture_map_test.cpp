#include <cstdio>
#include <cstdlib>
#include <vector>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

#include "support.hpp"

namespace wf::test {
namespace {

using PictureMaps = WithMapFiles;
using namespace std::string_literals;

/// `pixels` has its rows padded to four bytes.
std::string bmp_file(int width, int height, int depth, const std::string& palette, const std::string& pixels,
                     int compression = 0) {
  const auto start = static_cast<int>(54 + palette.size());
  std::string file = "BM";
  for (const int field : {start + static_cast<int>(pixels.size()), 0, start, 40, width, height, 1 + (depth << 16),
                          compression, 0, 0, 0, 0, 0}) {
    for (int byte = 0; byte < 4; ++byte) file += static_cast<char>(field >> (8 * byte));
  }
  return file + palette + pixels;
}

/// 16 x 16 pixels: black at the top left, and white elsewhere.
std::string jpeg_file(int channels, bool progressive) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long length = 0;
  jpeg_mem_dest(&jpeg, &bytes, &length);
  jpeg.image_width = jpeg.image_height = 16;
  jpeg.input_components = channels;
  jpeg.in_color_space = channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_set_defaults(&jpeg);
  if (progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  for (int y = 0; y < 16; ++y) {
    std::vector<JSAMPLE> row(y < 8 ? 8 * channels : 0, 0);
    row.resize(16 * channels, 255);
    JSAMPROW start = row.data();
    jpeg_write_scanlines(&jpeg, &start, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  std::string file(bytes, bytes + length);
  std::free(bytes);
  return file;
}

TEST_F(PictureMaps, EveryFormOfPgmGivesTheSameMap) {
  for (const std::string& file : {
           "P2\n2 2\n255\n0 85\n170 255\n"s,
           "P2\r\n# made by hand\r\n2\t2 # a side\r\n3\r\n0 1 2\r\n\r\n3"s,
           "P2 2 2 65535 0 21845 43690 65535"s,
           "P5\n# CREATOR: me\n2 2\n255\n\0\x55\xAA\xFF"s,
           "P5\r\n2 2\r\n255\r\n\0\x55\xAA\xFF"s,
           "P5 2 2 15 \0\x05\x0A\x0F"s,
           "P5 2 2 768\n\0\0\1\0\2\0\3\0"s,
       }) {
    EXPECT_EQ(load("a.PGM", file), grid_of({2, 2}, {0, 11, 6, 1})) << file;
  }
  EXPECT_EQ(load("a.pgm", "P5 3 1 255\r\n #", {.grey_as_cost = true}), grid_of({3, 1}, {'\n', ' ', '#'}));
}

TEST_F(PictureMaps, TheOptionsMoveTheWallsAndTheCosts) {
  const char* const file = "P2 4 1 255 0 100 200 255";
  EXPECT_EQ(load("a.pgm", file, {.wall_threshold = 200}), grid_of({4, 1}, {0, 0, 4, 1}));
  EXPECT_EQ(load("a.pgm", file, {.wall_threshold = 0}), grid_of({4, 1}, {16, 10, 4, 1}));
  EXPECT_EQ(load("a.pgm", file, {.invert = true}), grid_of({4, 1}, {1, 7, 13, 0}));
  EXPECT_EQ(load("a.pgm", file, {.scale = 0.5, .grey_as_cost = true}), grid_of({4, 1}, {0, 50, 100, 128}));
  EXPECT_EQ(load("a.pgm", "P2 3 1 1000 0 600 900", {.wall_threshold = 300, .invert = true, .grey_as_cost = true}),
            grid_of({3, 1}, {1000, 400, 0}));
  EXPECT_THAT(refused("a.pgm", file, {.wall_threshold = 257}),
              HasSubstr("wall_threshold is 257, but must be 0 to 256"));
  EXPECT_THAT(refused("a.pgm", file, {.unknown_cost = 1}), HasSubstr("unknown_cost applies only to ROS maps"));
}

TEST_F(PictureMaps, RefusesADamagedPgm) {
  expect_truncations_refused("a.pgm", "P5 2 2 300\n\0\1\0\2\0\3\0\4"s, 0);
  expect_truncations_refused("a.pgm", "P2 2 2 9\n1 2 3 4\n", 1);
  EXPECT_THAT(refused("a.pgm", "P2 2 1 9 1 10"), HasSubstr("cell (1, 0): the grey is 10, but the header gives 9"));
  EXPECT_THAT(refused("a.pgm", "P5 1 1 9 \x10"), HasSubstr("the grey is 16"));
  EXPECT_THAT(refused("a.pgm", "P2 1 1 9 -1"), HasSubstr("a grey is not a whole number"));
  EXPECT_THAT(refused("a.pgm", "P2 1 1 0 0"), HasSubstr("the greatest grey is 0"));
  EXPECT_THAT(refused("a.pgm", "P2 99999999999999999999 1 9 1"), HasSubstr("the width is not a whole number"));
  EXPECT_THAT(refused("a.pgm", "P5 20000 1 255 "), HasSubstr("a side must be 1 to 16384"));
  EXPECT_THAT(refused("a.pgm", "P5 16384 16384 255 "), HasSubstr("cannot hold 16384 x 16384 pixels"));
}

TEST_F(PictureMaps, EveryFormOfBmpGivesTheSameMap) {
  const std::string black_white = "\0\0\0\0\xFF\xFF\xFF\0"s;
  const std::string top = "\0\0\0\xFF\xFF\xFF\0\0"s;
  const std::string bottom = "\xFF\xFF\xFF\xFF\xFF\xFF\0\0"s;
  for (const std::string& file : {
           bmp_file(2, 2, 24, "", bottom + top),
           bmp_file(2, -2, 24, "", top + bottom),
           bmp_file(2, -2, 32, "", black_white + "\xFF\xFF\xFF\0\xFF\xFF\xFF\0"s),
           bmp_file(2, 2, 16, "", "\xFF\x7F\xFF\x7F\0\0\xFF\x7F"s),
           bmp_file(2, 2, 8, black_white, "\1\1\0\0\0\1\0\0"s),
           bmp_file(2, 2, 8, black_white, "\1\1\0\0\xC8\1\0\0"s),  // An index past the palette is black.
           bmp_file(2, 2, 4, black_white, "\x11\0\0\0\x01\0\0\0"s),
           bmp_file(2, 2, 1, black_white, "\xC0\0\0\0\x40\0\0\0"s),
       }) {
    EXPECT_EQ(load("a.bmp", file), grid_of({2, 2}, {0, 1, 1, 1}));
    expect_truncations_refused("a.bmp", file, 0);
  }
}

TEST_F(PictureMaps, RefusesABmpByItsHeader) {
  EXPECT_THAT(refused("a.bmp", bmp_file(kMaxSide, kMaxSide, 24, "", "")),
              HasSubstr("cannot hold 16384 x 16384 pixels"));
  EXPECT_THAT(refused("a.bmp", bmp_file(1, INT32_MIN, 24, "", "")), HasSubstr("a side must be 1 to 16384"));
  EXPECT_THAT(refused("a.bmp", bmp_file(1, 1, 8, "", "1234", 1)), HasSubstr("without run-length encoding"));
  EXPECT_THAT(refused("a.bmp", bmp_file(1, 1, 0, "", "1234")), HasSubstr("has 0 bits a pixel"));
}

TEST_F(PictureMaps, EveryFormOfJpegGivesTheSameMapWhateverItsName) {
  Grid<Cost> expected({16, 16}, 1);
  for (int cell = 0; cell < 64; ++cell) expected[{cell % 8, cell / 8}] = kWall;
  for (const char* name : {"a.jpg", "B.JPEG", "misnamed.png"}) {
    for (const int channels : {1, 3}) {
      for (const bool progressive : {false, true}) EXPECT_EQ(load(name, jpeg_file(channels, progressive)), expected);
    }
  }
}

TEST_F(PictureMaps, RefusesADamagedJpeg) {
  const std::string file = jpeg_file(1, false);
  expect_truncations_refused("a.jpg", file, 0);

  const std::size_t sides = file.find("\xFF\xC0") + 5;
  EXPECT_THAT(refused("a.jpg", std::string(file).replace(sides, 4, "\x40\0\x40\0"s)),
              HasSubstr("cannot hold 16384 x 16384 pixels"));
  EXPECT_THAT(refused("a.jpg", std::string(file).replace(sides, 4, "\x50\0\x50\0"s)),
              HasSubstr("a side must be 1 to 16384"));
  EXPECT_THAT(refused("a.jpg", std::string(file).replace(file.find("\xFF\xC4") + 5, 16, 16, '\xFF')),
              HasSubstr("cannot be read as a JPEG"));

  // A progressive file with the same scan over and over.
  const std::size_t scan = file.find("\xFF\xDA");
  std::string endless = file.substr(0, scan) + repeated("\xFF\xDA\0\x08\1\1\0\0\0\0\0\0\0\0"s, 200) + "\xFF\xD9";
  endless[sides - 4] = '\xC2';
  EXPECT_THAT(refused("a.jpg", endless), HasSubstr("more than 100 scans"));
}

}  // namespace
}  // namespace wf::test
