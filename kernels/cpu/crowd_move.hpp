#pragma once

#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/workers.hpp"
#include "kernels/rules/crowd/move.hpp"

namespace wf::cpu {

/// Does what the rule does for `count` slots, with a vector of agents at a time.
void move_agents(const Workers& workers, const Simd& simd, std::size_t count, const kernels::MoveAgents& rule);

}  // namespace wf::cpu
