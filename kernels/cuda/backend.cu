// The CUDA back end: one GPU, one stream, and allocations in the order of that stream.
#include <string>

#include "kernels/cuda/integrator.cuh"
#include "kernels/cuda/launchers.cuh"
#include "kernels/cuda/pinned_staging.cuh"
#include "kernels/cuda/source_bins.cuh"
#include "kernels/cuda/stopwatch.cuh"
#include "kernels/tasks/fields.hpp"

namespace wf::cuda {
namespace {

/// Makes a GPU the calling thread's for a while, and then gives the thread back the one it had.
class ScopedGpu {
 public:
  explicit ScopedGpu(int gpu) : gpu_(gpu) {
    // Clears an error that the application has handled, which our next launch would report. A sticky one comes back.
    static_cast<void>(cudaGetLastError());
    check(cudaGetDevice(&before_), "asking for the current GPU");
    if (before_ != gpu_) check(cudaSetDevice(gpu_), "choosing the GPU");
  }
  ScopedGpu(const ScopedGpu&) = delete;
  ScopedGpu& operator=(const ScopedGpu&) = delete;
  ~ScopedGpu() {
    if (before_ != gpu_) static_cast<void>(cudaSetDevice(before_));
  }

 private:
  int gpu_;
  int before_ = 0;
};

struct DestroyStream {
  // The wait lets the stream read the last uploads, and hands freed memory back to the driver.
  void operator()(cudaStream_t stream) const {
    static_cast<void>(cudaStreamSynchronize(stream));
    static_cast<void>(cudaStreamDestroy(stream));
  }
};
using Stream = std::unique_ptr<std::remove_pointer_t<cudaStream_t>, DestroyStream>;

Stream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a CUDA stream");
  return Stream(stream);
}

cudaMemcpyKind kind_of(kernels::Transfer transfer) {
  if (transfer == kernels::Transfer::on_device) return cudaMemcpyDeviceToDevice;
  return transfer == kernels::Transfer::to_device ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
}

class CudaBackend final : public kernels::Backend {
 public:
  CudaBackend(int gpu, const cudaDeviceProp& properties)
      : gpu_(gpu),
        name_(properties.name),
        has_pool_(properties.memoryPoolsSupported != 0),
        queue_{stream_.get(), properties.multiProcessorCount} {}

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] void* stream() const override { return queue_.stream; }

  void synchronize() override {
    const ScopedGpu scope(gpu_);
    check(cudaStreamSynchronize(queue_.stream), "waiting for the GPU");
    staging_.clear();
  }

  std::unique_ptr<kernels::Stopwatch> make_stopwatch() override {
    const ScopedGpu scope(gpu_);
    return std::make_unique<EventStopwatch>(queue_.stream);
  }

