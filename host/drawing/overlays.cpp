#include "overlays.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "palette.hpp"

namespace wf::drawing {
namespace {

constexpr Colour kThreat{222, 22, 30};
constexpr Colour kForecast{130, 30, 190};
constexpr Colour kChoke{120, 0, 60};

using ColourRamp = std::array<Tint, 256>;

/// A ramp through the colours of `stops`, whose opacity runs from `first_opacity` to `last_opacity`.
ColourRamp make_ramp(std::initializer_list<Colour> stops, float first_opacity, float last_opacity) {
  ColourRamp ramp;
  for (std::size_t i = 0; i < ramp.size(); ++i) {
    const float fraction = static_cast<float>(i) / 255.01F;
    const float position = fraction * static_cast<float>(stops.size() - 1);
    const Colour* from = stops.begin() + static_cast<int>(position);
    const auto mix = [&](std::uint8_t Colour::*channel) {
      return static_cast<std::uint8_t>(std::lerp(from[0].*channel, from[1].*channel, position - std::floor(position)));
    };
    ramp[i] = Tint::of({mix(&Colour::red), mix(&Colour::green), mix(&Colour::blue)},
                       std::lerp(first_opacity, last_opacity, fraction));
  }
  return ramp;
}

Tint ramp_at(const ColourRamp& ramp, float fraction) {
  return ramp[static_cast<int>(std::clamp(fraction, 0.0F, 1.0F) * 255)];
}

Legend::Scale scale_of(const ColourRamp& ramp, std::string low, std::string high) {
  return {{ramp.begin(), ramp.end()}, std::move(low), std::move(high)};
}

/// The upper end of a colour scale. Rounding up to a power of two keeps it from flickering as the maximum changes.
float scale_max(std::int64_t greatest) {
  return static_cast<float>(std::bit_ceil(static_cast<std::uint64_t>(std::max<std::int64_t>(greatest, 4))));
}

class Painter {
 public:
  Painter(const OverlayParams& params, TintImage& image)
      : params_(params), battle_(params.battle), factions_(battle_.scenario().factions), image_(image) {}

  Legend terrain() {
    const Grid<Cost>& map = battle_.scenario().map;
    Grid<std::int32_t> costs(image_.grid.blocks());
    image_.blend([&](Cell block) {
      costs[block] = map[image_.grid.cell_of(block)];
      return Tint{};
    });
    return cost_heatmap(costs, "The cost of crossing a cell");
  }

  Legend costs() {
    return cost_heatmap(sample(Sample::cost), fmt::format("Terrain + {} × threat, for {}",
                                                          shown_faction().weights.threat, shown_faction().name));
  }

  Legend territory() {
    const Grid<std::int32_t> owners = sample(Sample::territory);
    Legend legend{.caption = "Who stood there last", .swatches = swatches(0.5F)};
    std::vector<Legend::Swatch> faint = swatches(0.15F);  // Units must stand out on it.
    image_.blend([&](Cell block) { return owners[block] == kNobody ? Tint{} : faint[owners[block]].tint; });
    return legend;
  }

  Legend influence() {
    static const ColourRamp kRamp = make_ramp({kThreat, kThreat}, 0, 0.85F);
    return influence_heatmap(sample(Sample::influence), kRamp, fmt::format("The threat of {}", shown_faction().name));
  }

  Legend balance() {
    struct TopTwo {
      std::int32_t first = 0;
      std::int32_t second = 0;
      int leader = 0;
    };
    Grid<TopTwo> top_twos(image_.grid.blocks());
    for (int faction = 0; faction < std::ssize(factions_); ++faction) {
      const Grid<std::int32_t> values = battle_.sample(Sample::influence, faction, image_.grid);
      auto value = values.values().begin();
      for (TopTwo& top_two : top_twos.values()) {
        top_two.second = std::max(top_two.second, std::min(top_two.first, *value));
        if (*value > top_two.first) top_two = {*value, top_two.second, faction};
        ++value;
      }
    }
    Legend legend{.caption = "Whose influence leads", .swatches = swatches(0.6F)};
    legend.swatches.push_back({Tint::of(kWhite, 0.85F), "contested: within half"});
    image_.blend([&](Cell block) {
      const auto [first, second, leader] = top_twos[block];
      if (first == 0) return Tint{};
      if (second >= first - first / 2) return legend.swatches.back().tint;
      return Tint::of(palette_.faction(leader), std::min(0.15F + static_cast<float>(first - second) / 200, 0.35F));
    });
    return legend;
  }

