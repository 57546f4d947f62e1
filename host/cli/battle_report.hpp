#pragma once

#include "battle_pictures.hpp"
#include "command.hpp"
#include "pacing.hpp"
#include "report.hpp"

namespace wf::cli {

/// What `battle` and `replay` write and say about a battle.
class BattleReport {
 public:
  void declare(Flags& flags);

  /// Call this before the battle is made.
  void open() { pictures_.open(); }
  /// Has the run note what the outputs need of each tick.
  Pacing::Run watched(Pacing::Run run);
  void finish(const Battle& battle, bool interrupted, Report& report);

 private:
  void write_tables(const Battle& battle) const;
  [[nodiscard]] std::optional<Unit> explained(const Battle& battle) const;

  BattlePictures pictures_;
  std::filesystem::path stats_;
  std::filesystem::path roster_;
  std::filesystem::path regiments_;
  std::filesystem::path events_;
  int explain_ = -1;
  std::string stats_rows_;
};

}  // namespace wf::cli
