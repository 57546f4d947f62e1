// The checks that cpp_api.cpp applies to each public declaration.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "warfield/types.hpp"

namespace released {

inline int failures = 0;

inline void expect(bool holds, const std::string& what) {
  if (holds) return;
  std::printf("changed since the release: %s\n", what.c_str());
  ++failures;
}

/// Compiles only if each argument has exactly that type. An lvalue's type is a reference.
template <class Expected, class... Actual>
void is(Actual&&...) {
  static_assert((std::is_same_v<Expected, Actual> && ...));
}

template <class T>
constexpr bool kMovable = std::is_nothrow_move_constructible_v<T>&& std::is_nothrow_move_assignable_v<T>;
template <class T>
constexpr bool kCopyable = kMovable<T>&& std::is_copy_constructible_v<T>&& std::is_copy_assignable_v<T>;

template <class... T>
constexpr bool kAllMovable = (kMovable<T> && ...);
template <class... T>
constexpr bool kAllCopyable = (kCopyable<T> && ...);

/// Whether the enumerators count up from 0, in an enumeration with that underlying type.
template <class Underlying, class Enum, class... Rest>
constexpr bool counts_up(Enum first, Rest... rest) {
  int next = 0;
  return std::is_same_v<std::underlying_type_t<Enum>, Underlying> && static_cast<int>(first) == next++ &&
         ((static_cast<int>(rest) == next++) && ...);
}

/// A data member with its default value. Both arguments name `Value`, so the member's type must match exactly.
template <class Owner, class Value>
struct Member {
  const char* name;
  Value Owner::*pointer;
  Value initial;
};

template <class Owner, class Value>
Member<Owner, Value> member(const char* name, Value Owner::*pointer, Value initial) {
  return {name, pointer, std::move(initial)};
}

template <class T, class... Options>
constexpr bool kOneOf = (std::is_same_v<T, Options> || ...);

/// The types whose values are compared. A member of any other type is held in its place by its type alone.
template <class T>
constexpr bool kCompared =
    std::is_arithmetic_v<T> || std::is_enum_v<T> || kOneOf<T, std::string, wf::Cell, wf::Size, std::optional<wf::Cell>>;

/// A value that differs from the given one, if its type is compared.
template <class T>
T changed(const T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    return static_cast<T>(value == T{} ? 1 : 0);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return value + "x";
  } else if constexpr (std::is_same_v<T, wf::Size>) {
    return {3, 4};
  } else if constexpr (kCompared<T>) {
    return wf::Cell{3, 4};
  } else {
    return value;
  }
}

/// Checks the defaults and the order of a struct's first members. Each in turn gets another value by positional
/// initialisation, and that value must arrive in the member of that name.
template <class T, class... Values>
void check_aggregate(const std::string& type, const Member<T, Values>&... members) {
  static_assert(std::is_aggregate_v<T> && kCopyable<T>);
  const auto check = [&]<class Value>(const Member<T, Value>& one) {
    [[maybe_unused]] const T listed{(members.name == one.name ? changed(members.initial) : members.initial)...};
    if constexpr (kCompared<Value>) {
      expect(listed.*one.pointer == changed(one.initial), "the position of " + type + "::" + one.name);
      if constexpr (std::is_default_constructible_v<T>) {
        expect(T{}.*one.pointer == one.initial, "the default of " + type + "::" + one.name);
      }
    }
  };
  (check(members), ...);
}

}  // namespace released