  [[nodiscard]] bool shares_host_memory() const override { return false; }
  void* allocate(std::size_t bytes) override {
    const ScopedGpu scope(gpu_);
    void* memory = nullptr;
    const std::string what = "allocating " + std::to_string(bytes) + " bytes of memory on " + name_;
    check(has_pool_ ? cudaMallocAsync(&memory, bytes, queue_.stream) : cudaMalloc(&memory, bytes), what.c_str());
    return memory;
  }
  void release(void* memory, std::size_t /*bytes*/) noexcept override {
    if (has_pool_) return static_cast<void>(cudaFreeAsync(memory, queue_.stream));
    // Queued work may still use the memory, and cudaFree does not promise to wait for it.
    static_cast<void>(cudaStreamSynchronize(queue_.stream));
    static_cast<void>(cudaFree(memory));
  }
  [[nodiscard]] std::size_t room() const override {
    const ScopedGpu scope(gpu_);
    // Memory that was released counts as free once the stream has been waited for.
    check(cudaStreamSynchronize(queue_.stream), "waiting for the GPU");
    std::size_t available = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&available, &total), "asking about the GPU's memory");
    return available;
  }

  void copy(const kernels::Copy& copy) override {
    if (copy.bytes == 0) return;
    const ScopedGpu scope(gpu_);
    const cudaMemcpyKind kind = kind_of(copy.transfer);
    const void* kept =
        kind == cudaMemcpyHostToDevice && copy.rows == 1 ? staging_.keep(copy.from, copy.bytes) : nullptr;
    check(copy.rows == 1 ? cudaMemcpyAsync(copy.to, kept != nullptr ? kept : copy.from, copy.bytes, kind, queue_.stream)
                         : cudaMemcpy2DAsync(copy.to, copy.to_pitch, copy.from, copy.from_pitch, copy.bytes, copy.rows,
                                             kind, queue_.stream),
          "copying memory for the GPU");
    // Any other upload waits: if the caller's memory is pinned, CUDA would read it after the call has returned.
    if (kind != cudaMemcpyDeviceToDevice && kept == nullptr) synchronize();
  }

  void download(const kernels::SquareDownload& download) override {
    const ScopedGpu scope(gpu_);
    downloader_.download(queue_, download, on_device({false, download.squares}));
  }

  void fill(void* memory, std::uint8_t byte, std::size_t bytes) override {
    if (bytes == 0) return;
    const ScopedGpu scope(gpu_);
    check(cudaMemsetAsync(memory, byte, bytes, queue_.stream), "clearing memory on the GPU");
  }

  void spread(const kernels::SpreadJob& spreading) override {
    const ScopedGpu scope(gpu_);
    if (!spreading.summary.may_overflow()) return sum_sources(spreading, spreading.layer);
    const kernels::Layout layout{spreading.layer.size};
    wide_sums_.resize(layout.elements());
    const View<std::int64_t> sums = layout.view(wide_sums_.data());
    sum_sources(spreading, sums);
    for_each(layout.size.cells(), kernels::ClampSums{sums, spreading.layer});
  }

  void accumulate(const kernels::SpreadJob& spreading, View<std::int64_t> sums) override {
    const ScopedGpu scope(gpu_);
    sums.data != nullptr ? add_sources(spreading, sums) : add_sources(spreading, spreading.layer);
  }

  void blend_potential(const kernels::Blend& blend, View<Influence> out, kernels::SquareSet extent) override {
    const ScopedGpu scope(gpu_);
    cuda::blend_potential(queue_, blend, out, on_device(extent));
  }
  void blend_costs(const kernels::Blend& blend, View<const Cost> terrain, View<Cost> out,
                   kernels::SquareSet extent) override {
    const ScopedGpu scope(gpu_);
    cuda::blend_costs(queue_, blend, terrain, out, on_device(extent));
  }
  void widen_costs(View<const Cost> costs, int unit_size, View<Cost> out, kernels::SquareSet extent) override {
    const ScopedGpu scope(gpu_);
    cuda::widen_costs(queue_, costs, unit_size, out, on_device(extent));
  }
  void repair(std::span<const kernels::FieldRepair> repairs) override {
    const ScopedGpu scope(gpu_);
    integrator_.repair(queue_, repairs);
  }
  void integrate(std::span<const kernels::Field> fields) override {
    const ScopedGpu scope(gpu_);
    integrator_.integrate(queue_, fields);
  }
  void orient(std::span<const kernels::Field> fields) override {
    const ScopedGpu scope(gpu_);
    integrator_.orient(queue_, fields);
  }
  void for_each(std::size_t count, const kernels::FieldTask& task) override {
    const ScopedGpu scope(gpu_);
    cuda::for_each(queue_, count, task);
  }
  void for_each(std::size_t count, const kernels::CommandTask& task) override {
    const ScopedGpu scope(gpu_);
    cuda::for_each(queue_, count, task);
  }
  void for_each(std::size_t count, const kernels::CrowdTask& task) override {
    const ScopedGpu scope(gpu_);
    cuda::for_each(queue_, count, task);
  }
  void for_each(std::size_t count, const kernels::BattleTask& task) override {
    const ScopedGpu scope(gpu_);
    cuda::for_each(queue_, count, task);
  }
  void reduce(std::size_t count, const kernels::FieldReduction& reduction) override {
    const ScopedGpu scope(gpu_);
    collectives_.reduce(count, reduction);
  }
  void reduce(std::size_t count, const kernels::BattleReduction& reduction) override {
    const ScopedGpu scope(gpu_);
    collectives_.reduce(count, reduction);
  }
  void exclusive_scan(std::uint32_t* values, std::size_t count) override {
    const ScopedGpu scope(gpu_);
    collectives_.exclusive_scan(values, count);
  }
  void sort_by_key(std::uint32_t* keys, std::uint32_t* values, std::size_t count) override {
    const ScopedGpu scope(gpu_);
    collectives_.sort_by_key(keys, values, count);
  }

 private:
  template <class Sum>
  void sum_sources(const kernels::SpreadJob& spreading, View<Sum> sums) {
    fill(sums.data, 0, kernels::row_bytes(sums, sums.size.height));
    add_sources(spreading, sums);
  }

  template <class Sum>
  void add_sources(const kernels::SpreadJob& spreading, View<Sum> sums) {
    add_sight_sources(queue_, spreading, sums);
    if (spreading.sources.empty() && spreading.areas.empty()) return;
    add_near_sources(queue_, spreading, sums, bins_);
    add_far_sources(queue_, spreading, sums, windows_);
  }

  /// Uploads the list of squares. The result is empty for the whole map.
  std::span<const Cell> on_device(kernels::SquareSet extent) {
    squares_.assign(extent.squares);
    return squares_.span();
  }

  int gpu_;
  std::string name_;
  bool has_pool_;  ///< Some virtual GPUs lack the memory pool behind `cudaMallocAsync`.
  PinnedStaging staging_;
  Stream stream_ = make_stream();
  Queue queue_;
  Collectives collectives_{queue_.stream};
  Integrator integrator_{*this};
  SourceBins bins_{*this};
  SquareDownloader downloader_{*this};
  Buffer<std::int64_t> wide_sums_{*this};
  Buffer<std::uint16_t> windows_{*this};
  Buffer<Cell> squares_{*this};
};

}  // namespace
}  // namespace wf::cuda

std::unique_ptr<wf::kernels::Backend> wf::kernels::make_cuda_backend(int gpu) {
  int count = 0;
  cuda::check(cudaGetDeviceCount(&count), "no usable GPU");
  if (gpu >= count) {
    throw Error(
        "no usable GPU: number " + std::to_string(gpu) + " was asked for, and CUDA counts " + std::to_string(count),
        Error::Cause::device);
  }
  const cuda::ScopedGpu scope(gpu);
  cudaDeviceProp properties{};
  cuda::check(cudaGetDeviceProperties(&properties, gpu), "asking about the GPU");
  cuda::check_kernels_load();
  return std::make_unique<cuda::CudaBackend>(gpu, properties);
}
