// C's calls on device memory, against the C++ calls on host memory.
#include "c_api.hpp"
#include "devices.hpp"

namespace wf::test::c_api {
namespace {

class CDeviceMemory : public OnEachDevice {
 protected:
  void SetUp() override {
    OnEachDevice::SetUp();
    if (IsSkipped()) return;
    const wf_device_options options{GetParam().backend == Backend::cuda ? WF_CUDA : WF_CPU, 1, 0, {}};
    c_device = made(wf_device_destroy, wf_device_create, &options);
    c_terrain = made(wf_terrain_destroy, wf_terrain_create, c_device.get(), wf_size{kSize.width, kSize.height},
                     map.values().data());
  }

  template <class T>
  std::shared_ptr<wf_array> array_of(int32_t elements, const std::vector<T>& values) {
    auto array = made(wf_array_destroy, wf_array_create, c_device.get(), elements, 0);
    ok(wf_array_assign(array.get(), values.data(), values.size()));
    return array;
  }

  template <class T>
  static T* data_of(const std::shared_ptr<wf_array>& array) {
    void* data = nullptr;
    size_t count = 0;
    ok(wf_array_data(array.get(), &data, &count));
    return static_cast<T*>(data);
  }

  /// Copies a grid from where `call` says that it lies.
  template <class T, class Handle>
  Grid<T> in_place(wf_status (*call)(const Handle*, wf_device_grid*), const std::shared_ptr<Handle>& handle) {
    wf_device_grid grid{};
    ok(call(handle.get(), &grid));
    ok(wf_device_synchronize(c_device.get()));
    Grid<T> values({grid.size.width, grid.size.height});
    DeviceArray<T> copy(device());
    copy.assign_on_device({static_cast<const T*>(grid.data), values.size(), grid.pitch});
    copy.read(values.values());
    return values;
  }

