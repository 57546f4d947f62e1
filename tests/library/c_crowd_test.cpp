// C's crowds, with their arrays on the host and on the device, against the C++ class on the CPU.
#include "c_api.hpp"
#include "devices.hpp"

namespace wf::test::c_api {
namespace {

/// Two teams on the road. Every fifth agent flies.
std::vector<Agent> travellers() {
  std::vector<Agent> agents(24);
  for (int i = 0; Agent & agent : agents) {
    agent = {{5.5F + static_cast<float>(i), 20.5F + static_cast<float>(i % 2)},
             0.3F,
             0.25F,
             0.125F,
             {0.0625F, -0.125F},
             static_cast<uint8_t>(i % 3),
             static_cast<uint8_t>(i % 2),
             i % 5 == 0};
    ++i;
  }
  return agents;
}

uint64_t hash_of(const std::shared_ptr<wf_crowd>& crowd) {
  uint64_t hash = 0;
  ok(wf_crowd_hash(crowd.get(), &hash));
  return hash;
}

class CCrowd : public CApi {
 protected:
  CCrowd() {
    const wf_goal goal{in_c(kTo), 0};
    flow.solve(costs, kTo);
    ok(wf_flow_solve(c_flow.get(), c_costs.get(), &goal, 1));
    crowd.add(agents);
    ok(wf_crowd_add(c_crowd.get(), reinterpret_cast<const wf_agent*>(agents.data()), agents.size(), ids.data()));
  }

