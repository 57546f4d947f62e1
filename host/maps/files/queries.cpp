// Moving AI `.scen` files. A row is: bucket, map, width, height, start x, start y, goal x, goal y, length.
#include <fmt/core.h>

#include <cmath>

#include "host/maps/files/file_name.hpp"
#include "host/maps/files/input.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/maps.hpp"

namespace wf {
namespace {

struct QueryRow {
  std::string_view map;
  Size size;
  MapQuery query;
};

QueryRow parse_row(const files::Lines& lines) {
  std::vector<std::string_view> words;
  for (std::string_view rest = files::trimmed(lines.text()); !rest.empty();) words.push_back(files::take_word(rest));
  if (words.size() < 9) {
    lines.fail(
        fmt::format("the row has {} values, but needs 9: bucket, map, width, height, start x, start y, "
                    "goal x, goal y and length",
                    words.size()));
  }

  // The map's name may hold spaces, so the numbers are counted from the end.
  const std::span<const std::string_view> numbers = std::span(words).last(7);
  const std::string_view name = files::trimmed({words[1].data(), numbers[0].data()});
  QueryRow row;
  row.map = name.substr(name.find_last_of("/\\") + 1);
  row.size = {lines.whole_number("width", numbers[0], 1, kMaxSide),
              lines.whole_number("height", numbers[1], 1, kMaxSide)};
  row.query = {lines.cell(numbers[2], numbers[3], row.size), lines.cell(numbers[4], numbers[5], row.size),
               files::parse_number(numbers[6]).value_or(-1)};
  if (row.query.length < 0) {
    lines.fail(fmt::format("length is {}, but must be a number from 0 up", files::shown(numbers[6])));
  }
  return row;
}

}  // namespace

bool MapQuery::matches(Distance cost) const {
  if (length == 0 && from != to) return cost == kNoDistance;
  // Some files give two decimals, and a diagonal of 99/70 is not quite the square root of 2.
  const double tolerance = 0.006 + 0.0001 * length;
  return cost != kNoDistance && std::abs(static_cast<double>(cost) / kCellDistance - length) <= tolerance;
}

MapQueries load_queries(const std::filesystem::path& file) {
  files::Lines lines(file);
  bool more = lines.next_non_blank();
  if (more && files::lowered(files::trimmed(lines.text())).starts_with("version")) more = lines.next_non_blank();
  if (!more) lines.file().fail("the file holds no queries");

  const QueryRow first = parse_row(lines);
  const std::string map(first.map);
  MapQueries result{file.parent_path() / files::file_named(map), first.size, {first.query}};
  while (lines.next_non_blank()) {
    const QueryRow row = parse_row(lines);
    if (row.map != map || row.size != result.size) {
      lines.fail(fmt::format("the row is for {} ({} x {}), but those before it are for {} ({} x {})",
                             files::shown(row.map), row.size.width, row.size.height, files::shown(map),
                             result.size.width, result.size.height));
    }
    result.queries.push_back(row.query);
  }
  return result;
}

}  // namespace wf
