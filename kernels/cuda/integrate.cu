// Distance fields in rounds. Each round visits a list of tiles of 32 x 32 cells, from any number of fields, a block to
// a tile, and lists the neighbours whose rims got nearer for the next round.
//
// The grid holds as many blocks as the GPU runs at once. Each starts on the tile of its own number, and takes further
// ones by ticket, so that a slow tile holds up no other.
#include <algorithm>

#include "kernels/cuda/integrator.cuh"
#include "kernels/cuda/tile_solver.cuh"

namespace wf::cuda {
namespace {

using kernels::Field;
using kernels::min;

constexpr int kThreads = SolverTile::kThreads;

constexpr unsigned kClearThreads = 512;

struct alignas(16) FourDistances {
  Distance values[4];
};

/// Clears the rows of each field that is not seeded, with the margins between them.
__global__ void clear_distances(const Field* fields, std::uint32_t words) {
  const Field& field = fields[blockIdx.y];
  const std::uint32_t index = blockIdx.x * kClearThreads + threadIdx.x;
  if (index >= words || field.seeded) return;
  reinterpret_cast<FourDistances*>(field.distances.data)[index] = {kNoDistance, kNoDistance, kNoDistance, kNoDistance};
}

__global__ void seed_goals(const TileRound round) {
  const Field& field = round.fields[blockIdx.y];
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  if (index >= field.goals.size()) return;
  const Goal goal = field.goals[index];
  if (!kernels::seeds(field, goal) || atomicMin(&field.distances[goal.cell], goal.start) <= goal.start) return;
  round.list_holders(blockIdx.y, goal.cell, goal.start);
}

/// Lists the tiles of each seed that has a higher neighbour. A diagonal step needs both cells beside it open, so
/// checking the orthogonal neighbours is enough.
__global__ void list_seeds(const Field field, std::uint32_t number, const TileRound round) {
  const Cell at = thread_cell();
  if (!field.costs.size.contains(at)) return;
  const Distance start = field.distances[at];
  bool uneven = false;
  for (Direction direction = 0; direction < kernels::kDirections; direction += 2) {
    const Cell beside = at + step_of(direction);
    uneven = uneven || (field.distances[beside] > start && field.costs[beside] != kWall);
  }
  if (uneven) round.list_holders(number, at, start);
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

/// `limits` and `touched` may be null. A tile whose new distances all lie beyond its field's limit is dropped.
template <bool AnyAngle>
__global__ void __launch_bounds__(kThreads, blocks_on_sm90(AnyAngle ? 8 : 4))
    run_round(const TileRound round, const Distance* limits, std::uint8_t* touched) {
  auto& tile = shared<SolverTile>();
  const Tiles& tiles = round.tiles;
  const TileWorklist& now = round.now;
  const TileWorklist& next = round.next;
  round.begin(blockIdx.x * kThreads + threadIdx.x, gridDim.x * kThreads);

  for (std::uint32_t place = blockIdx.x; place < now.length(); place = next_place(now)) {
    const std::uint32_t entry = now.list[place];
    const std::uint32_t field = entry / tiles.count();
    bool skips = false;
    if (threadIdx.x == 0) {
      const Distance key = now.keys[entry];
      now.keys[entry] = kNoDistance;
      if (touched != nullptr) touched[entry] = 1;
      const bool dropped = limits != nullptr && key > limits[field];
      skips = dropped || must_wait(now, field, key);
      if (skips && !dropped) next.add(field, entry, key);
    }
    if (__syncthreads_or(skips) != 0) continue;

    const Cell at = kernels::cell_at(tiles.tiles, entry % tiles.count());
    count_tile_visit();
    tile.solve<AnyAngle>(round.fields[field], Tiles::corner(at));
    if (threadIdx.x < 9) {
      const Cell neighbour = at + kernels::cell_at({3, 3}, threadIdx.x) - Cell{1, 1};
      const Distance lowered = tile.lowered[threadIdx.x];
      if (lowered != kNoDistance && neighbour != at && tiles.tiles.contains(neighbour)) {
        next.add(field, field * tiles.count() + tiles.index(neighbour), lowered);
      }
    }
  }
}

template <bool AnyAngle>
void launch_round(Queue queue, std::size_t entries, const TileRound& round, const Distance* limits,
                  std::uint8_t* touched) {
  const auto blocks = min<std::size_t>(entries, resident_blocks<run_round<AnyAngle>>(queue, kThreads));
  launch<run_round<AnyAngle>>(static_cast<unsigned>(blocks), kThreads, queue.stream, round, limits, touched);
}

}  // namespace

void Integrator::integrate(Queue queue, std::span<const Field> fields) {
  for_each_batch(fields, std::identity(), batch_on_host_, [&] { integrate_batch(queue, batch_on_host_); });
}

void Integrator::upload(std::span<const Field> fields) {
  most_arcs_ = most_goals_ = 0;
  for (const Field& field : fields) {
    most_arcs_ = kernels::max(most_arcs_, field.links.by_start.size());
    most_goals_ = kernels::max(most_goals_, field.goals.size());
  }
  fields_.assign(fields);
}

void Integrator::load(std::span<const Field> fields) {
  upload(fields);
  tiles_ = Tiles::of(fields.front().costs.size);
  entries_ = fields.size() * tiles_.count();
  lists_.resize(2 * entries_);
  keys_.resize(2 * entries_);
  counters_.resize(3 * TileWorklist::counter_words(fields.size()) + 1);
  clear_lists();
}

void Integrator::clear_lists() {
  keys_.fill_bytes(0xFF);
  counters_.fill_bytes(0);
}

// A round reads one set of counters, fills the second and clears the third.
TileRound Integrator::round(std::uint32_t number) const {
  const std::size_t words = TileWorklist::counter_words(fields_.size());
  const auto worklist = [&](std::size_t index) {
    return TileWorklist{lists_.data() + index % 2 * entries_, keys_.data() + index % 2 * entries_,
                        counters_.data() + index % 3 * words};
  };
  return {fields_.data(),
          tiles_,
          worklist(number),
          worklist(number + 1),
          worklist(number + 2).counters,
          static_cast<std::uint32_t>(words),
          counters_.data() + 3 * words};
}

void Integrator::integrate_batch(Queue queue, std::span<const Field> fields) {
  load(fields);
  const auto count = static_cast<unsigned>(fields.size());
  const Field& first = fields.front();
  const auto words =
      static_cast<std::uint32_t>(kernels::row_bytes(first.distances, first.costs.size.height) / sizeof(FourDistances));
  launch<clear_distances>({blocks_for(words, kClearThreads), count}, kClearThreads, queue.stream, fields_.data(),
                          words);
  for (std::uint32_t number = 0; number < count; ++number) {
    const Field& field = fields[number];
    if (field.seeded)
      launch<list_seeds>(cell_grid(field.costs.size), cell_block(), queue.stream, field, number, round(0));
  }
  solve(queue, fields, last_solve_rounds_, nullptr);
}

void Integrator::solve(Queue queue, std::span<const Field> fields, std::uint32_t& last_rounds, std::uint8_t* touched) {
  const auto count = static_cast<unsigned>(fields.size());
  if (most_goals_ > 0) launch<seed_goals>({blocks_for(most_goals_, kThreads), count}, kThreads, queue.stream, round(0));

  const bool limited =
      std::any_of(fields.begin(), fields.end(), [](const Field& field) { return !field.until.empty(); });
  if (limited) limits_.resize(count);
  const Distance* const limits = limited ? limits_.data() : nullptr;
  const auto visit_tiles = fields.front().any_angle ? launch_round<true> : launch_round<false>;
  run_rounds(last_rounds, [&](const TileRound& current) {
    if (most_arcs_ > 0) offer_links(queue, current, count, most_arcs_);
    if (limited) find_limits(queue, current, count, limits_.data());
    visit_tiles(queue, entries_, current, limits, touched);
  });
  // The last round had no work, so its limits are exact.
  for (std::uint32_t number = 0; number < count; ++number) {
    if (!fields[number].until.empty()) trim_to_limit(queue, fields[number].distances, limits + number);
  }
}

}  // namespace wf::cuda
