// Derives directions from distances with one thread per cell, then marks the links and the goals with one thread each.
#include "kernels/cuda/launchers.cuh"
#include "kernels/tasks/fields.hpp"

namespace wf::cuda {
namespace {

__global__ void write_directions(const kernels::Field field) {
  const Cell at = thread_cell();
  if (field.costs.size.contains(at)) field.directions[at] = kernels::direction_of(field, at);
}

}  // namespace

void orient(Queue queue, const kernels::Field& field) {
  launch<write_directions>(cell_grid(field.costs.size), cell_block(), queue.stream, field);
  mark_links_and_goals(queue, field);
}

void mark_links_and_goals(Queue queue, const kernels::Field& field) {
  for_each(queue, field.links.by_start.size(), kernels::MarkLinks{field});
  for_each(queue, field.goals.size(), kernels::MarkGoals{field});
}

}  // namespace wf::cuda
