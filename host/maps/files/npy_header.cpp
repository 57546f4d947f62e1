#include "host/maps/files/npy_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "host/maps/files/text.hpp"

namespace wf::files {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr std::size_t kMaxDictionaryBytes = 65535;

std::string read_bytes(InputFile& input, std::size_t count) {
  std::string bytes(count, '\0');
  if (input.read(bytes) != count) input.fail("the .npy header is cut short");
  return bytes;
}

/// What follows `'key':` in the dictionary, to the dictionary's end.
std::string_view value_of(const InputFile& input, std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(fmt::format("'{}'", key)));
  if (colon == std::string_view::npos) input.fail(fmt::format("the .npy header gives no '{}'", key));
  return trimmed(dictionary.substr(colon + 1));
}

void parse_type(const InputFile& input, std::string_view value, NpyHeader& header) {
  constexpr std::array<std::string_view, 13> kTypes{"b1", "i1", "i2", "i4", "i8", "u1", "u2",
                                                    "u4", "u8", "f2", "f4", "f8", "f16"};
  if (!value.starts_with('\'')) input.fail("the array holds records, but a map needs one number a cell");
  const std::string_view type = value.substr(1, value.find('\'', 1) - 1);
  const std::string_view name = type.substr(std::min(type.find_first_not_of("<>|="), type.size()));
  if (std::ranges::find(kTypes, name) == kTypes.end() || (name == "f16" && sizeof(long double) != 16)) {
    input.fail(fmt::format("the array's type is {}, but a map needs bools, integers or floats", shown(type)));
  }
  header.kind = name.front();
  std::from_chars(name.data() + 1, name.data() + name.size(), header.width);
  if (type.front() == '<') header.order = std::endian::little;
  if (type.front() == '>') header.order = std::endian::big;
}

bool parse_bool(const InputFile& input, std::string_view value) {
  if (!value.starts_with("True") && !value.starts_with("False")) {
    input.fail("the .npy header's 'fortran_order' is neither True nor False");
  }
  return value.starts_with("True");
}

Size parse_shape(const InputFile& input, std::string_view value) {
  const std::string_view tuple = value.substr(0, value.find(')') + 1);
  if (!tuple.starts_with('(')) input.fail("the .npy header's 'shape' is not a tuple");

  std::vector<std::uint64_t> sides;
  for (std::string_view rest = trimmed(tuple.substr(1)); rest != ")";) {
    const std::size_t end = rest.find_first_of(",)");
    if (std::from_chars(rest.data(), rest.data() + end, sides.emplace_back()).ec != std::errc{}) {
      input.fail(fmt::format("the array's shape is {}, but a side must be 1 to {}", shown(tuple), kMaxSide));
    }
    rest = trimmed(rest.substr(rest[end] == ',' ? end + 1 : end));
  }
  if (sides.size() != 2) input.fail(fmt::format("the array's shape is {}, but a map has 2 dimensions", shown(tuple)));
  return input.claimed_size(sides[1], sides[0]);
}

}  // namespace

NpyHeader read_npy_header(InputFile& input) {
  if (read_bytes(input, kMagic.size()) != kMagic) input.fail("this is not a NumPy .npy file");
  const int version = static_cast<unsigned char>(read_bytes(input, 2).front());
  if (version < 1 || version > 3) input.fail(fmt::format("the .npy version is {}, but must be 1 to 3", version));

  const std::string length_bytes = read_bytes(input, version == 1 ? 2 : 4);
  std::size_t length = 0;
  for (std::size_t i = length_bytes.size(); i-- > 0;)
    length = length << 8 | static_cast<unsigned char>(length_bytes[i]);
  if (length > kMaxDictionaryBytes) {
    input.fail(fmt::format("the .npy header claims {} bytes, but may have {}", length, kMaxDictionaryBytes));
  }
  std::string dictionary = read_bytes(input, length);
  std::ranges::replace(dictionary, '"', '\'');

  NpyHeader header;
  parse_type(input, value_of(input, dictionary, "descr"), header);
  header.fortran_order = parse_bool(input, value_of(input, dictionary, "fortran_order"));
  header.size = parse_shape(input, value_of(input, dictionary, "shape"));

  const std::uintmax_t needed = header.size.cells() * header.width;
  const std::uintmax_t held = input.length() - (kMagic.size() + 2 + length_bytes.size() + length);
  if (held != needed) {
    input.fail(fmt::format("an array of {} x {} cells takes {} bytes, but {} follow the header", header.size.width,
                           header.size.height, needed, held));
  }
  return header;
}

std::string format_npy_header(const NpyHeader& header) {
  const char order = header.order == std::endian::little ? '<' : '>';
  const std::string dictionary = fmt::format(
      "{{'descr': '{}{}{}', 'fortran_order': {}, 'shape': ({}, {}), }}", header.width == 1 ? '|' : order, header.kind,
      header.width, header.fortran_order ? "True" : "False", header.size.height, header.size.width);
  // Version 1.0, padded so that the numbers start at byte 128: the format asks for a multiple of 64.
  constexpr char kLength = 118;
  return fmt::format("{}\x01{}{}{}{:{}}\n", kMagic, '\0', kLength, '\0', dictionary, kLength - 1);
}

}  // namespace wf::files
