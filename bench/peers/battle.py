"""MAgent2's battle, through its engine alone."""

from time import perf_counter

import numpy as np
from magent2.environments.battle.battle import get_config
from magent2.gridworld import GridWorld

RULES = "random actions on open ground, with no AI, influence, fields or observations in its time"
STEPS = 16


def seconds_a_step(units: int, side: int) -> float:
    """Raises if the agents do not move, or if two share a cell."""
    world = GridWorld(get_config(side, False, 1, -0.005, -0.1, -0.1, 0.2))
    world.reset()
    armies = world.get_handles()
    for army in armies:
        world.add_agents(army, method="random", n=units // 2)
    before = np.concatenate([world.get_pos(army) for army in armies])
    random = np.random.default_rng(1)
    seconds = 0.0
    for _ in range(STEPS):
        actions = [
            random.integers(world.get_action_space(army)[0], size=world.get_num(army), dtype=np.int32)
            for army in armies
        ]
        start = perf_counter()
        for army, chosen in zip(armies, actions, strict=True):
            world.set_action(army, chosen)
        world.step()
        world.clear_dead()
        seconds += perf_counter() - start
    after = np.concatenate([world.get_pos(army) for army in armies])
    if np.array_equal(before, after) or len(np.unique(after, axis=0)) != len(after):
        raise RuntimeError("MAgent2's agents stood still or shared a cell")
    return seconds / STEPS
