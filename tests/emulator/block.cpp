// Runs the threads of one block as fibers. A thread runs until it has to wait for others. Threads that become ready go
// on top of a stack in a random order, so one warp runs as far ahead of the rest as its barriers allow.
//
// ThreadSanitizer takes each fiber for a thread, and is told of only the order that CUDA promises: that of barriers and
// of __syncwarp. It also takes the blocks that one host thread runs to be in order, since they share their memory.
#include "tests/emulator/block.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <list>
#include <mutex>
#include <span>
#include <string>

#include "tests/emulator/device.hpp"
#include "tests/emulator/fiber.hpp"
#include "tests/emulator/intrinsics.hpp"
#include "tests/emulator/launch.hpp"
#include "tests/emulator/shared_memory.hpp"

namespace wf::emulator {
namespace {

constexpr unsigned lanes = warpSize;

/// A barrier or a warp operation, as one thread called it.
struct Meeting {
  Operation operation = Operation::syncthreads;
  unsigned mask = 0;  ///< The lanes that take part; 0 at a barrier.
  Site site;

  [[nodiscard]] bool same_call(const Meeting& other) const {
    return operation == other.operation && site.line == other.site.line &&
           (site.file == other.site.file || std::strcmp(site.file, other.site.file) == 0);
  }

  [[nodiscard]] std::string describe() const {
    constexpr std::array names{"__syncthreads",    "__syncthreads_or", "__syncwarp",    "__shfl_sync", "__shfl_up_sync",
                               "__shfl_down_sync", "__shfl_xor_sync",  "__ballot_sync", "__any_sync",  "__all_sync"};
    return fmt::format("{} at {}:{}", names[static_cast<std::size_t>(operation)], site.file, site.line);
  }
};

struct Thread {
  Fiber fiber;
  uint3 index{};
  unsigned number = 0;
  bool returned = false;
  Meeting meeting;
  std::uint64_t offered = 0;
  unsigned source = 0;  ///< The lane whose offer this thread wants, or `lanes` for one bit from each.
  std::uint64_t result = 0;
  thread_sanitizer::Order before_syncwarp;
};

class Block {
 public:
  void run(const std::function<void()>& body, std::uint64_t seed) {
    body_ = &body;
    random_ = Random(seed);
    shared_.begin_block();
    if (blockDim.x != shape_.x || blockDim.y != shape_.y || blockDim.z != shape_.z) reshape();
    for (Thread& thread : threads()) {
      thread.returned = false;
      make_ready(thread, 0);
    }
    started_.release();
    switch_from(host_);
    ended_.acquire();
    for (const Thread& thread : threads()) {
      if (thread.returned) continue;
      threadIdx = thread.index;
      fault("only some threads reached " + thread.meeting.describe());
    }
  }

  [[nodiscard]] unsigned lane() const { return current().number % lanes; }

  void* shared_memory(const void* key, std::size_t bytes) { return shared_.variable(key, bytes, random_); }

  bool meet_block(const Meeting& meeting, bool vote) {
    Thread& self = current();
    self.meeting = meeting;
    const thread_sanitizer::Order& order = barriers_[barriers_passed_ % 2];
    order.release();
    if (at_barrier_++ == 0) first_at_barrier_ = &self;
    require_same_call(self, *first_at_barrier_);
    barrier_vote_ = barrier_vote_ || vote;
    if (at_barrier_ == count_) {
      for (Thread& thread : threads()) {
        thread.result = barrier_vote_ ? 1 : 0;
        make_ready(thread, 0);
      }
      at_barrier_ = 0;
      barrier_vote_ = false;
      ++barriers_passed_;
    }
    switch_from(self.fiber);
    order.acquire();
    return self.result != 0;
  }

  std::uint64_t meet_warp(Meeting meeting, std::uint64_t offered, unsigned source) {
    Thread& self = current();
    const unsigned warp = self.number / lanes;
    if ((meeting.mask >> lane() & 1) == 0) fault("a lane is missing from its own mask in " + meeting.describe());
    // A mask may name the lanes that a block's last warp does not have.
    if (const unsigned present = count_ - warp * lanes; present < lanes) meeting.mask &= (1U << present) - 1;
    self.meeting = meeting;
    self.offered = offered;
    self.source = source;
    const bool orders_memory = meeting.operation == Operation::syncwarp;
    if (orders_memory) self.before_syncwarp.release();
    waiting_[warp] |= 1U << lane();
    if ((waiting_[warp] & meeting.mask) == meeting.mask) try_to_release(warp, self);
    switch_from(self.fiber);
    if (orders_memory) {
      for (unsigned rest = meeting.mask; rest != 0; rest &= rest - 1) {
        threads_[warp * lanes + std::countr_zero(rest)].before_syncwarp.acquire();
      }
    }
    return self.result;
  }

 private:
  static void run_threads();

  std::span<Thread> threads() { return {threads_.data(), count_}; }

  [[nodiscard]] Thread& current() const {
    if (current_ == nullptr) fault("a barrier or a warp operation was called outside a kernel");
    return *current_;
  }

  void reshape() {
    shape_ = blockDim;
    count_ = shape_.x * shape_.y * shape_.z;
    for (; created_ < count_; ++created_) threads_[created_].fiber.create(run_threads, created_);
    for (unsigned number = 0; number < count_; ++number) {
      threads_[number].number = number;
      threads_[number].index = position_in(shape_, number);
    }
  }

