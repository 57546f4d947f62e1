#pragma once

#include "battle_line.hpp"
#include "control_events.hpp"
#include "playback.hpp"

namespace wf::view {

/// Those of a selection that have units left.
std::vector<Banner> selected_regiments(const Battle& battle, const Mode& mode);

/// Gives one gesture to each of the selected regiments. Each call returns the reason of one that refuses, and the
/// others still obey.
class RegimentOrders {
 public:
  using Reason = std::optional<std::string>;

  /// `playback` must outlive this object.
  RegimentOrders(Playback& playback, const Mode& mode);

  /// They keep their places relative to each other.
  Reason send(Cell to, bool queued);
  Reason attack(int enemy, bool queued);
  Reason draw_up(const DrawUp& line);
  Reason form(Formation formation);
  Reason halt();

 private:
  [[nodiscard]] RegimentOrder march(int regiment, Point middle, bool queued) const;
  Reason give(const std::vector<RegimentOrder>& orders);
  Reason give_each(RegimentOrder order);

  Playback& playback_;
  std::vector<Banner> regiments_;
  Manoeuvre manoeuvre_ = Manoeuvre::advance;
};

}  // namespace wf::view
