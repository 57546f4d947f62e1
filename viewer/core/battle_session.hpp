#pragma once

#include "session.hpp"

namespace wf::view {

/// A battle, live or replayed.
class BattleSession final : public Session {
 public:
  /// `options` are used to open the device when the back end is switched.
  BattleSession(Playback playback, DeviceOptions options, SightGround ground = {});

  [[nodiscard]] Playback& playback() { return playback_; }
  [[nodiscard]] SessionInfo info() const override;
  [[nodiscard]] Scene capture(const ViewRequest& request) override;

  /// Empty if the battle is paused or over, and no seek is under way.
  [[nodiscard]] std::optional<Clock::time_point> next_tick() const override;
  void step() override;
  [[nodiscard]] std::int64_t tick() const override { return playback_.battle().tick(); }

  void handle(const ControlEvent& event) override;
  void save(const std::filesystem::path& file) override;
  void switch_backend() override;
  void set_overlay(Overlay overlay, int faction) override { layers_.watch(overlay, faction); }
  /// It is put off until the next `step`, so that of many seeks in a row only the last takes time.
  void seek(std::int64_t tick) override { wanted_seek_ = tick; }

 private:
  [[nodiscard]] bool over() const override { return playback_.over(); }
  [[nodiscard]] bool seeking() const { return wanted_seek_ || playback_.seeking(); }
  void seek_on();
  void run_tick();
  void restart(bool other_luck);
  /// Updates the factions' totals, the history, the timeline and the minimap if they are stale. While the battle runs,
  /// this is throttled by `kSummaryTimeShare`.
  void refresh_summary();

  Playback playback_;
  Controls controls_{playback_};
  BattleLayers layers_;
  DeviceOptions options_;
  std::optional<std::int64_t> wanted_seek_;

  StageTimes times_;
  int ticks_timed_ = 0;
  std::optional<Refusal> last_refusal_;

  bool summary_stale_ = true;
  Clock::time_point next_summary_at_;
  std::optional<int> fog_of_;  ///< The faction whose fog the minimap has.
  std::vector<FactionStatus> factions_;
  std::vector<KindTally> tallies_;
  std::vector<KindAccount> accounts_;
  std::shared_ptr<const TintImage> minimap_;
  std::shared_ptr<const std::vector<TimelineMark>> marks_;
  History history_;
};

}  // namespace wf::view
