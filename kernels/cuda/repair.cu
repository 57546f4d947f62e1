// Repair, by the rule of kernels/rules/support.hpp, for many fields at once. Rounds over a list of tiles withdraw the
// distances that have lost their support. The solver then starts from every tile that they touched.
//
// A block checks a tile. Its warps vote, a row at a time, on which steps and wedges support each cell. One warp, a row
// to a lane, then spreads the loss through those bits.
#include "kernels/cuda/integrator.cuh"

namespace wf::cuda {
namespace {

using kernels::Field;
using kernels::kDirections;

constexpr int kSide = Tiles::kSide;
constexpr int kWarps = 8;
constexpr unsigned kThreads = kWarps * kWarp;

/// Lies in shared memory. A word is a row, with a bit for each column.
template <bool AnyAngle>
class SupportTile {
 public:
  /// All threads of the block call these in turn, with a barrier after each.
  __device__ void vote(const Field& field, Cell corner) {
    for (int y = warp(); y < kSide; y += kWarps) {
      const Cell at = corner + Cell{lane(), y};
      const Distance here = field.costs.size.contains(at) ? kernels::atomic_load(field.distances[at]) : kNoDistance;
      const bool open = here != kNoDistance && field.costs[at] != kWall;
      const unsigned steps = open ? kernels::supporting_steps(field, at, here) : 0;
      const unsigned wedges = AnyAngle && open ? kernels::supporting_wedges(field, at, here) : 0;
      record(reached_[y], here != kNoDistance);
      record(anchored_[y], open && kernels::anchored(field, at, here));
#pragma unroll
      for (int direction = 0; direction < kDirections; ++direction) {
        record(steps_[direction][y], (steps >> direction & 1) != 0);
        if constexpr (AnyAngle) record(wedges_[direction][y], (wedges >> direction & 1) != 0);
      }
    }
  }

  /// Cells outside the tile keep their distances here.
  __device__ void spread_loss() {
    if (warp() != 0) return;
    const int y = lane();
    unsigned alive = reached_[y];
    for (bool changed = true; changed;) {
      const unsigned above = __shfl_up_sync(kWholeWarp, alive, 1);
      const unsigned below = __shfl_down_sync(kWholeWarp, alive, 1);
      const auto alive_toward = [&](Direction direction) {
        const Cell step = step_of(direction);
        const bool outside = y + step.y < 0 || y + step.y == kSide;
        const unsigned gone = outside ? 0 : ~(step.y < 0 ? above : step.y > 0 ? below : alive);
        return ~(step.x > 0 ? gone >> 1 : step.x < 0 ? gone << 1 : gone);
      };
      unsigned kept = anchored_[y];
#pragma unroll
      for (Direction direction = 0; direction < kDirections; ++direction) {
        kept |= steps_[direction][y] & alive_toward(direction);
        if constexpr (AnyAngle)
          kept |= wedges_[direction][y] & alive_toward(direction) & alive_toward((direction + 1) % kDirections);
      }
      changed = __any_sync(kWholeWarp, (alive & ~kept) != 0) != 0;
      alive &= kept;
    }
    lost_[y] = reached_[y] & ~alive;
  }

  __device__ void withdraw(View<Distance> distances, Cell corner) const {
    for (int y = warp(); y < kSide; y += kWarps) {
      if ((lost_[y] >> lane() & 1) != 0) atomicExch(&distances[corner + Cell{lane(), y}], kNoDistance);
    }
  }

  /// Whether the neighbour in that direction must be checked again. A cell beside the rim counts too: the neighbour's
  /// block may have read it just before it lost its distance.
  __device__ bool wakes(Cell toward) const {
    const unsigned columns = toward.x < 0 ? 3U : toward.x > 0 ? 3U << (kSide - 2) : kWholeWarp;
    unsigned lost = 0;
    for (int y = toward.y > 0 ? kSide - 2 : 0; y < (toward.y < 0 ? 2 : kSide); ++y) lost |= lost_[y];
    return (lost & columns) != 0;
  }

 private:
  __device__ static int lane() { return static_cast<int>(threadIdx.x) % kWarp; }
  __device__ static int warp() { return static_cast<int>(threadIdx.x) / kWarp; }
  __device__ static void record(unsigned& row, bool own) {
    const unsigned votes = __ballot_sync(kWholeWarp, own);
    if (lane() == 0) row = votes;
  }

