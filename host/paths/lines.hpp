#pragma once

#include <span>

#include "kernels/rules/field.hpp"

namespace wf::detail {

/// Moves the corners of a walk down a field to its front, and returns how many they are.
std::size_t smooth(const kernels::Field& field, std::span<Cell> cells);

}  // namespace wf::detail
