// `warfield path`: the cheapest way between two cells.
#include <fmt/core.h>

#include "command.hpp"
#include "ground.hpp"
#include "warfield/maps.hpp"
#include "warfield/paths.hpp"

namespace wf::cli {
namespace {

class PathCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    map_.declare(flags);
    flags.cell("--from", from_, "The start").required();
    flags.cell("--to", to_, "The goal").required();
    threat_.declare(flags);
    mover_.declare(flags);
    flags.toggle("--nearest", options_.nearest, "If the goal is out of reach, end as close to it as possible");
    declare_footprint(flags, options_.footprint);
    flags.count("--within", options_.within, 0, kMaxReach, "End anywhere within N cells of the goal");
    flags.count("--tolerance", options_.tolerance, 0, kMaxTolerance,
                "Accept a path that costs up to N percent more, to find it sooner");
    flags.toggle("--smooth", options_.smooth, "Give only the corners, to be joined by straight lines");
    flags.output("--png", png_, Output::png, "Draw the threat and the path on the map");
  }

  Status run(DeviceChoice& choice, Report& report) override {
    const Grid<Cost> map = map_.load();
    checked_cell(from_, map.size(), "--from");
    checked_cell(to_, map.size(), "--to");
    const std::optional<Threat> threat = threat_.load(map.size());
    const Movement movement = mover_.load(map.size());

    const Ground ground(choice.open(), map, threat, movement);
    const Path path = PathFinder(ground.costs().snapshot()).find(from_, to_, options_);
    if (!png_.empty()) {
      Picture picture = ground.picture();
      picture.draw_path(from_, to_, path.cells, path.links);
      picture.save(png_);
    }

    const bool found = !path.cells.empty();
    report.set("status", to_string(path.status));
    if (found) {
      report.set("cost", in_cells(path.cost));
      std::string line = fmt::format("{}: cost {:.2f}, {} {}", to_string(path.status), in_cells(path.cost),
                                     options_.smooth ? "lines" : "steps", path.cells.size() - 1 - path.links.size());
      if (!path.links.empty()) line += fmt::format(", links {}", path.links.size());
      if (path.cells.back() != to_)
        line += fmt::format(", ending on ({}, {})", path.cells.back().x, path.cells.back().y);
      report.say(line);
      if (const Layer* layer = ground.threat()) {
        const Exposure exposed = exposure(path, *layer);
        report.set("exposure/total", exposed.total);
        report.set("exposure/peak", exposed.peak);
      }
    } else {
      report.set_null("cost");
      report.say("no path: " + to_string(path.status));
      if (path.status == PathStatus::start_blocked) {
        const std::optional<Cell> open = ground.costs().snapshot().nearest_open(from_);
        if (open) report.say(fmt::format("the closest cell that the unit can stand on is {},{}", open->x, open->y));
      } else if (path.status == PathStatus::goal_blocked) {
        report.say("the unit cannot stand on the goal; raise --within, or add --nearest");
      }
    }
    report.set("cells", path.cells);
    report.set("links", path.links);
    return found ? Status::done : Status::no;
  }

 private:
  MapFlags map_;
  Cell from_;
  Cell to_;
  ThreatFlags threat_;
  MoverFlags mover_;
  PathOptions options_;
  std::filesystem::path png_;
};

}  // namespace

std::unique_ptr<Command> path_command() { return std::make_unique<PathCommand>(); }

}  // namespace wf::cli
