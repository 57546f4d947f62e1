#include "flags.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "warfield/device.hpp"
#include "warfield/error.hpp"

namespace wf::cli {
namespace {

std::optional<int> parse_coordinate(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  return parse_number<int>(text);
}

}  // namespace

std::optional<Cell> parse_cell(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::optional<int> x = parse_coordinate(text.substr(0, comma));
  const std::optional<int> y = parse_coordinate(text.substr(comma + 1));
  if (!x || !y) return std::nullopt;
  return Cell{*x, *y};
}

std::pair<std::string_view, std::optional<std::string_view>> split_after_cell(std::string_view text) {
  const std::size_t second_comma = text.find(',', text.find(',') + 1);
  if (second_comma == std::string_view::npos) return {text, std::nullopt};
  return {text.substr(0, second_comma), text.substr(second_comma + 1)};
}

std::optional<Distance> parse_distance(std::string_view text) {
  const double cells = parse_number<double>(text).value_or(NAN);
  if (std::isnan(cells) || cells < 0 || cells > kMostCells) return std::nullopt;
  return static_cast<Distance>(std::lround(cells * kCellDistance));
}

void Flag::required() const { option_->required(); }
Flag Flag::repeatable() const { return Flag(option_->take_all()); }
void Flag::list_under(const std::string& heading) const { option_->group(heading); }
void Flag::needs(Flag other) const { option_->needs(other.option_); }
void Flag::excludes(Flag other) const { option_->excludes(other.option_); }

Flag Flags::custom(const std::string& name, const std::string& placeholder, const std::string& rule,
                   const std::function<bool(const std::string&)>& accept, const std::string& help) {
  const auto take = [=](const CLI::results_t& values) {
    for (const std::string& value : values) {
      if (!accept(value)) throw Error(fmt::format("{} is {:?}, but must be {}", name, value, rule));
    }
    return true;
  };
  return Flag(command_->add_option(name, CLI::callback_t(take), help)->type_name(placeholder));
}

Flag Flags::toggle(const std::string& name, bool& value, const std::string& help) {
  return Flag(command_->add_flag(name, value, help));
}

Flag Flags::text(const std::string& name, std::string& value, const std::string& help) {
  return custom(
      name, "NAME", "a name", [&value](const std::string& given) { return !(value = given).empty(); }, help);
}

Flag Flags::path(const NamedFile& role, std::filesystem::path& value, const std::string& help) {
  const auto accept = [&value, role, files = files_](const std::string& given) {
    files->emplace_back(role).path = value = std::u8string(given.begin(), given.end());
    return !given.empty();
  };
  return custom(role.flag, role.flag.starts_with('-') ? "FILE" : "", "a file's name", accept, help);
}

Flag Flags::file(const std::string& name, std::filesystem::path& value, const std::string& help, FilesRead reads) {
  return path({.flag = name, .reads = reads}, value, help);
}

Flag Flags::output(const std::string& name, std::filesystem::path& value, Output format, const std::string& help) {
  return path({.flag = name, .written = format}, value, help);
}

Flag Flags::count(const std::string& name, int& value, int least, int most, const std::string& help) {
  const auto accept = [&value, least, most](const std::string& given) {
    value = parse_number<int>(given).value_or(least - 1);
    return value >= least && value <= most;
  };
  return custom(name, "N", fmt::format("a whole number from {} to {}", least, most), accept, help);
}

Flag Flags::seed(std::optional<std::uint64_t>& value, const std::string& help) {
  const auto accept = [&value](const std::string& given) {
    value = parse_number<std::uint64_t>(given);
    return value.has_value();
  };
  return custom("--seed", "N", "a whole number from 0 to 2^64 - 1", accept, help);
}

Flag Flags::cell(const std::string& name, Cell& value, const std::string& help) {
  const auto accept = [&value](const std::string& given) {
    const std::optional<Cell> parsed = parse_cell(given);
    if (parsed) value = *parsed;
    return parsed.has_value();
  };
  return custom(name, "X,Y", "a column and a row, such as 12,40", accept, help);
}

Arguments::Arguments(const std::string& program, const std::string& description)
    : program_(std::make_shared<CLI::App>(description, program)) {
  // Flags are the same on every system, and a word that starts with a slash is a file.
  program_->allow_windows_style_options(false);
  program_->set_version_flag("--version", program + " " + version());
  program_->require_subcommand(0, 1);
}

Flags Arguments::add_command(const std::string& name, const std::string& description) {
  commands_.push_back(name);
  return {program_->add_subcommand(name, description), files_};
}

std::optional<std::string> Arguments::parse(int count, const char* const* words) {
  try {
    program_->parse(count, words);
    check_outputs(files_);
  } catch (const CLI::Success& request) {
    program_->exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    if (commands_.empty()) throw Error(fmt::format("{}; see {} --help", error.what(), program_->get_name()));
    const std::vector<CLI::App*> chosen = program_->get_subcommands();
    if (!chosen.empty()) throw Error(fmt::format("{}; see warfield {} --help", error.what(), chosen[0]->get_name()));
  }
  if (commands_.empty()) return "";
  const std::vector<CLI::App*> chosen = program_->get_subcommands();
  if (!chosen.empty()) return chosen[0]->get_name();

  const std::string given = count > 1 ? fmt::format("{:?}", std::string_view(words[1])) : "missing";
  throw Error(
      fmt::format("the command is {}, but must be one of {}; see warfield --help", given, fmt::join(commands_, ", ")));
}

}  // namespace wf::cli
