// Pictures of a battle as the viewer shows it, drawn on the host with no display.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "warfield/battle.hpp"

namespace wf {

namespace detail {
struct PainterState;
}

/// What is drawn over the ground. docs/pictures.md describes each.
enum class Overlay : std::uint8_t {
  none,
  terrain,
  territory,
  influence,
  balance,
  costs,
  distance,
  flow,
  potential,
  front,
  forecast,
  height,
  sight,
  zones
};

/// The enumerators' names, in their order.
inline constexpr std::array kOverlayNames{"none", "terrain",   "territory", "influence", "balance", "costs", "distance",
                                          "flow", "potential", "front",     "forecast",  "height",  "sight", "zones"};

inline constexpr int kMaxPictureSide = 8192;

struct PictureOptions {
  Overlay overlay = Overlay::territory;
  int faction = 0;               ///< Whose overlay and whose fog it is.
  std::optional<UnitId> unit{};  ///< Whose potential it is. Once the unit has fallen, there is none.
  bool fog = false;              ///< Hide what the faction does not see. The battle must have `Rules::fog`.
  std::optional<Area> area{};    ///< By default, the whole map.
  /// In pixels, up to `kMaxPictureSide` each way. The area is fitted into it, and a side of 0 follows the area's shape.
  /// By default it is that of a `Picture` of the area.
  std::optional<Size> size{};
  bool banners = false;  ///< Show each regiment's banner and orders.
  bool caption = false;  ///< Show the tick, the strengths and a legend.
};

/// Draws one battle again and again. It keeps the shaded ground, and remembers where units fell.
class WARFIELD_API BattlePainter {
 public:
  explicit BattlePainter(const Battle& battle, const PictureOptions& options = {});
  BattlePainter(const BattlePainter&) = delete;
  BattlePainter& operator=(const BattlePainter&) = delete;
  BattlePainter(BattlePainter&&) noexcept = default;
  BattlePainter& operator=(BattlePainter&&) noexcept = default;
  ~BattlePainter() = default;

  [[nodiscard]] Size size() const;

  // These take the same battle at any tick, or a clone or a save of it. They throw for another map or other factions.

  /// Call it after each tick, for the marks of the fallen and the overlays `forecast` and `sight`.
  void observe(const Battle& battle);
  [[nodiscard]] Grid<Colour> paint(const Battle& battle);

 private:
  std::shared_ptr<detail::PainterState> state_;
};

}  // namespace wf
