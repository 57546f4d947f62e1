// PGM, plain (P2) and raw (P5). stb_image reads no plain file and ignores the value of white.
#include <fmt/core.h>

#include <cctype>

#include "host/maps/files/picture_file.hpp"

namespace wf::files {
namespace {

constexpr int kMaxPgmWhite = 65535;

/// The next byte, where a comment counts as the line end that closes it.
int next_pgm_byte(const InputFile& input) {
  int byte = std::getc(input.stream());
  if (byte != '#') return byte;
  while (byte != '\n' && byte != '\r' && byte != EOF) byte = std::getc(input.stream());
  return byte;
}

/// Reads a decimal number, and the one blank after it.
int next_pgm_number(const InputFile& input, std::string_view name) {
  constexpr int kMaxNumber = 99'999'999;
  int byte = next_pgm_byte(input);
  while (std::isspace(byte) != 0) byte = next_pgm_byte(input);
  if (byte == EOF) input.fail("the PGM is cut short");

  int value = 0;
  for (; std::isdigit(byte) != 0 && value <= kMaxNumber; byte = next_pgm_byte(input)) value = value * 10 + (byte - '0');
  if (byte != EOF && std::isspace(byte) == 0) {
    input.fail(fmt::format("cannot be read as a PGM: {} is not a whole number of up to 9 digits", name));
  }
  return value;
}

void check_pgm_grey(const InputFile& input, int grey, int white, Cell at) {
  if (grey <= white) return;
  input.fail(fmt::format("cell ({}, {})", at.x, at.y),
             fmt::format("the grey is {}, but the header gives {} as the greatest", grey, white));
}

void read_plain_row(const InputFile& input, Raster& raster, int y) {
  std::uint8_t* byte = raster.row(y);
  for (int x = 0; x < raster.size().width; ++x) {
    const int grey = next_pgm_number(input, "a grey");
    check_pgm_grey(input, grey, raster.white(), {x, y});
    if (raster.sample_bytes() == 2) *byte++ = static_cast<std::uint8_t>(grey / 256);
    *byte++ = static_cast<std::uint8_t>(grey % 256);
  }
}

void read_raw_row(InputFile& input, Raster& raster, int y) {
  const std::span row(reinterpret_cast<char*>(raster.row(y)), raster.row_bytes());
  if (input.read(row) != row.size()) input.fail("the PGM is cut short");
  for (int x = 0; x < raster.size().width; ++x) check_pgm_grey(input, raster[{x, y}].red, raster.white(), {x, y});
}

}  // namespace

Raster read_pgm(InputFile& input) {
  const bool plain = input.read_up_to(2) == "P2";
  const int width = next_pgm_number(input, "the width");
  const int height = next_pgm_number(input, "the height");
  const Size size = input.claimed_size(width, height);
  const int white = next_pgm_number(input, "the greatest grey");
  if (white < 1 || white > kMaxPgmWhite) {
    input.fail(fmt::format("the greatest grey is {}, but must be 1 to {}", white, kMaxPgmWhite));
  }
  check_holds_pixels(input, "PGM", size, size.cells());

  Raster raster(size, 1, white);
  if (!plain) {
    // A header that ends in CRLF has a byte more than the format allows, which only the file's length can show.
    const auto start = static_cast<std::uintmax_t>(std::ftell(input.stream()));
    std::fseek(input.stream(), -1, SEEK_CUR);
    const bool crlf = input.read_up_to(2) == "\r\n" && input.length() > start + raster.row_bytes() * height;
    std::fseek(input.stream(), static_cast<long>(start) + (crlf ? 1 : 0), SEEK_SET);
  }
  for (int y = 0; y < height; ++y) plain ? read_plain_row(input, raster, y) : read_raw_row(input, raster, y);
  return raster;
}

}  // namespace wf::files
