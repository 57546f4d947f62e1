// `warfield zones`: a map's zones and chokes, the chokes on a path, and the cells that seal one zone off from another.
#include "warfield/zones.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "command.hpp"
#include "ground.hpp"
#include "timing.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"

namespace wf::cli {
namespace {

/// More are only in the JSON.
constexpr std::size_t kChokesSaid = 20;

void report_zones(const Zones& zones, const Layer* influence, Report& report) {
  const std::vector<Zone> all = zones.zones();
  const std::vector<std::int64_t> strengths =
      influence != nullptr ? zones.strength(*influence) : std::vector<std::int64_t>();
  report.set_empty_list("zones");
  for (std::size_t id = 0; id < all.size(); ++id) {
    const std::string key = fmt::format("zones/{}/", id);
    report.set(key + "centre", all[id].centre);
    report.set(key + "area", all[id].area);
    const auto [corner, size] = all[id].bounds;
    report.set(key + "bounds", std::array{corner.x, corner.y, size.width, size.height});
    report.set(key + "chokes", all[id].chokes);
    report.set(key + "neighbours", all[id].neighbours);
    if (influence != nullptr) report.set(key + "strength", strengths[id]);
  }
  const auto alone = std::ranges::count_if(all, [](const Zone& zone) { return zone.chokes.empty(); });
  report.say(fmt::format("zones: {}{}", all.size(),
                         alone > 0 && all.size() > 1 ? fmt::format(", of which {} without a choke", alone) : ""));
}

void report_chokes(const std::vector<Choke>& chokes, Report& report) {
  report.set_empty_list("chokes");
  report.say(fmt::format("chokes: {}{}", chokes.size(), chokes.size() > kChokesSaid ? "; --json lists them" : ""));
  for (std::size_t id = 0; id < chokes.size(); ++id) {
    const Choke& choke = chokes[id];
    const std::string key = fmt::format("chokes/{}/", id);
    report.set(key + "zones", choke.zones);
    report.set(key + "ends", choke.ends);
    report.set(key + "middle", choke.middle);
    report.set(key + "width", std::round(choke.width * 100.0) / 100);
    report.set(key + "cells", choke.cells);
    if (chokes.size() > kChokesSaid) continue;
    report.say(fmt::format("  {}: at ({}, {}), {:.1f} wide, between zones {} and {}", id, choke.middle.x,
                           choke.middle.y, choke.width, choke.zones[0], choke.zones[1]));
  }
}

class ZonesCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    map_.declare(flags);
    const auto accept = [this](const std::string& text) {
      options_.choke_ratio = parse_number<double>(text).value_or(NAN);
      return options_.choke_ratio >= 0.01 && options_.choke_ratio <= 1;
    };
    flags.custom("--choke-ratio", "R", "a number from 0.01 to 1", accept,
                 fmt::format("How wide a choke may be beside its zones; higher gives more zones (default {})",
                             options_.choke_ratio));
    flags.count("--min-area", min_area_, 2, kMaxSide * kMaxSide,
                "A zone of fewer cells joins a neighbour (default 24 to 256, by the map)");
    flags.count("--max-width", options_.max_width, 1, kMaxSide, "No wider gap is a choke");
    flags.count("--clutter-size", options_.clutter_size, 0, kMaxSide,
                fmt::format("Obstacles of up to N x N cells bound no zone (default {})", options_.clutter_size));
    const Flag from = declare_end(flags, "--from", from_, "List the chokes on the path from this cell");
    const Flag to = declare_end(flags, "--to", to_, "The end of that path");
    from.needs(to);
    to.needs(from);
    flags.toggle("--seal", seal_, "Find the fewest cells that seal the zone of --from off from that of --to")
        .needs(from);
    sources_.declare(flags);
    mover_.declare(flags);
    flags.output("--out", labels_, Output::npy, "Write each cell's zone, or -1 for a wall, as an int32 .npy array");
    flags.output("--clearance", clearance_, Output::npy, "Write each cell's clearance as a float32 .npy array");
    flags.output("--png", png_, Output::png, "Draw the zones and chokes on the map");
    repeats_.declare(flags);
  }

