// The objects behind the C handles, and the helpers that pass calls and data between C and C++.
#pragma once

#include <algorithm>
#include <variant>

#include "warfield/warfield.h"
#include "warfield/warfield.hpp"

struct wf_device {
  wf::Device it;
};
struct wf_terrain {
  wf::Terrain it;
};
struct wf_layer {
  std::variant<wf::InfluenceMap, wf::LiveInfluence, wf::PotentialField, wf::InfluenceMemory, wf::Forecast,
               std::shared_ptr<const wf::Layer>>
      it;
};
struct wf_costs {
  wf::CostMap it;
};
struct wf_snapshot {
  wf::CostSnapshot it;
};
struct wf_finder {
  wf::PathFinder it;
};

namespace wf::c {

struct NoRoom : std::runtime_error {
  NoRoom(std::size_t needed, std::size_t room);
};

/// Notes the message of the exception that is being handled.
wf_status report_exception() noexcept;

template <class Work>
wf_status guard(const Work& work) noexcept {
  try {
    work();
    return WF_OK;
  } catch (...) {
    return report_exception();
  }
}

template <class T>
T& given(T* pointer, const char* name) {
  if (pointer == nullptr) throw Error(std::string(name) + " is null");
  return *pointer;
}
/// What an argument points to. Throws if it is null.
#define WF_GIVEN(pointer) wf::c::given(pointer, #pointer)

/// `make()` returns what the handle holds.
template <class Handle, class Make>
wf_status create(Handle** out, const Make& make) noexcept {
  return guard([&] {
    given(out, "the place for the handle") = nullptr;
    *out = new Handle{make()};  // NOLINT(bugprone-unhandled-exception-at-new): `guard` handles it.
  });
}

/// A caller's array, as one of the C++ type that has its layout.
template <class As, class T>
std::span<As> array(T* data, std::size_t count, const char* name) {
  // NOLINTNEXTLINE(misc-redundant-expression): the two may be one type.
  static_assert(sizeof(As) == sizeof(T) && alignof(As) == alignof(T));
  return {reinterpret_cast<As*>(count == 0 ? data : &given(data, name)), count};
}

/// The caller's options, or zeros for a null pointer. Throws if `reserved` is not 0: it then holds either garbage that
/// a later version would take for an option, or a later version's option that this one would ignore.
template <class Options>
Options checked_options(const Options* options, const char* type) {
  if (options == nullptr) return {};
  for (std::size_t i = 0; i < std::size(options->reserved); ++i) {
    if (options->reserved[i] == 0) continue;
    throw Error(std::string(type) + ".reserved[" + std::to_string(i) + "] is " + std::to_string(options->reserved[i]) +
                ", but must be 0");
  }
  return *options;
}

template <class T>
void copy_out(std::span<const T> values, T* out, std::size_t room) {
  if (values.size() > room) throw NoRoom(values.size(), room);
  std::ranges::copy(values, array<T>(out, values.size(), "the buffer").begin());
}

inline Cell from_c(wf_cell cell) { return {cell.x, cell.y}; }
inline Size from_c(wf_size size) { return {size.width, size.height}; }
inline wf_cell to_c(Cell cell) { return {cell.x, cell.y}; }

const Layer& layer_of(const wf_layer& layer);

}  // namespace wf::c
