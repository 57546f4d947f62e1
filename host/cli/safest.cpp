// `warfield safest`: the cell with the least threat that can be reached within a budget.
#include <fmt/core.h>

#include <cmath>

#include "command.hpp"
#include "ground.hpp"
#include "warfield/maps.hpp"
#include "warfield/tactics.hpp"

namespace wf::cli {
namespace {

class SafestCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    map_.declare(flags);
    flags.cell("--from", from_, "The start").required();
    const auto accept = [this](const std::string& text) {
      within_ = parse_number<double>(text).value_or(NAN);
      return within_ >= 0;
    };
    flags
        .custom("--within", "COST", "a number that is not negative", accept,
                "The most that the way may cost, in cells of open ground")
        .required();
    sources_.declare(flags).required();
    mover_.declare(flags);
    flags.output("--png", png_, Output::png, "Draw the threat and the way on the map");
  }

  Status run(DeviceChoice& choice, Report& report) override {
    const Grid<Cost> map = map_.load();
    checked_cell(from_, map.size(), "--from");
    const std::vector<Source> sources = sources_.load(map.size()).value();
    const Movement movement = mover_.load(map.size());

    const Ground ground(choice.open(), map, Threat{sources, 0}, movement);
    const PathFinder travel(ground.costs().snapshot());
    // The epsilon makes a printed cost, passed back as the budget, enough for exactly that path.
    const auto budget = static_cast<Distance>(std::min<double>(within_ * kCellDistance + 1e-4, kMaxDistance));
    const std::optional<Spot> spot = safest_cell(*ground.threat(), travel, {from_, budget});
    if (!png_.empty()) {
      const Cell end = spot ? spot->cell : from_;
      const Path way = travel.find(from_, end);
      Picture picture = ground.picture();
      picture.draw_path(from_, end, way.cells, way.links);
      picture.save(png_);
    }

    report.set("status", to_string(spot ? PathStatus::found : PathStatus::start_blocked));
    if (!spot) {
      for (const char* key : {"cell", "threat", "cost"}) report.set_null(key);
      report.say("no cell: start_blocked");
      return Status::no;
    }
    report.set("cell", spot->cell);
    report.set("threat", spot->value);
    report.set("cost", in_cells(spot->way));
    report.say(
        fmt::format("({}, {}): threat {}, cost {:.2f}", spot->cell.x, spot->cell.y, spot->value, in_cells(spot->way)));
    return Status::done;
  }

 private:
  MapFlags map_;
  Cell from_;
  double within_ = 0;
  SourceFlags sources_;
  MoverFlags mover_;
  std::filesystem::path png_;
};

}  // namespace

std::unique_ptr<Command> safest_command() { return std::make_unique<SafestCommand>(); }

}  // namespace wf::cli
