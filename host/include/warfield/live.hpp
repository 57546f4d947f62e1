#pragma once

#include "warfield/layers.hpp"

namespace wf {

namespace detail {
class LiveSources;
}

/// An id of your choice for a source, such as its entity's id.
using SourceId = std::uint64_t;

/// The influence of sources that are added, moved and removed over time. It is always exactly what
/// `InfluenceMap::spread` would give for the updates that have been applied, and it follows edits of its terrain by
/// itself. Both take time proportional to the change.
///
/// Updates wait in a queue. One that changes nothing is not queued, and a newer update of a source replaces the older
/// and keeps its place. `set`, `move`, `remove` and `pending` may be called from any thread, even during `apply`, and
/// never wait for it to spread influence. They must not run concurrently with `add_falloff`.
class WARFIELD_API LiveInfluence final : public SourceLayer {
 public:
  explicit LiveInfluence(const Terrain& terrain, const InfluenceOptions& options = {});

  /// Adds a source, or changes the one of that id. With a footprint it is an `AreaSource`.
  void set(SourceId id, const Source& source, Size footprint = {1, 1});
  /// Throws if there is no such source.
  void move(SourceId id, Cell to);
  /// Removes a source, and returns whether it existed.
  bool remove(SourceId id);

  /// The number of sources that have a queued update.
  [[nodiscard]] std::size_t pending() const;
  /// Applies up to `most` updates, oldest first, and returns how many it applied.
  std::size_t apply(std::size_t most = kMaxCount);

 private:
  std::shared_ptr<detail::LiveSources> sources_;
};

}  // namespace wf
