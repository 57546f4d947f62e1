#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "warfield/layers.hpp"
#include "warfield/scenario.hpp"

namespace wf {

namespace detail {
struct BattleState;
}

/// A living unit.
struct Unit {
  std::uint32_t id = 0;  ///< Never changes, and is never used again.
  int faction = 0;
  int kind = 0;
  Cell cell;
  int health = 0;
  bool fighting = false;  ///< It struck a blow and is reloading.

  friend bool operator==(const Unit&, const Unit&) = default;
};

struct FactionStatus {
  std::string name;
  std::size_t alive = 0;
  std::size_t fallen = 0;
  std::size_t territory = 0;  ///< Cells that one of its units was the last to stand on.

  friend bool operator==(const FactionStatus&, const FactionStatus&) = default;
};

/// In `Battle::territory`, a cell that no unit has stood on.
inline constexpr std::uint8_t kNobody = 255;

/// A battle, tick by tick. A scenario gives the same battle on every device, and looking at it changes nothing.
/// Its state stays on the device; the calls that read it wait.
class Battle {
 public:
  Battle(const Device& device, const Scenario& scenario);
  Battle(const Battle&) = delete;
  Battle& operator=(const Battle&) = delete;
  Battle(Battle&&) noexcept = default;
  Battle& operator=(Battle&&) noexcept = default;
  ~Battle() = default;

  /// Runs that many more ticks, or until the battle is decided. Waits.
  void run(int ticks = 1);

  [[nodiscard]] std::int64_t tick() const;  ///< Ticks run so far.

  /// Whether at most one faction has units left.
  [[nodiscard]] bool decided() const;
  /// The index of the faction that won; none while undecided, and in a draw.
  [[nodiscard]] std::optional<int> winner() const;

  /// A digest of the tick, the units and the territory, for checking that two runs agree.
  [[nodiscard]] std::uint64_t hash() const;

  [[nodiscard]] std::vector<FactionStatus> factions() const;
  [[nodiscard]] std::vector<Unit> units() const;       ///< By id.
  [[nodiscard]] Grid<std::uint8_t> territory() const;  ///< The faction that holds each cell, or `kNobody`.

  [[nodiscard]] Terrain terrain() const;
  /// A faction's influence as the last tick began. Valid for as long as the battle is.
  [[nodiscard]] const Layer& influence(int faction) const;

 private:
  std::shared_ptr<detail::BattleState> state_;
};

}  // namespace wf
