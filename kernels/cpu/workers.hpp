#pragma once

#include <cstddef>
#include <memory>

#include "kernels/rules/rule.hpp"

namespace wf::cpu {

/// A device's host threads. Every parallel loop of the library goes through here.
class Workers {
 public:
  /// `threads` is capped at the number of cores. With 0 it is the container's CPU quota, or else every core.
  explicit Workers(int threads);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  [[nodiscard]] int count() const { return count_; }

  /// Calls `job(index, worker)` for each index. Within one loop, jobs that run at once have different `worker`s,
  /// below `count()`. Rethrows what a job throws.
  template <class Job>
  void for_each(std::size_t jobs, const Job& job) const {
    run(jobs, &job,
        [](const void* context, std::size_t index, int worker) { (*static_cast<const Job*>(context))(index, worker); });
  }

  /// Calls `job(begin, end, worker)` for runs of `chunk` indices.
  template <class Job>
  void for_each_chunk(std::size_t indices, std::size_t chunk, const Job& job) const {
    for_each((indices + chunk - 1) / chunk, [&](std::size_t index, int worker) {
      job(index * chunk, kernels::min(indices, (index + 1) * chunk), worker);
    });
  }

 private:
  struct Arena;
  void run(std::size_t jobs, const void* context, void (*call)(const void*, std::size_t, int)) const;

  int count_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace wf::cpu
