// Python's values as warfield's, and back. What has to be checked of an array is in warfield/_arrays.py.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <bit>

#include "warfield/warfield.hpp"

namespace nb = nanobind;

namespace wf::python {

/// Anything that NumPy makes an array of, or that speaks DLPack.
class ArrayLike : public nb::object {
 public:
  NB_OBJECT_DEFAULT(ArrayLike, object, "numpy.typing.ArrayLike | warfield._arrays.SupportsDLPack", accepts)
  static bool accepts(PyObject* /*object*/) { return true; }
};

/// Makes a class compare as its C++ type does.
struct ByValue : nb::def_visitor<ByValue> {
  template <class Class>
  void execute(Class& type) const {
    using Record = typename Class::Type;
    type.def(
        "__eq__", [](const Record& one, const Record& other) { return one == other; }, nb::is_operator());
    type.attr("__hash__") = nb::none();
  }
};

template <class T, std::size_t Dimensions>
using Array = nb::ndarray<nb::numpy, T, nb::ndim<Dimensions>>;

/// An array over `data`, which lies in `owner` and stays put when that is moved.
template <std::size_t Dimensions, class T, class Owner>
Array<T, Dimensions> adopt(T* data, std::initializer_list<std::size_t> shape, Owner owner) {
  auto kept = std::make_unique<Owner>(std::move(owner));
  const nb::capsule capsule(kept.get(), [](void* memory) noexcept { delete static_cast<Owner*>(memory); });
  std::ignore = kept.release();
  return Array<T, Dimensions>(data, shape, capsule);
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

/// An array of one member of each record.
template <class Record, class Member>
auto column(const std::vector<Record>& records, Member member) {
  std::vector<std::decay_t<std::invoke_result_t<Member, const Record&>>> values;
  values.reserve(records.size());
  for (const Record& record : records) values.push_back(std::invoke(member, record));
  return values;
}

/// A function of warfield/_arrays.py.
nb::object array_helper(const char* name);

Grid<Cost> map_from(const ArrayLike& costs);
/// One (x, y), or any number of them. `name` is for messages.
std::vector<Cell> cells_from(const ArrayLike& cells, const char* name);
/// One whole number that stands for all, or `count` of them.
std::vector<int> numbers_from(const ArrayLike& numbers, std::size_t count, const char* name);
/// The same, but one number stays one.
std::vector<int> one_or_each_from(const ArrayLike& numbers, std::size_t count, const char* name);
Spread spread_named(const std::string& name);
/// One for a single name, and otherwise `count`.
std::vector<Spread> spreads_from(const ArrayLike& names, std::size_t count);
std::vector<Source> sources_from(const ArrayLike& cells, const ArrayLike& strength, const ArrayLike& reach,
                                 const ArrayLike& hold, const ArrayLike& spread, const ArrayLike& falloff);
nb::typed<nb::dict, nb::str, nb::any> sources_to_numpy(const std::vector<Source>& sources);

/// Returns `file`, or raises the `OSError` that opening it would.
const std::filesystem::path& existing(const std::filesystem::path& file);

}  // namespace wf::python

namespace nanobind::detail {

/// A record of whole numbers, as a tuple. Any sequence of that length is taken.
template <class Record>
struct wholes_caster {
  using Numbers = std::array<int, sizeof(Record) / sizeof(int)>;
  NB_TYPE_CASTER(Record, const_name<sizeof(Record) == 2 * sizeof(int)>("tuple[int, int]", "tuple[int, int, int, int]"))

  bool from_python(handle source, uint32_t flags, cleanup_list* cleanup) noexcept {
    make_caster<Numbers> numbers;
    if (!numbers.from_python(source, flags, cleanup)) return false;
    value = std::bit_cast<Record>(numbers.value);
    return true;
  }
  static handle from_cpp(Record record, rv_policy policy, cleanup_list* cleanup) noexcept {
    const object list = steal(make_caster<Numbers>::from_cpp(std::bit_cast<Numbers>(record), policy, cleanup));
    return list.is_valid() ? PyList_AsTuple(list.ptr()) : nullptr;
  }
};

template <>
struct type_caster<wf::Cell> : wholes_caster<wf::Cell> {};
template <>
struct type_caster<wf::Area> : wholes_caster<wf::Area> {};

}  // namespace nanobind::detail
