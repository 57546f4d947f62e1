// What a picture or a frame of the viewer shows of a battle, before it is turned into pixels.
#pragma once

#include <deque>
#include <map>

#include "ground.hpp"
#include "overlays.hpp"
#include "palette.hpp"

namespace wf::drawing {

/// Between two arrows of a flow field, before scaling.
inline constexpr float kArrowPixels = 22;

struct ViewRequest {
  SampleGrid grid{{{}, {1, 1}}};
  SampleGrid arrows = grid;
  bool close_up = false;  ///< Units are drawn one by one, with their shapes.
  bool fine = false;      ///< As in `OverlayParams`.
  Overlay overlay = Overlay::none;
  int faction = 0;
  bool fog = false;  ///< What that faction does not see is hidden.
  bool banners = true;
  std::optional<Cell> hover{};  ///< In the viewer, the cell under the cursor; always on the map.

  /// Sets `close_up` and `fine` for `grid` at that many pixels to a cell.
  void set_zoom(float zoom) {
    close_up = zoom >= 7;
    fine = zoom * static_cast<float>(grid.stride) < 3.5F;
  }
  friend bool operator==(const ViewRequest&, const ViewRequest&) = default;
};

/// A regiment that is on the field.
struct Banner {
  int regiment;
  RegimentStatus status;
  std::optional<Cell> target{};  ///< The middle of the regiment that it is attacking.
};

struct Layers {
  ViewRequest request;
  /// Changed walls, the overlay and the fog. From afar also the fallen and, unless there are arrows, the units.
  TintImage tint_image;
  TintImage distant_units;  ///< From afar, to go over the arrows. Otherwise it is empty.
  Legend legend;
  Grid<std::int32_t> arrows;
  // These two are for a close-up.
  std::vector<Cell> graves;
  std::vector<AnimatedUnit> units;
  std::vector<Banner> banners;  ///< Those that matter most come first.
};

/// A faction's units of one kind.
struct KindTally {
  int faction = 0;
  int kind = 0;
  int fallen = 0;  ///< Without regiments, only those that were seen to fall.
};

/// Composes the layers of one battle, and keeps what they need of its past.
class BattleLayers {
 public:
  explicit BattleLayers(const Battle& battle, SightGround ground = {});

  /// Names the overlay that is on show, so that `observe` keeps it up to date.
  void watch(Overlay overlay, int faction) { watched_ = {overlay, faction}; }
  /// Call it after each tick. The battle may have gone back to an earlier one.
  void observe(const Battle& battle);
  /// Call it when the battle will not go on from that tick as it did before.
  void forget_after(std::int64_t tick);

  /// `unit` is alive, and is the one whose potential is shown.
  [[nodiscard]] Layers compose(const Battle& battle, const Ground& ground, const ViewRequest& request,
                               std::optional<UnitId> unit);
  /// For each kind that a faction has or had, by faction and then by kind.
  [[nodiscard]] std::vector<KindTally> tallies(const Battle& battle) const;
  [[nodiscard]] std::optional<std::int64_t> first_casualty() const;

 private:
  struct Grave {
    std::int64_t tick;
    std::int16_t x;
    std::int16_t y;
    std::uint8_t faction;
    std::uint8_t kind;
  };

  void add_graves(const Battle& battle, Layers& layers) const;

  DerivedLayers derived_layers_;
  FactionSight sight_;
  std::pair<Overlay, int> watched_{Overlay::none, 0};
  std::vector<KindTally> first_tallies_;  ///< The kinds that there were at the start.
  std::deque<Grave> graves_;              ///< By tick.
  std::int64_t observed_until_;
};

}  // namespace wf::drawing
