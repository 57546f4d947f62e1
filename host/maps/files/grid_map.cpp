// Maps with a number a cell: grids of costs, and Tiled's CSV export. One pass measures the rows and a second reads
// them.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "host/maps/cost_scale.hpp"
#include "host/maps/files/grid_layout.hpp"
#include "host/maps/files/map_formats.hpp"
#include "host/maps/files/text.hpp"
#include "host/maps/files/tiled_document.hpp"

namespace wf::files {
namespace {

/// The map's own rows and cells.
class GridCells {
 public:
  GridCells(const std::filesystem::path& file, const GridLayout& layout)
      : rows_(file, layout.delimiter), layout_(layout) {}

  bool next_row() {
    do {
      if (!rows_.next()) return false;
    } while (lines().number() < layout_.first_line);
    if (filled_length(rows_.cells().first(std::min(layout_.margin, rows_.cells().size()))) > 0) {
      lines().fail("the row starts further left than those above it");
    }
    return true;
  }

  [[nodiscard]] std::span<const std::string> row() const {
    return rows_.cells().subspan(std::min(first_column(), rows_.cells().size()));
  }
  [[nodiscard]] const Lines& lines() const { return rows_.lines(); }

  [[nodiscard]] double value(std::size_t x) const {
    if (const std::optional<double> value = grid_value(row()[x])) return *value;
    if (row()[x].empty()) fail(x, "the cell is empty; write 0 for a wall, or its cost");
    const bool at_top = lines().number() == layout_.first_line;
    fail(x, shown(row()[x]) + " is not a number" +
                (at_top ? "; if the row holds labels, set " + option_and_flag("header_row") : ""));
  }

  [[noreturn]] void fail(std::size_t x, std::string_view cause) const {
    lines().file().fail(fmt::format("line {}, column {}", lines().number(), first_column() + x + 1), cause);
  }

 private:
  [[nodiscard]] std::size_t first_column() const { return layout_.margin + (layout_.index_column ? 1 : 0); }

  GridRows rows_;
  GridLayout layout_;
};

struct GridSurvey {
  Size size;
  std::string decimal_marks;  ///< Those that the delimiter or some cell shows not to part thousands.
};

GridSurvey survey_grid(const std::filesystem::path& file, const GridLayout& layout) {
  GridSurvey survey{{}, has_decimal_points(layout.delimiter) ? "." : ""};
  Size& size = survey.size;
  for (GridCells cells(file, layout); cells.next_row();) {
    const std::span<const std::string> row = cells.row();
    if (row.empty()) cells.lines().fail("the row has a label, but no costs");
    if (row.size() > kMaxSide) {
      cells.lines().fail(fmt::format("the row has {} cells, but a side must be 1 to {}", row.size(), kMaxSide));
    }
    if (size.height == 0) size.width = static_cast<int>(row.size());
    if (row.size() != static_cast<std::size_t>(size.width)) {
      // Report a cell that is not a number first: it is a more useful error than the wrong length that it causes.
      for (std::size_t x = 0; x < row.size(); ++x) static_cast<void>(cells.value(x));
      cells.lines().fail(fmt::format("the row has {} cells, but the one on line {} has {}", row.size(),
                                     layout.first_line, size.width));
    }
    if (++size.height > kMaxSide) {
      cells.lines().fail(fmt::format("the rows go on, but a side must be 1 to {}", kMaxSide));
    }
    for (const std::string& cell : row) {
      const std::size_t mark = cell.find_first_of(".,");
      if (mark == std::string::npos || survey.decimal_marks.find(cell[mark]) != std::string::npos) continue;
      if (!may_part_thousands(cell, mark)) survey.decimal_marks += cell[mark];
    }
  }
  return survey;
}

/// `cost_of` takes the cells and a position in their row.
template <class CostOf>
Grid<Cost> read_grid_cells(const std::filesystem::path& file, const GridLayout& layout, const CostOf& cost_of) {
  const GridSurvey survey = survey_grid(file, layout);
  Grid<Cost> map(survey.size);
  GridCells cells(file, layout);
  for (int y = 0; y < map.height(); ++y) {
    if (!cells.next_row() || cells.row().size() != static_cast<std::size_t>(map.width())) {
      cells.lines().fail("the file changed while it was being read");
    }
    const std::span<const std::string> row = cells.row();
    for (std::size_t x = 0; x < row.size(); ++x) {
      const std::size_t mark = row[x].find_first_of(".,");
      if (mark != std::string::npos && survey.decimal_marks.find(row[x][mark]) == std::string::npos) {
        cells.fail(x, fmt::format("the mark in {} may part thousands or decimals; save the numbers without thousands "
                                  "marks, and with other than three decimals",
                                  shown(row[x])));
      }
      map[{static_cast<int>(x), y}] = cost_of(cells, x);
    }
  }
  return map;
}

}  // namespace

Grid<Cost> read_grid_map(const std::filesystem::path& file, const MapOptions& options) {
  const GridLayout layout = find_grid_layout(file, options.header_row, options.index_column);
  return read_grid_cells(file, layout, [&](const GridCells& cells, std::size_t x) {
    const double value = cells.value(x);
    if (const std::optional<Cost> cost = scaled_cost(value, options.scale)) return *cost;
    std::string cause = why_no_cost(value, options.scale);
    if (value == -1 || value < -kMaxCost) {
      cause += "; if this is Tiled's export, name the walls with " + option_and_flag("wall_tiles");
    }
    cells.fail(x, cause);
  });
}

Grid<Cost> read_tiled_csv_map(const std::filesystem::path& file, const MapOptions& options) {
  const WallTiles walls(options.wall_tiles);
  const Cost open = cost_in(file, kOpenGround, {0, 0}, options.scale);
  return read_grid_cells(file, find_grid_layout(file, false, false), [&](const GridCells& cells, std::size_t x) {
    // The export has -1 for no tile, and writes the flip bits as those of a signed number.
    const double id = cells.value(x);
    if (id != std::floor(id) || id < std::numeric_limits<std::int32_t>::min() ||
        id > std::numeric_limits<std::uint32_t>::max()) {
      cells.fail(x, shown(cells.row()[x]) + " is not a tile's id");
    }
    return id != -1 && walls.contains(unflipped(static_cast<TileId>(static_cast<std::int64_t>(id)))) ? kWall : open;
  });
}

}  // namespace wf::files
