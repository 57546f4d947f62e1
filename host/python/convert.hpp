// Python's values as warfield's, and back. What has to be checked of an array is in warfield/_arrays.py.
#pragma once

// clang-format off
#include "casters.hpp"
// clang-format on

#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "interpreter.hpp"

namespace wf::python {

inline bool is_anything(PyObject* /*object*/) { return true; }

/// Anything that NumPy makes an array of, or that speaks DLPack.
class ArrayLike : public nb::object {
 public:
  NB_OBJECT_DEFAULT(ArrayLike, object, "numpy.typing.ArrayLike | warfield._arrays.SupportsDLPack", is_anything)
};

/// A dict with names for keys.
using Columns = nb::typed<nb::dict, nb::str, nb::any>;

template <class T, std::size_t Dimensions>
using Array = nb::ndarray<nb::numpy, T, nb::ndim<Dimensions>>;

/// A Python object that keeps `owner` alive.
template <class Owner>
nb::capsule owner_of(Owner owner) {
  auto kept = std::make_unique<Owner>(std::move(owner));
  nb::capsule capsule(kept.get(), [](void* memory) noexcept { delete static_cast<Owner*>(memory); });
  std::ignore = kept.release();
  return capsule;
}

/// An array over `data`, which lies in `owner` and stays put when that is moved.
template <std::size_t Dimensions, class T, class Owner>
Array<T, Dimensions> adopt(T* data, std::initializer_list<std::size_t> shape, Owner owner) {
  return Array<T, Dimensions>(data, shape, owner_of(std::move(owner)));
}

template <class T>
Array<T, 2> to_numpy(Grid<T> grid) {
  T* const data = grid.values().data();
  const auto height = static_cast<std::size_t>(grid.height());
  const auto width = static_cast<std::size_t>(grid.width());
  return adopt<2>(data, {height, width}, std::move(grid));
}

template <class T>
Array<T, 1> to_numpy(std::vector<T> values) {
  T* const data = values.data();
  const std::size_t count = values.size();
  return adopt<1>(data, {count}, std::move(values));
}

Array<int, 2> cells_to_numpy(std::vector<Cell> cells);
Array<float, 2> vectors_to_numpy(std::vector<Vec2> vectors);

/// An array of one member of each record.
template <class Record, class Member>
auto column(const std::vector<Record>& records, Member member) {
  std::vector<std::decay_t<std::invoke_result_t<Member, const Record&>>> values;
  values.reserve(records.size());
  for (const Record& record : records) values.push_back(std::invoke(member, record));
  return values;
}

/// A function of warfield/_arrays.py.
Function array_helper(const char* name);

/// `name` is for messages.
int whole_from(Whole<int> number, const char* name);
std::optional<int> whole_from(std::optional<Whole<int>> number, const char* name);
Cell whole_from(Whole<Cell> cell, const char* name);
Area whole_from(Whole<Area> area, const char* name);
SightOptions sight_from(Whole<int> eye_height, std::optional<Whole<int>> target_height);

/// A masked cell is a wall.
Grid<Cost> map_from(const ArrayLike& costs, std::optional<double> scale = {});
/// Whole numbers indexed [y, x], of which none is masked. `name` is for messages.
Grid<int> grid_from(const ArrayLike& values, const char* name);
Grid<Elevation> elevation_from(const ArrayLike& values);
Grid<Opacity> opacity_from(const ArrayLike& values);
Grid<Surface> surface_from(const ArrayLike& values);
Array<std::uint8_t, 2> opacity_to_numpy(const Grid<Opacity>& opacity);
/// The size of an array that has two dimensions.
template <class Ndarray>
Size size_of(const Ndarray& array) {
  const auto side = [&](int axis) { return static_cast<int>(std::min<std::size_t>(array.shape(axis), INT32_MAX)); };
  return {side(1), side(0)};
}
/// One (x, y), or any number of them.
std::vector<Cell> cells_from(const ArrayLike& cells, const char* name);
/// The same for positions between the cells.
std::vector<Vec2> vectors_from(const ArrayLike& vectors, const char* name);
/// One (width, height), or any number of them.
std::vector<Size> sizes_from(const ArrayLike& sizes, const char* name);
/// One whole number that stands for all, or `count` of them.
std::vector<int> numbers_from(const ArrayLike& numbers, std::size_t count, const char* name);
/// The same, but one number stays one.
std::vector<int> one_or_each_from(const ArrayLike& numbers, std::size_t count, const char* name);
/// One real number, or `count` of them.
std::vector<float> reals_from(const ArrayLike& numbers, std::size_t count, const char* name);
/// One id, or any number of them. `owner` is what has an id, for messages.
std::vector<std::uint32_t> ids_from(const ArrayLike& ids, const char* name, const char* owner);
Surface checked_surface(int surface);
Spread spread_named(const std::string& name);
/// One for a single name, and otherwise `count`.
std::vector<Spread> spreads_from(const ArrayLike& names, std::size_t count);
std::vector<Source> sources_from(const ArrayLike& cells, const ArrayLike& strength, const ArrayLike& reach,
                                 const ArrayLike& hold, const ArrayLike& spread, const ArrayLike& falloff);
Columns crossings_to_numpy(const std::vector<Crossing>& crossings);
Columns sources_to_numpy(const std::vector<Source>& sources);

inline nb::bytes bytes_of(std::string_view bytes) { return nb::bytes(bytes.data(), bytes.size()); }
inline std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// "Name(member=value, ...)".
std::string describe_record(nb::handle record, const std::vector<std::string>& members);

/// Returns `file`, or raises the `OSError` that opening it would.
const std::filesystem::path& existing(const std::filesystem::path& file);

}  // namespace wf::python
