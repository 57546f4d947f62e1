// What a unit or a faction sees of a battle, as pictures of one byte for each cell and channel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "warfield/export.h"

namespace wf {

/// With fog, enemies that the observer's team does not have in view show in no channel.
enum class Channel : std::uint8_t {
  walls,    ///< 255 on a wall of the terrain, and off the map.
  friends,  ///< 255 on a unit of the observer's team.
  enemies,  ///< 255 on an enemy.
  health,   ///< Of a unit of either side, in 255ths of its kind's, rounded up.
  threat,   ///< The enemies' influence, up to 255.
  flow,     ///< The `Direction` of `Sample::direction`, which is also the action that follows it.
  kind,     ///< A unit's kind plus 1, up to 255.
  cost,     ///< Of the terrain, up to 255.
  height,   ///< The elevation, up to 255.
  unseen,   ///< 255 where the team does not see, with fog.
};

/// The enumerators' names, in their order.
inline constexpr std::array kChannelNames{"walls", "friends", "enemies", "health", "threat",
                                          "flow",  "kind",    "cost",    "height", "unseen"};

inline constexpr int kMaxWindowRadius = 63;

inline std::vector<Channel> default_channels() {
  return {Channel::walls, Channel::friends, Channel::enemies, Channel::health, Channel::threat};
}

/// A square with a unit in its middle, and north up. Its bytes lie by row, then column, then channel.
struct WindowOptions {
  int radius = 6;                                      ///< 0 to 63 cells.
  std::vector<Channel> channels = default_channels();  ///< At least one, and none twice.

  [[nodiscard]] int side() const { return 2 * radius + 1; }
  [[nodiscard]] std::size_t bytes() const { return channels.size() * side() * side(); }
};

/// Returns `window`, or throws if its radius is out of range or its channels are not some distinct ones.
WARFIELD_API WindowOptions checked_window(WindowOptions window);

/// The whole map in square blocks, whose bytes lie as a window's do. A block has the mean of its cells, rounded up; but
/// of `kind` the greatest, and of `flow` that of its centre.
struct OverviewOptions {
  int stride = 8;  ///< A block's side in cells; 1 to 255. The last of a row or column may be smaller.
  std::vector<Channel> channels = default_channels();
};

}  // namespace wf
