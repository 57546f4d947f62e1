#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>

namespace wf::view {

/// Saves of a battle to seek from. When they take too much memory, they are thinned out evenly.
class Checkpoints {
 public:
  static constexpr std::size_t kUsualBudget = std::size_t{256} << 20;

  /// The first and the last save are kept, even if they are larger than the budget of bytes.
  explicit Checkpoints(std::size_t budget = kUsualBudget) : budget_(budget) {}

  /// `tick` is later than that of any other.
  void add(std::int64_t tick, std::string save) {
    save.shrink_to_fit();
    bytes_ += save.size();
    saves_.emplace(tick, std::move(save));
    while (saves_.size() > 2 && (bytes_ > budget_ || saves_.size() > kMostSaves)) erase(least_missed());
  }
  void erase_after(std::int64_t tick) {
    while (last_tick() > tick) erase(std::prev(saves_.end()));
  }

  /// The last one at or before a tick, which is not before the first.
  [[nodiscard]] const std::pair<const std::int64_t, std::string>& before(std::int64_t tick) const {
    return *std::prev(saves_.upper_bound(tick));
  }
  [[nodiscard]] std::int64_t first_tick() const { return saves_.begin()->first; }
  [[nodiscard]] std::int64_t last_tick() const { return saves_.rbegin()->first; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  using Saves = std::map<std::int64_t, std::string>;
  static constexpr std::size_t kMostSaves = 1024;

  void erase(Saves::iterator save) {
    bytes_ -= save->second.size();
    saves_.erase(save);
  }

  /// The one that leaves the smallest gap.
  Saves::iterator least_missed() {
    const auto gap = [](Saves::iterator save) { return std::next(save)->first - std::prev(save)->first; };
    auto best = std::next(saves_.begin());
    for (auto save = best; std::next(save) != saves_.end(); ++save) best = gap(save) < gap(best) ? save : best;
    return best;
  }

  std::size_t budget_;
  std::size_t bytes_ = 0;
  Saves saves_;
};

}  // namespace wf::view
