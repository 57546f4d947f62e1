#pragma once

#include "host/battle/economy.hpp"
#include "host/battle/regiments/triggers.hpp"

namespace wf::detail {

/// Decides when a battle ends, and who has won.
class VictoryCheck {
 public:
  struct Data {
    Ending ending = Ending::none;
    std::optional<int> winner;  ///< None in a draw.
  };

  /// The referenced objects must outlive it.
  VictoryCheck(const Battlefield& battlefield, const UnitTable& units, const Regiments& regiments,
               const Triggers& triggers, const Economy& economy, Data data)
      : battlefield_(battlefield),
        units_(units),
        regiments_(regiments),
        triggers_(triggers),
        economy_(economy),
        data_(data) {}

  [[nodiscard]] const Data& data() const { return data_; }

  /// Called when that many ticks have run. An objective comes before a defeat, and that before the time limit.
  void update(const kernels::TickEvents& events, std::int64_t tick);

 private:
  /// By faction: how its team has been beaten, or `Ending::none`.
  [[nodiscard]] std::array<Ending, kMaxFactions> defeats() const;
  [[nodiscard]] bool is_out(int faction) const;
  [[nodiscard]] bool has_quorum(int faction) const;
  template <class Qualifies>
  bool end_if_any(Ending ending, const Qualifies& qualifies);

  const Battlefield& battlefield_;
  const UnitTable& units_;
  const Regiments& regiments_;
  const Triggers& triggers_;
  const Economy& economy_;
  Data data_;
};

}  // namespace wf::detail
