#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/maps/files/input.hpp"

namespace wf::files {

struct Column {
  std::string_view name;  ///< In lower case. A file may have a blank in place of an underscore.
  bool required = true;
};

class RowParser;

/// A CSV file as a spreadsheet saves it, read a row at a time. The header is the first line that names every required
/// column, in any order and letter case, between commas, semicolons or tabs. Failing that, it is a comment that names
/// them, as numpy.savetxt writes one.
class Table {
 public:
  /// `columns` must outlive the table.
  Table(const std::filesystem::path& file, std::span<const Column> columns);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  Table(Table&&) = delete;
  Table& operator=(Table&&) = delete;
  ~Table();

  /// Moves to the next row that is not empty, if there is one.
  bool next();

  /// The row's cell in `columns[column]`, without blanks round it; empty if the file lacks that column.
  [[nodiscard]] std::string_view text(std::size_t column) const;
  /// Like `text`, but normalised to an ASCII minus sign and a decimal point. Fails if the separator could be either a
  /// decimal or a thousands separator. In a column of fractions up to `most`, it is a decimal one if the number would
  /// otherwise be more than that.
  [[nodiscard]] std::string number_text(std::size_t column, std::optional<double> most = {}) const;

  [[nodiscard]] const Lines& lines() const { return lines_; }

 private:
  void find_header();
  void adopt_header(const std::vector<std::string>& names, char delimiter);
  void adopt_commented_header(std::deque<NumberedLine> lines, char delimiter);
  bool read_row();

  Lines lines_;
  std::span<const Column> columns_;
  std::vector<std::size_t> positions_;  ///< Each column's index in a row; past the end if the file lacks it.
  std::size_t min_cells_ = 0;           ///< The number of cells up to the header's last name.
  std::size_t max_cells_ = 0;           ///< The same, plus any unnamed columns after that.
  char delimiter_ = ',';
  bool has_comments_ = false;  ///< Lines that start with `#` are skipped.
  std::unique_ptr<RowParser> parser_;
};

}  // namespace wf::files