  std::vector<Agent> agents = travellers();
  std::vector<uint32_t> ids = std::vector<uint32_t>(agents.size());
  FlowField flow{terrain};
  CrowdSimulator crowd{costs};
  std::shared_ptr<wf_flow> c_flow = made(wf_flow_destroy, wf_flow_create, c_terrain.get());
  std::shared_ptr<wf_crowd> c_crowd = made(wf_crowd_destroy, wf_crowd_create, c_costs.get(), nullptr);
};

TEST_F(CCrowd, AFilterSelectsByEachMemberThatItHas) {
  crowd.hold({1, 2, 3});
  ok(wf_crowd_hold(c_crowd.get(), ids.data(), 3));
  const std::pair<wf_agent_filter, AgentFilter> filters[] = {
      {{false, 9, false, 9, false, true, {}}, {}},
      {{true, 0, false, 0, false, false, {}}, {.team = 0}},
      {{false, 0, true, WF_AGENT_IDLE, false, false, {}}, {.status = AgentStatus::idle}},
      {{true, 1, true, WF_AGENT_HOLDING, true, false, {}}, {1, AgentStatus::holding, false}},
      {{false, 0, false, 0, true, true, {}}, {.flying = true}}};
  for (const auto& [c_filter, filter] : filters) {
    size_t count = 0;
    ok(wf_crowd_ids(c_crowd.get(), &c_filter, nullptr, 0, &count));
    std::vector<uint32_t> found(count);
    EXPECT_EQ(wf_crowd_ids(c_crowd.get(), &c_filter, ids.data(), count - 1, &count), WF_NO_ROOM);
    ok(wf_crowd_ids(c_crowd.get(), &c_filter, found.data(), count, &count));
    EXPECT_EQ(found, crowd.ids(filter));
  }
}

TEST_F(CCrowd, TheOptionsZerosAreTheDefaults) {
  const std::pair<wf_crowd_options, CrowdOptions> options[] = {
      {{}, {}}, {{WF_NO_SQUEEZES, true, {}}, {0, false}}, {{7, false, {}}, {7, true}}};
  for (const auto& [c_options, expected] : options) {
    const auto empty = made(wf_crowd_destroy, wf_crowd_create, c_costs.get(), &c_options);
    std::string bytes(1000, 0);
    size_t count = 0;
    ok(wf_crowd_save_bytes(empty.get(), bytes.data(), bytes.size(), &count));
    EXPECT_EQ(bytes.substr(0, count), CrowdSimulator(costs, expected).save());
  }
  expect_reserved_is_checked<wf_crowd_options>("wf_crowd_options", [&](const wf_crowd_options* asked) {
    wf_crowd* other = nullptr;
    const wf_status status = wf_crowd_create(c_costs.get(), asked, &other);
    wf_crowd_destroy(other);
    return status;
  });
  expect_reserved_is_checked<wf_agent_filter>("wf_agent_filter", [&](const wf_agent_filter* asked) {
    size_t count = 0;
    return wf_crowd_ids(c_crowd.get(), asked, nullptr, 0, &count);
  });
}

TEST_F(CCrowd, ASaveGoesOnWithTheFieldsThatTheCrowdKeptAlive) {
  crowd.follow(ids, flow);
  ok(wf_crowd_follow(c_crowd.get(), ids.data(), ids.size(), c_flow.get()));
  c_flow.reset();
  ok(wf_crowd_step(c_crowd.get(), 3));

  size_t count = 0;
  ok(wf_crowd_save_bytes(c_crowd.get(), nullptr, 0, &count));
  std::string bytes(count, 0);
  ok(wf_crowd_save_bytes(c_crowd.get(), bytes.data(), count, &count));
  wf_flow* field = nullptr;
  EXPECT_EQ(wf_crowd_fields(c_crowd.get(), &field, 0, &count), WF_NO_ROOM);
  ok(wf_crowd_fields(c_crowd.get(), &field, count, &count));
  c_flow = {field, wf_flow_destroy};
  EXPECT_EQ(wf_flow_repair(field), WF_BAD_INPUT);

  wf_crowd* refused = nullptr;
  EXPECT_EQ(wf_crowd_restore(c_costs.get(), bytes.data(), bytes.size(), nullptr, 0, &refused), WF_BAD_INPUT);
  c_crowd = made(wf_crowd_destroy, wf_crowd_restore, c_costs.get(), bytes.data(), bytes.size(), &field, 1);
  ok(wf_crowd_step(c_crowd.get(), 4));
  crowd.step(7);
  uint64_t steps = 0;
  ok(wf_crowd_steps(c_crowd.get(), &steps));
  ok(wf_crowd_size(c_crowd.get(), &count));
  EXPECT_EQ(std::tuple(hash_of(c_crowd), steps, count), std::tuple(crowd.hash(), 7, agents.size()));
}

TEST_F(CCrowd, WithinTellsTheRoomThatItNeeds) {
  const wf_vec2 point{10, 21};
  uint32_t starts[2] = {};
  EXPECT_EQ(wf_crowd_within(c_crowd.get(), &point, 1, 3, nullptr, starts, ids.data(), 1), WF_NO_ROOM);
  EXPECT_EQ(starts[1], crowd.within({Vec2{10, 21}}, 3).ids.size());
  ok(wf_crowd_within(c_crowd.get(), &point, 1, 3, nullptr, starts, nullptr, 0));
}

TEST_F(CCrowd, BadInputChangesNothing) {
  const Unreadable any;
  wf_crowd* const it = c_crowd.get();
  const wf_agent zeros{};
  const wf_linked_path no_cells{};
  const uint32_t twice[] = {2, 2};
  const auto* const misaligned = reinterpret_cast<const uint32_t*>(reinterpret_cast<const char*>(twice) + 1);
  const size_t absurd = kMaxCount + 1;
  wf_crowd* other = nullptr;
  const wf_status statuses[] = {wf_crowd_step(nullptr, 1),
                                wf_crowd_step(it, -1),
                                wf_crowd_add(it, nullptr, 1, nullptr),
                                wf_crowd_add(it, any, absurd, any),
                                wf_crowd_update(it, any, absurd, any),
                                wf_crowd_remove(it, twice, 2),
                                wf_crowd_hold_on_device(it, misaligned, 1),
                                wf_crowd_follow(it, twice, 1, nullptr),
                                wf_crowd_follow_path(it, twice, 1, nullptr),
                                wf_crowd_follow_path(it, twice, 1, &no_cells),
                                wf_crowd_go_to(it, ids.data(), 3, any, 2),
                                wf_crowd_drive(it, twice, 1, any, absurd),
                                wf_crowd_positions(it, twice, 1, nullptr),
                                wf_crowd_statuses_on_device(it, any, absurd, any),
                                wf_crowd_within(it, any, absurd, 1, nullptr, any, any, 1),
                                wf_crowd_within(it, nullptr, 0, 1, nullptr, nullptr, nullptr, 0),
                                wf_crowd_sources_on_device(it, nullptr, nullptr, any, any),
                                wf_crowd_restore(c_costs.get(), any, SIZE_MAX, nullptr, 0, &other),
                                wf_crowd_add(it, &zeros, 1, nullptr)};
  EXPECT_THAT(statuses, testing::Each(WF_BAD_INPUT));
  EXPECT_THAT(wf_message(), HasSubstr("agent 0: the radius is 0"));
  EXPECT_EQ(hash_of(c_crowd), crowd.hash());
}

/// Makes each call either with host arrays, or as its `_on_device` twin with copies in `wf_array`s.
class CCrowdMemory : public OnEachDevice {
 protected:
  void expect_same_as_cpp(bool on_device);

