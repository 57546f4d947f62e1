#pragma once

#include "host/battle/battle_fields.hpp"
#include "host/battle/regiments/manoeuvres.hpp"

namespace wf::detail {

/// What one faction's general means to do. Saves hold the numbers of its enumerations.
struct BattlePlan {
  enum class Phase : std::uint8_t {
    survey,   ///< It has yet to choose a position.
    await,    ///< The army stands in its position, or is going there.
    advance,  ///< The army goes to the enemy, who has not come or is to be counterattacked.
  };
  enum class Role : std::uint8_t { line, shooters, reserve, cavalry, committed };

  Phase phase = Phase::survey;
  std::map<int, Role> roles{};  ///< By regiment.
  Cell position{};              ///< The middle of the line.
  Fixed2 facing{kUnitLength, 0};
  int nearest_gap = INT32_MAX;  ///< The nearest that the enemy has come.
  std::int64_t since = 0;       ///< When it last came nearer, or the armies last fought.
};

/// The generals of the factions that have one. docs/regiments.md says what they do.
class Generals {
 public:
  using Data = std::vector<BattlePlan>;  ///< By faction. A save from before there were generals has none.

  /// The referenced objects must outlive it.
  Generals(const Battlefield& battlefield, const Regiments& regiments, Manoeuvres& manoeuvres,
           const BattleFields& fields, const std::int64_t& tick, Data plans)
      : battlefield_(battlefield),
        regiments_(regiments),
        manoeuvres_(manoeuvres),
        fields_(fields),
        tick_(tick),
        plans_(std::move(plans)) {}

  [[nodiscard]] const Data& data() const { return plans_; }

  /// Before a tick.
  void command();

 private:
  class General;

  const Battlefield& battlefield_;
  const Regiments& regiments_;
  Manoeuvres& manoeuvres_;
  const BattleFields& fields_;
  const std::int64_t& tick_;
  Data plans_;
};

}  // namespace wf::detail
