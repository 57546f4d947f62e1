#pragma once

#include <functional>

#include "scene.hpp"

namespace wf::bench {

using Numbers = std::vector<std::int64_t>;

/// Work that is ready to be run again and again.
struct Contender {
  std::function<void()> run;
  std::function<Numbers()> result;
};

struct Job {
  std::string name;
  std::function<Contender(const Scene&)> baseline;
  std::function<Contender(const Scene&, const Device&)> ours;
  bool on_gpu = true;
  bool threaded = true;
};

template <class T>
Numbers numbers_of(const Grid<T>& grid) {
  return {grid.values().begin(), grid.values().end()};
}

/// Moves 1,000 of the crowd by a cell, blends and publishes: those nearest to one point, or scattered ones.
Job update_job(bool scattered);
/// 200 sources of reach 10, a blend, 10 paths and 10 safest cells, for `bot_scene`.
Job bot_job();

}  // namespace wf::bench
