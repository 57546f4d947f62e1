// Derives directions from distances, then marks the links and the goals. Each launch serves a batch of fields.
#include "kernels/cuda/integrator.cuh"

namespace wf::cuda {
namespace {

using kernels::Field;

constexpr unsigned kThreads = 128;
constexpr int kStripRows = 4;
static_assert(kStripRows < kernels::kMargin);

/// A few cells of a column with all their neighbours, in registers, so that no load waits for the rule's branches.
template <class T>
struct Strip {
  T cells[3 * (kStripRows + 2)];

  __device__ __forceinline__ Strip(View<const T> layer, Cell top) {
#pragma unroll
    for (int i = 0; i < 3 * (kStripRows + 2); ++i) cells[i] = layer[top + Cell{i % 3 - 1, i / 3 - 1}];
  }
  __device__ __forceinline__ View<T> view() { return {cells + 4, {1, kStripRows}, 3}; }
};

template <bool AnyAngle>
__global__ void write_directions(const Field* fields) {
  const Field& field = fields[blockIdx.z];
  const View<Direction> directions = field.directions;
  const Cell top{thread_cell().x, thread_cell().y * kStripRows};
  if (!directions.size.contains(top)) return;
  Strip<Cost> costs(field.costs, top);
  Strip<Distance> distances(field.distances, top);
  const Field strip{.costs = costs.view(),
                    .goals = {},
                    .distances = distances.view(),
                    .directions = {},
                    .diagonals = field.diagonals,
                    .any_angle = AnyAngle};
#pragma unroll
  for (int row = 0; row < kStripRows; ++row) {
    const Direction direction = kernels::direction_of(strip, {0, row});
    if (top.y + row < directions.size.height) directions[top + Cell{0, row}] = direction;
  }
}

__global__ void mark_links(const Field* fields) {
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  if (index < fields[blockIdx.y].links.by_start.size()) kernels::MarkLinks{fields[blockIdx.y]}(index);
}

__global__ void mark_goals(const Field* fields) {
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  if (index < fields[blockIdx.y].goals.size()) kernels::MarkGoals{fields[blockIdx.y]}(index);
}

}  // namespace

void Integrator::orient(Queue queue, std::span<const Field> fields) {
  for_each_batch(fields, std::identity(), batch_on_host_, [&] {
    upload(batch_on_host_);
    const Field& first = batch_on_host_.front();
    dim3 grid = cell_grid({first.costs.size.width, kernels::divide_up(first.costs.size.height, kStripRows)});
    grid.z = static_cast<unsigned>(fields_.size());
    first.any_angle ? launch<write_directions<true>>(grid, cell_block(), queue.stream, fields_.data())
                    : launch<write_directions<false>>(grid, cell_block(), queue.stream, fields_.data());
    mark_links_and_goals(queue);
  });
}

void Integrator::mark_links_and_goals(Queue queue) {
  const auto count = static_cast<unsigned>(fields_.size());
  if (most_arcs_ > 0)
    launch<mark_links>({blocks_for(most_arcs_, kThreads), count}, kThreads, queue.stream, fields_.data());
  if (most_goals_ > 0)
    launch<mark_goals>({blocks_for(most_goals_, kThreads), count}, kThreads, queue.stream, fields_.data());
}

}  // namespace wf::cuda
