#pragma once

#include <filesystem>

namespace wf::cli {

/// For a new battle of version 1 without `--rules`. If standard error is a terminal, it says there that the version was
/// assumed, unless the scenario names it. `scenario` is a file that has been loaded, or empty if there is none.
void note_assumed_rules(const std::filesystem::path& scenario);

}  // namespace wf::cli
