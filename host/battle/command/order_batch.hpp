// What a move, an attack and a halt need and do, whether they come one at a time or many in one call.
#pragma once

#include "host/battle/state.hpp"

namespace wf::detail {

/// What would become of each order of a batch that has passed `check_order`.
std::vector<OrderStatus> statuses_of(const BattleState& battle, const OrderBatch& batch);

/// Carries out a batch whose orders are all accepted, in their order.
void carry_out(BattleState& battle, const OrderBatch& batch);

/// Replaces whatever orders some distinct units had.
void replace_orders(BattleState& battle, std::span<const UnitId> ids, kernels::OrderKind kind, bool takes_post = false);

}  // namespace wf::detail
