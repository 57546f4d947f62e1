// A snapshot as bytes: a header, the costs row by row, and then the arcs of its links. Numbers are little-endian.
#include <fmt/core.h>

#include <algorithm>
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
  std::uint16_t unit_size = 1;
  std::uint16_t neighbours = 8;
  std::uint32_t arcs = 0;
};
static_assert(std::endian::native == std::endian::little && std::has_unique_object_representations_v<SnapshotHeader>);

}  // namespace

std::string CostSnapshot::save() const {
  const detail::SnapshotSetting& setting = state_->setting;
  const std::span<const kernels::Arc> arcs = links_of(setting.links).by_start;
  const SnapshotHeader header{.version = version(),
                              .size = size(),
                              .unit_size = static_cast<std::uint16_t>(setting.unit_size),
                              .neighbours = static_cast<std::uint16_t>(setting.diagonals ? 8 : 4),
                              .arcs = static_cast<std::uint32_t>(arcs.size())};
  std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
  bytes.reserve(sizeof header + size().cells() * sizeof(Cost));
  for (int y = 0; y < size().height; ++y)
    bytes.append(reinterpret_cast<const char*>(state_->costs.view().row(y)), size().width * sizeof(Cost));
  return bytes.append(reinterpret_cast<const char*>(arcs.data()), arcs.size_bytes());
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
  const std::size_t end_of_costs = sizeof header + header.size.height * row_bytes;
  if (const std::size_t whole = end_of_costs + header.arcs * sizeof(kernels::Arc); bytes.size() != whole) {
    throw Error(fmt::format("the snapshot is damaged: it has {} bytes, but should have {}", bytes.size(), whole));
  }

  std::vector<kernels::Arc> arcs(header.arcs);
  bytes.copy(reinterpret_cast<char*>(arcs.data()), arcs.size() * sizeof(kernels::Arc), end_of_costs);
  const auto sound = [&](const kernels::Arc& arc) {
    return header.size.contains(arc.from) && header.size.contains(arc.to) && arc.from != arc.to && arc.cost >= 1 &&
           arc.cost <= kMaxDistance;
  };
  if (header.version == 0 || header.unit_size < 1 || header.unit_size > kMaxUnitSize ||
      (header.neighbours != 4 && header.neighbours != 8) || !std::ranges::all_of(arcs, sound)) {
    throw Error("the snapshot is damaged: its version, its mover or a link is not a possible one");
  }

  const auto state = std::make_shared<detail::SnapshotState>(detail::Access::state(device), header.size);
  for (int y = 0; y < header.size.height; ++y)
    std::memcpy(state->costs.view().row(y), &bytes[sizeof header + y * row_bytes], row_bytes);
  state->setting.unit_size = header.unit_size;
  state->setting.diagonals = header.neighbours == 8;
  state->setting.links = detail::LinkTable::of(std::move(arcs));
  state->setting.region_cache = std::make_shared<detail::RegionCache>();
  state->note_written({}, header.version);
  return CostSnapshot(state);
}

}  // namespace wf
