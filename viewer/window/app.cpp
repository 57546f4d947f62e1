#include "app.hpp"

#include "drawing/raster.hpp"
#include "layout.hpp"
#include "warfield/error.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

using namespace layout;

constexpr float kBlockPixels = 1.25F;
/// Frames per second. A software renderer competes with the simulation for the CPU, so it draws less often.
constexpr double kFramesOnCpu = 30;
constexpr double kFramesOnCpuInSeek = 12;
constexpr double kFramesOnGpu = 240;

std::string title_of(const Scene& scene, bool failed) {
  constexpr const char* kModes[] = {"", ", unit", ", cell", ", group", ", summoning", ", walls", ", regiments"};
  static_assert(std::size(kModes) == std::variant_size_v<Mode>);
  return fmt::format("warfield: {}{}{}",
                     scene.timeline.target    ? "seeking"
                     : !scene.outcome.empty() ? scene.outcome
                     : scene.paused           ? fmt::format("paused at {} {}", name_of_tick(scene), scene.tick)
                                              : "running",
                     kModes[scene.mode.index()], failed ? ", with an error" : "");
}

/// Has Dear ImGui call `draw` when it has drawn what its background list holds so far. `draw` must live until then.
template <class Draw>
void draw_in_turn(Draw& draw) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddCallback(
      [](const ImDrawList* /*list*/, const ImDrawCmd* command) {
        glDisable(GL_SCISSOR_TEST);
        (*static_cast<Draw*>(command->UserCallbackData))();
        glActiveTexture(GL_TEXTURE0);
      },
      &draw);
  list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

App::App(Window& window, Loader& loader, const StartOptions& options)
    : window_(window),
      loader_(loader),
      first_view_(options.view),
      examples_(examples_in(options.examples)),
      settings_{.panels = options.panels, .save_file = options.save_file} {
  adopt();
  PictureOptions chosen{.faction = settings_.faction, .fog = settings_.fog};
  options.choose_overlay(chosen, info_.factions);
  if (chosen.fog && !info_.rules.fog)
    throw Error("--fog: the battle has no fog to see through, since rules.fog is off");
  settings_.overlay = chosen.overlay;
  settings_.faction = chosen.faction;
  settings_.fog = chosen.fog;
  window_.add_glyphs(options.save_file.string());
  for (const Example& example : examples_) window_.add_glyphs(example.summary);
  loader_.runner().call([this](Session& session) { session.set_overlay(settings_.overlay, settings_.faction); });
}

void App::adopt() {
  const Size old_map = info_.map;
  loader_.runner().call([this](const Session& session) { info_ = session.info(); });
  map_pass_.emplace(info_);
  info_.terrain = {};
  if (info_.map != old_map) camera_ = Camera(info_.map);
  hover_.reset();
  settings_.faction = info_.player.value_or(settings_.faction < std::ssize(info_.factions) ? settings_.faction : 0);
  settings_.fog = info_.rules.fog && (settings_.fog || info_.player);
  for (const Faction& faction : info_.factions) window_.add_glyphs(faction.name);
  for (const UnitKind& kind : info_.kinds) window_.add_glyphs(kind.name);
}

void App::follow_loader() {
  const Loader::Change change = loader_.poll();
  window_.add_glyphs(loader_.error());
  if (change == Loader::Change::none) return;
  adopt();
  place_camera();
  const bool reloaded = change == Loader::Change::reloaded;
  if (!reloaded) {
    camera_.show_all();
    camera_.snap_to_target();
  }
  loader_.runner().call([&](Session& session) {
    if (reloaded) {
      session.set_speed(kSpeeds[scene_->speed]);
      session.notify("Reloaded from the file");
    }
    if (filmed_tick_) session.take_over_ticks();
    session.pause(has_player() || (reloaded && scene_->paused));
  });
  wait_for_scene();
}

void App::place_camera() {
  const float scale = settings_.panels ? window_.scale() : 0;
  bool cards = info_.crowd;
  for (std::size_t faction = 0; faction < info_.factions.size(); ++faction) {
    cards = cards || (info_.commandable[faction] && (has_player() || info_.factions[faction].budget.limit > 0));
  }
  const Point before = Point{info_.crowd ? kGap : kLeftSide + 2 * kGap, kTopBar + kGap} * scale;
  const Point after = Point{kRightSide + 2 * kGap, cards ? kCardHeight + 2 * kPadding + 2 * kGap : kGap} * scale;
  const Point free = window_.size() - before - after;
  const bool cramped = free.x < window_.size().x / 4 || free.y < window_.size().y / 4;
  camera_.set_window(window_.size(), cramped ? Point{} : before, cramped ? window_.size() : free);
}

ViewRequest App::request() const {
  ViewRequest wanted{.grid = camera_.visible_grid(kBlockPixels * window_.scale()),
                     .arrows = camera_.visible_grid(kArrowPixels * window_.scale()),
                     .overlay = settings_.overlay,
                     .faction = settings_.faction,
                     .fog = settings_.fog,
                     .banners = settings_.banners,
                     .hover = hover_};
  wanted.set_zoom(camera_.zoom() / window_.scale());
  return wanted;
}

void App::show(std::shared_ptr<const Scene> scene) {
  if (scene == scene_) return;
  scene_ = std::move(scene);
  map_pass_->upload(*scene_);
  for (const Banner& banner : scene_->banners) window_.add_glyphs(banner.status.name);
}

