// How single values pass between Python and C++. Every file of the extension includes this before it binds anything.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>

#include <bit>
#include <string>
#include <utility>

#include "warfield/warfield.hpp"

namespace wf::python {

/// The `int` that a number equals, such as 2 for 2.0. It is invalid for 2.5, a masked value and all that is no number.
nanobind::object whole_number(nanobind::handle number) noexcept;

/// A parameter that is an `int`, a `Cell` or an `Area` in the stubs. It takes anything, so that `whole_from` can name
/// a wrong value, where nanobind would only list the signatures.
template <class T>
struct Whole {
  nanobind::handle given;
};

}  // namespace wf::python

namespace nanobind::detail {

/// Takes the place of nanobind's own caster of integers, so that every parameter takes whole floats too.
template <class Integer>
struct integer_caster {
  NB_TYPE_CASTER(Integer, const_name("int"))

  bool from_python(handle source, uint32_t flags, cleanup_list* /*cleanup*/) noexcept {
    if (PyLong_CheckExact(source.ptr())) return load(source);
    if ((flags & cast_flags::convert) == 0) return false;
    const object whole = wf::python::whole_number(source);
    return whole.is_valid() && load(whole);
  }
  static handle from_cpp(Integer number, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return std::is_signed_v<Integer> ? PyLong_FromLongLong(number) : PyLong_FromUnsignedLongLong(number);
  }

 private:
  bool load(handle whole) noexcept {
    if constexpr (std::is_signed_v<Integer>) {
      return keep(PyLong_AsLongLong(whole.ptr()));
    } else {
      return keep(PyLong_AsUnsignedLongLong(whole.ptr()));
    }
  }
  template <class Wide>
  bool keep(Wide number) noexcept {
    if (number == static_cast<Wide>(-1) && PyErr_Occurred() != nullptr) {
      PyErr_Clear();
      return false;
    }
    value = static_cast<Integer>(number);
    return std::in_range<Integer>(number);
  }
};

template <>
struct type_caster<std::uint8_t> : integer_caster<std::uint8_t> {};
template <>
struct type_caster<std::uint16_t> : integer_caster<std::uint16_t> {};
template <>
struct type_caster<std::int32_t> : integer_caster<std::int32_t> {};
template <>
struct type_caster<std::uint32_t> : integer_caster<std::uint32_t> {};
template <>
struct type_caster<std::int64_t> : integer_caster<std::int64_t> {};
template <>
struct type_caster<std::uint64_t> : integer_caster<std::uint64_t> {};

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
struct type_caster<wf::Size> : wholes_caster<wf::Size> {};
template <>
struct type_caster<wf::Area> : wholes_caster<wf::Area> {};

template <class T>
struct type_caster<wf::python::Whole<T>> {
  NB_TYPE_CASTER(wf::python::Whole<T>, make_caster<T>::Name)

  bool from_python(handle source, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    value.given = source;
    return true;
  }
};

/// An enumeration whose values run from 0 to `Last`, as their names.
template <auto Last>
struct name_caster {
  using Enumeration = decltype(Last);
  NB_TYPE_CASTER(Enumeration, const_name("str"))

  bool from_python(handle source, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    for (int number = 0; PyUnicode_Check(source.ptr()) && number <= static_cast<int>(Last); ++number) {
      value = static_cast<Enumeration>(number);
      if (PyUnicode_CompareWithASCIIString(source.ptr(), wf::to_string(value).c_str()) == 0) return true;
    }
    return false;
  }
  static handle from_cpp(Enumeration named, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return PyUnicode_FromString(wf::to_string(named).c_str());
  }
};

template <>
struct type_caster<wf::PathStatus> : name_caster<wf::PathStatus::too_far> {};
template <>
struct type_caster<wf::Activity> : name_caster<wf::Activity::in_group> {};

/// The same for an enumeration whose names are in a list.
template <class Enumeration, const auto& Names>
struct listed_name_caster {
  NB_TYPE_CASTER(Enumeration, const_name("str"))

  bool from_python(handle source, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    for (std::size_t number = 0; PyUnicode_Check(source.ptr()) && number < Names.size(); ++number) {
      value = static_cast<Enumeration>(number);
      if (PyUnicode_CompareWithASCIIString(source.ptr(), Names[number]) == 0) return true;
    }
    return false;
  }
  static handle from_cpp(Enumeration named, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return PyUnicode_FromString(Names[static_cast<std::size_t>(named)]);
  }
};

template <>
struct type_caster<wf::Stance> : listed_name_caster<wf::Stance, wf::kStanceNames> {};
template <>
struct type_caster<wf::Formation> : listed_name_caster<wf::Formation, wf::kFormationNames> {};
template <>
struct type_caster<wf::Manoeuvre> : listed_name_caster<wf::Manoeuvre, wf::kManoeuvreNames> {};
template <>
struct type_caster<wf::RegimentCondition> : listed_name_caster<wf::RegimentCondition, wf::kConditionNames> {};
template <>
struct type_caster<wf::Trigger::Type> : listed_name_caster<wf::Trigger::Type, wf::kTriggerNames> {};
template <>
struct type_caster<wf::BattleEvent::Type> : listed_name_caster<wf::BattleEvent::Type, wf::kEventNames> {};

}  // namespace nanobind::detail
