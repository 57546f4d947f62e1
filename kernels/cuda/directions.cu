// Derives directions from distances with one thread per cell, then marks the goals with one thread each.
#include "kernels/cuda/launchers.cuh"
#include "kernels/tasks/fields.hpp"

namespace wf::cuda {
namespace {

__global__ void write_directions(View<const Cost> costs, View<const Distance> distances, View<Direction> out) {
  const Cell at = thread_cell();
  if (out.size.contains(at)) out[at] = kernels::downhill(costs, distances, at);
}

}  // namespace

void orient(Queue queue, const kernels::Field& field) {
  launch<write_directions>(cell_grid(field.costs.size), cell_block(), queue.stream, field.costs,
                           View<const Distance>(field.distances), field.directions);
  for_each(queue, field.goals.size(), kernels::MarkGoals{field});
}

}  // namespace wf::cuda
