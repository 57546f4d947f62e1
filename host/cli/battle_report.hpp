#pragma once

#include "command.hpp"
#include "pacing.hpp"
#include "report.hpp"

namespace wf::cli {

/// What `battle` and `replay` write and say about a battle.
class BattleReport {
 public:
  void declare(Flags& flags);

  /// For `Pacing::Run::after_tick`; empty if nothing has to be noted.
  std::function<void()> watcher(const Battle& battle);
  void finish(const Battle& battle, bool interrupted, Report& report) const;

 private:
  void write_tables(const Battle& battle) const;
  void draw(const Battle& battle) const;
  [[nodiscard]] std::optional<Unit> explained(const Battle& battle) const;

  std::filesystem::path png_;
  std::filesystem::path stats_;
  std::filesystem::path roster_;
  std::filesystem::path regiments_;
  std::filesystem::path events_;
  int explain_ = -1;
  std::string stats_rows_;
};

}  // namespace wf::cli
