#include "warfield/columns.hpp"

#include <fmt/core.h>

#include "host/fields/device_state.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/error.hpp"

namespace wf {

struct detail::ArrayState {
  std::shared_ptr<DeviceState> device;
  std::size_t element_bytes;
  Buffer<std::byte> bytes{device->backend()};
  Buffer<std::int32_t> first_fault{device->backend()};  ///< Working memory of `pack`.
};

UntypedDeviceArray::UntypedDeviceArray(const Device& device, std::size_t element_bytes)
    : state_(std::make_shared<detail::ArrayState>(detail::ArrayState{detail::Access::state(device), element_bytes})) {}

void* UntypedDeviceArray::data() const {
  const detail::Turn turn = state_->device->take_turn();
  return state_->bytes.data();
}

std::size_t UntypedDeviceArray::size() const {
  const detail::Turn turn = state_->device->take_turn();
  return state_->bytes.size() / state_->element_bytes;
}

void UntypedDeviceArray::resize(std::size_t size) {
  const detail::Turn turn = state_->device->take_turn();
  if (size > PTRDIFF_MAX / state_->element_bytes) {
    throw Error(fmt::format("{} elements of {} bytes do not fit in memory", size, state_->element_bytes),
                Error::Cause::memory);
  }
  state_->bytes.resize(size * state_->element_bytes);
}

void UntypedDeviceArray::assign(const void* values, std::size_t size) {
  const detail::Turn turn = state_->device->take_turn();
  state_->bytes.assign({static_cast<const std::byte*>(values), size * state_->element_bytes});
}

void UntypedDeviceArray::assign_on_device(const void* cells, Size size, std::ptrdiff_t pitch) {
  const detail::Turn turn = state_->device->take_turn();
  resize(checked_size(size).cells());
  const std::size_t row = size.width * state_->element_bytes;
  state_->device->backend().copy({kernels::Transfer::on_device, data(), cells, row,
                                  static_cast<std::size_t>(size.height), row, pitch * state_->element_bytes});
}

void UntypedDeviceArray::assign_on_device(const void* values, std::size_t size) {
  const detail::Turn turn = state_->device->take_turn();
  state_->bytes.assign({static_cast<const std::byte*>(values), size * state_->element_bytes},
                       kernels::Transfer::on_device);
}

void UntypedDeviceArray::read(void* out, std::size_t size) const {
  const detail::Turn turn = state_->device->take_turn();
  if (size != this->size())
    throw Error(fmt::format("the array has {} elements, but there is room for {}", this->size(), size));
  state_->bytes.read({static_cast<std::byte*>(out), state_->bytes.size()});
}

namespace {

using detail::Access;

/// Returns 0 for a value that is no `NumberType`.
int bytes_of(NumberType type) {
  using enum NumberType;
  switch (type) {
    case boolean:
    case int8:
    case uint8:
      return 1;
    case int16:
    case uint16:
    case float16:
    case bfloat16:
      return 2;
    case int32:
    case uint32:
    case float32:
      return 4;
    case int64:
    case uint64:
    case float64:
      return 8;
  }
  return 0;
}

/// A misaligned load would end the whole CUDA context, so it is refused on the host.
void check_layout(const DeviceColumn& column, const char* name) {
  if (column.data == nullptr) return;
  const int bytes = bytes_of(column.type);
  if (bytes == 0)
    throw Error(fmt::format("the type of {} is {}, which is no NumberType", name, static_cast<int>(column.type)));
  if (reinterpret_cast<std::uintptr_t>(column.data) % bytes != 0)
    throw Error(fmt::format("{} lies at {}, but must be aligned to {} bytes", name, column.data, bytes));
}

/// One number of a column as text, with the digits of its own type. Blocks until the device is done.
std::string text_at(kernels::Backend& backend, const DeviceColumn& column, std::uint32_t row) {
  if (column.data == nullptr) return std::to_string(column.constant);
  const int bytes = bytes_of(column.type);
  alignas(8) std::byte element[8]{};
  backend.copy({kernels::Transfer::to_host, element,
                static_cast<const std::byte*>(column.data) + column.stride * row * bytes,
                static_cast<std::size_t>(bytes)});
  const DeviceColumn copy{element, column.type};
  if (column.type == NumberType::int64) return std::to_string(kernels::element_at<std::int64_t>(copy, 0));
  if (column.type == NumberType::uint64) return std::to_string(kernels::element_at<std::uint64_t>(copy, 0));
  if (column.type == NumberType::float32) return fmt::format("{}", kernels::element_at<float>(copy, 0));
  return fmt::format("{}", kernels::number_at(copy, 0));
}

/// Runs the rule once to check the numbers and once to write them, so that a fault leaves `out` as it was.
template <class Record, int Columns, int Fractional>
void check_and_pack(kernels::Pack<Record, Columns, Fractional> rule, const char* record,
                    const char* const (&names)[Columns], std::size_t rows, DeviceArray<Record>& out) {
  detail::check_count(rows, "rows");
  for (int column = 0; column < Columns; ++column) check_layout(rule.columns[column].numbers, names[column]);
  detail::ArrayState& state = *Access::state(Access::state(out));
  const detail::Turn turn = state.device->take_turn();
  kernels::Backend& backend = state.device->backend();

  state.first_fault.resize(1);
  state.first_fault.fill_bytes(0);
  rule.first_fault = state.first_fault.data();
  backend.for_each(rows, rule);
  if (const std::int32_t fault = detail::fetch(backend, rule.first_fault); fault != 0) {
    const int row = (INT32_MAX - fault) / Columns;
    const int column = (INT32_MAX - fault) % Columns;
    const kernels::BoundedColumn& bad = rule.columns[column];
    throw Error(fmt::format("{} {}: {} is {}, but must be a whole number from {} to {}", record, row, names[column],
                            text_at(backend, bad.numbers, row), bad.low, bad.high));
  }

  out.resize(rows);
  rule.out = out.mutable_span().data();
  backend.for_each(rows, rule);
  backend.synchronize();
}

}  // namespace

void pack(const CellColumns& columns, std::size_t rows, DeviceArray<Cell>& out) {
  check_and_pack(kernels::PackCells{{{columns.x}, {columns.y}}}, "cell", {"x", "y"}, rows, out);
}

void pack(const DeviceColumn& column, std::size_t rows, DeviceArray<std::uint8_t>& out) {
  check_and_pack(kernels::PackBytes{{{column, 0, UINT8_MAX}}}, "row", {"the number"}, rows, out);
}

void pack(const GoalColumns& columns, std::size_t rows, DeviceArray<Goal>& out) {
  const kernels::PackGoals rule{{{columns.cell.x}, {columns.cell.y}, {columns.start, 0, kMaxDistance}}};
  check_and_pack(rule, "goal", {"x", "y", "start (the handicap)"}, rows, out);
}

void pack(const SourceColumns& columns, std::size_t rows, DeviceArray<Source>& out) {
  const kernels::PackSources rule{{{columns.cell.x},
                                   {columns.cell.y},
                                   {columns.strength},
                                   {columns.reach},
                                   {columns.hold},
                                   {columns.spread, 0, static_cast<int>(Spread::sight)},
                                   {columns.falloff, 0, UINT8_MAX}}};
  check_and_pack(rule, "source", {"x", "y", "strength", "reach", "hold", "spread", "falloff"}, rows, out);
}

void pack(const AgentColumns& columns, std::size_t rows, DeviceArray<Agent>& out) {
  const kernels::PackAgents rule{{{columns.x},
                                  {columns.y},
                                  {columns.radius},
                                  {columns.speed},
                                  {columns.acceleration},
                                  {columns.velocity_x},
                                  {columns.velocity_y},
                                  {columns.priority, 0, UINT8_MAX},
                                  {columns.team, 0, UINT8_MAX},
                                  {columns.flying, 0, 1}}};
  check_and_pack(
      rule, "agent",
      {"x", "y", "radius", "speed", "acceleration", "velocity_x", "velocity_y", "priority", "team", "flying"}, rows,
      out);
}

}  // namespace wf
