// An update subtracts the old source's influence and adds the new one's, which integer sums make exact. A wall edit
// first subtracts the sources that overlap it, and adds them again after. If either fails, the next one rebuilds.
#include <fmt/core.h>

#include "host/fields/layer_state.hpp"
#include "host/fields/source_faults.hpp"
#include "host/fields/source_queue.hpp"
#include "kernels/tasks/fields.hpp"
#include "warfield/error.hpp"

namespace wf {

class detail::LiveSources final : public TerrainWatcher {
 public:
  explicit LiveSources(std::shared_ptr<LayerState> layer) : layer_(std::move(layer)), queue_(layer_->values.size()) {}

  void set(SourceId id, const Source& source) {
    const std::lock_guard lock(mutex_);
    if (queue_.known() >= kMaxCount && !queue_.wanted(id)) check_count(queue_.known() + 1, "sources");
    queue_.want(id, checked(id, source));
  }

  void move(SourceId id, Cell to) {
    const std::lock_guard lock(mutex_);
    std::optional<Source> source = queue_.wanted(id);
    if (!source) throw Error(fmt::format("there is no source {}", id));
    source->cell = to;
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
        queue_.apply_oldest([this](const std::optional<Source>& before, const std::optional<Source>& after) {
          if (before) old_.push_back(*before);
          if (after) new_.push_back(*after);
        });
      }
      more = applied < wanted && queue_.pending() > 0;
    }

    // A source that was updated again in between is in both lists twice, so the new ones go first, and must fit.
    const std::uint64_t added = summary_of(new_).total_strength;
    if (!was_consistent || (!sums_ && kernels::SourceSummary{total_strength_ + added}.may_overflow())) {
      rebuild();
    } else {
      add(new_, 1);
      add(old_, -1);
      total_strength_ += added - summary_of(old_).total_strength;
    }
    consistent_ = true;
    return applied;
  }

  void before_new_walls(Area area) override {
    subtracted_ = std::exchange(consistent_, false);
    if (!subtracted_) return;
    collect(area);
    add(overlapping_, -1);
  }
  void after_new_walls() override {
    subtracted_ ? add(overlapping_, 1) : rebuild();
    consistent_ = true;
  }

 private:
  [[nodiscard]] const Source& checked(SourceId id, const Source& source) const {
    const Size map = layer_->values.size();
    const int curves = layer_->curve_count();
    if (kernels::fault_of(source, map, curves) == kernels::SourceFault::none) return source;
    throw Error(fmt::format("source {}: {}", id, describe_fault(source, map, curves)));
  }

  static kernels::SourceSummary summary_of(std::span<const Source> sources) {
    kernels::SourceSummary summary;
    for (const Source& source : sources)
      summary = kernels::SummarizeSources::merge(summary, kernels::SourceSummary::of(source));
    return summary;
  }

  void collect(Area area) {
    overlapping_.clear();
    const std::lock_guard lock(mutex_);
    queue_.for_each_over(area, [this](const Source& source) { overlapping_.push_back(source); });
  }

  /// Once the sums could come near to overflowing, they are kept in 64 bits, and the layer is their clamped copy.
  void rebuild() {
    collect({{}, layer_->values.size()});
    total_strength_ = summary_of(overlapping_).total_strength;
    if (sums_) {
      sums_->fill_bytes(0);
    } else if (kernels::SourceSummary{2 * total_strength_}.may_overflow()) {
      sums_.emplace(layer_->terrain->backend(), layer_->values.size(), 0);
    }
    layer_->values.fill_bytes(0);
    layer_->rewritten();
    add(overlapping_, 1);
  }

  void add(std::span<const Source> sources, int sign) {
    if (sources.empty()) return;
    TerrainState& terrain = *layer_->terrain;
    const kernels::View<Influence> values = layer_->values.view();
    const std::uint64_t before = terrain.version++;
    for (const Source& source : sources) {
      layer_->changes.mark_window(kernels::Window::around(source.cell, kernels::extent_of(source), values.size),
                                  terrain.version);
    }
    terrain.backend().accumulate({terrain.device->scratch.sources(sources), summary_of(sources), layer_->curves.data(),
                                  terrain.costs.view(), values, sign},
                                 sums_ ? sums_->view() : kernels::View<std::int64_t>{});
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
  std::vector<Source> old_;
  std::vector<Source> new_;
  std::vector<Source> overlapping_;
};

LiveInfluence::LiveInfluence(const Terrain& terrain)
    : SourceLayer(terrain), sources_(std::make_shared<detail::LiveSources>(detail::Access::state<Layer>(*this))) {
  const detail::Turn turn = detail::Access::state(terrain)->take_turn();
  detail::Access::state(terrain)->watch(sources_);
}

void LiveInfluence::set(SourceId id, const Source& source) { sources_->set(id, source); }
void LiveInfluence::move(SourceId id, Cell to) { sources_->move(id, to); }
bool LiveInfluence::remove(SourceId id) { return sources_->remove(id); }
std::size_t LiveInfluence::pending() const { return sources_->pending(); }
std::size_t LiveInfluence::apply(std::size_t most) { return sources_->apply(most); }

}  // namespace wf
