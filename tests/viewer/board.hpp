// A small board in the real window, at a known place and size.
#pragma once

#include "desktop.hpp"
#include "window/layout.hpp"

namespace wf::test {

inline constexpr Colour kPanel{28, 31, 39};
inline constexpr Colour kGround{205, 212, 168};
inline constexpr Colour kBeyondTheMap{19, 21, 26};

class OnBoard : public OnDesktop {
 protected:
  static constexpr int kZoom = 40;
  // Red's units are 0 and 1, and blue's is 2.
  static constexpr Cell kCavalryCell{1, 2};
  static constexpr Cell kInfantryCell{1, 5};
  static constexpr Cell kEnemyCell{14, 5};
  static constexpr Cell kWallCell{7, 2};

  void SetUp() override {
    OnDesktop::SetUp();
    write("board.toml", R"(
[map]
rows = """
................
.......#........
.......#........
.......#........
................
................
................
................
"""
[kinds]
archer.shade = 0
cavalry.shade = 0
gunner.shade = 0
[kinds.post]
shade = 0
damage = 0
move_ticks = 0
price = 0
[[factions]]
name = "red"
control = "player"
budget = { start = 3 }
armies = [{ kind = "cavalry", at = [1, 2] }, { kind = "infantry", at = [1, 5] }]
[[factions]]
name = "blue"
armies = [{ kind = "post", at = [14, 5] }]
)");
  }

  void open_board(Words more = {}) {
    more.insert(more.end(), {"board.toml", "--view", "8,4,40", "--overlay", "none"});
    open(more);
  }

  /// The pixel at the centre of a cell.
  static Cell on(Cell cell) { return {640 + (cell.x - 8) * kZoom + kZoom / 2, 360 + (cell.y - 4) * kZoom + kZoom / 2}; }
  /// A pixel on the outline of a highlighted cell.
  static Cell rim_of(Cell cell) { return on(cell) + Cell{-kZoom / 2 + 1, 12}; }

  /// The pixel at the centre of a card's icon. The budget allows four kinds, and there are two brushes.
  static Cell card(int index) {
    using namespace view::layout;
    return {static_cast<int>(640 + (static_cast<float>(index) - 2.5F) * (kCardWidth + kCardGap)),
            static_cast<int>(720 - kGap - kPadding - kCardHeight + 19)};
  }
};

}  // namespace wf::test
