#include "app.hpp"

#include "layout.hpp"
#include "warfield/error.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

using namespace layout;

constexpr float kCloseZoom = 7;  // Pixels per cell, from which units are drawn as sprites.
constexpr float kBlockPixels = 1.25F;
constexpr float kArrowPixels = 22;
/// Frames per second. A software renderer competes with the simulation for the CPU, so it draws less often.
constexpr double kFramesOnCpu = 30;
constexpr double kFramesOnGpu = 240;

SessionInfo info_of(Runner& runner) {
  SessionInfo info;
  runner.call([&](const Session& session) { info = session.info(); });
  return info;
}

std::string title_of(const Scene& scene) {
  constexpr const char* kModes[] = {"", ", unit", ", cell", ", group", ", summoning", ", walls"};
  return fmt::format("warfield: {}{}",
                     !scene.outcome.empty() ? scene.outcome
                     : scene.paused         ? fmt::format("paused at {} {}", name_of_tick(scene), scene.tick)
                                            : "running",
                     kModes[scene.mode.index()]);
}

void draw_panels(Frame& frame) {
  draw_top_bar(frame);
  if (frame.info.crowd) {
    draw_crowd_panel(frame);
    draw_brush_bar(frame);
  } else {
    draw_overlay_panel(frame);
    draw_faction_panel(frame);
    draw_inspector(frame);
    draw_summon_bar(frame);
  }
}

}  // namespace

App::App(Window& window, Runner& runner, const StartOptions& options)
    : window_(window),
      runner_(runner),
      info_(info_of(runner)),
      first_view_(options.view),
      settings_{.overlay = options.overlay, .save_file = options.save_file} {
  info_.terrain = {};
  if (!options.faction.empty()) {
    const auto found = std::ranges::find(info_.factions, options.faction, &Faction::name);
    if (found == info_.factions.end())
      throw Error(fmt::format("--faction is {:?}, but the battle has none of that name", options.faction));
    settings_.faction = static_cast<int>(found - info_.factions.begin());
  }
  for (const Faction& faction : info_.factions) window_.add_glyphs(faction.name);
  for (const UnitKind& kind : info_.kinds) window_.add_glyphs(kind.name);
  window_.add_glyphs(options.save_file.string());
  runner.call([this](Session& session) { session.set_overlay(settings_.overlay, settings_.faction); });
}

void App::place_camera() {
  const float scale = settings_.panels ? window_.scale() : 0;
  bool cards = info_.crowd;
  for (std::size_t faction = 0; faction < info_.factions.size(); ++faction) {
    cards = cards || (info_.commandable[faction] && info_.factions[faction].budget.limit > 0);
  }
  const Point before = Point{info_.crowd ? kGap : kLeftSide + 2 * kGap, kTopBar + kGap} * scale;
  const Point after = Point{kRightSide + 2 * kGap, cards ? kCardHeight + 2 * kPadding + 2 * kGap : kGap} * scale;
  const Point free = window_.size() - before - after;
  const bool cramped = free.x < window_.size().x / 4 || free.y < window_.size().y / 4;
  camera_.set_window(window_.size(), cramped ? Point{} : before, cramped ? window_.size() : free);
}

ViewRequest App::request() const {
  const SampleGrid grid = camera_.visible_grid(kBlockPixels * window_.scale());
  return {.grid = grid,
          .arrows = camera_.visible_grid(kArrowPixels * window_.scale()),
          .close_up = camera_.zoom() >= kCloseZoom * window_.scale(),
          .fine = camera_.zoom() * static_cast<float>(grid.stride) < 3.5F * window_.scale(),
          .overlay = settings_.overlay,
          .faction = settings_.faction,
          .hover = hover_};
}

void App::show(std::shared_ptr<const Scene> scene) {
  if (scene == scene_) return;
  scene_ = std::move(scene);
  map_pass_.upload(*scene_);
}

void App::wait_for_scene() {
  const ViewRequest wanted = request();
  std::shared_ptr<const Scene> scene;
  runner_.call([&](Session& session) { scene = std::make_shared<const Scene>(session.capture(wanted)); });
  show(std::move(scene));
}

void App::open() {
  if (scene_) return;
  window_.show();
  std::ignore = window_.poll_events(0);
  window_.begin_frame();  // This reads the screen's scale.
  window_.draw_panels();
  place_camera();
  if (first_view_) camera_.look_at(first_view_->first, first_view_->second * window_.scale());
  camera_.snap_to_target();
  wait_for_scene();
}

void App::draw(const std::vector<InputEvent>& events, float seconds) {
  window_.begin_frame();
  place_camera();
  camera_.advance(seconds);
  const bool running = !scene_->paused && !scene_->over;
  const double phase = running ? std::min(seconds_since(scene_->ticked_at) / scene_->tick_seconds, 1.0) : 0.6;
  Frame frame{info_, *scene_, map_pass_, camera_, settings_, runner_, window_.scale(), static_cast<float>(phase)};
  if (settings_.panels) draw_panels(frame);
  if (settings_.help) draw_help(frame);
  draw_notices(frame);

  for (const InputEvent& event : events) input_.handle(frame, event);
  Input::pan_with_keys(window_, frame, seconds);
  hover_ = std::holds_alternative<Idle>(scene_->mode) ? std::nullopt : input_.hover(frame);

  map_pass_.draw(camera_);
  unit_pass_.draw(info_.crowd ? agent_sprites_of(frame) : sprites_of(frame), camera_.window());
  if (info_.crowd) draw_goals(frame);
  draw_marks(frame);
  input_.draw(frame);
  window_.draw_panels();
  unit_pass_.draw(frame.icons, camera_.window());
}

std::optional<double> App::frame(bool wait_for_gl) {
  const double period = window_.minimised() ? 0.1 : 1 / (window_.drawn_by_cpu() ? kFramesOnCpu : kFramesOnGpu);
  const std::vector<InputEvent> events = window_.poll_events(period - seconds_since(frame_began_));
  const auto seconds = static_cast<float>(std::min(seconds_since(frame_began_), 0.25));
  frame_began_ = Clock::now();
  if (window_.minimised()) return std::nullopt;

  if (std::shared_ptr<const Scene> newest = runner_.exchange(request())) show(std::move(newest));
  draw(events, seconds);
  window_.present();
  if (wait_for_gl) glFinish();
  window_.set_title(title_of(*scene_));
  return seconds_since(frame_began_);
}

Grid<Colour> App::screenshot() {
  open();
  wait_for_scene();
  // Dear ImGui sizes a panel in one frame and positions it in the next.
  for (int frame = 0; frame < 3; ++frame) draw({}, 1);
  return window_.read_pixels();
}

}  // namespace wf::view
