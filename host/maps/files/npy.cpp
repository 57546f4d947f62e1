// Reads maps from NumPy `.npy` files, and writes layers to them.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>
#include <vector>

#include "host/maps/files/map_formats.hpp"
#include "host/maps/files/npy_header.hpp"
#include "warfield/maps.hpp"

namespace wf {
namespace files {
namespace {

using Decoder = double (*)(const char* bytes);

template <class T>
double decode(const char* bytes) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<double>(value);
}

double decode_half(const char* bytes) {
  const auto bits = static_cast<int>(decode<std::uint16_t>(bytes));
  const int exponent = (bits >> 10) & 31;
  const int fraction = bits & 1023;
  double magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) {
    magnitude = fraction == 0 ? std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
  }
  return bits >= 0x8000 ? -magnitude : magnitude;
}

template <class Signed>
Decoder integer_decoder(char kind) {
  return kind == 'i' ? decode<Signed> : decode<std::make_unsigned_t<Signed>>;
}

Decoder decoder_for(const NpyHeader& header) {
  const bool floating = header.kind == 'f';
  switch (header.width) {
    case 1:
      return integer_decoder<std::int8_t>(header.kind);
    case 2:
      return floating ? decode_half : integer_decoder<std::int16_t>(header.kind);
    case 4:
      return floating ? decode<float> : integer_decoder<std::int32_t>(header.kind);
    case 8:
      return floating ? decode<double> : integer_decoder<std::int64_t>(header.kind);
    default:
      return decode<long double>;
  }
}

/// `convert(file, number, cell, scale)` is `cost_in` or `elevation_in`.
template <class Convert>
Grid<std::uint16_t> read_npy(const std::filesystem::path& file, std::optional<double> scale, const Convert& convert) {
  InputFile input(file);
  const NpyHeader header = read_npy_header(input);
  const Decoder decoder = decoder_for(header);

  // A run is a row, or in Fortran order a column.
  Grid<std::uint16_t> map(header.size);
  const int runs = header.fortran_order ? map.width() : map.height();
  const int run_length = header.fortran_order ? map.height() : map.width();
  std::vector<char> bytes(static_cast<std::size_t>(run_length) * header.width);
  for (int run = 0; run < runs; ++run) {
    if (input.read(bytes) != bytes.size()) input.fail("the file changed while it was being read");
    char* number = bytes.data();
    for (int along = 0; along < run_length; ++along, number += header.width) {
      if (header.order != std::endian::native) std::reverse(number, number + header.width);
      const Cell at = header.fortran_order ? Cell{run, along} : Cell{along, run};
      map[at] = convert(file, decoder(number), at, scale);
    }
  }
  return map;
}

}  // namespace

Grid<Cost> read_npy_map(const std::filesystem::path& file, const MapOptions& options) {
  return read_npy(file, options.scale, cost_in);
}

Grid<Elevation> read_npy_elevation(const std::filesystem::path& file, std::optional<double> scale) {
  return read_npy(file, scale, elevation_in);
}

}  // namespace files

template <class T>
void save_npy(const std::filesystem::path& file, const Grid<T>& grid) {
  constexpr char kKind = std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u';
  const files::NpyHeader header{.kind = kKind, .width = sizeof(T), .size = grid.size()};
  const std::span<const T> values = grid.values();
  save_file(file,
            {files::format_npy_header(header), {reinterpret_cast<const char*>(values.data()), values.size_bytes()}});
}

template void save_npy(const std::filesystem::path&, const Grid<Cost>&);
template void save_npy(const std::filesystem::path&, const Grid<Distance>&);
template void save_npy(const std::filesystem::path&, const Grid<Direction>&);
template void save_npy(const std::filesystem::path&, const Grid<Influence>&);
template void save_npy(const std::filesystem::path&, const Grid<float>&);

}  // namespace wf
