#include "named_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>

#include "report.hpp"
#include "warfield/error.hpp"
#include "warfield/replay.hpp"

namespace wf::cli {
namespace {

namespace fs = std::filesystem;

bool is_device(const fs::path& file) { return absolute(file).string().starts_with("/dev/"); }

fs::path place_of(const fs::path& file) {
  std::error_code ignored;
  return weakly_canonical(absolute(file, ignored), ignored);
}

/// Why the file cannot be written, or nothing. A file is written beside its place and then renamed, so its folder must
/// take a new one.
std::optional<std::string> obstacle_to(const fs::path& file) {
  std::error_code ignored;
  if (file.has_parent_path() && !is_directory(file.parent_path(), ignored)) {
    return "there is no folder " + file.parent_path().string();
  }
  if (is_directory(file, ignored)) return "it is a folder";
  if (exists(file, ignored)) {
    if (is_device(file) || !is_regular_file(file, ignored)) return std::nullopt;
    if (!std::ofstream(file, std::ios::app)) return std::generic_category().message(errno);
  }
  // The probe is a folder, since making one never opens or follows what already has that name.
  const fs::path probe = place_of(file).parent_path() / fmt::format(".warfield-{:08x}", std::random_device{}());
  std::error_code error;
  if (fs::create_directory(probe, error)) fs::remove(probe, ignored);
  if (error) return error.message();
  return std::nullopt;
}

bool would_replace(const NamedFile& output, const NamedFile& other) {
  std::error_code ignored;
  if (!exists(output.path, ignored)) return other.written && place_of(output.path) == place_of(other.path);
  if (!is_regular_file(output.path, ignored)) return false;
  const auto is_output = [&](const fs::path& file) { return equivalent(output.path, file, ignored); };
  if (!is_output(other.path)) {
    // Reading a pipe here would consume it.
    return other.reads != nullptr && is_regular_file(other.path, ignored) &&
           std::ranges::any_of(other.reads(other.path), is_output);
  }
  if (other.written) return !is_device(output.path);
  return output.written != Output::save || identify_battle_file(other.path) != BattleFile::save;
}

void warn_of_extension(const NamedFile& output, Output format) {
  const std::string given = extension_of(output.path);
  const std::string usual = format == Output::png ? ".png" : format == Output::npy ? ".npy" : ".csv";
  const bool any_name_suits = format == Output::save || format == Output::replay || format == Output::film;
  if (any_name_suits || given.empty() || given == usual || (format == Output::csv && given == ".txt")) return;
  warn(fmt::format("{}: {} writes a {} file, whatever its name", output.path.string(), output.flag, usual));
}

}  // namespace

std::string extension_of(const fs::path& file) {
  std::string extension = file.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

void check_outputs(const std::vector<NamedFile>& files) {
  for (const NamedFile& output : files) {
    if (!output.written) continue;
    if (const std::optional<std::string> obstacle = obstacle_to(output.path)) {
      throw Error(fmt::format("{}: cannot be written: {}", output.path.string(), *obstacle), Error::Cause::disk);
    }
    for (const NamedFile& other : files) {
      if (&other == &output || !would_replace(output, other)) continue;
      throw Error(fmt::format("{}: {} would write over the file of {}", output.path.string(), output.flag, other.flag));
    }
  }
  for (const NamedFile& output : files) {
    if (output.written) warn_of_extension(output, *output.written);
  }
}

}  // namespace wf::cli
