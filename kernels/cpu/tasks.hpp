// The loops that run each subsystem's rules. Those of each are compiled in a file of their own.
#pragma once

#include "kernels/backend.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/cpu/workers.hpp"

namespace wf::cpu {

void for_each(const Workers& workers, std::size_t count, const kernels::FieldTask& task);
void reduce(const Workers& workers, std::size_t count, const kernels::FieldReduction& reduction);
void mark_links_and_goals(const Workers& workers, const kernels::Field& field);

void for_each(const Workers& workers, std::size_t count, const kernels::BattleTask& task);
void reduce(const Workers& workers, std::size_t count, const kernels::BattleReduction& reduction);

void for_each(const Workers& workers, std::size_t count, const kernels::CommandTask& task);

void for_each(const Workers& workers, const Simd& simd, std::size_t count, const kernels::CrowdTask& task);

}  // namespace wf::cpu