  /// Puts `thread` at a random place among the ready threads from `floor` up.
  void make_ready(Thread& thread, unsigned floor) {
    const unsigned place = floor + random_.below(ready_count_ - floor + 1);
    ready_[ready_count_++] = ready_[place];
    ready_[place] = &thread;
  }

  /// Goes on with the next ready thread. With none left, every thread has returned or some wait for ever.
  void switch_from(Fiber& running) {
    current_ = ready_count_ > 0 ? ready_[--ready_count_] : nullptr;
    if (current_ != nullptr) threadIdx = current_->index;
    Fiber& next = current_ != nullptr ? current_->fiber : host_;
    if (&next != &running) running.switch_to(next);
  }

  static void require_same_call(const Thread& one, const Thread& other) {
    if (one.meeting.same_call(other.meeting)) return;
    fault(
        fmt::format("threads diverged: one is in {}, another in {}", one.meeting.describe(), other.meeting.describe()));
  }

  /// All lanes of the mask of `last` are waiting, but some may first have to meet other lanes, under another mask.
  void try_to_release(unsigned warp, const Thread& last) {
    Thread* const lane_zero = &threads_[warp * lanes];
    const unsigned mask = last.meeting.mask;
    unsigned ballot = 0;
    for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      if (lane_zero[lane].meeting.mask != mask) return;
      require_same_call(last, lane_zero[lane]);
      ballot |= static_cast<unsigned>(lane_zero[lane].offered & 1) << lane;
    }
    waiting_[warp] &= ~mask;
    const unsigned floor = ready_count_;
    for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
      Thread& thread = lane_zero[std::countr_zero(rest)];
      if (thread.source == lanes) {
        thread.result = ballot;
      } else {
        // CUDA leaves undefined what a lane outside the mask gives.
        thread.result = (mask >> thread.source & 1) != 0 ? lane_zero[thread.source].offered : random_.next();
      }
      make_ready(thread, floor);
    }
  }

  Random random_{0};
  SharedMemory shared_;
  const std::function<void()>* body_ = nullptr;
  dim3 shape_{0};
  unsigned count_ = 0;
  unsigned created_ = 0;  ///< Threads that have a stack. It serves them in every later block.
  std::array<Thread, max_block_threads> threads_;
  Fiber host_;
  Thread* current_ = nullptr;

  std::array<Thread*, max_block_threads> ready_{};
  unsigned ready_count_ = 0;

  std::array<unsigned, max_block_threads / lanes> waiting_{};  ///< For each warp, the lanes in a warp operation.
  unsigned at_barrier_ = 0;
  const Thread* first_at_barrier_ = nullptr;
  bool barrier_vote_ = false;

  thread_sanitizer::Order started_;
  thread_sanitizer::Order ended_;
  /// Two take turns, since one thread may reach the next barrier before another has left the last.
  std::array<thread_sanitizer::Order, 2> barriers_;
  unsigned barriers_passed_ = 0;
};

/// Each host thread has its own, so that a fiber never changes threads. None is destroyed, since fibers never end.
Block& block() {
  constinit thread_local Block* own = nullptr;
  if (own == nullptr) {
    static auto* const all = new std::list<Block>;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    own = &all->emplace_back();
  }
  return *own;
}

void Block::run_threads() {
  Block& self = block();
  for (Thread& thread = self.current();;) {
    self.started_.acquire();
    (*self.body_)();
    self.ended_.release();
    thread.returned = true;
    self.switch_from(thread.fiber);
  }
}

/// The lane that a shuffle reads, by the rule of PTX's `shfl.sync`: one that is out of range reads itself.
unsigned source_lane(Operation operation, unsigned lane, unsigned operand, unsigned width) {
  const unsigned first = lane & ~(width - 1);
  const unsigned last = first + width - 1;
  operand %= lanes;
  switch (operation) {
    case Operation::shfl_up:
      return lane >= first + operand ? lane - operand : lane;
    case Operation::shfl_down:
      return lane + operand <= last ? lane + operand : lane;
    case Operation::shfl_xor:
      return (lane ^ operand) <= last ? lane ^ operand : lane;
    default:
      return first + (operand & (width - 1));
  }
}

}  // namespace

void run_block(const std::function<void()>& thread, std::uint64_t seed) { block().run(thread, seed); }

void* shared_memory(const void* key, std::size_t bytes) { return block().shared_memory(key, bytes); }

bool meet_block(Operation operation, bool vote, Site site) { return block().meet_block({operation, 0, site}, vote); }

unsigned vote_in_warp(Operation operation, unsigned mask, bool vote, Site site) {
  return static_cast<unsigned>(block().meet_warp({operation, mask, site}, vote ? 1 : 0, lanes));
}

std::uint64_t shuffle_bits(Operation operation, unsigned mask, std::uint64_t value, unsigned operand, int width,
                           Site site) {
  const Meeting meeting{operation, mask, site};
  if (width < 1 || width > warpSize || (width & (width - 1)) != 0) {
    fault(fmt::format("the width of {} is {}, not a power of two up to 32", meeting.describe(), width));
  }
  return block().meet_warp(meeting, value, source_lane(operation, block().lane(), operand, width));
}

}  // namespace wf::emulator
