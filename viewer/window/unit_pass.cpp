#include "unit_pass.hpp"

#include <cstddef>

namespace wf::view {
namespace {

constexpr const char* kUnitVertexShader = R"(#version 330 core
layout(location = 0) in vec3 place;  // The centre, then the size.
layout(location = 1) in vec4 state;  // Shape, health, halo, opacity.
layout(location = 2) in vec4 paint;
uniform vec2 window;
out vec2 p;
flat out vec4 unit;
flat out vec3 edge;
flat out vec4 fill;  // The colour, then a pixel's size.
void main() {
  p = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1) * (1 + 0.25 * state.z);
  unit = state;
  edge = paint.rgb * (state.x > 7.5 ? 1 : 0.25 + 0.75 * paint.a * paint.a);  // A pale unit's rim tells its side.
  fill = vec4(mix(paint.rgb, vec3(1), paint.a), 2 / place.z);
  gl_Position = vec4(((place.xy + p * place.z / 2) / window * 2 - 1) * vec2(1, -1), 0, 1);
})";

// The cell spans -1 to 1. Each shape is a signed distance function, negative inside.
constexpr const char* kUnitFragmentShader = R"(#version 330 core
in vec2 p;
flat in vec4 unit;
flat in vec3 edge;
flat in vec4 fill;
out vec4 colour;
float cover(float distance) { return clamp(0.5 - distance / fill.a, 0, 1); }
vec4 over(vec3 paint, float share, vec4 under) { return mix(under, vec4(paint, 1), share); }
void main() {
  vec2 q = abs(p);
  float wide = max(q.x, q.y), narrow = min(q.x, q.y), radius = length(p), k = unit.x;
  float d = k < 0.5 ? radius - 0.74                                                 // Disc.
          : k < 1.5 ? max(0.87 * q.x - 0.5 * p.y - 0.45, p.y - 0.68)                // Triangle.
          : k < 2.5 ? 0.707 * (q.x + q.y) - 0.66                                    // Diamond.
          : k < 3.5 ? max(wide - 0.86, narrow - 0.38)                               // Cross.
          : k < 4.5 ? wide - 0.78                                                   // Square.
          : k < 5.5 ? max(max(wide, 0.707 * (q.x + q.y)) - 0.88, 0.16 - radius)     // Pierced octagon.
          : k < 6.5 ? max(0.87 * q.x + 0.5 * p.y - 0.45, -p.y - 0.68)               // Triangle on its tip.
          : k < 7.5 ? max(q.x, 0.5 * q.x + 0.87 * q.y) - 0.72                       // Hexagon.
                    : max(0.707 * (wide - narrow) - 0.14, 0.707 * (q.x + q.y) - 0.7);  // Grave.
  float rim = max(0.1, (k < 0 ? 0.2 : 0.7) * fill.a);
  colour = over(vec3(1), unit.z * cover(d - 0.22), vec4(0));
  colour = over(edge, cover(d), colour);
  colour = over(fill.rgb, cover(d + rim), colour);

  // A unit at full health shows its bar only when zoomed in very far.
  float shown = step(0, unit.y) * max(step(unit.y, 0.999), step(fill.a, 0.08));
  float bar = max(q.x - 0.82, abs(p.y + 0.83) - 0.16);
  vec3 health = mix(vec3(1, 0.75, 0.1), vec3(0.45, 0.95, 0.45), step(0.5, unit.y));
  colour = over(vec3(0.1), shown * cover(bar), colour);
  colour = over(health, shown * cover(max(bar + 0.06, p.x - 1.52 * unit.y + 0.76)), colour) * unit.w;
})";

}  // namespace

UnitPass::UnitPass() : pipeline_(kUnitVertexShader, kUnitFragmentShader) {
  pipeline_.use();
  const auto attribute = [](GLuint index, int parts, GLenum type, std::size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in a pointer.
    glVertexAttribPointer(index, parts, type, GL_TRUE, sizeof(Sprite), reinterpret_cast<void*>(offset));
    glVertexAttribDivisor(index, 1);
    glEnableVertexAttribArray(index);
  };
  attribute(0, 3, GL_FLOAT, offsetof(Sprite, centre));
  attribute(1, 4, GL_FLOAT, offsetof(Sprite, shape));
  attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Sprite, colour));
}

void UnitPass::draw(std::span<const Sprite> sprites, Point window) const {
  if (sprites.empty()) return;
  pipeline_.use();
  pipeline_.set("window", window);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(sprites.size_bytes()), sprites.data(), GL_STREAM_DRAW);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(sprites.size()));
}

}  // namespace wf::view
