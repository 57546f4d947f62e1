// Influence, a flow field, a path and a battle. tour.c and tour.py do the same, and print the same.
#include <iostream>
#include <warfield/warfield.hpp>

int main() {
  const wf::Device device = wf::Device::best();
  wf::Terrain terrain(device, wf::generate_map({120, 80}, 3));
  terrain.fill({{0, 38}, {120, 4}}, wf::kOpenGround);  // A road.
  const wf::Cell scout{2, 40};
  const wf::Cell rally{117, 39};

  wf::InfluenceMap threat(terrain);
  threat.spread({{.cell = {40, 39}, .strength = 30, .reach = 9}, {{80, 44}, 50, 12, 3, wf::Spread::disc}});
  std::cout << "threat " << threat.read()[{43, 40}] << '\n';

  wf::CostMap costs(terrain);
  costs.blend({{threat, 0.5}});
  wf::FlowField flow(terrain);
  flow.solve(costs, rally);
  std::cout << "field " << flow.distances()[scout] << " heading " << +flow.directions()[scout] << '\n';

  const wf::Path path = wf::PathFinder(costs.snapshot()).find(scout, rally);
  std::cout << "path " << path.cost << " cells " << path.cells.size() << '\n';

  wf::Battle battle(device, wf::skirmish(terrain.read(), 400, 7));
  battle.run(300);
  std::cout << "battle " << battle.hash() << " alive " << battle.units().size() << '\n';
}
