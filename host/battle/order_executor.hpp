#pragma once

#include "host/battle/state.hpp"

namespace wf::detail {

/// Why an order would be refused, if it would.
std::optional<std::string> refusal_of(const BattleState& state, const AnyOrder& order);

/// Carries an order out, or returns why it is refused; then nothing has changed.
std::optional<std::string> execute_order(BattleState& state, const AnyOrder& order);

}  // namespace wf::detail
