// `warfield check`: every stage on every back end, instruction set and thread count must give the same bits.
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "check_stages.hpp"
#include "command.hpp"
#include "warfield/battle.hpp"
#include "warfield/columns.hpp"
#include "warfield/flow.hpp"
#include "warfield/maps.hpp"
#include "warfield/paths.hpp"

namespace wf::cli {
namespace {

constexpr Size kBattleSize{53, 37};
constexpr std::uint64_t kSeed = 1;
constexpr int kUnits = 500;
constexpr int kTicks = 60;

/// Packs each kind of record from columns of several types and strides.
Stage packing_of(const Device& device) {
  constexpr std::size_t kRows = 301;
  std::vector<std::int64_t> pairs;
  std::vector<double> doubles;
  std::vector<std::uint16_t> halves;
  for (std::size_t row = 0; row < kRows; ++row) {
    const Cell cell = scattered(static_cast<int>(row));
    pairs.insert(pairs.end(), {cell.x, -cell.y});
    doubles.push_back(cell.x * 1000 - cell.y);
    // These are the bits of whole numbers: from 1024 up as a float16, and from 128 up as a bfloat16.
    halves.insert(halves.end(), {static_cast<std::uint16_t>(0x6400 + row), static_cast<std::uint16_t>(0x4300 + row)});
  }
  DeviceArray<std::int64_t> device_pairs(device);
  DeviceArray<double> device_doubles(device);
  DeviceArray<std::uint16_t> device_halves(device);
  device_pairs.assign(pairs);
  device_doubles.assign(doubles);
  device_halves.assign(halves);

  const std::int64_t* const xy = device_pairs.span().data();
  const std::uint16_t* const half = device_halves.span().data();
  DeviceArray<Source> sources(device);
  pack({.cell = {{xy, NumberType::int64, 2}, {xy + 1, NumberType::int64, 2}},
        .strength = {device_doubles.span().data() + kRows - 1, NumberType::float64, -1},
        .reach = {half, NumberType::float16, 2},
        .hold = {half + 1, NumberType::bfloat16, 2},
        .spread = {.constant = 1},
        .falloff = {xy, NumberType::uint8, 3}},
       kRows, sources);
  Stage stage{"packing", {}};
  for (const Source& it : sources.read()) {
    stage.numbers.insert(stage.numbers.end(), {it.cell.x, it.cell.y, it.strength, it.reach, it.hold,
                                               static_cast<int>(it.spread), static_cast<int>(it.falloff)});
  }

  const DeviceColumn x{xy, NumberType::int64, 2};
  const DeviceColumn y{xy + 1, NumberType::int64, 2};
  DeviceArray<Cell> cells(device);
  DeviceArray<Goal> goals(device);
  DeviceArray<Agent> agents(device);
  DeviceArray<std::uint8_t> bytes(device);
  pack(CellColumns{x, y}, kRows, cells);
  pack(GoalColumns{{y, x}, x}, kRows, goals);
  pack(AgentColumns{.x = x, .y = {half, NumberType::float16, 2}, .team = x}, kRows, agents);
  pack(x, kRows, bytes);
  for (const Cell it : cells.read()) stage.add(std::array{it.x, it.y});
  for (const Goal& it : goals.read()) stage.add(std::array{it.cell.x, it.cell.y, static_cast<int>(it.start)});
  for (const Agent& it : agents.read())
    stage.numbers.insert(stage.numbers.end(), {std::bit_cast<std::int64_t>(it.position), it.team});
  stage.add(bytes.read());
  return stage;
}

Stage paths_of(const CostMap& costs) {
  std::vector<PathQuery> queries(32);
  for (int index = 0; index < std::ssize(queries); ++index) queries[index] = {scattered(index), scattered(index + 100)};
  Stage stage{"paths", {}};
  for (const Path& path : PathFinder(costs.snapshot()).find(queries)) {
    stage.numbers.insert(stage.numbers.end(), {static_cast<std::int64_t>(path.status), path.cost});
    for (const Cell cell : path.cells) stage.numbers.insert(stage.numbers.end(), {cell.x, cell.y});
  }
  return stage;
}

/// What a viewer or a bot reads of a battle.
Stage inspection_of(const Battle& battle) {
  Stage stage{"a battle's queries"};
  // An area of fewer cells than there are units is read cell by cell.
  const Cell corner = battle.units().front().cell;
  const Size size{std::min(8, kBattleSize.width - corner.x), std::min(8, kBattleSize.height - corner.y)};
  for (const AnimatedUnit& it : battle.animated_units({corner, size}))
    stage.add(std::array{it.unit.cell.x, it.unit.cell.y, it.from.x, it.from.y, it.ticks_since_blow});
  const UnitId unit = battle.units().front().id;
  const Intention intention = battle.intention(unit);
  const Cell step = intention.step.value_or(Cell{-1, -1});
  stage.numbers.insert(stage.numbers.end(), {step.x, step.y, intention.target.value_or(kNoUnit)});
  const Grid<CellPotential> potential = battle.potential(unit);
  for (const CellPotential& it : potential.values())
    stage.add(std::array{std::bit_cast<std::int32_t>(it.total()), it.reachable ? 1 : 0});
  InfluenceMap seen(battle.terrain());
  battle.spread_sight(0, 4, seen);
  stage.add(seen.read().values());
  return stage;
}

/// A group that has come to rest is disbanded.
Stage group_order_of(const Device& device) {
  constexpr std::string_view kScenario = R"(
map.plain = [30, 5]
factions = [
  { name = "red", control = "player", armies = [{ kind = "infantry", count = 3, area = [0, 0, 1, 3] }] },
  { name = "blue", control = "player", armies = [{ kind = "infantry", count = 1, area = [29, 0, 1, 1] }] },
])";
  Battle battle(device, parse_scenario(kScenario, "the battle with a group"));
  Stage stage{"a group's order", {battle.order({0, MoveGroup{.units = {0, 1, 2}, .to = Cell{2, 1}}}) ? 1 : 0}};
  battle.run(50);
  stage.numbers.push_back(static_cast<std::int64_t>(battle.hash()));
  return stage;
}

/// Most units are far from the front, where infantry fell turrets of a long reach.
Stage front_of(const Device& device) {
  constexpr std::string_view kScenario = R"(
map.plain = [331, 21]
kinds.turret = { health = 10, influence = { reach = 40 } }

[[factions]]
name = "red"
armies = [{ kind = "turret", count = 3, area = [158, 4, 3, 12] }, { kind = "infantry", count = 140, area = [0, 0, 7, 21] }]

[[factions]]
name = "blue"
armies = [{ kind = "infantry", count = 15, area = [162, 3, 1, 15] }, { kind = "infantry", count = 140, area = [320, 0, 7, 21] }]
)";
  Battle battle(device, parse_scenario(kScenario, "the battle with a front"));
  battle.run(7);
  Stage stage = stage_of("battle with a front", battle.influence(0).read());
  stage.numbers.push_back(static_cast<std::int64_t>(battle.hash()));
  return stage;
}

