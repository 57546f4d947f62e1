// The stations of each formation that has a shape of its own.
#pragma once

#include <vector>

#include "kernels/rules/battle/dressing.hpp"
#include "warfield/regiments.hpp"

namespace wf::detail {

inline constexpr int kMaxFiles = 4096;

inline bool has_own_shape(Formation formation) {
  return formation != Formation::present && formation != Formation::none;
}

class FormationLayout {
 public:
  /// There is at least one unit. With no `files`, the formation has its usual width.
  FormationLayout(Formation formation, int units, int files);

  /// In cells.
  [[nodiscard]] int width() const { return (files_ - 1) * spacing_ + 1; }
  [[nodiscard]] int depth() const { return (ranks_ - 1) * spacing_ + 1; }
  [[nodiscard]] int files() const { return files_; }
  [[nodiscard]] bool by_ranks() const { return ranks_ > files_; }

  /// The front rank is `front` cells ahead of the middle, and the first unit has the place `first`.
  [[nodiscard]] std::vector<kernels::Strip> strips(int front, std::uint32_t first) const;
  /// Strip by strip.
  [[nodiscard]] std::vector<Cell> stations() const;

 private:
  bool wedge_;
  int spacing_;
  int units_;
  int files_ = 1;
  int ranks_ = 1;
};

}  // namespace wf::detail
