// `warfield flow`: distances and directions to the nearest goal.
#include "warfield/flow.hpp"

#include <fmt/core.h>

#include <cmath>

#include "command.hpp"
#include "ground.hpp"
#include "timing.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"

namespace wf::cli {
namespace {

constexpr Distance kLatestStart = kMaxDistance / kCellDistance;  // In cells.

/// "X,Y" or "X,Y,START".
std::optional<Goal> parse_goal(std::string_view text) {
  const std::size_t second_comma = text.find(',', text.find(',') + 1);
  const std::optional<Cell> cell = parse_cell(text.substr(0, second_comma));
  const std::optional<double> start =
      second_comma == std::string_view::npos ? 0.0 : parse_number<double>(text.substr(second_comma + 1));
  if (!cell || !start || std::isnan(*start) || *start < 0 || *start > kLatestStart) return std::nullopt;
  return Goal{*cell, static_cast<Distance>(std::lround(*start * kCellDistance))};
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
        .custom("--goal", "X,Y[,START]", fmt::format("X,Y or X,Y,START with a START from 0 to {}", kLatestStart),
                accept, "A goal, with a starting distance in cells (default 0); give as many as you like")
        .repeatable()
        .required();
    threat_.declare(flags);
    flags.output("--out", distances_, Output::npy, "Write the distances, 140 to a cell, as a uint32 .npy array");
    flags.output("--directions", directions_, Output::npy, "Write the directions as a uint8 .npy array");
    flags.output("--costs", costs_, Output::npy, "Write the blended costs as a uint16 .npy array");
    flags.output("--png", png_, Output::png, "Draw the field on the map");
    repeats_.declare(flags);
  }

  Status run(DeviceChoice& choice, Report& report) override {
    const Grid<Cost> map = map_.load();
    for (const Goal& goal : goals_) {
      if (map[checked_cell(goal.cell, map.size(), "--goal")] == kWall) {
        throw Error(
            fmt::format("--goal ({}, {}) is inside a wall of {}", goal.cell.x, goal.cell.y, map_.file().string()));
      }
    }
    const std::optional<Threat> threat = threat_.load(map.size());

    const Device& device = choice.open();
    const Ground ground(device, map, threat);
    FlowField field(ground.terrain());
    const auto [integrating, orienting] = repeats_.fastest(
        device, [&] { field.integrate(ground.costs(), goals_); }, [&] { field.orient(); });
    write_files(map, ground, field);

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
  void write_files(const Grid<Cost>& map, const Ground& ground, const FlowField& field) const {
    if (!distances_.empty()) save_npy(distances_, field.distances());
    if (!directions_.empty()) save_npy(directions_, field.directions());
    if (!costs_.empty()) save_npy(costs_, ground.costs().read());
    if (!png_.empty()) {
      Picture picture(map);
      ground.draw_threat(picture);
      picture.draw_flow(field.distances(), field.directions());
      picture.save(png_);
    }
  }

  MapFlags map_;
  std::vector<Goal> goals_;
  ThreatFlags threat_;
  std::filesystem::path distances_;
  std::filesystem::path directions_;
  std::filesystem::path costs_;
  std::filesystem::path png_;
  Repeats repeats_;
};

}  // namespace

std::unique_ptr<Command> flow_command() { return std::make_unique<FlowCommand>(); }

}  // namespace wf::cli
