#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "warfield/costs.hpp"

namespace wf {

namespace detail {
struct FlowState;
struct CacheState;
}  // namespace detail

enum class FieldStatus {
  ok,       ///< Every cell that is connected to a goal has its distance.
  too_far,  ///< Some such cells lie beyond `kMaxDistance`, and have none.
  stopped,  ///< Some such cells lie beyond those of `FieldOptions::until`, and have none.
};

/// "ok", "too_far" or "stopped".
WARFIELD_API std::string to_string(FieldStatus status);

struct FieldSummary {
  FieldStatus status = FieldStatus::ok;
  std::size_t reached = 0;  ///< Cells that have a distance.
};

struct FieldOptions {
  /// Makes each goal the top left cell of a rectangle of this size, such as a building; 1 to 255 cells each way. The
  /// field then leads to wherever the unit's square lies `within` that many cells of it.
  std::optional<Size> footprint{};
  std::span<const Size> footprints{};  ///< One for each goal, in place of `footprint`.
  /// End on any cell within this Euclidean distance of a goal; 0 to 255 cells. A building needs at least 1.
  int within = 0;
  /// Cells from which no goal can be reached lead as close to one as they can, as with `PathOptions::nearest`.
  bool nearest = false;
  /// `steer` points a unit inside a wall straight to the closest open cell, up to 64 cells away.
  bool leave_walls = false;
  /// Stop once all these cells are reached. Each cell that is no further from the goals than the furthest of them,
  /// plus `margin`, has its distance, and no other. If one cannot be reached, the solve does not stop early.
  std::span<const Cell> until{};
  Distance margin = 0;  ///< A distance, so `kCellDistance` to a cell; 0 to `kMaxDistance`.
};

/// What kind of field to make. It is fixed for the field's life.
struct FlowOptions {
  /// Distances are lengths in any direction, rather than sums of 8 steps, and `headings` lead in straight lines over
  /// even ground. The mover must have 8 neighbours.
  bool any_angle = false;
};

/// The exact distance from every cell to its nearest goal, and the direction to take. Until it is solved it has no
/// goals.
class WARFIELD_API FlowField {
 public:
  explicit FlowField(const Terrain& terrain, const FlowOptions& options = {});
  FlowField(const FlowField&) = delete;
  FlowField& operator=(const FlowField&) = delete;
  FlowField(FlowField&&) noexcept = default;
  FlowField& operator=(FlowField&&) noexcept = default;
  ~FlowField() = default;

  [[nodiscard]] Size size() const;
  [[nodiscard]] bool any_angle() const;

  /// Finds distances and directions: `integrate`, then `orient`. The costs are on the same terrain. A goal inside a
  /// wall leads nowhere; one off the map is an error. Blocks until the distances are computed.
  void solve(const CostMap& costs, Cell goal);
  void solve(const CostMap& costs, std::span<const Goal> goals);
  void solve(const CostMap& costs, DeviceSpan<const Goal> goals);
  void solve(const CostMap& costs, Cell goal, const FieldOptions& options);
  void solve(const CostMap& costs, std::span<const Goal> goals, const FieldOptions& options);

  /// Solves a retreat field for a whole army: the goals are all open cells where the threat is at most `bearable`.
  void solve_retreat(const CostMap& costs, const Layer& threat, Influence bearable = 0);

  /// Whether it was never solved, or its costs may have changed since, by a blend, an edit or a link.
  [[nodiscard]] bool stale() const;

  /// Gives a stale field exactly what its last solve would give now. The time grows with the cells whose costs or
  /// distances change; where those are many, it solves afresh. Throws if the field was never solved.
  void repair();

  /// Whether it has goals, but each is inside a wall, and so is every cell within reach of one. Blocks until the device
  /// is done.
  [[nodiscard]] bool goals_blocked() const;

  /// Finds the distances alone. Asking for directions is then an error until `orient` has run.
  void integrate(const CostMap& costs, Cell goal);
  void integrate(const CostMap& costs, std::span<const Goal> goals);
  void integrate(const CostMap& costs, DeviceSpan<const Goal> goals);
  void integrate(const CostMap& costs, std::span<const Goal> goals, const FieldOptions& options);

