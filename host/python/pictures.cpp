// Pictures and films of battles.
#include "battle.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;

using Frame = nb::ndarray<const std::uint8_t, nb::shape<-1, -1, 3>, nb::c_contig, nb::device::cpu>;
/// A width and a height, or a width alone.
using PictureSize = std::optional<std::variant<int, Size>>;

/// It has a lock, since its calls release the GIL.
struct PyFilm {
  template <class Work>
  auto use(const Work& work) {
    return without_gil([&] {
      const std::lock_guard lock(*mutex);
      return work(it);
    });
  }

  std::optional<Film> it;  ///< None once it is discarded.
  std::unique_ptr<std::mutex> mutex = std::make_unique<std::mutex>();
};

/// Every call on a painter is under the lock of a battle's device, but two battles may be on different ones.
struct PyPainter {
  template <class Work>
  auto use(const PyBattleView& battle, const Work& work) {
    return battle.use([&](const Battle& shown) {
      const std::lock_guard lock(*mutex);
      return work(it, shown);
    });
  }

  BattlePainter it;
  std::unique_ptr<std::mutex> mutex = std::make_unique<std::mutex>();
};

Array<std::uint8_t, 3> pixels_to_numpy(Grid<Colour> pixels) {
  auto* const bytes = reinterpret_cast<std::uint8_t*>(pixels.values().data());
  const auto height = static_cast<std::size_t>(pixels.height());
  const auto width = static_cast<std::size_t>(pixels.width());
  return adopt<3>(bytes, {height, width, sizeof(Colour)}, std::move(pixels));
}

Overlay overlay_named(const std::string& name) {
  const auto* const found = std::ranges::find(kOverlayNames, name);
  if (found != kOverlayNames.end()) return static_cast<Overlay>(found - kOverlayNames.begin());
  std::string message = "there is no overlay '" + name + "', only";
  for (const char* other : kOverlayNames) message += std::string(" '") + other + "'";
  throw Error(message);
}

/// Binds `work(first..., the battle, a painter)`, with the options of a picture as keywords after `first`.
template <class... First, class Class, class Work, class... Names>
void def_painting(Class& type, const char* name, const Work& work, const char* help, Names... names) {
  type.def(
      name,
      [work](First... first, const std::string& overlay, const Named& faction, std::optional<UnitId> unit, bool fog,
             std::optional<Area> area, const PictureSize& size, bool banners, bool caption) {
        PictureOptions options{overlay_named(overlay), 0, unit, fog, area, {}, banners, caption};
        if (size)
          options.size = std::holds_alternative<Size>(*size) ? std::get<Size>(*size) : Size{std::get<int>(*size), 0};
        return work(first..., [&](const Battle& battle) {
          options.faction = ScenarioNames(battle.scenario()).faction(faction);
          return BattlePainter(battle, options);
        });
      },
      names..., nb::kw_only(), "overlay"_a = "territory", "faction"_a = 0, "unit"_a = nb::none(), "fog"_a = false,
      "area"_a = nb::none(), "size"_a = nb::none(), "banners"_a = false, "caption"_a = false, help);
}

Film& open_film(std::optional<Film>& film) {
  if (!film) throw Error("the film was discarded");
  return *film;
}

