#include "dlpack_export.hpp"

namespace wf::python {
namespace {

constexpr std::pair<int, int> kHostMemory{nb::device::cpu::value, 0};

/// The start of DLPack's `DLManagedTensorVersioned`, which no version of it changes.
struct VersionedHeader {
  std::uint32_t version[2];
  void* context;
  void (*deleter)(void*);
  std::uint64_t flags;
};
constexpr std::uint64_t kIsCopied = 2;

std::string text_of(std::pair<int, int> memory) {
  return "(" + std::to_string(memory.first) + ", " + std::to_string(memory.second) + ")";
}

}  // namespace

std::pair<int, int> memory_of(const PyDevice& device) {
  return device.it.backend() == Backend::cuda ? std::pair{nb::device::cuda::value, device.gpu} : kHostMemory;
}

ExportRequest::ExportRequest(const PyDevice& device, const nb::kwargs& options)
    : rest(nb::borrow<nb::dict>(options.attr("copy")())) {
  const auto take = [&](const char* name) { return rest.attr("pop")(name, nb::none()); };
  const std::pair<int, int> own = memory_of(device);
  const auto wanted = nb::cast<std::pair<int, int>>(array_helper("wanted_memory")(take("dl_device"), own));
  const nb::object copy = take("copy");
  const auto copies = nb::cast<bool>(Function("builtins", "bool")(copy));

  if (wanted != own && wanted != kHostMemory) {
    throw nb::buffer_error(("dl_device is " + text_of(wanted) + ", but this lies on " + text_of(own) +
                            " and can be copied only there or to the CPU, " + text_of(kHostMemory))
                               .c_str());
  }
  if (wanted != own && !copies && !copy.is_none())
    throw nb::buffer_error("copy is False, but this lies on a GPU and dl_device is the CPU");
  if (copies || wanted != own) kind = wanted == kHostMemory ? Kind::copy_on_host : Kind::copy_on_gpu;
  std::int64_t stream = 0;
  waits = !(nb::try_cast(take("stream"), stream) && stream == -1);
}

nb::object ExportRequest::capsule(nb::handle array) const {
  nb::object made = Function(array.attr("__dlpack__")).with_keywords(rest);
  constexpr const char* kVersioned = "dltensor_versioned";
  if (kind != Kind::view && PyCapsule_IsValid(made.ptr(), kVersioned) != 0)
    static_cast<VersionedHeader*>(PyCapsule_GetPointer(made.ptr(), kVersioned))->flags |= kIsCopied;
  return made;
}

}  // namespace wf::python
