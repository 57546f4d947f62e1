// Tactical queries on layers. All arguments of a call are on one terrain, and a call that returns an answer blocks
// until the device is done. Ties between cells go to the shorter path, then to the lower y, then to the lower x.
#pragma once

#include <optional>

#include "warfield/paths.hpp"

namespace wf {

namespace detail {
struct ForecastState;
}

struct Spot {
  Cell cell;
  Influence value = 0;
  Distance way = 0;  ///< The distance from the query's start; 0 if the query has none.

  friend bool operator==(const Spot&, const Spot&) = default;
};

struct SpotOptions {
  int count = 1;        ///< How many, at most; 1 to 4096.
  int apart = 0;        ///< The least Euclidean distance from each better spot; 0 to 32767 cells.
  bool lowest = false;  ///< Whether the lowest values are the best, rather than the highest.
  /// Room for a building; 1 to 255 cells each way. A spot is then its top left cell, all its cells are open, its value
  /// is their sum, and no two spots overlap.
  Size footprint{1, 1};
  const Layer* mask = nullptr;     ///< If given, every cell of a spot must be above 0 in it.
  const CostMap* mover = nullptr;  ///< If given, a cell is open if it is for this mover, rather than on the terrain.
};

/// A start cell, and the most that a path from it may cost on a finder's costs.
struct TravelRange {
  Cell from;
  Distance budget = 0;
};

/// The cell within reach that has the least threat. Terrain costs only decide which cells are within reach. There is
/// none if `from` is a wall. A batch is answered on the device's threads.
WARFIELD_API std::optional<Spot> safest_cell(const Layer& threat, const PathFinder& travel, TravelRange range);
WARFIELD_API std::vector<std::optional<Spot>> safest_cells(const Layer& threat, const PathFinder& travel,
                                                           std::span<const TravelRange> ranges);

/// The best open cells of the whole map, best first. For a blend of layers, ask a `PotentialField`.
WARFIELD_API std::vector<Spot> best_cells(const Layer& layer, const SpotOptions& options = {});
/// The same among the cells within reach, for one place or for each of many.
WARFIELD_API std::vector<Spot> best_cells(const Layer& layer, const PathFinder& travel, TravelRange range,
                                          const SpotOptions& options = {});
WARFIELD_API std::vector<std::vector<Spot>> best_cells(const Layer& layer, const PathFinder& travel,
                                                       std::span<const TravelRange> ranges,
                                                       const SpotOptions& options = {});

struct WeakSpotOptions {
  int count = 1;  ///< As in `SpotOptions`.
  int apart = 0;
  std::optional<Cell> from{};  ///< Keep only targets reachable from here; `way` then ignores walls and costs.
  /// None, or one for each target, which is then the top left cell of that rectangle. Its value is the lowest on its
  /// open cells, or if it is all wall, on those beside it from which it can be attacked.
  std::span<const Size> footprints{};
  /// Who attacks. With this or with footprints, it is enough that the unit can get beside a target.
  const CostMap* mover = nullptr;
};

/// Picks the targets, such as the cells of enemy units, where the enemy's influence minus one's own is lowest. That
/// difference is each spot's value.
WARFIELD_API std::vector<Spot> weak_spots(const Layer& own, const Layer& enemy, std::span<const Cell> targets,
                                          const WeakSpotOptions& options = {});

/// A copy of the influence of up to 8 factions, to compare with a later one.
class WARFIELD_API InfluenceSnapshot {
 public:
  using Layers = std::span<const std::reference_wrapper<const Layer>>;

  explicit InfluenceSnapshot(Layers factions);
  InfluenceSnapshot(std::initializer_list<std::reference_wrapper<const Layer>> factions)
      : InfluenceSnapshot(Layers(factions.begin(), factions.size())) {}

  /// A faction's layer in this snapshot. `PotentialField::difference` gives what has changed since.
  [[nodiscard]] const Layer& influence(int faction) const;

  /// How a faction's lead has changed, in cells. A faction leads where its influence is above 0 and above each other
  /// faction's.
  struct Shift {
    std::size_t won = 0;
    std::size_t lost = 0;
    std::size_t held = 0;  ///< Cells led in the later snapshot, including those won.

    friend bool operator==(const Shift&, const Shift&) = default;
  };
  /// Returns each faction's shift from an earlier snapshot of the same factions to this one.
  [[nodiscard]] std::vector<Shift> since(const InfluenceSnapshot& earlier) const;

 private:
  std::vector<PotentialField> layers_;
};

/// A fading memory of a layer's influence.
class WARFIELD_API InfluenceMemory final : public Layer {
 public:
  explicit InfluenceMemory(const Terrain& terrain) : Layer(terrain) {}

  /// Multiplies each cell by `keep`, 0 to 1, rounding towards 0. Then takes the value of `now` wherever its magnitude
  /// is at least as large.
  void remember(const Layer& now, double keep);
};

/// Predicts a layer's influence. Each connected body of influence is assumed to keep the velocity that its centre of
/// mass had over the last observations. Values below 0 count as 0.
class WARFIELD_API Forecast final : public Layer {
 public:
  /// It looks back `memory_ticks` ticks, 1 to 1000000, or to the last observation before those.
  explicit Forecast(const Terrain& terrain, int memory_ticks = 32);

  /// Observe often enough that a body overlaps its previous position. A tick earlier than the last clears the history.
  void observe(const Layer& layer, std::int64_t tick);
  /// Replaces this layer with the last observation, extrapolated by `ticks`; 0 to 1000000.
  void predict(int ticks);

 private:
  std::shared_ptr<detail::ForecastState> track_;
};

// Aliases that keep earlier names working.
using Reach = TravelRange;
using Moment = InfluenceSnapshot;

}  // namespace wf
