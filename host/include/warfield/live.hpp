#pragma once

#include "warfield/layers.hpp"

namespace wf {

namespace detail {
class LiveSources;
}

/// Any number that you name a source by, such as its entity's.
using SourceId = std::uint64_t;

/// The influence of sources that come, move and go. It is always exactly what `InfluenceMap::spread` would give for
/// the updates that have been applied, and it follows edits of its terrain by itself. Both cost by what changed.
///
/// Updates wait in a queue. One that changes nothing is not queued, and a newer update of a source replaces the older
/// and keeps its place. `set`, `move`, `remove` and `pending` may be called from any thread, also during `apply`, for
/// whose spreading they never wait; only not beside `add_falloff`.
class WARFIELD_API LiveInfluence final : public SourceLayer {
 public:
  explicit LiveInfluence(const Terrain& terrain);

  /// Adds a source, or changes the one of that id.
  void set(SourceId id, const Source& source);
  /// Throws if there is no such source.
  void move(SourceId id, Cell to);
  /// Returns whether there was one.
  bool remove(SourceId id);

  /// The sources whose updates wait.
  [[nodiscard]] std::size_t pending() const;
  /// Applies the oldest updates, and returns how many.
  std::size_t apply(std::size_t most = kMaxCount);

 private:
  std::shared_ptr<detail::LiveSources> sources_;
};

}  // namespace wf
