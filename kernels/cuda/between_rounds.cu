// What the distance solver does between its rounds, for the fields that have links or stop early. Others launch none of
// these kernels.
#include "kernels/cuda/integrator.cuh"

namespace wf::cuda {
namespace {

constexpr unsigned kThreads = 128;

/// A thread for each arc of each field.
__global__ void offer_arcs(const TileRound round) {
  const kernels::Field& field = round.fields[blockIdx.y];
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  if (index >= field.links.by_start.size()) return;
  const kernels::Arc arc = field.links.by_start[index];
  const Distance offer = kernels::offer_of(field, arc, kernels::atomic_load(field.distances[arc.to]));
  if (offer >= kernels::atomic_load(field.distances[arc.from])) return;
  if (offer < atomicMin(&field.distances[arc.from], offer)) round.list_holders(blockIdx.y, arc.from, offer);
}

/// A block for each field.
__global__ void write_limits(const kernels::Field* fields, Distance* limits) {
  const kernels::Field& field = fields[blockIdx.x];
  auto& furthest = shared<Distance>();
  if (threadIdx.x == 0) furthest = field.until.empty() ? kNoDistance : 0;
  __syncthreads();
  Distance own = 0;
  for (std::size_t i = threadIdx.x; i < field.until.size(); i += kThreads) {
    own = kernels::max(own, field.distances[field.until[i]]);
  }
  atomicMax(&furthest, own);
  __syncthreads();
  if (threadIdx.x == 0) limits[blockIdx.x] = kernels::limit_after(field, furthest);
}

__global__ void erase_beyond(View<Distance> distances, const Distance* limit) {
  const Cell at = thread_cell();
  if (distances.size.contains(at) && distances[at] > *limit) distances[at] = kNoDistance;
}

}  // namespace

void offer_links(Queue queue, const TileRound& round, unsigned fields, std::size_t most_arcs) {
  launch<offer_arcs>({blocks_for(most_arcs, kThreads), fields}, kThreads, queue.stream, round);
}

void find_limits(Queue queue, const TileRound& round, unsigned fields, Distance* limits) {
  launch<write_limits>(fields, kThreads, queue.stream, round.fields, limits);
}

void trim_to_limit(Queue queue, View<Distance> distances, const Distance* limit) {
  launch<erase_beyond>(cell_grid(distances.size), cell_block(), queue.stream, distances, limit);
}

}  // namespace wf::cuda
