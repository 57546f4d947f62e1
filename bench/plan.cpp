#include "plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "results.hpp"
#include "warfield/error.hpp"

namespace wf::bench {
namespace {

constexpr const char* kSpeedSet[] = {"Cauldron",   "AcrosstheCape",  "Paris_0_1024",
                                     "32room_000", "random512-10-0", "maze512-8-0"};
constexpr int kSourceCount = 100'000;
constexpr const char* kMillionToml =
#include "million.inc"
    ;

Suite on_file(const std::filesystem::path& map) {
  return {map.stem().string(), [map] { return load_scene(map, kSourceCount); }, {}};
}

Suite on_generated(const std::string& name, int side, int source_count) {
  return {name, [=] { return generate_scene(side, source_count); }, {}};
}

void add_growth(std::vector<Suite>& plan) {
  for (int side = 256; side <= 8192; side *= 2) {
    Suite& suite = plan.emplace_back(on_generated(fmt::format("{0}x{0}", side), side, 2));
    suite.jobs = {renamed(field_job(), "grow_field"), renamed(zones_job(), "grow_zones")};
    suite.size = static_cast<double>(Size{side, side}.cells());
  }
  // Each size has the density of a million units on 4096 x 4096 cells.
  for (const auto& [units, side] : {std::pair{1000, 130}, {10'000, 410}, {100'000, 1295}, {1'000'000, 4096}}) {
    Suite& suite = plan.emplace_back(on_generated(fmt::format("{}_units", units), side, units));
    suite.jobs = {renamed(influence_job(), "grow_influence"), renamed(tick_job(32, Opening::contact), "grow_tick"),
                  renamed(tick_job(32, Opening::contact, 2), "grow_tick_rules2")};
    suite.size = units;
  }
}

Suite on_agents(const std::string& name, int agents, const Job& job) {
  return {name, [=] { return Scene{.name = name, .map = {}, .units = agents}; }, {job}};
}

void add_crowds(std::vector<Suite>& plan) {
  const Job beside_peers = crowd_job("crowd", kCrowdStepsBesidePeers);
  plan.emplace_back(on_agents("large", 100'000, beside_peers)).export_for_peers = export_crowd_scene;
  plan.back().jobs.push_back(crowd_job("crowd_long", 1000, /*notes_rate=*/true));
  // DetourCrowd cannot hold the whole scene.
  plan.emplace_back(on_agents("large_tenth", 10'000, beside_peers)).export_for_peers = export_crowd_scene;
  for (int agents = 1000; agents <= 1'000'000; agents *= 10)
    plan.emplace_back(on_agents(fmt::format("{}_agents", agents), agents, renamed(beside_peers, "grow_crowd"))).size =
        agents;
}

}  // namespace

std::vector<Suite> make_plan(std::vector<std::filesystem::path> maps) {
  const char* folder = maps.empty() ? std::getenv("WARFIELD_MAPS") : nullptr;
  const auto published = [folder](const std::string& name) { return std::filesystem::path(folder) / (name + ".map"); };
  if (folder != nullptr) std::ranges::transform(kSpeedSet, std::back_inserter(maps), published);

  std::vector<Suite> plan;
  std::ranges::transform(maps, std::back_inserter(plan), on_file);
  if (plan.empty())
    plan = {on_generated("generated1024", 1024, kSourceCount), on_generated("generated512", 512, kSourceCount)};
  for (Suite& suite : plan) {
    suite.jobs = {influence_job(),
                  far_influence_job(24),
                  far_influence_job(48),
                  field_job(),
                  field_batch_job(),
                  path_job(PathCosts::bare),
                  level_path_job(),
                  path_job(PathCosts::threatened),
                  path_job(PathCosts::threatened, 5),
                  path_job(PathCosts::newly_threatened),
                  path_job(PathCosts::newly_threatened, 5),
                  frame_path_job(),
                  update_job(false),
                  update_job(true),
                  repair_building_job(),
                  repair_all_job(),
                  short_order_job(),
                  sight_job(false),
                  sight_job(true),
                  sight_update_job(),
                  any_angle_job(),
                  headings_job(),
                  repair_building_job(8, 32, {.any_angle = true}),
                  zones_job(),
                  seal_job()};
    suite.export_for_peers = export_scene;
  }
  plan.front().jobs.push_back(game_job());
  plan.front().jobs.push_back(tick_job(256, Opening::march));
  plan.front().jobs.push_back(renamed(tick_job(256, Opening::march, 2), "tick_rules2"));
  plan.front().jobs.push_back(turret_job());
  plan.front().jobs.push_back(picture_job());
  if (folder != nullptr)
    plan.emplace_back(on_file(published("maze512-1-0"))).jobs = {renamed(field_job(), "field_worst")};
  plan.push_back({"generated200", bot_scene, {bot_job()}});
  add_growth(plan);
  add_crowds(plan);
  for (int agents = 1000; agents <= 1'000'000; agents *= 10)
    plan.emplace_back(on_agents(fmt::format("{}_agents", agents), agents, environment_job(32))).size = agents;
  plan.push_back({"million", [] { return Scene{}; }, {scenario_job("tick_million", kMillionToml, 200, 300)}});
  return plan;
}

std::vector<Column> usable_columns() {
  std::vector<Column> columns;
  for (const std::string& simd : Device::simd_targets()) {
    if (columns.empty() || simd == "AVX2") columns.push_back({simd, Device::cpu({.threads = 1, .simd = simd})});
  }
  if (const Device all = Device::cpu(); all.threads() > 1) {
    columns.push_back({fmt::format("{}_threads", all.threads()), all});
  }
  try {
    const Device gpu = Device::cuda();
    columns.push_back({kGpuColumns[0], gpu, false});
    columns.push_back({kGpuColumns[1], gpu, true});
  } catch (const Error& error) {
    fmt::print(stderr, "CUDA is not measured: {}\n", error.what());
  }
  return columns;
}

}  // namespace wf::bench
