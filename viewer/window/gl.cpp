#include "gl.hpp"

#include <array>

#include "warfield/error.hpp"

namespace wf::view {

Texture::Texture() {
  glGenTextures(1, &name_);
  bind(0, 1);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::assign(const Grid<Colour>& colours) {
  has_mipmaps_ = true;
  bind(0, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, colours.width(), colours.height(), 0, GL_RGB, GL_UNSIGNED_BYTE,
               colours.values().data());
  glGenerateMipmap(GL_TEXTURE_2D);
}

void Texture::assign(const Grid<Tint>& tints) {
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, name_);
  if (std::exchange(size_, tints.size()) != tints.size()) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.width, size_.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  }
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, tints.values().data());
}

void Texture::bind(int unit, float texel_pixels) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, has_mipmaps_ ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texel_pixels >= 3 ? GL_NEAREST : GL_LINEAR);
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui keeps a texture's name in a pointer.
void* Texture::id() const { return reinterpret_cast<void*>(std::uintptr_t{name_}); }

Pipeline::Pipeline(const char* vertex_source, const char* fragment_source) {
  for (const auto& [stage, source] :
       {std::pair{GL_VERTEX_SHADER, vertex_source}, {GL_FRAGMENT_SHADER, fragment_source}}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program_, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program_);
  GLint linked = 0;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked == 0) {
    std::array<char, 300> log{};
    glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
    throw Error(std::string("OpenGL refuses a shader: ") + log.data(), Error::Cause::device);
  }
  glGenVertexArrays(1, &array_);
  glGenBuffers(1, &buffer_);
}

Pipeline::~Pipeline() {
  glDeleteBuffers(1, &buffer_);
  glDeleteVertexArrays(1, &array_);
  glDeleteProgram(program_);
}

void Pipeline::use() const {
  glUseProgram(program_);
  glBindVertexArray(array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
}

}  // namespace wf::view
