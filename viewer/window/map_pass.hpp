#pragma once

#include "core/scene.hpp"
#include "gl.hpp"

namespace wf::view {

/// Draws the terrain with a scene's tint image over it, in one quad. The time depends on the number of pixels, not on
/// what is on the map.
class MapPass {
 public:
  explicit MapPass(const SessionInfo& info);

  void upload(const Scene& scene);
  void draw(const Camera& camera) const;
  /// Draws `Layers::distant_units`, if the scene has them.
  void draw_distant_units(const Camera& camera) const;

  [[nodiscard]] const Texture& terrain() const { return terrain_; }
  [[nodiscard]] const Texture& minimap() const { return minimap_; }

 private:
  /// `terrain` is 1 to draw that under the tints, and 0 for the tints alone.
  void draw_quad(const Camera& camera, const Texture& tints, float terrain) const;

  Pipeline pipeline_;
  Point map_;
  float texels_per_cell_;
  Texture terrain_;
  Texture tint_texture_;
  Texture distant_units_;
  bool has_distant_units_ = false;
  SampleGrid grid_;
  Texture minimap_;
  std::shared_ptr<const TintImage> uploaded_minimap_;
};

}  // namespace wf::view
