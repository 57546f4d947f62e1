// A small world in C, and the same world in C++ to compare it with.
#pragma once

#include "samples.hpp"
#include "tests/maps/scratch.hpp"
#include "warfield/warfield.h"
#include "warfield/warfield.hpp"

namespace wf::test::c_api {

using testing::HasSubstr;

inline constexpr Size kSize{61, 43};
inline constexpr Cell kFrom{1, 20};
inline constexpr Cell kTo{59, 21};

inline wf_cell in_c(Cell cell) { return {cell.x, cell.y}; }
inline void ok(wf_status status) { EXPECT_EQ(status, WF_OK) << wf_message(); }
inline Spot spot_of(const wf_spot& spot) { return {{spot.cell.x, spot.cell.y}, spot.value, spot.way}; }

/// `create(arguments..., &handle)`, owned.
template <class Handle, class Create, class... Arguments>
std::shared_ptr<Handle> made(void (*destroy)(Handle*), Create create, Arguments... arguments) {
  Handle* handle = nullptr;
  ok(create(arguments..., &handle));
  return {handle, destroy};
}

template <class Handle, class T>
Grid<T> read(wf_status (*call)(const Handle*, T*, size_t), const std::shared_ptr<Handle>& handle, Size size = kSize) {
  Grid<T> grid(size);
  ok(call(handle.get(), grid.values().data(), size.cells()));
  return grid;
}

/// An array of any type, at an address that cannot be read. A call that looked at it would crash.
struct Unreadable {
  template <class T>
  operator T*() const {
    return reinterpret_cast<T*>(std::uintptr_t{64});  // NOLINT(performance-no-int-to-ptr)
  }
};

struct PathRoom {
  [[nodiscard]] Path path() const {
    Path found{static_cast<PathStatus>(it.status), it.cost};
    for (size_t i = 0; i < it.count; ++i) found.cells.push_back({cells[i].x, cells[i].y});
    return found;
  }

  std::vector<wf_cell> cells = std::vector<wf_cell>(kSize.cells());
  wf_path it{cells.data(), cells.size(), 0, 0, 0};
};

inline Grid<Cost> map_with_a_road() {
  Grid<Cost> map = Dice(5).map(kSize, 12, 4);
  for (int x = 0; x < kSize.width; ++x) map[{x, 20}] = map[{x, 21}] = 1;
  return map;
}

/// `call(&options)` must accept zeros, and refuse a value in any one word of `reserved`.
template <class Options, class Call>
void expect_reserved_is_checked(const std::string& type, const Call& call) {
  const Options zeros{};
  ok(call(&zeros));
  for (size_t i = 0; i < std::size(zeros.reserved); ++i) {
    Options options{};
    options.reserved[i] = -7;
    EXPECT_EQ(call(&options), WF_BAD_INPUT) << type;
    EXPECT_EQ(wf_message(), type + ".reserved[" + std::to_string(i) + "] is -7, but must be 0");
  }
}

class CApi : public WithScratch {
 protected:
  CApi() {
    threat.spread({{{30, 20}, 40, 9, 2, Spread::disc}, {{12, 21}, 25, 6}});
    costs.blend({{threat, 0.5, 30}});
    const wf_source sources[] = {{{30, 20}, 40, 9, 2, WF_DISC, 0}, {{12, 21}, 25, 6, 0, WF_WALK, 0}};
    const wf_term term{c_threat.get(), 0.5, 30};
    ok(wf_influence_spread(c_threat.get(), sources, 2));
    ok(wf_costs_blend(c_costs.get(), &term, 1));
    c_snapshot = made(wf_snapshot_destroy, wf_snapshot_create, c_costs.get());
    c_finder = made(wf_finder_destroy, wf_finder_create, c_snapshot.get());
  }

  Grid<Cost> map = map_with_a_road();
  Terrain terrain{Device::cpu(), map};
  InfluenceMap threat{terrain};
  CostMap costs{terrain};

  std::shared_ptr<wf_device> c_device = made(wf_device_destroy, wf_device_create, nullptr);
  std::shared_ptr<wf_terrain> c_terrain = made(wf_terrain_destroy, wf_terrain_create, c_device.get(),
                                               wf_size{kSize.width, kSize.height}, map.values().data());
  std::shared_ptr<wf_layer> c_threat = made(wf_layer_destroy, wf_influence_create, c_terrain.get());
  std::shared_ptr<wf_costs> c_costs = made(wf_costs_destroy, wf_costs_create, c_terrain.get());
  std::shared_ptr<wf_snapshot> c_snapshot;
  std::shared_ptr<wf_finder> c_finder;
};

}  // namespace wf::test::c_api
