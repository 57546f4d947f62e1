#pragma once

#include <algorithm>

#include "host/battle/cells.hpp"
#include "warfield/error.hpp"

namespace wf::detail {

/// Checks the settings of one thing, which its errors name first.
struct ValueChecker {
  static constexpr std::size_t kLongestName = 200;

  std::string owner;

  [[noreturn]] void fail(const std::string& cause) const { throw Error(owner + ": " + cause); }

  template <class Number>
  void within(const char* what, Number value, int low, int high) const {
    if (!(value >= low && value <= high)) fail(fmt::format("{} is {}, but must be {} to {}", what, value, low, high));
  }

  void name(const std::string& text) const {
    const auto controls = [](char byte) { return static_cast<unsigned char>(byte) < ' '; };
    if (text.empty() || text.size() > kLongestName || std::ranges::any_of(text, controls)) {
      fail(fmt::format("a name is one line of 1 to {} bytes", kLongestName));
    }
  }

  void open_cell(const char* what, Cell at, const Grid<Cost>& map) const {
    checked_cell(at, map.size(), (owner + ": " + what).c_str());
    if (map[at] == kWall) fail(fmt::format("{} {} is a wall", what, text_of(at)));
  }
};

}  // namespace wf::detail
