// A steady frame allocates nothing. This file replaces the program's `operator new`, to count.
#include <atomic>
#include <cstdlib>
#include <new>

#include "devices.hpp"
#include "samples.hpp"
#include "warfield/warfield.hpp"

namespace {

std::atomic<std::size_t> allocations{0};

void* counted(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(alignment, sizeof memory), bytes) != 0) throw std::bad_alloc();
  return memory;
}

}  // namespace

void* operator new(std::size_t bytes) { return counted(bytes, __STDCPP_DEFAULT_NEW_ALIGNMENT__); }
void* operator new(std::size_t bytes, std::align_val_t alignment) { return counted(bytes, std::size_t(alignment)); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }

namespace wf::test {
namespace {

TEST(SteadyFrames, AllocateNothing) {
  const Terrain terrain(Device::cpu({.threads = 1}), generate_map({150, 100}, 1));
  const std::vector<Source> sources = Dice(1).sources(200, terrain.size(), 0, 30);
  const std::vector<Cell> positions = reference::cells_of(terrain.size());
  const Cell goal = skirmish(terrain.read(), 2).factions[0].units[0].cell;
  const Cell start = skirmish(terrain.read(), 2).factions[1].units[0].cell;
  std::vector<Direction> headings(positions.size());
  InfluenceMap threat(terrain);
  CostMap costs(terrain);
  FlowField flow(terrain);
  PathFinder finder(costs.snapshot());
  Grid<Influence> layer;
  Path path;

  const auto allocations_in_a_frame = [&] {
    const std::size_t before = allocations;
    threat.spread(sources);
    threat.read(layer);
    costs.blend({{threat, 0.01}});
    flow.solve(costs, goal);
    flow.steer(positions, headings);
    finder.use(costs.snapshot());
    finder.find(start, goal, path);
    return allocations - before;
  };
  EXPECT_GT(allocations_in_a_frame(), 0);
  EXPECT_EQ(allocations_in_a_frame(), 0);
  EXPECT_EQ(allocations_in_a_frame(), 0);
  EXPECT_EQ(path.status, PathStatus::found);
}

TEST(SteadyFrames, OfALiveWorldAllocateNothing) {
  const Terrain terrain(Device::cpu({.threads = 1}), Grid<Cost>({150, 100}, kOpenGround));
  LiveInfluence threat(terrain);
  CostMap costs(terrain);
  PathFinder finder(costs.snapshot());
  FieldCache fields(costs, 1);
  for (int id = 0; id < 50; ++id) threat.set(id, {{id, id}, 9, 6});

  for (int frame = 0; frame < 8; ++frame) {
    const std::size_t before = allocations;
    for (int id = 0; id < 50; ++id) threat.move(id, {id + frame % 2, id});
    threat.apply();
    costs.blend({{threat, 0.5}});
    finder.use(costs.snapshot());
    EXPECT_FALSE(fields.to({frame % 2, 0})->stale());
    EXPECT_TRUE(safest_cell(threat, finder, {{20, 20}, 2000}));
    EXPECT_TRUE(frame < 4 || allocations == before) << frame;
  }
}

}  // namespace
}  // namespace wf::test
