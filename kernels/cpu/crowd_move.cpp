// The `MoveAgents` rule, vectorised. Each lane is an agent. It lists its neighbours, and then all lanes meet their
// first neighbour together, then their second, and so on. The compiler vectorises the rule's own arithmetic.
#include "kernels/cpu/crowd_move.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "kernels/cpu/lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/crowd_move.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wf::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using kernels::AgentState;

constexpr int kBatch = 32;  ///< Several vectors, so that one's work fills the waits of another.
constexpr int kLanes = HWY_MAX_BYTES < 64 ? 8 : 16;

/// For each byte, the places of its set bits. Highway 1.0's own `Compress` copies its table at every call.
constexpr auto kSetBits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0, found = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][found++] = static_cast<std::uint8_t>(bit);
    }
  }
  return table;
}();

class Batch {
 public:
  explicit Batch(const kernels::MoveAgents& rule) : rule_(rule) {
    // A lane without an agent must divide by no 0.
    for (int lane = 0; lane < kBatch; ++lane) selves_.set(lane, kernels::Walker::of({.radius = kernels::kCoarseCell}));
  }

  /// Moves the agents in up to `kBatch` slots.
  [[gnu::flatten]] void move(std::uint32_t first, int count) {
    AgentState* const agents = rule_.crowd.agents;
    const std::uint32_t* const indices = rule_.crowd.bins.agents + first;
    for (int lane = 0; lane < count; ++lane) selves_.set(lane, kernels::Walker::of(agents[indices[lane]]));
    for (int lane = 0; lane < kBatch; ++lane) {
      outlooks_.set(lane, outlook_of(selves_.get(lane)));
      senses_.set(lane, {});
      lengths_[lane] = 0;
    }
    std::uint32_t flying = 0;
    for (int lane = 0; lane < count; ++lane) {
      const AgentState& agent = agents[indices[lane]];
      if (agent.has(AgentState::near_wall)) meet_walls(lane, agent);
      flying |= (agent.has(AgentState::flying) ? 1U : 0U) << lane;
    }
    const std::uint32_t on_ground = ~flying & ~0U >> (kBatch - count);
    for (int layer = 0; layer < kernels::kBinLayers; ++layer) {
      const std::uint32_t lanes = layer < kernels::first_layer(true) ? on_ground : flying;
      if (lanes != 0 && rule_.crowd.bins.largest_radius[layer] != 0) list_neighbours(layer, lanes, first);
    }
    for (int lane = 0; lane < count; lane += kLanes) meet_together(lane);
    for (int lane = 0; lane < kBatch; ++lane)
      decisions_.set(lane, decide(selves_.get(lane), outlooks_.get(lane), senses_.get(lane)));
    for (int lane = 0; lane < count; ++lane)
      rule_.finish(indices[lane], agents[indices[lane]], senses_.get(lane), decisions_.get(lane));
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
      meet_neighbour(selves_.get(lane), outlooks_.get(lane), rule_.crowd.bins.neighbours[lists_[lane][turn]], senses);
    senses_.set(lane, senses);
  }

  /// Adds the neighbours in one layer to the lists of some lanes, as `Bins::for_each_near` finds them, but without
  /// the mates who are too far off to matter. What lies past
  /// the end of a list is still the number of a slot.
  [[gnu::noinline, gnu::flatten]] void list_neighbours(int layer, std::uint32_t lanes, std::uint32_t first_of_batch) {
    const hn::CappedTag<int, 8> tag;
    const hn::Rebind<std::uint8_t, decltype(tag)> bytes;
    const auto splat = [&](auto value) { return hn::Set(tag, static_cast<int>(value)); };
    const kernels::Bins bins = rule_.crowd.bins;
    const int largest_radius = bins.largest_radius[layer];
    Lanes<kernels::Bins::Window, kBatch> windows;
    for (int lane = 0; lane < kBatch; ++lane) {
      const kernels::Outlook outlook = outlooks_.get(lane);
      windows.set(lane, bins.window(outlook.view_centre, outlook.view_radius + largest_radius));
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const kernels::Outlook outlook = outlooks_.get(lane);
      const kernels::Walker self = selves_.get(lane);
      const auto group = splat(self.group != kernels::kNoGroup ? self.group : -1);
      int* const list = lists_[lane];
      int length = lengths_[lane];
      bins.for_each_run(layer, windows.get(lane), [&](std::uint32_t first, std::uint32_t end) {
        do {
          const auto slots = hn::Add(hn::Iota(tag, 0), splat(first));
          const auto mate = hn::Eq(hn::LoadU(tag, bins.groups + first), group);
          const auto either = [&](int for_mate, int for_others) {
            return hn::IfThenElse(mate, splat(for_mate), splat(for_others));
          };
          const auto reach =
              either(self.radius + outlook.mate_look + largest_radius, outlook.view_radius + largest_radius);
          const auto x = hn::Sub(hn::LoadU(tag, bins.xs + first), either(self.place.x, outlook.view_centre.x));
          const auto y = hn::Min(
              hn::Abs(hn::Sub(hn::LoadU(tag, bins.ys + first), either(self.place.y, outlook.view_centre.y))), reach);
          const auto near = hn::Lt(hn::Add(hn::Mul(x, x), hn::Mul(y, y)), hn::Mul(reach, reach));
          const auto others = hn::AndNot(hn::Eq(slots, splat(first_of_batch + lane)), hn::Lt(slots, splat(end)));
          std::uint8_t found[8];
          hn::StoreMaskBits(tag, hn::And(near, others), found);
          hn::StoreU(hn::Add(hn::PromoteTo(tag, hn::LoadU(bytes, kSetBits[found[0]].data())), splat(first)), tag,
                     list + length);
          length += std::popcount(found[0]);
          if (length > kListed) [[unlikely]]
            meet_alone(lane, kListed, std::exchange(length, kListed));
          first += hn::Lanes(tag);
        } while (first < end);
      });
      lengths_[lane] = length;
    }
  }

