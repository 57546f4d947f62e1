// Devices and terrain.
#include "host/c/boundary.hpp"

using namespace wf;
using namespace wf::c;

namespace {

static_assert(Opacity{WF_CLEAR} == Opacity::clear && Opacity{WF_OPAQUE} == Opacity::opaque &&
              Opacity{WF_OPAQUE_IF_WALL} == Opacity::if_wall);

std::optional<double> scale_of(double scale) { return scale != 0 ? std::optional(scale) : std::nullopt; }

std::optional<bool> stated(int presence) {
  return presence != WF_UNSTATED ? std::optional(presence == WF_PRESENT) : std::nullopt;
}

MapOptions map_options_of(const wf_map_options* given_options) {
  const wf_map_options options = checked_options(given_options, "wf_map_options");
  MapOptions converted{.scale = scale_of(options.scale),
                       .header_row = stated(WF_CONSTANT(options.header_row, WF_UNSTATED, WF_ABSENT)),
                       .index_column = stated(WF_CONSTANT(options.index_column, WF_UNSTATED, WF_ABSENT)),
                       .invert = options.invert,
                       .grey_as_cost = options.grey_as_cost};
  if (options.wall_threshold != 0)
    converted.wall_threshold = options.wall_threshold == WF_NO_THRESHOLD ? 0 : options.wall_threshold;
  if (options.unknown_cost != kWall) converted.unknown_cost = options.unknown_cost;
  for (const char* name : array<const char* const>(options.wall_layers, options.wall_layer_count, "wall_layers"))
    converted.wall_layers.emplace_back(&given(name, "a name in wall_layers"));
  const auto tiles = array<const uint32_t>(options.wall_tiles, options.wall_tile_count, "wall_tiles");
  converted.wall_tiles.assign(tiles.begin(), tiles.end());
  return converted;
}

}  // namespace

SightOptions wf::c::sight_options_of(int32_t eye_height, int32_t target_height) {
  const auto height_of = [](int32_t height) { return height == WF_AT_GROUND ? 0 : height; };
  SightOptions options;
  if (eye_height != 0) options.eye_height = height_of(eye_height);
  if (target_height != 0) options.target_height = height_of(target_height);
  return options;
}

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

wf_status wf_device_name(const wf_device* device, const char** name) {
  return guard([&] { WF_GIVEN(name) = WF_GIVEN(device).name.c_str(); });
}

wf_status wf_device_fallback_reason(const wf_device* device, const char** reason) {
  return guard([&] { WF_GIVEN(reason) = WF_GIVEN(device).fallback_reason.c_str(); });
}

wf_status wf_device_stream(const wf_device* device, void** stream) {
  return guard([&] { WF_GIVEN(stream) = WF_GIVEN(device).it.stream(); });
}

wf_status wf_device_synchronize(const wf_device* device) {
  return guard([&] { WF_GIVEN(device).it.synchronize(); });
}

wf_status wf_terrain_create(const wf_device* device, wf_size size, const uint16_t* costs, wf_terrain** terrain) {
  return create(terrain, [&] { return Terrain(WF_GIVEN(device).it, grid_of(from_c(size), costs, "costs")); });
}

wf_status wf_terrain_create_scaled(const wf_device* device, wf_size size, const float* costs, double scale,
                                   wf_terrain** terrain) {
  return create(terrain, [&] {
    const float* next = &WF_GIVEN(costs);
    Grid<Cost> grid(from_c(size));
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) grid[{x, y}] = checked_cost(*next++, {x, y}, scale_of(scale));
    }
    return Terrain(WF_GIVEN(device).it, grid);
  });
}

wf_status wf_terrain_load_with(const wf_device* device, const char* file, const wf_map_options* options,
                               wf_terrain** terrain) {
  return create(terrain,
                [&] { return Terrain(WF_GIVEN(device).it, load_map(file_named(file), map_options_of(options))); });
}

wf_status wf_terrain_load(const wf_device* device, const char* file, wf_terrain** terrain) {
  return wf_terrain_load_with(device, file, nullptr, terrain);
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
  return guard([&] {
    const Terrain& it = WF_GIVEN(terrain).it;
    it.read(buffer(costs, room, it.size().cells()));
  });
}

wf_status wf_terrain_edit(wf_terrain* terrain, wf_cell corner, wf_size size, const uint16_t* costs) {
  return guard([&] {
    const Area area = checked_area({from_c(corner), from_c(size)}, WF_GIVEN(terrain).it.size());
    terrain->it.edit(area.corner, grid_of(area.size, costs, "costs"));
  });
}

wf_status wf_terrain_fill(wf_terrain* terrain, wf_cell corner, wf_size size, uint16_t cost) {
  return guard([&] { WF_GIVEN(terrain).it.fill(Area{from_c(corner), from_c(size)}, cost); });
}

