// The stages of `warfield check` for version 2 of the rules: one small battle that uses every part of them.
#include "check_stages.hpp"
#include "warfield/painter.hpp"

namespace wf::cli {
namespace {

constexpr int kTicksPerHash = 8;
constexpr int kHashesPerHalf = 6;

// A river runs from north to south. Red's foot narrows for the bridge and its horse takes the link, while green's
// boats keep to the water. Blue's picket has so little morale that it routs at once, and a general has the army on the
// hill, which the lancers charge from behind.
constexpr std::string_view kRegimentsScenario = R"(
rules = { version = 2, fog = true }
victory.collapse = 0

[map]
plain = [45, 29]
hills = [{ centre = [33, 14], radius = 9, height = 12 }]
patches = [
  { area = [16, 0, 3, 29], cost = 0, surface = 1, opacity = "clear" },
  { area = [16, 13, 3, 3], cost = 1, surface = 0 },
  { area = [27, 19, 4, 3], cost = 2, opacity = "opaque" },
]
links = [{ from = [14, 3], to = [20, 3] }]

[kinds.boat]
range = 6
mover = { default_cost = 0, surface_costs = [{ surface = 1, cost = 1 }] }

[[factions]]
name = "red"
team = "west"
regiments = [
  { name = "foot", kind = "infantry", count = 21, at = [13, 14], facing = "east", files = 7 },
  { name = "horse", kind = "cavalry", count = 6, at = [11, 3], facing = "east", formation = "wedge" },
  { name = "lancers", kind = "cavalry", count = 10, at = [42, 22], facing = "north-west" },
  { name = "relief", kind = "infantry", area = [4, 13, 4, 2], arrives = { when = "contact", watch = "foot" } },
]

[[factions]]
name = "green"
team = "west"
armies = [{ kind = "archer", count = 9, area = [11, 19, 4, 5] }]
regiments = [{ name = "boats", kind = "boat", count = 4, area = [16, 24, 3, 4], formation = "loose", facing = "north" }]

[[factions]]
name = "blue"
general = true
armies = [{ kind = "infantry", count = 24, area = [30, 9, 5, 10] }, { kind = "archer", count = 8, area = [35, 11, 2, 6] }]
regiments = [
  { name = "picket", kind = "infantry", count = 6, at = [22, 14], facing = "west", stance = "hold", morale = 1 },
  { name = "guard", kind = "infantry", count = 9, at = [27, 5], facing = "west", stance = "hold" },
]

[[orders]]
tick = 0
regiment = "foot"
manoeuvre = "advance"
to = [[21, 14], [28, 14]]

[[orders]]
tick = 0
regiment = "horse"
manoeuvre = "move"
to = [23, 3]

[[orders]]
tick = 0
regiment = "lancers"
manoeuvre = "move"
to = [42, 19]

[[orders]]
tick = 1
regiment = ["horse", "lancers"]
manoeuvre = "charge"
queued = true

[[orders]]
tick = 2
regiment = "boats"
manoeuvre = "hold"
to = [17, 18]

[[orders]]
when = { enemy_enters = [20, 0, 8, 8] }
regiment = "guard"
formation = "square"

[[orders]]
when = "rout"
watch = "picket"
delay = 20
regiment = "foot"
manoeuvre = "give_ground"
to = [20, 14]
)";

void run_half(Battle& battle, Stage& hashes) {
  for (int i = 0; i < kHashesPerHalf; ++i) {
    battle.run(kTicksPerHash);
    hashes.numbers.push_back(static_cast<std::int64_t>(battle.hash()));
  }
}

Stage regiments_of(const Battle& battle) {
  Stage stage{"regiments"};
  for (const RegimentStatus& it : battle.regiments()) {
    stage.add(std::array{static_cast<int>(it.condition), it.alive, it.fallen, it.kills, it.morale, it.middle.x,
                         it.middle.y, it.facing, static_cast<int>(it.formation), static_cast<int>(it.stance),
                         static_cast<int>(it.manoeuvre), it.in_contact ? 1 : 0});
  }
  for (const Unit& unit : battle.units()) stage.numbers.push_back(unit.regiment);
  return stage;
}

/// From afar and through the fog, so that it reads the blocks' kinds and what is in view.
Stage picture_of(const Battle& battle) {
  BattlePainter painter(battle, {.overlay = Overlay::flow, .fog = true, .size = Size{24, 0}});
  Stage stage{"picture of a battle"};
  const Grid<Colour> pixels = painter.paint(battle);
  for (const Colour pixel : pixels.values()) stage.numbers.push_back(pixel.red << 16 | pixel.green << 8 | pixel.blue);
  return stage;
}

Stage events_of(const Battle& battle) {
  Stage stage{"events"};
  for (const BattleEvent& it : battle.events()) {
    stage.numbers.insert(stage.numbers.end(), {it.tick, static_cast<int>(it.type), it.regiment, it.cell.x, it.cell.y});
  }
  return stage;
}

}  // namespace

std::vector<Stage> regiment_stages(const Device& device) {
  Battle battle(device, parse_scenario(kRegimentsScenario, "the battle of regiments"));
  Stage hashes{"battle of regiments"};
  run_half(battle, hashes);
  const std::string save = battle.save();
  run_half(battle, hashes);

  Stage restored{"restored battle of regiments"};
  restored.add(save);
  Battle twin = Battle::restore(device, save);
  run_half(twin, restored);
  restored.add(regiments_of(twin).numbers);
  restored.add(events_of(twin).numbers);
  return {hashes, regiments_of(battle), events_of(battle), restored, picture_of(battle)};
}

}  // namespace wf::cli
