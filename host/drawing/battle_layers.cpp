#include "battle_layers.hpp"

#include <algorithm>

#include "geometry.hpp"

namespace wf::drawing {
namespace {

constexpr int kTicksPerForecast = 4;
constexpr int kTicksPerLook = 8;
constexpr std::size_t kMostGraves = std::size_t{1} << 22;
/// A regiment with no formation that has always been smaller than this gets no banner.
constexpr int kLeastWithBanner = 12;

/// What a faction sees of the blocks of a grid, or everything.
class Fog {
 public:
  Fog(const Battle& battle, const ViewRequest& request) : battle_(battle), request_(request) {
    if (request.fog && battle.scenario().rules.fog)
      blocks_ = battle.sample(Sample::visibility, request.faction, request.grid);
  }

  [[nodiscard]] bool lifted() const { return blocks_.values().empty(); }
  [[nodiscard]] bool is_enemy(int faction) const {
    return !lifted() && !are_friends(battle_.scenario(), faction, request_.faction);
  }
  [[nodiscard]] bool covers_block(Cell block) const { return !lifted() && blocks_[block] != kCellInView; }
  [[nodiscard]] bool covers(Cell cell) const {
    return !lifted() && (!request_.grid.area.contains(cell) || covers_block(block_of(request_.grid, cell)));
  }

  void darken(TintImage& image) const {
    if (lifted()) return;
    image.blend([this](Cell block) {
      return covers_block(block) ? Tint::of(kFog, blocks_[block] == kExploredCell ? 0.4F : 0.72F) : Tint{};
    });
  }

