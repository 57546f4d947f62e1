// The stages of `warfield check` for commanding units from outside: actions, observations and an environment's steps.
#include <bit>

#include "check_stages.hpp"
#include "warfield/environment.hpp"

namespace wf::cli {
namespace {

constexpr int kCommandedSteps = 12;

constexpr std::string_view kCommandedScenario = R"(
rules = { version = 2, fog = true }
kinds.infantry = { health = 30, sight = 5 }
map = { plain = [21, 13], patches = [{ area = [10, 0, 1, 4], cost = 0 }] }
factions = [
  { name = "red", armies = [{ kind = "infantry", count = 30, area = [5, 2, 5, 9] }] },
  { name = "blue", armies = [{ kind = "infantry", count = 20, area = [11, 2, 3, 9] }, { kind = "archer", count = 6, area = [14, 3, 2, 7] }] },
])";

/// Half of them strike.
std::vector<UnitAction> mixed_actions(std::size_t count, int step) {
  std::vector<UnitAction> actions(count);
  for (std::size_t row = 0; row < count; ++row) {
    actions[row] = (row + step) % 2 == 0 ? kStrike : static_cast<UnitAction>((row * 7 + step) % kUnitActions);
  }
  return actions;
}

template <class Record>
void add_records(Stage& stage, const std::vector<Record>& records) {
  for (const Record& record : records) stage.add(std::bit_cast<std::array<int, sizeof record / sizeof(int)>>(record));
}

Stage observations_of(const Battle& battle, std::span<const UnitId> ids) {
  WindowOptions window{.radius = 3, .channels = {}};
  while (window.channels.size() < kChannelNames.size())
    window.channels.push_back(static_cast<Channel>(window.channels.size()));
  Stage stage{"observations"};
  for (const std::size_t count : {std::size_t{3}, ids.size()}) {
    std::vector<std::uint8_t> bytes(count * window.bytes());
    battle.observe(ids.first(count), window, bytes);
    stage.add(bytes);
  }
  std::vector<std::uint8_t> blocks(SampleGrid{{{}, battle.scenario().map.size()}, 4}.blocks().cells() *
                                   window.channels.size());
  battle.overview(0, {4, window.channels}, blocks);
  stage.add(blocks);
  return stage;
}

Stage environment_steps(const Device& device, const Scenario& scenario) {
  Environment environment(
      device, scenario,
      {.battles = 2, .window = {.radius = 5, .channels = {Channel::health}}, .max_ticks = 4, .scatter = 1});
  const std::size_t agents = 2 * environment.agents().size();
  std::vector<std::uint8_t> windows(agents * environment.options().window.bytes());
  std::vector<std::uint8_t> masks(agents * kUnitActions);
  std::vector<float> rewards(agents);
  std::vector<std::uint8_t> terminated(agents);
  Stage stage{"environment"};
  for (int step = 0; step < kCommandedSteps / 2; ++step) {
    environment.step(mixed_actions(agents, step),
                     {.windows = windows, .masks = masks, .rewards = rewards, .terminated = terminated});
    for (const auto* bytes : {&windows, &masks, &terminated}) stage.add(*bytes);
    add_records(stage, rewards);
  }
  return stage;
}

}  // namespace

std::vector<Stage> command_stages(const Device& device) {
  const Scenario scenario = parse_scenario(kCommandedScenario, "the commanded battle");
  Battle battle = Battle(device, scenario).clone(2);
  std::vector<UnitId> ids;
  for (const Unit& unit : battle.units()) ids.push_back(unit.id);
  Stage commanded{"commanded battle"};
  const std::vector<Cell> goals{{0, 0}, {10, 1}, {20, 12}};
  for (const OrderStatus status : battle.move_many(std::span(ids).last(3), goals))
    commanded.numbers.push_back(static_cast<int>(status));
  for (int step = 0; step < kCommandedSteps; ++step) {
    battle.act(std::span(ids).first(ids.size() - 9), mixed_actions(ids.size() - 9, step));
    battle.run();
    add_records(commanded, battle.blows());
    add_records(commanded, battle.casualties());
  }
  std::vector<UnitDetails> details(ids.size());
  battle.details(ids, details);
  add_records(commanded, details);
  return {commanded, observations_of(battle, ids), environment_steps(device, scenario)};
}

}  // namespace wf::cli
