#include "host/maps/files/table.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <optional>

#include "host/maps/files/row_parser.hpp"
#include "host/maps/files/text.hpp"

namespace wf::files {
namespace {

constexpr std::size_t kMaxHeaderLine = 100;                 // Lines.
constexpr std::size_t kMaxRowBytes = std::size_t{1} << 21;  // Bytes, over all its lines.

std::vector<std::string> names_in(std::string_view line, char delimiter) {
  RowParser parser(delimiter);
  if (!parser.feed(lowered(line))) return {};
  std::vector<std::string> names = parser.cells();
  for (std::string& name : names) std::ranges::replace(name, ' ', '_');
  return names;
}

/// The required columns that `names` lacks.
std::vector<std::string_view> missing_from(const std::vector<std::string>& names, std::span<const Column> columns) {
  std::vector<std::string_view> missing;
  for (const Column& column : columns) {
    if (column.required && std::ranges::find(names, column.name) == names.end()) missing.push_back(column.name);
  }
  return missing;
}

/// A line that starts inside quotes: where the first quote that is not doubled stands, if it has one.
std::size_t first_single_quote(std::string_view line) {
  std::size_t quote = line.find('"');
  while (quote != std::string_view::npos && line.substr(quote).starts_with("\"\"")) quote = line.find('"', quote + 2);
  return quote;
}

bool starts_with_end_of_cell(std::string_view text, char delimiter) {
  const std::string_view rest_of_cell = text.substr(0, text.find(delimiter));
  return trimmed(rest_of_cell).empty();
}

}  // namespace

Table::Table(const std::filesystem::path& file, std::span<const Column> columns) : lines_(file), columns_(columns) {
  find_header();
}

Table::~Table() = default;

void Table::find_header() {
  std::vector<std::string_view> fewest_missing = missing_from({}, columns_);
  std::size_t closest_line = 0;
  const auto delimiter_of = [&](std::string_view line, std::string_view delimiters) -> std::optional<char> {
    for (const char delimiter : delimiters) {
      const std::vector<std::string_view> missing = missing_from(names_in(line, delimiter), columns_);
      if (missing.empty()) return delimiter;
      if (missing.size() < fewest_missing.size()) {
        fewest_missing = missing;
        closest_line = lines_.number();
      }
    }
    return std::nullopt;
  };

  // A header in a comment counts only if no plain one follows, so the lines from there on are kept to be read again.
  std::deque<NumberedLine> from_comment;
  char comment_delimiter = ',';
  while (lines_.number() < kMaxHeaderLine && lines_.next_non_blank()) {
    const std::string_view line = lines_.text();
    if (const std::optional<char> delimiter = delimiter_of(line, ",;\t")) {
      return adopt_header(names_in(line, *delimiter), *delimiter);
    }
    if (const std::optional<char> delimiter =
            line.starts_with('#') ? delimiter_of(line.substr(1), ",;\t ") : std::nullopt) {
      from_comment.clear();
      comment_delimiter = *delimiter;
    } else if (from_comment.empty()) {
      continue;
    }
    from_comment.push_back({lines_.number(), std::string(line)});
  }
  if (!from_comment.empty()) return adopt_commented_header(std::move(from_comment), comment_delimiter);

  const std::string wanted = fmt::to_string(fmt::join(fewest_missing, ", "));
  if (closest_line == 0) lines_.file().fail("there is no header; the first line should name the columns " + wanted);
  lines_.fail_at(closest_line, "the header has no column named " + wanted);
}

void Table::adopt_header(const std::vector<std::string>& names, char delimiter) {
  for (const Column& column : columns_) {
    if (std::ranges::count(names, column.name) > 1) {
      lines_.fail(fmt::format("the header has more than one column named {}", column.name));
    }
    positions_.push_back(static_cast<std::size_t>(std::ranges::find(names, column.name) - names.begin()));
  }
  min_cells_ = filled_length(names);
  max_cells_ = names.size();
  delimiter_ = delimiter;
  parser_ = std::make_unique<RowParser>(delimiter);
}

void Table::adopt_commented_header(std::deque<NumberedLine> lines, char delimiter) {
  const std::vector<std::string> names = names_in(lines.front().text.substr(1), delimiter);
  // numpy.savetxt writes the header as it is given, whatever it puts between the numbers.
  const auto row = std::ranges::find_if(lines, [](const NumberedLine& line) { return !line.text.starts_with('#'); });
  if (row != lines.end() && row->text.find(delimiter) == std::string::npos) {
    const std::size_t other = row->text.find_first_of(",;\t");
    delimiter = other == std::string::npos ? ' ' : row->text[other];
  }
  lines_.read_again(std::move(lines));
  lines_.next();
  has_comments_ = true;
  adopt_header(names, delimiter);
}

bool Table::read_row() {
  do {
    if (!lines_.next_non_blank()) return false;
  } while (has_comments_ && lines_.text().starts_with('#'));

  NumberedLine opening;  // The line on which the quote that is still open was opened.
  bool opens_here = true;
  for (std::size_t bytes = 0; !parser_->feed(lines_.text());) {
    if (opens_here) opening = {lines_.number(), std::string(lines_.text())};
    const auto fail = [&] {
      lines_.fail_at(opening.number, fmt::format("a quote is opened and never closed, in cell {} of {}",
                                                 parser_->cells().size() + 1, shown(opening.text)));
    };
    bytes += lines_.text().size() + 1;
    if (bytes > kMaxRowBytes || !lines_.next()) fail();

    // libcsv would pass over a quote that opens a later row's cell, and take the rows between for this cell's text.
    const std::size_t quote = first_single_quote(lines_.text());
    opens_here = quote != std::string_view::npos;
    if (opens_here && !starts_with_end_of_cell(lines_.text().substr(quote + 1), delimiter_)) fail();
  }
  return true;
}

bool Table::next() {
  while (read_row()) {
    const std::vector<std::string>& cells = parser_->cells();
    const std::size_t filled = filled_length(cells);
    if (filled == 0) continue;
    if (cells.size() < min_cells_ || filled > max_cells_) {
      lines_.fail(fmt::format("the row has {} cells, but the header has {}", cells.size(), min_cells_));
    }
    return true;
  }
  return false;
}

std::string_view Table::text(std::size_t column) const {
  return positions_[column] < min_cells_ ? std::string_view(parser_->cells()[positions_[column]]) : std::string_view();
}

std::string Table::number_text(std::size_t column, std::optional<double> most) const {
  std::string cell = with_plain_minus(text(column));
  const std::size_t separator = cell.find_first_of(".,");
  if (has_decimal_points(delimiter_) || separator == std::string::npos) return cell;

  const auto too_large = [&] { return most && parse_number(std::string(cell).erase(separator, 1)) > *most; };
  if (may_part_thousands(cell, separator) && !too_large()) {
    lines_.fail(fmt::format("{} is {}, where the mark may part thousands or decimals; write it without one{}",
                            columns_[column].name, shown(cell), most ? ", or with a fourth decimal" : ""));
  }
  cell[separator] = '.';
  return cell;
}

}  // namespace wf::files
