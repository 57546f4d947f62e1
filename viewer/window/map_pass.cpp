#include "map_pass.hpp"

#include "layout.hpp"

namespace wf::view {
namespace {

constexpr const char* kMapVertexShader = R"(#version 330 core
uniform vec2 first, last, origin, window, map, tint_corner, tint_size;
uniform float zoom;
out vec2 place, on_terrain, on_tints;
void main() {
  place = mix(first, last, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  on_terrain = place / map;
  on_tints = (place - tint_corner) / tint_size;
  gl_Position = vec4(((origin + place * zoom) / window * 2 - 1) * vec2(1, -1), 0, 1);
})";

constexpr const char* kMapFragmentShader = R"(#version 330 core
uniform sampler2D terrain, tint_image;
uniform float zoom, grid, with_terrain;
in vec2 place, on_terrain, on_tints;
out vec4 colour;
void main() {
  vec2 off_tints = abs(on_tints - 0.5);
  vec4 tint = texture(tint_image, on_tints) * step(max(off_tints.x, off_tints.y), 0.5);
  vec2 from_edge = fract(place) * zoom;
  float line = grid * step(min(from_edge.x, from_edge.y), 1.0);
  colour = (vec4(texture(terrain, on_terrain).rgb, 1) * with_terrain * (1 - tint.a) + tint) * vec4(vec3(1 - line), 1);
})";

}  // namespace

MapPass::MapPass(const SessionInfo& info)
    : pipeline_(kMapVertexShader, kMapFragmentShader),
      map_(extent_of(info.map)),
      texels_per_cell_(static_cast<float>(info.terrain.width()) / map_.x) {
  terrain_.assign(info.terrain);
}

void MapPass::upload(const Scene& scene) {
  tint_texture_.assign(scene.tint_image.tints);
  grid_ = scene.tint_image.grid;
  has_distant_units_ = !scene.distant_units.tints.values().empty();
  if (has_distant_units_) distant_units_.assign(scene.distant_units.tints);
  if (std::exchange(uploaded_minimap_, scene.minimap) != scene.minimap) {
    // Dear ImGui takes colours that are not multiplied by their opacity.
    Grid<Tint> straight_alpha = scene.minimap->tints;
    for (Tint& tint : straight_alpha.values()) {
      const Colour colour = tint.colour();
      tint = {colour.red, colour.green, colour.blue, tint.opacity};
    }
    minimap_.assign(straight_alpha);
    minimap_.bind(0,
                  layout::kRightSide / static_cast<float>(std::max(straight_alpha.width(), straight_alpha.height())));
  }
}

void MapPass::draw(const Camera& camera) const {
  glClearColor(0.075F, 0.082F, 0.10F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_BLEND);
  draw_quad(camera, tint_texture_, 1);
}

void MapPass::draw_distant_units(const Camera& camera) const {
  if (!has_distant_units_) return;
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  draw_quad(camera, distant_units_, 0);
}

void MapPass::draw_quad(const Camera& camera, const Texture& tints, float terrain) const {
  pipeline_.use();
  pipeline_.set("with_terrain", terrain);
  // Draw only the visible part, or floats would lose precision when zoomed in on a large map.
  const auto on_map = [this](Point position) {
    return Point{std::clamp(position.x, 0.0F, map_.x), std::clamp(position.y, 0.0F, map_.y)};
  };
  pipeline_.set("first", on_map(camera.position_of({})));
  pipeline_.set("last", on_map(camera.position_of(camera.window())));
  pipeline_.set("origin", camera.pixel_of({}));
  pipeline_.set("window", camera.window());
  pipeline_.set("zoom", camera.zoom());
  pipeline_.set("grid", std::clamp((camera.zoom() - 14) / 200, 0.0F, 0.09F));
  pipeline_.set("map", map_);
  pipeline_.set("tint_corner", corner_of(grid_.area.corner));
  pipeline_.set("tint_size", extent_of(grid_.blocks()) * static_cast<float>(grid_.stride));
  pipeline_.set("terrain", 0);
  pipeline_.set("tint_image", 1);
  tints.bind(1, camera.zoom() * static_cast<float>(grid_.stride));
  terrain_.bind(0, camera.zoom() / texels_per_cell_);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace wf::view
