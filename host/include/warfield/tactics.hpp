// Questions that a bot asks of its layers. All arguments of a call are on one terrain, and every call waits.
// Ties between cells go to the shorter way, then to the lower y, then to the lower x.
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
  Distance way = 0;  ///< From where the question was asked; 0 if it named no such place.

  friend bool operator==(const Spot&, const Spot&) = default;
};

struct SpotOptions {
  int count = 1;        ///< How many, at most; 1 to 4096.
  int apart = 0;        ///< Each lies at least so many cells from the better ones, in a straight line; 0 to 32767.
  bool lowest = false;  ///< Whether the lowest values are the best, rather than the highest.
};

/// A place, and how far one may go from it on a finder's costs.
struct TravelRange {
  Cell from;
  Distance budget = 0;
};

/// The cell within reach that has the least threat. What the ground costs plays no part but in getting there.
/// There is none if `from` is a wall. A batch is answered on the device's threads.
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
  std::optional<Cell> from{};  ///< Only targets that a way leads to from here; `way` is then as the crow flies.
};

/// The targets, such as the cells of the enemy's units, at which its influence least outweighs one's own. The values
/// are the enemy's less one's own.
WARFIELD_API std::vector<Spot> weak_spots(const Layer& own, const Layer& enemy, std::span<const Cell> targets,
                                          const WeakSpotOptions& options = {});

/// The influence of up to 8 factions as it stood at one time, to judge a later one against.
class WARFIELD_API InfluenceSnapshot {
 public:
  using Layers = std::span<const std::reference_wrapper<const Layer>>;

  explicit InfluenceSnapshot(Layers factions);
  InfluenceSnapshot(std::initializer_list<std::reference_wrapper<const Layer>> factions)
      : InfluenceSnapshot(Layers(factions.begin(), factions.size())) {}

  /// A faction's layer then. `PotentialField::difference` gives what has changed since.
  [[nodiscard]] const Layer& influence(int faction) const;

  /// In cells. A faction leads where its influence is above 0 and above each other faction's.
  struct Shift {
    std::size_t won = 0;
    std::size_t lost = 0;
    std::size_t held = 0;  ///< At the later moment, those won included.

    friend bool operator==(const Shift&, const Shift&) = default;
  };
  /// For each faction, from an earlier moment of the same factions to this one.
  [[nodiscard]] std::vector<Shift> since(const InfluenceSnapshot& earlier) const;

 private:
  std::vector<PotentialField> layers_;
};

/// Where a layer's influence has lately been.
class WARFIELD_API InfluenceMemory final : public Layer {
 public:
  explicit InfluenceMemory(const Terrain& terrain) : Layer(terrain) {}

  /// Keeps that share of each cell, 0 to 1, rounded towards 0; then takes `now`'s value wherever that is as strong.
  void remember(const Layer& now, double keep);
};

/// Where a layer's influence is heading. Each connected body of it is taken to go on as its centre of weight has moved
/// over the last observations. Values below 0 count as 0.
class WARFIELD_API Forecast final : public Layer {
 public:
  /// It looks back over so many ticks, 1 to 1000000, or to the last observation before those.
  explicit Forecast(const Terrain& terrain, int memory_ticks = 32);

  /// Observe often enough that a body overlaps where it was. A tick before the last one starts afresh.
  void observe(const Layer& layer, std::int64_t tick);
  /// Replaces this layer with the last observation, carried on by so many ticks; 0 to 1000000.
  void predict(int ticks);

 private:
  std::shared_ptr<detail::ForecastState> track_;
};

// Earlier names.
using Reach = TravelRange;
using Moment = InfluenceSnapshot;

}  // namespace wf
