// What the tests need of the emulator, as C functions for ctypes: memory of their own, and its counters.
#include <cuda_runtime.h>

#include "tests/emulator/emulator.hpp"

namespace {

void copy_and_wait(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  cudaMemcpyAsync(to, from, bytes, kind, nullptr);
  cudaStreamSynchronize(nullptr);
}

}  // namespace

extern "C" {

void* probe_upload(const void* from, std::size_t bytes) {
  void* memory = nullptr;
  cudaMalloc(&memory, bytes);
  copy_and_wait(memory, from, bytes, cudaMemcpyHostToDevice);
  return memory;
}

void probe_download(void* to, const void* memory, std::size_t bytes) {
  copy_and_wait(to, memory, bytes, cudaMemcpyDeviceToHost);
}

void probe_free(void* memory) { cudaFree(memory); }

/// Writes the counts since the last call.
void probe_take_counters(std::uint64_t* out) {
  const wf::emulator::Counters counters = wf::emulator::counters();
  wf::emulator::reset_counters();
  out[0] = counters.launches;
  out[1] = counters.waits;
  out[2] = counters.bytes_to_device;
  out[3] = counters.bytes_to_host;
  out[4] = counters.allocations;
}

}  // extern "C"
