// Blends potentials and costs, and widens costs for a unit's size, with one thread per cell.
#include "kernels/cuda/launchers.cuh"
#include "kernels/rules/movers.hpp"

namespace wf::cuda {
namespace {

static_assert(kernels::kSquare == kWarp);

/// For a list of squares, the grid has one block per square along x, and one per strip of a square along y.
dim3 grid_for(Size size, std::span<const Cell> squares) {
  return squares.empty() ? cell_grid(size) : dim3(static_cast<unsigned>(squares.size()), kernels::kSquare / kCellRows);
}

__device__ Cell cell_in(std::span<const Cell> squares) {
  const Cell at = thread_cell();
  if (squares.empty()) return at;
  const Cell square = squares[blockIdx.x];
  return {square.x * kernels::kSquare + static_cast<int>(threadIdx.x), square.y * kernels::kSquare + at.y};
}

__global__ void write_potential(const kernels::Blend blend, View<Influence> out, std::span<const Cell> squares) {
  const Cell at = cell_in(squares);
  if (out.size.contains(at)) out[at] = kernels::blended_potential(blend, out.index(at));
}

__global__ void write_costs(const kernels::Blend blend, View<const Cost> terrain, View<Cost> out,
                            std::span<const Cell> squares) {
  const Cell at = cell_in(squares);
  if (out.size.contains(at)) out[at] = kernels::blended_cost(blend, out.index(at), terrain[at]);
}

__global__ void write_widened(View<const Cost> costs, int unit_size, View<Cost> out, std::span<const Cell> squares) {
  const Cell at = cell_in(squares);
  if (out.size.contains(at)) out[at] = kernels::cost_under_square(costs, at, unit_size);
}

}  // namespace

void blend_potential(Queue queue, const kernels::Blend& blend, View<Influence> out, std::span<const Cell> squares) {
  launch<write_potential>(grid_for(out.size, squares), cell_block(), queue.stream, blend, out, squares);
}

void blend_costs(Queue queue, const kernels::Blend& blend, View<const Cost> terrain, View<Cost> out,
                 std::span<const Cell> squares) {
  launch<write_costs>(grid_for(out.size, squares), cell_block(), queue.stream, blend, terrain, out, squares);
}

void widen_costs(Queue queue, View<const Cost> costs, int unit_size, View<Cost> out, std::span<const Cell> squares) {
  launch<write_widened>(grid_for(out.size, squares), cell_block(), queue.stream, costs, unit_size, out, squares);
}

}  // namespace wf::cuda
