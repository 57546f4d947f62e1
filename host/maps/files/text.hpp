// Small tools for the words and numbers of text files.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wf::files {

/// Without the spaces and tabs at either end.
std::string_view trimmed(std::string_view text);

/// With A to Z in lower case.
std::string lowered(std::string_view text);

/// Removes the first word from `text` and returns it; empty when none is left.
std::string_view take_word(std::string_view& text);

/// Formats a file's text for an error message: quoted, shortened, and on one line.
std::string shown(std::string_view text);

constexpr bool is_control(char byte) { return static_cast<unsigned char>(byte) < ' '; }

/// A library's message, which may quote a file, as one short line of ASCII.
std::string printable(std::string_view message);

/// An option of `MapOptions` as scenarios and Python name it and as the program does: "wall_tiles (--wall-tiles)".
std::string option_and_flag(std::string_view option);

/// With a leading U+2212, as typeset numbers have it, changed to "-".
std::string with_plain_minus(std::string_view number);

/// Whether the point or comma at `mark` could part thousands as well as decimals: "1.500", but not "0.500" or "1.5".
bool may_part_thousands(std::string_view number, std::size_t mark);

/// The value of a finite decimal number that fills `text`: "12", "+12.0", "1.2e1".
std::optional<double> parse_number(std::string_view text);

}  // namespace wf::files
