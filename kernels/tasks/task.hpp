// How a back end runs rules without knowing what they do. Each subsystem lists its rules in a header beside this one,
// so that an edit to one subsystem does not recompile the others.
#pragma once

#include <concepts>
#include <variant>

#include "kernels/backend.hpp"

namespace wf::kernels {

/// One of the listed rules. A back end calls its `operator()` once for each index, in any order.
template <class... Rules>
struct TaskOf {
  template <class Rule>
  requires(std::same_as<Rule, Rules> || ...) TaskOf(const Rule& given)
      : rule(given) {}  // NOLINT(google-explicit-constructor)

  std::variant<Rules...> rule;
};

/// A rule that maps each index to a `Result`, and whose `merge` joins two results in any order.
template <class Rule>
struct ReductionJob {
  Rule rule;
  typename Rule::Result* result;  ///< In host memory.
};

template <class... Rules>
using ReductionOf = TaskOf<ReductionJob<Rules>...>;

/// Merges the rule's results for `count` indices. Blocks until the device is done.
template <class Rule>
typename Rule::Result reduce(Backend& backend, std::size_t count, const Rule& rule) {
  typename Rule::Result result;
  backend.reduce(count, ReductionJob<Rule>{rule, &result});
  return result;
}

}  // namespace wf::kernels
