// JPEG, by libjpeg.
#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <new>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>
// The numbers of the messages depend on the settings in jpeglib.h.
#include <jerror.h>

#include "host/maps/files/long_jump.hpp"
#include "host/maps/files/picture_file.hpp"

namespace wf::files {
namespace {

/// A block of 8 x 8 pixels takes at least a bit.
constexpr std::uintmax_t kMaxJpegPixelsPerByte = 512;
/// Each scan of a progressive file takes a pass over the picture, however few bytes it has.
constexpr int kMaxJpegScans = 100;

struct JpegDecoder {
  JpegDecoder() {
    jpeg.err = jpeg_std_error(&errors);
    jpeg.client_data = this;
    errors.error_exit = stop;
    errors.emit_message = on_message;
    progress.progress_monitor = on_progress;
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg); }

  static JpegDecoder& of(j_common_ptr common) { return *static_cast<JpegDecoder*>(common->client_data); }
  static void stop(j_common_ptr common) { std::longjmp(of(common).target, 1); }

  /// libjpeg only warns of damaged data, and makes up the pixels.
  static void on_message(j_common_ptr common, int level) {
    const int code = common->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR) stop(common);
  }
  static void on_progress(j_common_ptr common) {
    if (of(common).jpeg.input_scan_number > kMaxJpegScans) stop(common);
  }

  [[noreturn]] void fail(const InputFile& input) {
    if (errors.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (jpeg.input_scan_number > kMaxJpegScans)
      input.fail(fmt::format("the JPEG has more than {} scans", kMaxJpegScans));
    if (errors.msg_code == JWRN_JPEG_EOF) input.fail("the JPEG is cut short");
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors.format_message(reinterpret_cast<j_common_ptr>(&jpeg), message.data());
    input.fail(fmt::format("cannot be read as a JPEG: {}", message.data()));
  }

  jpeg_decompress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg_progress_mgr progress{};
  std::jmp_buf target{};
};

}  // namespace

Raster read_jpeg(InputFile& input) {
  JpegDecoder decoder;
  jpeg_decompress_struct& jpeg = decoder.jpeg;
  const auto run = [&](const auto& calls) {
    if (!completes(decoder.target, calls)) decoder.fail(input);
  };

  run([&] {
    jpeg_create_decompress(&jpeg);
    jpeg.progress = &decoder.progress;
    jpeg_stdio_src(&jpeg, input.stream());
    jpeg_read_header(&jpeg, TRUE);
  });
  const Size size = input.claimed_size(jpeg.image_width, jpeg.image_height);
  if (jpeg.arith_code != 0) input.fail("the JPEG has arithmetic coding, which cannot be read; save it as a PNG");
  if (jpeg.num_components != 1 && jpeg.num_components != 3) input.fail("the JPEG must be grey or RGB, not CMYK");
  check_holds_pixels(input, "JPEG", size, size.cells() / kMaxJpegPixelsPerByte);

  Raster raster(size, jpeg.num_components, 255);
  run([&] {
    jpeg_start_decompress(&jpeg);
    for (int y = 0; y < size.height; ++y) {
      JSAMPROW row = raster.row(y);
      jpeg_read_scanlines(&jpeg, &row, 1);
    }
  });
  return raster;
}

}  // namespace wf::files
