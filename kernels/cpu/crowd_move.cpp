// The `MoveAgents` rule, vectorised. Each lane is an agent. It lists its neighbours, and then all lanes meet their
// first neighbour together, then their second, and so on. The compiler vectorises the rule's own arithmetic.
#include "kernels/cpu/crowd_move.hpp"

#include <algorithm>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/crowd_move.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using kernels::AgentState;

class Batch {
 public:
  explicit Batch(const kernels::MoveAgents& rule) : rule_(rule) {}

  /// Moves the agents in up to `kLanes` slots.
  [[gnu::flatten]] void move(std::uint32_t first, int count) {
    const kernels::Bins& bins = rule_.crowd.bins;
    AgentState* const agents = rule_.crowd.agents;
    for (int lane = 0; lane < count; ++lane)
      selves_.set(lane, kernels::MoveAgents::walker_of(agents[bins.agents[first + lane]]));
    for (int lane = 0; lane < kLanes; ++lane) {
      outlooks_.set(lane, outlook_of(selves_.get(lane)));
      senses_.set(lane, {});
    }

    int longest = 0;
    for (int lane = 0; lane < count; ++lane) {
      const AgentState& agent = agents[bins.agents[first + lane]];
      if (agent.has(AgentState::near_wall)) meet_walls(lane, agent);
      list_neighbours(lane, first + lane, agent.has(AgentState::flying));
      longest = std::max(longest, lengths_[lane]);
    }
    for (int lane = count; lane < kLanes; ++lane) lengths_[lane] = 0;
    for (int turn = 0; turn < longest; ++turn) meet_next(turn);

    for (int lane = 0; lane < kLanes; ++lane)
      decisions_.set(lane, decide(selves_.get(lane), outlooks_.get(lane), senses_.get(lane)));
    for (int lane = 0; lane < count; ++lane) {
      const std::uint32_t index = bins.agents[first + lane];
      rule_.finish(index, agents[index], senses_.get(lane), decisions_.get(lane));
    }
  }

 private:
  static constexpr int kListed = 64;  ///< An agent in a pile meets its further neighbours alone.

  [[gnu::noinline]] void meet_walls(int lane, const AgentState& agent) {
    kernels::Senses senses;
    rule_.meet_walls(agent, selves_.get(lane), outlooks_.get(lane), senses);
    senses_.set(lane, senses);
  }

  [[gnu::noinline]] void meet_alone(int lane, int first, int end) {
    kernels::Senses senses = senses_.get(lane);
    for (int turn = first; turn < end; ++turn)
      meet(selves_.get(lane), outlooks_.get(lane), rule_.crowd.bins.neighbours[lists_[lane][turn]], senses);
    senses_.set(lane, senses);
  }

  /// As `Bins::for_each_near` finds them.
  void list_neighbours(int lane, std::uint32_t slot, bool flying) {
    const hn::CappedTag<int, kLanes> tag;
    const auto width = static_cast<std::uint32_t>(hn::Lanes(tag));
    const kernels::Bins& bins = rule_.crowd.bins;
    const kernels::Walker self = selves_.get(lane);
    int length = 0;
    bins.for_each_run_near(
        flying, self.place, self.radius + outlooks_.get(lane).look,
        [&](std::uint32_t first, std::uint32_t end, int reach) {
          do {
            const auto slots = hn::Add(hn::Iota(tag, 0), hn::Set(tag, static_cast<int>(first)));
            const auto x = hn::Sub(hn::LoadU(tag, bins.xs + first), hn::Set(tag, self.place.x));
            const auto y = hn::Min(hn::Abs(hn::Sub(hn::LoadU(tag, bins.ys + first), hn::Set(tag, self.place.y))),
                                   hn::Set(tag, reach));
            const auto near = hn::Lt(hn::Add(hn::Mul(x, x), hn::Mul(y, y)), hn::Set(tag, reach * reach));
            const auto others = hn::AndNot(hn::Eq(slots, hn::Set(tag, static_cast<int>(slot))),
                                           hn::Lt(slots, hn::Set(tag, static_cast<int>(end))));
            const auto found = hn::And(near, others);
            hn::StoreU(hn::Compress(slots, found), tag, &lists_[lane][length]);
            length += static_cast<int>(hn::CountTrue(tag, found));
            if (length > kListed) meet_alone(lane, kListed, std::exchange(length, kListed));
            first += width;
          } while (first < end);
        });
    lengths_[lane] = length;
  }

  /// A lane whose list has run out meets a neighbour who is out of sight.
  void meet_next(int turn) {
    const hn::CappedTag<int, kLanes> tag;
    const int* const words = &rule_.crowd.bins.neighbours->place;
    Lanes<kernels::Neighbour> others;
    for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
      const auto rows = hn::Mul(hn::Iota(tag, static_cast<int>(lane)), hn::Set(tag, kListed + kLanes));
      const auto listed = hn::Lt(hn::Set(tag, turn), hn::LoadU(tag, lengths_ + lane));
      const auto slots = hn::IfThenElseZero(listed, hn::GatherIndex(tag, &lists_[0][turn], rows));
      for (int word = 0; word < others.kWords; ++word)
        hn::Store(hn::GatherIndex(tag, words + word, hn::ShiftLeft<2>(slots)), tag, &others.words[word][lane]);
    }
    for (int lane = 0; lane < kLanes; ++lane) {
      const kernels::Walker self = selves_.get(lane);
      kernels::Neighbour other = others.get(lane);
      const int far = kernels::Neighbour::halves(self.place.x + 15 * kernels::kCoarseCell, self.place.y);
      other.place = kernels::choose(kernels::less(turn, lengths_[lane]), other.place, far);
      kernels::Senses senses = senses_.get(lane);
      meet(self, outlooks_.get(lane), other, senses);
      senses_.set(lane, senses);
    }
  }

  const kernels::MoveAgents rule_;
  Lanes<kernels::Walker> selves_{};
  Lanes<kernels::Outlook> outlooks_{};
  Lanes<kernels::Senses> senses_{};
  Lanes<kernels::Decision> decisions_{};
  int lengths_[kLanes]{};
  int lists_[kLanes][kListed + kLanes]{};
};

}  // namespace

void move_slots(const kernels::MoveAgents& rule, std::uint32_t first, std::uint32_t end) {
  Batch batch(rule);
  for (; first < end; first += kLanes) {
    const std::uint32_t next_end = std::min(end, first + 2 * kLanes);
    for (std::uint32_t next = first + kLanes; next < next_end; ++next)
      __builtin_prefetch(&rule.crowd.agents[rule.crowd.bins.agents[next]]);
    batch.move(first, static_cast<int>(std::min<std::uint32_t>(kLanes, end - first)));
  }
}

}  // namespace wf::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wf::cpu {

HWY_EXPORT(move_slots);

void move_agents(const Workers& workers, const Simd& simd, std::size_t count, const kernels::MoveAgents& rule) {
  constexpr std::size_t kSlotsPerJob = 1024;
  const auto move = simd.pick(HWY_DISPATCH_TABLE(move_slots));
  workers.for_each_chunk(count, kSlotsPerJob, [&](std::size_t begin, std::size_t end, int) {
    move(rule, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end));
  });
}

}  // namespace wf::cpu
#endif
