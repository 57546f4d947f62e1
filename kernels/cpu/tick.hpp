#pragma once

#include "kernels/cpu/workers.hpp"
#include "kernels/rules/battle/rear_march.hpp"
#include "kernels/rules/battle/tick.hpp"

namespace wf::cpu {

// Each runs a phase of the tick for the first `count` slots.
void run_phase(const Workers& workers, std::size_t count, const kernels::Decide& rule);
void run_phase(const Workers& workers, std::size_t count, const kernels::ResolveMoves& rule);
void run_phase(const Workers& workers, std::size_t count, const kernels::ApplyOutcomes& rule);

}  // namespace wf::cpu
