#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wf::cli {

/// A file on the command line.
struct NamedFile {
  std::string flag;
  std::filesystem::path path;
  bool written = false;
};

/// Throws, before any work is done, if an output has no folder or would replace another of the files. Only a save may
/// be saved over.
void check_outputs(const std::vector<NamedFile>& files);

}  // namespace wf::cli
