#pragma once

#include "plan.hpp"
#include "results.hpp"

namespace wf::bench {

/// Runs the benchmarks that Google Benchmark's flags select, named "job/scene/column", and adds their figures.
/// A wrong result is reported and gets no figure. Returns whether there was none.
bool measure(const std::vector<Heat>& plan, const std::vector<Column>& columns, Results& results);

}  // namespace wf::bench
