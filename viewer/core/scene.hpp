// The data that passes between the window's thread and the simulation's thread.
#pragma once

#include <memory>

#include "clock.hpp"
#include "controls.hpp"
#include "drawing/battle_layers.hpp"
#include "history.hpp"
#include "scenes/routed_crowd.hpp"
#include "timeline.hpp"

namespace wf::view {

/// The speeds in ticks per second. The last means as fast as possible.
inline constexpr std::array kSpeeds{1, 2, 5, 10, 20, 30, 60, 120, 300, 1'000'000};

/// The data that the window reads once, because it does not change during a session.
struct SessionInfo {
  Size map;
  std::vector<UnitKind> kinds{};
  std::vector<Faction> factions{};
  std::vector<bool> commandable{};  ///< By faction.
  Grid<Colour> terrain{};
  Palette palette{};
  Rules rules{};
  bool replay = false;
  std::optional<int> player{};  ///< The first faction that waits for a person's orders.
  bool crowd = false;           ///< It is a crowd, which has no kinds or factions, and not a battle.
};

struct UnitDetails {
  Unit unit;
  Intention intention;
  CellPotential here;
  std::optional<CellPotential> at_goal;
};

struct CellDetails {
  Cell cell;
  Cost cost = kWall;
  std::optional<int> owner{};
  std::vector<Influence> influence{};  ///< By faction.
  std::optional<UnitId> unit{};        ///< The unit that `potential` is for.
  CellPotential potential{};
};

/// The unit that a click would summon.
struct SummonPreview {
  Cell cell;
  int kind;
  std::optional<std::string> refusal;
};

struct ShownAgent {
  AgentId id;
  Agent agent;
  AgentStatus status;
};

struct CrowdDetails {
  std::vector<ShownAgent> agents;  ///< Those in view, unless they are so many that they are in the tint image.
  std::vector<Cell> goals;         ///< Those to mark.
  std::array<std::size_t, kAgentStatusNames.size()> statuses{};  ///< How many have each. Those who left have arrived.
  std::array<std::size_t, 256> teams{};                          ///< How many are in each.
  bool under_way = true;
  bool avoids_jams = false;
  double step_seconds = 0;
};

/// Everything that one frame draws. It is captured on the simulation's thread, and is immutable after that.
struct Scene : Layers {
  std::shared_ptr<const TintImage> minimap;
  std::optional<CrowdDetails> crowd;  ///< Empty in a battle.

  Mode mode;
  int active_faction = 0;
  std::optional<UnitDetails> focus;
  std::vector<Banner> selected;  ///< The selected regiments.
  std::optional<CellDetails> cell;
  std::optional<SummonPreview> preview;
  std::string notice;
  Clock::time_point noticed_at;

  std::int64_t tick = 0;
  Clock::time_point ticked_at;
  double tick_seconds = 1;  ///< A moving average of the time between ticks.
  double rate = 0;          ///< As `RateMeter::rate`.
  bool paused = false;
  bool over = false;
  std::size_t speed = 0;  ///< An index into `kSpeeds`.
  std::string outcome;    ///< Empty until the battle is decided or a replay diverges.
  Ending ending = Ending::none;

  Timeline timeline;
  std::vector<FactionStatus> factions;
  std::vector<KindTally> tallies;
  std::vector<KindAccount> accounts;
  History history;
  StageTimes times;
  Backend backend = Backend::cpu;
  std::string device;
};

}  // namespace wf::view
