// `warfield-bench`: each job on each back end against its baseline. It takes Google Benchmark's flags.
#include <fmt/core.h>

#include "jobs.hpp"
#include "table.hpp"
#include "warfield/error.hpp"

namespace wf::bench {
namespace {

/// One thread with the best instruction set, and with AVX2 where that is not the best; all threads; the GPU.
std::vector<Column> usable_columns() {
  std::vector<Column> columns;
  for (const std::string& simd : Device::simd_targets()) {
    if (columns.empty() || simd == "AVX2") columns.push_back({simd, Device::cpu({.threads = 1, .simd = simd})});
  }
  if (const Device all = Device::cpu(); all.threads() > 1)
    columns.push_back({fmt::format("{}_threads", all.threads()), all});
  try {
    columns.push_back({"cuda", Device::cuda()});
    benchmark::AddCustomContext("gpu", columns.back().device.name());
  } catch (const Error& error) {
    fmt::print("cuda: not measured: {}\n", error.what());
  }
  return columns;
}

int run() {
  const std::vector<Column> columns = usable_columns();
  register_jobs(load_scenes(), columns);
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Column& column : columns) names.push_back(column.name);
  Table table(names);
  benchmark::RunSpecifiedBenchmarks(&table);
  benchmark::ClearRegisteredBenchmarks();  // They hold devices, which must go before the CUDA runtime does.
  return table.failed() ? 1 : 0;
}

}  // namespace
}  // namespace wf::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  try {
    return wf::bench::run();
  } catch (const wf::Error& error) {
    fmt::print(stderr, "warfield-bench: {}\n", error.what());
    return error.cause() == wf::Error::Cause::input ? 2 : 3;
  }
}
