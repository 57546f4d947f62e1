#pragma once

#include "scene.hpp"

namespace wf::view {

/// The state that the simulation's thread owns: the battle, the controls and the tick rate. It also captures the
/// scenes.
class Session {
 public:
  /// `options` are used to open the device when the back end is switched.
  Session(Playback playback, DeviceOptions options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  [[nodiscard]] Playback& playback() { return playback_; }
  [[nodiscard]] BattleInfo info() const;
  [[nodiscard]] Scene capture(const ViewRequest& request);

  /// Tells the session which overlay is shown; `capture` does this too. The forecast overlay needs it, because it also
  /// observes ticks between scenes.
  void set_overlay(Overlay overlay, int faction) {
    forecast_for_ = overlay == Overlay::forecast ? std::optional(faction) : std::nullopt;
  }

  /// When the next tick is due; empty if the battle is paused or over, and no seek is under way.
  [[nodiscard]] std::optional<Clock::time_point> next_tick() const;
  void step();

  [[nodiscard]] bool paused() const { return paused_; }
  void pause(bool paused) { paused_ = paused; }
  /// Selects the slowest of `kSpeeds` that is at least this fast.
  void set_speed(int ticks_per_second);
  void change_speed(int notches);

  // These report a failure as a notice on the screen, and the battle continues.
  void handle(const ControlEvent& event);
  void save(const std::filesystem::path& file);
  void switch_backend();

 private:
  void notify(std::string notice);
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
  Grid<Cost> base_map_;  ///< The map that the terrain texture was made from.

  bool paused_ = true;
  std::size_t speed_ = 0;
  Clock::time_point ticked_at_ = Clock::now();
  Clock::time_point due_at_ = ticked_at_;
  double tick_seconds_ = 1;
  StageTimes times_;
  int ticks_timed_ = 0;

  std::string notice_;
  Clock::time_point noticed_at_;
  std::optional<Refusal> last_refusal_;

  bool summary_stale_ = true;
  Clock::time_point next_summary_at_;
  std::vector<FactionStatus> factions_;
  std::shared_ptr<const TintImage> minimap_;
  History history_;
};

}  // namespace wf::view
