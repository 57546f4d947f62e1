// The objects behind the C handles, and the helpers that pass calls and data between C and C++.
#pragma once

#include <algorithm>
#include <variant>

#include "host/maps/files/file_name.hpp"
#include "warfield/warfield.h"
#include "warfield/warfield.hpp"

struct wf_device {
  wf::Device it;
  std::string name = it.name();
  std::string fallback_reason = it.fallback_reason();
};
struct wf_terrain {
  wf::Terrain it;
};
struct wf_layer {
  std::variant<wf::InfluenceMap, wf::LiveInfluence, wf::PotentialField, wf::InfluenceMemory, wf::Forecast, wf::FogOfWar,
               std::shared_ptr<const wf::Layer>>
      it;
};
struct wf_costs {
  wf::CostMap it;
};
struct wf_snapshot {
  wf::CostSnapshot it;
};
struct wf_flow {
  std::variant<wf::FlowField, std::shared_ptr<const wf::FlowField>> it;
};
struct wf_finder {
  wf::PathFinder it;
};

namespace wf::c {

struct NoRoom : std::runtime_error {
  NoRoom(std::size_t needed, std::size_t room);
};

/// A battle's reason for not accepting an order.
struct Refused : std::runtime_error {
  using std::runtime_error::runtime_error;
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

inline std::filesystem::path file_named(const char* file) { return files::file_named(&WF_GIVEN(file)); }

/// `make()` returns what the handle holds.
template <class Handle, class Make>
wf_status create(Handle** out, const Make& make) noexcept {
  return guard([&] {
    given(out, "the place for the handle") = nullptr;
    *out = new Handle{make()};  // NOLINT(bugprone-unhandled-exception-at-new): `guard` handles it.
  });
}

/// Returns `count`, or throws if it is past the limit. `name` is what it counts.
std::size_t checked_count(std::size_t count, const char* name, std::size_t limit = kMaxCount);

/// A caller's array, as one of the C++ type that has its layout. Every count that a caller gives passes through here
/// before anything is read.
template <class As, class T>
std::span<As> array(T* data, std::size_t count, const char* name, std::size_t limit = kMaxCount) {
  // NOLINTNEXTLINE(misc-redundant-expression,bugprone-sizeof-expression): the two may be one type, and pointers.
  static_assert(sizeof(As) == sizeof(T) && alignof(As) == alignof(T));
  return {reinterpret_cast<As*>(checked_count(count, name, limit) == 0 ? data : &given(data, name)), count};
}

/// The same in device memory. A misaligned load would end the whole CUDA context, so it is refused here.
template <class As, class T>
DeviceSpan<As> device_array(T* data, std::size_t count, const char* name, std::size_t limit = kMaxCount) {
  if (reinterpret_cast<std::uintptr_t>(data) % alignof(T) != 0)
    throw Error(std::string(name) + " must be aligned to " + std::to_string(alignof(T)) + " bytes");
  return DeviceSpan<As>(array<As>(data, count, name, limit).data(), count);
}

inline std::string_view bytes_of(const void* bytes, size_t count) {
  const auto all = array<const char>(static_cast<const char*>(bytes), count, "bytes", PTRDIFF_MAX);
  return {all.data(), all.size()};
}

/// The first `needed` elements of a caller's buffer.
template <class T>
std::span<T> buffer(T* data, std::size_t room, std::size_t needed) {
  if (needed > room) throw NoRoom(needed, room);
  return array<T>(data, needed, "the buffer", room);
}

/// Returns `value`, or throws if it is not one of the constants from `first`, which is 0, to `last`.
int checked_constant(int value, const char* name, const char* first, const char* last, int last_value);
#define WF_CONSTANT(value, first, last) wf::c::checked_constant(value, #value, #first, #last, last)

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

/// A copy of a caller's grid.
template <class T>
Grid<T> grid_of(Size size, const T* values, const char* name) {
  Grid<T> grid(size);
  std::copy_n(&given(values, name), size.cells(), grid.values().begin());
  return grid;
}

template <class T>
void copy_out(std::span<const T> values, T* out, std::size_t room) {
  std::ranges::copy(values, buffer(out, room, values.size()).begin());
}

/// Sets `count`, and unless `out` is null writes `convert` of each record.
template <class Records, class T, class Convert>
void write_list(const Records& records, T* out, std::size_t room, std::size_t* count, const Convert& convert) {
  WF_GIVEN(count) = records.size();
  if (out != nullptr) std::ranges::transform(records, buffer(out, room, records.size()).begin(), convert);
}

/// Copies UTF-8 text and ends it with a zero. Text that is too long is cut between two characters.
void copy_text(std::string_view text, std::span<char> out) noexcept;

inline Cell from_c(wf_cell cell) { return {cell.x, cell.y}; }
inline Size from_c(wf_size size) { return {size.width, size.height}; }
inline Area from_c(wf_area area) { return {from_c(area.corner), from_c(area.size)}; }
inline wf_cell to_c(Cell cell) { return {cell.x, cell.y}; }
inline wf_crossing crossing_to_c(const Crossing& it) { return {it.link, to_c(it.from), to_c(it.to), {}}; }
inline std::optional<Cell> cell_if_given(const wf_cell* cell) {
  return cell != nullptr ? std::optional(from_c(*cell)) : std::nullopt;
}
inline std::optional<Size> footprint_if_given(wf_size size) {
  return from_c(size) != Size{0, 0} ? std::optional(from_c(size)) : std::nullopt;
}

template <class T>
wf_device_grid grid_to_c(DeviceGrid<T> grid) {
  return {grid.data, {grid.size.width, grid.size.height}, grid.pitch};
}

const Layer& layer_of(const wf_layer& layer);
InfluenceMap& influence_map(wf_layer* layer);
SightOptions sight_options_of(int32_t eye_height, int32_t target_height);
const FlowField& to_read(const wf_flow* flow);
/// A copy of a path that an earlier call wrote.
Path path_of(const wf_linked_path* path);
/// The result refers to the caller's arrays.
FieldOptions field_options_of(const wf_field_options* options);
FlowOptions flow_options_of(const wf_flow_options* options);

}  // namespace wf::c