  /// Turns the neighbours of one turn into lanes.
  void transpose(int turn) {
    const hn::CappedTag<int, kLanes> tag;
    for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
      hn::Vec<decltype(tag)> words[4];
      hn::LoadInterleaved4(tag, &copies_[turn][lane].place, words[0], words[1], words[2], words[3]);
      for (int word = 0; word < 4; ++word) hn::Store(words[word], tag, &others_[turn].words[word][lane]);
    }
  }

  /// Calls `part(turn, lane, self, outlook, senses)` for a vector of agents. The parts of a meeting are taken one at a
  /// time for all turns, because the whole is too long a chain for a core to overlap with the next.
  template <class Part>
  void for_each_turn(int first, int turns, const Part& part) {
    for (int turn = 0; turn < turns; ++turn) {
      WARFIELD_INDEPENDENT_LANES
      for (int lane = 0; lane < kLanes; ++lane) {
        kernels::Senses senses = senses_.get(first + lane);
        part(turn, lane, selves_.get(first + lane), outlooks_.get(first + lane), senses);
        senses_.set(first + lane, senses);
      }
    }
  }

  /// What `meet_neighbour` does, for the lists of a vector of agents.
  void meet_together(int first) {
    using kernels::Outlook;
    using kernels::Senses;
    using kernels::Walker;
    int turns = 0;
    int all_move = -1;
    for (int lane = first; lane < first + kLanes; ++lane) {
      turns = std::max(turns, lengths_[lane]);
      all_move &= kernels::equal(kernels::role_of(selves_.get(lane).rank), kernels::kMoving);
    }
    if (turns == 0) return;
    const kernels::Neighbour* const neighbours = rule_.crowd.bins.neighbours;
    for (int turn = 0; turn < turns; ++turn) {
      for (int lane = 0; lane < kLanes; ++lane) copies_[turn][lane] = neighbours[lists_[first + lane][turn]];
    }
    for (int turn = 0; turn < turns; ++turn) transpose(turn);

    for_each_turn(first, turns, [&](int turn, int lane, const Walker& self, const Outlook& outlook, Senses&) {
      // A lane whose list has run out meets a neighbour who is out of sight.
      const kernels::Neighbour far{kernels::Neighbour::halves(self.place.x + 15 * kernels::kCoarseCell, self.place.y)};
      kernels::Neighbour other = others_[turn].get(lane);
      const int listed = kernels::less(turn, lengths_[first + lane]);
      other = {kernels::choose(listed, other.place, far.place), other.motion, other.shape & listed, other.standing};
      others_[turn].set(lane, other);
      bearings_[turn].set(lane, bearing_of(self, outlook, other));
    });
    for_each_turn(first, turns, [&](int turn, int lane, const Walker& self, const Outlook& outlook, Senses& senses) {
      rooms_[turn][lane] = meet(self, outlook, others_[turn].get(lane), bearings_[turn].get(lane), senses);
    });
    for_each_turn(first, turns, [&](int turn, int lane, const Walker&, const Outlook& outlook, Senses& senses) {
      limit(outlook, bearings_[turn].get(lane).toward, rooms_[turn][lane], senses);
    });
    if (all_move != 0) return;
    for_each_turn(first, turns, [&](int turn, int lane, const Walker& self, const Outlook& outlook, Senses& senses) {
      make_way(self, outlook, others_[turn].get(lane), bearings_[turn].get(lane), senses);
    });
  }

  const kernels::MoveAgents rule_;
  Lanes<kernels::Walker, kBatch> selves_{};
  Lanes<kernels::Outlook, kBatch> outlooks_{};
  Lanes<kernels::Senses, kBatch> senses_{};
  Lanes<kernels::Decision, kBatch> decisions_{};
  int lengths_[kBatch]{};
  int lists_[kBatch][kListed + 8]{};

  // By turn.
  kernels::Neighbour copies_[kListed][kLanes]{};
  Lanes<kernels::Neighbour, kLanes> others_[kListed]{};
  Lanes<kernels::Bearing, kLanes> bearings_[kListed]{};
  int rooms_[kListed][kLanes]{};
};

}  // namespace

void move_slots(const kernels::MoveAgents& rule, std::uint32_t first, std::uint32_t end) {
  Batch batch(rule);
  for (; first < end; first += kBatch) {
    const std::uint32_t next_end = std::min(end, first + 2 * kBatch);
    for (std::uint32_t next = first + kBatch; next < next_end; ++next)
      hwy::Prefetch(&rule.crowd.agents[rule.crowd.bins.agents[next]]);
    batch.move(first, static_cast<int>(std::min<std::uint32_t>(kBatch, end - first)));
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
