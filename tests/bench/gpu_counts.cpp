// `warfield-gpu-counts`: what the CUDA back end asks of a GPU, counted in the emulator. It prints no time.
#include <fmt/core.h>

#include <cmath>

#include "scenes/scene.hpp"
#include "tests/emulator/emulator.hpp"
#include "warfield/warfield.hpp"

namespace {

constexpr int kMultiprocessorsOfH100 = 132;

/// Runs the work twice, and prints the second run's counters divided by `per`.
template <class Work>
void count(const char* job, double per, const Work& work) {
  work();
  wf::emulator::reset_counters();
  work();
  const wf::emulator::Counters counted = wf::emulator::counters();
  fmt::print("| {} |", job);
  for (const std::uint64_t number : {counted.launches, counted.waits, counted.bytes_to_device, counted.bytes_to_host,
                                     counted.allocations, counted.tile_visits}) {
    fmt::print(" {:.5g} |", std::round(10 * static_cast<double>(number) / per) / 10);
  }
  fmt::print("\n");
}

}  // namespace

int main() {
  wf::emulator::set_multiprocessors(kMultiprocessorsOfH100);
  const wf::Device device = wf::Device::cuda();
  fmt::print(
      "| job | launches | waits | bytes up | bytes down | allocations | tile visits "
      "|\n|---|---|---|---|---|---|---|\n");

  wf::Battle battle(device, wf::skirmish(wf::generate_map({256, 256}, 1), 4000));
  count("a tick of 4,000 units on 256², as the mean of 32", 32, [&] { battle.run(32); });

  const wf::Grid<wf::Cost> map = wf::generate_map({1024, 1024}, 1);
  const wf::Terrain terrain(device, map);
  const wf::CostMap costs(terrain);
  const wf::Cell goal = wf::skirmish(map, 2).factions[0].units[0].cell;
  wf::FlowField flow(terrain);
  count("a field on 1024², which has 1,089 tiles", 1, [&] { flow.integrate(costs, goal); });

  wf::scenes::CrowdPlay play(device, wf::scenes::crowd_scene("counterflow"));
  count("a step of a crowd of 1,040, as the mean of 8", 8, [&] { play.crowd.step(8); });
}
