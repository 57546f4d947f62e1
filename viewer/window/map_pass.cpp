#include "map_pass.hpp"

#include "layout.hpp"

namespace wf::view {
namespace {

constexpr const char* kVertex = R"(#version 330 core
uniform vec2 first, last, origin, window, map, sheet_corner, sheet_size;
uniform float zoom;
out vec2 place, on_terrain, on_sheet;
void main() {
  place = mix(first, last, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  on_terrain = place / map;
  on_sheet = (place - sheet_corner) / sheet_size;
  gl_Position = vec4(((origin + place * zoom) / window * 2 - 1) * vec2(1, -1), 0, 1);
})";

constexpr const char* kFragment = R"(#version 330 core
uniform sampler2D terrain, sheet;
uniform float zoom, grid;
in vec2 place, on_terrain, on_sheet;
out vec4 colour;
void main() {
  vec2 off_sheet = abs(on_sheet - 0.5);
  vec4 tint = texture(sheet, on_sheet) * step(max(off_sheet.x, off_sheet.y), 0.5);
  vec2 from_edge = fract(place) * zoom;
  float line = grid * step(min(from_edge.x, from_edge.y), 1.0);
  colour = vec4((texture(terrain, on_terrain).rgb * (1 - tint.a) + tint.rgb) * (1 - line), 1);
})";

}  // namespace

MapPass::MapPass(const Backdrop& backdrop)
    : pipeline_(kVertex, kFragment),
      map_(extent_of(backdrop.map)),
      texels_a_cell_(static_cast<float>(backdrop.terrain.width()) / map_.x) {
  terrain_.assign(backdrop.terrain);
}

void MapPass::take(const Scene& scene) {
  sheet_.assign(scene.sheet.tints);
  lens_ = scene.sheet.lens;
  if (std::exchange(minimap_taken_, scene.minimap) != scene.minimap) {
    // Dear ImGui takes colours that are not multiplied by their opacity.
    Grid<Tint> plain = scene.minimap->tints;
    for (Tint& tint : plain.values()) {
      if (tint.opacity == 0) continue;
      for (std::uint8_t* part : {&tint.red, &tint.green, &tint.blue}) *part = std::min(*part * 255 / tint.opacity, 255);
    }
    minimap_.assign(plain);
    minimap_.bind(0, layout::kRightSide / static_cast<float>(std::max(plain.width(), plain.height())));
  }
}

void MapPass::draw(const Camera& camera) const {
  glClearColor(0.075F, 0.082F, 0.10F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_BLEND);
  pipeline_.use();
  // Only the part in view, or a close look at a large map would run out of precision.
  const auto on_map = [this](Point place) {
    return Point{std::clamp(place.x, 0.0F, map_.x), std::clamp(place.y, 0.0F, map_.y)};
  };
  pipeline_.set("first", on_map(camera.place_of({})));
  pipeline_.set("last", on_map(camera.place_of(camera.window())));
  pipeline_.set("origin", camera.pixel_of({}));
  pipeline_.set("window", camera.window());
  pipeline_.set("zoom", camera.zoom());
  pipeline_.set("grid", std::clamp((camera.zoom() - 14) / 200, 0.0F, 0.09F));
  pipeline_.set("map", map_);
  pipeline_.set("sheet_corner", corner_of(lens_.area.corner));
  pipeline_.set("sheet_size", extent_of(lens_.blocks()) * static_cast<float>(lens_.stride));
  pipeline_.set("terrain", 0);
  pipeline_.set("sheet", 1);
  sheet_.bind(1, camera.zoom() * static_cast<float>(lens_.stride));
  terrain_.bind(0, camera.zoom() / texels_a_cell_);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace wf::view