wf_status wf_terrain_read_surface(const wf_terrain* terrain, uint8_t* surface, size_t room) {
  return guard([&] {
    const Grid<Surface> grid = WF_GIVEN(terrain).it.read_surface();
    copy_out(grid.values(), surface, room);
  });
}

wf_status wf_terrain_edit_surface(wf_terrain* terrain, wf_cell corner, wf_size size, const uint8_t* surface) {
  return guard([&] {
    const Area area = checked_area({from_c(corner), from_c(size)}, WF_GIVEN(terrain).it.size());
    terrain->it.edit_surface(area.corner, grid_of(area.size, surface, "surface"));
  });
}

wf_status wf_terrain_fill_surface(wf_terrain* terrain, wf_cell corner, wf_size size, uint8_t surface) {
  return guard([&] { WF_GIVEN(terrain).it.fill_surface({from_c(corner), from_c(size)}, surface); });
}

wf_status wf_terrain_read_elevation(const wf_terrain* terrain, uint16_t* elevation, size_t room) {
  return guard([&] {
    const Grid<Elevation> grid = WF_GIVEN(terrain).it.read_elevation();
    copy_out(grid.values(), elevation, room);
  });
}

wf_status wf_terrain_edit_elevation(wf_terrain* terrain, wf_cell corner, wf_size size, const uint16_t* elevation) {
  return guard([&] {
    const Area area = checked_area({from_c(corner), from_c(size)}, WF_GIVEN(terrain).it.size());
    terrain->it.edit_elevation(area.corner, grid_of(area.size, elevation, "elevation"));
  });
}

wf_status wf_terrain_fill_elevation(wf_terrain* terrain, wf_cell corner, wf_size size, uint16_t elevation) {
  return guard([&] { WF_GIVEN(terrain).it.fill_elevation({from_c(corner), from_c(size)}, elevation); });
}

wf_status wf_terrain_load_elevation(wf_terrain* terrain, const char* file, double scale) {
  return guard([&] {
    Terrain& it = WF_GIVEN(terrain).it;
    it.edit_elevation({}, load_elevation(file_named(file), scale_of(scale), it.size()));
  });
}

wf_status wf_terrain_generate_landscape(const wf_device* device, wf_size size, uint64_t seed, wf_terrain** terrain) {
  return create(terrain, [&] {
    const Device& owner = WF_GIVEN(device).it;
    return Terrain(owner, generate_landscape(from_c(size), seed));
  });
}

wf_status wf_terrain_read_opacity(const wf_terrain* terrain, uint8_t* opacity, size_t room) {
  return guard([&] {
    const Grid<Opacity> grid = WF_GIVEN(terrain).it.read_opacity();
    copy_out(grid.values(), reinterpret_cast<Opacity*>(opacity), room);
  });
}

wf_status wf_terrain_edit_opacity(wf_terrain* terrain, wf_cell corner, wf_size size, const uint8_t* opacity) {
  return guard([&] {
    const Area area = checked_area({from_c(corner), from_c(size)}, WF_GIVEN(terrain).it.size());
    terrain->it.edit_opacity(area.corner, grid_of(area.size, reinterpret_cast<const Opacity*>(opacity), "opacity"));
  });
}

wf_status wf_terrain_fill_opacity(wf_terrain* terrain, wf_cell corner, wf_size size, uint8_t opacity) {
  return guard([&] { WF_GIVEN(terrain).it.fill_opacity({from_c(corner), from_c(size)}, Opacity{opacity}); });
}

wf_status wf_terrain_sees(const wf_terrain* terrain, wf_cell from, wf_cell to, int32_t eye_height,
                          int32_t target_height, bool* sees) {
  return guard([&] {
    WF_GIVEN(sees) = WF_GIVEN(terrain).it.sees(from_c(from), from_c(to), sight_options_of(eye_height, target_height));
  });
}

wf_status wf_terrain_link(wf_terrain* terrain, const wf_link* link, uint32_t* id) {
  return guard([&] {
    uint32_t& number = WF_GIVEN(id);
    const wf_link asked = checked_options(&WF_GIVEN(link), "wf_link");
    if (!asked.has_surface && asked.surface != 0)
      throw Error("the link's surface is " + std::to_string(asked.surface) + ", but has_surface is not set");
    number = WF_GIVEN(terrain).it.link({from_c(asked.from), from_c(asked.to), asked.cost, asked.one_way,
                                        asked.has_surface ? std::optional(asked.surface) : std::nullopt});
  });
}

wf_status wf_terrain_unlink(wf_terrain* terrain, uint32_t id) {
  return guard([&] { WF_GIVEN(terrain).it.unlink(id); });
}
