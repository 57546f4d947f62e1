#pragma once

#include <exception>

#include "plan.hpp"
#include "results.hpp"

namespace wf::bench {

/// The program's exit status.
enum class Status { done = 0, wrong_result = 1, bad_input = 2, failure = 3 };

Status status_of(const std::exception& error);

/// Runs the benchmarks that Google Benchmark's flags select, named "job/scene/column", and passes each measurement to
/// `on_measurement` before the next benchmark starts. A benchmark that gets a wrong result or throws is reported on
/// stderr and gets no measurement, and the others still run. Returns the highest status of any.
Status measure(const std::vector<Suite>& plan, const std::vector<Column>& columns,
               const std::function<void(const Measurement&)>& on_measurement);

}  // namespace wf::bench
