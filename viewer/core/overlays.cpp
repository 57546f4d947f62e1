#include "overlays.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

namespace wf::view {
namespace {

constexpr Colour kThreat{222, 22, 30};
constexpr Colour kForeseen{130, 30, 190};
constexpr Colour kMasonry{84, 80, 88};
constexpr Colour kRubble{204, 204, 166};

using Shades = std::array<Tint, 256>;

/// From the first colour to the last, and from one opacity to another.
Shades shades_of(std::initializer_list<Colour> stops, float first_opacity, float last_opacity) {
  Shades shades;
  for (std::size_t i = 0; i < shades.size(); ++i) {
    const float share = static_cast<float>(i) / 255.01F;
    const float place = share * static_cast<float>(stops.size() - 1);
    const Colour* from = stops.begin() + static_cast<int>(place);
    const auto mix = [&](std::uint8_t Colour::*part) {
      return static_cast<std::uint8_t>(std::lerp(from[0].*part, from[1].*part, place - std::floor(place)));
    };
    shades[i] = Tint::of({mix(&Colour::red), mix(&Colour::green), mix(&Colour::blue)},
                         std::lerp(first_opacity, last_opacity, share));
  }
  return shades;
}

Tint shade(const Shades& shades, float share) { return shades[static_cast<int>(std::clamp(share, 0.0F, 1.0F) * 255)]; }

Legend::Scale scale_of(const Shades& shades, std::string low, std::string high) {
  return {{shades.begin(), shades.end()}, std::move(low), std::move(high)};
}

/// The top of a scale. Powers of two keep it from flickering as the greatest value changes.
float top_for(std::int64_t greatest) {
  return static_cast<float>(std::bit_ceil(static_cast<std::uint64_t>(std::max<std::int64_t>(greatest, 4))));
}

template <class TintOf>
void lay(Sheet& sheet, const TintOf& tint_of) {
  for (int y = 0; y < sheet.tints.height(); ++y) {
    for (int x = 0; x < sheet.tints.width(); ++x) {
      const Tint tint = tint_of(Cell{x, y});
      if (tint.opacity != 0) sheet.tints[{x, y}] = tint.over(sheet.tints[{x, y}]);
    }
  }
}

class Painter {
 public:
  Painter(const Painting& painting, Sheet& sheet)
      : painting_(painting), battle_(painting.battle), factions_(battle_.scenario().factions), sheet_(sheet) {}

  Legend terrain() {
    const Grid<Cost>& map = battle_.scenario().map;
    Grid<std::int32_t> costs(sheet_.lens.blocks());
    lay(sheet_, [&](Cell block) {
      costs[block] = map[sheet_.lens.cell_of(block)];
      return Tint{};
    });
    return dearness(costs, "The cost of crossing a cell");
  }

  Legend costs() {
    return dearness(sample(Sample::cost),
                    fmt::format("Terrain + {} × threat, for {}", own().weights.threat, own().name));
  }

  Legend territory() {
    const Grid<std::int32_t> owners = sample(Sample::territory);
    Legend legend{.caption = "Who stood there last", .swatches = swatches(0.26F)};
    lay(sheet_, [&](Cell block) { return owners[block] == kNobody ? Tint{} : legend.swatches[owners[block]].tint; });
    return legend;
  }

  Legend influence() {
    static const Shades kShades = shades_of({kThreat, kThreat}, 0, 0.85F);
    return glow(sample(Sample::influence), kShades, fmt::format("The threat of {}", own().name));
  }

  Legend balance() {
    struct Contest {
      std::int32_t first = 0;
      std::int32_t second = 0;
      int leader = 0;
    };
    Grid<Contest> contests(sheet_.lens.blocks());
    for (int faction = 0; faction < std::ssize(factions_); ++faction) {
      const Grid<std::int32_t> values = battle_.sample(Sample::influence, faction, sheet_.lens);
      auto value = values.values().begin();
      for (Contest& contest : contests.values()) {
        contest.second = std::max(contest.second, std::min(contest.first, *value));
        if (*value > contest.first) contest = {*value, contest.second, faction};
        ++value;
      }
    }
    Legend legend{.caption = "Whose influence leads", .swatches = swatches(0.6F)};
    legend.swatches.push_back({Tint::of(kWhite, 0.85F), "contested: within half"});
    lay(sheet_, [&](Cell block) {
      const auto [first, second, leader] = contests[block];
      if (first == 0) return Tint{};
      if (second >= first - first / 2) return legend.swatches.back().tint;
      return Tint::of(faction_colour(leader), std::min(0.25F + static_cast<float>(first - second) / 100, 0.6F));
    });
    return legend;
  }

