// Sources from a CSV file.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "host/maps/files/table.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/maps.hpp"

namespace wf {
namespace {

enum SourceColumn : std::size_t { kX, kY, kStrength, kReach, kHold, kSpread, kFaction };
constexpr std::array<files::Column, 7> kColumns{
    {{"x"}, {"y"}, {"strength"}, {"reach"}, {"hold", false}, {"spread", false}, {"faction", false}}};
constexpr auto kViewerColumns = [] {
  auto columns = kColumns;
  columns[kStrength].required = false;
  return columns;
}();

Spread parse_spread(const files::Table& table) {
  const std::string name = files::lowered(table.text(kSpread));
  if (name.empty() || name == "walk") return Spread::walk;
  if (name == "disc") return Spread::disc;
  if (name == "square") return Spread::square;
  if (name == "sight") return Spread::sight;
  table.lines().fail(
      fmt::format("spread is {}, but must be walk, disc, square or sight", files::shown(table.text(kSpread))));
}

Source parse_source(const files::Table& table, Size map) {
  const files::Lines& lines = table.lines();
  Source source;
  source.cell = lines.cell(table.number_text(kX), table.number_text(kY), map);
  source.strength = lines.whole_number("strength", table.number_text(kStrength), -kMaxStrength, kMaxStrength);
  source.reach = lines.whole_number("reach", table.number_text(kReach), 0, kMaxReach);
  if (!table.text(kHold).empty()) source.hold = lines.whole_number("hold", table.number_text(kHold), 0, kMaxReach);
  if (source.hold > source.reach)
    lines.fail(fmt::format("hold is {}, but reach is only {}", source.hold, source.reach));
  source.spread = parse_spread(table);
  return source;
}

Source parse_viewer(const files::Table& table, Size map) {
  const Cell cell = table.lines().cell(table.number_text(kX), table.number_text(kY), map);
  const int reach = table.lines().whole_number("reach", table.number_text(kReach), 0, kMaxReach);
  return {cell, 1, reach, reach, Spread::sight};
}

void check_count(const files::Lines& lines, std::size_t rows) {
  if (rows > kMaxCount) lines.fail(fmt::format("there are more than {} sources, which is the limit", kMaxCount));
}

/// Refuses a file of too many rows by counting lines, which takes no memory and far less time than parsing them.
void check_length(const files::Lines& at_header) {
  constexpr std::size_t kShortestRow = std::string_view("0,0,0,0\n").size();
  if (at_header.file().length() <= kMaxCount * kShortestRow) return;

  files::Lines lines(at_header.file().path());
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  for (std::size_t rows = 0; lines.next();) {
    if (lines.number() > at_header.number() && std::ranges::any_of(lines.text(), is_digit)) check_count(lines, ++rows);
  }
}

/// The first few factions of a file, for the error message when the requested faction is missing.
class FactionList {
 public:
  void add(std::string_view name) {
    if (name.empty() || names_.size() > kShown || std::ranges::find(names_, name) != names_.end()) return;
    names_.emplace_back(name);
  }

  [[nodiscard]] std::string describe() const {
    if (names_.empty()) return "the file names no factions";
    std::vector<std::string> words;
    for (const std::string& name : names_) words.push_back(words.size() < kShown ? files::shown(name) : "...");
    return fmt::format("the file has {}", fmt::join(words, ", "));
  }

 private:
  static constexpr std::size_t kShown = kMaxFactions;
  std::vector<std::string> names_;
};

std::vector<Source> read_rows(files::Table& table, Source (*parse)(const files::Table&, Size), Size map,
                              std::string_view faction) {
  check_length(table.lines());

  std::vector<Source> sources;
  const std::string wanted = files::lowered(faction);
  FactionList others;
  for (std::size_t rows = 1; table.next(); ++rows) {
    check_count(table.lines(), rows);
    const Source source = parse(table, map);
    if (faction.empty() || files::lowered(table.text(kFaction)) == wanted) {
      sources.push_back(source);
    } else {
      others.add(table.text(kFaction));
    }
  }
  if (sources.empty() && !faction.empty()) {
    table.lines().file().fail(
        fmt::format("no source has the faction {}; {}", files::shown(faction), others.describe()));
  }
  return sources;
}

}  // namespace

std::vector<Source> load_sources(const std::filesystem::path& file, Size map, std::string_view faction) {
  files::Table table(file, kColumns);
  return read_rows(table, parse_source, map, faction);
}

std::vector<Source> load_viewers(const std::filesystem::path& file, Size map, std::string_view faction) {
  files::Table table(file, kViewerColumns);
  return read_rows(table, parse_viewer, map, faction);
}

}  // namespace wf