void App::wait_for_scene() {
  const ViewRequest wanted = request();
  std::shared_ptr<const Scene> scene;
  loader_.runner().call([&](Session& session) { scene = std::make_shared<const Scene>(session.capture(wanted)); });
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

void App::draw_panels(Frame& frame) const {
  if (settings_.panels) {
    draw_top_bar(frame);
    if (info_.crowd) {
      draw_crowd_panel(frame);
    } else {
      draw_overlay_panel(frame);
      draw_faction_panel(frame);
      draw_inspector(frame);
    }
    draw_cards(frame);
  }
  if (settings_.profiler && !info_.crowd) draw_profiler(frame);
  // Unless a person is playing, a film ends on the battlefield.
  if (filmed_tick_ && !has_player() && scene_->over) frame.settings.summary = false;
  draw_summary(frame);
  if (settings_.examples) draw_examples(frame, examples_);
  if (settings_.help) draw_help(frame);
}

void App::draw(const std::vector<InputEvent>& events, float seconds) {
  window_.begin_frame();
  place_camera();
  camera_.advance(seconds);
  // A film's frames are whole ticks apart, whenever they were drawn.
  const bool glides = !scene_->paused && !scene_->over && !filmed_tick_;
  const double phase = glides ? std::min(seconds_since(scene_->ticked_at) / scene_->tick_seconds, 1.0) : 0.6;
  Frame frame{info_, *scene_, *map_pass_, camera_, settings_, loader_, window_.scale(), static_cast<float>(phase)};
  draw_panels(frame);

  place_banners(frame);
  for (const InputEvent& event : events) input_.handle(frame, event);
  Input::pan_with_keys(window_, frame, seconds);
  hover_ = std::holds_alternative<Idle>(scene_->mode) ? std::nullopt : input_.hover(frame);
  place_banners(frame);  // The camera may have moved.

  map_pass_->draw(camera_);
  draw_marks_under_units(frame);
  auto draw_units = [&] {
    map_pass_->draw_distant_units(camera_);
    unit_pass_.draw(info_.crowd ? agent_sprites_of(frame) : sprites_of(frame), camera_.window());
  };
  draw_in_turn(draw_units);
  if (info_.crowd) draw_goals(frame);
  draw_marks(frame);
  input_.draw(frame);
  draw_notices(frame);
  window_.draw_panels();
  unit_pass_.draw(frame.icons, camera_.window());
}

std::pair<std::vector<InputEvent>, float> App::wait_for_frame(double period) {
  std::vector<InputEvent> events = window_.poll_events(period - seconds_since(frame_began_));
  const auto seconds = static_cast<float>(std::min(seconds_since(frame_began_), 0.25));
  frame_began_ = Clock::now();
  follow_loader();
  return {std::move(events), seconds};
}

void App::present() {
  window_.present();
  window_.set_title(title_of(*scene_, !loader_.error().empty()));
}

std::optional<double> App::frame(bool wait_for_gl) {
  const double on_cpu = scene_->timeline.target ? kFramesOnCpuInSeek : kFramesOnCpu;
  const auto [events, seconds] =
      wait_for_frame(window_.minimised() ? 0.1 : 1 / (window_.drawn_by_cpu() ? on_cpu : kFramesOnGpu));
  if (window_.minimised()) return std::nullopt;

  if (std::shared_ptr<const Scene> newest = loader_.runner().exchange(request())) show(std::move(newest));
  draw(events, seconds);
  present();
  if (wait_for_gl) glFinish();
  return seconds_since(frame_began_);
}

std::optional<Grid<Colour>> App::film_frame(int every) {
  if (!filmed_tick_) {
    window_.fix_size();
    Grid<Colour> first = screenshot();
    filmed_tick_ = scene_->tick;
    film_size_ = first.size();
    return first;
  }
  const bool hurries = !scene_->paused && !scene_->over && scene_->speed + 1 == kSpeeds.size() && !window_.minimised();
  const auto [events, seconds] = wait_for_frame(hurries ? 0 : 1 / kFramesOnCpu);
  if (window_.minimised()) return std::nullopt;
  const auto ticks_to_go = [&](std::int64_t tick) { return tick < *filmed_tick_ ? 0 : *filmed_tick_ + every - tick; };
  loader_.runner().call([&](Session& session) {
    if (!scene_->timeline.target)
      session.step_while_due(static_cast<int>(std::max<std::int64_t>(ticks_to_go(session.tick()), 0)));
  });
  wait_for_scene();
  draw(events, seconds);

  std::optional<Grid<Colour>> pixels;
  if (scene_->tick != filmed_tick_ && !scene_->timeline.target && (ticks_to_go(scene_->tick) <= 0 || scene_->over)) {
    filmed_tick_ = scene_->tick;
    pixels = scene_->over ? screenshot() : window_.read_pixels();
    // A window manager may resize even a window of a fixed size.
    if (pixels->size() != film_size_) {
      const Size size = pixels->size();
      pixels = backdrop_of(*pixels, size, Viewport(size, {}, film_size_, 0));
    }
  }
  present();
  return pixels;
}

Grid<Colour> App::screenshot() {
  open();
  wait_for_scene();
  // Dear ImGui sizes a panel in one frame and positions it in the next.
  for (int frame = 0; frame < 3; ++frame) draw({}, 1);
  return window_.read_pixels();
}

}  // namespace wf::view
