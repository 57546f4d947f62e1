// Zones in C give what they give in C++.
#include "c_api.hpp"

namespace wf::test::c_api {
namespace {

using CZones = CApi;

/// Calls `list(buffer, room, &count)` to count, and then to write.
template <class T, class List>
std::vector<T> counted_list(const List& list) {
  size_t count = 0;
  ok(list(nullptr, 0, &count));
  std::vector<T> all(count);
  ok(list(all.data(), all.size(), &count));
  if (count > 0) {
    EXPECT_EQ(list(all.data(), count - 1, &count), WF_NO_ROOM);
  }
  return all;
}

std::vector<Cell> cells_from_c(std::span<const wf_cell> cells) {
  std::vector<Cell> converted;
  for (const wf_cell cell : cells) converted.push_back({cell.x, cell.y});
  return converted;
}

TEST_F(CZones, ListWhatCppLists) {
  const Grid<Cost> caves = Dice(2).map(kSize, 30);
  terrain.edit({}, caves);
  ok(wf_terrain_edit(c_terrain.get(), {0, 0}, {kSize.width, kSize.height}, caves.values().data()));
  c_snapshot = made(wf_snapshot_destroy, wf_snapshot_create, c_costs.get());
  const wf_zone_options options{0.9, 6, 4, -1, {}};
  const auto c_zones = made(wf_zones_destroy, wf_zones_create_from_snapshot, c_snapshot.get(), &options);
  const Zones zones(costs, {0.9, 6, 4, 0});
  EXPECT_TRUE(same(read(wf_zones_labels, c_zones), zones.labels()));
  EXPECT_TRUE(same(read(wf_zones_clearance, c_zones), zones.clearance()));

  const auto chokes = counted_list<wf_choke>(std::bind_front(wf_zones_chokes, c_zones.get()));
  const auto cells = counted_list<wf_cell>(std::bind_front(wf_zones_choke_cells, c_zones.get()));
  std::vector<Choke> converted;
  for (const wf_choke& it : chokes) {
    const std::vector<Cell> ends = cells_from_c(it.ends);
    converted.push_back({{it.zones[0], it.zones[1]},
                         {ends[0], ends[1]},
                         {it.middle.x, it.middle.y},
                         it.width,
                         cells_from_c(std::span(cells).subspan(it.cells.first, it.cells.count))});
  }
  ASSERT_GT(converted.size(), 10);
  EXPECT_EQ(converted, zones.chokes());

  const auto list = counted_list<wf_zone>(std::bind_front(wf_zones_list, c_zones.get()));
  const auto neighbours = counted_list<int32_t>(std::bind_front(wf_zones_neighbours, c_zones.get()));
  const std::vector<Zone> wanted = zones.zones();
  ASSERT_EQ(list.size(), wanted.size());
  for (size_t id = 0; id < list.size(); ++id) {
    EXPECT_EQ(std::bit_cast<Cell>(list[id].centre), wanted[id].centre);
    EXPECT_EQ(std::bit_cast<Area>(list[id].bounds), wanted[id].bounds);
    EXPECT_EQ(list[id].area, wanted[id].area);
    EXPECT_THAT(wanted[id].neighbours,
                testing::ElementsAreArray(neighbours.data() + list[id].neighbours.first, list[id].neighbours.count));
  }
  EXPECT_EQ(cells_from_c(counted_list<wf_cell>(std::bind_front(wf_zones_interior, c_zones.get(), 1))),
            zones.interior(1));
}

TEST_F(CZones, AnswerQuestionsAndFollowEdits) {
  const auto c_zones = made(wf_zones_destroy, wf_zones_create, c_costs.get(), nullptr);
  for (const Area wall : {Area{{30, 0}, {1, 20}}, Area{{30, 22}, {1, 21}}}) {
    ok(wf_terrain_fill(c_terrain.get(), in_c(wall.corner), {1, wall.size.height}, WF_WALL));
    terrain.fill(wall, kWall);
  }
  const Zones zones(costs);
  uint64_t version = 0;
  ok(wf_zones_version(c_zones.get(), &version));
  EXPECT_EQ(version, 2);

  const wf_cell ends[] = {in_c(kFrom), in_c(kTo)};
  int32_t labels[2] = {};
  ok(wf_zones_at(c_zones.get(), ends, 2, labels));
  EXPECT_THAT(labels, testing::ElementsAre(zones.zone_at(kFrom), zones.zone_at(kTo)));

  std::vector<int64_t> sums(zones.zones().size());
  ok(wf_zones_strength(c_zones.get(), c_threat.get(), sums.data(), sums.size()));
  EXPECT_EQ(sums, zones.strength(threat));
  const int32_t strengths[] = {5, 7};
  ok(wf_zones_unit_strength(c_zones.get(), ends, strengths, 2, sums.data(), sums.size()));
  EXPECT_EQ(sums[labels[1]], 7);
  ok(wf_zones_unit_strength(c_zones.get(), ends, nullptr, 2, sums.data(), sums.size()));
  EXPECT_EQ(sums[labels[1]], 1);

  wf_cell road[] = {{1, 20}, {59, 20}};
  const wf_linked_path path{{road, 2, 2, WF_FOUND, 0}, nullptr, 0, 0, {}};
  const auto crossed = counted_list<int32_t>(std::bind_front(wf_zones_chokes_on, c_zones.get(), &path));
  ASSERT_EQ(crossed.size(), 1);
  EXPECT_EQ(zones.chokes().at(crossed[0]).width, 2);

  bool possible = false;
  const auto seal = [&] {
    return counted_list<wf_cell>(std::bind_front(wf_zones_seal, c_zones.get(), ends, 1, ends + 1, 1, &possible));
  };
  EXPECT_EQ(cells_from_c(seal()), zones.seal({&kFrom, 1}, {&kTo, 1}));
  EXPECT_TRUE(possible);

  wf_link link{};
  link.from = ends[0];
  link.to = ends[1];
  link.cost = 1;
  uint32_t id = 0;
  ok(wf_terrain_link(c_terrain.get(), &link, &id));
  EXPECT_TRUE(seal().empty());
  EXPECT_FALSE(possible);
  const auto links = counted_list<wf_zone_link>(std::bind_front(wf_zones_links, c_zones.get()));
  ASSERT_EQ(links.size(), 2);
  EXPECT_EQ(std::tuple(links[0].crossing.link, links[0].from, links[0].to), std::tuple(id, labels[0], labels[1]));
}

TEST_F(CZones, RefuseBadInput) {
  expect_reserved_is_checked<wf_zone_options>("wf_zone_options", [&](const wf_zone_options* options) {
    wf_zones* zones = nullptr;
    const wf_status status = wf_zones_create(c_costs.get(), options, &zones);
    wf_zones_destroy(zones);
    return status;
  });
  const auto zones = made(wf_zones_destroy, wf_zones_create, c_costs.get(), nullptr);
  int32_t label = 0;
  EXPECT_EQ(wf_zones_labels(zones.get(), &label, 1), WF_NO_ROOM);
  EXPECT_EQ(wf_zones_labels(nullptr, &label, 1), WF_BAD_INPUT);
  EXPECT_EQ(wf_zones_at(zones.get(), Unreadable(), kMaxCount + 1, &label), WF_BAD_INPUT);
}

}  // namespace
}  // namespace wf::test::c_api
