#include "window.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <fmt/core.h>
#include <glad/gl.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "drawing/font.hpp"
#include "warfield/error.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

/// The first is that of the panels.
constexpr std::array kFontSizes{15.0F, 13.0F, 11.0F, 22.0F};

[[noreturn]] void throw_glfw_error(const char* what) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  throw Error(fmt::format("{} ({}); `warfield battle` fights without a window", what,
                          reason != nullptr ? reason : "no reason given"),
              Error::Cause::device);
}

}  // namespace

Window::Window(Size size) {
  if (glfwInit() == GLFW_FALSE) throw_glfw_error("there is no display");
  library_ = {nullptr, [](void*) { glfwTerminate(); }};
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  GLFWwindow* made = glfwCreateWindow(size.width, size.height, "warfield", nullptr, nullptr);
  if (made == nullptr) throw_glfw_error("the display has no OpenGL 3.3");
  handle_ = {made, glfwDestroyWindow};
  glfwMakeContextCurrent(made);
  if (gladLoadGL(glfwGetProcAddress) == 0) throw_glfw_error("the display's OpenGL cannot be loaded");
  renderer_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  glfwSwapInterval(1);

  install_callbacks();  // Before Dear ImGui installs its own, which chain to these.
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(made, true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Window::install_callbacks() {
  using Kind = InputEvent::Kind;
  static constexpr auto kOwner = [](GLFWwindow* handle) -> Window& {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
  };
  glfwSetWindowUserPointer(handle_.get(), this);
  glfwSetCursorPosCallback(handle_.get(), [](GLFWwindow* handle, double x, double y) {
    Window& self = kOwner(handle);
    self.cursor_ = {static_cast<float>(x), static_cast<float>(y)};
    self.events_.push_back({Kind::move, self.cursor_});
  });
  glfwSetMouseButtonCallback(handle_.get(), [](GLFWwindow* handle, int button, int action, int modifiers) {
    Window& self = kOwner(handle);
    self.events_.push_back({action == GLFW_PRESS ? Kind::press : Kind::release, self.cursor_, button,
                            (modifiers & GLFW_MOD_SHIFT) != 0, (modifiers & GLFW_MOD_CONTROL) != 0});
    if (button == GLFW_MOUSE_BUTTON_LEFT) self.panel_clicks_.push_back(self.events_.back());
  });
  glfwSetScrollCallback(handle_.get(), [](GLFWwindow* handle, double /*across*/, double notches) {
    Window& self = kOwner(handle);
    self.events_.push_back({Kind::wheel, self.cursor_, 0, false, false, static_cast<float>(notches)});
  });
  glfwSetDropCallback(handle_.get(), [](GLFWwindow* handle, int count, const char** files) {
    if (count > 0) kOwner(handle).events_.push_back({.kind = Kind::drop, .at = {}, .file = files[0]});
  });
  glfwSetKeyCallback(handle_.get(), [](GLFWwindow* handle, int key, int /*scan_code*/, int action, int modifiers) {
    Window& self = kOwner(handle);
    if (key == GLFW_KEY_Q && (modifiers & GLFW_MOD_CONTROL) != 0) glfwSetWindowShouldClose(handle, GLFW_TRUE);
    if (key == GLFW_KEY_MINUS) return;
    if (action == GLFW_PRESS || (action == GLFW_REPEAT && key == GLFW_KEY_N)) {
      self.events_.push_back({Kind::key, self.cursor_, key, (modifiers & GLFW_MOD_SHIFT) != 0});
    }
  });
  // A key code names a position on a US keyboard. Plus and minus are elsewhere on other layouts, so they are read as
  // characters.
  glfwSetCharCallback(handle_.get(), [](GLFWwindow* handle, unsigned letter) {
    if (letter != '+' && letter != '=' && letter != '-') return;
    Window& self = kOwner(handle);
    self.events_.push_back({Kind::key, self.cursor_, letter == '-' ? '-' : '+'});
  });
}

void Window::show() { glfwShowWindow(handle_.get()); }
void Window::fix_size() { glfwSetWindowAttrib(handle_.get(), GLFW_RESIZABLE, GLFW_FALSE); }

void Window::add_glyphs(const std::string& text) {
  const bool is_ascii = std::ranges::none_of(text, [](unsigned char byte) { return byte > 127; });
  if (is_ascii || glyphs_.find(text) != std::string::npos) return;
  glyphs_ += text;
  has_new_glyphs_ = true;
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_.get(), title.c_str());
}

bool Window::closed() const { return glfwWindowShouldClose(handle_.get()) != 0; }
bool Window::minimised() const {
  return glfwGetWindowAttrib(handle_.get(), GLFW_ICONIFIED) != 0 || pixels().cells() == 0;
}
bool Window::held(int key) const { return glfwGetKey(handle_.get(), key) == GLFW_PRESS; }

bool Window::drawn_by_cpu() const {
  return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "Software"},
                             [this](const char* name) { return renderer_.find(name) != std::string::npos; });
}

