#include "desktop.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <sstream>
#include <thread>

// Last, since its macros have common names.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace wf::test {
namespace {

/// Starts a program from the PATH. It inherits the test's stdout and stderr.
pid_t spawn(Words words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  pid_t process = 0;
  if (::posix_spawnp(&process, pointers[0], nullptr, nullptr, pointers.data(), environ) != 0) {
    throw std::runtime_error(words[0] + " cannot be started; ./run test installs it");
  }
  return process;
}

int wait_for(pid_t process) {
  int status = 0;
  ::waitpid(process, &status, 0);
  return status;
}

}  // namespace

bool alike(Colour a, Colour b) {
  return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)}) <= 14;
}

void OnDesktop::SetUp() {
  WithProgram::SetUp();
  // The server picks a free display, and writes its number once it is ready.
  std::array<int, 2> ends{};
  ASSERT_EQ(::pipe(ends.data()), 0);
  server_ = spawn({"Xvfb", "-displayfd", std::to_string(ends[1]), "-screen", "0", "2560x1440x24", "-nolisten", "tcp"});
  ::close(ends[1]);
  std::string name = ":";
  for (char digit = 0; ::read(ends[0], &digit, 1) == 1 && digit != '\n';) name += digit;
  ::close(ends[0]);
  ASSERT_NE(name, ":") << "Xvfb did not start";
  ::setenv("DISPLAY", name.c_str(), 1);
  display_ = XOpenDisplay(name.c_str());
  ASSERT_NE(display_, nullptr);
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });  // A window may be destroyed while they are listed.
}

void OnDesktop::TearDown() {
  if (display_ != nullptr) XCloseDisplay(display_);
  for (const pid_t process : {viewer_, server_}) {
    if (process != 0 && ::kill(process, SIGTERM) == 0) wait_for(process);
  }
  WithProgram::TearDown();
}

void OnDesktop::open(Words arguments) {
  arguments.insert(arguments.end(), {"--save", "seen.save"});
  open_as_given(std::move(arguments));
}

void OnDesktop::open_as_given(Words arguments) {
  arguments.insert(arguments.end(), {"--json", "--backend", "cpu"});
  viewer_ = start(WARFIELD_PROGRAM, arguments);
  ASSERT_TRUE(eventually([this] {
    Window root = 0;
    Window parent = 0;
    Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(display_, DefaultRootWindow(display_), &root, &parent, &children, &count);
    const std::vector<Window> windows(children, children + count);
    XFree(children);
    return std::ranges::any_of(windows, [this](Window window) {
      window_ = window;
      return title().starts_with("warfield: ");
    });
  }));
}

Json OnDesktop::close() {
  ::kill(viewer_, SIGINT);
  const Outcome outcome = finish(std::exchange(viewer_, 0));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return Json::parse(outcome.out);
}

void OnDesktop::xdotool(const std::string& words) {
  std::istringstream stream("xdotool " + words);
  ASSERT_EQ(wait_for(spawn({std::istream_iterator<std::string>(stream), {}})), 0) << words;
}

void OnDesktop::move_to(Cell pixel) { xdotool(fmt::format("mousemove --window {} {} {}", window_, pixel.x, pixel.y)); }

void OnDesktop::click(Cell pixel, int button) {
  move_to(pixel);
  xdotool(fmt::format("sleep 0.1 mousedown {0} sleep 0.1 mouseup {0}", button));
}

void OnDesktop::drag(Cell from, Cell to, int button) {
  move_to(from);
  xdotool(fmt::format("mousedown {}", button));
  move_to({(from.x + to.x) / 2, (from.y + to.y) / 2});
  move_to(to);
  xdotool(fmt::format("mouseup {}", button));
}

testing::AssertionResult OnDesktop::eventually(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 3000; ++tries) {
    if (holds()) return testing::AssertionSuccess();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return testing::AssertionFailure() << "it never came to be";
}

testing::AssertionResult OnDesktop::titled(const std::string& ending) {
  return eventually([&] { return title().ends_with(ending); }) << ": the title is " << title();
}

testing::AssertionResult OnDesktop::shows(Cell pixel, Colour colour) {
  testing::AssertionResult result = eventually([&] { return alike(colour_at(pixel), colour); });
  const Colour seen = colour_at(pixel);
  return result << fmt::format(": ({}, {}) is {} {} {}", pixel.x, pixel.y, seen.red, seen.green, seen.blue);
}

std::string OnDesktop::title() const {
  char* name = nullptr;
  XFetchName(display_, window_, &name);
  std::string copy = name != nullptr ? name : "";
  XFree(name);
  return copy;
}

