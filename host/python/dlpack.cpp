#include "dlpack.hpp"

namespace wf::python {
namespace {

using Code = nb::dlpack::dtype_code;

struct KnownType {
  Code code;
  int bits;
  NumberType type;
};

constexpr KnownType kKnownTypes[] = {{Code::Bool, 8, NumberType::boolean},     {Code::Int, 8, NumberType::int8},
                                     {Code::Int, 16, NumberType::int16},       {Code::Int, 32, NumberType::int32},
                                     {Code::Int, 64, NumberType::int64},       {Code::UInt, 8, NumberType::uint8},
                                     {Code::UInt, 16, NumberType::uint16},     {Code::UInt, 32, NumberType::uint32},
                                     {Code::UInt, 64, NumberType::uint64},     {Code::Float, 16, NumberType::float16},
                                     {Code::Bfloat, 16, NumberType::bfloat16}, {Code::Float, 32, NumberType::float32},
                                     {Code::Float, 64, NumberType::float64}};

NumberType type_of(const Tensor& tensor, const char* name) {
  const nb::dlpack::dtype given = tensor.dtype();
  for (const KnownType& known : kKnownTypes) {
    if (given.code == static_cast<int>(known.code) && given.bits == known.bits && given.lanes == 1) return known.type;
  }
  const std::string message = std::string(name) + " must be real numbers (bool, integers, or floats of 16 to 64 " +
                              "bits), not DLPack's type " + std::to_string(given.code) + " with " +
                              std::to_string(given.bits * given.lanes) + " bits";
  throw nb::type_error(message.c_str());
}

nb::tuple shape_of(const Tensor& tensor) {
  return nb::tuple(nb::cast(std::vector(tensor.shape_ptr(), tensor.shape_ptr() + tensor.ndim())));
}

/// Asks for a capsule, which makes the device's stream wait for the work that the producer has queued.
nb::object capsule_of(const PyDevice& device, nb::handle values, bool to_write) {
  return array_helper("capsule")(values, device.stream(), to_write);
}

Tensor tensor_of(const PyDevice& device, nb::handle values, const char* name) {
  Tensor tensor;
  if (!nb::try_cast(capsule_of(device, values, false), tensor, false))
    throw nb::type_error((std::string(name) + " did not give an unused DLPack capsule").c_str());
  return tensor;
}

/// One number for all rows, or one for each.
DeviceColumn column_of(const Tensor& tensor, std::size_t rows, const char* name) {
  const NumberType type = type_of(tensor, name);
  array_helper("check_one_each")(shape_of(tensor), rows, name);
  return {tensor.data(), type, tensor.ndim() == 1 ? tensor.stride(0) : 0};
}

void check_aligned(const Tensor& tensor, std::size_t bytes, const char* name) {
  if (reinterpret_cast<std::uintptr_t>(tensor.data()) % bytes != 0)
    throw Error(std::string(name) + " must be aligned to " + std::to_string(bytes) + " bytes");
}

bool is_contiguous(const Tensor& tensor) {
  std::int64_t stride = 1;
  for (std::size_t axis = tensor.ndim(); axis-- > 0 && tensor.size() > 0; stride *= tensor.shape_ptr()[axis]) {
    if (tensor.shape(axis) > 1 && tensor.stride(axis) != stride) return false;
  }
  return true;
}

}  // namespace

bool lies_on(const PyDevice& device, nb::handle values) {
  return device.it.backend() == Backend::cuda && nb::cast<bool>(array_helper("on_gpu")(values, device.gpu));
}

InputColumns::InputColumns(const PyDevice& device, const ArrayLike& cells, const char* name) : device_(device) {
  if (!lies_on(device, cells)) {
    const std::vector<Cell> places = cells_from(cells, name);
    rows_ = places.size();
    add(python::column(places, &Cell::x));
    add(python::column(places, &Cell::y));
    return;
  }
  const Tensor& tensor = tensors_.emplace_back(tensor_of(device, cells, name));
  const NumberType type = type_of(tensor, name);
  rows_ = nb::cast<std::size_t>(array_helper("count_cells")(shape_of(tensor), name));
  // A stride of 0 makes any count cheap to ask for, and callers allocate by the count before they pack.
  if (rows_ > kMaxCount) {
    throw Error("there are " + std::to_string(rows_) + " " + name + ", but the limit is " + std::to_string(kMaxCount));
  }
  columns_.resize(2);
  if (rows_ == 0) return;
  const std::ptrdiff_t stride = tensor.ndim() == 2 ? tensor.stride(0) : 0;
  const std::ptrdiff_t x_to_y = tensor.stride(tensor.ndim() - 1) * static_cast<std::ptrdiff_t>(tensor.itemsize());
  columns_[0].on_device = {tensor.data(), type, stride};
  columns_[1].on_device = {static_cast<const std::byte*>(tensor.data()) + x_to_y, type, stride};
}

void InputColumns::add(const ArrayLike& numbers, const char* name) {
  if (!lies_on(device_, numbers)) return add(one_or_each_from(numbers, rows_, name));
  columns_.push_back({column_of(tensors_.emplace_back(tensor_of(device_, numbers, name)), rows_, name)});
}

void InputColumns::add(std::vector<int> numbers) {
  columns_.push_back(numbers.size() == 1 ? Column{{.constant = numbers[0]}} : Column{{}, std::move(numbers)});
}

DeviceColumn InputColumns::column(std::size_t index) const {
  const Column& given = columns_.at(index);
  if (given.on_host.empty()) return given.on_device;
  DeviceArray<int>& uploaded = device_.staging->columns.at(index);
  uploaded.assign(given.on_host);
  return {uploaded.span().data(), NumberType::int32};
}

DeviceSpan<const Cell> InputColumns::cells() const {
  const auto [x, y] = cell_columns();
  // Contiguous rows of int32 already are cells.
  if (x.data != nullptr && x.type == NumberType::int32 && x.stride == 2 &&
      y.data == static_cast<const int*>(x.data) + 1 && reinterpret_cast<std::uintptr_t>(x.data) % alignof(Cell) == 0) {
    return DeviceSpan(static_cast<const Cell*>(x.data), rows_);
  }
  pack({x, y}, rows_, device_.staging->cells);
  return device_.staging->cells.span();
}

DeviceSpan<const Goal> InputColumns::pack_goals(DeviceArray<Goal>& out) const {
  pack({cell_columns(), column(2)}, rows_, out);
  return out.span();
}

DeviceSpan<const Source> InputColumns::pack_sources(DeviceArray<Source>& out) const {
  pack({cell_columns(), column(2), column(3), column(4), column(5), column(6)}, rows_, out);
  return out.span();
}

InputGrid::InputGrid(const PyDevice& device, nb::handle values, const char* name)
    : tensor(tensor_of(device, values, name)) {
  if (tensor.dtype() != nb::dtype<Influence>())
    throw nb::type_error((std::string(name) + " lies on the GPU, and so must be int32").c_str());
  array_helper("check_grid")(shape_of(tensor), name);
  const Size size = checked_size(size_of(tensor));
  grid = {static_cast<const Influence*>(tensor.data()), size, size.height > 1 ? tensor.stride(0) : size.width};
  if ((size.width > 1 && tensor.stride(1) != 1) || grid.pitch < size.width) {
    throw Error(std::string(name) + " has the strides (" + std::to_string(tensor.stride(0)) + ", " +
                std::to_string(tensor.stride(1)) + "), but on the GPU its rows must be contiguous and in order");
  }
}

InputVectors::InputVectors(const PyDevice& device, const ArrayLike& vectors, const char* name) {
  if (!lies_on(device, vectors)) {
    on_host = vectors_from(vectors, name);
    return;
  }
  tensor = tensor_of(device, vectors, name);
  if (tensor.dtype() != nb::dtype<float>())
    throw nb::type_error((std::string(name) + " lies on the GPU, and so must be float32").c_str());
  const auto rows = nb::cast<std::size_t>(array_helper("count_cells")(shape_of(tensor), name));
  if (!is_contiguous(tensor)) throw Error(std::string(name) + " must be contiguous, row by row");
  check_aligned(tensor, alignof(Vec2), name);
  on_gpu.emplace(static_cast<const Vec2*>(tensor.data()), rows);
}

InputReals::InputReals(const PyDevice& device, const ArrayLike& numbers, std::size_t rows, const char* name) {
  if (!lies_on(device, numbers)) {
    on_host = reals_from(numbers, rows, name);
    return;
  }
  tensor = tensor_of(device, numbers, name);
  on_gpu = column_of(tensor, rows, name);
}

InputIds::InputIds(const PyDevice& device, const ArrayLike& ids, const char* name, const char* owner) {
  if (!lies_on(device, ids)) {
    on_host = ids_from(ids, name, owner);
    return;
  }
  tensor = tensor_of(device, ids, name);
  if (tensor.dtype() != nb::dtype<std::int32_t>() && tensor.dtype() != nb::dtype<AgentId>())
    throw nb::type_error((std::string(name) + " lies on the GPU, and so must be int32 or uint32").c_str());
  array_helper("check_ids")(shape_of(tensor), name);
  if (!is_contiguous(tensor)) throw Error(std::string(name) + " must be contiguous");
  check_aligned(tensor, alignof(AgentId), name);
  on_gpu.emplace(static_cast<const AgentId*>(tensor.data()), tensor.size());
}

InputActions::InputActions(const PyDevice& device, const ArrayLike& actions, const ArrayShape& shape)
    : device_(device) {
  const nb::tuple wanted(nb::cast(shape));
  if (!lies_on(device, actions)) {
    const auto array = nb::cast<nb::ndarray<const UnitAction, nb::c_contig>>(array_helper("actions")(actions, wanted));
    on_host_.assign(array.data(), array.data() + array.size());
    return;
  }
  tensor_ = tensor_of(device, actions, "actions");
  array_helper("check_shape")(shape_of(tensor_), wanted, "actions");
  if (tensor_.ndim() > 1 && !is_contiguous(tensor_)) throw Error("actions must be contiguous, row by row");
  column_ = {tensor_.data(), type_of(tensor_, "actions"), tensor_.ndim() == 1 ? tensor_.stride(0) : 1};
}

DeviceSpan<const UnitAction> InputActions::on_device() const {
  if (column_ && column_->type == NumberType::uint8 && column_->stride == 1) {
    return DeviceSpan(static_cast<const UnitAction*>(column_->data), tensor_.size());
  }
  DeviceArray<UnitAction>& staged = device_.staging->headings;
  column_ ? pack(*column_, tensor_.size(), staged) : staged.assign(on_host_);
  return staged.span();
}

OutputArray::OutputArray(const PyDevice& device, nb::handle out, const ArrayShape& shape, Of kind)
    : on_gpu(lies_on(device, out)) {
  constexpr const char* kWrongType[] = {"out must be an array of uint8", "out must be an array of float32",
                                        "out must be an array of bool, int8 or uint8", "out must be an array of int32"};
  const char* const wrong_type = kWrongType[static_cast<int>(kind)];
  array_helper("check_unmasked_out")(out);
  const nb::object source = on_gpu ? capsule_of(device, out, true) : nb::borrow(out);
  if (!nb::try_cast(source, array, false)) {
    if (Tensor read_only; nb::try_cast(source, read_only, false)) throw Error("out is read-only");
    throw nb::type_error(wrong_type);
  }
  if (!on_gpu && array.device_type() != nb::device::cpu::value && array.device_type() != nb::device::cuda_host::value) {
    throw nb::type_error(nb::cast<std::string>(array_helper("out_of_reach")("out", array.device_id())).c_str());
  }
  const nb::dlpack::dtype type = array.dtype();
  const bool is_right[] = {
      type == nb::dtype<std::uint8_t>(), type == nb::dtype<float>(),
      type == nb::dtype<std::uint8_t>() || type == nb::dtype<std::int8_t>() || type == nb::dtype<bool>(),
      type == nb::dtype<std::int32_t>()};
  if (!is_right[static_cast<int>(kind)]) throw nb::type_error(wrong_type);
  const Tensor tensor(array);
  if (!std::equal(shape.begin(), shape.end(), array.shape_ptr(), array.shape_ptr() + array.ndim(),
                  std::cmp_equal<std::size_t, std::int64_t>)) {
    throw Error("out has the shape " + nb::cast<std::string>(nb::str(shape_of(tensor))) + ", but must have " +
                nb::cast<std::string>(nb::str(nb::tuple(nb::cast(shape)))));
  }
  if (!is_contiguous(tensor)) {
    throw Error(shape.size() > 1
                    ? "out must be contiguous, row by row"
                    : "out has a stride of " + std::to_string(array.stride(0)) + ", but must be contiguous");
  }
  check_aligned(tensor, array.itemsize(), "out");
}

}  // namespace wf::python
