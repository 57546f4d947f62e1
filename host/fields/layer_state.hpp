// What lies behind a `Layer`.
#pragma once

#include <cmath>

#include "host/fields/last_blend.hpp"
#include "warfield/layers.hpp"

namespace wf::detail {

struct LayerState {
  std::shared_ptr<TerrainState> terrain;
  Plane<Influence> values{terrain->backend(), terrain->costs.size(), 0};
  Changes changes{values.size(), ++terrain->version};
  LastBlend last_blend{};
  bool over_walls = false;  ///< Whether it may have values on walls.
  // For sources.
  bool sources_over_walls = false;  ///< Its `InfluenceOptions::over_walls`.
  kernels::SightHeights heights{};
  std::vector<std::int16_t> host_curves{};
  Buffer<std::int16_t> curves{terrain->backend()};
  // For `on_host`.
  kernels::HostMirror<Influence> mirror{};
  std::uint64_t mirrored = 0;

  [[nodiscard]] int curve_count() const { return static_cast<int>(curves.size() / kernels::kCurveLength); }

  /// To be called when all of it has been written anew.
  void rewritten() {
    changes.mark({}, ++terrain->version);
    last_blend.seen = 0;
  }

  /// All are valid. The sources, which the summary is of, are in device memory, and the areas in host memory.
  kernels::SpreadJob job_for(std::span<const Source> sources, kernels::SourceSummary summary,
                             std::span<const AreaSource> areas);
  void spread(std::span<const Source> sources, const kernels::SourceSummary& summary,
              std::span<const AreaSource> areas = {}) {
    const kernels::SpreadJob job = job_for(sources, summary, areas);
    rewritten();
    terrain->backend().spread(job);
  }

  /// The values where the host can read them. From a GPU it fetches what has changed, and blocks.
  kernels::View<const Influence> on_host();
};

/// A layer's state. Throws if it is on another terrain; `what` starts the message.
LayerState& layer_on(const TerrainState& terrain, const Layer& layer, const char* what);

/// The same for a layer that may be on any terrain of that size and device.
LayerState& layer_like(const TerrainState& terrain, const Layer& layer, const char* what);

/// Where every fractional setting is rounded.
inline std::int32_t in_256ths(double weight) {
  return static_cast<std::int32_t>(std::lround(std::ldexp(weight, kernels::kWeightBits)));
}

/// Checks the terms, and rounds their weights.
kernels::Blend make_blend(std::span<const Term> terms, const TerrainState& terrain);

/// A blend's values at some cells. Blocks until the device is done.
std::vector<Influence> gather(TerrainState& terrain, const kernels::Blend& blend, std::span<const Cell> cells);

}  // namespace wf::detail
