// The threads are kept from launch to launch, with their fibers. Each has semaphores of its own: anything that two of
// them shared would put their blocks in order for ThreadSanitizer, and hide the races between them.
#include "tests/emulator/host_threads.hpp"

#include <semaphore.h>

#include <deque>
#include <thread>

namespace wf::emulator {
namespace {

/// POSIX's, because ThreadSanitizer sees those also in code that was compiled without it.
class Semaphore {
 public:
  Semaphore() { sem_init(&semaphore_, 0, 0); }
  void post() { sem_post(&semaphore_); }
  void wait() {
    while (sem_wait(&semaphore_) != 0) {
    }
  }

 private:
  sem_t semaphore_{};
};

struct Worker {
  // A new thread inherits its parent's access to device memory, and keeps it.
  explicit Worker(std::size_t number) {
    std::thread([this, number] {
      for (;;) {
        started.wait();
        (*work)(number);
        ended.post();
      }
    }).detach();
  }

  const std::function<void(std::size_t)>* work = nullptr;
  Semaphore started;
  Semaphore ended;
};

}  // namespace

void run_on_host_threads(std::size_t count, const std::function<void(std::size_t)>& work) {
  // Never destroyed, since the threads never end.
  static auto& workers = *new std::deque<Worker>;
  while (workers.size() + 1 < count) workers.emplace_back(workers.size() + 1);
  for (std::size_t i = 0; i + 1 < count; ++i) {
    workers[i].work = &work;
    workers[i].started.post();
  }
  work(0);
  for (std::size_t i = 0; i + 1 < count; ++i) workers[i].ended.wait();
}

}  // namespace wf::emulator
