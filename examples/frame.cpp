// One frame of an engine: threat, costs, a flow field for the army, and a path for a scout.
#include <iostream>
#include <vector>
#include <warfield/warfield.hpp>

int main() {
  const wf::Device device = wf::Device::best();  // CUDA where there is one, else the CPU
  const wf::Terrain terrain(device, wf::generate_map({256, 256}, /*seed=*/1));
  const wf::Cell scout{8, 8};
  const wf::Cell rally_point{240, 240};

  wf::InfluenceMap threat(terrain);
  threat.spread({{.cell = {128, 128}, .strength = 40, .reach = 30}});

  wf::CostMap costs(terrain);
  costs.blend({{threat, 0.5}});

  wf::FlowField flow(terrain);
  flow.solve(costs, rally_point);
  const std::vector<wf::Cell> army{scout, {9, 8}, {8, 9}};
  std::vector<wf::Direction> headings(army.size());
  flow.steer(army, headings);  // the whole army in one call

  const wf::PathFinder finder(costs.snapshot());  // on the host, safe from later blends
  const wf::Path path = finder.find(scout, rally_point);
  std::cout << to_string(path.status) << ": " << path.cells.size() << " cells\n";
}
