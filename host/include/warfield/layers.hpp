// Influence, and the weighted sums of it that make potentials.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "warfield/sampling.hpp"
#include "warfield/terrain.hpp"

namespace wf {

namespace detail {
struct LayerState;
}

/// One integer per cell, on the device. It starts as 0 everywhere. It is 0 on walls unless it comes from a layer with
/// `over_walls`, from `sight` sources, or from your own grid.
class WARFIELD_API Layer {
 public:
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;

  [[nodiscard]] Size size() const;

  /// Copies the layer to the host. Blocks until the device is done. The second form reuses `out` if it has the right
  /// size. A span holds exactly the map's cells, row by row.
  [[nodiscard]] Grid<Influence> read() const;
  void read(Grid<Influence>& out) const;
  void read(std::span<Influence> out) const;

  /// The values at some cells, or one for each block of a sample grid. Only those leave the device. Blocks until the
  /// device is done.
  [[nodiscard]] std::vector<Influence> at(std::span<const Cell> cells) const;
  void at(std::span<const Cell> cells, std::span<Influence> out) const;
  [[nodiscard]] Grid<Influence> sample(SampleGrid grid) const;

  [[nodiscard]] DeviceGrid<Influence> on_device() const;

 protected:
  explicit Layer(const Terrain& terrain);
  Layer(Layer&&) noexcept = default;
  Layer& operator=(Layer&&) noexcept = default;
  ~Layer() = default;

 private:
  friend struct detail::Access;
  std::shared_ptr<detail::LayerState> state_;
};

struct InfluenceOptions {
  /// Lets `disc` and `square` sources cover walls too, as a threat to aircraft, or to boats on water that is a wall to
  /// others. A `walk` never enters a wall.
  bool over_walls = false;
  SightOptions sight{};  ///< For all `sight` sources of the layer.
};

/// A layer that sources are spread on.
class WARFIELD_API SourceLayer : public Layer {
 public:
  /// Registers a falloff curve that this layer's sources can use, up to 255 in all. `weights[d]` is the share of the
  /// strength at a distance of d / 70 cells, in 32768ths, from -32767 to 32767. Past the table's end it is 0.
  FalloffId add_falloff(std::span<const std::int16_t> weights);

  /// The same from a function of the distance in cells, with values from -1 to 1, sampled out to `reach`.
  FalloffId add_falloff(int reach, const std::function<double(double)>& curve);

 protected:
  explicit SourceLayer(const Terrain& terrain, const InfluenceOptions& options = {});
};

/// The summed influence of many sources, all given at once. Use one per faction.
class WARFIELD_API InfluenceMap final : public SourceLayer {
 public:
  explicit InfluenceMap(const Terrain& terrain, const InfluenceOptions& options = {}) : SourceLayer(terrain, options) {}

  /// Replaces the layer with the sum over `sources`, clamped to the range of `Influence`. The `DeviceSpan` overload
  /// blocks once, to check the sources.
  void spread(std::span<const Source> sources);
  void spread(std::initializer_list<Source> sources) { spread(std::span(sources.begin(), sources.size())); }
  void spread(DeviceSpan<const Source> sources);
  /// The same with buildings among the sources.
  void spread(std::span<const Source> sources, std::span<const AreaSource> areas);
  void spread(DeviceSpan<const Source> sources, std::span<const AreaSource> areas);
};

inline constexpr std::size_t kMaxTerms = 16;  ///< Terms in one blend.
inline constexpr double kMaxWeight = 65536;

/// One layer's part in a weighted sum.
struct Term {
  std::reference_wrapper<const Layer> layer;  ///< On the same terrain as the result.
  double weight = 1;                          ///< Rounded to 1/256; -65536 to 65536.
  /// The layer's values are clamped to -cap to cap before the weight.
  Influence cap = (std::numeric_limits<Influence>::max)();
};

/// A weighted sum of layers that scores each cell. It can be a term of another blend, or of its own next one.
class WARFIELD_API PotentialField final : public Layer {
 public:
  explicit PotentialField(const Terrain& terrain) : Layer(terrain) {}

  /// Replaces the layer with the sum of the terms, rounded down once and clamped to the range of `Influence`. With the
  /// same terms as last time, the time is proportional to the area that has changed in them.
  void blend(std::span<const Term> terms);
  void blend(std::initializer_list<Term> terms) { blend(std::span(terms.begin(), terms.size())); }

  /// Copies your own values to the cells from `corner` on, walls included. The other cells keep theirs.
  void write(const Grid<Influence>& values, Cell corner = {});
  void write(DeviceGrid<Influence> values, Cell corner = {});

  /// Computes `own` minus `enemy`, which is above 0 where `own` is stronger.
  void balance(const Layer& own, const Layer& enemy) { blend({{own, 1}, {enemy, -1}}); }
  /// Computes `own` plus `enemy`: the total force on each cell.
  void tension(const Layer& own, const Layer& enemy) { blend({{own, 1}, {enemy, 1}}); }
  /// The tension along the front line, and 0 elsewhere. A cell with any tension is on the line if its balance is 0, or
  /// has the opposite sign to an orthogonal neighbour's. Neither layer may be this one.
  void front(const Layer& own, const Layer& enemy);
  /// Computes `now` minus `before`.
  void difference(const Layer& now, const Layer& before) { blend({{now, 1}, {before, -1}}); }
};

}  // namespace wf
