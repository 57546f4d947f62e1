// The pictures that call the rest of the library. The others are drawn from plain data.
#include "warfield/painter.hpp"

#include <fmt/core.h>

#include "host/drawing/banners.hpp"
#include "host/drawing/battle_layers.hpp"
#include "host/drawing/caption.hpp"
#include "host/drawing/raster.hpp"
#include "host/drawing/symbols.hpp"
#include "warfield/error.hpp"
#include "warfield/picture.hpp"

namespace wf {
namespace {

const PictureOptions& checked_for(const Scenario& scenario, const PictureOptions& options) {
  if (static_cast<std::size_t>(options.overlay) >= kOverlayNames.size()) throw Error("there is no such overlay");
  if (options.faction < 0 || options.faction >= std::ssize(scenario.factions))
    throw Error(fmt::format("the faction is {}, but must be 0 to {}", options.faction, scenario.factions.size() - 1));
  if (options.fog && !scenario.rules.fog) throw Error("the battle has no fog to see through, since rules.fog is off");
  if (options.overlay == Overlay::potential && !options.unit) throw Error("the overlay potential needs a unit");
  return options;
}

}  // namespace

struct detail::PainterState {
  PainterState(const Battle& battle, const PictureOptions& given)
      : options(checked_for(battle.scenario(), given)),
        map(battle.scenario().map.size()),
        factions(battle.scenario().factions.size()),
        kinds(battle.scenario().kinds.size()),
        viewport(map, options.area, options.size, options.caption ? drawing::kCaptionHeight : 0),
        ground(battle.scenario().map, battle.scenario().elevation),
        backdrop(drawing::backdrop_of(ground.texture(), map, viewport)),
        layers(battle) {
    request.grid = viewport.grid(1);
    request.arrows = viewport.grid(drawing::kArrowPixels * viewport.view.scale);
    request.set_zoom(viewport.view.zoom);
    request.overlay = options.overlay;
    request.faction = options.faction;
    request.fog = options.fog;
    request.banners = options.banners;
    layers.watch(options.overlay, options.faction);
  }

  void check_same(const Battle& battle) const {
    const Scenario& scenario = battle.scenario();
    if (scenario.map.size() != map || scenario.factions.size() != factions || scenario.kinds.size() != kinds)
      throw Error("the painter was made for a battle with another map, or other factions or kinds");
  }

  PictureOptions options;
  Size map;
  std::size_t factions;
  std::size_t kinds;
  drawing::Viewport viewport;
  drawing::Ground ground;
  Grid<Colour> backdrop;
  drawing::BattleLayers layers;
  drawing::ViewRequest request;
};

BattlePainter::BattlePainter(const Battle& battle, const PictureOptions& options)
    : state_(std::make_shared<detail::PainterState>(battle, options)) {}

Size BattlePainter::size() const { return state_->backdrop.size(); }

void BattlePainter::observe(const Battle& battle) {
  state_->check_same(battle);
  state_->layers.observe(battle);
}

Grid<Colour> BattlePainter::paint(const Battle& battle) {
  using namespace drawing;
  observe(battle);
  detail::PainterState& state = *state_;
  const Scenario& scenario = battle.scenario();
  const std::optional<UnitId> unit = state.options.unit;
  const Layers layers =
      state.layers.compose(battle, state.ground, state.request, unit && battle.unit(*unit) ? unit : std::nullopt);
  const Palette palette(scenario);
  const View& view = state.viewport.view;

  Raster raster(state.backdrop);
  raster.clip(state.viewport.bounds());
  raster.lay(layers.tint_image, view);
  draw_flow_arrows(raster, view, layers.request.arrows, layers.arrows);
  raster.lay(layers.distant_units, view);
  draw_close_up(raster, view, palette, layers);
  draw_objectives(raster, view, palette, scenario.factions);
  draw_regiments(raster, view, palette, layers.banners,
                 place_banners(raster, view, state.viewport.bounds(), layers.banners));
  raster.clip({{}, extent_of(size())});
  if (state.options.caption) {
    draw_caption(raster, extent_of(size()), view.scale, caption_of(battle, palette));
    draw_key(raster, extent_of(size()), view.scale, palette, scenario, state.layers.tallies(battle), layers.legend);
  }
  return std::move(raster).pixels();
}

Picture::Picture(const Battle& battle)
    : map_(battle.scenario().map.size()), pixels_(BattlePainter(battle).paint(battle)) {}

}  // namespace wf
