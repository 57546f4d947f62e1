#pragma once

#include <array>
#include <memory>

#include "kernels/backend.hpp"
#include "kernels/cuda/runtime/check.cuh"

namespace wf::cuda {

/// Its marks are events, which the stream stamps as it passes them. Make it while the stream's GPU is current.
class EventStopwatch final : public kernels::Stopwatch {
 public:
  explicit EventStopwatch(cudaStream_t stream) : stream_(stream) {
    for (Event& event : events_) {
      cudaEvent_t made = nullptr;
      check(cudaEventCreate(&made), "creating a CUDA event");
      event.reset(made);
    }
  }

  void mark(int index) override { check(cudaEventRecord(events_[index].get(), stream_), "recording a CUDA event"); }

  double seconds(int from, int to) override {
    float milliseconds = 0;
    check(cudaEventSynchronize(events_[to].get()), "waiting for the GPU");
    check(cudaEventElapsedTime(&milliseconds, events_[from].get(), events_[to].get()), "reading a CUDA event");
    return milliseconds / 1000.0;
  }

 private:
  struct Destroy {
    void operator()(cudaEvent_t event) const { static_cast<void>(cudaEventDestroy(event)); }
  };
  using Event = std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, Destroy>;

  cudaStream_t stream_;
  std::array<Event, kMarks> events_;
};

}  // namespace wf::cuda
