// On the CPU the battles are dealt into lanes. Each lane has a device of its own, so the lanes run side by side, and
// since all those devices share the host's memory, each writes straight into the caller's arrays.
#include "warfield/environment.hpp"

#include <fmt/core.h>

#include <cmath>

#include "host/battle/command/actions.hpp"
#include "host/battle/command/observe.hpp"
#include "host/battle/command/scatter.hpp"
#include "host/battle/scenario/check.hpp"
#include "host/battle/scenario/value_checker.hpp"
#include "host/battle/teams.hpp"

namespace wf {
namespace detail {
namespace {

constexpr int kMaxBattles = 65536;
constexpr int kMaxTicksPerStep = 1000;
constexpr int kMaxReward = 10000;
constexpr std::size_t kStepArrays = 6;
/// More lanes than threads even out battles of unequal cost.
constexpr int kLanesPerThread = 4;

kernels::FixedRewards fixed_rewards_of(const Rewards& rewards) {
  const auto fixed = [](const char* name, double reward) -> std::int64_t {
    ValueChecker{"rewards"}.within(name, reward, -kMaxReward, kMaxReward);
    return std::llround(reward * kernels::kRewardUnit);
  };
  return {fixed("damage_dealt", rewards.damage_dealt),
          fixed("damage_taken", rewards.damage_taken),
          fixed("kill", rewards.kill),
          fixed("death", rewards.death),
          fixed("step", rewards.step),
          fixed("win", rewards.win),
          fixed("loss", rewards.loss)};
}

EnvironmentOptions checked_options(EnvironmentOptions options, const Scenario& scenario) {
  check_scenario(scenario);
  check_range("the number of battles", options.battles, 1, kMaxBattles);
  check_range("max_ticks", options.max_ticks, 0, INT32_MAX);
  check_range("ticks_per_step", options.ticks_per_step, 1, kMaxTicksPerStep);
  check_range("scatter", options.scatter, 0, UINT8_MAX);
  check_window(options.window);
  for (const int faction : options.factions) checked_faction(faction, scenario);

  const auto is_player = [](const Faction& faction) { return faction.control == Control::player; };
  const bool has_players = std::ranges::any_of(scenario.factions, is_player);
  const std::vector<int> named = std::exchange(options.factions, {});
  for (int faction = 0; faction < std::ssize(scenario.factions); ++faction) {
    const bool by_default = !has_players || is_player(scenario.factions[faction]);
    if (named.empty() ? by_default : std::ranges::count(named, faction) > 0) options.factions.push_back(faction);
  }
  return options;
}

/// The agents' factions get no general, raid or summons. They become players, which spares the battle their flow
/// fields, unless the agents are to see those.
Scenario with_agents(Scenario scenario, const EnvironmentOptions& options) {
  const bool sees_flow = std::ranges::count(options.window.channels, Channel::flow) > 0;
  for (const int index : options.factions) {
    Faction& faction = scenario.factions[index];
    faction.control = sees_flow ? Control::ai : Control::player;
    faction.general = false;
    faction.raiders = 0;
    faction.budget = {};
  }
  return scenario;
}

std::vector<Device> lanes_of(const Device& device, int battles) {
  if (device.backend() != Backend::cpu || device.threads() == 1 || battles == 1) return {device};
  const DeviceOptions options{.threads = std::max(device.threads() / battles, 1), .simd = device.simd()};
  std::vector<Device> lanes;
  while (std::ssize(lanes) < std::min(battles, kLanesPerThread * device.threads()))
    lanes.push_back(Device::cpu(options));
  return lanes;
}

/// A battle's part of an array that has `each` elements for every battle, or null if the array is left out.
template <class T>
T* part_of(DeviceSpan<T> array, int battle, std::size_t each) {
  return array.size() > 0 ? array.data() + battle * each : nullptr;
}

}  // namespace

class EnvironmentState {
  std::shared_ptr<DeviceState> device_;

 public:
  const EnvironmentOptions options;
  std::vector<std::optional<Battle>> battles;  ///< All are there once it is made.
  std::vector<Episode> episodes;
  std::vector<UnitId> agents;
  std::vector<int> agent_factions;

  EnvironmentState(const Device& device, const Scenario& scenario, const EnvironmentOptions& given)
      : device_(Access::state(device)),
        options(checked_options(given, scenario)),
        battles(options.battles),
        episodes(options.battles),
        scenario_(with_agents(scenario, options)),
        rewards_(fixed_rewards_of(options.rewards)),
        lanes_(lanes_of(device, options.battles)) {
    while (staging_.size() < kStepArrays) staging_.emplace_back(device_->backend());
    start(0, scenario.seed);
    list_agents();
    for_each_battle([&](int battle) { start(battle, scenario.seed + battle); });
  }

