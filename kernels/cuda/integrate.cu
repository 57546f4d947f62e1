// Distance fields in rounds. Each round visits a list of tiles of 32 x 32 cells, from any number of fields, a block to
// a tile, and lists the neighbours whose rims got nearer for the next round.
//
// The grid holds as many blocks as the GPU runs at once. Each starts on the tile of its own number, and takes further
// ones by ticket, so that a slow tile holds up no other.
#include "kernels/cuda/tile_solver.cuh"
#include "kernels/cuda/tile_worklist.cuh"

namespace wf::cuda {
namespace {

using kernels::Field;
using kernels::min;

constexpr int kThreads = SolverTile::kThreads;
/// The host checks whether a solve is done after as many rounds as the last one took, and then at this interval.
constexpr std::uint32_t kRoundsPerCheck = 16;
constexpr std::uint32_t kSpareRounds = 3;
constexpr std::uint32_t kMostRoundsUnchecked = 512;
constexpr std::size_t kFieldsPerBatch = 256;

__global__ void seed_goals(const Field* fields, Tiles tiles, TileWorklist worklist) {
  const Field field = fields[blockIdx.y];
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  if (index >= field.goals.size()) return;
  const Goal goal = field.goals[index];
  if (!kernels::seeds(field, goal)) return;
  atomicMin(&field.distances[goal.cell], goal.start);
  tiles.for_each_holder(goal.cell, [&](Cell tile) {
    worklist.add(blockIdx.y, blockIdx.y * tiles.count() + tiles.index(tile), goal.start);
  });
}

/// Lists the tiles of each seed that has a higher neighbour. A diagonal step needs both cells beside it open, so
/// checking the orthogonal neighbours is enough.
__global__ void list_seeds(const Field field, std::uint32_t number, Tiles tiles, TileWorklist worklist) {
  const Cell at = thread_cell();
  if (!field.costs.size.contains(at)) return;
  const Distance start = field.distances[at];
  bool uneven = false;
  for (Direction direction = 0; direction < kernels::kDirections; direction += 2) {
    const Cell beside = at + step_of(direction);
    uneven = uneven || (field.distances[beside] > start && field.costs[beside] != kWall);
  }
  if (!uneven) return;
  tiles.for_each_holder(at,
                        [&](Cell tile) { worklist.add(number, number * tiles.count() + tiles.index(tile), start); });
}

/// While there are more tiles than blocks, the far half of a field's tiles is deferred, since much of its work would be
/// redone.
__device__ bool must_wait(const TileWorklist& worklist, std::uint32_t field, Distance key) {
  constexpr Distance kLeastBand = 2 * Tiles::kSide * kCellDistance;
  if (worklist.length() <= gridDim.x) return false;
  const Distance lowest = worklist.lowest(field);
  return key - lowest > kernels::max(kLeastBand, (worklist.highest(field) - lowest) / 2);
}

/// The block's next place in the list. All its threads call this, with a barrier between two calls.
__device__ std::uint32_t next_place(const TileWorklist& worklist) {
  if (worklist.length() <= gridDim.x) return worklist.length();
  auto& place = shared<std::uint32_t>();
  // The first warp is still waking the last tile's neighbours.
  if (threadIdx.x == kWarp) place = gridDim.x + worklist.take_ticket();
  __syncthreads();
  return place;
}

__global__ void __launch_bounds__(kThreads, blocks_on_sm90(4))
    run_round(const Field* fields, Tiles tiles, TileWorklist now, TileWorklist next, std::uint32_t* spare_counters,
              std::uint32_t counter_words, std::uint32_t* busy_rounds) {
  auto& tile = shared<SolverTile>();
  if (blockIdx.x == 0 && threadIdx.x == 0 && now.length() > 0) ++*busy_rounds;
  for (std::uint32_t i = blockIdx.x * kThreads + threadIdx.x; i < counter_words; i += gridDim.x * kThreads) {
    spare_counters[i] = 0;
  }

  for (std::uint32_t place = blockIdx.x; place < now.length(); place = next_place(now)) {
    const std::uint32_t entry = now.list[place];
    const std::uint32_t field = entry / tiles.count();
    bool waits = false;
    if (threadIdx.x == 0) {
      const Distance key = now.keys[entry];
      now.keys[entry] = kNoDistance;
      waits = must_wait(now, field, key);
      if (waits) next.add(field, entry, key);
    }
    if (__syncthreads_or(waits) != 0) continue;

    const Cell at = kernels::cell_at(tiles.tiles, entry % tiles.count());
    count_tile_visit();
    tile.solve(fields[field].costs, fields[field].distances, Tiles::corner(at));
    if (threadIdx.x < 9) {
      const Cell neighbour = at + kernels::cell_at({3, 3}, threadIdx.x) - Cell{1, 1};
      const Distance lowered = tile.lowered[threadIdx.x];
      if (lowered != kNoDistance && neighbour != at && tiles.tiles.contains(neighbour)) {
        next.add(field, field * tiles.count() + tiles.index(neighbour), lowered);
      }
    }
  }
}

}  // namespace

void Integrator::integrate(Queue queue, std::span<const Field> fields) {
  for (std::size_t first = 0; first < fields.size(); first += kFieldsPerBatch) {
    integrate_batch(queue, fields.subspan(first, min(kFieldsPerBatch, fields.size() - first)));
  }
}

void Integrator::integrate_batch(Queue queue, std::span<const Field> fields) {
  kernels::Backend& backend = fields_.backend();
  const Tiles tiles = Tiles::of(fields.front().costs.size);
  const std::size_t entries = fields.size() * tiles.count();
  const std::size_t words = TileWorklist::counter_words(fields.size());
  fields_.assign(fields);
  lists_.resize(2 * entries);
  keys_.resize(2 * entries);
  counters_.resize(3 * words + 1);
  keys_.fill_bytes(0xFF);
  counters_.fill_bytes(0);
  // A round reads one set of counters, fills the second and clears the third.
  const auto worklist = [&](std::size_t round) {
    return TileWorklist{lists_.data() + round % 2 * entries, keys_.data() + round % 2 * entries,
                        counters_.data() + round % 3 * words};
  };

  std::size_t most_goals = 0;
  for (std::uint32_t number = 0; number < fields.size(); ++number) {
    const Field& field = fields[number];
    if (field.seeded) {
      launch<list_seeds>(cell_grid(field.costs.size), cell_block(), queue.stream, field, number, tiles, worklist(0));
    } else {
      backend.fill(field.distances.data, 0xFF, kernels::row_bytes(field.distances, field.distances.size.height));
    }
    most_goals = kernels::max(most_goals, field.goals.size());
  }
  if (most_goals > 0) {
    launch<seed_goals>({blocks_for(most_goals, kThreads), static_cast<unsigned>(fields.size())}, kThreads, queue.stream,
                       fields_.data(), tiles, worklist(0));
  }

  const auto blocks = static_cast<unsigned>(min<std::size_t>(entries, resident_blocks<run_round>(queue, kThreads)));
  std::uint32_t* const busy_rounds = counters_.data() + 3 * words;
  std::uint32_t round = 0;
  std::uint32_t next_check = min(last_rounds_, kMostRoundsUnchecked) + kSpareRounds;
  for (bool busy = true; busy; next_check += kRoundsPerCheck) {
    for (; round < next_check; ++round) {
      launch<run_round>(blocks, kThreads, queue.stream, fields_.data(), tiles, worklist(round), worklist(round + 1),
                        worklist(round + 2).counters, static_cast<std::uint32_t>(words), busy_rounds);
    }
    backend.copy({kernels::Transfer::to_host, &last_rounds_, busy_rounds, sizeof last_rounds_});
    busy = last_rounds_ == round;
  }
}

}  // namespace wf::cuda
