// PNG, by libpng's full API. The simplified one misplaces the rows of a 16-bit interlaced file.
#include <fmt/core.h>
#include <png.h>

#include <array>
#include <new>

#include "host/maps/files/long_jump.hpp"
#include "host/maps/files/picture_file.hpp"

namespace wf::files {
namespace {

/// Deflate packs at most this many bytes into one.
constexpr std::uintmax_t kMaxDeflateRatio = 1032;

struct PngDecoder {
  PngDecoder() = default;
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }

  static void on_error(png_structp failed, png_const_charp cause) {
    auto& self = *static_cast<PngDecoder*>(png_get_error_ptr(failed));
    std::snprintf(self.message.data(), self.message.size(), "%s", cause);
    std::longjmp(self.target, 1);
  }

  png_structp png = nullptr;
  png_infop info = nullptr;
  std::jmp_buf target{};
  std::array<char, 128> message{};
};

}  // namespace

Raster read_png(InputFile& input, Samples samples) {
  PngDecoder decoder;
  png_structp& png = decoder.png;
  png_infop& info = decoder.info;
  const auto run = [&](const auto& calls) {
    if (completes(decoder.target, calls)) return;
    if (std::feof(input.stream()) != 0) input.fail("the PNG is cut short");
    input.fail(fmt::format("cannot be read as a PNG: {}", decoder.message.data()));
  };

  run([&] {
    png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, PngDecoder::on_error,
                                 [](png_structp /*png*/, png_const_charp /*warning*/) {});
    info = png_create_info_struct(png);
  });
  if (info == nullptr) throw std::bad_alloc();

  run([&] {
    png_init_io(png, input.stream());
    png_set_benign_errors(png, 1);
    png_read_info(png, info);
  });
  const Size size = input.claimed_size(png_get_image_width(png, info), png_get_image_height(png, info));
  check_holds_pixels(input, "PNG", size, png_get_rowbytes(png, info) * size.height / kMaxDeflateRatio);

  int passes = 0;
  run([&] {
    png_set_expand(png);
    if (samples == Samples::displayed) {
      png_set_alpha_mode_fixed(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
      png_set_scale_16(png);
    }
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
  });

  Raster raster(size, png_get_channels(png, info), (1 << png_get_bit_depth(png, info)) - 1);
  run([&] {
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < size.height; ++y) png_read_row(png, raster.row(y), nullptr);
    }
  });
  return raster;
}

}  // namespace wf::files
