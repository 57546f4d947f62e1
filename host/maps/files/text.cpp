#include "host/maps/files/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace wf::files {
namespace {

constexpr std::string_view kBlanks = " \t";

}  // namespace

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) + 1 - first);
}

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(kBlanks));
  text.remove_prefix(word.size());
  return word;
}

std::string shown(std::string_view text) {
  constexpr std::size_t kMaxBytes = 40;
  return fmt::format("{:?}{}", text.substr(0, kMaxBytes), text.size() > kMaxBytes ? "..." : "");
}

std::string printable(std::string_view message) {
  constexpr std::size_t kMaxBytes = 200;
  std::string line(message.substr(0, kMaxBytes));
  std::ranges::replace_if(
      line, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
  return line;
}

std::string option_and_flag(std::string_view option) {
  std::string flag(option);
  std::ranges::replace(flag, '_', '-');
  return fmt::format("{} (--{})", option, flag);
}

std::string with_plain_minus(std::string_view number) {
  constexpr std::string_view kTypesetMinus = "\u2212";
  if (!number.starts_with(kTypesetMinus)) return std::string(number);
  return std::string("-").append(number.substr(kTypesetMinus.size()));
}

bool may_part_thousands(std::string_view number, std::size_t mark) {
  return number.find_first_of("123456789") < mark && number.size() - mark == 4 &&
         number.find_first_not_of("0123456789", mark + 1) == std::string_view::npos;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace wf::files
