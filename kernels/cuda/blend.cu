// Potentials and costs, a thread a cell.
#include "kernels/cuda/launchers.cuh"

namespace wf::cuda {
namespace {

__global__ void write_potential(const kernels::Blend blend, View<Influence> out) {
  const Cell at = thread_cell();
  if (out.size.contains(at)) out[at] = kernels::blended_potential(blend, out.index(at));
}

__global__ void write_costs(const kernels::Blend blend, View<const Cost> terrain, View<Cost> out) {
  const Cell at = thread_cell();
  if (out.size.contains(at)) out[at] = kernels::blended_cost(blend, out.index(at), terrain[at]);
}

}  // namespace

void blend_potential(Queue queue, const kernels::Blend& blend, View<Influence> out) {
  launch(write_potential, cell_grid(out.size), cell_block(), queue.stream, blend, out);
}

void blend_costs(Queue queue, const kernels::Blend& blend, View<const Cost> terrain, View<Cost> out) {
  launch(write_costs, cell_grid(out.size), cell_block(), queue.stream, blend, terrain, out);
}

}  // namespace wf::cuda
