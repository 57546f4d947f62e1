#include "convert.hpp"

#include <algorithm>
#include <cstring>

namespace wf::python {
namespace {

constexpr std::array<const char*, 4> kSpreads{"walk", "disc", "square", "sight"};

template <class T>
using Packed = nb::ndarray<const T, nb::c_contig, nb::device::cpu>;

template <class Pair, class Number = int>
std::vector<Pair> pairs_of(const nb::object& rows) {
  const auto array = nb::cast<Packed<Number>>(rows);
  std::vector<Pair> out(array.shape(0));
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = {array.data()[2 * i], array.data()[2 * i + 1]};
  return out;
}

template <class Number>
std::vector<Number> values_of(const nb::object& numbers) {
  const auto array = nb::cast<Packed<Number>>(numbers);
  return {array.data(), array.data() + array.size()};
}

template <class T>
T cast_or_refuse(Whole<T> argument, const char* name, const char* wanted) {
  if (T value{}; nb::try_cast(argument.given, value)) return value;
  const auto shown = nb::cast<std::string>(Function("builtins", "repr")(argument.given));
  throw nb::type_error((std::string(name) + " is " + shown + ", but must be " + wanted).c_str());
}

}  // namespace

nb::object whole_number(nb::handle number) noexcept {
  PyObject* const given = number.ptr();
  // An array of no dimensions has `__index__` even if its value is masked, so it is compared like a float.
  const bool is_index = PyIndex_Check(given) != 0 && PySequence_Check(given) == 0;
  if (!is_index && (PyNumber_Check(given) == 0 || PyComplex_Check(given) != 0)) return {};
  nb::object whole = nb::steal(is_index ? PyNumber_Index(given) : PyNumber_Long(given));
  if (whole.is_valid() && (is_index || PyObject_RichCompareBool(given, whole.ptr(), Py_EQ) == 1)) return whole;
  PyErr_Clear();
  return {};
}

Function array_helper(const char* name) { return {"warfield._arrays", name}; }

int whole_from(Whole<int> number, const char* name) {
  return cast_or_refuse(number, name, whole_number(number.given).is_valid() ? "far nearer to 0" : "a whole number");
}

std::optional<int> whole_from(std::optional<Whole<int>> number, const char* name) {
  return number ? std::optional(whole_from(*number, name)) : std::nullopt;
}

Cell whole_from(Whole<Cell> cell, const char* name) {
  return cast_or_refuse(cell, name, "one (x, y) of whole numbers; floor a position to get its cell");
}

Area whole_from(Whole<Area> area, const char* name) {
  return cast_or_refuse(area, name, "one (x, y, width, height) of whole numbers");
}

SightOptions sight_from(Whole<int> eye_height, std::optional<Whole<int>> target_height) {
  return {whole_from(eye_height, "eye_height"), whole_from(target_height, "target_height")};
}

Array<int, 2> cells_to_numpy(std::vector<Cell> cells) {
  auto* const data = reinterpret_cast<int*>(cells.data());
  const std::size_t count = cells.size();
  return adopt<2>(data, {count, 2}, std::move(cells));
}

Array<float, 2> vectors_to_numpy(std::vector<Vec2> vectors) {
  auto* const data = reinterpret_cast<float*>(vectors.data());
  const std::size_t count = vectors.size();
  return adopt<2>(data, {count, 2}, std::move(vectors));
}

Grid<Cost> map_from(const ArrayLike& costs, std::optional<double> scale) {
  const nb::object parts = array_helper("grid")(costs);
  const nb::object array = parts[0];
  const nb::object mask = parts[1];
  const auto side = [&](int axis) {
    return static_cast<int>(std::min<std::size_t>(nb::cast<std::size_t>(array.attr("shape")[axis]), INT32_MAX));
  };
  Grid<Cost> map({side(1), side(0)});
  if (Packed<Cost> ready; !scale && mask.is_none() && nb::try_cast(array, ready, false)) {
    std::memcpy(map.values().data(), ready.data(), map.values().size_bytes());
    return map;
  }
  const Function row_of = array_helper("row");
  for (int y = 0; y < map.height(); ++y) {
    const auto row = nb::cast<Packed<double>>(row_of(array, mask, y));
    for (int x = 0; x < map.width(); ++x) map[{x, y}] = checked_cost(row.data()[x], {x, y}, scale);
  }
  return map;
}

Grid<int> grid_from(const ArrayLike& values, const char* name) {
  const auto array = nb::cast<Packed<int>>(array_helper("whole_grid")(values, name));
  Grid<int> grid(size_of(array));
  std::memcpy(grid.values().data(), array.data(), grid.values().size_bytes());
  return grid;
}

std::vector<Cell> cells_from(const ArrayLike& cells, const char* name) {
  return pairs_of<Cell>(array_helper("cells")(cells, name));
}

std::vector<Vec2> vectors_from(const ArrayLike& vectors, const char* name) {
  return pairs_of<Vec2, float>(array_helper("vectors")(vectors, name));
}

std::vector<Size> sizes_from(const ArrayLike& sizes, const char* name) {
  return pairs_of<Size>(array_helper("cells")(sizes, name, "(width, height)", ""));
}

std::vector<int> one_or_each_from(const ArrayLike& numbers, std::size_t count, const char* name) {
  if (int one = 0; nb::try_cast(numbers, one, false)) return {one};
  return values_of<int>(array_helper("numbers")(numbers, count, name));
}

std::vector<int> numbers_from(const ArrayLike& numbers, std::size_t count, const char* name) {
  std::vector<int> given = one_or_each_from(numbers, count, name);
  if (given.size() != count) given = std::vector<int>(count, given.front());
  return given;
}

std::vector<float> reals_from(const ArrayLike& numbers, std::size_t count, const char* name) {
  return values_of<float>(array_helper("reals")(numbers, count, name));
}

std::vector<std::uint32_t> ids_from(const ArrayLike& ids, const char* name, const char* owner) {
  return values_of<std::uint32_t>(array_helper("ids")(ids, name, owner));
}

Surface checked_surface(int surface) {
  if (std::in_range<Surface>(surface)) return static_cast<Surface>(surface);
  throw Error("the surface is " + std::to_string(surface) + ", but must be 0 to 255");
}

Spread spread_named(const std::string& name) {
  const auto* const found = std::ranges::find(kSpreads, name);
  if (found == kSpreads.end()) throw Error("spread is '" + name + "', but must be 'sight', 'walk', 'disc' or 'square'");
  return static_cast<Spread>(found - kSpreads.begin());
}

std::vector<Spread> spreads_from(const ArrayLike& names, std::size_t count) {
  if (nb::isinstance<nb::str>(names)) return {spread_named(nb::cast<std::string>(names))};
  return column(nb::cast<std::vector<std::string>>(array_helper("names")(names, count, "spread")), spread_named);
}

std::vector<Source> sources_from(const ArrayLike& cells, const ArrayLike& strength, const ArrayLike& reach,
                                 const ArrayLike& hold, const ArrayLike& spread, const ArrayLike& falloff) {
  const std::vector<Cell> places = cells_from(cells, "cells");
  const std::size_t count = places.size();
  const std::vector<int> strengths = numbers_from(strength, count, "strength");
  const std::vector<int> reaches = numbers_from(reach, count, "reach");
  const std::vector<int> holds = numbers_from(hold, count, "hold");
  const std::vector<int> falloffs = numbers_from(falloff, count, "falloff");
  const std::vector<Spread> spreads = spreads_from(spread, count);
  std::vector<Source> sources(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (falloffs[i] < 0 || falloffs[i] > UINT8_MAX)
      throw Error("falloff is " + std::to_string(falloffs[i]) + ", which add_falloff did not return");
    sources[i] = {places[i],
                  strengths[i],
                  reaches[i],
                  holds[i],
                  spreads[spreads.size() == 1 ? 0 : i],
                  static_cast<FalloffId>(falloffs[i])};
  }
  return sources;
}

Columns crossings_to_numpy(const std::vector<Crossing>& crossings) {
  nb::dict columns;
  columns["link"] = to_numpy(column(crossings, &Crossing::link));
  columns["start"] = cells_to_numpy(column(crossings, &Crossing::from));
  columns["end"] = cells_to_numpy(column(crossings, &Crossing::to));
  return columns;
}

Columns sources_to_numpy(const std::vector<Source>& sources) {
  nb::dict columns;
  columns["cells"] = cells_to_numpy(column(sources, &Source::cell));
  columns["strength"] = to_numpy(column(sources, &Source::strength));
  columns["reach"] = to_numpy(column(sources, &Source::reach));
  columns["hold"] = to_numpy(column(sources, &Source::hold));
  columns["spread"] =
      column(sources, [](const Source& source) { return std::string(kSpreads[static_cast<int>(source.spread)]); });
  return columns;
}

std::string describe_record(nb::handle record, const std::vector<std::string>& members) {
  std::string text;
  for (const std::string& name : members) {
    text += (text.empty() ? "" : ", ") + name + "=";
    text += nb::cast<std::string>(Function("builtins", "repr")(record.attr(name.c_str())));
  }
  return nb::cast<std::string>(record.type().attr("__name__")) + "(" + text + ")";
}

const std::filesystem::path& existing(const std::filesystem::path& file) {
  Function("os", "stat")(file);
  return file;
}

}  // namespace wf::python
