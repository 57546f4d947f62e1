// Splits the lines of a CSV file into cells.
#pragma once

#include <csv.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wf::files {

/// libcsv, fed a line at a time. With a space as the delimiter, any run of blanks parts two cells and quotes are text.
class RowParser {
 public:
  explicit RowParser(char delimiter);
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  RowParser(RowParser&&) = delete;
  RowParser& operator=(RowParser&&) = delete;
  ~RowParser();

  /// Returns whether the line ended a row, which it does not inside quotes.
  bool feed(std::string_view line);

  /// The row's cells so far, without blanks round them.
  [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }

 private:
  static void add_cell(void* bytes, std::size_t length, void* context);
  static void end_row(int terminator, void* context);

  csv_parser parser_{};
  std::vector<std::string> cells_;
  bool row_ended_ = false;
  bool out_of_memory_ = false;
};

/// The number of cells up to the last that holds something.
std::size_t filled_length(std::span<const std::string> cells);

/// Whether a point is surely the decimal mark. Between semicolons or tabs that may be a point or a comma.
constexpr bool has_decimal_points(char delimiter) { return delimiter == ',' || delimiter == ' '; }

}  // namespace wf::files