Grid<Colour> OnDesktop::pixels_of(Area part) const {
  Grid<Colour> pixels(part.size);
  XImage* image =
      XGetImage(display_, window_, part.corner.x, part.corner.y, part.size.width, part.size.height, AllPlanes, ZPixmap);
  if (image == nullptr) return pixels;
  for (const Cell at : cells_in({{}, part.size})) {
    const unsigned long bits = XGetPixel(image, at.x, at.y);
    pixels[at] = {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
                  static_cast<std::uint8_t>(bits)};
  }
  XDestroyImage(image);
  return pixels;
}

Colour OnDesktop::colour_at(Cell pixel) const { return pixels_of({pixel, {1, 1}})[{}]; }

int OnDesktop::count_of(Colour colour, Area part) const {
  const Grid<Colour> pixels = pixels_of(part);
  return static_cast<int>(
      std::ranges::count_if(pixels.values(), [colour](Colour pixel) { return alike(pixel, colour); }));
}

void OnDesktop::keep_screenshot(const std::string& name) const {
  const char* const place = std::getenv("WARFIELD_SCREENSHOTS");
  if (place == nullptr) return;
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  const Size size = window_size();
  save_png(std::filesystem::path(place) / fmt::format("{}-{}.png", name, size.width), pixels_of({{}, size}));
}

// The source's side of the XDND protocol: it offers a list of URIs, drops it, and hands it over when it is asked for.
void OnDesktop::drop(const std::filesystem::path& file) {
  constexpr long kVersion = 5;
  const auto atom = [this](const char* name) { return XInternAtom(display_, name, False); };
  const Window source = XCreateSimpleWindow(display_, DefaultRootWindow(display_), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(display_, atom("XdndSelection"), source, CurrentTime);
  const auto send = [&](const char* type, long flags, long value) {
    XEvent event{};
    event.xclient = {ClientMessage, 0, True, display_, window_, atom(type), 32, {}};
    std::ranges::copy(std::array{static_cast<long>(source), flags, value}, event.xclient.data.l);
    XSendEvent(display_, window_, False, NoEventMask, &event);
  };
  send("XdndEnter", kVersion << 24, static_cast<long>(atom("text/uri-list")));
  send("XdndDrop", 0, CurrentTime);

  XEvent asked{};
  ASSERT_TRUE(eventually([&] { return XCheckTypedEvent(display_, SelectionRequest, &asked) == True; }));
  const XSelectionRequestEvent& request = asked.xselectionrequest;
  const std::string uris = "file://" + file.string() + "\r\n";
  XChangeProperty(display_, request.requestor, request.property, request.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(uris.data()), static_cast<int>(uris.size()));
  XEvent answer{};
  answer.xselection = {
      SelectionNotify,  0,           True, display_, request.requestor, request.selection, request.target,
      request.property, request.time};
  XSendEvent(display_, request.requestor, False, NoEventMask, &answer);
  XSync(display_, False);
}

Size OnDesktop::window_size() const {
  XWindowAttributes attributes{};
  XGetWindowAttributes(display_, window_, &attributes);
  return {attributes.width, attributes.height};
}

Battle OnDesktop::saved() {
  std::filesystem::remove(at("seen.save"));
  key("F5");
  EXPECT_TRUE(eventually([this] { return std::filesystem::exists(at("seen.save")); }));
  return Battle::load(Device::cpu({.threads = 1}), at("seen.save"));
}

void OnDesktop::step(int ticks) {
  const std::int64_t wanted = saved().tick() + ticks;
  std::string keys;
  for (int tick = 0; tick < ticks; ++tick) keys += " n";
  xdotool("key --delay 50" + keys);
  ASSERT_EQ(saved().tick(), wanted);
}

void OnDesktop::set_dots_per_inch(int dots) {
  const std::string resources = fmt::format("Xft.dpi:\t{}\n", dots);
  XChangeProperty(display_, DefaultRootWindow(display_), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(resources.data()), static_cast<int>(resources.size()));
  XSync(display_, False);
}

void OnDesktop::set_minimised(bool minimised) {
  const Atom property = XInternAtom(display_, "WM_STATE", False);
  const std::array<long, 2> state{minimised ? IconicState : NormalState, None};
  XChangeProperty(display_, window_, property, property, 32, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(state.data()), 2);
  minimised ? XUnmapWindow(display_, window_) : XMapWindow(display_, window_);
  XSync(display_, False);
}

}  // namespace wf::test
