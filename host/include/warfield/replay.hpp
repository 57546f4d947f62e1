#pragma once

#include "warfield/battle.hpp"

namespace wf {

namespace detail {
struct ReplayState;
}

enum class BattleFile : std::uint8_t { other, save, replay };

/// What a file's first bytes say that it is. Throws if it cannot be read.
WARFIELD_API BattleFile identify_battle_file(const std::filesystem::path& file);

/// Plays a file from `Battle::save_replay`: it fights the battle again from its start, gives the recorded orders, and
/// compares each tick's hash with the recorded one.
class WARFIELD_API Replay {
 public:
  /// Throws if the file is damaged.
  Replay(const Device& device, const std::filesystem::path& file);
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  Replay(Replay&&) noexcept = default;
  Replay& operator=(Replay&&) noexcept = default;
  ~Replay() = default;

  [[nodiscard]] std::int64_t first_tick() const;
  [[nodiscard]] std::int64_t last_tick() const;

  /// Runs that many more ticks, or to the end, or to the first tick whose hash differs.
  void run(int ticks = 1);
  /// Resumes from an earlier `battle().save()`, on any device. Keep a few of those to seek quickly. No
  /// other call on the replay or its battle may be running.
  void resume(const Device& device, std::string_view save);

  [[nodiscard]] bool finished() const;
  [[nodiscard]] std::optional<std::int64_t> diverged_at() const;

  /// The battle at the current tick of the replay, with that tick's orders already given.
  [[nodiscard]] const Battle& battle() const;

 private:
  std::shared_ptr<detail::ReplayState> state_;
};

}  // namespace wf