Point Window::size() const {
  Size size;
  glfwGetWindowSize(handle_.get(), &size.width, &size.height);
  return extent_of(size);
}

Size Window::pixels() const {
  Size size;
  glfwGetFramebufferSize(handle_.get(), &size.width, &size.height);
  return size;
}

std::vector<InputEvent> Window::poll_events(double seconds) {
  const double end = glfwGetTime() + seconds;
  glfwPollEvents();
  for (double left = seconds; left > 0; left = end - glfwGetTime()) glfwWaitEventsTimeout(left);
  return std::exchange(events_, {});
}

/// Rebuilds the font and the style if the scale has changed, as when the window is dragged to another screen.
void Window::fit_to_screen() {
  float content = 1;
  glfwGetWindowContentScale(handle_.get(), &content, nullptr);
  const float density = static_cast<float>(std::max(pixels().width, 1)) / std::max(size().x, 1.0F);
  const float scale = std::clamp(std::round(content / density * 8) / 8, 0.5F, 4.0F);
  if (std::exchange(scale_, scale) == scale && !has_new_glyphs_) return;
  has_new_glyphs_ = false;

  ImGuiIO& io = ImGui::GetIO();
  ImFontGlyphRangesBuilder wanted;
  wanted.AddRanges(io.Fonts->GetGlyphRangesCyrillic());
  wanted.AddText(glyphs_.c_str());
  ImVector<ImWchar> ranges;
  wanted.BuildRanges(&ranges);
  io.Fonts->Clear();
  ImFontConfig borrowed;
  borrowed.FontDataOwnedByAtlas = false;
  for (const float size : kFontSizes) {
    // It only reads the bytes.
    io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(kFont), static_cast<int>(kFontBytes),
                                   std::round(size * scale * density), &borrowed, ranges.Data);
  }
  io.FontGlobalScale = 1 / density;
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  ImGui_ImplOpenGL3_CreateDeviceObjects();
  ImGui::GetStyle() = style_for(scale);
}

void Window::begin_frame() {
  fit_to_screen();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  // Before version 1.87, Dear ImGui reads the mouse once a frame, and loses a click if the cursor has moved on by then.
  if (!panel_clicks_.empty()) {
    if constexpr (IMGUI_VERSION_NUM < 18700) {
      ImGui::GetIO().MousePos = vec(panel_clicks_.front().at);
      ImGui::GetIO().MouseDown[0] = panel_clicks_.front().kind == InputEvent::Kind::press;
    }
    panel_clicks_.pop_front();
  }
  ImGui::NewFrame();
  glViewport(0, 0, pixels().width, pixels().height);
}

void Window::draw_panels() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

Grid<Colour> Window::read_pixels() const {
  Grid<Colour> picture(pixels());
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, picture.width(), picture.height(), GL_RGB, GL_UNSIGNED_BYTE, picture.values().data());
  for (int y = 0; y < picture.height() / 2; ++y) {
    std::swap_ranges(&picture[{0, y}], &picture[{0, y}] + picture.width(), &picture[{0, picture.height() - 1 - y}]);
  }
  return picture;
}

void Window::present() { glfwSwapBuffers(handle_.get()); }

}  // namespace wf::view