  Status run(DeviceChoice& choice, Report& report) override {
    const Grid<Cost> map = map_.load();
    if (from_) checked_cell(*from_, map.size(), "--from");
    if (to_) checked_cell(*to_, map.size(), "--to");
    if (min_area_ > 0) options_.min_area = min_area_;
    std::optional<Threat> threat;
    if (auto sources = sources_.load(map.size())) threat = Threat{std::move(*sources), 0};
    const Movement movement = mover_.load(map.size());

    const Ground ground(choice.open(), map, threat, movement);
    const CostSnapshot costs = ground.costs().snapshot();
    std::unique_ptr<Zones> zones;
    const auto [seconds] = repeats_.fastest(choice.open(), [&] { zones = std::make_unique<Zones>(costs, options_); });
    report_zones(*zones, ground.threat(), report);
    report_chokes(zones->chokes(), report);
    std::vector<Crossing> links;
    for (const ZoneLink& link : zones->links()) links.push_back(link.crossing);
    report.set("links", links);
    report.set("seconds/zones", seconds);

    Path path;
    std::optional<std::vector<Cell>> seal;
    if (from_ && to_) {
      path = PathFinder(costs).find(*from_, *to_);
      report_path(*zones, path, report);
      if (seal_) seal = report_seal(*zones, *from_, *to_, report);
    }

    if (!labels_.empty()) save_npy(labels_, zones->labels());
    if (!clearance_.empty()) save_npy(clearance_, zones->clearance());
    if (!png_.empty()) {
      Picture picture = ground.picture();
      const std::vector<Choke> chokes = zones->chokes();
      picture.draw_zones(zones->labels(), chokes);
      picture.draw_links(links);
      if (from_ && to_) picture.draw_path(*from_, *to_, path.cells, path.links);
      picture.draw_chokes(chokes);
      if (seal) picture.draw_seal(*seal);
      picture.save(png_);
    }
    const bool answered = seal_ ? seal.has_value() : !from_ || !path.cells.empty();
    return answered ? Status::done : Status::no;
  }

 private:
  static Flag declare_end(Flags& flags, const std::string& name, std::optional<Cell>& cell, const std::string& help) {
    const auto accept = [&cell](const std::string& text) { return (cell = parse_cell(text)).has_value(); };
    return flags.custom(name, "X,Y", "X,Y", accept, help);
  }

  static void report_path(const Zones& zones, const Path& path, Report& report) {
    const std::vector<ChokeId> crossed = zones.chokes_on(path);
    report.set("path/status", to_string(path.status));
    report.set("path/chokes", crossed);
    if (path.cells.empty()) return report.say("no path: " + to_string(path.status));
    report.say(crossed.empty() ? "the path crosses no choke"
                               : fmt::format("chokes on the path: {}", fmt::join(crossed, ", ")));
  }

  static std::optional<std::vector<Cell>> report_seal(const Zones& zones, Cell from, Cell to, Report& report) {
    const auto zone_of = [&](Cell cell, const char* flag) {
      const ZoneId zone = zones.zone_at(cell);
      if (zone == kNoZone) throw Error(fmt::format("{} ({}, {}) is a wall, and so in no zone", flag, cell.x, cell.y));
      return zone;
    };
    const ZoneId near = zone_of(from, "--from");
    const ZoneId far = zone_of(to, "--to");
    auto seal = zones.seal(zones.interior(near), zones.interior(far));
    if (seal) {
      report.set("seal", *seal);
      report.say(seal->empty() ? fmt::format("zone {} is already sealed off from zone {}", near, far)
                               : fmt::format("cells that seal zone {} off from zone {}: {}", near, far, seal->size()));
    } else {
      report.set_null("seal");
      report.say(near == far ? fmt::format("no seal: both cells are in zone {}", near)
                             : fmt::format("no seal: a link joins zones {} and {}", near, far));
    }
    return seal;
  }

  MapFlags map_;
  ZoneOptions options_;
  int min_area_ = 0;
  std::optional<Cell> from_;
  std::optional<Cell> to_;
  bool seal_ = false;
  SourceFlags sources_;
  MoverFlags mover_;
  std::filesystem::path labels_;
  std::filesystem::path clearance_;
  std::filesystem::path png_;
  Repeats repeats_;
};

}  // namespace

std::unique_ptr<Command> zones_command() { return std::make_unique<ZonesCommand>(); }

}  // namespace wf::cli
