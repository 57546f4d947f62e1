#pragma once

#include <cstdint>

#include "kernels/rules/rule.hpp"

namespace wf::kernels {

/// Copies records into the order that a sort gave their places.
template <class Record>
struct CopyInOrder {
  const Record* records;
  const std::uint32_t* places;
  Record* copies;

  WARFIELD_RULE void operator()(std::uint32_t index) const { copies[index] = records[places[index]]; }
};

}  // namespace wf::kernels
