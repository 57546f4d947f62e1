// Scattered squares of a layer reach the host in one copy: a block packs each square, and the host unpacks them.
#include <cstring>

#include "kernels/cuda/launchers.cuh"

namespace wf::cuda {
namespace {

/// A packed square is whole, also at the edge of the map, where the rest of it is zeros.
__global__ void pack_squares(const kernels::SquareDownload download, std::byte* packed) {
  const Area area = download.bytes_of(download.squares[blockIdx.x]);
  const Size whole{kernels::kSquare * download.cell_bytes, kernels::kSquare};
  const View<std::byte> out{packed + blockIdx.x * whole.cells(), whole, whole.width};
  for (int y = static_cast<int>(threadIdx.y); y < whole.height; y += kCellRows) {
    for (int x = static_cast<int>(threadIdx.x); x < whole.width; x += kWarp) {
      out[{x, y}] = area.size.contains({x, y}) ? download.from[area.corner + Cell{x, y}] : std::byte{0};
    }
  }
}

}  // namespace

void SquareDownloader::download(Queue queue, const kernels::SquareDownload& download, std::span<const Cell> squares) {
  const std::size_t row_bytes = std::size_t{kernels::kSquare} * download.cell_bytes;
  const std::size_t square_bytes = kernels::kSquare * row_bytes;
  packed_.resize(squares.size() * square_bytes);
  on_host_.resize(packed_.size());
  launch<pack_squares>(
      static_cast<unsigned>(squares.size()), cell_block(), queue.stream,
      kernels::SquareDownload{{nullptr, download.to.size}, download.from, download.cell_bytes, squares},
      packed_.data());
  packed_.read(on_host_);

  for (std::size_t i = 0; i < squares.size(); ++i) {
    const Area area = download.bytes_of(download.squares[i]);
    for (int y = 0; y < area.size.height; ++y) {
      std::memcpy(&download.to[area.corner + Cell{0, y}], &on_host_[i * square_bytes + y * row_bytes], area.size.width);
    }
  }
}

}  // namespace wf::cuda