  [[nodiscard]] DeviceState& device() const { return *device_; }
  [[nodiscard]] std::size_t all_agents() const { return agents.size() * battles.size(); }

  template <class Arrays>
  void check(const Arrays& out) const {
    const auto check_array = [this](const char* name, std::size_t room, std::size_t each) {
      if (room > 0) check_room_for(name, room, all_agents() * each);
    };
    check_array("windows", out.windows.size(), options.window.bytes());
    check_array("masks", out.masks.size(), kUnitActions);
    check_array("details", out.details.size(), 1);
    check_array("rewards", out.rewards.size(), 1);
    check_array("terminated", out.terminated.size(), 1);
    check_array("truncated", out.truncated.size(), 1);
  }

  void reset(std::optional<std::uint64_t> seed, const DeviceStepArrays& out) {
    const bool shown = std::exchange(shown_, true);
    for_each_battle([&](int battle) {
      if (seed || shown) start(battle, seed ? *seed + battle : next_seed(battle));
      report(battle, {}, out);
    });
  }

  void step(std::span<const UnitAction> actions, const DeviceStepArrays& out) {
    check_one_each(actions.size(), "actions", all_agents());
    check_actions(*device_, actions);
    shown_ = true;
    for_each_battle([&](int battle) {
      const bool was_over = episodes[battle].over;
      was_over ? start(battle, next_seed(battle)) : advance(battle, actions.data() + battle * agents.size());
      report(battle, was_over ? kernels::FixedRewards{} : rewards_, out);
    });
  }

  /// Calls `work(arrays in device memory)`, and leaves what it wrote in `out`.
  template <class Work>
  void through_device(const StepArrays& out, const Work& work) {
    DeviceStepArrays arrays;
    const auto stage = [](kernels::Readback& readback, auto on_host, auto& on_device, const auto& then) {
      readback(on_host, [&](auto* elements) {
        on_device = DeviceSpan(elements, on_host.size());
        then();
      });
    };
    stage(staging_[0], out.windows, arrays.windows, [&] {
      stage(staging_[1], out.masks, arrays.masks, [&] {
        stage(staging_[2], out.details, arrays.details, [&] {
          stage(staging_[3], out.rewards, arrays.rewards, [&] {
            stage(staging_[4], out.terminated, arrays.terminated,
                  [&] { stage(staging_[5], out.truncated, arrays.truncated, [&] { work(arrays); }); });
          });
        });
      });
    });
  }

 private:
  // A lane has a run of battles, so that two threads seldom write to one cache line.
  [[nodiscard]] std::size_t lane_of(int battle) const { return battle * lanes_.size() / battles.size(); }
  [[nodiscard]] int first_in(std::size_t lane) const {
    return static_cast<int>((lane * battles.size() + lanes_.size() - 1) / lanes_.size());
  }
  [[nodiscard]] std::uint64_t next_seed(int battle) const { return kernels::hash_with(episodes[battle].seed, 0); }

  template <class Work>
  void for_each_battle(const Work& work) {
    device_->workers.for_each(lanes_.size(), [&](std::size_t lane, int /*worker*/) {
      const Turn turn = Access::state(lanes_[lane])->take_turn();
      for (int battle = first_in(lane); battle < first_in(lane + 1); ++battle) work(battle);
    });
  }

  [[nodiscard]] BattleState& state_of(int battle) const {
    std::ignore = battles[battle]->tick();  // It throws if an earlier failure has cut the battle short.
    return *Access::state(*battles[battle]);
  }

  [[nodiscard]] kernels::AgentAccount* accounts_of(int battle) const {
    return accounts_.data() + battle * agents.size();
  }

  void list_agents() {
    std::vector<std::uint32_t> agents_by_id;
    for (const Unit& unit : battles.front()->units()) {
      const bool is_agent = std::ranges::count(options.factions, unit.faction) > 0;
      agents_by_id.push_back(is_agent ? static_cast<std::uint32_t>(agents.size()) : kernels::kNoAgent);
      if (!is_agent) continue;
      agents.push_back(unit.id);
      agent_factions.push_back(unit.faction);
    }
    if (agents.empty()) throw Error("the agents' factions start with no units");
    check_count(all_agents(), "agents in all the battles");
    ids_.assign(agents);
    factions_.assign(agent_factions);
    agents_by_id_.assign(agents_by_id);
    accounts_.resize(all_agents());
  }

  void start(int battle, std::uint64_t seed) {
    Scenario scenario = scenario_;
    scenario.seed = seed;
    scatter_armies(scenario, options.scatter);
    const Device& lane = lanes_[lane_of(battle)];
    battles[battle] = Battle(lane, scenario);
    if (options.record) battles[battle]->record();
    episodes[battle] = {seed};
    Access::state(lane)->backend().fill(accounts_of(battle), 0, agents.size() * sizeof(kernels::AgentAccount));
  }

