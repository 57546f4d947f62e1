#include "tests/emulator/runtime.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <optional>
#include <utility>

#include "tests/emulator/device.hpp"
#include "tests/emulator/launch.hpp"

using wf::emulator::device;
using wf::emulator::DeviceWork;
using wf::emulator::Download;
using wf::emulator::fails;
using wf::emulator::fault;

struct CUevent_st {
  std::optional<std::chrono::steady_clock::time_point> time;
  bool awaited = false;
};

namespace {

thread_local cudaError_t last_error = cudaSuccess;

cudaError_t report(cudaError_t error) { return last_error = error; }

std::size_t available_bytes() {
  std::size_t used = 0;
  for (const auto& [pointer, bytes] : device().allocations) used += bytes;
  return device().memory_size - std::min(used, device().memory_size);
}

void require_side(const char* role, const void* address, std::size_t bytes, bool on_device) {
  if (device().memory.owns(address) != on_device) {
    fault(fmt::format("the {} should be {} memory, but {} is not", role, on_device ? "device" : "host", address));
  }
  if (on_device) device().memory.require_allocated(address, bytes);
}

void require_pool(cudaStream_t stream) {
  const std::lock_guard lock(device().mutex);
  device().stream(stream);
  if (!device().has_memory_pools) fault("the device has no memory pools, which allocations on a stream need");
}

void copy_rows(std::byte* to, std::size_t to_pitch, const std::byte* from, std::size_t from_pitch, std::size_t width,
               std::size_t height) {
  for (std::size_t y = 0; y < height; ++y) std::memcpy(to + y * to_pitch, from + y * from_pitch, width);
}

void finish_downloads(cudaStream_t stream) {
  for (const Download& rows : std::exchange(device().stream(stream), {})) {
    copy_rows(rows.to, rows.pitch, rows.rows.data(), rows.width, rows.width, rows.rows.size() / rows.width);
  }
}

}  // namespace

bool wf::emulator::fails(cudaError_t error) {
  if (device().requests_to_failure == 0 || --device().requests_to_failure > 0) return false;
  report(error);
  return true;
}

cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }

const char* cudaGetErrorString(cudaError_t error) {
  switch (error) {
    case cudaSuccess:
      return "no error";
    case cudaErrorMemoryAllocation:
      return "out of memory";
    case cudaErrorInvalidDevice:
      return "invalid device ordinal";
    case cudaErrorLaunchOutOfResources:
      return "too many resources requested for launch";
  }
  return "unrecognized error code";
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = 0;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) { return device == 0 ? cudaSuccess : report(cudaErrorInvalidDevice); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (device != 0) return report(cudaErrorInvalidDevice);
  *properties = {.name = "CUDA emulator",
                 .totalGlobalMem = 0,
                 .major = 7,
                 .minor = 5,
                 .multiProcessorCount = ::device().multiprocessors,
                 .memoryPoolsSupported = ::device().has_memory_pools ? 1 : 0};
  std::size_t available = 0;
  return cudaMemGetInfo(&available, &properties->totalGlobalMem);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* /*kernel*/) {
  attributes->maxThreadsPerBlock = wf::emulator::max_block_threads;
  return cudaSuccess;
}

// The emulator cannot count registers, so it answers as if each thread took 128 of a multiprocessor's 65,536.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* /*kernel*/, int threads,
                                                          std::size_t /*dynamic_shared_bytes*/) {
  *blocks = 65536 / 128 / threads;
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* available, std::size_t* total) {
  const std::lock_guard lock(device().mutex);
  *available = available_bytes();
  *total = device().memory_size;
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
  const DeviceWork work;
  if (fails(cudaErrorMemoryAllocation)) return cudaErrorMemoryAllocation;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a handle that is never used twice gives away a destroyed stream.
  *stream = reinterpret_cast<cudaStream_t>(++device().streams_made);
  device().streams[*stream];
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  const std::lock_guard lock(device().mutex);
  if (stream == nullptr) fault("the default stream cannot be destroyed");
  finish_downloads(stream);
  device().streams.erase(stream);
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  const std::lock_guard lock(device().mutex);
  ++device().counters.waits;
  finish_downloads(stream);
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  const DeviceWork work;
  if (fails(cudaErrorMemoryAllocation)) return cudaErrorMemoryAllocation;
  ++device().host_resources;
  *event = new CUevent_st;
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  const std::lock_guard lock(device().mutex);
  --device().host_resources;
  delete event;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  const std::lock_guard lock(device().mutex);
  device().stream(stream);
  *event = {std::chrono::steady_clock::now()};
  return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  const std::lock_guard lock(device().mutex);
  ++device().counters.waits;
  event->awaited = true;
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  if (!start->time || !end->time || !end->awaited) fault("an event was read before it was recorded and waited for");
  *milliseconds = std::chrono::duration<float, std::milli>(*end->time - *start->time).count();
  return cudaSuccess;
}