  /// Derives the directions from the distances. Throws if the costs were blended again since `integrate`.
  void orient();

  /// Writes the direction at each position; `kNoDirection` off the map. The overload for host memory blocks until the
  /// device is done.
  void steer(std::span<const Cell> positions, std::span<Direction> headings) const;
  void steer(DeviceSpan<const Cell> positions, DeviceSpan<Direction> headings) const;

  /// Writes a unit vector for each position, which turns smoothly from cell to cell. Steps along these of less than a
  /// cell enter no wall. It is (0, 0) where `steer` names no step, as on a goal or at a link's start, and for NaN. The
  /// overload for host memory blocks until the device is done.
  void headings(std::span<const Vec2> positions, std::span<Vec2> out) const;
  void headings(DeviceSpan<const Vec2> positions, DeviceSpan<Vec2> out) const;

  /// The link to take at each cell whose direction is `kTakeLink`; of equally good ones, the oldest. At any other cell
  /// it is `kNoLink`, from and to that cell. This and `distance_at` throw for a cell off the map, and block until the
  /// device is done.
  [[nodiscard]] std::vector<Crossing> link_at(std::span<const Cell> cells) const;
  [[nodiscard]] std::vector<Distance> distance_at(std::span<const Cell> cells) const;

  /// Counts over the whole field. Blocks until the device is done.
  [[nodiscard]] FieldSummary summary() const;

  /// Copies to the host. Blocks until the device is done. The forms with `out` reuse it if it has the right size.
  /// A span holds exactly the map's cells, row by row.
  [[nodiscard]] Grid<Distance> distances() const;
  void distances(Grid<Distance>& out) const;
  void distances(std::span<Distance> out) const;
  [[nodiscard]] Grid<Direction> directions() const;
  void directions(Grid<Direction>& out) const;
  void directions(std::span<Direction> out) const;

  [[nodiscard]] DeviceGrid<Distance> distances_on_device() const;
  [[nodiscard]] DeviceGrid<Direction> directions_on_device() const;

 private:
  friend struct detail::Access;
  explicit FlowField(std::shared_ptr<detail::FlowState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::FlowState> state_;
};

/// Lets all units with the same goal share one field. It keeps the `capacity` fields that were asked for last.
class WARFIELD_API FieldCache {
 public:
  FieldCache(const CostMap& costs, std::size_t capacity, const FlowOptions& options = {});
  FieldCache(const FieldCache&) = delete;
  FieldCache& operator=(const FieldCache&) = delete;
  FieldCache(FieldCache&&) noexcept = default;
  FieldCache& operator=(FieldCache&&) noexcept = default;
  ~FieldCache() = default;

  /// Returns the flow field to a goal. A new field is solved now, and a stale one is repaired in place, so every holder
  /// sees the update. An evicted field stays valid and unchanged for as long as someone holds it. Other options make
  /// another field; `until` and `footprints` are refused.
  std::shared_ptr<const FlowField> to(Cell goal, const FieldOptions& options = {});
  /// The same, but a stale field is returned as it is.
  std::shared_ptr<const FlowField> to_possibly_stale(Cell goal, const FieldOptions& options = {});

  /// Repairs up to `most` stale fields in parallel, those with the oldest costs first. Returns how many are still
  /// stale.
  std::size_t refresh(std::size_t most = kMaxCount);

  [[nodiscard]] std::size_t size() const;

 private:
  std::shared_ptr<detail::CacheState> state_;
};

/// One field of a batch.
struct FieldRequest {
  std::reference_wrapper<FlowField> field;
  std::reference_wrapper<const CostMap> costs;
  std::span<const Goal> goals;
  std::optional<DeviceSpan<const Goal>> device_goals{};  ///< Goals in device memory; `goals` must then be empty.
  FieldOptions options{};  ///< Goals in device memory take no footprint, `within` or `nearest`.
};

/// Solves several distinct fields of one terrain in parallel, which uses the threads or the GPU better than one can.
WARFIELD_API void solve_fields(std::span<const FieldRequest> requests);
/// Repairs them in the same way.
WARFIELD_API void repair_fields(std::span<const std::reference_wrapper<FlowField>> fields);

}  // namespace wf