  template <class As, class T>
  As* given(int32_t elements, std::vector<T>& values) {
    if (!on_device_) return reinterpret_cast<As*>(values.data());
    const auto& array = arrays_.emplace_back(made(wf_array_destroy, wf_array_create, c_device_.get(), elements, 0));
    void* data = nullptr;
    size_t count = 0;
    ok(wf_array_assign(array.get(), values.data(), values.size()));
    ok(wf_array_data(array.get(), &data, &count));
    return static_cast<As*>(data);
  }

  template <class T, class As>
  std::vector<T> column(wf_status (*call)(const wf_crowd*, const uint32_t*, size_t, As*), int32_t elements,
                        const wf_crowd* crowd, std::vector<AgentId> ids) {
    std::vector<T> values(ids.size());
    const auto* const named = given<uint32_t>(WF_ARRAY_IDS, ids);
    ok(call(crowd, named, ids.size(), given<As>(elements, values)));
    if (on_device_) ok(wf_array_read(arrays_.back().get(), values.data(), values.size()));
    return values;
  }

 private:
  bool on_device_ = false;
  std::shared_ptr<wf_device> c_device_;
  std::vector<std::shared_ptr<wf_array>> arrays_;
};
WARFIELD_ON_EACH_DEVICE(CCrowdMemory);

#define WF_EITHER(call) (on_device ? call##_on_device : (call))

void CCrowdMemory::expect_same_as_cpp(bool on_device) {
  const Grid<Cost> map = map_with_a_road();
  const Terrain terrain(Device::cpu(), map);
  const CostMap costs(terrain);
  FlowField flow(terrain);
  flow.solve(costs, kTo);
  std::vector<Agent> agents = travellers();
  std::vector<Agent> changed{agents[9]};
  changed[0].position.x = 40;
  std::vector<Vec2> vectors{{2.5F, 0.25F}, {9, 15.5F}};
  CrowdSimulator crowd(costs);
  std::vector<AgentId> ids = crowd.add(agents);
  crowd.follow(ids, flow);
  crowd.follow({1, 2}, Path{PathStatus::found, 0, {{4, 20}, {3, 21}}});
  crowd.go_to({3, 4}, vectors);
  crowd.drive({5, 6}, {vectors[0]});
  crowd.stop({7});
  crowd.hold({8});
  crowd.update({9}, changed);
  crowd.remove({10});
  crowd.step(3);

  const wf_device_options options{GetParam().backend == Backend::cuda ? WF_CUDA : WF_CPU, 1, 0, {}};
  on_device_ = on_device;
  c_device_ = made(wf_device_destroy, wf_device_create, &options);
  const auto c_terrain = made(wf_terrain_destroy, wf_terrain_create, c_device_.get(),
                              wf_size{kSize.width, kSize.height}, map.values().data());
  const auto c_costs = made(wf_costs_destroy, wf_costs_create, c_terrain.get());
  const auto c_flow = made(wf_flow_destroy, wf_flow_create, c_terrain.get());
  const auto c_crowd = made(wf_crowd_destroy, wf_crowd_create, c_costs.get(), nullptr);
  wf_crowd* const it = c_crowd.get();
  const wf_goal goal{in_c(kTo), 0};
  wf_cell cells[] = {{4, 20}, {3, 21}};
  const wf_linked_path path{{cells, 2, 2, WF_FOUND, 0}, nullptr, 0, 0, {}};
  std::vector<AgentId> added(ids.size());
  const auto* const named = given<uint32_t>(WF_ARRAY_IDS, ids);
  const auto* const points = given<wf_vec2>(WF_ARRAY_VECTORS, vectors);
  ok(wf_flow_solve(c_flow.get(), c_costs.get(), &goal, 1));
  ok(WF_EITHER(wf_crowd_add)(it, given<wf_agent>(WF_ARRAY_AGENTS, agents), agents.size(), added.data()));
  ok(WF_EITHER(wf_crowd_follow)(it, named, ids.size(), c_flow.get()));
  ok(WF_EITHER(wf_crowd_follow_path)(it, named, 2, &path));
  ok(WF_EITHER(wf_crowd_go_to)(it, named + 2, 2, points, 2));
  ok(WF_EITHER(wf_crowd_drive)(it, named + 4, 2, points, 1));
  ok(WF_EITHER(wf_crowd_stop)(it, named + 6, 1));
  ok(WF_EITHER(wf_crowd_hold)(it, named + 7, 1));
  ok(WF_EITHER(wf_crowd_update)(it, named + 8, 1, given<wf_agent>(WF_ARRAY_AGENTS, changed)));
  ok(WF_EITHER(wf_crowd_remove)(it, named + 9, 1));
  ok(wf_crowd_step(it, 3));
  EXPECT_EQ(added, ids);
  EXPECT_EQ(hash_of(c_crowd), crowd.hash());

  const std::vector<AgentId> left = crowd.ids();
  EXPECT_EQ(column<Vec2>(WF_EITHER(wf_crowd_positions), WF_ARRAY_VECTORS, it, left), crowd.positions(left));
  EXPECT_EQ(column<Vec2>(WF_EITHER(wf_crowd_velocities), WF_ARRAY_VECTORS, it, left), crowd.velocities(left));
  EXPECT_EQ(column<AgentStatus>(WF_EITHER(wf_crowd_statuses), WF_ARRAY_HEADINGS, it, left), crowd.statuses(left));
  EXPECT_EQ(column<Agent>(WF_EITHER(wf_crowd_agents), WF_ARRAY_AGENTS, it, left), crowd.agents(left));

  const wf_agent_filter team{true, 1, false, 0, false, false, {}};
  const AgentLists expected = crowd.within(vectors, 9, {.team = 1});
  AgentLists found{std::vector<uint32_t>(3), std::vector<AgentId>(expected.ids.size())};
  ok(WF_EITHER(wf_crowd_within)(it, points, 2, 9, &team, found.starts.data(), found.ids.data(), found.ids.size()));
  EXPECT_THAT(found.ids, testing::AllOf(testing::Not(testing::IsEmpty()), testing::Eq(expected.ids)));
  EXPECT_EQ(found.starts, expected.starts);

  InfluenceMap presence(terrain);
  presence.spread(crowd.sources({{}, 10, 3, 1, Spread::disc}, {.team = 1}));
  const auto c_presence = made(wf_layer_destroy, wf_influence_create, c_terrain.get());
  const wf_source like{{}, 10, 3, 1, WF_DISC, 0};
  const wf_source* sources = nullptr;
  size_t count = 0;
  ok(wf_crowd_sources_on_device(it, &like, &team, &sources, &count));
  ok(wf_influence_spread_on_device(c_presence.get(), sources, count));
  EXPECT_EQ(read(wf_layer_read, c_presence), presence.read());
}

#undef WF_EITHER

TEST_P(CCrowdMemory, HostArraysGiveWhatCppGives) { expect_same_as_cpp(false); }
TEST_P(CCrowdMemory, DeviceArraysGiveWhatCppGives) { expect_same_as_cpp(true); }

TEST_F(CCrowd, AgentsArePackedFromColumns) {
  const wf_device_options on_cpu{WF_CPU, 1, 0, {}};
  const auto cpu = made(wf_device_destroy, wf_device_create, &on_cpu);
  const auto array = made(wf_array_destroy, wf_array_create, cpu.get(), WF_ARRAY_AGENTS, 0);
  const float xs[] = {1.5F, 2.25F};
  const wf_column columns[] = {{xs, 1, WF_NUMBER_FLOAT32, 0}, {nullptr, 0, 0, 3}, {xs, 0, WF_NUMBER_FLOAT32, 0}};
  ok(wf_array_pack(array.get(), columns, 3, 2));
  Agent packed[2];
  ok(wf_array_read(array.get(), packed, 2));
  EXPECT_THAT(packed, testing::ElementsAre(Agent{{1.5F, 3}, 1.5F, 0}, Agent{{2.25F, 3}, 1.5F, 0}));
}

}  // namespace
}  // namespace wf::test::c_api
