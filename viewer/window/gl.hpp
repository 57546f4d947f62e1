// Owners of OpenGL objects. The window must outlive them.
#pragma once

#include <glad/gl.h>

#include <utility>

#include "core/camera.hpp"
#include "drawing/tints.hpp"

namespace wf::view {

class Texture {
 public:
  Texture();
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture() { glDeleteTextures(1, &name_); }

  /// Also builds mipmaps.
  void assign(const Grid<Colour>& colours);
  void assign(const Grid<Tint>& tints);
  /// `texel_pixels` is a texel's size on the screen. From 3 pixels up, texels are sharp squares; smaller ones are
  /// filtered.
  void bind(int unit, float texel_pixels) const;
  /// The texture's id for Dear ImGui.
  [[nodiscard]] void* id() const;

 private:
  GLuint name_ = 0;
  Size size_;
  bool has_mipmaps_ = false;
};

/// Shaders, with the vertex array and the buffer that they draw from.
class Pipeline {
 public:
  Pipeline(const char* vertex_source, const char* fragment_source);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline();

  /// Binds the program, the vertex array and the buffer.
  void use() const;
  void set(const char* uniform, int value) const { glUniform1i(glGetUniformLocation(program_, uniform), value); }
  void set(const char* uniform, float value) const { glUniform1f(glGetUniformLocation(program_, uniform), value); }
  void set(const char* uniform, Point value) const {
    glUniform2f(glGetUniformLocation(program_, uniform), value.x, value.y);
  }

 private:
  GLuint program_ = glCreateProgram();
  GLuint array_ = 0;
  GLuint buffer_ = 0;
};

}  // namespace wf::view
