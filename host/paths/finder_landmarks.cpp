#include "host/paths/finder_landmarks.hpp"

namespace wf::detail {
namespace {

bool any_cheaper(kernels::View<const Cost> costs, kernels::View<const Cost> others, Cell square) {
  const Area area = kernels::area_of(square, costs.size);
  Cost fallen = 0;
  for (int y = area.corner.y; y < area.corner.y + area.size.height; ++y) {
    const Cost* now = &costs[{area.corner.x, y}];
    const Cost* then = &others[{area.corner.x, y}];
    for (int x = 0; x < area.size.width; ++x) fallen |= cpu::cheaper(now[x], then[x]) ? 1 : 0;
  }
  return fallen != 0;
}

}  // namespace

void FinderLandmarks::note_valid_for(const SnapshotState& snapshot) {
  valid_ = shared_ != nullptr;
  origin_ = snapshot.setting.origin;
  version_ = snapshot.version;
}

void FinderLandmarks::prepare(const SnapshotState& snapshot, int count) {
  check_range("the number of landmarks", count, 0, kMaxLandmarks);
  std::shared_ptr<Shared> made;
  if (const auto region = count > 0 ? snapshot.regions()->largest() : Regions::Region{}; region.cells > 0) {
    const DeviceState& device = *snapshot.device;
    // NOLINTNEXTLINE(modernize-make-shared): it cannot build an aggregate in place.
    made.reset(new Shared{
        snapshot.device, {device.simd, device.host(), snapshot.field(), region.first, count}, snapshot.setting.links});
  }
  shared_ = std::move(made);
  note_valid_for(snapshot);
}

void FinderLandmarks::follow(const SnapshotState& snapshot) {
  valid_ = false;
  if (!shared_) return;
  const kernels::View<const Cost> measured = shared_->landmarks.costs();
  if (measured.size != snapshot.costs.size() || (snapshot.setting.diagonals && !shared_->landmarks.diagonals())) return;

  // Mending solves the fallen tiles once for each landmark, so it pays only for a small part of a map.
  const Size squares = kernels::squares_of(measured.size);
  const std::size_t most_fallen = std::max<std::size_t>(squares.cells() / 32, 12);
  const bool later = origin_ != 0 && snapshot.setting.origin == origin_ && snapshot.version >= version_;
  const auto has_fallen = [&](std::uint32_t index) {
    const Cell square = kernels::cell_at(squares, index);
    return (!later || snapshot.changes.version_of(square) > version_) &&
           any_cheaper(snapshot.costs.view(), measured, square);
  };
  std::size_t count = 0;
  for (std::uint32_t index = 0; index < squares.cells() && count <= most_fallen; ++index)
    count += has_fallen(index) ? 1 : 0;
  if (count > most_fallen) return;

  if (count > 0 || snapshot.setting.links != shared_->links) {
    std::vector<Cell> fallen;
    for (std::uint32_t index = 0; fallen.size() < count; ++index) {
      if (has_fallen(index)) fallen.push_back(kernels::cell_at(squares, index));
    }
    // Half-mended landmarks would be wrong, so a failure loses them.
    std::shared_ptr<Shared> own = shared_.use_count() == 1 ? std::move(shared_) : std::make_shared<Shared>(*shared_);
    own->landmarks.lower(snapshot.costs.view(), fallen);
    if (own->links != snapshot.setting.links) own->landmarks.set_links(links_of(snapshot.setting.links).by_end);
    own->links = snapshot.setting.links;
    shared_ = std::move(own);
  }
  note_valid_for(snapshot);
}

}  // namespace wf::detail
