// What lies behind the public handles. Each state names its owner first, so that the owner outlives its memory.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "host/fields/access.hpp"
#include "host/fields/changes.hpp"
#include "host/fields/regions.hpp"
#include "kernels/buffer.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/workers.hpp"
#include "warfield/flow.hpp"

namespace wf::detail {

using kernels::Buffer;
using kernels::Plane;

struct DeviceState {
  DeviceState(Backend backend_kind, const DeviceOptions& options);

  /// The host's own memory as a back end, whichever one does the work.
  [[nodiscard]] kernels::Backend& host() const { return *cpu; }
  [[nodiscard]] kernels::Backend& backend() const { return gpu ? *gpu : *cpu; }

  /// `values` in device memory: where they lie on the CPU, else by way of `staging`.
  template <class T>
  std::span<const T> stage(std::span<const T> values, Buffer<T>& staging) const {
    if (!gpu) return values;
    staging.assign(values);
    return staging.span();
  }

  cpu::Simd simd;
  cpu::Workers workers;
  std::unique_ptr<kernels::Backend> cpu;
  std::unique_ptr<kernels::Backend> gpu;
  std::vector<kernels::Field> batch;  ///< Working memory of `solve_fields`.
};

/// Something that follows a terrain's edits.
class TerrainWatcher {
 public:
  TerrainWatcher() = default;
  TerrainWatcher(const TerrainWatcher&) = delete;
  TerrainWatcher& operator=(const TerrainWatcher&) = delete;
  virtual ~TerrainWatcher() = default;

  /// Only if walls come or go, and for all watchers before the next is called for any.
  virtual void before_new_walls(Area /*area*/) {}
  virtual void after_new_walls() {}
  virtual void after_edit() {}
};

struct TerrainState {
  std::shared_ptr<DeviceState> device;
  Plane<Cost> costs;
  std::shared_ptr<LazyRegions> regions = std::make_shared<LazyRegions>();  ///< Of the present walls.
  /// Every change to it, or to anything on it, takes the next version.
  std::uint64_t version = 1;
  Changes changes{costs.size(), version};
  bool sealed = false;   ///< It is a battle's.
  bool editing = false;  ///< Between calls: the last edit failed, so the watchers may have missed it.
  std::vector<std::weak_ptr<TerrainWatcher>> watchers{};
  std::vector<Cell> squares{};  ///< Working memory of `changed_since`.
  // Working memory of `ask`.
  Buffer<Cell> cells{backend()};
  struct alignas(16) Word {
    std::byte bytes[16];
  };
  Buffer<Word> answers{backend()};

  [[nodiscard]] kernels::Backend& backend() const { return device->backend(); }

  /// Waits, the first time after new walls.
  [[nodiscard]] const Regions& label_regions() const;
  /// The area has been checked.
  void edit(Cell corner, const Grid<Cost>& part);
  void watch(const std::shared_ptr<TerrainWatcher>& watcher);
  /// Valid until the next call.
  kernels::SquareSet changed_since(std::uint64_t seen, std::span<const Changes* const> inputs);

  /// Fills `out` by the rule that `rule_for(device memory)` makes, an index for each element. Waits.
  template <class T, class RuleFor>
  void ask(std::span<T> out, const RuleFor& rule_for) {
    static_assert(alignof(T) <= alignof(Word));
    answers.resize((out.size_bytes() + sizeof(Word) - 1) / sizeof(Word));
    backend().for_each(out.size(), rule_for(reinterpret_cast<T*>(answers.data())));
    backend().copy({kernels::Transfer::to_host, out.data(), answers.data(), out.size_bytes()});
  }

  /// Brings a copy on the host up from version `seen`. Returns the squares that it copied, as `changed_since` does.
  template <class T>
  kernels::SquareSet publish(const Plane<T>& from, const Changes& changed, std::uint64_t seen, Plane<T>& to) {
    const kernels::SquareSet extent = changed_since(seen, std::array{&changed});
    if (extent.whole) to.assign(from, kernels::Transfer::to_host);
    to.download(from, extent.squares);
    return extent;
  }
};

/// What a layer or a cost map was last blended from.
struct LastBlend {
  kernels::Blend blend;
  std::uint64_t seen = 0;  ///< 0 if it was not, or if that failed.

