#include "host/maps/files/picture_file.hpp"

#include <fmt/core.h>

#include <new>

namespace wf::files {

Raster::Raster(Size size, int channels, int white) : size_(size), channels_(channels), white_(white) {
  bytes_ = Bytes(static_cast<std::uint8_t*>(::operator new(row_bytes() * size.height)),
                 [](void* bytes) { ::operator delete(bytes); });
}

Raster read_picture(const std::filesystem::path& file, Samples samples) {
  InputFile input(file);
  const std::string start = input.read_up_to(2);
  std::rewind(input.stream());
  if (start == "\x89P") return read_png(input, samples);
  if (start == "P2" || start == "P5") return read_pgm(input);
  if (start == "BM") return read_bmp(input);
  if (start == "\xFF\xD8") return read_jpeg(input);
  input.fail("cannot be read as a PNG, a PGM, a BMP or a JPEG, since it starts as none of them does");
}

void check_holds_pixels(const InputFile& input, std::string_view format, Size size, std::uintmax_t least_bytes) {
  if (input.length() >= least_bytes) return;
  input.fail(fmt::format("the {} is cut short: {} bytes cannot hold {} x {} pixels", format, input.length(), size.width,
                         size.height));
}

}  // namespace wf::files
