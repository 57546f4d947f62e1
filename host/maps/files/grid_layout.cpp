// The last of the first hundred rows is taken to be one of the map's. It gives the delimiter and the width, against
// which the rows above it are told to be titles, labels or costs.
#include "host/maps/files/grid_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <vector>

#include "host/maps/files/text.hpp"

namespace wf::files {
namespace {

constexpr std::size_t kSampleRows = 100;

using GridValues = std::vector<std::optional<double>>;

struct SampleRow {
  std::size_t line = 0;
  std::size_t start = 0;   ///< The first column that holds something.
  std::string first_cell;  ///< What it holds.
  GridValues values;       ///< From `start` on.

  [[nodiscard]] std::size_t end() const { return start + values.size(); }
  [[nodiscard]] bool starts_with_text() const { return !values.front(); }
};

/// "#N/A" and "#,1,1" are cells, which must not be dropped in silence.
bool is_grid_comment(std::string_view line) {
  line = trimmed(line);
  return line == "#" || line.starts_with("# ") || line.starts_with("##");
}

bool has_digit(std::string_view line) { return line.find_first_of("0123456789") != std::string_view::npos; }

/// The delimiter that parts the sample's last row into the most numbers. A comma loses a tie, since it may be a decimal
/// mark.
char find_grid_delimiter(const std::filesystem::path& file) {
  Lines lines(file);
  std::string line;
  for (std::size_t rows = 0; rows < kSampleRows && lines.next_non_blank();) {
    if (is_grid_comment(lines.text()) || lines.text().find_first_not_of(",;|\t \"") == std::string_view::npos) continue;
    if (has_digit(lines.text()) || !has_digit(line)) line = lines.text();
    ++rows;
  }

  char best = ',';
  std::ptrdiff_t most = -1;
  for (const char delimiter : {';', '\t', '|', ',', ' '}) {
    if (line.find(delimiter) == std::string::npos) continue;
    RowParser parser(delimiter);
    parser.feed(line);
    const std::ptrdiff_t numbers =
        std::ranges::count_if(parser.cells(), [](const std::string& cell) { return grid_value(cell).has_value(); });
    if (numbers > most) best = delimiter;
    most = std::max(most, numbers);
  }
  return best;
}

std::vector<SampleRow> sample_rows(GridRows& rows) {
  std::vector<SampleRow> sample;
  while (sample.size() < kSampleRows && rows.next()) {
    const std::span<const std::string> cells = rows.cells();
    SampleRow& row = sample.emplace_back();
    row.line = rows.lines().number();
    while (cells[row.start].empty()) ++row.start;
    if (cells.size() - row.start > kMaxSide + 1) {
      rows.lines().fail(fmt::format("the row has {} cells, but a side must be 1 to {}", cells.size(), kMaxSide));
    }
    row.first_cell = cells[row.start];
    for (const std::string& cell : cells.subspan(row.start)) row.values.push_back(grid_value(cell));
  }
  return sample;
}

bool has_numbers(const SampleRow& row) {
  return std::ranges::any_of(row.values, [](std::optional<double> value) { return value.has_value(); });
}

bool rises(std::span<const std::optional<double>> values) {
  return std::ranges::adjacent_find(values, [](auto left, auto right) { return !left || !(left < right); }) ==
         values.end();
}

/// Whether the values count up as labels do. A short count from 1 is more likely to be costs.
bool counts_as_labels(std::span<const std::optional<double>> values, std::size_t shortest_from_one = 5) {
  if (values.size() < 2) return false;
  const double first = values.front().value_or(-1);
  if (first != 0 && (first != 1 || values.size() < shortest_from_one)) return false;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (values[index] != first + static_cast<double>(index)) return false;
  }
  return true;
}

GridValues first_column(std::span<const SampleRow> rows) {
  GridValues values;
  for (const SampleRow& row : rows) values.push_back(row.values.front());
  return values;
}

/// Whether each row starts with a name. One word all the way down is more likely to be a sign for a wall.
bool has_named_rows(std::span<const SampleRow> rows) {
  return !rows.empty() && std::ranges::all_of(rows, &SampleRow::starts_with_text) &&
         (rows.size() == 1 || rows.front().first_cell != rows.back().first_cell);
}

/// Whether a title has a name for each column of the rows below it. R writes none for the column of labels.
bool names_columns(const SampleRow& title, std::span<const SampleRow> rows) {
  if (title.end() == rows.back().end()) return true;
  return title.values.size() > 1 && title.end() + 1 == rows.back().end() &&
         (has_named_rows(rows) || counts_as_labels(first_column(rows), 2));
}

[[noreturn]] void ask_about_labels(const Lines& lines, std::size_t line, std::string_view what,
                                   std::string_view option) {
  lines.fail_at(line, fmt::format("the first {} counts up, so it may hold labels or costs; set {} to true or false",
                                  what, option_and_flag(option)));
}

}  // namespace

