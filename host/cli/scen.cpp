// `warfield scen`: the queries of a Moving AI benchmark, against their published lengths.
#include <fmt/core.h>

#include "command.hpp"
#include "ground.hpp"
#include "progress.hpp"
#include "timing.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"
#include "warfield/paths.hpp"

namespace wf::cli {
namespace {

constexpr std::size_t kBatch = 512;  // Queries at a time: all the cells of all the paths could take gigabytes.
constexpr std::size_t kMismatchesShown = 10;

struct Answer {
  PathStatus status;
  Distance cost;

  [[nodiscard]] bool blocked() const {
    return status == PathStatus::start_blocked || status == PathStatus::goal_blocked;
  }
};

struct Search {
  std::vector<Answer> answers;
  double seconds = 0;
};

Search search_all(const Device& device, const PathFinder& finder, const std::vector<MapQuery>& rows) {
  std::vector<PathQuery> queries;
  queries.reserve(rows.size());
  for (const MapQuery& row : rows) queries.push_back({row.from, row.to});

  const Progress progress;
  Search search;
  std::vector<Path> paths;
  for (std::span<const PathQuery> rest = queries; !rest.empty(); rest = rest.subspan(paths.size())) {
    progress.show(fmt::format("{} of {} queries", search.answers.size(), queries.size()));
    paths.resize(std::min(kBatch, rest.size()));
    search.seconds += seconds_for(device, [&] { finder.find(rest.first(paths.size()), paths); });
    for (const Path& path : paths) search.answers.push_back({path.status, path.cost});
  }
  return search;
}

/// A landmark takes as long as a few searches, and the tables are kept within about 300 MB.
int landmarks_for(const MapQueries& rows) {
  return static_cast<int>(
      std::min({rows.queries.size() / 8, (std::size_t{1} << 29) / rows.size.cells(), std::size_t{32}}));
}

std::string as_csv(const std::vector<Answer>& answers) {
  std::string text = "row,status,cost\n";
  std::size_t row = 0;
  for (const Answer& answer : answers) {
    const std::string cost = answer.status == PathStatus::found ? fmt::format("{}", in_cells(answer.cost)) : "";
    text += fmt::format("{},{},{}\n", ++row, to_string(answer.status), cost);
  }
  return text;
}

/// Returns how many answers are not the published ones, and says what the first few are.
std::size_t count_mismatches(const std::vector<MapQuery>& rows, const std::vector<Answer>& answers, Report& report) {
  std::size_t count = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Answer& answer = answers[row];
    if (answer.blocked() || rows[row].matches(answer.cost) || ++count > kMismatchesShown) continue;
    const std::string ours =
        answer.status == PathStatus::found ? fmt::format("{:.3f}", in_cells(answer.cost)) : to_string(answer.status);
    report.say(fmt::format("row {}: {}, but the file has {}", row + 1, ours, rows[row].length));
  }
  return count;
}

class ScenCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    const auto files_read = [](const std::filesystem::path& file) { return map_files(load_queries(file).map); };
    flags.file("FILE", file_, "A Moving AI .scen file", files_read).required();
    map_.declare(flags, "--map", "The map (default: the one that the rows name, beside FILE)");
    threat_.declare(flags);
    flags.count("--landmarks", landmarks_, 0, kMaxLandmarks,
                "Landmarks to prepare (default: one for 8 queries, up to 32)");
    flags.output("--out", out_, Output::csv, "Write each query's row, status and cost as CSV");
  }

  Status run(DeviceChoice& choice, Report& report) override {
    const MapQueries rows = load_queries(file_);
    const Grid<Cost> map = map_for(rows);
    const std::optional<Threat> threat = threat_.load(map.size());

    const Device& device = choice.open();
    std::optional<PathFinder> finder;
    const double preparing = seconds_for(device, [&] {
      finder.emplace(Ground(device, map, threat).costs().snapshot());
      finder->prepare(landmarks_ >= 0 ? landmarks_ : landmarks_for(rows));
    });
    const Search search = search_all(device, *finder, rows.queries);
    if (!out_.empty()) save_file(out_, {as_csv(search.answers)});

    // The published lengths are for the bare map.
    const std::size_t queries = rows.queries.size();
    const auto skipped = static_cast<std::size_t>(std::ranges::count_if(search.answers, &Answer::blocked));
    const std::size_t mismatched = threat ? 0 : count_mismatches(rows.queries, search.answers, report);
    const std::size_t matched = threat ? 0 : queries - skipped - mismatched;
    report.set("queries", queries);
    report.set("matched", matched);
    report.set("mismatched", mismatched);
    report.set("skipped", skipped);
    report.set("seconds/search", search.seconds);
    report.set("seconds/prepare", preparing);
    const std::string verdict =
        threat ? "none compared under threat" : fmt::format("{} matched, {} mismatched", matched, mismatched);
    report.say(fmt::format("{} queries: {}, {} skipped for an end on a wall", queries, verdict, skipped));
    report.say(fmt::format("prepared in {:.3f} s and searched in {:.3f} s", preparing, search.seconds));
    return mismatched == 0 ? Status::done : Status::no;
  }

 private:
  [[nodiscard]] Grid<Cost> map_for(const MapQueries& rows) const {
    std::error_code ignored;
    if (map_.file().empty() && !std::filesystem::exists(rows.map, ignored)) {
      throw Error(
          fmt::format("{}: its map {} is not there; name the map with --map", file_.string(), rows.map.string()));
    }
    const std::filesystem::path& file = map_.file().empty() ? rows.map : map_.file();
    Grid<Cost> map = map_.file().empty() ? load_map(file) : map_.load();
    if (map.size() != rows.size) {
      throw Error(fmt::format("{}: the rows are for a map of {} x {} cells, but {} is {} x {}", file_.string(),
                              rows.size.width, rows.size.height, file.string(), map.width(), map.height()));
    }
    return map;
  }

  std::filesystem::path file_;
  MapFlags map_;
  ThreatFlags threat_;
  int landmarks_ = -1;
  std::filesystem::path out_;
};

}  // namespace

std::unique_ptr<Command> scen_command() { return std::make_unique<ScenCommand>(); }

}  // namespace wf::cli
