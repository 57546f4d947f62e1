// Paints the channels of a rectangle of the map, as one faction sees it. It starts from zeros and visits only what
// stands there, since most cells of most channels are empty.
#pragma once

#include <cstring>

#include "kernels/rules/battle/movement.hpp"
#include "warfield/observations.hpp"

namespace wf::kernels {

inline constexpr int kChannels = static_cast<int>(Channel::unseen) + 1;

/// Where each channel lies within the bytes of a cell.
struct ChannelLayout {
  static constexpr std::int8_t kLeftOut = -1;

  int count = 0;
  std::int8_t places[kChannels]{};

  WARFIELD_RULE int place_of(Channel channel) const { return places[static_cast<int>(channel)]; }
  WARFIELD_RULE bool has(Channel channel) const { return place_of(channel) != kLeftOut; }
};

/// Cell (0, 0) of the layers that a faction sees besides the battle's own. Each is null unless a channel needs it.
struct Viewpoint {
  const Influence* seen_threat = nullptr;  ///< With fog.
  const Distance* flow = nullptr;
};

/// What all factions see.
struct Scene {
  BattleView battle;
  ChannelLayout channels;
  Viewpoint viewpoints[kMaxFactions];
};

class Painter {
 public:
  /// The window may reach off the map. Its first cell is at `out`, and its rows are `pitch` bytes apart.
  WARFIELD_RULE Painter(const Scene& scene, int faction, Window window, std::uint8_t* out, std::size_t pitch)
      : scene_(scene),
        battle_(scene.battle),
        channels_(scene.channels),
        faction_(faction),
        window_(window),
        on_map_(window.grown(0, battle_.terrain.size)),
        out_(out),
        pitch_(pitch) {}

  WARFIELD_RULE void paint() const {
    const Size size = window_.size();
    const auto row_bytes = static_cast<std::size_t>(size.width) * channels_.count;
    const int rows_at_once = row_bytes == pitch_ ? size.height : 1;
    for (int y = 0; y < size.height; y += rows_at_once) std::memset(out_ + y * pitch_, 0, row_bytes * rows_at_once);
    paint_beyond_map(Channel::walls, UINT8_MAX);
    paint_beyond_map(Channel::flow, kNoDirection);
    if (!reaches_map()) return;
    paint_ground();
    paint_units();
    paint_threat();
  }

 private:
  WARFIELD_RULE static std::uint8_t saturated(int value) { return static_cast<std::uint8_t>(min(value, UINT8_MAX)); }

  WARFIELD_RULE std::uint8_t* bytes_of(Cell at) const {
    return out_ + (at.y - window_.first.y) * pitch_ +
           static_cast<std::size_t>(at.x - window_.first.x) * channels_.count;
  }
  WARFIELD_RULE void set(std::uint8_t* bytes, Channel channel, std::uint8_t value) const {
    if (channels_.has(channel)) bytes[channels_.place_of(channel)] = value;
  }

  WARFIELD_RULE bool reaches_map() const {
    return on_map_.first.x <= on_map_.last.x && on_map_.first.y <= on_map_.last.y;
  }

  /// Calls `visit(the channel's byte, cell)` for each of some cells, if the channel is wanted.
  template <class Visit>
  WARFIELD_RULE void for_each_cell(Window cells, Channel channel, Visit visit) const {
    if (!channels_.has(channel) || cells.first.x > cells.last.x) return;
    const int stride = channels_.count;
    for (int y = cells.first.y; y <= cells.last.y; ++y) {
      std::uint8_t* byte = bytes_of({cells.first.x, y}) + channels_.place_of(channel);
      for (int x = cells.first.x; x <= cells.last.x; ++x, byte += stride) visit(*byte, Cell{x, y});
    }
  }