  /// Takes on these terms, and calls `write(extent)` where they give anything new, which it marks in `changes`.
  template <class Write>
  void renew(TerrainState& terrain, const kernels::Blend& next, std::span<const Changes* const> inputs,
             Changes& changes, const Write& write) {
    // A layer that has come to lie where an earlier one lay is newer than `seen`, so its address may stand for it.
    const bool same =
        seen != 0 && next.count == blend.count && std::equal(next.terms, next.terms + next.count, blend.terms);
    const std::uint64_t before = std::exchange(seen, 0);
    const std::uint64_t now = terrain.version;
    blend = next;
    const kernels::SquareSet extent = same ? terrain.changed_since(before, inputs) : kernels::SquareSet{};
    if (extent.whole || !extent.squares.empty()) {
      changes.mark(extent, ++terrain.version);
      write(extent);
    }
    seen = now;
  }
};

struct LayerState {
  std::shared_ptr<TerrainState> terrain;
  Plane<Influence> values{terrain->backend(), terrain->costs.size(), 0};
  Changes changes{values.size(), ++terrain->version};
  LastBlend last_blend{};
  // For sources.
  Buffer<Source> staged_sources{terrain->backend()};
  std::vector<std::int16_t> host_curves{};
  Buffer<std::int16_t> curves{terrain->backend()};
  // For `on_host`.
  std::optional<Plane<Influence>> mirror{};
  std::uint64_t mirrored = 0;

  [[nodiscard]] int curve_count() const { return static_cast<int>(curves.size() / kernels::kCurveLength); }

  /// To be called when all of it has been written anew.
  void rewritten() {
    changes.mark({}, ++terrain->version);
    last_blend.seen = 0;
  }

  /// The sources are valid and in device memory.
  void spread(std::span<const Source> sources, const kernels::SourceSummary& summary) {
    rewritten();
    terrain->backend().spread({sources, summary, curves.data(), terrain->costs.view(), values.view()});
  }

  /// The values where the host can read them. From a GPU it fetches what has changed, and waits.
  kernels::View<const Influence> on_host();
};

inline constexpr int kMaxUnitSize = 16;

struct SnapshotState {
  SnapshotState(std::shared_ptr<DeviceState> owner, Size size)
      : device(std::move(owner)), costs(device->host(), size, kWall) {}

  [[nodiscard]] const Regions& regions() const {
    return lazy_regions->get([this] { return Regions(costs.view().data, costs.size(), costs.view().pitch); });
  }
  /// The costs as the top left corner of a larger unit meets them. The first call for a size works them out.
  [[nodiscard]] const SnapshotState& for_unit(int unit_size) const;
  /// Whether the other is of the same size, no cell is cheaper here, and each of its walls is one here.
  [[nodiscard]] bool nowhere_below(const SnapshotState& other) const;
  /// After the costs of these squares have been written.
  void find_least_cost(kernels::SquareSet extent);

  std::shared_ptr<DeviceState> device;
  Plane<Cost> costs;
  std::shared_ptr<LazyRegions> lazy_regions;
  Cost least_cost = kOpenGround;
  std::vector<Cost> least_by_square;
  std::uint64_t version = 0;

  mutable std::mutex mutex;
  mutable std::array<std::unique_ptr<SnapshotState>, kMaxUnitSize + 1> by_unit_size;
};

struct CostState final : TerrainWatcher {
  explicit CostState(std::shared_ptr<TerrainState> ground) : terrain(std::move(ground)) {}

  [[nodiscard]] std::uint64_t version() const { return changes.latest(); }
  /// Blends `terms`, which are of `layers`, wherever that would change anything.
  void refresh(const kernels::Blend& terms);
  /// Trades planes with a caller who has made costs of its own, with the terrain's walls. Only the squares that differ
  /// count as changed, so a snapshot copies no others. Waits.
  void exchange_costs(Plane<Cost>& other);
  void after_edit() override { refresh(kernels::Blend(last_blend.blend)); }

  std::shared_ptr<TerrainState> terrain;
  Plane<Cost> costs{terrain->backend(), terrain->costs.size(), kWall};
  Changes changes{costs.size(), 0};
  LastBlend last_blend;
  std::vector<std::shared_ptr<LayerState>> layers;
  std::vector<std::shared_ptr<SnapshotState>> snapshots;
};

/// A layer's state. Throws if it is on another terrain; `what` starts the message.
LayerState& layer_on(const TerrainState& terrain, const Layer& layer, const char* what);

/// Throws unless `low <= value <= high`.
void check_range(const char* what, std::int64_t value, std::int64_t low, std::int64_t high);

/// Where every fractional setting is rounded.
inline std::int32_t in_256ths(double weight) {
  return static_cast<std::int32_t>(std::lround(std::ldexp(weight, kernels::kWeightBits)));
}

/// Checks the terms, and rounds their weights.
kernels::Blend make_blend(std::span<const Term> terms, const TerrainState& terrain);

/// A blend's values at some cells. Waits.
std::vector<Influence> gather(TerrainState& terrain, const kernels::Blend& blend, std::span<const Cell> cells);

/// Throws if there are more than `kMaxCount` of `what`.
void check_count(std::size_t count, const char* what);

/// One element of an array in device memory. Waits.
template <class T>
T fetch(kernels::Backend& backend, const T* element) {
  T value;
  backend.copy({kernels::Transfer::to_host, &value, element, sizeof value});
  return value;
}

template <class T>
DeviceGrid<T> on_device(const Plane<T>& plane) {
  return {plane.view().data, plane.size(), plane.view().pitch};
}

}  // namespace wf::detail
