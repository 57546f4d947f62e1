// toml++ recurses once for each part of a dotted key, with no limit. So the parts are counted before it sees the text.
#include <fmt/core.h>

#include <algorithm>

#include "host/battle/scenario/parts.hpp"

namespace wf::detail {
namespace {

/// The index after the string that starts at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string three(3, quote);
  const bool multiline = text.substr(start).starts_with(three);
  for (std::size_t i = start + (multiline ? 3 : 1); i < text.size(); ++i) {
    if (quote == '"' && text[i] == '\\') {
      ++i;
    } else if (!multiline && text[i] == quote) {
      return i + 1;
    } else if (multiline && text.substr(i).starts_with(three)) {
      return text.find_first_not_of(quote, i);  // The text itself may end in one or two quotes.
    }
  }
  return text.size();
}

void check_key_parts(std::string_view text) {
  int parts = 1;
  for (std::size_t i = 0; i < text.size();) {
    const char letter = text[i];
    if (letter == '.' && i > 0 && text[i - 1] != '.' && ++parts > kMostKeyParts) {
      const auto line = static_cast<toml::source_index>(1 + std::ranges::count(text.substr(0, i), '\n'));
      throw toml::parse_error(fmt::format("a key has over {} parts", kMostKeyParts).c_str(),
                              toml::source_position{line, 0});
    }
    if (letter == '\n' || letter == ',' || letter == '=') parts = 1;
    i = letter == '"' || letter == '\'' ? end_of_string(text, i) : letter == '#' ? text.find('\n', i) : i + 1;
  }
}

}  // namespace

toml::table parse_toml(std::string_view text) {
  check_key_parts(text);
  return toml::parse(text);
}

}  // namespace wf::detail
