// A snapshot as bytes: a header, and then the costs row by row. Numbers are little-endian.
#include <fmt/core.h>

#include <cstring>

#include "host/fields/snapshot_state.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

struct SnapshotHeader {
  std::array<char, 12> mark{'W', 'F', 'S', 'N', 'A', 'P', 'S', 'H', 'O', 'T'};
  std::uint32_t format = 1;
  std::uint64_t version = 0;
  Size size{};
};
static_assert(std::endian::native == std::endian::little && std::has_unique_object_representations_v<SnapshotHeader>);

}  // namespace

std::string CostSnapshot::save() const {
  const SnapshotHeader header{.version = version(), .size = size()};
  std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
  bytes.reserve(sizeof header + size().cells() * sizeof(Cost));
  for (int y = 0; y < size().height; ++y)
    bytes.append(reinterpret_cast<const char*>(state_->costs.view().row(y)), size().width * sizeof(Cost));
  return bytes;
}

CostSnapshot CostSnapshot::restore(const Device& device, std::string_view bytes) {
  const SnapshotHeader latest{};
  SnapshotHeader header{.mark = {}};
  if (bytes.size() >= sizeof header) std::memcpy(&header, bytes.data(), sizeof header);
  if (header.mark != latest.mark) throw Error("the bytes are not those of a snapshot");
  if (header.format != latest.format) {
    throw Error(fmt::format("the snapshot is of format {}, but this warfield reads {}", header.format, latest.format));
  }
  const std::size_t row_bytes = checked_size(header.size).width * sizeof(Cost);
  if (const std::size_t whole = sizeof header + header.size.height * row_bytes; bytes.size() != whole) {
    throw Error(fmt::format("the snapshot is damaged: it has {} bytes, but should have {}", bytes.size(), whole));
  }

  const auto state = std::make_shared<detail::SnapshotState>(detail::Access::state(device), header.size);
  for (int y = 0; y < header.size.height; ++y)
    std::memcpy(state->costs.view().row(y), &bytes[sizeof header + y * row_bytes], row_bytes);
  state->find_least_cost({});
  state->lazy_regions = std::make_shared<detail::LazyRegions>();
  state->version = header.version;
  return CostSnapshot(state);
}

}  // namespace wf
