// The library in its process: forks, a container's limits, and many devices one after another.
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "heap.hpp"
#include "kernels/cpu/container.hpp"
#include "samples.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

/// Whether `work` returns true in a forked child. A child that hangs is ended by its alarm.
bool holds_in_child(const std::function<bool()>& work) {
  const pid_t child = ::fork();
  if (child == 0) {
    ::alarm(60);
    ::_exit(work() ? 0 : 1);
  }
  int status = -1;
  ::waitpid(child, &status, 0);
  return status == 0;
}

TEST(Forks, AChildMayDestroyAPathServiceButNotUseIt) {
  const Terrain terrain(Device::cpu({.threads = 2}), spiral(101));
  const CostSnapshot costs = CostMap(terrain).snapshot();
  std::optional<PathService> service(std::in_place, costs, ServiceOptions{.threads = 2});
  for (int i = 0; i < 200; ++i) service->request({0, 0}, {50, 50});
  const Path path = PathFinder(costs).find({0, 0}, {50, 50});

  EXPECT_TRUE(holds_in_child([&] {
    const bool refused = refusal([&] { std::ignore = service->finish(); }).find("forked") != std::string::npos;
    service.reset();
    PathService own(costs);
    own.request({0, 0}, {50, 50});
    return refused && own.finish().at(0).path == path;
  }));
  EXPECT_EQ(service->finish().size(), 200);
}

TEST(Forks, AChildGoesOnWithADeviceOfSeveralThreads) {
  const Terrain terrain(Device::cpu({.threads = 2}), Dice(1).map({400, 400}, 10));
  const std::vector<Source> sources = Dice(2).sources(500, terrain.size(), 3, 9);
  InfluenceMap layer(terrain);
  layer.spread(sources);
  const Grid<Influence> wanted = layer.read();
  EXPECT_TRUE(holds_in_child([&] {
    layer.spread(sources);
    return layer.read() == wanted;
  }));
}

TEST(Processes, DevicesThatComeAndGoLeaveNoMemoryBehind) {
  const auto bytes_after = [](int devices) {
    for (int i = 0; i < devices; ++i) {
      const Terrain terrain(Device::cpu({.threads = 2}), Grid<Cost>({200, 200}, kOpenGround));
      const CostMap costs(terrain);
    }
    return ::mallinfo2().uordblks + heap.bytes;
  };
  const std::size_t before = bytes_after(50);
  EXPECT_LT(bytes_after(1000), before + 200'000);
}

TEST(Processes, AFailedSearchNamesItsTicketAndSparesTheOthers) {
  PathService service(CostMap(Terrain(Device::cpu(), drawn("...."))).snapshot());
  static const std::thread::id caller = std::this_thread::get_id();
  heap.spared = [] { return std::this_thread::get_id() == caller; };
  heap.to_failure = 1;
  const Ticket failing = service.request({0, 0}, {3, 0});
  const Ticket spared = service.request({0, 0}, {2, 0});
  try {
    std::ignore = service.finish();
    ADD_FAILURE() << "nothing failed";
  } catch (const SearchError& error) {
    EXPECT_EQ(error.ticket(), failing);
    EXPECT_EQ(error.cause(), Error::Cause::memory);
    EXPECT_THAT(error.what(), HasSubstr("ticket 1"));
  }
  const std::vector<PathResult> rest = service.finish();
  heap.spared = nullptr;
  ASSERT_EQ(rest.size(), 1);
  EXPECT_EQ(rest[0].ticket, spared);
}

class Containers : public WithScratch {
 protected:
  cpu::ContainerLimits limits_with(std::initializer_list<std::pair<std::string, std::string>> files) {
    for (const auto& [name, text] : files) {
      create_directories(at(name).parent_path());
      write(name, text);
    }
    return cpu::read_container_limits(folder());
  }
};

TEST_F(Containers, TheTightestGroupOfVersion2Counts) {
  EXPECT_EQ(limits_with({}).bytes, SIZE_MAX);
  const cpu::ContainerLimits limits = limits_with({{"proc/self/cgroup", "0::/pod/job\n"},
                                                   {"sys/fs/cgroup/pod/cpu.max", "150000 100000\n"},
                                                   {"sys/fs/cgroup/pod/memory.max", "max\n"},
                                                   {"sys/fs/cgroup/pod/job/cpu.max", "max 100000\n"},
                                                   {"sys/fs/cgroup/pod/job/memory.max", "4096\n"}});
  EXPECT_EQ(limits.cores, 2);
  EXPECT_EQ(limits.bytes, 4096);
}

TEST_F(Containers, AGroupOfVersion1MayBeMountedAsTheRoot) {
  const cpu::ContainerLimits limits =
      limits_with({{"proc/self/cgroup", "4:cpu,cpuacct:/docker/a\n3:memory:/docker/a\n"},
                   {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "300000\n"},
                   {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                   {"sys/fs/cgroup/memory/memory.limit_in_bytes", "8192\n"}});
  EXPECT_EQ(limits.cores, 3);
  EXPECT_EQ(limits.bytes, 8192);
}

TEST(FieldServices, AFailedRequestNamesItsTicketAndAChildMayLeave) {
  const CostMap costs(Terrain(Device::cpu(), drawn("....")));
  std::optional<FieldService> service(std::in_place, costs);
  static const std::thread::id caller = std::this_thread::get_id();
  heap.spared = [] { return std::this_thread::get_id() == caller; };
  heap.to_failure = 1;
  service->request({0, 0});
  service->request({3, 0});
  EXPECT_THAT(refusal([&] { std::ignore = service->finish(); }, Error::Cause::memory), HasSubstr("ticket 1"));
  heap.spared = nullptr;
  EXPECT_TRUE(holds_in_child([&] {
    const bool refused = refusal([&] { service->request({0, 0}); }).find("forked") != std::string::npos;
    service.reset();
    return refused;
  }));
  EXPECT_THAT(service->finish().at(0).field.distances().values(), testing::ElementsAre(420, 280, 140, 0));
}

}  // namespace
}  // namespace wf::test