std::vector<Stage> run_stages(const Device& device, const Grid<Cost>& map, const Scenario& scenario) {
  const Terrain terrain(device, map);
  InfluenceMap walk(terrain);
  InfluenceMap disc(terrain);
  InfluenceMap square(terrain);
  walk.spread(sources_of(Spread::walk));
  disc.spread(sources_of(Spread::disc));
  square.spread(sources_of(Spread::square));

  PotentialField potential(terrain);
  potential.blend({{walk, 1.5, 60}, {disc, -0.3}, {square, 2, 25}});
  CostMap costs(terrain);
  costs.blend({{potential, 0.25}, {disc, 0.1}});

  std::vector<Goal> goals;
  for (int index = 1; index <= 4; ++index) goals.push_back({scattered(index), static_cast<Distance>(index) * 3000});
  FlowField flow(terrain);
  flow.solve(costs, goals);

  Battle battle(device, scenario);
  battle.run(kTicks);

  std::vector<Stage> stages{stage_of("walk influence", walk.read()),
                            stage_of("disc influence", disc.read()),
                            stage_of("square influence", square.read()),
                            stage_of("potential", potential.read()),
                            stage_of("costs", costs.read()),
                            stage_of("distances", flow.distances()),
                            stage_of("directions", flow.directions()),
                            steering_of("steering", flow),
                            packing_of(device),
                            paths_of(costs),
                            {"battle", {static_cast<std::int64_t>(battle.hash())}},
                            inspection_of(battle),
                            group_order_of(device),
                            front_of(device)};
  std::ranges::move(layer_stages(device, map), std::back_inserter(stages));
  std::ranges::move(world_stages(device, map), std::back_inserter(stages));
  std::ranges::move(crowd_stages(device, map), std::back_inserter(stages));
  std::ranges::move(sight_stages(device, generate_landscape(kFieldSize, kSeed)), std::back_inserter(stages));
  std::ranges::move(regiment_stages(device), std::back_inserter(stages));
  std::ranges::move(command_stages(device), std::back_inserter(stages));
  return stages;
}

/// The CPU with each instruction set, on one thread and on several, and then the GPU.
std::vector<Device> devices_for(const DeviceChoice& choice, Report& report) {
  std::vector<Device> devices;
  for (const std::string& simd : Device::simd_targets()) {
    for (const int threads : {1, std::max(2, choice.options().threads)}) {
      devices.push_back(Device::cpu({.threads = threads, .simd = simd}));
    }
  }
  if (choice.backend() == Backend::cpu) return devices;
  const CudaProbe cuda = probe_cuda(choice.options());
  if (cuda.device) {
    devices.push_back(*cuda.device);
  } else {
    report.say("cuda is left out: " + cuda.obstacle);
  }
  return devices;
}

std::string label_of(const Device& device) {
  return fmt::format("{} ({})", to_string(device.backend()), device.name());
}

class CheckCommand final : public Command {
 public:
  Status run(DeviceChoice& choice, Report& report) override {
    choice.open();  // A back end that was asked for by name may not be left out.
    const std::vector<Device> devices = devices_for(choice, report);
    const Grid<Cost> map = generate_map(kFieldSize, kSeed);
    const Scenario scenario = skirmish(generate_map(kBattleSize, kSeed), kUnits, kSeed);

    const std::vector<Stage> expected = run_stages(devices.front(), map, scenario);
    std::vector<std::string> labels{label_of(devices.front())};
    report.say(labels.front() + ": the reference");
    std::size_t mismatched = 0;
    for (const Device& device : std::span(devices).subspan(1)) {
      const std::vector<Stage> stages = run_stages(device, map, scenario);
      std::vector<std::string> wrong;
      for (std::size_t index = 0; index < stages.size(); ++index) {
        if (stages[index].numbers != expected[index].numbers) wrong.push_back(stages[index].name);
      }
      mismatched += wrong.size();
      labels.push_back(label_of(device));
      report.say(labels.back() +
                 (wrong.empty() ? ": the same" : fmt::format(": DIFFERS in {}", fmt::join(wrong, ", "))));
    }

    const std::size_t compared = expected.size() * (devices.size() - 1);
    report.set("compared", compared);
    report.set("mismatched", mismatched);
    report.set("devices", labels);
    report.say(fmt::format("{} results compared, {} mismatched", compared, mismatched));
    return mismatched == 0 ? Status::done : Status::no;
  }
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace wf::cli
