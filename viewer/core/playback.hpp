#pragma once

#include <functional>
#include <variant>

#include "checkpoints.hpp"
#include "warfield/replay.hpp"

namespace wf::view {

/// An order from the user, to units or to a regiment.
struct GivenOrder {
  std::int64_t tick;
  int faction;
  std::variant<Order, RegimentOrder> order;
};

/// The battle being shown: a live one that takes orders, or a replay. Both can seek either way. A live battle that has
/// gone back goes on as it did before, with the same orders, until it gets a new one. That drops all that came later.
class Playback {
 public:
  /// With a `recorder`, it is ready for `save_replay`. That is called before a restart drops the battle so far.
  explicit Playback(Battle battle, std::function<void(const Playback&)> recorder = {});
  explicit Playback(Replay replay);

  [[nodiscard]] const Battle& battle() const;
  /// Null for a live battle.
  [[nodiscard]] const Replay* replay() const { return std::get_if<Replay>(&source_); }

  [[nodiscard]] bool over() const { return replay() != nullptr ? replay()->finished() : battle().decided(); }
  void step();

  [[nodiscard]] std::int64_t first_tick() const { return checkpoints_.first_tick(); }
  /// The latest tick that it has been at.
  [[nodiscard]] std::int64_t newest_tick() const { return newest_tick_; }
  /// The tick at which it ends, once that is known.
  [[nodiscard]] std::optional<std::int64_t> last_tick() const { return last_tick_; }

  /// Starts a seek. It restores the last checkpoint at or before `tick`, unless stepping on from the current tick is
  /// shorter. The caller then calls `step` while `seeking` is true, so a long seek can be abandoned.
  void seek(std::int64_t tick);
  [[nodiscard]] bool seeking() const { return battle().tick() < seek_target_ && !over(); }
  [[nodiscard]] std::int64_t seek_target() const { return seek_target_; }
  /// Goes back to the first tick. A live battle forgets its orders, and with `other_luck` gets another seed.
  void restart(bool other_luck);

  /// Whether it is a live battle in which a faction waits for a person's orders.
  [[nodiscard]] bool has_player() const;
  /// Whether the user may command a faction: the player's factions, or all if the AI controls all; none in a replay.
  [[nodiscard]] bool can_command(int faction) const;
  /// As `Battle::order` and `Battle::check`, except that a replay refuses every order.
  std::optional<std::string> order(const Order& order) { return give({battle().tick(), order.faction, order}); }
  std::optional<std::string> order(int faction, const RegimentOrder& order) {
    return give({battle().tick(), faction, order});
  }
  [[nodiscard]] std::optional<std::string> check(const Order& order) const;
  [[nodiscard]] const std::vector<GivenOrder>& orders() const { return orders_; }

  void move_to(const Device& device);
  /// Writes a live battle from its first tick to its newest. If it has ever gone back, it is fought again for that.
  void save_replay(const std::filesystem::path& file) const;

 private:
  void begin();
  void add_checkpoint();
  std::optional<std::string> give(const GivenOrder& given);
  /// Gives a battle the orders that were given at its tick.
  void repeat_orders(Battle& battle) const;

  std::variant<Battle, Replay> source_;
  std::function<void(const Playback&)> recorder_;
  bool restored_ = false;           ///< A restored battle has lost its recording.
  std::vector<GivenOrder> orders_;  ///< By tick.
  Checkpoints checkpoints_;         ///< Those of a live battle are from before their ticks' orders.
  double save_seconds_ = 0;
  double seconds_since_checkpoint_ = 0;      ///< What seeking from there would take.
  bool rewritten_since_checkpoint_ = false;  ///< An order was given in the past, so that time is not known.
  std::int64_t newest_tick_ = 0;
  std::optional<std::int64_t> last_tick_;
  std::int64_t seek_target_ = 0;
};

}  // namespace wf::view
