#include "rules_notice.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <cstdio>

#include "terminal.hpp"
#include "warfield/rules.hpp"

namespace wf::cli {
namespace {

/// A scenario's keys may be in any letter case.
const toml::node* entry_of(const toml::node* node, std::string_view key) {
  if (node == nullptr || !node->is_table()) return nullptr;
  for (const auto& [name, value] : *node->as_table()) {
    if (std::ranges::equal(name.str(), key, [](unsigned char one, char other) { return std::tolower(one) == other; }))
      return &value;
  }
  return nullptr;
}

/// False if that cannot be told, as of a pipe, which loading has consumed.
bool leaves_version_open(const std::filesystem::path& scenario) {
  std::error_code ignored;
  if (!is_regular_file(scenario, ignored)) return false;
  try {
    const toml::table root = toml::parse_file(scenario.string());
    return entry_of(entry_of(&root, "rules"), "version") == nullptr;
  } catch (const toml::parse_error&) {
    return false;
  }
}

}  // namespace

void note_assumed_rules(const std::filesystem::path& scenario) {
  if (!stderr_is_terminal() || (!scenario.empty() && !leaves_version_open(scenario))) return;
  const std::string in_file = scenario.empty() ? "" : fmt::format(", or set rules.version = {}", kLatestRulesVersion);
  const std::string note = fmt::format("note: playing by version 1 of the rules; for the latest, add --rules {}{}\n",
                                       kLatestRulesVersion, in_file);
  std::fputs(note.c_str(), stderr);
}

}  // namespace wf::cli