void bind_film(nb::module_& module) {
  nb::class_<PyFilm>(module, "Film",
                     "Writes pictures as an .mp4 or a .gif, which need the program ffmpeg, or as numbered .png files.\n"
                     "A `with` block finishes it, or on an error discards it.")
      .def(
          "__init__",
          [](PyFilm* self, const std::filesystem::path& file, int fps) {
            new (self) PyFilm{without_gil([&] { return Film(file, fps); })};
          },
          "file"_a, "fps"_a = 30)
      .def(
          "add",
          [](PyFilm& self, const Frame& frame) {
            const auto side = [&](int axis) {
              return static_cast<int>(std::min<std::size_t>(frame.shape(axis), INT32_MAX));
            };
            Grid<Colour> pixels(Size{side(1), side(0)});
            std::copy_n(reinterpret_cast<const Colour*>(frame.data()), pixels.values().size(), pixels.values().begin());
            self.use([&](auto& it) { open_film(it).add(pixels); });
          },
          "frame"_a.noconvert(), "Takes a C-ordered uint8 array of (height, width, 3).")
      .def("finish", [](PyFilm& self) { self.use([](auto& it) { open_film(it).finish(); }); })
      .def_prop_ro("frames", [](PyFilm& self) { return self.use([](auto& it) { return open_film(it).frames(); }); })
      .def(
          "__enter__", [](PyFilm& self) -> PyFilm& { return self; }, nb::rv_policy::none)
      .def(
          "__exit__",
          [](PyFilm& self, nb::handle type, nb::handle /*error*/, nb::handle /*traceback*/) {
            self.use([failed = !type.is_none()](auto& it) { failed ? it.reset() : open_film(it).finish(); });
          },
          "type"_a.none(), "error"_a.none(), "traceback"_a.none());
}

}  // namespace

void bind_pictures(nb::module_& module, nb::class_<PyBattleView>& view) {
  using File = std::filesystem::path;
  nb::list overlays;
  for (const char* name : kOverlayNames) overlays.append(name);
  module.attr("OVERLAYS") = nb::tuple(overlays);
  module.attr("FILM_SIZE") = kFilmSize;
  module.def("time_limit", [](const PyBattleView& battle) {
    return battle.use([](const Battle& it) { return it.scenario().victory.time_limit; });
  });

  const auto painted = [](const PyBattleView& battle, const auto& make) {
    return battle.use([&](const Battle& it) { return make(it).paint(it); });
  };
  def_painting<const PyBattleView&>(
      view, "picture",
      [painted](const PyBattleView& self, const auto& make) { return pixels_to_numpy(painted(self, make)); },
      "An array of (height, width, 3) in sRGB. `BattlePainter` describes the keywords.");
  def_painting<const PyBattleView&, const File&>(
      view, "save_picture",
      [painted](const PyBattleView& self, const File& file, const auto& make) {
        const Grid<Colour> pixels = painted(self, make);
        without_gil([&] { save_png(file, pixels); });
      },
      "Writes a PNG file. `BattlePainter` describes the keywords.", "file"_a);
  view.def("_repr_png_", [](const PyBattleView& self) {
    return bytes_of(self.use([](const Battle& it) { return encode_png(Picture(it).pixels()); }));
  });

  nb::class_<PyPainter> painter(module, "BattlePainter",
                                "Draws one battle again and again, and remembers where units fell.");
  def_painting<PyPainter*, const PyBattleView&>(
      painter, "__init__",
      [](PyPainter* self, const PyBattleView& battle, const auto& make) { new (self) PyPainter{battle.use(make)}; },
      "`overlay` is one of OVERLAYS, and is that of `faction`, or for 'potential' that of `unit`. `fog` hides what "
      "the\n"
      "faction does not see. `area` is (x, y, width, height) in cells, and `size` is (width, height) or a width in\n"
      "pixels. `banners` shows the regiments and their orders, and `caption` the tick, the strengths and a legend.",
      "battle"_a);
  painter
      .def(
          "observe",
          [](PyPainter& self, const PyBattleView& battle) {
            self.use(battle, [](BattlePainter& it, const Battle& shown) { it.observe(shown); });
          },
          "battle"_a, "Call it after each tick, for the marks of the fallen and the overlays 'forecast' and 'sight'.")
      .def(
          "paint",
          [](PyPainter& self, const PyBattleView& battle) {
            return pixels_to_numpy(
                self.use(battle, [](BattlePainter& it, const Battle& shown) { return it.paint(shown); }));
          },
          "battle"_a, "An array of (height, width, 3) in sRGB.");
  bind_film(module);
}

}  // namespace wf::python
