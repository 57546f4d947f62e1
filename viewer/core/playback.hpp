#pragma once

#include <map>
#include <variant>

#include "warfield/replay.hpp"

namespace wf::view {

/// What is being shown: a battle that takes orders, or a replay that can be wound back and forth.
class Playback {
 public:
  explicit Playback(Battle battle) : source_(std::move(battle)) {}
  explicit Playback(Replay replay);

  [[nodiscard]] const Battle& battle() const;
  /// Null for a live battle.
  [[nodiscard]] const Replay* replay() const { return std::get_if<Replay>(&source_); }

  [[nodiscard]] bool over() const { return replay() != nullptr ? replay()->finished() : battle().decided(); }
  void step();

  /// Goes to the nearest bookmark before a replay's tick, if that is a gain. It is then `seeking` until enough steps
  /// have been made, so that a long way can be given up.
  void seek(std::int64_t tick);
  [[nodiscard]] bool seeking() const { return battle().tick() < seek_target_ && !over(); }

  /// Whether it is a live battle in which a faction waits for a person's orders.
  [[nodiscard]] bool has_player() const;
  /// The player's factions, or every one if all are the AI's; none in a replay.
  [[nodiscard]] bool can_command(int faction) const;
  /// As in `Battle`.
  std::optional<std::string> order(const Order& order);
  [[nodiscard]] std::optional<std::string> check(const Order& order) const;

  void move_to(const Device& device);

 private:
  std::variant<Battle, Replay> source_;
  std::map<std::int64_t, std::string> checkpoints_;  ///< Saves, by tick.
  std::int64_t seek_target_ = 0;
};

}  // namespace wf::view
