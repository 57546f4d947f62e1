// The start of a NumPy `.npy` file: a magic string, a version, a length, and a Python dictionary as text.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "host/maps/files/input.hpp"

namespace wf::files {

/// Describes a 2-D array of numbers, indexed [y, x].
struct NpyHeader {
  char kind = 'u';        ///< 'b' for bool, 'i' for signed, 'u' for unsigned, 'f' for floating point.
  std::size_t width = 1;  ///< Bytes per number.
  std::endian order = std::endian::native;
  bool fortran_order = false;  ///< Stored column by column.
  Size size;
};

/// Leaves `input` at the first number, having checked that the rest of the file is as long as the header says.
NpyHeader read_npy_header(InputFile& input);

std::string format_npy_header(const NpyHeader& header);

}  // namespace wf::files
