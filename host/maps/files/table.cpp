#include "host/maps/files/table.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "host/maps/files/text.hpp"

namespace wf::files {

/// libcsv, fed a line at a time.
class RowParser {
 public:
  explicit RowParser(char delimiter) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
  }
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  RowParser(RowParser&&) = delete;
  RowParser& operator=(RowParser&&) = delete;
  ~RowParser() { csv_free(&parser_); }

  /// Returns whether the line ended a row, which it does not inside quotes.
  bool feed(std::string_view line) {
    if (row_ended_) cells_.clear();
    row_ended_ = false;
    for (const std::string_view bytes : {line, std::string_view("\n")}) {
      const std::size_t parsed = csv_parse(&parser_, bytes.data(), bytes.size(), add_cell, end_row, this);
      if (parsed != bytes.size() || out_of_memory_) throw std::bad_alloc();
    }
    return row_ended_;
  }

  [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }

 private:
  // An exception must not pass through libcsv's frames.
  static void add_cell(void* bytes, std::size_t length, void* context) {
    auto& self = *static_cast<RowParser*>(context);
    try {
      self.cells_.emplace_back(trimmed({static_cast<const char*>(bytes), length}));
    } catch (const std::bad_alloc&) {
      self.out_of_memory_ = true;
    }
  }
  static void end_row(int /*terminator*/, void* context) { static_cast<RowParser*>(context)->row_ended_ = true; }

  csv_parser parser_{};
  std::vector<std::string> cells_;
  bool row_ended_ = false;
  bool out_of_memory_ = false;
};

namespace {

constexpr std::size_t kMaxHeaderLine = 100;                 // Lines.
constexpr std::size_t kMaxRowBytes = std::size_t{1} << 21;  // Bytes, over all its lines.

std::vector<std::string> names_in(std::string_view line, char delimiter) {
  RowParser parser(delimiter);
  if (!parser.feed(lowered(line))) return {};
  return parser.cells();
}

/// The required columns that `names` lacks.
std::vector<std::string_view> missing_from(const std::vector<std::string>& names, std::span<const Column> columns) {
  std::vector<std::string_view> missing;
  for (const Column& column : columns) {
    if (column.required && std::ranges::find(names, column.name) == names.end()) missing.push_back(column.name);
  }
  return missing;
}

/// The number of cells up to the last that holds something.
std::size_t filled_length(const std::vector<std::string>& cells) {
  std::size_t length = cells.size();
  while (length > 0 && cells[length - 1].empty()) --length;
  return length;
}

}  // namespace

Table::Table(const std::filesystem::path& file, std::span<const Column> columns) : lines_(file), columns_(columns) {
  find_header();
}

Table::~Table() = default;

void Table::find_header() {
  std::vector<std::string_view> fewest_missing = missing_from({}, columns_);
  std::size_t closest_line = 0;
  while (lines_.number() < kMaxHeaderLine && lines_.next_non_blank()) {
    for (const char delimiter : {',', ';', '\t'}) {
      const std::vector<std::string> names = names_in(lines_.text(), delimiter);
      const std::vector<std::string_view> missing = missing_from(names, columns_);
      if (missing.empty()) return adopt_header(names, delimiter);
      if (missing.size() < fewest_missing.size()) {
        fewest_missing = missing;
        closest_line = lines_.number();
      }
    }
  }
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

bool Table::read_row() {
  if (!lines_.next_non_blank()) return false;
  const std::size_t first_line = lines_.number();
  for (std::size_t bytes = 0; !parser_->feed(lines_.text());) {
    bytes += lines_.text().size() + 1;
    if (bytes > kMaxRowBytes || !lines_.next()) lines_.fail_at(first_line, "a quote is opened and never closed");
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

std::string Table::number_text(std::size_t column) const {
  constexpr std::string_view kTypesetMinus = "\u2212";
  std::string cell(text(column));
  if (cell.starts_with(kTypesetMinus)) cell.replace(0, kTypesetMinus.size(), 1, '-');

  // In a comma-separated file the decimal separator is a point. In other files it may be a point or a comma.
  const std::size_t separator = cell.find_first_of(".,");
  if (delimiter_ == ',' || separator == std::string::npos) return cell;

  const bool leads_group = cell.find_first_of("123456789") < separator;
  if (leads_group && cell.size() - separator == 4) {
    lines_.fail(fmt::format("{} is {}, where the mark may part thousands or decimals; write it without one",
                            columns_[column].name, shown(cell)));
  }
  cell[separator] = '.';
  return cell;
}

}  // namespace wf::files
