// What all who write files share.
#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <random>
#include <string_view>

#include "warfield/error.hpp"

namespace wf::files {

/// A random name in that folder. It may be taken, so create the file in a way that fails if it exists.
inline std::filesystem::path temporary_name_in(const std::filesystem::path& folder) {
  return folder / fmt::format(".warfield-{:08x}.part", std::random_device{}());
}

inline Error cannot_write(const std::filesystem::path& file, std::string_view reason) {
  return Error(fmt::format("{}: cannot be written: {}", file.string(), reason), Error::Cause::disk);
}

}  // namespace wf::files