  Legend distance(bool contours) {
    static const Shades kShades =
        shades_of({{253, 231, 60}, {50, 170, 130}, {50, 100, 150}, {70, 20, 100}}, 0.6F, 0.6F);
    const Grid<std::int32_t> values = sample(Sample::distance);
    const std::int32_t furthest = std::ranges::max(values.values());
    if (furthest < 0)
      return {fmt::format("No flow field of {} leads here. A stance or a group order makes one.", own().name)};
    const float top = top_for(furthest / kCellDistance + 1);
    const auto widest = static_cast<float>(std::bit_floor(16U * sheet_.lens.stride));
    const auto gap = static_cast<std::int32_t>(std::clamp(top / 32, 2.0F, widest) * kCellDistance);
    const auto crosses = [&](Cell block, Cell other) {
      return values.size().contains(other) && values[other] >= 0 && values[other] / gap != values[block] / gap;
    };
    lay(sheet_, [&](Cell block) {
      if (values[block] < 0) return Tint{};
      const Tint tint = shade(kShades, static_cast<float>(values[block]) / kCellDistance / top);
      if (!contours) return tint;
      const bool line = painting_.fine ? crosses(block, block + Cell{1, 0}) || crosses(block, block + Cell{0, 1})
                                       : values[block] / gap % 2 == 0;
      return line ? Tint::of(kWhite, painting_.fine ? 0.6F : 0.22F).over(tint) : tint;
    });
    return {contours ? fmt::format("How far {} has to go, with a contour every {}", own().name, gap / kCellDistance)
                     : fmt::format("Which way {} goes, and how far", own().name),
            scale_of(kShades, "0", fmt::format("{} cells", top))};
  }

  Legend potential() {
    static const Shades kShades =
        shades_of({{20, 10, 60}, {150, 40, 130}, {245, 125, 40}, {255, 250, 170}}, 0.7F, 0.85F);
    if (!painting_.unit) return {"Click a unit to see how much it wants each cell."};
    const Grid<CellPotential> values = battle_.potential(*painting_.unit, sheet_.lens);
    const auto [least, most] = std::ranges::minmax(values.values(), {}, &CellPotential::total);
    const float low = std::min(std::floor(least.total()), 0.0F);
    const float top = std::max(std::ceil(most.total() / 4) * 4, low + 4);
    const Grid<Cost>& map = battle_.scenario().map;
    lay(sheet_, [&](Cell block) {
      if (map[sheet_.lens.cell_of(block)] == kWall) return Tint{};
      return shade(kShades, (values[block].total() - low) / (top - low));
    });
    return {fmt::format("How much unit {} wants each cell", *painting_.unit),
            scale_of(kShades, fmt::format("{}", low), fmt::format("{}", top))};
  }

  Legend front() {
    static const Shades kShades = shades_of({{255, 225, 60}, {235, 30, 150}, {70, 0, 110}}, 1, 1);
    // The line is a cell or two wide, so from afar it is looked for in every cell of a block.
    const Grid<Influence> values = painting_.analyst.front(battle_, painting_.faction).sample({sheet_.lens.area});
    Grid<Influence> fiercest(sheet_.lens.blocks());
    for (int y = 0; y < values.height(); ++y) {
      for (int x = 0; x < values.width(); ++x) {
        if (values[{x, y}] == 0) continue;
        Influence& block = fiercest[{x / sheet_.lens.stride, y / sheet_.lens.stride}];
        block = std::max(block, values[{x, y}]);
      }
    }
    const float top = top_for(std::ranges::max(fiercest.values()));
    lay(sheet_, [&](Cell block) {
      return fiercest[block] > 0 ? shade(kShades, static_cast<float>(fiercest[block]) / top) : Tint{};
    });
    return {fmt::format("Where {} and its enemies are even, by their influence together", own().name),
            scale_of(kShades, "1", fmt::format("{}", top))};
  }

