// `warfield influence`: the summed influence of a file of sources.
#include <fmt/core.h>

#include "command.hpp"
#include "ground.hpp"
#include "timing.hpp"
#include "warfield/maps.hpp"

namespace wf::cli {
namespace {

class InfluenceCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    map_.declare(flags);
    sources_.declare(flags).required();
    sight_.declare(flags);
    flags.output("--out", out_, Output::npy, "Write the influence as an int32 .npy array");
    flags.output("--png", png_, Output::png, "Draw the influence on the map");
    repeats_.declare(flags);
  }

  Status run(DeviceChoice& choice, Report& report) override {
    const Grid<Cost> map = map_.load();
    const std::vector<Source> sources = sources_.load(map.size()).value();
    const SightSetting sight = sight_.load(map.size());

    const Device& device = choice.open();
    Terrain terrain(device, map);
    sight.apply_to(terrain);
    InfluenceMap layer(terrain, {.sight = sight.options});
    const auto [seconds] = repeats_.fastest(device, [&] { layer.spread(sources); });

    const Grid<Influence> influence = layer.read();
    if (!out_.empty()) save_npy(out_, influence);
    if (!png_.empty()) {
      Picture picture(map);
      picture.draw_influence(influence);
      picture.save(png_);
    }

    const auto [least, most] = std::ranges::minmax(influence.values());
    report.set("sources", sources.size());
    report.set("least", least);
    report.set("most", most);
    report.set("seconds/influence", seconds);
    report.say(fmt::format("sources: {}; influence from {} to {}", sources.size(), least, most));
    report.say(fmt::format("spread in {:.3f} ms on {}", 1000 * seconds, device.name()));
    return Status::done;
  }

 private:
  MapFlags map_;
  SourceFlags sources_;
  SightFlags sight_;
  std::filesystem::path out_;
  std::filesystem::path png_;
  Repeats repeats_;
};

}  // namespace

std::unique_ptr<Command> influence_command() { return std::make_unique<InfluenceCommand>(); }

}  // namespace wf::cli
