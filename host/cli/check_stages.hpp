// A stage is one result that `warfield check` compares. These are the parts that several stages are made of.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "warfield/flow.hpp"

namespace wf::cli {

/// Small, so that an emulated GPU takes seconds, and no multiple of a tile or a vector.
inline constexpr Size kFieldSize{107, 75};

struct Stage {
  template <class Numbers>
  void add(const Numbers& more) {
    numbers.insert(numbers.end(), more.begin(), more.end());
  }

  std::string name;
  std::vector<std::int64_t> numbers{};
};

template <class T>
Stage stage_of(std::string name, const Grid<T>& grid) {
  return {std::move(name), {grid.values().begin(), grid.values().end()}};
}

/// Cells spread over the whole map, walls included.
inline Cell scattered(int index) { return {index * 41 % kFieldSize.width, index * index * 7 % kFieldSize.height}; }

inline std::vector<Source> sources_of(Spread spread) {
  std::vector<Source> sources;
  for (int index = 0; index < 40; ++index) {
    const int reach = index % 10 == 9 ? index : index % 16;
    sources.push_back({scattered(index + 50 * static_cast<int>(spread)), index * 13 % 90 - 20, reach,
                       reach * (index % 3) / 2, spread});
  }
  return sources;
}

inline Stage steering_of(std::string name, const FlowField& flow) {
  std::vector<Cell> positions{{-1, 0}};
  for (int index = 0; index < 500; ++index) positions.push_back(scattered(index));
  std::vector<Direction> headings(positions.size());
  flow.steer(positions, headings);
  return {std::move(name), {headings.begin(), headings.end()}};
}

/// The stages of very many sources and of tactical questions, on a map of `kFieldSize`.
std::vector<Stage> layer_stages(const Device& device, const Grid<Cost>& map);
/// Those of movers, buildings, links, repair, any-angle fields and zones, on the same map.
std::vector<Stage> world_stages(const Device& device, const Grid<Cost>& map);
/// Those of a crowd, on the same map.
std::vector<Stage> crowd_stages(const Device& device, const Grid<Cost>& map);
/// Those of sight, on a map of that size with heights.
std::vector<Stage> sight_stages(const Device& device, const Landscape& land);
/// Those of a battle by version 2 of the rules.
std::vector<Stage> regiment_stages(const Device& device);
/// Those of direct actions, observations and an environment.
std::vector<Stage> command_stages(const Device& device);

}  // namespace wf::cli
