// Devices and terrain.
#include "host/c/boundary.hpp"

using namespace wf;
using namespace wf::c;

namespace {

Grid<Cost> grid_of(wf_size size, const uint16_t* costs) {
  Grid<Cost> grid(from_c(size));
  std::copy_n(&WF_GIVEN(costs), grid.size().cells(), grid.values().begin());
  return grid;
}

}  // namespace

wf_status wf_device_create(const wf_device_options* options, wf_device** device) {
  return create(device, [&] {
    const wf_device_options asked = checked_options(options, "wf_device_options");
    const DeviceOptions rest{.threads = asked.threads, .gpu = asked.gpu};
    if (asked.backend == WF_BEST) return Device::best(rest);
    if (asked.backend == WF_CPU) return Device::cpu(rest);
    if (asked.backend == WF_CUDA) return Device::cuda(rest);
    throw Error("backend is " + std::to_string(asked.backend) + ", but must be WF_BEST, WF_CPU or WF_CUDA");
  });
}

void wf_device_destroy(wf_device* device) { delete device; }

wf_status wf_device_backend(const wf_device* device, int32_t* backend) {
  return guard([&] { WF_GIVEN(backend) = WF_GIVEN(device).it.backend() == Backend::cuda ? WF_CUDA : WF_CPU; });
}

wf_status wf_terrain_create(const wf_device* device, wf_size size, const uint16_t* costs, wf_terrain** terrain) {
  return create(terrain, [&] { return Terrain(WF_GIVEN(device).it, grid_of(size, costs)); });
}

wf_status wf_terrain_load(const wf_device* device, const char* file, wf_terrain** terrain) {
  return create(terrain, [&] { return Terrain(WF_GIVEN(device).it, load_map(&WF_GIVEN(file))); });
}

wf_status wf_terrain_generate(const wf_device* device, wf_size size, uint64_t seed, wf_terrain** terrain) {
  return create(terrain, [&] { return Terrain(WF_GIVEN(device).it, generate_map(from_c(size), seed)); });
}

void wf_terrain_destroy(wf_terrain* terrain) { delete terrain; }

wf_status wf_terrain_size(const wf_terrain* terrain, wf_size* size) {
  return guard([&] {
    const Size extent = WF_GIVEN(terrain).it.size();
    WF_GIVEN(size) = {extent.width, extent.height};
  });
}

wf_status wf_terrain_read(const wf_terrain* terrain, uint16_t* costs, size_t room) {
  return guard([&] { copy_out<Cost>(WF_GIVEN(terrain).it.read().values(), costs, room); });
}

wf_status wf_terrain_edit(wf_terrain* terrain, wf_cell corner, wf_size size, const uint16_t* costs) {
  return guard([&] { WF_GIVEN(terrain).it.edit(from_c(corner), grid_of(size, costs)); });
}

wf_status wf_terrain_fill(wf_terrain* terrain, wf_cell corner, wf_size size, uint16_t cost) {
  return guard([&] { WF_GIVEN(terrain).it.fill(Area{from_c(corner), from_c(size)}, cost); });
}
