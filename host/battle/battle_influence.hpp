#pragma once

#include "host/battle/emplacements.hpp"
#include "kernels/rules/battle/front.hpp"
#include "warfield/layers.hpp"

namespace wf::detail {

/// The factions' influence, which always follows from the units and the walls, and is made on demand.
///
/// Units feel it only close to themselves, and most of an army is far from any enemy. So for a tick's decisions, or for
/// the windows round the units, only the sources on the front are spread, and the rest of each layer holds anything.
class BattleInfluence {
 public:
  /// The referenced objects must outlive it.
  BattleInfluence(const Battlefield& battlefield, const UnitTable& units, StageClock& clock);

  /// It is right wherever the last update made it so.
  [[nodiscard]] const Layer& layer(int faction) const { return layers_[faction]; }

  void update_everywhere();
  /// Makes each faction's influence right within `margin` cells of its enemies' units.
  void update_near_enemies(int margin) { update_front(margin, nullptr); }
  /// Makes it right wherever a tick reads it. The view has the flow fields of that tick, and `fields_version` rises
  /// whenever those that units march by are solved.
  void update_for_tick(const kernels::BattleView& battle, std::int64_t tick, std::uint64_t fields_version);

 private:
  /// What the layers were made from.
  struct Basis {
    std::uint64_t walls = 0;
    std::uint64_t units = 0;
    friend bool operator==(const Basis&, const Basis&) = default;
  };
  /// What the marks of the idle units were made from.
  struct IdleBasis {
    std::uint64_t fields = 0;
    UnitId next_id = 0;
    std::int64_t period = -1;
    friend bool operator==(const IdleBasis&, const IdleBasis&) = default;
  };

  [[nodiscard]] Basis basis() const { return {battlefield_.version(), units_.version()}; }
  [[nodiscard]] bool is_right_everywhere() const { return everywhere_from_ == basis(); }
  [[nodiscard]] bool front_may_pay() const;
  void update_front(int margin, const std::uint32_t* idle);
  /// Returns false if too many units are on the front for it to pay.
  bool spread_front(int reach, const std::uint32_t* idle);

  const Battlefield& battlefield_;
  const UnitTable& units_;
  StageClock& clock_;
  kernels::Backend& backend_;
  kernels::FrontSquares squares_;
  int tick_margin_;
  std::vector<InfluenceMap> layers_;
  Emplacements emplacements_{battlefield_, units_};

  Basis everywhere_from_;
  bool all_written_ = true;  ///< In place of `written_`.
  int updates_without_front_ = 0;
  IdleBasis idle_from_;
  // By square.
  Buffer<std::uint32_t> idle_{backend_};
  Buffer<std::uint8_t> written_{backend_};
  // Working memory.
  Buffer<kernels::Presence> presence_{backend_};
  Buffer<std::int32_t> lengths_{backend_};
};

}  // namespace wf::detail
