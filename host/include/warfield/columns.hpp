// Bulk input that already lies on the device as columns of numbers, such as another library's tensors. `pack` turns the
// columns into the records that the `DeviceSpan` forms of `spread`, `solve` and `steer` take, and a crowd.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "warfield/agents.hpp"
#include "warfield/device.hpp"

namespace wf {

namespace detail {
struct ArrayState;
}

/// The part of `DeviceArray` that does not depend on the type of its elements.
class WARFIELD_API UntypedDeviceArray {
 public:
  UntypedDeviceArray(const Device& device, std::size_t element_bytes);
  UntypedDeviceArray(const UntypedDeviceArray&) = delete;
  UntypedDeviceArray& operator=(const UntypedDeviceArray&) = delete;
  UntypedDeviceArray(UntypedDeviceArray&&) noexcept = default;
  UntypedDeviceArray& operator=(UntypedDeviceArray&&) noexcept = default;
  ~UntypedDeviceArray() = default;

  [[nodiscard]] void* data() const;
  [[nodiscard]] std::size_t size() const;
  void resize(std::size_t size);
  void assign(const void* values, std::size_t size);
  void assign_on_device(const void* cells, Size size, std::ptrdiff_t pitch);
  void assign_on_device(const void* values, std::size_t size);
  void read(void* out, std::size_t size) const;

 private:
  friend struct detail::Access;
  std::shared_ptr<detail::ArrayState> state_;
};

/// An array that owns memory of a device. The memory grows and never shrinks; growing makes earlier spans invalid.
template <class T>
class DeviceArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  /// The elements are not cleared.
  explicit DeviceArray(const Device& device, std::size_t size = 0) : state_(device, sizeof(T)) { resize(size); }

  [[nodiscard]] std::size_t size() const { return state_.size(); }
  [[nodiscard]] DeviceSpan<const T> span() const {
    return DeviceSpan<const T>(static_cast<const T*>(state_.data()), size());
  }
  [[nodiscard]] DeviceSpan<T> mutable_span() { return DeviceSpan<T>(static_cast<T*>(state_.data()), size()); }

  /// A larger size leaves all elements unspecified.
  void resize(std::size_t size) { state_.resize(size); }

  /// Replaces the contents with a copy of host memory.
  void assign(std::span<const T> values) { state_.assign(values.data(), values.size()); }
  /// Replaces the contents with a copy of a layer of the same device, row by row with no gaps.
  void assign_on_device(DeviceGrid<T> grid) { state_.assign_on_device(grid.data, grid.size, grid.pitch); }
  /// The same for another array of that device.
  void assign_on_device(DeviceSpan<const T> values) { state_.assign_on_device(values.data(), values.size()); }

  /// Copies the contents to the host. Blocks until the device is done. `out` must have the array's size.
  void read(std::span<T> out) const { state_.read(out.data(), out.size()); }
  [[nodiscard]] std::vector<T> read() const {
    std::vector<T> values(size());
    read(values);
    return values;
  }

 private:
  friend struct detail::Access;
  UntypedDeviceArray state_;
};

/// How a number is stored, in the machine's byte order.
enum class NumberType : std::uint8_t {
  boolean,  ///< One byte, which counts as 1 unless it is 0.
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  float16,
  bfloat16,
  float32,
  float64,
};

/// One number for each row: `{pointer, type, stride}` for device memory, or `{.constant = 7}` for the same in all rows.
struct DeviceColumn {
  const void* data = nullptr;  ///< The number of row 0, aligned to its size.
  NumberType type = NumberType::int32;
  std::ptrdiff_t stride = 1;  ///< From one row to the next, in elements. It may be 0 or negative.
  int constant = 0;           ///< The number of every row if `data` is null.
};

// Each column fills the record's member of the same name. One that is left out is 0 in all rows.

struct CellColumns {
  DeviceColumn x{};
  DeviceColumn y{};
};

struct GoalColumns {
  CellColumns cell{};
  DeviceColumn start{};
};

struct SourceColumns {
  CellColumns cell{};
  DeviceColumn strength{};
  DeviceColumn reach{};
  DeviceColumn hold{};
  DeviceColumn spread{};   ///< The values of `Spread`: 0 is walk, 1 disc and 2 square.
  DeviceColumn falloff{};  ///< The values of `FalloffId`.
};

/// All but the last three may be fractional, and are rounded to the nearest float.
struct AgentColumns {
  DeviceColumn x{};
  DeviceColumn y{};
  DeviceColumn radius{};
  DeviceColumn speed{};
  DeviceColumn acceleration{};
  DeviceColumn velocity_x{};
  DeviceColumn velocity_y{};
  DeviceColumn priority{};
  DeviceColumn team{};
  DeviceColumn flying{};
};

/// Replaces the contents of `out` with a record for each of up to `kMaxCount` rows. The columns lie on the same device
/// as `out`, but not inside it. Blocks until the device is done, so the columns may be reused on return.
///
/// A number that is not whole where it must be, or that its member cannot hold, is an error that names the first such
/// row and its column. Whether a record suits a map is checked by the call that takes it.
WARFIELD_API void pack(const CellColumns& columns, std::size_t rows, DeviceArray<Cell>& out);
WARFIELD_API void pack(const GoalColumns& columns, std::size_t rows, DeviceArray<Goal>& out);
WARFIELD_API void pack(const SourceColumns& columns, std::size_t rows, DeviceArray<Source>& out);
WARFIELD_API void pack(const AgentColumns& columns, std::size_t rows, DeviceArray<Agent>& out);
/// One column of 0 to 255, such as a policy's actions for `Battle::act`.
WARFIELD_API void pack(const DeviceColumn& column, std::size_t rows, DeviceArray<std::uint8_t>& out);

}  // namespace wf
