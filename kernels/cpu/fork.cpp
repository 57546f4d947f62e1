#include "kernels/cpu/fork.hpp"

#ifndef _WIN32
#include <pthread.h>
#endif

#include <atomic>
#include <mutex>
#include <new>
#include <thread>

namespace wf::cpu {
namespace {

constinit std::atomic<unsigned> forks{0};
constinit std::atomic<int> barriers{0};
/// Held during a fork, so that no new barrier can starve it.
std::mutex gate;

#ifdef _WIN32
void watch_forks() {}
#else
void before_fork() {
  gate.lock();
  while (barriers > 0) std::this_thread::yield();
}

void in_parent() { gate.unlock(); }

void in_child() {
  ++forks;
  gate.unlock();
}

void watch_forks() {
  static const int failed = pthread_atfork(before_fork, in_parent, in_child);
  if (failed != 0) throw std::bad_alloc();
}
#endif

void raise_barrier() {
  const std::lock_guard lock(gate);
  ++barriers;
}

}  // namespace

ProcessMark::ProcessMark() : generation_(forks) { watch_forks(); }
bool ProcessMark::inherited() const { return generation_ != forks; }

ForkBarrier::ForkBarrier() { raise_barrier(); }
ForkBarrier::~ForkBarrier() { --barriers; }

void ForkBarrier::yield() {  // NOLINT(readability-convert-member-functions-to-static): only a holder may call it.
  --barriers;
  raise_barrier();
}

}  // namespace wf::cpu