  Legend forecast() {
    static const Shades kShades = shades_of({kForeseen, kForeseen}, 0, 0.85F);
    const Grid<Influence> values = painting_.analyst.forecast(battle_, painting_.faction).sample(sheet_.lens);
    return glow(values, kShades,
                fmt::format("The threat of {} in {} ticks, by how it has moved while this was on show", own().name,
                            Analyst::kTicksAhead));
  }

 private:
  Legend glow(const Grid<Influence>& values, const Shades& shades, std::string caption) {
    const float top = top_for(std::ranges::max(values.values()));
    lay(sheet_, [&](Cell block) { return shade(shades, std::sqrt(static_cast<float>(values[block]) / top)); });
    return {std::move(caption), scale_of(shades, "0", fmt::format("{}", top))};
  }

  [[nodiscard]] const Faction& own() const { return factions_[painting_.faction]; }
  [[nodiscard]] Grid<std::int32_t> sample(Sample what) const {
    return battle_.sample(what, painting_.faction, sheet_.lens);
  }

  [[nodiscard]] std::vector<Legend::Swatch> swatches(float opacity) const {
    std::vector<Legend::Swatch> all;
    all.reserve(factions_.size());
    for (const Faction& faction : factions_) {
      all.push_back({Tint::of(faction_colour(static_cast<int>(all.size())), opacity), faction.name});
    }
    return all;
  }

  Legend dearness(const Grid<std::int32_t>& costs, std::string caption) {
    static const Shades kShades =
        shades_of({{250, 250, 235}, {250, 190, 90}, {200, 70, 60}, {70, 10, 80}}, 0.75F, 0.9F);
    const float top = top_for(std::ranges::max(costs.values()));
    const float per_octave = 1 / std::log2(top);
    lay(sheet_, [&](Cell block) {
      if (costs[block] == kWall) return Tint::of(kBlack, 0.8F);
      return costs[block] == kOpenGround ? kShades[0]
                                         : shade(kShades, std::log2(static_cast<float>(costs[block])) * per_octave);
    });
    return {std::move(caption), scale_of(kShades, "1", fmt::format("{}", top)), {{Tint::of(kBlack, 0.8F), "wall"}}};
  }

  const Painting& painting_;
  const Battle& battle_;
  const std::vector<Faction>& factions_;
  Sheet& sheet_;
};

}  // namespace

Legend paint_overlay(const Painting& painting, Sheet& sheet) {
  Painter painter(painting, sheet);
  switch (painting.overlay) {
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
      return painter.distance(painting.overlay == Overlay::distance);
    case Overlay::potential:
      return painter.potential();
    case Overlay::front:
      return painter.front();
    case Overlay::forecast:
      return painter.forecast();
    case Overlay::none:
      break;
  }
  return {};
}

void paint_crowds(const Battle& battle, Sheet& sheet) {
  const Grid<BlockOccupancy> crowds = battle.occupancy(sheet.lens);
  const float per_unit = 1.2F / static_cast<float>(sheet.lens.stride * sheet.lens.stride);
  std::vector<Cell> fights;
  lay(sheet, [&](Cell block) {
    const BlockOccupancy crowd = crowds[block];
    if (crowd.count == 0) return Tint{};
    if (crowd.attacked) fights.push_back(block);
    // A lone unit must still show.
    return Tint::of(faction_colour(crowd.faction), 0.5F + per_unit * static_cast<float>(crowd.count));
  });
  // A front is a thin line, so its glow spills over.
  for (const Cell block : fights) {
    for (Direction direction = 0; direction <= kArrived; ++direction) {
      const Cell lit = block + step_of(direction);
      if (crowds.size().contains(lit))
        sheet.tints[lit] = Tint::of(kGlow, lit == block ? 0.75F : 0.25F).over(sheet.tints[lit]);
    }
  }
}

void paint_changed_walls(const Grid<Cost>& map, const Grid<Cost>& picture, Sheet& sheet) {
  const bool reduced = picture.size() != map.size();
  lay(sheet, [&](Cell block) {
    const Cell at = sheet.lens.cell_of(block);
    const Cell drawn =
        reduced ? Cell{at.x * picture.width() / map.width(), at.y * picture.height() / map.height()} : at;
    const bool wall = map[at] == kWall;
    return wall == (picture[drawn] == kWall) ? Tint{} : Tint::of(wall ? kMasonry : kRubble, 1);
  });
}

}  // namespace wf::view
