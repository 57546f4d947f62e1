// An update subtracts the old source's influence and adds the new one's, which integer sums make exact. An edit of
// walls, heights or opacity first subtracts the sources that overlap it, and adds them again after. If either fails,
// the next one rebuilds.
#include <fmt/core.h>

#include "host/fields/layer_state.hpp"
#include "host/fields/source_faults.hpp"
#include "host/fields/source_queue.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/error.hpp"

namespace wf {

namespace detail {

/// Sources sorted by whether they have a footprint, since those without one are spread much faster.
struct SourceList {
  void clear() {
    points.clear();
    areas.clear();
    summary = {};
    total_strength = 0;
  }
  void add(const AreaSource& area) {
    total_strength += kernels::abs(area.source.strength);
    if (area.footprint != Size{1, 1}) return areas.push_back(area);
    points.push_back(area.source);
    summary = kernels::SummarizeSources::merge(summary, kernels::SourceSummary::of(area.source));
  }

  std::vector<Source> points;
  std::vector<AreaSource> areas;
  kernels::SourceSummary summary;  ///< Of the points.
  std::uint64_t total_strength = 0;
};

}  // namespace detail

class detail::LiveSources final : public TerrainWatcher {
 public:
  explicit LiveSources(std::shared_ptr<LayerState> layer) : layer_(std::move(layer)), queue_(layer_->values.size()) {}

  void set(SourceId id, const AreaSource& source) {
    const std::lock_guard lock(mutex_);
    if (queue_.known() >= kMaxCount && !queue_.wanted(id)) check_count(queue_.known() + 1, "sources");
    queue_.want(id, checked(id, source));
  }

  void move(SourceId id, Cell to) {
    const std::lock_guard lock(mutex_);
    std::optional<AreaSource> source = queue_.wanted(id);
    if (!source) throw Error(fmt::format("there is no source {}", id));
    source->source.cell = to;
    queue_.want(id, checked(id, *source));
  }

  bool remove(SourceId id) {
    const std::lock_guard lock(mutex_);
    const bool known = queue_.wanted(id).has_value();
    if (known) queue_.want(id, std::nullopt);
    return known;
  }

  std::size_t pending() {
    const std::lock_guard lock(mutex_);
    return queue_.pending();
  }

  std::size_t apply(std::size_t most) {
    const Turn turn = layer_->terrain->take_turn();
    const bool was_consistent = std::exchange(consistent_, false);
    old_.clear();
    new_.clear();
    // The lock is released at intervals, so that other threads wait no longer for a large batch than for a small one.
    constexpr std::size_t kUpdatesPerLock = 256;
    const std::size_t wanted = std::min(most, pending());
    std::size_t applied = 0;
    for (bool more = wanted > 0; more;) {
      const std::lock_guard lock(mutex_);
      for (std::size_t i = 0; i < kUpdatesPerLock && applied < wanted && queue_.pending() > 0; ++i, ++applied) {
        queue_.apply_oldest([this](const std::optional<AreaSource>& before, const std::optional<AreaSource>& after) {
          if (before) old_.add(*before);
          if (after) new_.add(*after);
        });
      }
      more = applied < wanted && queue_.pending() > 0;
    }

    // A source that was updated again in between is in both lists twice, so the new ones go first, and must fit.
    const std::uint64_t added = new_.total_strength;
    if (!was_consistent || (!sums_ && kernels::SourceSummary{total_strength_ + added}.may_overflow())) {
      rebuild();
    } else {
      add(new_, 1);
      add(old_, -1);
      total_strength_ += added - old_.total_strength;
    }
    consistent_ = true;
    return applied;
  }

  void before_new_obstacles(Area area, bool only_sight) override {
    subtracted_ = std::exchange(consistent_, false);
    if (!subtracted_) return;
    collect(area, only_sight);
    add(overlapping_, -1);
  }
  void after_new_obstacles() override {
    subtracted_ ? add(overlapping_, 1) : rebuild();
    consistent_ = true;
  }

 private:
  [[nodiscard]] const AreaSource& checked(SourceId id, const AreaSource& source) const {
    check_source("source", id, source, layer_->values.size(), layer_->curve_count());
    return source;
  }

  void collect(Area area, bool only_sight = false) {
    overlapping_.clear();
    const std::lock_guard lock(mutex_);
    queue_.for_each_over(area, [&](const AreaSource& each) {
      if (!only_sight || each.source.spread == Spread::sight) overlapping_.add(each);
    });
  }

  /// Once the sums could come near to overflowing, they are kept in 64 bits, and the layer is their clamped copy.
  void rebuild() {
    collect({{}, layer_->values.size()});
    total_strength_ = overlapping_.total_strength;
    if (sums_) {
      sums_->fill_bytes(0);
    } else if (kernels::SourceSummary{2 * total_strength_}.may_overflow()) {
      sums_.emplace(layer_->terrain->backend(), layer_->values.size(), 0);
    }
    layer_->values.fill_bytes(0);
    layer_->rewritten();
    add(overlapping_, 1);
  }

  void add(const SourceList& sources, int sign) {
    if (sources.points.empty() && sources.areas.empty()) return;
    TerrainState& terrain = *layer_->terrain;
    const kernels::View<Influence> values = layer_->values.view();
    const std::uint64_t before = terrain.version++;
    const auto mark = [&](const AreaSource& area) {
      layer_->changes.mark_window(kernels::window_of(area, values.size), terrain.version);
    };
    for (const Source& source : sources.points) mark({source});
    std::ranges::for_each(sources.areas, mark);
    kernels::SpreadJob job =
        layer_->job_for(terrain.device->scratch.sources(sources.points), sources.summary, sources.areas);
    job.sign = sign;
    terrain.backend().accumulate(job, sums_ ? sums_->view() : kernels::View<std::int64_t>{});
    if (!sums_) return;
    const std::span<const Cell> squares = terrain.changed_since(before, layer_->changes).squares;
    const kernels::Squares staged{terrain.device->scratch.cells(squares).data()};
    terrain.backend().for_each(squares.size() * kernels::Squares::kCells,
                               kernels::ClampSquares{sums_->view(), values, staged});
  }

  std::shared_ptr<LayerState> layer_;
  std::mutex mutex_;
  SourceQueue queue_;        ///< The mutex guards this alone.
  bool consistent_ = true;   ///< The layer is the sum of the applied sources.
  bool subtracted_ = false;  ///< It is that sum without the sources in `overlapping_`.
  std::uint64_t total_strength_ = 0;
  std::optional<Plane<std::int64_t>> sums_;
  SourceList old_;
  SourceList new_;
  SourceList overlapping_;
};

LiveInfluence::LiveInfluence(const Terrain& terrain, const InfluenceOptions& options)
    : SourceLayer(terrain, options),
      sources_(std::make_shared<detail::LiveSources>(detail::Access::state<Layer>(*this))) {
  const detail::Turn turn = detail::Access::state(terrain)->take_turn();
  detail::Access::state(terrain)->watch(sources_);
}

void LiveInfluence::set(SourceId id, const Source& source, Size footprint) { sources_->set(id, {source, footprint}); }
void LiveInfluence::move(SourceId id, Cell to) { sources_->move(id, to); }
bool LiveInfluence::remove(SourceId id) { return sources_->remove(id); }
std::size_t LiveInfluence::pending() const { return sources_->pending(); }
std::size_t LiveInfluence::apply(std::size_t most) { return sources_->apply(most); }

}  // namespace wf
