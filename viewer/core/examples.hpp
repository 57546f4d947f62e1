#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

namespace wf::view {

struct Example {
  std::filesystem::path file;
  std::string summary;  ///< The comment that it starts with.
};

/// The scenarios of a folder, by name; none if there is no such folder.
inline std::vector<Example> examples_in(const std::filesystem::path& folder) {
  std::vector<Example> examples;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().extension() != ".toml") continue;
    Example& example = examples.emplace_back(Example{entry.path(), ""});
    std::ifstream text(entry.path());
    // An indented comment is a command to run it.
    for (std::string line; std::getline(text, line) && line.starts_with("# ") && !line.starts_with("#  ");)
      example.summary += line.substr(example.summary.empty() ? 2 : 1);
  }
  std::ranges::sort(examples, {}, &Example::file);
  return examples;
}

}  // namespace wf::view
