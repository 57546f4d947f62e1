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

  void handle(const ControlEvent& event) override;
  void save(const std::filesystem::path& file) override;
  void switch_backend() override;
  void set_overlay(Overlay overlay, int faction) override {
    forecast_for_ = overlay == Overlay::forecast ? std::optional(faction) : std::nullopt;
    sight_for_ = overlay == Overlay::sight ? std::optional(faction) : std::nullopt;
  }
  void seek(std::int64_t tick) override { playback_.seek(tick); }

 private:
  /// Updates the factions' totals, the history and the minimap if they are stale. While the battle runs, this is
  /// throttled by `kSummaryTimeShare`.
  void refresh_summary();
  [[nodiscard]] UnitDetails details_of(UnitId id) const;
  [[nodiscard]] CellDetails details_of(Cell cell) const;

  Playback playback_;
  Controls controls_{playback_};
  DerivedLayers derived_layers_;
  std::optional<int> forecast_for_;
  DeviceOptions options_;
  FactionSight sight_;
  std::optional<int> sight_for_;

  StageTimes times_;
  int ticks_timed_ = 0;
  std::optional<Refusal> last_refusal_;

  bool summary_stale_ = true;
  Clock::time_point next_summary_at_;
  std::vector<FactionStatus> factions_;
  std::shared_ptr<const TintImage> minimap_;
  History history_;
};

}  // namespace wf::view