  Legend distance(bool contours) {
    static const ColourRamp kRamp =
        make_ramp({{253, 231, 60}, {50, 170, 130}, {50, 100, 150}, {70, 20, 100}}, 0.6F, 0.6F);
    const Grid<std::int32_t> values = sample(Sample::distance);
    const std::int32_t furthest = std::ranges::max(values.values());
    if (furthest < 0)
      return {
          fmt::format("No flow field of {} leads here. A stance or a group order makes one.", shown_faction().name)};
    const float top = scale_max(furthest / kCellDistance + 1);
    const auto widest = static_cast<float>(std::bit_floor(16U * image_.grid.stride));
    const auto gap = static_cast<std::int32_t>(std::clamp(top / 32, 2.0F, widest) * kCellDistance);
    image_.blend([&](Cell block) {
      if (values[block] < 0) return Tint{};
      const Tint tint = ramp_at(kRamp, static_cast<float>(values[block]) / kCellDistance / top);
      return contours ? with_contours(tint, values, block, gap, kWhite) : tint;
    });
    return {contours ? fmt::format("How far {} has to go, with a contour every {}", shown_faction().name,
                                   gap / kCellDistance)
                     : fmt::format("Which way {} goes, and how far", shown_faction().name),
            scale_of(kRamp, "0", fmt::format("{} cells", top))};
  }

  Legend potential() {
    static const ColourRamp kRamp =
        make_ramp({{20, 10, 60}, {150, 40, 130}, {245, 125, 40}, {255, 250, 170}}, 0.7F, 0.85F);
    if (!params_.unit) return {"Choose a unit to see how much it wants each cell."};
    const Grid<CellPotential> values = battle_.potential(*params_.unit, image_.grid);
    const auto [lowest, highest] = std::ranges::minmax(values.values(), {}, &CellPotential::total);
    const float low = std::min(std::floor(lowest.total()), 0.0F);
    const float top = std::max(std::ceil(highest.total() / 4) * 4, low + 4);
    const Grid<Cost>& map = battle_.scenario().map;
    image_.blend([&](Cell block) {
      if (map[image_.grid.cell_of(block)] == kWall) return Tint{};
      return ramp_at(kRamp, (values[block].total() - low) / (top - low));
    });
    return {fmt::format("How much unit {} wants each cell", *params_.unit),
            scale_of(kRamp, fmt::format("{}", low), fmt::format("{}", top))};
  }

  Legend front() {
    static const ColourRamp kRamp = make_ramp({{255, 225, 60}, {235, 30, 150}, {70, 0, 110}}, 1, 1);
    // The line is only a cell or two wide and sampling could miss it, so each block takes the maximum of all its cells.
    const Grid<Influence> values = params_.derived_layers.front(battle_, params_.faction).sample({image_.grid.area});
    Grid<Influence> strongest(image_.grid.blocks());
    for (int y = 0; y < values.height(); ++y) {
      for (int x = 0; x < values.width(); ++x) {
        if (values[{x, y}] == 0) continue;
        Influence& block = strongest[{x / image_.grid.stride, y / image_.grid.stride}];
        block = std::max(block, values[{x, y}]);
      }
    }
    const float top = scale_max(std::ranges::max(strongest.values()));
    image_.blend([&](Cell block) {
      return strongest[block] > 0 ? ramp_at(kRamp, static_cast<float>(strongest[block]) / top) : Tint{};
    });
    return {fmt::format("Where {} and its enemies are even, by their influence together", shown_faction().name),
            scale_of(kRamp, "1", fmt::format("{}", top))};
  }

  Legend forecast() {
    static const ColourRamp kRamp = make_ramp({kForecast, kForecast}, 0, 0.85F);
    const Grid<Influence> values = params_.derived_layers.forecast(battle_, params_.faction).sample(image_.grid);
    return influence_heatmap(values, kRamp,
                             fmt::format("The threat of {} in {} ticks, by how it has moved while this was on show",
                                         shown_faction().name, DerivedLayers::kTicksAhead));
  }

  Legend height() {
    static const ColourRamp kRamp =
        make_ramp({{30, 110, 90}, {150, 195, 110}, {240, 215, 130}, {160, 100, 60}, kWhite}, 0.8F, 0.9F);
    constexpr int kContours = 16;
    const Grid<Elevation>& elevation = params_.sight.elevation(battle_);
    if (elevation.values().empty()) return {"This map has no heights. Give them with --elevation."};
    Grid<int> values(image_.grid.blocks());
    image_.blend([&](Cell block) {
      values[block] = elevation[image_.grid.cell_of(block)];
      return Tint{};
    });
    const int low = std::ranges::min(values.values());
    const float range = scale_max(std::ranges::max(values.values()) - low);
    const int gap = std::max(static_cast<int>(range) / kContours, 1);
    image_.blend([&](Cell block) {
      const Tint tint = ramp_at(kRamp, static_cast<float>(values[block] - low) / range);
      return with_contours(tint, values, block, gap, kBlack);
    });
    return {fmt::format("The height of the ground, with a contour every {}", gap),
            scale_of(kRamp, fmt::format("{}", low), fmt::format("{}", low + static_cast<int>(range)))};
  }

