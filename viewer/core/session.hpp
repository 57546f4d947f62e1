#pragma once

#include "scene.hpp"

namespace wf::view {

/// The state that the simulation's thread owns: a battle or a crowd, its controls and the tick rate. It also captures
/// the scenes.
class Session {
 public:
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  [[nodiscard]] virtual SessionInfo info() const = 0;
  [[nodiscard]] virtual Scene capture(const ViewRequest& request) = 0;

  /// When the next tick is due; empty if there is none to run.
  [[nodiscard]] virtual std::optional<Clock::time_point> next_tick() const;
  virtual void step() = 0;
  [[nodiscard]] virtual std::int64_t tick() const = 0;
  /// From now on only `step_while_due` runs ticks, so that a film can have a frame of each one that it wants.
  void take_over_ticks() { ticks_taken_over_ = true; }
  void step_while_due(int most);

  [[nodiscard]] bool paused() const { return paused_; }
  void pause(bool paused);
  /// Selects the slowest of `kSpeeds` that is at least this fast.
  void set_speed(int ticks_per_second);
  void change_speed(int notches);
  /// Shows a line on the screen for a few seconds.
  void notify(std::string notice);

  // These report a failure as a notice on the screen, and the simulation continues.
  virtual void handle(const ControlEvent& event) = 0;
  virtual void save(const std::filesystem::path& /*file*/) { notify("Only a battle can be saved"); }
  virtual void switch_backend() { notify("Only a battle can switch its back end"); }

  /// Tells the session which overlay is shown; `capture` does this too. The forecast and sight overlays need it,
  /// because each also observes ticks between scenes.
  virtual void set_overlay(Overlay /*overlay*/, int /*faction*/) {}
  /// Starts a seek, if this is a battle.
  virtual void seek(std::int64_t /*tick*/) {}

 protected:
  static constexpr int kMinimapSide = 220;

  explicit Session(Ground ground) : ground_(std::move(ground)) {}

  [[nodiscard]] virtual bool over() const { return false; }

  /// Call these before and after each tick. `seconds` is what a tick has lately taken.
  void begin_tick();
  void end_tick(double seconds);
  [[nodiscard]] Clock::time_point ticked_at() const { return ticked_at_; }

  [[nodiscard]] const Ground& ground() const { return ground_; }
  [[nodiscard]] static SampleGrid minimap_grid(Size map);
  /// A scene with the request, the notice and the tick rate filled in.
  [[nodiscard]] Scene blank_scene(const ViewRequest& request) const;

 private:
  Ground ground_;

  bool ticks_taken_over_ = false;
  RateMeter meter_;
  bool paused_ = true;
  std::size_t speed_ = 0;
  Clock::time_point ticked_at_ = Clock::now();
  Clock::time_point due_at_ = ticked_at_;
  double tick_seconds_ = 1;
  double work_seconds_ = 0;
  int ticks_averaged_ = 0;

  std::string notice_;
  Clock::time_point noticed_at_;
};

}  // namespace wf::view
