// Decodes the picture files that maps are drawn in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "host/maps/files/input.hpp"

namespace wf::files {

/// Each sample is 0 to the picture's `white`, which for alpha is opaque.
struct Pixel {
  int red = 0;
  int green = 0;
  int blue = 0;
  int alpha = 0;
};

/// Samples row by row from the top, with no gaps. If `white` is above 255, each has two bytes, the high one first.
class Raster {
 public:
  using Bytes = std::unique_ptr<std::uint8_t, void (*)(void*)>;

  /// `channels` is 1 to 4: grey, grey and alpha, RGB or RGBA. The samples are left uninitialised, so that a damaged
  /// file commits only as much memory as it fills.
  Raster(Size size, int channels, int white);
  Raster(Size size, int channels, int white, Bytes bytes)
      : size_(size), channels_(channels), white_(white), bytes_(std::move(bytes)) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int white() const { return white_; }
  [[nodiscard]] int sample_bytes() const { return white_ > 255 ? 2 : 1; }
  [[nodiscard]] std::size_t row_bytes() const {
    return static_cast<std::size_t>(size_.width) * channels_ * sample_bytes();
  }
  [[nodiscard]] std::uint8_t* row(int y) const { return bytes_.get() + row_bytes() * y; }

  [[nodiscard]] Pixel operator[](Cell at) const {
    const std::uint8_t* const first = row(at.y) + at.x * channels_ * sample_bytes();
    const auto sample = [&](int channel) {
      return sample_bytes() == 1 ? first[channel] : first[2 * channel] * 256 + first[2 * channel + 1];
    };
    const int alpha = channels_ % 2 == 0 ? sample(channels_ - 1) : white_;
    if (channels_ < 3) return {sample(0), sample(0), sample(0), alpha};
    return {sample(0), sample(1), sample(2), alpha};
  }

 private:
  Size size_;
  int channels_;
  int white_;
  Bytes bytes_{nullptr, nullptr};
};

/// How to read a PNG's samples. Those of the other formats are always as stored.
enum class Samples : std::uint8_t {
  displayed,  ///< 8 bits, with a declared gamma converted to sRGB's.
  stored,     ///< 8 or 16 bits, unchanged.
};

/// Reads a PNG, PGM, BMP or JPEG. The first bytes tell which it is.
Raster read_picture(const std::filesystem::path& file, Samples samples);

Raster read_png(InputFile& input, Samples samples);
Raster read_pgm(InputFile& input);
Raster read_bmp(InputFile& input);
Raster read_jpeg(InputFile& input);

/// Throws if the file is shorter than the `least_bytes` that a picture of that size needs.
void check_holds_pixels(const InputFile& input, std::string_view format, Size size, std::uintmax_t least_bytes);

}  // namespace wf::files
