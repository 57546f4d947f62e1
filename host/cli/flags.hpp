// How a subcommand declares its flags. It keeps CLI11, which is slow to compile, in one file.
#pragma once

#include <charconv>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "named_files.hpp"
#include "warfield/types.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace wf::cli {

/// The number that fills `text`, in decimal.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

/// "X,Y".
std::optional<Cell> parse_cell(std::string_view text);

/// Exactly `count` numbers from 0 to `most`, with `separator` between them.
template <class Number>
std::optional<std::vector<Number>> parse_numbers(std::string_view text, char separator, std::size_t count,
                                                 Number most) {
  std::vector<Number> numbers;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    const std::optional<Number> number = parse_number<Number>(text.substr(0, end));
    if (!number || !(*number >= 0 && *number <= most)) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers.size() == count ? std::optional(numbers) : std::nullopt;
}

/// Splits "X,Y,REST" at its second comma. Without one there is no rest.
std::pair<std::string_view, std::optional<std::string_view>> split_after_cell(std::string_view text);

inline constexpr Distance kMostCells = kMaxDistance / kCellDistance;
/// A number of cells of open ground, from 0 to `kMostCells`.
std::optional<Distance> parse_distance(std::string_view text);

/// A declared flag, for adding rules to.
class Flag {
 public:
  explicit Flag(CLI::Option* option) : option_(option) {}

  void required() const;
  [[nodiscard]] Flag repeatable() const;
  void list_under(const std::string& heading) const;
  void needs(Flag other) const;
  void excludes(Flag other) const;

 private:
  CLI::Option* option_;
};

/// The flags of one subcommand. A name without dashes is a positional argument. Each call is given a variable that
/// holds the default, and that outlives the parsing.
class Flags {
 public:
  Flags(CLI::App* command, std::vector<NamedFile>& files) : command_(command), files_(&files) {}

  /// `accept` stores a value, or returns false if it is not what `rule` describes.
  Flag custom(const std::string& name, const std::string& placeholder, const std::string& rule,
              const std::function<bool(const std::string&)>& accept, const std::string& help);

  Flag toggle(const std::string& name, bool& value, const std::string& help);
  Flag text(const std::string& name, std::string& value, const std::string& help);
  Flag file(const std::string& name, std::filesystem::path& value, const std::string& help, FilesRead reads = nullptr);
  Flag output(const std::string& name, std::filesystem::path& value, Output format, const std::string& help);
  Flag count(const std::string& name, int& value, int least, int most, const std::string& help);
  Flag seed(std::optional<std::uint64_t>& value, const std::string& help);
  Flag cell(const std::string& name, Cell& value, const std::string& help);

 private:
  Flag path(const NamedFile& role, std::filesystem::path& value, const std::string& help);

  CLI::App* command_;
  std::vector<NamedFile>* files_;
};

/// Declares a flag for a whole number from 0 to `most`, which has no default.
template <class Number>
Flag up_to(Flags& flags, const std::string& name, std::optional<Number>& value, int most, const std::string& help) {
  const auto accept = [&value, most](const std::string& text) {
    const int number = parse_number<int>(text).value_or(-1);
    value = static_cast<Number>(number);
    return number >= 0 && number <= most;
  };
  return flags.custom(name, "N", "a whole number from 0 to " + std::to_string(most), accept, help);
}

/// The whole command line.
class Arguments {
 public:
  Arguments(const std::string& program, const std::string& description);

  /// For a program without subcommands.
  Flags own_flags() { return {program_.get(), files_}; }
  Flags add_command(const std::string& name, const std::string& description);

  /// Fills the flags' variables and returns the subcommand's name, if any, or nothing once it has printed help or the
  /// version. Throws for a bad command line.
  std::optional<std::string> parse(int count, const char* const* words);

 private:
  std::shared_ptr<CLI::App> program_;
  std::vector<std::string> commands_;
  std::vector<NamedFile> files_;
};

}  // namespace wf::cli
