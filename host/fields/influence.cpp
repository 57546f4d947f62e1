#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "host/fields/layer_state.hpp"
#include "host/fields/source_faults.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

using detail::Access;
using detail::LayerState;

constexpr int kMaxCurves = 255;

/// `holder` is the back end in whose memory the sources lie.
kernels::SourceSummary summarize(kernels::Backend& holder, std::span<const Source> sources, const LayerState& state) {
  detail::check_count(sources.size(), "sources");
  const Size map = state.values.size();
  const auto summary =
      reduce(holder, sources.size(), kernels::SummarizeSources{sources.data(), map, state.curve_count()});
  if (summary.first_fault == kernels::kNoFault) return summary;
  const Source source = detail::fetch(holder, &sources[summary.first_fault]);
  throw Error(
      fmt::format("source {}: {}", summary.first_fault, detail::describe_fault(source, map, state.curve_count())));
}

void check_areas(std::span<const AreaSource> areas, const LayerState& state) {
  detail::check_count(areas.size(), "areas");
  for (std::size_t index = 0; index < areas.size(); ++index) {
    detail::check_source("area", index, areas[index], state.values.size(), state.curve_count());
  }
}

}  // namespace

kernels::SpreadJob detail::LayerState::job_for(std::span<const Source> sources, kernels::SourceSummary summary,
                                               std::span<const AreaSource> areas) {
  // The areas that see go last.
  std::vector<AreaSource>& sorted = terrain->device->scratch.sorted_areas;
  sorted.assign(areas.begin(), areas.end());
  const auto blind = [](const AreaSource& area) { return area.source.spread != Spread::sight; };
  const auto others = static_cast<std::size_t>(std::partition(sorted.begin(), sorted.end(), blind) - sorted.begin());
  std::size_t largest_window = 0;
  for (const AreaSource& area : areas) {
    summary.total_strength += std::abs(area.source.strength);
    if (blind(area)) largest_window = std::max(largest_window, kernels::window_of(area, values.size()).size().cells());
  }
  over_walls = over_walls || summary.has(kernels::WindowClass::sight) || others < areas.size();
  const std::span<const AreaSource> staged = terrain->device->scratch.areas(sorted);
  return {.sources = sources,
          .summary = summary,
          .curves = curves.data(),
          .terrain = terrain->costs.view(),
          .layer = values.view(),
          .over_walls = sources_over_walls,
          .areas = staged.first(others),
          .largest_area_window = largest_window,
          .sight_areas = staged.subspan(others),
          .occluders = terrain->occluders(),
          .heights = heights};
}

SourceLayer::SourceLayer(const Terrain& terrain, const InfluenceOptions& options) : Layer(terrain) {
  LayerState& state = *Access::state<Layer>(*this);
  state.over_walls = state.sources_over_walls = options.over_walls;
  state.heights = detail::checked_heights(options.sight);
}

void InfluenceMap::spread(std::span<const Source> sources) { spread(sources, {}); }
void InfluenceMap::spread(DeviceSpan<const Source> sources) { spread(sources, {}); }

void InfluenceMap::spread(std::span<const Source> sources, std::span<const AreaSource> areas) {
  LayerState& state = *Access::state<Layer>(*this);
  const detail::Turn turn = state.terrain->take_turn();
  detail::DeviceState& device = *state.terrain->device;
  check_areas(areas, state);
  const auto summary = summarize(device.host(), sources, state);
  state.spread(device.scratch.sources(sources), summary, areas);
}

void InfluenceMap::spread(DeviceSpan<const Source> sources, std::span<const AreaSource> areas) {
  LayerState& state = *Access::state<Layer>(*this);
  const detail::Turn turn = state.terrain->take_turn();
  check_areas(areas, state);
  const std::span all(sources.data(), sources.size());
  state.spread(all, summarize(state.terrain->backend(), all, state), areas);
}

FalloffId SourceLayer::add_falloff(std::span<const std::int16_t> weights) {
  LayerState& state = *Access::state<Layer>(*this);
  const detail::Turn turn = state.terrain->take_turn();
  const int count = state.curve_count();
  if (count == kMaxCurves) throw Error(fmt::format("the influence map has {} falloffs, which is the limit", count));
  if (weights.size() > kernels::kCurveLength) {
    throw Error(fmt::format("the falloff has {} weights, but {} cover the greatest reach", weights.size(),
                            kernels::kCurveLength));
  }
  if (const auto low = std::find(weights.begin(), weights.end(), INT16_MIN); low != weights.end()) {
    throw Error(fmt::format("weight {} of the falloff is {}, but the least is -{}", low - weights.begin(), *low,
                            kernels::kFullWeight));
  }
  state.host_curves.resize(state.curves.size());
  state.host_curves.insert(state.host_curves.end(), weights.begin(), weights.end());
  state.host_curves.resize(state.curves.size() + kernels::kCurveLength);
  state.curves.assign(state.host_curves);
  return static_cast<FalloffId>(count + 1);
}

FalloffId SourceLayer::add_falloff(int reach, const std::function<double(double)>& curve) {
  if (reach < 0 || reach > kMaxReach) {
    throw Error(fmt::format("the falloff's reach is {}, but must be 0 to {}", reach, kMaxReach));
  }
  if (!curve) throw Error("the falloff's function is empty");
  std::vector<std::int16_t> weights;
  for (int distance = 0; distance <= reach * kernels::kStraight; ++distance) {
    const double cells = static_cast<double>(distance) / kernels::kStraight;
    const double share = curve(cells);
    if (!(std::abs(share) <= 1)) {
      throw Error(fmt::format("the falloff is {} at {:.4g} cells, but must be -1 to 1", share, cells));
    }
    const auto weight = static_cast<int>(std::lround(share * (kernels::kFullWeight + 1)));
    weights.push_back(static_cast<std::int16_t>(std::clamp(weight, -kernels::kFullWeight, kernels::kFullWeight)));
  }
  return add_falloff(weights);
}

}  // namespace wf
