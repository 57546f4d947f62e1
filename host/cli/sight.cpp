// `warfield sight`: how many viewers see each cell.
#include <fmt/core.h>

#include "command.hpp"
#include "ground.hpp"
#include "timing.hpp"
#include "warfield/error.hpp"

namespace wf::cli {
namespace {

class SightCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    const auto accept_viewer = [this](const std::string& text) {
      const std::optional<Cell> cell = parse_cell(text);
      if (cell) from_.push_back(*cell);
      return cell.has_value();
    };
    const auto accept_target = [this](const std::string& text) { return (to_ = parse_cell(text)).has_value(); };
    map_.declare(flags);
    const Flag from =
        flags.custom("--from", "X,Y", "a cell, as X,Y", accept_viewer, "A viewer; give as many as you like")
            .repeatable();
    flags.count("--reach", reach_, 0, kMaxReach, fmt::format("How many cells far those see (default {})", reach_))
        .needs(from);
    sources_.declare(flags, "x, y and reach");
    flags.custom("--to", "X,Y", "a cell, as X,Y", accept_target,
                 "Say how many see this cell; the status is 1 if none does");
    sight_.declare(flags);
    flags.output("--out", out_, Output::npy, "Write how many see each cell, as an int32 .npy array");
    flags.output("--png", png_, Output::png, "Draw what is seen on the map");
    repeats_.declare(flags);
  }

  Status run(DeviceChoice& choice, Report& report) override {
    const Grid<Cost> map = map_.load();
    const std::vector<Source> viewers = load_viewers(map.size());
    const SightSetting sight = sight_.load(map.size());
    if (to_) checked_cell(*to_, map.size(), "--to");

    const Device& device = choice.open();
    Terrain terrain(device, map);
    sight.apply_to(terrain);
    InfluenceMap layer(terrain, {.sight = sight.options});
    const auto [seconds] = repeats_.fastest(device, [&] { layer.spread(viewers); });

    const Grid<Influence> seen = layer.read();
    if (!out_.empty()) save_npy(out_, seen);
    if (!png_.empty()) {
      std::vector<Cell> cells(viewers.size());
      std::ranges::transform(viewers, cells.begin(), &Source::cell);
      Picture picture(map);
      picture.draw_elevation(terrain.read_elevation(), map);
      picture.draw_sight(seen, cells);
      picture.save(png_);
    }

    const std::size_t cells_seen = map.size().cells() - std::ranges::count(seen.values(), 0);
    const Influence most = std::ranges::max(seen.values());
    report.set("viewers", viewers.size());
    report.set("seen", cells_seen);
    report.set("most", most);
    report.set("seconds/sight", seconds);
    report.say(fmt::format("viewers: {}; they see {} of {} cells, and at most {} see one", viewers.size(), cells_seen,
                           map.size().cells(), most));
    if (to_) {
      report.set("seen_by", seen[*to_]);
      report.say(fmt::format("({}, {}) is seen by {}", to_->x, to_->y, seen[*to_]));
    }
    report.say(fmt::format("found in {:.3f} ms on {}", 1000 * seconds, device.name()));
    return to_ && seen[*to_] == 0 ? Status::no : Status::done;
  }

 private:
  [[nodiscard]] std::vector<Source> load_viewers(Size map) const {
    const std::optional<std::vector<Source>> rows = sources_.load_as_viewers(map);
    if (!rows && from_.empty()) throw Error("give a viewer with --from X,Y, or a file of them with --sources");
    std::vector<Source> viewers = rows.value_or(std::vector<Source>());
    for (const Cell cell : from_)
      viewers.push_back({checked_cell(cell, map, "--from"), 1, reach_, reach_, Spread::sight});
    return viewers;
  }

  MapFlags map_;
  std::vector<Cell> from_;
  int reach_ = 20;
  SourceFlags sources_;
  std::optional<Cell> to_;
  SightFlags sight_;
  std::filesystem::path out_;
  std::filesystem::path png_;
  Repeats repeats_;
};

}  // namespace

std::unique_ptr<Command> sight_command() { return std::make_unique<SightCommand>(); }

}  // namespace wf::cli
