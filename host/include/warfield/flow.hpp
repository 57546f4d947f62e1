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
};

/// "ok" or "too_far".
WARFIELD_API std::string to_string(FieldStatus status);

struct FieldSummary {
  FieldStatus status = FieldStatus::ok;
  std::size_t reached = 0;  ///< Cells that have a distance.
};

/// The exact distance from every cell to its nearest goal, and the direction to take. Until it is solved it has no
/// goals.
class WARFIELD_API FlowField {
 public:
  explicit FlowField(const Terrain& terrain);
  FlowField(const FlowField&) = delete;
  FlowField& operator=(const FlowField&) = delete;
  FlowField(FlowField&&) noexcept = default;
  FlowField& operator=(FlowField&&) noexcept = default;
  ~FlowField() = default;

  [[nodiscard]] Size size() const;

  /// Finds distances and directions: `integrate`, then `orient`. The costs are on the same terrain. A goal inside a
  /// wall leads nowhere; one off the map is an error. Blocks until the distances are computed.
  void solve(const CostMap& costs, Cell goal);
  void solve(const CostMap& costs, std::span<const Goal> goals);
  void solve(const CostMap& costs, DeviceSpan<const Goal> goals);

  /// Solves a retreat field for a whole army: the goals are all open cells where the threat is at most `bearable`.
  void solve_retreat(const CostMap& costs, const Layer& threat, Influence bearable = 0);

  /// Whether it was never solved, or its costs may have changed since, by a blend or an edit of the terrain.
  [[nodiscard]] bool stale() const;

  /// Finds the distances alone. Asking for directions is then an error until `orient` has run.
  void integrate(const CostMap& costs, Cell goal);
  void integrate(const CostMap& costs, std::span<const Goal> goals);
  void integrate(const CostMap& costs, DeviceSpan<const Goal> goals);

  /// Derives the directions from the distances. Throws if the costs were blended again since `integrate`.
  void orient();

  /// Writes the direction at each position; `kNoDirection` off the map. The overload for host memory blocks until the
  /// device is done.
  void steer(std::span<const Cell> positions, std::span<Direction> headings) const;
  void steer(DeviceSpan<const Cell> positions, DeviceSpan<Direction> headings) const;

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
  std::shared_ptr<detail::FlowState> state_;
};

/// Lets all units with the same goal share one field. It keeps the `capacity` fields that were asked for last.
class WARFIELD_API FieldCache {
 public:
  FieldCache(const CostMap& costs, std::size_t capacity);
  FieldCache(const FieldCache&) = delete;
  FieldCache& operator=(const FieldCache&) = delete;
  FieldCache(FieldCache&&) noexcept = default;
  FieldCache& operator=(FieldCache&&) noexcept = default;
  ~FieldCache() = default;

  /// Returns the flow field to a goal. A new or stale field is solved now, in place, so every holder sees the update.
  /// An evicted field stays valid and unchanged for as long as someone holds it.
  std::shared_ptr<const FlowField> to(Cell goal);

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
};

/// Solves several distinct fields of one terrain in parallel, which uses the threads or the GPU better than one can.
WARFIELD_API void solve_fields(std::span<const FieldRequest> requests);

}  // namespace wf
