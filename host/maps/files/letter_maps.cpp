// Maps with a letter a cell: Moving AI `.map` and plain `.txt`. One pass measures the rows and a second reads them.
#include <fmt/core.h>

#include <optional>

#include "host/maps/files/input.hpp"
#include "host/maps/files/map_formats.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/error.hpp"

namespace wf::files {
namespace {

struct Alphabet {
  std::optional<Cost> (*cost_of)(char letter);
  std::string_view legend;
};

std::optional<Cost> moving_ai_cost(char letter) {
  switch (letter) {
    case '.':
    case 'G':
    case 'g':
    case 'S':
    case 's':
    case 'E':
    case 'e':
      return kOpenGround;
    case '@':
    case 'O':
    case 'o':
    case 'T':
    case 't':
    case 'W':
    case 'w':
      return kWall;
    default:
      return std::nullopt;
  }
}

std::optional<Cost> text_cost(char letter) {
  if (letter == '.') return kOpenGround;
  if (letter == '#') return kWall;
  if (letter >= '0' && letter <= '9') return static_cast<Cost>(letter - '0');
  return std::nullopt;
}

constexpr Alphabet kMovingAi{moving_ai_cost, ". G S E (open) or @ O T W (a wall)"};
constexpr Alphabet kText{text_cost, ". (open), # or 0 (a wall) or 1 to 9 (a cost), or name a grid of numbers .csv"};

/// The present line's cells, without the blanks round them.
std::string_view row_of(const Lines& lines) { return trimmed(lines.text()); }

Cost cost_at(const Lines& lines, std::string_view row, std::size_t x, const Alphabet& alphabet) {
  if (const std::optional<Cost> cost = alphabet.cost_of(row[x])) return *cost;
  const auto continues_letter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
  std::size_t end = x + 1;
  while (end < row.size() && continues_letter(row[end])) ++end;
  const std::size_t column = static_cast<std::size_t>(row.data() - lines.text().data()) + x + 1;
  lines.file().fail(fmt::format("line {}, column {}", lines.number(), column),
                    fmt::format("{} is not a cell; use {}", shown(row.substr(x, end - x)), alphabet.legend));
}

/// Where the rows are in the file, and how many cells they hold.
struct RowRange {
  std::size_t first_line = 0;
  Size size;
};

/// Checks that the present line and those after it are rows of `width` cells, and at most `max_rows` of them.
RowRange measure(Lines& lines, int width, int max_rows, const Alphabet& alphabet, std::string_view too_many) {
  RowRange rows{lines.number(), {width, 0}};
  do {
    const std::size_t expected_line = rows.first_line + static_cast<std::size_t>(rows.size.height);
    if (lines.number() != expected_line) lines.fail_at(expected_line, "there is a blank line among the map's rows");
    if (++rows.size.height > max_rows) lines.fail(too_many);

    const std::string_view row = row_of(lines);
    if (row.size() != static_cast<std::size_t>(width)) {
      // Report an invalid character first: it is a more useful error than the wrong length that it causes.
      for (std::size_t x = 0; x < row.size(); ++x) cost_at(lines, row, x, alphabet);
      lines.fail(fmt::format("the row has {} cells, but the map is {} wide", row.size(), width));
    }
  } while (lines.next_non_blank());
  return rows;
}

Grid<Cost> read_cells(Lines lines, const RowRange& rows, const Alphabet& alphabet, std::optional<double> scale) {
  for (std::size_t line = 1; line < rows.first_line; ++line) lines.next();

  Grid<Cost> map(rows.size);
  for (int y = 0; y < map.height(); ++y) {
    const std::string_view row = lines.next() ? row_of(lines) : std::string_view{};
    if (row.size() != static_cast<std::size_t>(map.width())) lines.fail("the file changed while it was being read");
    for (int x = 0; x < map.width(); ++x) {
      const Cost cost = cost_at(lines, row, static_cast<std::size_t>(x), alphabet);
      map[{x, y}] = scale ? cost_in(lines.file().path(), cost, {x, y}, scale) : cost;
    }
  }
  return map;
}

struct MovingAiHeader {
  Size size;
  std::string type = "octile";
  std::size_t type_line = 0;
};

/// Reads up to and including the line "map".
MovingAiHeader read_header(Lines& lines) {
  MovingAiHeader header;
  Size& size = header.size;
  while (lines.next_non_blank()) {
    std::string_view rest = lines.text();
    const std::string key = lowered(take_word(rest));
    if (key == "height") {
      size.height = lines.whole_number(key, trimmed(rest), 1, kMaxSide);
    } else if (key == "width") {
      size.width = lines.whole_number(key, trimmed(rest), 1, kMaxSide);
    } else if (key == "map") {
      if (size.cells() == 0) lines.fail(fmt::format("the header gives no {}", size.height == 0 ? "height" : "width"));
      return header;
    } else if (key == "type") {
      header.type = trimmed(rest);
      header.type_line = lines.number();
    } else {
      lines.fail(fmt::format("expected type, height, width or map, but found {}", shown(lines.text())));
    }
  }
  lines.file().fail("the file ends before the line \"map\" that closes the header");
}

/// Both readers must be at the start of the same text.
Grid<Cost> read_rows(Lines lines, Lines second_pass, std::optional<double> scale) {
  if (!lines.next_non_blank()) lines.file().fail("the file holds no rows");

  const std::string_view first = row_of(lines);
  for (std::size_t x = 0; x < first.size(); ++x) cost_at(lines, first, x, kText);
  if (first.size() > kMaxSide) {
    lines.fail(fmt::format("the row has {} cells, but a side must be 1 to {}", first.size(), kMaxSide));
  }
  const std::string too_many = fmt::format("the rows go on, but a side must be 1 to {}", kMaxSide);
  return read_cells(std::move(second_pass), measure(lines, static_cast<int>(first.size()), kMaxSide, kText, too_many),
                    kText, scale);
}

Grid<Cost> read_octile_rows(Lines& lines, Size size, std::optional<double> scale) {
  const std::string height_claim = fmt::format("the header gives a height of {}", size.height);

  RowRange rows;
  if (lines.next_non_blank())
    rows = measure(lines, size.width, size.height, kMovingAi, height_claim + ", but the rows go on");
  if (rows.size != size) lines.fail(fmt::format("{}, but the rows end after {}", height_claim, rows.size.height));
  return read_cells(Lines(lines.file().path()), rows, kMovingAi, scale);
}

}  // namespace

Grid<Cost> read_moving_ai_map(const std::filesystem::path& file, const MapOptions& options) {
  Lines lines(file);
  const MovingAiHeader header = read_header(lines);
  try {
    return read_octile_rows(lines, header.size, options.scale);
  } catch (const Error&) {
    // Any type is read if its rows are those of an octile map. If they are not, the type is the cause.
    if (lowered(header.type) == "octile") throw;
    lines.fail_at(header.type_line,
                  fmt::format("the type is {}, but only maps of type octile, with one block of rows, can be read",
                              shown(header.type)));
  }
}

Grid<Cost> read_text_map(const std::filesystem::path& file, const MapOptions& options) {
  return read_rows(Lines(file), Lines(file), options.scale);
}

Grid<Cost> read_text_map(const std::string& name, std::string_view text) {
  return read_rows(Lines(InputFile(name, text)), Lines(InputFile(name, text)), std::nullopt);
}

}  // namespace wf::files