  Legend sight() {
    static const ColourRamp kRamp = make_ramp({kFog, kFog}, 0.3F, 0.62F);
    constexpr int kOldest = 300;
    const Tint never = Tint::of(kFog, 0.88F);
    params_.sight.observe(battle_, params_.faction);
    const Grid<Influence> seen = params_.sight.seen().sample(image_.grid);
    const Grid<Influence> ages = params_.sight.fog().sample(image_.grid);
    image_.blend([&](Cell block) {
      if (seen[block] > 0) return Tint{};
      return ages[block] == kNeverSeen ? never : ramp_at(kRamp, static_cast<float>(ages[block]) / kOldest);
    });
    return {fmt::format("What {} sees within {} cells, and how long ago it saw the rest", shown_faction().name,
                        FactionSight::kReach),
            scale_of(kRamp, "1", fmt::format("{} ticks", kOldest)),
            {{never, "not seen while this was on show"}}};
  }

  Legend zones() {
    const DerivedLayers::ZoneView& view = params_.derived_layers.zones(battle_);
    const SampleGrid grid = image_.grid;
    std::vector<Cell> cells = cells_in({{}, grid.blocks()});
    for (Cell& block : cells) block = grid.cell_of(block);
    const std::vector<ZoneId> labels = view.zones.zones_at(cells);
    image_.blend([&](Cell block) {
      const ZoneId zone = labels[block.y * grid.blocks().width + block.x];
      return zone == kNoZone ? Tint{} : Tint::of(view.colours[zone], 0.6F);
    });
    const Tint line = Tint::of(kChoke, 1);
    for (const Choke& choke : view.chokes) {
      for (const Cell cell : choke.cells) {
        if (Tint* tint = image_.at(cell)) *tint = line;
      }
    }
    return {.caption = fmt::format("Zones: {}, chokes: {}", view.colours.size(), view.chokes.size()),
            .swatches = {{line, "choke"}}};
  }

 private:
  /// Adds a line where the values pass a multiple of `gap` or, if blocks are large, a stripe. Those below 0 have none.
  [[nodiscard]] Tint with_contours(Tint tint, const Grid<std::int32_t>& values, Cell block, int gap, Colour ink) const {
    const auto crosses = [&](Cell other) {
      return values.size().contains(other) && values[other] >= 0 && values[other] / gap != values[block] / gap;
    };
    const bool line =
        params_.fine ? crosses(block + Cell{1, 0}) || crosses(block + Cell{0, 1}) : values[block] / gap % 2 == 0;
    return line ? Tint::of(ink, params_.fine ? 0.6F : 0.22F).over(tint) : tint;
  }

  Legend influence_heatmap(const Grid<Influence>& values, const ColourRamp& ramp, std::string caption) {
    const float top = scale_max(std::ranges::max(values.values()));
    image_.blend([&](Cell block) { return ramp_at(ramp, std::sqrt(static_cast<float>(values[block]) / top)); });
    return {std::move(caption), scale_of(ramp, "0", fmt::format("{}", top))};
  }

  [[nodiscard]] const Faction& shown_faction() const { return factions_[params_.faction]; }
  [[nodiscard]] Grid<std::int32_t> sample(Sample what) const {
    return battle_.sample(what, params_.faction, image_.grid);
  }

  [[nodiscard]] std::vector<Legend::Swatch> swatches(float opacity) const {
    std::vector<Legend::Swatch> all;
    all.reserve(factions_.size());
    for (const Faction& faction : factions_) {
      all.push_back({Tint::of(palette_.faction(static_cast<int>(all.size())), opacity), faction.name});
    }
    return all;
  }

  Legend cost_heatmap(const Grid<std::int32_t>& costs, std::string caption) {
    static const ColourRamp kRamp =
        make_ramp({{250, 250, 235}, {250, 190, 90}, {200, 70, 60}, {70, 10, 80}}, 0.75F, 0.9F);
    const float top = scale_max(std::ranges::max(costs.values()));
    const float per_octave = 1 / std::log2(top);
    image_.blend([&](Cell block) {
      if (costs[block] == kWall) return Tint::of(kBlack, 0.8F);
      return costs[block] == kOpenGround ? kRamp[0]
                                         : ramp_at(kRamp, std::log2(static_cast<float>(costs[block])) * per_octave);
    });
    return {std::move(caption), scale_of(kRamp, "1", fmt::format("{}", top)), {{Tint::of(kBlack, 0.8F), "wall"}}};
  }

  const OverlayParams& params_;
  const Battle& battle_;
  const std::vector<Faction>& factions_;
  Palette palette_{battle_.scenario()};
  TintImage& image_;
};

}  // namespace

Legend paint_overlay(const OverlayParams& params, TintImage& image) {
  Painter painter(params, image);
  switch (params.overlay) {
    case Overlay::terrain:
      return painter.terrain();
    case Overlay::territory:
      return painter.territory();
    case Overlay::influence:
      return painter.influence();
    case Overlay::balance:
      return painter.balance();
    case Overlay::costs:
      return painter.costs();
    case Overlay::distance:
    case Overlay::flow:
      return painter.distance(params.overlay == Overlay::distance);
    case Overlay::potential:
      return painter.potential();
    case Overlay::front:
      return painter.front();
    case Overlay::forecast:
      return painter.forecast();
    case Overlay::height:
      return painter.height();
    case Overlay::sight:
      return painter.sight();
    case Overlay::zones:
      return painter.zones();
    case Overlay::none:
      break;
  }
  return {};
}

}  // namespace wf::drawing
