// Arrays of other libraries, read and written where they lie through DLPack.
#pragma once

#include "handles.hpp"

namespace wf::python {

using Tensor = nb::ndarray<nb::ro>;

/// Whether `values` lies in memory that the kernels of this device can read. It is always false for a CPU device.
bool lies_on(const PyDevice& device, nb::handle values);

/// Bulk input for a CUDA device: rows of (x, y), and further columns with a number for each row. Each may be an array
/// on that GPU, an array on the host, or one value. Make it with the GIL, and use it under the device's lock.
class InputColumns {
 public:
  /// The names are for messages.
  InputColumns(const PyDevice& device, const ArrayLike& cells, const char* name);
  void add(const ArrayLike& numbers, const char* name);
  /// One number for all rows, or one for each.
  void add(std::vector<int> numbers);

  [[nodiscard]] std::size_t rows() const { return rows_; }

  /// The cells as records. They are valid until the next call that takes the device's lock.
  [[nodiscard]] DeviceSpan<const Cell> cells() const;
  /// Packs the cells and one added column, the handicap.
  DeviceSpan<const Goal> pack_goals(DeviceArray<Goal>& out) const;
  /// Packs the cells and five added columns, in the order of the members of `Source`.
  DeviceSpan<const Source> pack_sources(DeviceArray<Source>& out) const;

 private:
  struct Column {
    DeviceColumn on_device{};
    std::vector<int> on_host{};  ///< If it is not empty, it is uploaded and takes the place of `on_device`.
  };

  /// Uploads the column if it is on the host.
  [[nodiscard]] DeviceColumn column(std::size_t index) const;
  [[nodiscard]] CellColumns cell_columns() const { return {column(0), column(1)}; }

  PyDevice device_;
  std::size_t rows_ = 0;
  std::vector<Column> columns_;
  std::vector<Tensor> tensors_;  ///< Keeps the producers' memory alive.
};

/// A grid of the caller's on the device's GPU, indexed [y, x]: rows of int32, each of them contiguous.
struct InputGrid {
  InputGrid(const PyDevice& device, nb::handle values, const char* name);

  Tensor tensor;
  DeviceGrid<Influence> grid;
};

/// Rows of (x, y) between the cells: any numbers on the host, or contiguous float32 on the device's GPU.
struct InputVectors {
  InputVectors(const PyDevice& device, const ArrayLike& vectors, const char* name);

  [[nodiscard]] std::size_t size() const { return on_gpu ? on_gpu->size() : on_host.size(); }

  std::vector<Vec2> on_host;
  std::optional<DeviceSpan<const Vec2>> on_gpu;
  Tensor tensor;
};

/// One real number for all rows, or one for each: of any type and stride, on the host or on the device's GPU.
struct InputReals {
  InputReals(const PyDevice& device, const ArrayLike& numbers, std::size_t rows, const char* name);

  std::vector<float> on_host;
  std::optional<DeviceColumn> on_gpu;
  Tensor tensor;
};

/// One agent's id or any number of them: any whole numbers on the host, or contiguous 32-bit ones on the device's GPU.
struct InputIds {
  /// `owner` is what has an id, for messages.
  InputIds(const PyDevice& device, const ArrayLike& ids, const char* name = "ids", const char* owner = "agent");

  std::vector<AgentId> on_host;
  std::optional<DeviceSpan<const AgentId>> on_gpu;
  Tensor tensor;
};

using ArrayShape = std::vector<std::size_t>;

/// Direct actions of some shape: any whole numbers, on the host or on the device's GPU. One on the host stands for all.
class InputActions {
 public:
  InputActions(const PyDevice& device, const ArrayLike& actions, const ArrayShape& shape);

  /// Null if they are on the GPU.
  [[nodiscard]] const std::vector<UnitAction>* on_host() const { return column_ ? nullptr : &on_host_; }
  /// Uploads or converts them if need be. Call it under the device's lock, for which the result is valid.
  [[nodiscard]] DeviceSpan<const UnitAction> on_device() const;

 private:
  PyDevice device_;
  std::vector<UnitAction> on_host_;
  std::optional<DeviceColumn> column_;
  Tensor tensor_;
};

/// The caller's own array for some answers, in host memory or on the device's GPU.
struct OutputArray {
  enum class Of { bytes, vectors, flags, integers };

  OutputArray(const PyDevice& device, nb::handle out, const ArrayShape& shape, Of kind);
  /// One byte or one vector for each of `count` rows.
  OutputArray(const PyDevice& device, nb::handle out, std::size_t count, Of kind = Of::bytes)
      : OutputArray(device, out, kind == Of::vectors ? ArrayShape{count, 2} : ArrayShape{count}, kind) {}

  bool on_gpu;
  nb::ndarray<> array;
};

}  // namespace wf::python
