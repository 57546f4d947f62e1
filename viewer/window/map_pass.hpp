#pragma once

#include "core/scene.hpp"
#include "gl.hpp"

namespace wf::view {

/// Draws the terrain with a scene's sheet over it, in one quad. It costs by its pixels, whatever is on the map.
class MapPass {
 public:
  explicit MapPass(const Backdrop& backdrop);

  void take(const Scene& scene);
  void draw(const Camera& camera) const;

  [[nodiscard]] const Texture& terrain() const { return terrain_; }
  [[nodiscard]] const Texture& minimap() const { return minimap_; }

 private:
  Pipeline pipeline_;
  Point map_;
  float texels_a_cell_;
  Texture terrain_;
  Texture sheet_;
  SampleGrid lens_;
  Texture minimap_;
  std::shared_ptr<const Sheet> minimap_taken_;
};

}  // namespace wf::view
