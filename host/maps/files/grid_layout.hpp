// Finds where the numbers of a CSV or TSV grid are, among its title, labels and comments.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "host/maps/files/input.hpp"
#include "host/maps/files/row_parser.hpp"

namespace wf::files {

/// The value of a cell: a number with a decimal point or comma, `inf`, `nan`, `true` or `false`.
std::optional<double> grid_value(std::string_view cell);

/// The rows of a grid's file that hold something and are not comments.
class GridRows {
 public:
  GridRows(const std::filesystem::path& file, char delimiter) : lines_(file), parser_(delimiter) {}

  /// Moves to the next row, if there is one.
  bool next();
  /// The row's cells up to the last that holds something.
  [[nodiscard]] std::span<const std::string> cells() const { return cells_; }
  [[nodiscard]] const Lines& lines() const { return lines_; }

 private:
  Lines lines_;
  RowParser parser_;
  std::span<const std::string> cells_;
};

struct GridLayout {
  char delimiter = ',';
  std::size_t first_line = 0;  ///< That of the map's top row.
  std::size_t margin = 0;      ///< The number of empty columns at the left.
  bool index_column = false;   ///< Whether a column of labels follows the margin.
};

/// Judges by the file's first rows. Throws if an option is absent and the file could be read either way.
GridLayout find_grid_layout(const std::filesystem::path& file, std::optional<bool> header_row,
                            std::optional<bool> index_column);

}  // namespace wf::files
