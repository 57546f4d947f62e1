#include "app.hpp"

#include "layout.hpp"
#include "warfield/error.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

using namespace layout;

constexpr float kCloseZoom = 7;  // Pixels a cell, from which on units have shapes.
constexpr float kBlockPixels = 1.25F;
constexpr float kArrowPixels = 22;
/// A renderer that runs on the CPU takes its time from the battle, so it draws less often.
constexpr double kFramesOnCpu = 30;
constexpr double kFramesOnGpu = 240;

Backdrop backdrop_of(Runner& runner) {
  Backdrop backdrop;
  runner.call([&](const Session& session) { backdrop = session.backdrop(); });
  return backdrop;
}

std::string title_of(const Scene& scene) {
  constexpr const char* kModes[] = {"", ", unit", ", cell", ", group", ", summoning", ", walls"};
  return fmt::format("warfield: {}{}",
                     !scene.outcome.empty() ? scene.outcome
                     : scene.paused         ? fmt::format("paused at tick {}", scene.tick)
                                            : "running",
                     kModes[scene.mode.index()]);
}

}  // namespace

App::App(Window& window, Runner& runner, const Look& look)
    : window_(window),
      runner_(runner),
      backdrop_(backdrop_of(runner)),
      first_view_(look.view),
      choices_{.overlay = look.overlay, .save_file = look.save_file} {
  backdrop_.terrain = {};
  if (!look.faction.empty()) {
    const auto found = std::ranges::find(backdrop_.factions, look.faction, &Faction::name);
    if (found == backdrop_.factions.end())
      throw Error(fmt::format("--faction is {:?}, but the battle has none of that name", look.faction));
    choices_.faction = static_cast<int>(found - backdrop_.factions.begin());
  }
  for (const Faction& faction : backdrop_.factions) window_.need_letters(faction.name);
  for (const UnitKind& kind : backdrop_.kinds) window_.need_letters(kind.name);
  window_.need_letters(look.save_file.string());
  runner.call([this](Session& session) { session.expect(choices_.overlay, choices_.faction); });
}

void App::place_camera() {
  const float scale = choices_.panels ? window_.scale() : 0;
  bool cards = false;
  for (std::size_t faction = 0; faction < backdrop_.factions.size(); ++faction) {
    cards = cards || (backdrop_.commanded[faction] && backdrop_.factions[faction].budget.limit > 0);
  }
  const Point before = Point{kLeftSide + 2 * kGap, kTopBar + kGap} * scale;
  const Point after = Point{kRightSide + 2 * kGap, cards ? kCardHeight + 2 * kPadding + 2 * kGap : kGap} * scale;
  const Point free = window_.size() - before - after;
  const bool cramped = free.x < window_.size().x / 4 || free.y < window_.size().y / 4;
  camera_.set_window(window_.size(), cramped ? Point{} : before, cramped ? window_.size() : free);
}

Wish App::wish() const {
  const SampleGrid lens = camera_.lens(kBlockPixels * window_.scale());
  return {.lens = lens,
          .arrows = camera_.lens(kArrowPixels * window_.scale()),
          .close = camera_.zoom() >= kCloseZoom * window_.scale(),
          .fine = camera_.zoom() * static_cast<float>(lens.stride) < 3.5F * window_.scale(),
          .overlay = choices_.overlay,
          .faction = choices_.faction,
          .hover = hover_};
}

void App::show(std::shared_ptr<const Scene> scene) {
  if (scene == scene_) return;
  scene_ = std::move(scene);
  map_pass_.take(*scene_);
}

void App::wait_for_scene() {
  const Wish wanted = wish();
  std::shared_ptr<const Scene> scene;
  runner_.call([&](Session& session) { scene = std::make_shared<const Scene>(session.capture(wanted)); });
  show(std::move(scene));
}

void App::open() {
  if (scene_) return;
  window_.show();
  std::ignore = window_.happenings(0);
  window_.begin_frame();  // Which learns the screen's scale.
  window_.draw_panels();
  place_camera();
  if (first_view_) camera_.look_at(first_view_->first, first_view_->second * window_.scale());
  camera_.arrive();
  wait_for_scene();
}

void App::draw(const std::vector<Happening>& happenings, float seconds) {
  window_.begin_frame();
  place_camera();
  camera_.advance(seconds);
  const bool running = !scene_->paused && !scene_->over;
  const double phase = running ? std::min(seconds_since(scene_->ticked_at) / scene_->tick_seconds, 1.0) : 0.6;
  Frame frame{backdrop_, *scene_, map_pass_, camera_, choices_, runner_, window_.scale(), static_cast<float>(phase)};
  if (choices_.panels) {
    draw_top_bar(frame);
    draw_overlay_panel(frame);
    draw_faction_panel(frame);
    draw_inspector(frame);
    draw_summon_bar(frame);
  }
  if (choices_.help) draw_help(frame);
  draw_notices(frame);

  for (const Happening& happening : happenings) input_.handle(frame, happening);
  Input::steer(window_, frame, seconds);
  hover_ = std::holds_alternative<Idle>(scene_->mode) ? std::nullopt : input_.hover(frame);

  map_pass_.draw(camera_);
  unit_pass_.draw(sprites_of(frame), camera_.window());
  draw_marks(frame);
  input_.draw(frame);
  window_.draw_panels();
  unit_pass_.draw(frame.icons, camera_.window());
}

std::optional<double> App::frame(bool to_the_end) {
  const double period = window_.minimised() ? 0.1 : 1 / (window_.drawn_by_cpu() ? kFramesOnCpu : kFramesOnGpu);
  const std::vector<Happening> happenings = window_.happenings(period - seconds_since(frame_began_));
  const auto seconds = static_cast<float>(std::min(seconds_since(frame_began_), 0.25));
  frame_began_ = Clock::now();
  if (window_.minimised()) return std::nullopt;

  if (std::shared_ptr<const Scene> newest = runner_.exchange(wish())) show(std::move(newest));
  draw(happenings, seconds);
  window_.present();
  if (to_the_end) glFinish();
  window_.set_title(title_of(*scene_));
  return seconds_since(frame_began_);
}

Grid<Colour> App::still() {
  open();
  wait_for_scene();
  // Panels find their sizes in one frame and their places in the next.
  for (int frame = 0; frame < 3; ++frame) draw({}, 1);
  return window_.read_pixels();
}

}  // namespace wf::view