  unsigned steps_[kDirections][kSide];
  unsigned wedges_[AnyAngle ? kernels::kWedges : 1][kSide];
  unsigned reached_[kSide];
  unsigned anchored_[kSide];
  unsigned lost_[kSide];
};

__global__ void list_changed(const TileRound round, std::span<const std::uint32_t> entries) {
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  if (index < entries.size()) round.now.add(entries[index] / round.tiles.count(), entries[index], 0);
}

/// A thread for each arc of each field.
__global__ void list_lost_links(const TileRound round) {
  const Field& field = round.fields[blockIdx.y];
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  if (index >= field.links.by_start.size()) return;
  const kernels::Arc arc = field.links.by_start[index];
  if (kernels::lost_support(field, arc)) round.list_holders(blockIdx.y, arc.from, 0);
}

template <bool AnyAngle>
__global__ void __launch_bounds__(kThreads, 1) withdraw_round(const TileRound round, std::uint8_t* touched) {
  auto& tile = shared<SupportTile<AnyAngle>>();
  round.begin(blockIdx.x * kThreads + threadIdx.x, gridDim.x * kThreads);
  for (std::uint32_t place = blockIdx.x; place < round.now.length(); place += gridDim.x) {
    const std::uint32_t entry = round.now.list[place];
    const std::uint32_t number = entry / round.tiles.count();
    const Cell at = kernels::cell_at(round.tiles.tiles, entry % round.tiles.count());
    if (threadIdx.x == 0) {
      round.now.keys[entry] = kNoDistance;
      touched[entry] = 1;
    }
    tile.vote(round.fields[number], Tiles::corner(at));
    __syncthreads();
    tile.spread_loss();
    __syncthreads();
    tile.withdraw(round.fields[number].distances, Tiles::corner(at));
    if (threadIdx.x < kDirections) {
      const Cell toward = step_of(static_cast<Direction>(threadIdx.x));
      if (round.tiles.tiles.contains(at + toward) && tile.wakes(toward)) {
        round.next.add(number, number * round.tiles.count() + round.tiles.index(at + toward), 0);
      }
    }
    __syncthreads();
  }
}

template <bool AnyAngle>
void launch_withdrawal(Queue queue, std::size_t entries, const TileRound& round, std::uint8_t* touched) {
  const auto blocks = kernels::min<std::size_t>(entries, resident_blocks<withdraw_round<AnyAngle>>(queue, kThreads));
  launch<withdraw_round<AnyAngle>>(static_cast<unsigned>(blocks), kThreads, queue.stream, round, touched);
}

__global__ void list_touched(const TileRound round, std::span<const std::uint8_t> touched) {
  const std::uint32_t entry = blockIdx.x * kThreads + threadIdx.x;
  if (entry < touched.size() && touched[entry] != 0) round.now.add(entry / round.tiles.count(), entry, 0);
}

/// A block for each entry. Neighbouring tiles write the same directions on the rim that they share.
__global__ void orient_touched(const Field* fields, Tiles tiles, const std::uint8_t* touched) {
  if (touched[blockIdx.x] == 0) return;
  const Field& field = fields[blockIdx.x / tiles.count()];
  const Cell corner = Tiles::corner(kernels::cell_at(tiles.tiles, blockIdx.x % tiles.count()));
  for (std::uint32_t index = threadIdx.x; index < kSide * kSide; index += kThreads) {
    const Cell at = corner + kernels::cell_at({kSide, kSide}, index);
    if (!field.costs.size.contains(at)) continue;
    kernels::atomic_store(field.directions[at], kernels::direction_of(field, at));
  }
}

}  // namespace

void Integrator::repair(Queue queue, std::span<const kernels::FieldRepair> repairs) {
  for_each_batch(repairs, &kernels::FieldRepair::field, repairs_on_host_,
                 [&] { repair_batch(queue, repairs_on_host_); });
}

void Integrator::repair_batch(Queue queue, std::span<const kernels::FieldRepair> repairs) {
  // List the tiles of the changed squares.
  batch_on_host_.clear();
  for (const kernels::FieldRepair& repair : repairs) batch_on_host_.push_back(repair.field);
  load(batch_on_host_);
  changed_on_host_.clear();
  for (std::uint32_t number = 0; number < repairs.size(); ++number) {
    const Tiles tiles = tiles_;
    for (const Cell square : repairs[number].squares) {
      const Area area = kernels::area_of(square, repairs[number].field.costs.size);
      const Cell first = Tiles::home_of(area.corner);
      const Size count = tiles.holders_of(area);
      for (std::uint32_t i = 0; i < count.cells(); ++i) {
        changed_on_host_.push_back(number * tiles.count() + tiles.index(first + kernels::cell_at(count, i)));
      }
    }
  }
  changed_.assign(changed_on_host_);
  touched_.resize(entries_);
  touched_.fill_bytes(0);
  launch<list_changed>(blocks_for(changed_.size(), kThreads), kThreads, queue.stream, round(0),
                       std::span<const std::uint32_t>(changed_.span()));

  // Withdraw.
  const auto count = static_cast<unsigned>(repairs.size());
  const auto check_tiles = repairs.front().field.any_angle ? launch_withdrawal<true> : launch_withdrawal<false>;
  run_rounds(last_withdrawal_rounds_, [&](const TileRound& current) {
    if (most_arcs_ > 0)
      launch<list_lost_links>({blocks_for(most_arcs_, kThreads), count}, kThreads, queue.stream, current);
    check_tiles(queue, entries_, current, touched_.data());
  });

  // Solve, and write the directions of every tile that either part has touched.
  clear_lists();
  launch<list_touched>(blocks_for(entries_, kThreads), kThreads, queue.stream, round(0),
                       std::span<const std::uint8_t>(touched_.span()));
  solve(queue, batch_on_host_, last_repair_rounds_, touched_.data());
  launch<orient_touched>(static_cast<unsigned>(entries_), kThreads, queue.stream, fields_.data(), tiles_,
                         touched_.data());
  mark_links_and_goals(queue);
}

}  // namespace wf::cuda
