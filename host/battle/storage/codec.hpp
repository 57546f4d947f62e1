// Turns values into the bytes of a save or a replay, and back. layout.hpp says which values.
//
// Numbers are little-endian, and as wide as the layout says. A list or a map has a 32-bit count before it, an optional
// a byte, and a variant its index in a byte. A map's key is text or 32 bits. From format 2 on, a record has the number
// of its fields before it, in a byte.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <variant>
#include <vector>

#include "host/battle/storage/archive.hpp"
#include "warfield/error.hpp"
#include "warfield/grid.hpp"

namespace wf::detail {

/// A number, or a container of numbers, that is stored as `Wire` whatever its type in memory is.
template <class Wire, class T>
struct StoredAs {
  T& value;
};

template <class Wire, class T>
StoredAs<Wire, T> as(T& value) {
  return {value};
}

/// The stored fields of a struct. Those after the first `kFirstFields` were added later, and keep their defaults when
/// they are read from a file that lacks them.
template <std::size_t FirstFields, class Fields>
struct Record {
  static constexpr std::size_t kFirstFields = FirstFields;
  static constexpr std::size_t kFields = std::tuple_size_v<Fields>;
  static_assert(kFirstFields <= kFields && kFields <= UINT8_MAX);

  Fields fields;
};

template <std::size_t FirstFields, class... Fields>
auto record(Fields&&... fields) {
  return Record<FirstFields, std::tuple<Fields...>>{{std::forward<Fields>(fields)...}};
}

/// Specialised for each stored struct. `of(it)` returns its `Record`, or a plain tuple if it can never gain a field.
template <class T>
struct Layout;

template <class T, template <class...> class Template>
inline constexpr bool kIs = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// Whether a number keeps its value as a `To`.
template <class To, class From>
bool fits(From number) {
  static_assert(!std::is_void_v<To> && !std::is_void_v<From>, "say how wide a number is stored: as<i32>(it.member)");
  if constexpr (std::is_same_v<To, From>) {
    return true;
  } else {
    return static_cast<From>(static_cast<To>(number)) == number;
  }
}

template <class Wire = void, class T>
void put(Writer& out, const T& value);

template <class Wire, class T>
void put_field(Writer& out, StoredAs<Wire, T> field) {
  put<Wire>(out, field.value);
}
template <class T>
void put_field(Writer& out, const T& field) {
  put(out, field);
}

template <class Wire, class T>
void put(Writer& out, const T& value) {
  if constexpr (Number<T>) {
    if (!fits<Wire>(value)) throw Error("the battle is too large to store");
    const auto stored = static_cast<Wire>(value);
    out.bytes(&stored, sizeof stored);
  } else if constexpr (kIs<T, std::optional>) {
    put<std::uint8_t>(out, value.has_value());
    if (value) put<Wire>(out, *value);
  } else if constexpr (kIs<T, std::variant>) {
    put<std::uint8_t>(out, value.index());
    std::visit([&](const auto& held) { put(out, held); }, value);
  } else if constexpr (kIs<T, Grid>) {
    static_assert(sizeof value.values()[0] == sizeof(Wire));
    put(out, value.size());
    if (value.values().empty()) return;
    out.bytes(value.values().data(), value.values().size_bytes());
  } else if constexpr (std::is_same_v<T, std::string>) {
    put<std::uint32_t>(out, value.size());
    out.bytes(value.data(), value.size());
  } else if constexpr (kIs<T, std::vector>) {
    put<std::uint32_t>(out, value.size());
    for (const auto& item : value) put<Wire>(out, item);
  } else if constexpr (kIs<T, std::map>) {
    put<std::uint32_t>(out, value.size());
    for (const auto& [key, item] : value) {
      put<std::uint32_t>(out, key);
      put<Wire>(out, item);
    }
  } else if constexpr (kIs<T, std::tuple>) {
    std::apply([&](const auto&... fields) { (put_field(out, fields), ...); }, value);
  } else if constexpr (requires { T::kFirstFields; }) {
    put<std::uint8_t>(out, T::kFields);
    put(out, value.fields);
  } else {
    put(out, Layout<T>::of(value));
  }
}

template <class T, class Wire = void>
T get(Reader& in);

template <class Wire, class T>
void get_field(Reader& in, StoredAs<Wire, T> field) {
  field.value = get<T, Wire>(in);
}
template <class T>
void get_field(Reader& in, T& field) {
  field = get<T>(in);
}

template <class... Fields>
void get_fields(Reader& in, std::tuple<Fields...> fields, std::size_t count = sizeof...(Fields)) {
  std::size_t place = 0;
  std::apply([&](auto&... field) { ((place++ < count ? get_field(in, field) : void()), ...); }, fields);
}

template <std::size_t FirstFields, class Fields>
void get_fields(Reader& in, Record<FirstFields, Fields> stored) {
  const std::size_t count = in.format() == 1 ? FirstFields : get<std::size_t, std::uint8_t>(in);
  if (count < FirstFields) in.fail("a record lacks some of its fields");
  if (count > stored.kFields) in.fail_as_unknown("a value");
  get_fields(in, stored.fields, count);
}

template <class Variant, std::size_t Index = 0>
Variant get_alternative(Reader& in, std::size_t index) {
  if constexpr (Index == std::variant_size_v<Variant>) {
    in.fail_as_unknown("an order");
  } else {
    if (index == Index) return get<std::variant_alternative_t<Index, Variant>>(in);
    return get_alternative<Variant, Index + 1>(in, index);
  }
}

template <class T, class Wire>
T get(Reader& in) {
  T value{};
  if constexpr (Number<T>) {
    Wire stored{};
    in.bytes(&stored, sizeof stored);
    if (!std::is_same_v<T, bool> && !fits<T>(stored)) in.fail("a number is out of range");
    value = static_cast<T>(stored);
  } else if constexpr (kIs<T, std::optional>) {
    if (get<bool, std::uint8_t>(in)) value = get<typename T::value_type, Wire>(in);
  } else if constexpr (kIs<T, std::variant>) {
    value = get_alternative<T>(in, get<std::size_t, std::uint8_t>(in));
  } else if constexpr (kIs<T, Grid>) {
    static_assert(sizeof value.values()[0] == sizeof(Wire));
    const auto size = get<Size>(in);
    if (size == Size{}) return value;
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > kMaxSide) {
      in.fail("its map is beyond the limits");
    }
    in.expect(size.cells() * sizeof(Wire));
    value = T(size);
    in.bytes(value.values().data(), value.values().size_bytes());
  } else if constexpr (std::is_same_v<T, std::string>) {
    value.resize(in.count());
    in.bytes(value.data(), value.size());
  } else if constexpr (kIs<T, std::vector>) {
    for (auto count = in.count(); count > 0; --count) value.push_back(get<typename T::value_type, Wire>(in));
  } else if constexpr (kIs<T, std::map>) {
    for (auto count = in.count(); count > 0; --count) {
      const auto key = get<typename T::key_type, std::uint32_t>(in);
      value[key] = get<typename T::mapped_type, Wire>(in);
    }
  } else {
    get_fields(in, Layout<T>::of(value));
  }
  return value;
}

}  // namespace wf::detail
