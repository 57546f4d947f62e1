// Many battles of one scenario, stepped in one call, for training agents. docs/environments.md describes the episodes.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "warfield/battle.hpp"

namespace wf {

namespace detail {
class EnvironmentState;
}

/// What an agent gets in a step. Each is -10000 to 10000, and is rounded to a millionth.
struct Rewards {
  double damage_dealt = 0.01;  ///< For each point.
  double damage_taken = 0;     ///< For each point. Give a penalty as a negative number.
  double kill = 1;             ///< For a fatal blow.
  double death = -1;
  double step = 0;  ///< For each step that it begins alive.
  double win = 1;   ///< When the battle is decided, for each agent that began that step alive. A draw gives neither.
  double loss = -1;
};

struct EnvironmentOptions {
  int battles = 1;  ///< 1 to 65536, with at most `kMaxCount` agents in all.
  /// The factions whose units are agents. By default the scenario's players, or all if it has none. The AI plays the
  /// others as the scenario says.
  std::vector<int> factions{};
  WindowOptions window{};
  Rewards rewards{};
  int max_ticks = 1000;    ///< An episode is truncated after this many; 0 for never.
  int ticks_per_step = 1;  ///< An action is repeated for this many ticks; 1 to 1000.
  int scatter = 0;         ///< Each episode moves the armies' units by up to this many cells each way; 0 to 255.
  bool record = false;     ///< Each battle records its episode, for `Battle::save_replay`.
};

/// How the present episode of a battle stands.
struct Episode {
  std::uint64_t seed = 0;  ///< A reset with this seed starts the same episode in battle 0.
  std::int64_t ticks = 0;
  bool over = false;     ///< It is decided or truncated, or every agent has fallen. The next step starts another.
  int winner = -1;       ///< As `Battle::winner`, or -1.
  bool decided = false;  ///< With no winner, it is a draw.

  friend bool operator==(const Episode&, const Episode&) = default;
};

/// Where a step writes its results, by battle and then by agent. An array that is empty is left out.
template <template <class> class Span>
struct BasicStepArrays {
  template <class T>
  static Span<T> none() {
    return Span<T>(static_cast<T*>(nullptr), std::size_t{0});
  }

  Span<std::uint8_t> windows =
      none<std::uint8_t>();  ///< `WindowOptions::bytes` for each agent, as `Battle::observe` writes.
  Span<std::uint8_t> masks = none<std::uint8_t>();       ///< `kUnitActions` for each, as `Battle::action_masks` writes.
  Span<UnitDetails> details = none<UnitDetails>();       ///< One for each agent, as are the rest.
  Span<float> rewards = none<float>();                   ///< 0 after a reset.
  Span<std::uint8_t> terminated = none<std::uint8_t>();  ///< 1 if it has fallen, at any time, or its battle is decided.
  Span<std::uint8_t> truncated = none<std::uint8_t>();   ///< 1 if it is not terminated, but time is up.
};

template <class T>
using HostSpan = std::span<T>;
using StepArrays = BasicStepArrays<HostSpan>;
using DeviceStepArrays = BasicStepArrays<DeviceSpan>;

/// A seed and the actions give the same bytes on every device and any number of threads. On the CPU the battles are
/// shared out among the device's threads. On a GPU they take turns, which suits large battles.
class WARFIELD_API Environment {
 public:
  /// It starts as after a reset with the scenario's seed.
  Environment(const Device& device, const Scenario& scenario, const EnvironmentOptions& options = {});
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;
  Environment(Environment&&) noexcept = default;
  Environment& operator=(Environment&&) noexcept = default;
  ~Environment() = default;

  /// With the factions filled in.
  [[nodiscard]] const EnvironmentOptions& options() const;
  /// The agents of each battle, by rising id: the units that their factions start with.
  [[nodiscard]] std::span<const UnitId> agents() const;
  [[nodiscard]] std::span<const int> agent_factions() const;

  /// Starts an episode in every battle. Battle i gets `seed` + i, and each episode's seed decides that of the next.
  /// Without a seed each battle goes on to its next episode, unless no call has shown its present one.
  void reset(std::optional<std::uint64_t> seed, const StepArrays& out);
  void reset(std::optional<std::uint64_t> seed, const DeviceStepArrays& out);

  /// Takes an action for each agent of each battle. A battle whose episode is over ignores them, and starts the next.
  /// If a number is no action, it throws and nothing has changed. Blocks until the device is done.
  void step(std::span<const UnitAction> actions, const StepArrays& out);
  void step(DeviceSpan<const UnitAction> actions, const DeviceStepArrays& out);

  [[nodiscard]] std::vector<Episode> episodes() const;  ///< By battle.
  /// The reference stays valid, and follows the battle into its next episodes. Do not use it during a step or a reset.
  [[nodiscard]] const Battle& battle(int index) const;

 private:
  std::shared_ptr<detail::EnvironmentState> state_;
};

}  // namespace wf
