// `warfield-bench`: times each job on each back end, against its baselines.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <regex>

#include "measure.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"

namespace wf::bench {
namespace {

std::string text_of(const std::filesystem::path& file) {
  std::ifstream stream(file);
  return {std::istreambuf_iterator<char>(stream), {}};
}

std::map<std::string, std::string> describe(const std::vector<Column>& columns) {
  const std::string processors = text_of("/proc/cpuinfo");
  std::smatch model;
  std::regex_search(processors, model, std::regex("model name\\s*: (.*)"));
  const Device& last = columns.back().device;
  return {{"warfield", version()}, {"cpu", model[1]}, {"gpu", last.backend() == Backend::cuda ? last.name() : "none"}};
}

int run(int argc, char** argv) {
  std::vector<std::string> maps;
  std::string filter = kUsualJobs;
  std::string json;
  std::string peers;
  std::string exported;
  CLI::App program("Times warfield's back ends against each other and against plain algorithms.");
  program.add_option("--map", maps, "Maps of your own, in place of those in WARFIELD_MAPS or generated ones")
      ->check(CLI::ExistingFile);
  CLI::Option* const filtered = program.add_option(
      "--filter", filter,
      "In place of the usual benchmarks, all whose job/scene/column matches this regular expression");
  program
      .add_flag_callback(
          "--all", [&] { filter = "."; }, "Run every benchmark, which takes far longer than the usual ones")
      ->excludes(filtered);
  program.add_option("--out", json, "Write the figures as JSON, again after each one");
  program.add_option("--export", exported, "Only write the scenes into this folder, for the Python peers");
  program.add_option("--peers", peers, "Add the figures of the Python peers from this file")->check(CLI::ExistingFile);
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : 2;
  }

  const std::vector<Suite> plan = make_plan({maps.begin(), maps.end()});
  if (!exported.empty()) {
    for (std::size_t i = 0; i < plan.size(); ++i) {
      if (plan[i].export_for_peers != nullptr)
        plan[i].export_for_peers(plan[i].make(), std::filesystem::path(exported) / std::to_string(i));
    }
    export_bot_scene(std::filesystem::path(exported) / "bot");
    save_file(std::filesystem::path(exported) / "filter.txt", {filter});
    return 0;
  }

  int no_flags = 1;
  benchmark::Initialize(&no_flags, argv);
  benchmark::SetBenchmarkFilter(filter);
  const std::vector<Column> columns = usable_columns();
  Results results{describe(columns), {}};
  for (const Column& column : columns) results.columns.push_back(column.name);
  // A file is rewritten after each measurement, so a run that is killed keeps its results so far. A pipe gets the JSON
  // only once.
  const bool rewritable = !json.empty() && !std::filesystem::is_other(json);
  const Status status = measure(plan, columns, [&](const Measurement& measurement) {
    results.figures.push_back(measurement);
    if (rewritable) save_file(json, {as_json(results)});
  });
  if (!peers.empty()) std::ranges::move(parse_measurements(text_of(peers)), std::back_inserter(results.figures));
  if (status == Status::done && results.figures.empty())
    throw Error(fmt::format("no benchmark matches --filter {}", filter));
  fmt::print("CPU: {}; GPU: {}\n\n{}", results.machine["cpu"], results.machine["gpu"], as_table(results));
  if (!json.empty()) save_file(json, {as_json(results)});
  return static_cast<int>(status);
}

}  // namespace
}  // namespace wf::bench

int main(int argc, char** argv) {
  try {
    return wf::bench::run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "warfield-bench: {}\n", error.what());
    return static_cast<int>(wf::bench::status_of(error));
  }
}
