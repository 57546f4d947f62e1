#include "kernels/cpu/workers.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <future>
#include <vector>

namespace wf::cpu {

struct Workers::Arena {
  tbb::task_arena threads;
};

Workers::Workers(int threads)
    : count_(threads == 0 ? tbb::info::default_concurrency() : kernels::min(threads, tbb::info::default_concurrency())),
      arena_(std::make_unique<Arena>(Arena{tbb::task_arena(count_)})) {}

Workers::~Workers() = default;

void Workers::run(std::size_t jobs, const void* context, void (*call)(const void*, std::size_t, int)) const {
  if (count_ == 1 || jobs <= 1) {
    for (std::size_t index = 0; index < jobs; ++index) call(context, index, 0);
    return;
  }
#if defined(__SANITIZE_THREAD__)
  // ThreadSanitizer cannot see how a oneTBB that was built without it synchronizes.
  std::atomic<std::size_t> next{0};
  std::vector<std::future<void>> threads;
  for (int worker = 0; worker < count_; ++worker) {
    threads.push_back(std::async(std::launch::async, [&, worker] {
      for (std::size_t index = next++; index < jobs; index = next++) call(context, index, worker);
    }));
  }
  for (std::future<void>& thread : threads) thread.get();
#else
  arena_->threads.execute([&] {
    tbb::parallel_for(std::size_t{0}, jobs,
                      [&](std::size_t index) { call(context, index, tbb::this_task_arena::current_thread_index()); });
  });
#endif
}

}  // namespace wf::cpu
