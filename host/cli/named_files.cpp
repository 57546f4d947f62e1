#include "named_files.hpp"

#include <fmt/core.h>

#include "warfield/error.hpp"
#include "warfield/replay.hpp"

namespace wf::cli {
namespace {

namespace fs = std::filesystem;

bool would_replace(const NamedFile& output, const NamedFile& other) {
  std::error_code ignored;
  const auto place = [&](const fs::path& file) { return weakly_canonical(absolute(file, ignored), ignored); };
  if (!exists(output.path, ignored)) return other.written && place(output.path) == place(other.path);
  if (!is_regular_file(output.path, ignored) || !equivalent(output.path, other.path, ignored)) return false;
  if (other.written) return !absolute(output.path).string().starts_with("/dev/");
  return output.flag != "--save" || identify_battle_file(other.path) != BattleFile::save;
}

}  // namespace

void check_outputs(const std::vector<NamedFile>& files) {
  for (const NamedFile& output : files) {
    if (!output.written) continue;
    const fs::path& file = output.path;
    if (std::error_code ignored; file.has_parent_path() && !is_directory(file.parent_path(), ignored)) {
      throw Error(
          fmt::format("{}: cannot be written: there is no folder {}", file.string(), file.parent_path().string()),
          Error::Cause::disk);
    }
    for (const NamedFile& other : files) {
      if (&other == &output || !would_replace(output, other)) continue;
      throw Error(fmt::format("{}: {} would write over the file of {}", file.string(), output.flag, other.flag));
    }
  }
}

}  // namespace wf::cli
