#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wf::cli {

/// What an output holds.
enum class Output { png, npy, csv, save, replay, film };

/// Lists the files that loading an input reads.
using FilesRead = std::vector<std::filesystem::path> (*)(const std::filesystem::path&);

/// A file on the command line.
struct NamedFile {
  std::string flag;
  std::filesystem::path path{};
  std::optional<Output> written{};  ///< None for an input.
  FilesRead reads = nullptr;        ///< Null for an input that names no other file.
};

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

/// Throws, before any work is done, if an output cannot be written or would replace another of the files. Only a save
/// may be saved over. Warns of an output whose extension is another format's.
void check_outputs(const std::vector<NamedFile>& files);

}  // namespace wf::cli
