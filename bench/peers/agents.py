"""Commanding units from Python: the environments beside MAgent2's battle, and a commander beside the built-in AI.

The two sides of a comparison take turns, a step each, so that a busy machine slows both alike.
"""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import mean
from time import perf_counter
from typing import Any

import numpy as np
import warfield as wf
from magent2.environments import battle_v4

MAGENT_RULES = "its own battle, with 21 random actions, and observations of 13 x 13 x 5 floats"
TICKS_PER_FIELD = 8

# Prepares a step, which is not timed, and returns it.
Stepper = Callable[[], Callable[[], object]]
Measurement = dict[str, Any]

random = np.random.default_rng(1)


def one_thread() -> wf.Device:
    return wf.Device("cpu", threads=1)


def seconds_in_turn(steps: int, *steppers: Stepper) -> list[float]:
    """The mean time of each one's step. The first steps allocate, and are not counted."""
    times: list[list[float]] = [[] for _ in steppers]
    for _ in range(steps + 2):
        for stepper, own in zip(steppers, times, strict=True):
            step = stepper()
            start = perf_counter()
            step()
            own.append(perf_counter() - start)
    return [mean(own[2:]) for own in times]


def through_pettingzoo(env: Any) -> Stepper:
    """Starts again once an agent has fallen, so that every step is of all of them."""
    actions = int(env.action_space(env.possible_agents[0]).n)
    env.reset(seed=1)

    def prepare() -> Callable[[], object]:
        if len(env.agents) < len(env.possible_agents):
            env.reset()
        return partial(env.step, dict(zip(env.agents, random.integers(actions, size=len(env.agents)), strict=True)))

    return prepare


def through_arrays(env: wf.env.VectorEnv) -> Stepper:
    env.reset(seed=1)
    return lambda: partial(env.step, random.integers(wf.UNIT_ACTIONS, size=env.shape, dtype=np.uint8))


def through_magent_engine(side: int, agents: int) -> Stepper:
    """The calls of its own training loop, without PettingZoo's dictionaries."""
    env = battle_v4.parallel_env(map_size=side)
    env.reset(seed=1)
    if len(env.agents) != agents:
        raise RuntimeError(f"MAgent2 has {len(env.agents)} agents, not {agents}")
    world, armies = env.env, env.handles

    def step(actions: list[Any]) -> object:
        for army, chosen in zip(armies, actions, strict=True):
            world.set_action(army, chosen)
        world.step()
        results = [(world.get_reward(army), world.get_alive(army)) for army in armies]
        world.clear_dead()
        return results, [world.get_observation(army) for army in armies]

    return lambda: partial(step, [random.integers(21, size=world.get_num(army), dtype=np.int32) for army in armies])


class Commander:
    """Gives each of red's units an action in every tick: to strike if it can, and else to go for the nearest enemy."""

    def __init__(self, battle: wf.Battle) -> None:
        self.battle = battle
        units = battle.units()
        self.own, self.enemies = units["id"][units["faction"] == 0], units["id"][units["faction"] == 1]
        self.costs, self.flow = wf.CostMap(battle.terrain), wf.FlowField(battle.terrain)

    def living(self, ids: Any) -> tuple[Any, Any]:
        details = self.battle.details(ids)
        alive = details["health"] > 0
        return ids[alive], np.column_stack([details["x"][alive], details["y"][alive]])

    def tick(self) -> None:
        if self.battle.tick % TICKS_PER_FIELD == 0:
            self.enemies, goals = self.living(self.enemies)
            self.flow.solve(self.costs, goals)
        self.own, cells = self.living(self.own)
        can_strike = self.battle.action_masks(self.own)[:, wf.STRIKE]
        self.battle.act(self.own, np.where(can_strike, wf.STRIKE, self.flow.steer(cells)))
        self.battle.run()


def measurements(job: str, scene: str, figures: dict[str, float], **more: str) -> Iterator[Measurement]:
    for by, seconds in figures.items():
        rules = MAGENT_RULES if by == "MAgent2's battle" else ""
        yield {"job": job, "scene": scene, "by": by, "milliseconds": 1000 * seconds, "rules": rules, **more}


def arrays(column: str) -> Iterator[Measurement]:
    ours = [through_arrays(wf.env.vector_env("division", masks=masks, device=one_thread())) for masks in (False, True)]
    theirs, *times = seconds_in_turn(100, through_magent_engine(500, 20_000), *ours)
    for scene, seconds in zip(("20000_agents", "20000_with_masks"), times, strict=True):
        yield from measurements("agents_arrays", scene, {"MAgent2's battle": theirs, column: seconds})


def pettingzoo(column: str) -> Iterator[Measurement]:
    envs = battle_v4.parallel_env(), wf.env.parallel_env("company", device=one_thread())
    theirs, ours = seconds_in_turn(1000, *map(through_pettingzoo, envs))
    yield from measurements("agents_pettingzoo", "162_agents", {"MAgent2's battle": theirs, column: ours})


def vector(column: str) -> Iterator[Measurement]:
    device = wf.Device("cpu")
    for task in ("squad", "platoon", "company"):
        env = wf.env.vector_env(task, 256, device=device)
        env.reset(seed=1)
        seconds, steps, acted = 0.0, 300, 0
        for _ in range(steps):
            actions = random.integers(wf.UNIT_ACTIONS, size=env.shape, dtype=np.uint8)
            start = perf_counter()
            terminated = env.step(actions)[2]
            seconds += perf_counter() - start
            acted += terminated.size - int(terminated.sum())
        by = f"{device.threads}_threads" if device.threads > 1 else column
        note = f"{acted / seconds / 1e6:.2f} million steps a second of agents that are alive"
        yield from measurements("agents_vector", f"256_of_{task}", {by: seconds / steps}, note=note)


def commander(column: str) -> Iterator[Measurement]:
    """Two armies of 10,000 start 20 cells apart. In one battle red is the AI's, and in the other the commander's."""
    costs = wf.generate_map(512, 512, seed=1)
    scenario = wf.Scenario(costs)
    for name, left in (("red", 186), ("blue", 266)):
        scenario.add_faction(wf.Faction(name, [wf.Army("infantry", wf.deploy(costs, (left, 0, 60, 512), 10_000))]))
    by_ai = wf.Battle(scenario, one_thread())
    scenario.faction("red").control = "player"
    commanded = Commander(wf.Battle(scenario, one_thread()))
    theirs, ours = seconds_in_turn(200, lambda: by_ai.run, lambda: commanded.tick)
    if not commanded.battle.factions()[1].fallen:
        raise RuntimeError("the commander's units struck nobody down")
    yield from measurements("agents_commander", "10000_a_side", {"the built-in AI": theirs, column: ours})


def clone(column: str) -> Iterator[Measurement]:
    battle = wf.Battle(wf.env.task("army"), one_thread())
    battle.run(3)
    theirs, ours = seconds_in_turn(
        10, lambda: lambda: wf.Battle.from_bytes(battle.to_bytes(), battle.device), lambda: battle.clone
    )
    yield from measurements("agents_clone", "100000_units", {"a save and a restore": theirs, column: ours})


JOBS = {
    "agents_clone": clone,
    "agents_arrays": arrays,
    "agents_pettingzoo": pettingzoo,
    "agents_vector": vector,
    "agents_commander": commander,
}
