#pragma once

#include "scene.hpp"

namespace wf::view {

/// Everything that belongs to the simulation's thread: the battle, the controls, the pace, and making scenes.
class Session {
 public:
  /// `options` are for the device that it may be switched to.
  Session(Playback playback, DeviceOptions options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  [[nodiscard]] Playback& playback() { return playback_; }
  [[nodiscard]] BattleInfo info() const;
  [[nodiscard]] Scene capture(const ViewRequest& request);

  /// Says what will be shown, as `capture` does. A forecast needs the ticks between scenes too.
  void set_overlay(Overlay overlay, int faction) {
    forecast_for_ = overlay == Overlay::forecast ? std::optional(faction) : std::nullopt;
  }

  /// When the next tick is due, if one is.
  [[nodiscard]] std::optional<Clock::time_point> next_tick() const;
  void step();

  [[nodiscard]] bool paused() const { return paused_; }
  void pause(bool paused) { paused_ = paused; }
  /// The slowest of `kSpeeds` that is at least so fast.
  void set_speed(int ticks_per_second);
  void change_speed(int notches);

  // What goes wrong in these becomes a notice, and the battle goes on.
  void handle(const ControlEvent& event);
  void save(const std::filesystem::path& file);
  void switch_backend();

 private:
  void notify(std::string notice);
  /// Counts the factions and redraws the minimap, if that is worth its time now.
  void refresh_summary();
  [[nodiscard]] UnitDetails details_of(UnitId id) const;
  [[nodiscard]] CellDetails details_of(Cell cell) const;

  Playback playback_;
  Controls controls_{playback_};
  DerivedLayers derived_layers_;
  std::optional<int> forecast_for_;
  DeviceOptions options_;
  Grid<Cost> base_map_;  ///< The map that the backdrop shows.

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
