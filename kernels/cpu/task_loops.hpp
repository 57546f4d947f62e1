// Parallel loops over the indices of any rule.
#pragma once

#include <mutex>

#include "kernels/cpu/tasks.hpp"
#include "kernels/tasks/task.hpp"

namespace wf::cpu {

inline constexpr std::size_t kIndicesPerJob = 2048;
inline constexpr std::size_t kIndicesPerReductionJob = 1 << 14;
inline constexpr std::size_t kPrefetchDistance = 12;

struct NoPrefetch {
  template <class Rule>
  static void fetch(const Rule& /*rule*/, std::uint32_t /*index*/) {}
};

/// `Prefetch::fetch(rule, index)` is called a few indices before the rule is.
template <class Prefetch, class Rule>
void run_rule(const Workers& workers, std::size_t count, const Rule& rule,
              std::size_t indices_per_job = kIndicesPerJob) {
  workers.for_each_chunk(count, indices_per_job, [&rule](std::size_t begin, std::size_t end, int) {
    const Rule local = rule;  // A copy that no store can alias keeps its pointers in registers.
    for (std::size_t i = begin; i < end; ++i) {
      if (i + kPrefetchDistance < end) Prefetch::fetch(local, static_cast<std::uint32_t>(i + kPrefetchDistance));
      local(static_cast<std::uint32_t>(i));
    }
  });
}

template <class Prefetch, class Task>
void run_task(const Workers& workers, std::size_t count, const Task& task,
              std::size_t indices_per_job = kIndicesPerJob) {
  std::visit([&](const auto& rule) { run_rule<Prefetch>(workers, count, rule, indices_per_job); }, task.rule);
}

template <class Reduction>
void run_reduction(const Workers& workers, std::size_t count, const Reduction& reduction) {
  std::visit(
      [&]<class Rule>(const kernels::ReductionJob<Rule>& job) {
        std::mutex mutex;
        workers.for_each_chunk(count, kIndicesPerReductionJob, [&](std::size_t begin, std::size_t end, int) {
          typename Rule::Result part;
          for (std::size_t i = begin; i < end; ++i) part = Rule::merge(part, job.rule(static_cast<std::uint32_t>(i)));
          const std::lock_guard lock(mutex);
          *job.result = Rule::merge(*job.result, part);
        });
      },
      reduction.rule);
}

}  // namespace wf::cpu
