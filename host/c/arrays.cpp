// Arrays in device memory.
#include "host/c/boundary.hpp"

using namespace wf;
using namespace wf::c;

struct wf_array {
  /// In the order of the WF_ARRAY_ constants.
  std::variant<DeviceArray<Cell>, DeviceArray<Goal>, DeviceArray<Source>, DeviceArray<Direction>, DeviceArray<Vec2>,
               DeviceArray<Agent>, DeviceArray<AgentId>>
      it;
};

namespace {

static_assert(NumberType{WF_NUMBER_BOOL} == NumberType::boolean && NumberType{WF_NUMBER_INT32} == NumberType::int32 &&
              NumberType{WF_NUMBER_UINT8} == NumberType::uint8 &&
              NumberType{WF_NUMBER_BFLOAT16} == NumberType::bfloat16 &&
              NumberType{WF_NUMBER_FLOAT64} == NumberType::float64);

decltype(wf_array::it) array_of(const Device& device, int32_t elements, size_t count) {
  switch (WF_CONSTANT(elements, WF_ARRAY_CELLS, WF_ARRAY_IDS)) {
    case WF_ARRAY_CELLS:
      return DeviceArray<Cell>(device, count);
    case WF_ARRAY_GOALS:
      return DeviceArray<Goal>(device, count);
    case WF_ARRAY_SOURCES:
      return DeviceArray<Source>(device, count);
    case WF_ARRAY_HEADINGS:
      return DeviceArray<Direction>(device, count);
    case WF_ARRAY_VECTORS:
      return DeviceArray<Vec2>(device, count);
    case WF_ARRAY_AGENTS:
      return DeviceArray<Agent>(device, count);
    default:
      return DeviceArray<AgentId>(device, count);
  }
}

/// Calls `work(the array)`, whatever its elements are.
template <class Handle, class Work>
wf_status with_array(Handle* array, const Work& work) noexcept {
  return guard([&] { std::visit(work, WF_GIVEN(array).it); });
}

/// The columns of a record that has so many members. Those that the caller left out are 0.
template <size_t Members>
std::array<DeviceColumn, Members> columns_of(const wf_column* columns, size_t count) {
  std::array<DeviceColumn, Members> all{};
  std::ranges::transform(
      array<const wf_column>(columns, count, "columns", Members), all.begin(), [](const wf_column& column) {
        const auto type = static_cast<NumberType>(WF_CONSTANT(column.type, WF_NUMBER_BOOL, WF_NUMBER_FLOAT64));
        return DeviceColumn{column.data, type, column.stride, column.constant};
      });
  return all;
}

}  // namespace

wf_status wf_array_create(const wf_device* device, int32_t elements, size_t count, wf_array** array) {
  return create(array, [&] { return array_of(WF_GIVEN(device).it, elements, checked_count(count, "elements")); });
}

void wf_array_destroy(wf_array* array) { delete array; }

wf_status wf_array_data(wf_array* array, void** data, size_t* count) {
  return with_array(array, [&](auto& it) {
    WF_GIVEN(data) = it.mutable_span().data();
    WF_GIVEN(count) = it.size();
  });
}

wf_status wf_array_resize(wf_array* array, size_t count) {
  return with_array(array, [&](auto& it) { it.resize(checked_count(count, "elements")); });
}

wf_status wf_array_assign(wf_array* array, const void* values, size_t count) {
  return with_array(array, [&]<class T>(DeviceArray<T>& it) {
    it.assign(wf::c::array<const T>(static_cast<const T*>(values), count, "values"));
  });
}

wf_status wf_array_read(const wf_array* array, void* values, size_t room) {
  return with_array(
      array, [&]<class T>(const DeviceArray<T>& it) { it.read(buffer(static_cast<T*>(values), room, it.size())); });
}

wf_status wf_array_pack(wf_array* array, const wf_column* columns, size_t count, size_t rows) {
  return with_array(array, [&]<class T>(DeviceArray<T>& it) {
    if constexpr (std::is_same_v<T, Cell>) {
      const auto [x, y] = columns_of<2>(columns, count);
      pack({x, y}, rows, it);
    } else if constexpr (std::is_same_v<T, Goal>) {
      const auto [x, y, start] = columns_of<3>(columns, count);
      pack({{x, y}, start}, rows, it);
    } else if constexpr (std::is_same_v<T, Source>) {
      const auto [x, y, strength, reach, hold, spread, falloff] = columns_of<7>(columns, count);
      pack({{x, y}, strength, reach, hold, spread, falloff}, rows, it);
    } else if constexpr (std::is_same_v<T, Agent>) {
      pack(std::apply([](auto... each) { return AgentColumns{each...}; }, columns_of<10>(columns, count)), rows, it);
    } else {
      throw Error("the array is of headings, vectors or ids, but only cells, goals, sources and agents are packed");
    }
  });
}