  WARFIELD_RULE void paint_beyond_map(Channel channel, std::uint8_t value) const {
    if (!channels_.has(channel)) return;
    const Window all = window_;
    const Window map = on_map_;
    const auto fill = [&](Window cells) {
      for_each_cell(cells, channel, [value](std::uint8_t& byte, Cell) { byte = value; });
    };
    if (!reaches_map()) return fill(all);
    fill({all.first, {all.last.x, map.first.y - 1}});
    fill({{all.first.x, map.last.y + 1}, all.last});
    fill({{all.first.x, map.first.y}, {map.first.x - 1, map.last.y}});
    fill({{map.last.x + 1, map.first.y}, {all.last.x, map.last.y}});
  }

  WARFIELD_RULE void paint_ground() const {
    const View<const Cost> terrain = battle_.terrain;
    if (channels_.has(Channel::walls)) {
      battle_.occupancy.for_each_wall(on_map_, [&](Cell at) { set(bytes_of(at), Channel::walls, UINT8_MAX); });
    }
    for_each_cell(on_map_, Channel::cost, [&](std::uint8_t& byte, Cell at) { byte = saturated(terrain[at]); });
    if (const Elevation* heights = battle_.occluders.elevation) {
      for_each_cell(on_map_, Channel::height,
                    [&](std::uint8_t& byte, Cell at) { byte = saturated(heights[terrain.index(at)]); });
    }
    const Distance* flow = scene_.viewpoints[faction_].flow;
    for_each_cell(on_map_, Channel::flow, [&](std::uint8_t& byte, Cell at) { byte = direction_at(terrain, flow, at); });
    for_each_cell(on_map_, Channel::unseen,
                  [&](std::uint8_t& byte, Cell at) { byte = battle_.in_view(faction_, at) ? 0 : UINT8_MAX; });
  }

  WARFIELD_RULE void paint_unit(Cell at, Channel side) const {
    std::uint8_t* const bytes = bytes_of(at);
    set(bytes, side, UINT8_MAX);
    if (!channels_.has(Channel::health) && !channels_.has(Channel::kind)) return;
    const UnitState& unit = battle_.units[battle_.occupants[at]];
    set(bytes, Channel::kind, saturated(unit.kind + 1));
    set(bytes, Channel::health, saturated(divide_up(unit.health * UINT8_MAX, battle_.kinds[unit.kind].health)));
  }

  WARFIELD_RULE void paint_units() const {
    battle_.occupancy.for_each_friend(faction_, on_map_, [&](Cell at) { paint_unit(at, Channel::friends); });
    battle_.occupancy.for_each_enemy(faction_, on_map_, [&](Cell at) {
      if (battle_.in_view(faction_, at)) paint_unit(at, Channel::enemies);
    });
  }

  WARFIELD_RULE void paint_threat() const {
    const auto layer_of = [this](const Influence* cells) {
      return View<const Influence>{cells, battle_.terrain.size, battle_.terrain.pitch};
    };
    // Most factions have one enemy, whose influence need not be added to anything.
    const Influence* seen = scene_.viewpoints[faction_].seen_threat;
    const int first = countr_zero(~battle_.occupancy.team_of(faction_));
    const auto threat = layer_of(seen != nullptr ? seen : battle_.faction_views[first].influence);
    for_each_cell(on_map_, Channel::threat, [threat](std::uint8_t& byte, Cell at) { byte = saturated(threat[at]); });
    for (int other = first + 1; seen == nullptr && other < battle_.occupancy.faction_count; ++other) {
      if (battle_.occupancy.friends(faction_, other)) continue;
      const auto more = layer_of(battle_.faction_views[other].influence);
      for_each_cell(on_map_, Channel::threat,
                    [more](std::uint8_t& byte, Cell at) { byte = saturated(byte + saturated(more[at])); });
    }
  }

  const Scene& scene_;
  const BattleView& battle_;
  const ChannelLayout channels_;
  int faction_;
  Window window_;
  Window on_map_;
  std::uint8_t* out_;
  std::size_t pitch_;
};

}  // namespace wf::kernels
