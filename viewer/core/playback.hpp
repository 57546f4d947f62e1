#pragma once

#include <map>
#include <variant>

#include "warfield/replay.hpp"

namespace wf::view {

/// The battle being shown: either a live one that takes orders, or a replay that can seek in both directions.
class Playback {
 public:
  explicit Playback(Battle battle) : source_(std::move(battle)) {}
  explicit Playback(Replay replay);

  [[nodiscard]] const Battle& battle() const;
  /// Null for a live battle.
  [[nodiscard]] const Replay* replay() const { return std::get_if<Replay>(&source_); }

  [[nodiscard]] bool over() const { return replay() != nullptr ? replay()->finished() : battle().decided(); }
  void step();

  /// Starts a seek in a replay. It restores the last checkpoint at or before `tick`, unless stepping on from the
  /// current tick is shorter. The caller then calls `step` while `seeking` is true, so a long seek can be abandoned.
  void seek(std::int64_t tick);
  [[nodiscard]] bool seeking() const { return battle().tick() < seek_target_ && !over(); }

  /// Whether it is a live battle in which a faction waits for a person's orders.
  [[nodiscard]] bool has_player() const;
  /// Whether the user may command a faction: the player's factions, or all if the AI controls all; none in a replay.
  [[nodiscard]] bool can_command(int faction) const;
  /// As `Battle::order` and `Battle::check`, except that a replay refuses every order.
  std::optional<std::string> order(const Order& order);
  [[nodiscard]] std::optional<std::string> check(const Order& order) const;

  void move_to(const Device& device);

 private:
  std::variant<Battle, Replay> source_;
  std::map<std::int64_t, std::string> checkpoints_;  ///< Saves, by tick.
  std::int64_t seek_target_ = 0;
};

}  // namespace wf::view
