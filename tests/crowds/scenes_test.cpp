// Plays the standard scenes to their ends, and prints the figures that docs/crowds.md gives.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "scenes/scene.hpp"

namespace wf::scenes {
namespace {

float apart(Vec2 a, Vec2 b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

CrowdPlay play_of(const CrowdScene& scene) { return {Device::cpu({.threads = 1}), scene}; }

/// Counts agent-steps.
struct Contact {
  /// An agent's overlap is its deepest with any other, in the smaller of the two radii.
  void note(const CrowdSimulator& crowd) {
    const std::vector<AgentId> ids = crowd.ids();
    const std::vector<Agent> agents = crowd.agents(ids);
    const std::vector<AgentStatus> statuses = crowd.statuses(ids);
    float largest = 0;
    for (const Agent& agent : agents) largest = std::max(largest, agent.radius);
    const AgentLists near = crowd.within(crowd.positions(ids), 2 * largest);
    index_of.resize(ids.empty() ? 0 : ids.back() + 1);
    for (std::size_t i = 0; i < ids.size(); ++i) index_of[ids[i]] = i;

    for (std::size_t i = 0; i < ids.size(); ++i) {
      ++(statuses[i] == AgentStatus::squeezing ? squeezes : others);
      if (statuses[i] == AgentStatus::squeezing) continue;
      float overlap = 0;
      for (std::uint32_t found = near.starts[i]; found < near.starts[i + 1]; ++found) {
        const Agent& other = agents[index_of[near.ids[found]]];
        const float depth = agents[i].radius + other.radius - apart(agents[i].position, other.position);
        if (near.ids[found] != ids[i]) overlap = std::max(overlap, depth / std::min(agents[i].radius, other.radius));
      }
      if (overlap > 0.25) ++overlaps;
      deepest = std::max(deepest, overlap);
    }
  }

  double squeezes = 0;
  double others = 0;
  double overlaps = 0;
  float deepest = 0;
  std::vector<std::size_t> index_of;
};

struct Bounds {
  const char* scene;
  int steps;  ///< What a plain simulator with floats takes, which pushes overlapping agents apart.
  double overlap_percent;

  friend std::ostream& operator<<(std::ostream& out, const Bounds& bounds) { return out << bounds.scene; }
};

/// Plays each seed as it is and turned, and measures contact at every `stride`th step.
void expect_to_clear(const Bounds& bounds, int seeds, int stride) {
  std::vector<int> times;
  double squeeze_percent = 0;
  double overlap_percent = 0;
  float deepest = 0;
  for (int run = 0; run < 2 * seeds; ++run) {
    const CrowdScene scene = crowd_scene(bounds.scene, run / 2 + 1);
    CrowdPlay play = play_of(run % 2 == 0 ? scene : turned(scene));
    Contact contact;
    int steps = 0;
    for (; play.crowd.size() > 0 && steps < 2 * bounds.steps; ++steps) {
      play.step();
      if (steps % stride == 0) contact.note(play.crowd);
    }
    times.push_back(steps);
    squeeze_percent = std::max(squeeze_percent, 100 * contact.squeezes / (contact.squeezes + contact.others));
    overlap_percent = std::max(overlap_percent, 100 * contact.overlaps / contact.others);
    deepest = std::max(deepest, contact.deepest);
  }
  std::ranges::sort(times);
  const double median = (times[seeds - 1] + times[seeds]) / 2.0;
  fmt::print("{}: median {} steps, worst {}; at worst {:.1f}% squeeze, {:.2f}% overlap, by up to {:.2f} radii\n",
             bounds.scene, median, times.back(), squeeze_percent, overlap_percent, deepest);
  EXPECT_LE(median, 1.1 * bounds.steps);
  EXPECT_LE(times.back(), 1.5 * bounds.steps);
  EXPECT_LE(squeeze_percent, 12);
  EXPECT_LT(overlap_percent, bounds.overlap_percent);
  EXPECT_LT(deepest, 1);
}

class SmallScene : public testing::TestWithParam<Bounds> {};
INSTANTIATE_TEST_SUITE_P(, SmallScene,
                         testing::Values(Bounds{"circle", 1754, 1}, Bounds{"counterflow", 1869, 1},
                                         Bounds{"crossing", 1668, 1}, Bounds{"door", 4368, 5},
                                         Bounds{"two-way-door", 3346, 5}));

TEST_P(SmallScene, Clears) { expect_to_clear(GetParam(), 1, 10); }
TEST_P(SmallScene, ClearsForTenSeeds) { expect_to_clear(GetParam(), 10, 1); }

void expect_to_settle(int seed) {
  const CrowdScene scene = crowd_scene("gather", seed);
  CrowdPlay play = play_of(scene);
  while (play.under_way() && play.crowd.steps() < 5000) play.step();
  ASSERT_FALSE(play.under_way());
  const std::uint64_t last_arrival = play.crowd.steps();
  const std::vector<AgentId> ids = play.crowd.ids();
  int last_move = 0;
  for (int step = 1; step <= 300; ++step) {
    const std::vector<Vec2> before = play.crowd.positions(ids);
    play.step();
    if (play.crowd.positions(ids) != before) last_move = step;
  }
  EXPECT_LE(last_move, 200);

  // They make one heap, with the goal well inside, and do not stand in each other. They came from the west.
  const Cell goal = scene.groups.front().goals.front().cell;
  float furthest = 0;
  float beyond = 0;
  for (const Vec2 position : play.crowd.positions(ids)) {
    const Vec2 offset{position.x - static_cast<float>(goal.x), position.y - static_cast<float>(goal.y)};
    furthest = std::max(furthest, apart(offset, {}));
    if (std::abs(offset.y) < 2) beyond = std::max(beyond, offset.x);
  }
  Contact contact;
  contact.note(play.crowd);
  fmt::print(
      "gather: the last arrives at step {}, and all are still {} later, {:.0f} cells before the goal and {:.0f} "
      "beyond\n",
      last_arrival, last_move, furthest, beyond);
  EXPECT_GT(beyond, 12);
  EXPECT_LT(furthest, 85);  // A disc that held them all would have a radius of 40.
  EXPECT_LT(contact.overlaps, 0.01 * contact.others);
}

TEST(Gather, AllAreStillSoonAfterTheLastArrival) { expect_to_settle(1); }

TEST(Gather, AllAreStillForTenSeeds) {
  for (int seed = 1; seed <= 10; ++seed) expect_to_settle(seed);
}

/// In a lane, those before and behind an agent mostly go its way, although both streams pass through that stretch.
TEST(Counterflow, FormsLanes) {
  // At the scene's full density the streams are mostly a jam, so half of the agents are left out at random.
  CrowdScene scene = crowd_scene("counterflow");
  std::mt19937 draws(1);
  for (AgentGroup& group : scene.groups) std::erase_if(group.agents, [&](const Agent&) { return draws() % 2 == 0; });
  CrowdPlay play = play_of(scene);
  play.crowd.step(520);
  const std::vector<Agent> agents = play.crowd.agents(play.crowd.ids());
  std::array<int, 2> in_stretch{};
  double alike = 0;
  double pairs = 0;
  for (const Agent& agent : agents) {
    if (std::abs(agent.position.x - 100) > 10) continue;
    ++in_stretch.at(agent.team);
    for (const Agent& other : agents) {
      if (&other == &agent || std::abs(other.position.y - agent.position.y) > 0.5 ||
          std::abs(other.position.x - agent.position.x) > 5)
        continue;
      ++pairs;
      if (other.team == agent.team) ++alike;
    }
  }
  EXPECT_GT(std::min(in_stretch[0], in_stretch[1]), 40);
  fmt::print("counterflow: {:.0f}% of those in line go the same way\n", 100 * alike / pairs);
  EXPECT_GT(alike / pairs, 0.8);  // A half, if they were mixed.
}

/// The block is 50 cells wide. Its shortest ways all touch the corner at (110, 80).
TEST(Corner, AGroupKeepsItsWidth) {
  CrowdPlay play = play_of(crowd_scene("corner"));
  std::vector<float> offsets;
  std::vector<bool> passed(play.crowd.size() + 1);
  while (play.crowd.size() > 0 && play.crowd.steps() < 4000) {
    play.step();
    const std::vector<AgentId> ids = play.crowd.ids();
    const std::vector<Vec2> positions = play.crowd.positions(ids);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (positions[i].y < 100 || passed[ids[i]]) continue;
      passed[ids[i]] = true;
      offsets.push_back(positions[i].x - 110);
    }
  }
  ASSERT_EQ(play.crowd.size(), 0);
  std::ranges::sort(offsets);
  const float width = offsets[offsets.size() * 9 / 10];
  fmt::print("corner: {} steps; 20 cells past the corner, nine in ten are within {:.1f} cells of the wall\n",
             play.crowd.steps(), width);
  EXPECT_GT(width, 20);
}

}  // namespace
}  // namespace wf::scenes
