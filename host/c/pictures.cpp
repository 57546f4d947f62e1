// Pictures and films of battles.
#include "host/c/battle.hpp"

using namespace wf;
using namespace wf::c;

struct wf_painter {
  BattlePainter it;
};
struct wf_film {
  Film it;
};

namespace {

static_assert(Overlay{WF_OVERLAY_TERRITORY} == Overlay::territory && Overlay{WF_OVERLAY_FLOW} == Overlay::flow &&
              Overlay{WF_OVERLAY_ZONES} == Overlay::zones && WF_OVERLAY_ZONES + 1 == kOverlayNames.size());

PictureOptions picture_options_of(const wf_picture_options* given) {
  const wf_picture_options options = checked_options(given, "wf_picture_options");
  PictureOptions made{.overlay = static_cast<Overlay>(WF_CONSTANT(options.overlay, WF_OVERLAY_NONE, WF_OVERLAY_ZONES)),
                      .faction = options.faction,
                      .fog = options.fog,
                      .banners = options.banners,
                      .caption = options.caption};
  if (made.overlay == Overlay::potential) made.unit = options.unit;
  if (from_c(options.area) != Area{}) made.area = from_c(options.area);
  if (from_c(options.size) != Size{}) made.size = from_c(options.size);
  return made;
}

void copy_pixels(const Grid<Colour>& pixels, uint8_t* bytes, size_t room) {
  copy_out(std::span(reinterpret_cast<const uint8_t*>(pixels.values().data()), pixels.values().size_bytes()), bytes,
           room);
}

}  // namespace

wf_status wf_battle_picture(const wf_battle* battle, uint8_t* bytes, size_t room, wf_size* size) {
  return read_battle(battle, [&](const Battle& it) {
    BattlePainter painter(it);
    WF_GIVEN(size) = {painter.size().width, painter.size().height};
    if (bytes != nullptr) copy_pixels(painter.paint(it), bytes, room);
  });
}

wf_status wf_painter_create(const wf_battle* battle, const wf_picture_options* options, wf_painter** painter) {
  return create(painter, [&] {
    return with_battle(battle, [&](const Battle& it) { return BattlePainter(it, picture_options_of(options)); });
  });
}

void wf_painter_destroy(wf_painter* painter) { delete painter; }

wf_status wf_painter_size(const wf_painter* painter, wf_size* size) {
  return guard([&] { WF_GIVEN(size) = {WF_GIVEN(painter).it.size().width, painter->it.size().height}; });
}

wf_status wf_painter_observe(wf_painter* painter, const wf_battle* battle) {
  return read_battle(battle, [&](const Battle& it) { WF_GIVEN(painter).it.observe(it); });
}

wf_status wf_painter_paint(wf_painter* painter, const wf_battle* battle, uint8_t* bytes, size_t room) {
  return read_battle(battle, [&](const Battle& it) { copy_pixels(WF_GIVEN(painter).it.paint(it), bytes, room); });
}

wf_status wf_film_create(const char* file, int32_t frames_per_second, wf_film** film) {
  return create(film, [&] { return Film(file_named(file), frames_per_second); });
}

void wf_film_destroy(wf_film* film) { delete film; }

wf_status wf_film_add(wf_film* film, const uint8_t* bytes, wf_size size) {
  return guard([&] { WF_GIVEN(film).it.add(grid_of(from_c(size), reinterpret_cast<const Colour*>(bytes), "bytes")); });
}

wf_status wf_film_finish(wf_film* film) {
  return guard([&] { WF_GIVEN(film).it.finish(); });
}
