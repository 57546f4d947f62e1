// From the text of a file's name to its path.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace wf::files {

/// A name is UTF-8. On Windows, a path made straight from `char`s would take them for another encoding.
inline std::filesystem::path file_named(std::string_view name) { return std::u8string(name.begin(), name.end()); }

}  // namespace wf::files