  [[nodiscard]] bool time_is_up(const BattleState& state) const {
    return options.max_ticks > 0 && state.tick >= options.max_ticks;
  }

  void advance(int battle, const UnitAction* actions) {
    BattleState& state = state_of(battle);
    for (int tick = 0; tick < options.ticks_per_step && !battles[battle]->decided() && !time_is_up(state); ++tick) {
      store_actions(state, UnitRows(state, ids_.span()), actions, true);
      battles[battle]->run();
      const std::span<const Blow> blows = state.units.blows();
      state.device().backend().for_each(blows.size(),
                                        kernels::RewardBlows{state.units.states(), state.units.id_index(), blows.data(),
                                                             agents_by_id_.span(), rewards_, accounts_of(battle)});
    }
  }

  void report(int battle, const kernels::FixedRewards& rewards, const DeviceStepArrays& out) {
    const BattleState& state = state_of(battle);
    const std::size_t count = agents.size();
    const UnitRows rows(state, ids_.span());
    if (auto* windows = part_of(out.windows, battle, count * options.window.bytes())) {
      write_windows(rows, scene_of(state, options.window.channels, rows.factions(), options.window.radius),
                    options.window.radius, windows);
    }
    if (auto* masks = part_of(out.masks, battle, count * kUnitActions)) rows.write_masks(masks);
    if (auto* details = part_of(out.details, battle, count)) rows.write_details(details);

    const auto [ending, winner] = state.victory.data();
    const bool decided = ending != Ending::none;
    state.device().backend().for_each(
        count, kernels::SettleStep{rows.slots(), factions_.data(), rewards, winner ? team_of(scenario_, *winner) : 0,
                                   decided, time_is_up(state), accounts_of(battle), part_of(out.rewards, battle, count),
                                   part_of(out.terminated, battle, count), part_of(out.truncated, battle, count)});
    episodes[battle] = {episodes[battle].seed, state.tick, decided || time_is_up(state) || rows.factions() == 0,
                        winner.value_or(-1), decided};
  }

  Scenario scenario_;
  kernels::FixedRewards rewards_;
  std::vector<Device> lanes_;
  bool shown_ = false;  ///< Whether any call has shown the first episodes.
  Buffer<UnitId> ids_{device_->backend()};
  Buffer<int> factions_{device_->backend()};
  Buffer<std::uint32_t> agents_by_id_{device_->backend()};
  Buffer<kernels::AgentAccount> accounts_{device_->backend()};  ///< By battle, then agent.
  std::vector<kernels::Readback> staging_;
};

}  // namespace detail

Environment::Environment(const Device& device, const Scenario& scenario, const EnvironmentOptions& options) {
  const detail::Turn turn = detail::Access::state(device)->take_turn();
  state_ = std::make_shared<detail::EnvironmentState>(device, scenario, options);
}

const EnvironmentOptions& Environment::options() const { return state_->options; }
std::span<const UnitId> Environment::agents() const { return state_->agents; }
std::span<const int> Environment::agent_factions() const { return state_->agent_factions; }

void Environment::reset(std::optional<std::uint64_t> seed, const DeviceStepArrays& out) {
  const detail::Turn turn = state_->device().take_turn();
  state_->check(out);
  state_->reset(seed, out);
  state_->device().backend().synchronize();
}

void Environment::reset(std::optional<std::uint64_t> seed, const StepArrays& out) {
  const detail::Turn turn = state_->device().take_turn();
  state_->check(out);
  state_->through_device(out, [&](const DeviceStepArrays& arrays) { state_->reset(seed, arrays); });
}

void Environment::step(DeviceSpan<const UnitAction> actions, const DeviceStepArrays& out) {
  const detail::Turn turn = state_->device().take_turn();
  state_->check(out);
  state_->step(detail::span_of(actions), out);
  state_->device().backend().synchronize();
}

void Environment::step(std::span<const UnitAction> actions, const StepArrays& out) {
  const detail::Turn turn = state_->device().take_turn();
  state_->check(out);
  state_->through_device(
      out, [&](const DeviceStepArrays& arrays) { state_->step(state_->device().scratch.actions(actions), arrays); });
}

std::vector<Episode> Environment::episodes() const {
  const detail::Turn turn = state_->device().take_turn();
  return state_->episodes;
}

const Battle& Environment::battle(int index) const {
  detail::check_range("the battle", index, 0, state_->options.battles - 1);
  return *state_->battles[index];
}

}  // namespace wf