 private:
  const Battle& battle_;
  const ViewRequest& request_;
  Grid<std::int32_t> blocks_;
};

/// Whether an overlay shows where enemies are.
bool gives_enemies_away(Overlay overlay) {
  constexpr std::array kHarmless{Overlay::none,   Overlay::terrain, Overlay::distance, Overlay::flow,
                                 Overlay::height, Overlay::sight,   Overlay::zones};
  return std::ranges::count(kHarmless, overlay) == 0;
}

/// Lays a tint over the blocks round each of these, and another over themselves.
void mark_blocks(std::span<const Cell> blocks, Tint around, Tint itself, TintImage& image) {
  for (const Cell block : blocks) {
    for (Direction direction = 0; direction < kArrived; ++direction) {
      const Cell beside = block + step_of(direction);
      if (image.tints.size().contains(beside)) image.tints[beside] = around.over(image.tints[beside]);
    }
  }
  for (const Cell block : blocks) image.tints[block] = itself.over(image.tints[block]);
}

void paint_distant_units(const Battle& battle, const Fog& fog, TintImage& image) {
  const Palette palette(battle.scenario());
  const Grid<BlockOccupancy> occupancy = battle.occupancy(image.grid);
  const float per_unit = 1.2F / static_cast<float>(image.grid.stride * image.grid.stride);
  std::vector<Cell> fights;
  std::vector<Cell> flights;
  image.blend([&](Cell block) {
    const BlockOccupancy occupants = occupancy[block];
    if (occupants.count == 0 || (fog.covers_block(block) && fog.is_enemy(occupants.faction))) return Tint{};
    if (occupants.attacked) fights.push_back(block);
    if (occupants.fleeing) flights.push_back(block);
    // A lone unit must still show.
    return Tint::of(palette.unit(occupants.faction, occupants.kind),
                    0.6F + per_unit * static_cast<float>(occupants.count));
  });
  // Those who flee are white, which needs a dark rim on pale ground.
  for (const Cell block : flights) {
    const Colour rim = Tint::of(kBlack, 0.3F).over(palette.faction(occupancy[block].faction));
    mark_blocks({&block, 1}, Tint::of(rim, 0.5F), {}, image);
  }
  mark_blocks(flights, {}, Tint::of(kWhite, 0.92F), image);
  // Fighting happens along a thin line, so its glow also covers the neighbouring blocks.
  mark_blocks(fights, Tint::of(kGlow, 0.25F), Tint::of(kGlow, 0.75F), image);
}

/// An advance straight ahead has its waypoint on the map's edge. Its arrow only shows the way.
void shorten_advance(RegimentStatus& status, Size map) {
  if (status.manoeuvre != Manoeuvre::advance || status.waypoints.size() != 1) return;
  Cell& goal = status.waypoints.front();
  if (Area{{1, 1}, {map.width - 2, map.height - 2}}.contains(goal)) return;
  const Point way = corner_of(goal - status.middle);
  const float shown = static_cast<float>(status.depth) / 2 + static_cast<float>(std::max(map.width, map.height)) / 40;
  goal = cell_under(middle_of(status.middle) + normalised(way) * std::min(length_of(way), shown));
}

std::vector<Banner> banners_of(const Battle& battle, const Fog& fog) {
  const std::vector<RegimentStatus> regiments = battle.regiments();
  const auto is_shown = [&](const RegimentStatus& regiment) {
    return regiment.alive > 0 && !(fog.is_enemy(regiment.faction) && fog.covers(regiment.middle));
  };
  std::vector<Banner> banners;
  for (int index = 0; index < std::ssize(regiments); ++index) {
    const RegimentStatus& regiment = regiments[index];
    const bool is_a_few = regiment.formation == Formation::none && regiment.alive + regiment.fallen < kLeastWithBanner;
    if (is_a_few || !is_shown(regiment)) continue;
    Banner& banner = banners.emplace_back(Banner{index, regiment});
    shorten_advance(banner.status, battle.scenario().map.size());
    if (fog.is_enemy(regiment.faction)) {
      banner.status.waypoints.clear();
    } else if (regiment.target && is_shown(regiments[*regiment.target])) {
      banner.target = regiments[*regiment.target].middle;
    }
  }
  // The order does not change with the losses, or banners that are too close would take turns.
  std::ranges::stable_sort(banners, std::greater<>(), [](const Banner& banner) {
    return std::pair(banner.status.condition == RegimentCondition::routing, banner.status.alive + banner.status.fallen);
  });
  return banners;
}

KindTally& tally_of(std::vector<KindTally>& tallies, int faction, int kind) {
  const auto key = [](const KindTally& tally) { return std::pair(tally.faction, tally.kind); };
  const auto place = std::ranges::lower_bound(tallies, std::pair(faction, kind), {}, key);
  return place != tallies.end() && key(*place) == std::pair(faction, kind) ? *place
                                                                           : *tallies.insert(place, {faction, kind});
}

}  // namespace

BattleLayers::BattleLayers(const Battle& battle, SightGround ground)
    : sight_(std::move(ground)), observed_until_(battle.tick()) {
  if (battle.accounts().empty()) {
    for (const Unit& unit : battle.units()) tally_of(first_tallies_, unit.faction, unit.kind);
  }
}

void BattleLayers::observe(const Battle& battle) {
  const std::int64_t tick = battle.tick();
  const auto [overlay, faction] = watched_;
  if (overlay == Overlay::forecast && tick % kTicksPerForecast == 0) derived_layers_.observe(battle, faction);
  if (overlay == Overlay::sight && tick % kTicksPerLook == 0) sight_.observe(battle, faction);
  if (tick <= observed_until_) return;
  observed_until_ = tick;
  for (const Casualty& fallen : battle.casualties()) {
    if (graves_.size() == kMostGraves) {
      ++tally_of(first_tallies_, graves_.front().faction, graves_.front().kind).fallen;
      graves_.pop_front();
    }
    graves_.push_back({tick, static_cast<std::int16_t>(fallen.cell.x), static_cast<std::int16_t>(fallen.cell.y),
                       static_cast<std::uint8_t>(fallen.faction), static_cast<std::uint8_t>(fallen.kind)});
  }
}

void BattleLayers::forget_after(std::int64_t tick) {
  while (!graves_.empty() && graves_.back().tick > tick) graves_.pop_back();
  observed_until_ = std::min(observed_until_, tick);
}

std::optional<std::int64_t> BattleLayers::first_casualty() const {
  return graves_.empty() ? std::nullopt : std::optional(graves_.front().tick);
}

std::vector<KindTally> BattleLayers::tallies(const Battle& battle) const {
  std::vector<KindTally> tallies;
  for (const KindAccount& account : battle.accounts())
    tallies.push_back({account.faction, account.kind, account.fallen});
  if (!tallies.empty()) return tallies;
  tallies = first_tallies_;
  const std::int64_t now = battle.tick();
  for (const Grave& grave : graves_) tally_of(tallies, grave.faction, grave.kind).fallen += grave.tick <= now ? 1 : 0;
  return tallies;
}

void BattleLayers::add_graves(const Battle& battle, Layers& layers) const {
  const SampleGrid grid = layers.request.grid;
  const std::int64_t now = battle.tick();
  if (graves_.empty() || graves_.front().tick > now) return;
  const Fog fog(battle, layers.request);
  Grid<std::uint8_t> counts(grid.blocks());
  for (const Grave& grave : graves_) {
    const Cell cell{grave.x, grave.y};
    if (grave.tick > now) break;
    if (!grid.area.contains(cell) || (fog.is_enemy(grave.faction) && fog.covers(cell))) continue;
    std::uint8_t& count = counts[block_of(grid, cell)];
    if (count == 0 && layers.request.close_up) layers.graves.push_back(cell);
    count = std::min(count + 1, 8);
  }
  if (layers.request.close_up) return;
  layers.tint_image.blend([&](Cell block) {
    return counts[block] == 0 ? Tint{} : Tint::of(kGrave, 0.22F + 0.04F * static_cast<float>(counts[block]));
  });
}

Layers BattleLayers::compose(const Battle& battle, const Ground& ground, const ViewRequest& request,
                             std::optional<UnitId> unit) {
  const Fog fog(battle, request);
  Layers layers;
  layers.request = request;
  TintImage& image = layers.tint_image = ground.changed_walls(battle.scenario().map, request.grid);
  const bool masked = !fog.lifted() && gives_enemies_away(request.overlay);
  const Grid<Tint> walls = masked ? image.tints : Grid<Tint>{};
  layers.legend =
      paint_overlay({battle, derived_layers_, sight_, request.overlay, request.faction, unit, request.fine}, image);
  if (masked) {
    for (const Cell block : cells_in({{}, walls.size()})) {
      if (fog.covers_block(block)) image.tints[block] = walls[block];
    }
  }
  add_graves(battle, layers);
  fog.darken(image);

  const bool has_arrows = request.overlay == Overlay::flow;
  if (has_arrows) layers.arrows = battle.sample(Sample::direction, request.faction, request.arrows);
  if (request.close_up) {
    layers.units = battle.animated_units(request.grid.area);
    std::erase_if(layers.units, [&](const AnimatedUnit& animated) {
      return fog.is_enemy(animated.unit.faction) && fog.covers(animated.unit.cell);
    });
  } else {
    if (has_arrows) layers.distant_units = {request.grid, Grid<Tint>(request.grid.blocks())};
    paint_distant_units(battle, fog, has_arrows ? layers.distant_units : image);
  }
  if (request.banners) layers.banners = banners_of(battle, fog);
  return layers;
}

}  // namespace wf::drawing