std::optional<double> grid_value(std::string_view cell) {
  if (const std::optional<double> value = parse_number(cell)) return value;
  std::string text = lowered(with_plain_minus(cell));
  if (text == "inf" || text == "+inf" || text == "infinity") return std::numeric_limits<double>::infinity();
  if (text == "-inf") return -std::numeric_limits<double>::infinity();
  if (text == "nan") return std::numeric_limits<double>::quiet_NaN();
  if (text == "true" || text == "false") return text == "true" ? 1 : 0;
  std::ranges::replace(text, ',', '.');
  return parse_number(text);
}

bool GridRows::next() {
  while (lines_.next_non_blank()) {
    if (is_grid_comment(lines_.text())) continue;
    if (!parser_.feed(lines_.text())) lines_.fail("a quote is opened and never closed, in " + shown(lines_.text()));
    cells_ = std::span(parser_.cells()).first(filled_length(parser_.cells()));
    if (!cells_.empty()) return true;
  }
  return false;
}

GridLayout find_grid_layout(const std::filesystem::path& file, std::optional<bool> header_row,
                            std::optional<bool> index_column) {
  const char delimiter = find_grid_delimiter(file);
  GridRows reader(file, delimiter);
  const Lines& lines = reader.lines();
  std::vector<SampleRow> sample = sample_rows(reader);
  while (!sample.empty() && !has_numbers(sample.back())) sample.pop_back();
  if (sample.empty()) lines.file().fail(fmt::format("there is no row of numbers among the first {}", kSampleRows));
  const SampleRow& last = sample.back();

  std::span<const SampleRow> rows = sample;
  const SampleRow* title = nullptr;
  const auto is_title = [&](const SampleRow& row) {
    return !has_numbers(row) || (row.starts_with_text() && !last.starts_with_text() && row.end() != last.end());
  };
  for (; is_title(rows.front()); rows = rows.subspan(1)) title = &rows.front();
  const SampleRow* names = title != nullptr && names_columns(*title, rows) ? title : nullptr;
  if (title != nullptr && title->end() == last.end() + 1 && delimiter != ' ' && header_row != false) {
    lines.fail_at(
        title->line,
        fmt::format("there are {} names, but the last has no costs below it; if the line is a title, set {} to false",
                    title->values.size(), option_and_flag("header_row")));
  }
  const std::size_t margin = std::ranges::min_element(rows, {}, &SampleRow::start)->start;

  // A row of numbers that are labels. pandas leaves its corner empty, or puts the index's name there.
  bool has_corner = names != nullptr && names->start == margin + 1;
  if (names == nullptr && header_row != false) {
    const SampleRow& top = rows.front();
    const std::span<const SampleRow> below = rows.subspan(1);
    const std::span labels = std::span(top.values).subspan(top.starts_with_text() ? 1 : 0);
    const bool empty_corner = top.start == margin + 1 && !top.starts_with_text();
    const bool named_corner = top.start == margin && top.starts_with_text() && !last.starts_with_text();
    const bool rows_labelled = has_named_rows(below) || rises(first_column(below));
    has_corner = (empty_corner && (header_row.has_value() || (rises(labels) && rows_labelled))) ||
                 (named_corner && counts_as_labels(labels, 2) && rows_labelled);
    if (has_corner || header_row.has_value()) {
      if (below.empty()) lines.fail_at(top.line, "there is no row below the header");
      names = &top;
      rows = below;
    } else if (!below.empty() && counts_as_labels(labels)) {
      ask_about_labels(lines, top.line, "row", "header_row");
    }
  }

  if (!index_column && last.values.size() > 1) {
    index_column = has_corner || has_named_rows(rows);
    if (!*index_column && counts_as_labels(first_column(rows), names != nullptr ? 2 : 5)) {
      ask_about_labels(lines, rows.front().line, "column", "index_column");
    }
  }
  return {delimiter, rows.front().line, margin, index_column.value_or(false)};
}

}  // namespace wf::files
