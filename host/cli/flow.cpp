// `warfield flow`: distances and directions to the nearest goal.
#include "warfield/flow.hpp"

#include <fmt/core.h>

#include "command.hpp"
#include "ground.hpp"
#include "timing.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"

namespace wf::cli {
namespace {

/// "X,Y" or "X,Y,START".
std::optional<Goal> parse_goal(std::string_view text) {
  const auto [cell_text, start_text] = split_after_cell(text);
  const std::optional<Cell> cell = parse_cell(cell_text);
  const std::optional<Distance> start = start_text ? parse_distance(*start_text) : 0;
  if (!cell || !start) return std::nullopt;
  return Goal{*cell, *start};
}

/// The links that the field tells units to take.
std::vector<Crossing> links_taken(const FlowField& field, std::span<const Link> links) {
  std::vector<Cell> ends;
  for (const Link& link : links) ends.insert(ends.end(), {link.from, link.to});
  std::vector<Crossing> taken = field.link_at(ends);
  std::erase_if(taken, [](const Crossing& crossing) { return crossing.link == kNoLink; });
  return taken;
}

class FlowCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    map_.declare(flags);
    const auto accept = [this](const std::string& text) {
      const std::optional<Goal> goal = parse_goal(text);
      if (goal) goals_.push_back(*goal);
      return goal.has_value();
    };
    flags
        .custom("--goal", "X,Y[,START]", fmt::format("X,Y or X,Y,START with a START from 0 to {}", kMostCells), accept,
                "A goal, with a starting distance in cells (default 0); give as many as you like")
        .repeatable()
        .required();
    declare_footprint(flags, options_.footprint);
    flags.count("--within", options_.within, 0, kMaxReach, "End anywhere within N cells of a goal");
    flags.toggle("--nearest", options_.nearest, "Where no goal can be reached, lead as close to one as possible");
    flags.toggle("--any-angle", kind_.any_angle, "Measure lengths in any direction, rather than in 8 steps");
    threat_.declare(flags);
    mover_.declare(flags);
    flags.output("--out", distances_, Output::npy, "Write the distances, 140 to a cell, as a uint32 .npy array");
    flags.output("--directions", directions_, Output::npy, "Write the directions as a uint8 .npy array");
    flags.output("--costs", costs_, Output::npy, "Write the blended costs as a uint16 .npy array");
    flags.output("--png", png_, Output::png, "Draw the field on the map");
    repeats_.declare(flags);
  }

  Status run(DeviceChoice& choice, Report& report) override {
    const Grid<Cost> map = map_.load();
    for (const Goal& goal : goals_) checked_cell(goal.cell, map.size(), "--goal");
    const std::optional<Threat> threat = threat_.load(map.size());
    const Movement movement = mover_.load(map.size());

    const Device& device = choice.open();
    const Ground ground(device, map, threat, movement);
    const bool plain_goals = !options_.footprint && options_.within == 0 && !options_.nearest;
    if (plain_goals) check_goals_open(map, ground.costs().snapshot());
    FlowField field(ground.terrain(), kind_);
    const auto integrate = [&] { field.integrate(ground.costs(), goals_, options_); };
    const auto [integrating, orienting] = repeats_.fastest(device, integrate, [&] { field.orient(); });
    if (!options_.nearest && field.goals_blocked())
      throw Error("the unit cannot stand on any cell of the goals; raise --within, or add --nearest");
    write_files(ground, field, movement.links);

    const FieldSummary summary = field.summary();
    report.set("status", to_string(summary.status));
    report.set("reached", summary.reached);
    report.set("seconds/integration", integrating);
    report.set("seconds/directions", orienting);
    report.say(
        fmt::format("{}: reached {} of {} cells", to_string(summary.status), summary.reached, map.size().cells()));
    report.say(fmt::format("distances in {:.3f} ms and directions in {:.3f} ms on {}", 1000 * integrating,
                           1000 * orienting, device.name()));
    return Status::done;
  }

 private:
  void check_goals_open(const Grid<Cost>& map, const CostSnapshot& costs) const {
    for (const auto& [at, start] : goals_) {
      if (costs.at(at) != kWall) continue;
      throw Error(map[at] == kWall
                      ? fmt::format("--goal ({}, {}) is inside a wall of {}", at.x, at.y, map_.file().string())
                      : fmt::format("the unit cannot stand on --goal ({}, {}); add --within or --nearest", at.x, at.y));
    }
  }

  void write_files(const Ground& ground, const FlowField& field, std::span<const Link> links) const {
    if (!distances_.empty()) save_npy(distances_, field.distances());
    if (!directions_.empty()) save_npy(directions_, field.directions());
    if (!costs_.empty()) save_npy(costs_, ground.costs().read());
    if (!png_.empty()) {
      Picture picture = ground.picture();
      picture.draw_flow(field.distances(), field.directions());
      picture.draw_links(links_taken(field, links));
      picture.save(png_);
    }
  }

  MapFlags map_;
  std::vector<Goal> goals_;
  FieldOptions options_;
  FlowOptions kind_;
  ThreatFlags threat_;
  MoverFlags mover_;
  std::filesystem::path distances_;
  std::filesystem::path directions_;
  std::filesystem::path costs_;
  std::filesystem::path png_;
  Repeats repeats_;
};

}  // namespace

std::unique_ptr<Command> flow_command() { return std::make_unique<FlowCommand>(); }

}  // namespace wf::cli
