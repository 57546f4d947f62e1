// Crowds: agents that stand between the cells, and keep clear of walls and of each other. docs/crowds.md has the
// method.
#pragma once

#include <concepts>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "warfield/agents.hpp"
#include "warfield/flow.hpp"
#include "warfield/paths.hpp"

namespace wf {

namespace detail {
struct CrowdState;
}

/// An array in host memory or in device memory. A vector, a `std::span` and a `DeviceSpan` all convert to it.
template <class T>
class AnySpan {
 public:
  // NOLINTBEGIN(google-explicit-constructor,bugprone-forwarding-reference-overload)
  template <std::convertible_to<std::span<T>> Range>
  AnySpan(Range&& on_host) : values_(std::forward<Range>(on_host)) {}
  /// For an argument only: the list ends with the call.
  AnySpan(std::initializer_list<std::remove_const_t<T>> on_host) requires std::is_const_v<T>
      : values_(on_host.begin(), on_host.size()) {}
  template <class Element>
  requires std::convertible_to<Element*, T*> AnySpan(DeviceSpan<Element> values)
      : values_(values.data(), values.size()), on_device_(true) {}
  // NOLINTEND(google-explicit-constructor,bugprone-forwarding-reference-overload)

  [[nodiscard]] T* data() const { return values_.data(); }
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] bool on_device() const { return on_device_; }

 private:
  std::span<T> values_;
  bool on_device_ = false;
};

struct CrowdOptions {
  /// An agent that opposers have held up for this many steps squeezes through them; 1 to 255, or 0 for never. Without
  /// squeezes, two streams can block a door for good.
  int squeeze_after = 60;
  /// `step` first repairs each stale field that an agent follows. Turn it off to choose the moment yourself.
  bool repair_fields = true;
};

/// Selects agents. Each member that is set must match.
struct AgentFilter {
  std::optional<int> team{};
  std::optional<AgentStatus> status{};
  std::optional<bool> flying{};
};

/// The answers to a batch of questions: those of question i are `ids[starts[i]]` up to `ids[starts[i + 1]]`.
struct AgentLists {
  std::vector<std::uint32_t> starts;
  std::vector<AgentId> ids;
};

/// Moves up to `kMaxCount` agents over the ground of one cost map. The same calls give the same bits on every device.
///
/// Every call but `step` checks its arrays first, and so blocks until the device is done. If it throws, nothing has
/// changed. An id that is not in the crowd is an error, and so is an id given twice to a call that changes agents.
class WARFIELD_API CrowdSimulator {
 public:
  using Ids = AnySpan<const AgentId>;

  /// The crowd keeps the costs alive, and follows their changes. It reads only their walls.
  explicit CrowdSimulator(const CostMap& costs, const CrowdOptions& options = {});
  CrowdSimulator(const CrowdSimulator&) = delete;
  CrowdSimulator& operator=(const CrowdSimulator&) = delete;
  CrowdSimulator(CrowdSimulator&&) noexcept = default;
  CrowdSimulator& operator=(CrowdSimulator&&) noexcept = default;
  ~CrowdSimulator() = default;

  /// Adds idle agents, and returns their ids, which are consecutive. At the next step, one in a wall is put outside,
  /// and several on one point are spread round it.
  std::vector<AgentId> add(AnySpan<const Agent> agents);
  void remove(Ids ids);
  /// Replaces all that `add` was given, with a record for each id. The agents keep their orders.
  void update(Ids ids, AnySpan<const Agent> agents);

  // An order replaces the last one. `points` and `velocities` have one element for each id, or one for all.

  /// Follows a solved field of the same terrain, through its links. The crowd keeps the field alive, and its agents
  /// follow it to new goals if it is solved again.
  void follow(Ids ids, const FlowField& field);
  /// Follows a copy of a path, which has at least one cell.
  void follow(Ids ids, const Path& path);
  /// Heads straight for a point on the map. It steps round agents, but finds no way round walls.
  void go_to(Ids ids, AnySpan<const Vec2> points);
  /// Keeps as close to a velocity, in cells a step, as the top speed, walls and other agents allow.
  void drive(Ids ids, AnySpan<const Vec2> velocities);
  /// Makes agents idle: they stand, but step aside for others.
  void stop(Ids ids);
  /// Makes agents stand at once, and give way to nobody.
  void hold(Ids ids);

  void step(int steps = 1);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::uint64_t steps() const;  ///< How many it has taken.
  /// In rising order.
  [[nodiscard]] std::vector<AgentId> ids(const AgentFilter& filter = {}) const;

  // Each of these gives one element for each id.

  [[nodiscard]] std::vector<Vec2> positions(Ids ids) const;
  void positions(Ids ids, AnySpan<Vec2> out) const;
  [[nodiscard]] std::vector<Vec2> velocities(Ids ids) const;
  void velocities(Ids ids, AnySpan<Vec2> out) const;
  [[nodiscard]] std::vector<AgentStatus> statuses(Ids ids) const;
  void statuses(Ids ids, AnySpan<AgentStatus> out) const;
  [[nodiscard]] std::vector<Agent> agents(Ids ids) const;
  void agents(Ids ids, AnySpan<Agent> out) const;

  /// For each point on the map, the agents whose centres are at most `radius` cells from it, by rising id. The radius
  /// is 0 to `kMaxSide`, and all lists together hold at most `kMaxCount` ids.
  [[nodiscard]] AgentLists within(AnySpan<const Vec2> points, float radius, const AgentFilter& filter = {}) const;

  /// A copy of `like` on the cell of each agent, for `SourceLayer::spread`. The array stays on the device, and is valid
  /// until the next call of `sources`.
  [[nodiscard]] DeviceSpan<const Source> sources(const Source& like, const AgentFilter& filter = {});

  /// Covers every agent and its order, and the count of steps. It leaves out the ids, so it does not depend on the
  /// order in which agents were added.
  [[nodiscard]] std::uint64_t hash() const;

  /// The agents, their ids and orders, and the options, as bytes. The costs and the fields are not in them.
  [[nodiscard]] std::string save() const;
  /// The fields that agents follow, in the order in which `follow` first got them.
  [[nodiscard]] std::vector<std::shared_ptr<const FlowField>> fields() const;
  /// Goes on exactly as the saved crowd would, on any device. `fields` take the places of its `fields()`. They are
  /// matched by their goals, kind and mover's size, and otherwise by their order, and may include others. Throws if the
  /// bytes are damaged, the map's size differs, or a field is missing.
  static CrowdSimulator restore(const CostMap& costs, std::string_view bytes,
                                std::span<const std::reference_wrapper<const FlowField>> fields = {});

 private:
  friend struct detail::Access;
  std::shared_ptr<detail::CrowdState> state_;
};

}  // namespace wf
