// What a forked process inherits: all of its parent's memory, but none of its threads.
#pragma once

namespace wf::cpu {

/// Remembers the process that made it.
class ProcessMark {
 public:
  ProcessMark();

  /// Whether the caller is a forked descendant of that process.
  [[nodiscard]] bool inherited() const;

 private:
  unsigned generation_;
};

/// A fork waits until no thread has one of these. The library's background threads work under one, so that a child
/// inherits no lock that they hold. A thread has at most one at a time.
class ForkBarrier {
 public:
  ForkBarrier();
  ForkBarrier(const ForkBarrier&) = delete;
  ForkBarrier& operator=(const ForkBarrier&) = delete;
  ~ForkBarrier();

  /// Lets a waiting fork go first. The caller holds no lock.
  void yield();
};

}  // namespace wf::cpu
