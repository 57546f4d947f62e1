// Distance fields in rounds. Each round visits a list of tiles of 32 x 32 cells, from any number of fields, a block to
// a tile, and lists the neighbours whose rims got nearer for the next round.
//
// A block's four warps sweep its tile down, up, right and left at once, each with a line of it in registers, and merge
// their gains in shared memory, until none gains anything. Rims are shared with other blocks, so they go back by
// atomicMin. A block may read a rim before or after its neighbour lowers it: either way it is on the next list.
#include "kernels/cuda/agenda.cuh"

namespace wf::cuda {
namespace {

using kernels::Field;
using kernels::least;

constexpr int kSide = Tiles::kSide;
constexpr int kWarps = 4;
constexpr int kThreads = kWarps * kWarp;
constexpr int kBlocksPerMultiprocessor = 6;
/// The host looks whether a solve is done after as many rounds as the last one took, and then every so many.
constexpr std::uint32_t kRoundsPerLook = 16;
constexpr std::uint32_t kSpareRounds = 3;
constexpr std::uint32_t kMostRoundsUnseen = 512;
constexpr std::size_t kFieldsPerBatch = 256;

/// "No distance" inside a tile. Adding a step to it cannot wrap, and no sum that is too far gets below it.
constexpr Distance kInfinite = kMaxDistance + 1;

struct Tile {
  static constexpr int kPitch = kSide + 1;  // So that a column, like a row, lies in 32 different banks.
  Distance distances[kSide * kPitch];
  std::uint32_t costs[kSide * kPitch];
  Distance fallen[9];  ///< The least distance that fell on the cells shared with each of the 3 x 3 tiles.
};

__global__ void seed_goals(const Field* fields, Tiles tiles, Agenda agenda) {
  const Field field = fields[blockIdx.y];
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  if (index >= field.goals.size()) return;
  const Goal goal = field.goals[index];
  if (!kernels::seeds(field, goal)) return;
  atomicMin(&field.distances[goal.cell], goal.start);
  tiles.for_each_holder(goal.cell, [&](Cell tile) {
    agenda.add(blockIdx.y, blockIdx.y * tiles.count() + tiles.index(tile), goal.start);
  });
}

/// Lists the tiles of each seed that has a higher neighbour. A diagonal step needs both cells beside it open, so the
/// straight neighbours tell.
__global__ void list_seeds(const Field field, std::uint32_t number, Tiles tiles, Agenda agenda) {
  const Cell at = thread_cell();
  if (!field.costs.size.contains(at)) return;
  const Distance start = field.distances[at];
  bool uneven = false;
  for (Direction direction = 0; direction < kernels::kDirections; direction += 2) {
    const Cell beside = at + step_of(direction);
    uneven = uneven || (field.distances[beside] > start && field.costs[beside] != kWall);
  }
  if (!uneven) return;
  tiles.for_each_holder(at, [&](Cell tile) { agenda.add(number, number * tiles.count() + tiles.index(tile), start); });
}

/// One warp's sweep. A diagonal step is half paid in each column, and a wall in either cell of a column forbids its
/// half, which is the rule against cutting corners. A shuffle at the edge returns the lane's own offer, which is dearer
/// than its straight step.
__device__ __forceinline__ bool sweep(Tile& tile, int first, int stride) {
  Distance line[kSide];
#pragma unroll
  for (int i = 0; i < kSide; ++i) line[i] = tile.distances[first + i * stride];
  __syncthreads();

  bool gained = false;
  std::uint32_t behind = tile.costs[first];
#pragma unroll
  for (int i = 1; i < kSide; ++i) {
    const std::uint32_t cost = tile.costs[first + i * stride];
    const bool open = behind != kWall && cost != kWall;
    const Distance leaving = open ? line[i - 1] + behind * kernels::kDiagonal : kInfinite;
    const Distance beside = least(__shfl_up_sync(kWholeWarp, leaving, 1), __shfl_down_sync(kWholeWarp, leaving, 1));
    const Distance offer =
        least(line[i - 1] + (behind + cost) * kernels::kStraight, beside + cost * kernels::kDiagonal);
    if (open && offer < line[i]) {
      line[i] = offer;
      atomicMin(&tile.distances[first + i * stride], offer);
      gained = true;
    }
    behind = cost;
  }
  return gained;
}

/// Solves a tile, and leaves `tile.fallen` for the neighbours.
__device__ __forceinline__ void visit(Tile& tile, View<const Cost> costs, View<Distance> distances, Cell corner) {
  const int lane = static_cast<int>(threadIdx.x) % kWarp;
  const int warp = static_cast<int>(threadIdx.x) / kWarp;

  // Load.
  Distance before[kSide / kWarps];
#pragma unroll
  for (int i = 0; i < kSide / kWarps; ++i) {
    const Cell local{lane, warp + i * kWarps};
    const bool on_map = costs.size.contains(corner + local);
    before[i] = on_map ? least(distances[corner + local], kInfinite) : kInfinite;
    tile.distances[local.y * Tile::kPitch + local.x] = before[i];
    tile.costs[local.y * Tile::kPitch + local.x] = on_map ? costs[corner + local] : 0;
  }
  if (threadIdx.x < 9) tile.fallen[threadIdx.x] = kNoDistance;
  __syncthreads();

  // Sweep.
  const int along = warp < 2 ? Tile::kPitch : 1;
  const int across = warp < 2 ? 1 : Tile::kPitch;
  const bool backwards = warp % 2 != 0;
  const int first = lane * across + (backwards ? (kSide - 1) * along : 0);
  while (__syncthreads_or(sweep(tile, first, backwards ? -along : along)) != 0) {
  }

  // Store. A neighbour that lowered a rim cell first has also woken the others.
#pragma unroll
  for (int i = 0; i < kSide / kWarps; ++i) {
    const Cell local{lane, warp + i * kWarps};
    const Distance after = tile.distances[local.y * Tile::kPitch + local.x];
    if (after >= before[i]) continue;
    const int column = local.x == 0 ? 0 : local.x / (kSide - 1) + 1;
    const int row = local.y == 0 ? 0 : local.y / (kSide - 1) + 1;
    if (column == 1 && row == 1) {
      distances[corner + local] = after;
    } else if (after < atomicMin(&distances[corner + local], after)) {
      atomicMin(&tile.fallen[3 * row + column], after);
      atomicMin(&tile.fallen[3 * row + 1], after);
      atomicMin(&tile.fallen[3 + column], after);
    }
  }
  __syncthreads();
}

/// While there are more tiles than blocks, a field's further half waits, since much of its work would be done again.
__device__ bool must_wait(const Agenda& agenda, std::uint32_t field, Distance key) {
  constexpr Distance kLeastBand = 2 * kSide * kCellDistance;
  if (agenda.length() <= gridDim.x) return false;
  const Distance lowest = agenda.lowest(field);
  return key - lowest > kernels::greatest(kLeastBand, (agenda.highest(field) - lowest) / 2);
}

__global__ void __launch_bounds__(kThreads)
    run_round(const Field* fields, Tiles tiles, Agenda now, Agenda next, std::uint32_t* spare_tally,
              std::uint32_t tally_words, std::uint32_t* busy_rounds) {
  Tile& tile = shared<Tile>();
  if (blockIdx.x == 0 && threadIdx.x == 0 && now.length() > 0) ++*busy_rounds;
  for (std::uint32_t i = blockIdx.x * kThreads + threadIdx.x; i < tally_words; i += gridDim.x * kThreads) {
    spare_tally[i] = 0;
  }

  for (std::uint32_t place = blockIdx.x; place < now.length(); place += gridDim.x) {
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
    visit(tile, fields[field].costs, fields[field].distances, Tiles::corner(at));
    if (threadIdx.x < 9) {
      const Cell neighbour = at + kernels::cell_at({3, 3}, threadIdx.x) - Cell{1, 1};
      const Distance fallen = tile.fallen[threadIdx.x];
      if (fallen != kNoDistance && neighbour != at && tiles.tiles.contains(neighbour)) {
        next.add(field, field * tiles.count() + tiles.index(neighbour), fallen);
      }
    }
  }
}

}  // namespace

void Integrator::integrate(Queue queue, std::span<const Field> fields) {
  for (std::size_t first = 0; first < fields.size(); first += kFieldsPerBatch) {
    integrate_batch(queue, fields.subspan(first, least(kFieldsPerBatch, fields.size() - first)));
  }
}

void Integrator::integrate_batch(Queue queue, std::span<const Field> fields) {
  kernels::Backend& backend = fields_.backend();
  const Tiles tiles = Tiles::of(fields.front().costs.size);
  const std::size_t entries = fields.size() * tiles.count();
  const std::size_t words = Agenda::tally_words(fields.size());
  fields_.assign(fields);
  lists_.resize(2 * entries);
  keys_.resize(2 * entries);
  tallies_.resize(3 * words + 1);
  keys_.fill_bytes(0xFF);
  tallies_.fill_bytes(0);
  // A round reads one tally, fills the second and clears the third.
  const auto agenda = [&](std::size_t round) {
    return Agenda{lists_.data() + round % 2 * entries, keys_.data() + round % 2 * entries,
                  tallies_.data() + round % 3 * words};
  };

  std::size_t most_goals = 0;
  for (std::uint32_t number = 0; number < fields.size(); ++number) {
    const Field& field = fields[number];
    if (field.seeded) {
      launch(list_seeds, cell_grid(field.costs.size), cell_block(), queue.stream, field, number, tiles, agenda(0));
    } else {
      backend.fill(field.distances.data, 0xFF, kernels::row_bytes(field.distances, field.distances.size.height));
    }
    most_goals = kernels::greatest(most_goals, field.goals.size());
  }
  if (most_goals > 0) {
    launch(seed_goals, {blocks_for(most_goals, kThreads), static_cast<unsigned>(fields.size())}, kThreads, queue.stream,
           fields_.data(), tiles, agenda(0));
  }

  const auto blocks =
      static_cast<unsigned>(least<std::size_t>(entries, queue.multiprocessors * kBlocksPerMultiprocessor));
  std::uint32_t* const busy_rounds = tallies_.data() + 3 * words;
  std::uint32_t round = 0;
  std::uint32_t look = least(last_rounds_, kMostRoundsUnseen) + kSpareRounds;
  for (bool busy = true; busy; look += kRoundsPerLook) {
    for (; round < look; ++round) {
      launch(run_round, blocks, kThreads, queue.stream, fields_.data(), tiles, agenda(round), agenda(round + 1),
             agenda(round + 2).tally, static_cast<std::uint32_t>(words), busy_rounds);
    }
    backend.copy({kernels::Transfer::to_host, &last_rounds_, busy_rounds, sizeof last_rounds_});
    busy = last_rounds_ == round;
  }
}

}  // namespace wf::cuda
