// An environment's rewards. They are summed as integers, so that the order of the blows cannot show.
#pragma once

#include "kernels/rules/command/tick_log.hpp"

namespace wf::kernels {

inline constexpr double kRewardUnit = 1'000'000;
inline constexpr std::uint32_t kNoAgent = 0xFFFFFFFF;

/// `Rewards`, times `kRewardUnit`.
struct FixedRewards {
  std::int64_t damage_dealt;
  std::int64_t damage_taken;
  std::int64_t kill;
  std::int64_t death;
  std::int64_t step;
  std::int64_t win;
  std::int64_t loss;
};

/// What an environment keeps of an agent. It is all zeros when an episode starts.
struct AgentAccount {
  std::int64_t reward;  ///< Of this step.
  std::int32_t fallen;  ///< 1 if it fell in an earlier step.
};

/// An index is a blow of the last tick.
struct RewardBlows {
  const UnitState* units;
  IdIndex index;
  const Blow* blows;
  std::span<const std::uint32_t> agents_by_id;
  FixedRewards rewards;
  AgentAccount* accounts;

  WARFIELD_RULE void operator()(std::uint32_t place) const {
    const Blow blow = blows[place];
    add(blow.attacker, rewards.damage_dealt * blow.damage + (was_fatal(blow, units, index) ? rewards.kill : 0));
    add(blow.victim, rewards.damage_taken * blow.damage);
  }

 private:
  WARFIELD_RULE void add(UnitId id, std::int64_t reward) const {
    if (reward == 0 || id >= agents_by_id.size() || agents_by_id[id] == kNoAgent) return;
    atomic_add(accounts[agents_by_id[id]].reward, reward);
  }
};

/// An index is an agent. Each array of results may be null.
struct SettleStep {
  const std::uint32_t* slots;
  const int* factions;
  FixedRewards rewards;  ///< Zeros, after a reset.
  unsigned winners;      ///< A bit for each faction; none unless a team has won.
  bool decided;
  bool time_is_up;
  AgentAccount* accounts;
  float* rewards_out;
  std::uint8_t* terminated;
  std::uint8_t* truncated;

  WARFIELD_RULE void operator()(std::uint32_t agent) const {
    const bool fallen = slots[agent] == kNoSlot;
    std::int64_t reward = accounts[agent].reward;
    if (accounts[agent].fallen == 0) {
      reward += rewards.step + (fallen ? rewards.death : 0);
      if (winners != 0) reward += (winners >> factions[agent] & 1) != 0 ? rewards.win : rewards.loss;
    }
    accounts[agent] = {0, fallen ? 1 : 0};
    if (rewards_out != nullptr) rewards_out[agent] = static_cast<float>(static_cast<double>(reward) / kRewardUnit);
    if (terminated != nullptr) terminated[agent] = fallen || decided ? 1 : 0;
    if (truncated != nullptr) truncated[agent] = !fallen && !decided && time_is_up ? 1 : 0;
  }
};

}  // namespace wf::kernels