cudaError_t cudaMallocHost(void** pointer, std::size_t bytes) {
  const DeviceWork work;
  if (fails(cudaErrorMemoryAllocation)) return cudaErrorMemoryAllocation;
  ++device().host_resources;
  *pointer = new std::byte[bytes];
  return cudaSuccess;
}

cudaError_t cudaFreeHost(void* pointer) {
  const std::lock_guard lock(device().mutex);
  --device().host_resources;
  delete[] static_cast<std::byte*>(pointer);
  return cudaSuccess;
}

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
  const DeviceWork work;
  *pointer = nullptr;
  if (bytes == 0) return cudaSuccess;
  if (!fails(cudaErrorMemoryAllocation) && bytes <= available_bytes()) *pointer = device().memory.allocate(bytes);
  if (*pointer == nullptr) return report(cudaErrorMemoryAllocation);
  device().random.fill(*pointer, bytes);
  device().allocations.emplace(*pointer, bytes);
  ++device().counters.allocations;
  return cudaSuccess;
}

cudaError_t cudaFree(void* pointer) {
  if (pointer == nullptr) return cudaSuccess;
  const std::lock_guard lock(device().mutex);
  if (device().allocations.erase(pointer) == 0) {
    fault(fmt::format("cudaFree of {}, which is already free or did not come from cudaMalloc", pointer));
  }
  device().memory.release(pointer);
  return cudaSuccess;
}

cudaError_t cudaMallocAsync(void** pointer, std::size_t bytes, cudaStream_t stream) {
  require_pool(stream);
  return cudaMalloc(pointer, bytes);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  require_pool(stream);
  return cudaFree(pointer);
}

cudaError_t cudaMemsetAsync(void* to, int value, std::size_t bytes, cudaStream_t stream) {
  const DeviceWork work;
  device().stream(stream);
  if (bytes == 0) return cudaSuccess;
  require_side("destination of a memset", to, bytes, true);
  std::memset(to, value, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

cudaError_t cudaMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                              std::size_t width, std::size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  const DeviceWork work;
  wf::emulator::Stream& downloads = device().stream(stream);
  if (width == 0 || height == 0) return cudaSuccess;
  if (width > std::min(to_pitch, from_pitch)) {
    fault(fmt::format("rows of {} bytes are wider than their pitch of {}", width, std::min(to_pitch, from_pitch)));
  }
  require_side("destination of a copy", to, (height - 1) * to_pitch + width, kind != cudaMemcpyDeviceToHost);
  require_side("source of a copy", from, (height - 1) * from_pitch + width, kind != cudaMemcpyHostToDevice);

  auto* target = static_cast<std::byte*>(to);
  const auto* source = static_cast<const std::byte*>(from);
  if (source < target + width && target < source + width) fault("the source and the destination of a copy overlap");
  if (kind == cudaMemcpyDeviceToHost) {
    downloads.push_back({target, to_pitch, width, std::vector<std::byte>(width * height)});
    copy_rows(downloads.back().rows.data(), width, source, from_pitch, width, height);
    for (std::size_t y = 0; y < height; ++y) device().random.fill(target + y * to_pitch, width);
    device().counters.bytes_to_host += width * height;
  } else {
    copy_rows(target, to_pitch, source, from_pitch, width, height);
    if (kind == cudaMemcpyHostToDevice) device().counters.bytes_to_device += width * height;
  }
  return cudaSuccess;
}
