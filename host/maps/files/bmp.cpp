// BMP, by stb_image. That takes missing bytes for black and trusts palette indices, so the header is checked first.
#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <new>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb_image.h>

#include "host/maps/files/picture_file.hpp"

namespace wf::files {
namespace {

// Where the header's fields start.
constexpr std::size_t kPixelsOffsetField = 10;
constexpr std::size_t kInfoBytesField = 14;
constexpr std::size_t kWidthField = 18;
constexpr std::size_t kHeightField = 22;
constexpr std::size_t kDepthField = 28;
constexpr std::size_t kCompressionField = 30;

constexpr std::size_t kShortestHeader = 54;
constexpr std::size_t kLongestHeader = 138;
constexpr std::size_t kFullPaletteBytes = 1024;

std::uint32_t field_at(std::string_view bytes, std::size_t field) {
  std::uint32_t value = 0;
  for (std::size_t byte = 4; byte-- > 0;) value = value << 8U | static_cast<std::uint8_t>(bytes[field + byte]);
  return value;
}

/// Fills the palette up to 256 colours with black, so that every index has a colour.
void complete_palette(std::string& bytes, std::size_t palette_start, std::size_t pixels_start) {
  const std::size_t end = palette_start + kFullPaletteBytes;
  bytes.insert(pixels_start, end - pixels_start, '\0');
  for (std::size_t byte = 0; byte < 4; ++byte) bytes[kPixelsOffsetField + byte] = static_cast<char>(end >> (8 * byte));
}

}  // namespace

Raster read_bmp(InputFile& input) {
  std::string bytes = input.read_up_to(kShortestHeader);
  if (bytes.size() < kShortestHeader) input.fail("the BMP is cut short");
  const std::size_t header_bytes = kInfoBytesField + field_at(bytes, kInfoBytesField);
  const std::size_t pixels_start = field_at(bytes, kPixelsOffsetField);
  if (header_bytes < kShortestHeader || header_bytes > kLongestHeader || pixels_start < header_bytes ||
      pixels_start > header_bytes + kFullPaletteBytes) {
    input.fail("cannot be read as a BMP: the header is damaged, or is not that of Windows");
  }
  if (const std::uint32_t compression = field_at(bytes, kCompressionField); compression != 0 && compression != 3) {
    input.fail("the BMP is compressed; save it without run-length encoding, or as a PNG");
  }
  const std::uint32_t depth = field_at(bytes, kDepthField) & 0xFFFFU;
  if (depth != 1 && depth != 4 && depth != 8 && depth != 16 && depth != 24 && depth != 32) {
    input.fail(fmt::format("the BMP has {} bits a pixel, but must have 1, 4, 8, 16, 24 or 32", depth));
  }

  // A negative height means that the top row comes first.
  const std::int64_t height = static_cast<std::int32_t>(field_at(bytes, kHeightField));
  const Size size = input.claimed_size(field_at(bytes, kWidthField), static_cast<std::uint64_t>(std::abs(height)));
  const std::size_t row_bytes = (static_cast<std::size_t>(size.width) * depth + 31) / 32 * 4;
  const std::size_t length = pixels_start + row_bytes * size.height;
  check_holds_pixels(input, "BMP", size, length);
  bytes += input.read_up_to(length - bytes.size());
  if (bytes.size() != length) input.fail("the file changed while it was being read");
  if (depth <= 8) complete_palette(bytes, header_bytes, pixels_start);

  Size decoded;
  int channels = 0;
  Raster::Bytes pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &decoded.width, &decoded.height, &channels, 0),
      stbi_image_free);
  if (!pixels && std::strcmp(stbi_failure_reason(), "outofmem") == 0) throw std::bad_alloc();
  if (!pixels) input.fail(fmt::format("cannot be read as a BMP: {}", stbi_failure_reason()));
  return {decoded, channels, 255, std::move(pixels)};
}

}  // namespace wf::files
