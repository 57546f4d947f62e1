// What lies behind the public handles. Each state names its owner first, so that the owner outlives its memory.
#pragma once

#include <cmath>
#include <memory>
#include <vector>

#include "host/fields/access.hpp"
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

struct TerrainState {
  std::shared_ptr<DeviceState> device;
  Plane<Cost> costs;
  std::shared_ptr<const Regions> regions{};  ///< Labelled for the first snapshot.

  [[nodiscard]] kernels::Backend& backend() const { return device->backend(); }
};

struct LayerState {
  std::shared_ptr<TerrainState> terrain;
  Plane<Influence> values{terrain->backend(), terrain->costs.size(), 0};
  // For an influence map.
  Buffer<Source> staged_sources{terrain->backend()};
  std::vector<std::int16_t> host_curves{};
  Buffer<std::int16_t> curves{terrain->backend()};

  /// The sources are valid and in device memory.
  void spread(std::span<const Source> sources, const kernels::SourceSummary& summary) const {
    terrain->backend().spread({sources, summary, curves.data(), terrain->costs.view(), values.view()});
  }
};

struct SnapshotState {
  std::shared_ptr<DeviceState> device;
  std::shared_ptr<const Regions> regions;
  Plane<Cost> costs;
  Cost least_cost = kOpenGround;
  std::uint64_t version = 0;
};

struct CostState {
  std::shared_ptr<TerrainState> terrain;
  Plane<Cost> costs{terrain->backend(), terrain->costs.size(), kWall};
  std::uint64_t version = 1;  ///< Goes up with each blend.
  std::vector<std::shared_ptr<SnapshotState>> snapshots{};

  void blend(const kernels::Blend& terms) {
    ++version;
    terrain->backend().blend_costs(terms, terrain->costs.view(), costs.view());
  }
};

/// Where every fractional setting is rounded.
inline std::int32_t in_256ths(double weight) {
  return static_cast<std::int32_t>(std::lround(std::ldexp(weight, kernels::kWeightBits)));
}

/// Checks the terms, and rounds their weights.
kernels::Blend make_blend(std::span<const Term> terms, const TerrainState& terrain);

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