  Grid<Cost> map = map_with_a_road();
  std::shared_ptr<wf_device> c_device;
  std::shared_ptr<wf_terrain> c_terrain;
};
WARFIELD_ON_EACH_DEVICE(CDeviceMemory);

TEST_P(CDeviceMemory, AFrameNeverLeavesTheDevice) {
  const Terrain terrain(Device::cpu(), map);
  InfluenceMap threat(terrain);
  CostMap costs(terrain);
  FlowField flow(terrain);
  threat.spread({{{30, 20}, 40, 9, 2, Spread::disc}});
  costs.blend({{threat, 0.5}});
  flow.solve(costs, kTo);

  const auto c_threat = made(wf_layer_destroy, wf_influence_create, c_terrain.get());
  const auto c_costs = made(wf_costs_destroy, wf_costs_create, c_terrain.get());
  const auto c_flow = made(wf_flow_destroy, wf_flow_create, c_terrain.get());
  const auto c_batched = made(wf_flow_destroy, wf_flow_create, c_terrain.get());
  const auto sources = array_of<wf_source>(WF_ARRAY_SOURCES, {{{30, 20}, 40, 9, 2, WF_DISC, 0}});
  const auto goals = array_of<wf_goal>(WF_ARRAY_GOALS, {{in_c(kTo), 0}});
  const auto positions = array_of<wf_cell>(WF_ARRAY_CELLS, {in_c(kFrom), in_c(kTo)});
  const auto headings = made(wf_array_destroy, wf_array_create, c_device.get(), WF_ARRAY_HEADINGS, 1);
  const wf_term term{c_threat.get(), 0.5, 0};
  const wf_field_request request{c_batched.get(), c_costs.get(), data_of<wf_goal>(goals), 1};
  ok(wf_array_resize(headings.get(), 2));
  ok(wf_influence_spread_on_device(c_threat.get(), data_of<wf_source>(sources), 1));
  ok(wf_costs_blend(c_costs.get(), &term, 1));
  ok(wf_flow_solve_on_device(c_flow.get(), c_costs.get(), data_of<wf_goal>(goals), 1));
  ok(wf_solve_fields_on_device(&request, 1));
  ok(wf_flow_steer_on_device(c_flow.get(), data_of<wf_cell>(positions), 2, data_of<uint8_t>(headings)));

  uint8_t steered[2] = {};
  EXPECT_EQ(wf_array_read(headings.get(), steered, 1), WF_NO_ROOM);
  ok(wf_array_read(headings.get(), steered, 2));
  EXPECT_THAT(steered, testing::ElementsAre(flow.directions()[kFrom], WF_ARRIVED));
  EXPECT_TRUE(same(in_place<Influence>(wf_layer_on_device, c_threat), threat.read()));
  EXPECT_TRUE(same(in_place<Cost>(wf_costs_on_device, c_costs), costs.read()));
  EXPECT_TRUE(same(in_place<Distance>(wf_flow_distances_on_device, c_batched), flow.distances()));
  EXPECT_TRUE(same(in_place<Direction>(wf_flow_directions_on_device, c_flow), flow.directions()));

  void* stream = steered;
  ok(wf_device_stream(c_device.get(), &stream));
  EXPECT_EQ(stream != nullptr, GetParam().backend == Backend::cuda);
}

TEST_P(CDeviceMemory, HeadingsOfAnAnyAngleFieldEqualThoseOfCpp) {
  const Terrain terrain(device(), map);
  FlowField flow(terrain, {.any_angle = true});
  flow.solve(CostMap(terrain), kTo);
  std::array<Vec2, 2> wanted{};
  flow.headings(std::array{Vec2{1.25F, 20.5F}, Vec2{-1, 0}}, wanted);
  const auto are_wanted = testing::ElementsAre(testing::FieldsAre(wanted[0].x, wanted[0].y), testing::FieldsAre(0, 0));

  const wf_flow_options options{true, {}};
  const wf_goal goal{in_c(kTo), 0};
  const auto c_costs = made(wf_costs_destroy, wf_costs_create, c_terrain.get());
  const auto c_flow = made(wf_flow_destroy, wf_flow_create_with, c_terrain.get(), &options);
  ok(wf_flow_solve(c_flow.get(), c_costs.get(), &goal, 1));
  EXPECT_TRUE(same(read(wf_flow_distances, c_flow), flow.distances()));
  const std::vector<wf_vec2> positions{{1.25F, 20.5F}, {-1, 0}};
  wf_vec2 headings[2] = {};
  ok(wf_flow_headings(c_flow.get(), positions.data(), 2, headings));
  EXPECT_THAT(headings, are_wanted);
  EXPECT_EQ(wf_flow_headings(c_flow.get(), Unreadable(), kMaxCount + 1, Unreadable()), WF_BAD_INPUT);

  const auto in = array_of<wf_vec2>(WF_ARRAY_VECTORS, positions);
  const auto out = array_of<wf_vec2>(WF_ARRAY_VECTORS, positions);
  ok(wf_flow_headings_on_device(c_flow.get(), data_of<wf_vec2>(in), 2, data_of<wf_vec2>(out)));
  wf_vec2 from_device[2] = {};
  ok(wf_array_read(out.get(), from_device, 2));
  EXPECT_THAT(from_device, are_wanted);
}

TEST_P(CDeviceMemory, ColumnsArePackedIntoRecords) {
  const kernels::Buffer<float> rows = upload<float>({3, 4, 50, 6, 7, 80, 9, 1.5, 0});
  device().synchronize();
  const auto column = [&](int first) { return wf_column{rows.data() + first, 3, WF_NUMBER_FLOAT32, 0}; };
  const wf_column columns[] = {column(0), column(1), column(2), {nullptr, 0, 0, 12}};
  const auto sources = made(wf_array_destroy, wf_array_create, c_device.get(), WF_ARRAY_SOURCES, 0);
  ok(wf_array_pack(sources.get(), columns, 4, 2));
  wf_source packed[2] = {};
  ok(wf_array_read(sources.get(), packed, 2));
  EXPECT_THAT(packed[1], testing::FieldsAre(testing::FieldsAre(6, 7), 80, 12, 0, WF_WALK, 0));

  EXPECT_EQ(wf_array_pack(sources.get(), columns, 4, 3), WF_BAD_INPUT);
  EXPECT_THAT(wf_message(), HasSubstr("source 2: y is 1.5"));
  const auto cells = made(wf_array_destroy, wf_array_create, c_device.get(), WF_ARRAY_CELLS, 0);
  EXPECT_EQ(wf_array_pack(cells.get(), columns, 3, 2), WF_BAD_INPUT);
  const wf_column unknown{rows.data(), 1, WF_NUMBER_FLOAT64 + 1, 0};
  EXPECT_EQ(wf_array_pack(cells.get(), &unknown, 1, 2), WF_BAD_INPUT);
}

TEST_P(CDeviceMemory, AMisalignedArrayIsRefused) {
  const auto c_threat = made(wf_layer_destroy, wf_influence_create, c_terrain.get());
  const auto bytes = made(wf_array_destroy, wf_array_create, c_device.get(), WF_ARRAY_HEADINGS, 100);
  const auto* const shifted = reinterpret_cast<const wf_source*>(data_of<uint8_t>(bytes) + 1);
  EXPECT_EQ(wf_influence_spread_on_device(c_threat.get(), shifted, 1), WF_BAD_INPUT);
  EXPECT_STREQ(wf_message(), "sources must be aligned to 4 bytes");
}

}  // namespace
}  // namespace wf::test::c_api
