#include "kernels/cpu/workers.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <future>
#include <list>
#include <mutex>
#include <vector>

#include "kernels/cpu/container.hpp"
#include "kernels/cpu/fork.hpp"

namespace wf::cpu {
namespace {

/// The arenas that no device uses. oneTBB frees an arena only once its threads have left it, and keeps some memory even
/// then, so arenas are reused and never destroyed. Devices do not share one, or they could not run side by side.
struct IdleArenas {
  std::mutex mutex;
  std::list<tbb::task_arena> arenas;
};

IdleArenas& idle_arenas() {
  static auto* const idle = new IdleArenas;
  return *idle;
}

/// Whether this process was forked from one that had used oneTBB's threads, which a child can never get back.
bool threads_were_lost() {
  static const ProcessMark first_use;
  return first_use.inherited();
}

int count_for(int threads) {
  return std::min(threads == 0 ? container_limits().cores : threads, tbb::info::default_concurrency());
}

}  // namespace

struct Workers::Arena {
  std::list<tbb::task_arena> borrowed;  ///< One element, so that giving it back allocates nothing.
};

Workers::Workers(int threads) : count_(count_for(threads)), arena_(std::make_unique<Arena>()) {
  IdleArenas& idle = idle_arenas();
  const std::lock_guard lock(idle.mutex);
  auto arena = std::ranges::find(idle.arenas, count_, &tbb::task_arena::max_concurrency);
  if (arena == idle.arenas.end()) arena = idle.arenas.emplace(arena, count_);
  arena_->borrowed.splice(arena_->borrowed.end(), idle.arenas, arena);
}

Workers::~Workers() {
  IdleArenas& idle = idle_arenas();
  const std::lock_guard lock(idle.mutex);
  idle.arenas.splice(idle.arenas.begin(), arena_->borrowed);
}

void Workers::run(std::size_t jobs, const void* context, void (*call)(const void*, std::size_t, int)) const {
  if (count_ == 1 || jobs <= 1 || threads_were_lost()) {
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
  arena_->borrowed.front().execute([&] {
    tbb::parallel_for(std::size_t{0}, jobs,
                      [&](std::size_t index) { call(context, index, tbb::this_task_arena::current_thread_index()); });
  });
#endif
}

}  // namespace wf::cpu
