import pickle
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
import warfield as wf
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec


@pytest.fixture(autouse=True)
def no_warnings():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        yield


def started(env):
    env.reset(seed=1)
    return env


def small_skirmish():
    scenario = wf.skirmish(np.ones((40, 60)), 200, rules_version=2)
    scenario.rules.regiment_size = 30
    return scenario


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"factions": "red", "keep_fallen": True},
        {"factions": "red"},
        {"masks": False, "details": True, "max_ticks": 5},
    ],
)
def test_pettingzoos_own_tests_pass(settings):
    parallel_api_test(wf.env.parallel_env("squad", **settings), 200)
    parallel_seed_test(lambda: wf.env.parallel_env("platoon", **settings), 50)


def test_it_converts_to_turns():
    # PettingZoo remarks on the last window of an agent that has fallen.
    warnings.filterwarnings("ignore", "Observation numpy array is all zeros")
    api_test(parallel_to_aec(wf.env.parallel_env("squad")), 50)


def test_gymnasiums_checker_passes():
    check_env(gymnasium.make("warfield/Commander-v0", scenario=small_skirmish()).unwrapped)


@pytest.mark.parametrize(("name", "agents"), [*zip(wf.env.TASKS, [10, 40, 162, 2000, 20_000, 100_000], strict=True)])
def test_each_task_has_its_agents_in_equal_armies(name, agents):
    env = wf.env.vector_env(name, radius=1)
    assert np.bincount(env.factions).tolist() == [agents // 2] * 2
    assert started(env).step(wf.STAY)[0].shape == (1, agents, 3, 3, 5)


def play(env, seed, steps):
    random = np.random.default_rng(0)
    windows, info = env.reset(seed)
    seen = [windows]
    for _ in range(steps):
        scores = random.random(info["action_mask"].shape) * info["action_mask"]
        windows, *rest, info = env.step(scores.argmax(axis=2))
        seen += [windows, *rest, *info.values()]
    return b"".join(array.tobytes() for array in seen)


def test_a_seed_gives_the_same_episodes_on_any_number_of_threads(device):
    def episodes(seed, device):
        return play(wf.env.vector_env("squad", 9, factions="red", device=device, on_host=True), seed, 60)

    on_one = episodes(5, wf.Device("cpu", threads=1))
    assert episodes(5, device) == on_one
    assert episodes(6, device) != on_one


def test_an_episode_is_watched_as_a_replay(tmp_path):
    env = wf.env.parallel_env("squad", factions="red", record=True)
    env.reset(seed=3)
    returns = dict.fromkeys(env.agents, 0.0)
    while env.agents:
        rewards = env.step(dict.fromkeys(env.agents, wf.STAY))[1]
        returns |= {agent: returns[agent] + reward for agent, reward in rewards.items()}
    assert env.battle.winner == "blue"
    assert set(returns.values()) == {-1, -2}  # The last to fall also lose the battle.
    env.battle.save_replay(tmp_path / "episode.replay")
    replay = wf.Replay(tmp_path / "episode.replay")
    replay.run(1000)
    assert (replay.diverged_at, replay.battle.hash) == (None, env.battle.hash)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step({})


def test_agents_see_their_own_windows_after_others_have_fallen():
    env = wf.env.parallel_env("platoon", factions="red", render_mode="rgb_array")
    env.reset(seed=1)
    while len(env.agents) > 15:
        windows, *_, infos = env.step({})
    assert env.agents
    for agent in env.agents:
        assert np.array_equal(windows[agent], env.battle.observe(env.ids[agent])[0])
        assert np.array_equal(infos[agent]["action_mask"], env.battle.action_masks(env.ids[agent])[0])
    assert env.state() in env.state_space
    assert np.array_equal(env.render(), env.battle.picture())
    assert pickle.loads(pickle.dumps(env)).possible_agents == env.possible_agents


def test_the_arrays_of_a_step_are_its_own():
    env = wf.env.vector_env("squad")
    first, _ = env.reset(1)
    kept = first.copy()
    assert not np.array_equal(env.step(0)[0], kept)
    assert np.array_equal(first, kept)


def test_the_agents_are_a_scenarios_players_or_else_everyone(root):
    scenario = wf.env.task("squad")
    assert len(wf.env.parallel_env(scenario).possible_agents) == 10
    scenario.faction("blue").control = "player"
    assert wf.env.parallel_env(scenario).possible_agents == [f"blue_{number}" for number in range(5)]
    assert set(wf.env.vector_env(root / "examples/play.toml").factions) == {0}


def test_rewards_are_settings():
    rewards = wf.env.Rewards(step=0.25)
    assert pickle.loads(pickle.dumps(rewards)) == rewards
    assert started(wf.env.vector_env("squad", 2, rewards=rewards)).step(wf.STAY)[1].tolist() == [[0.25] * 10] * 2
    assert started(wf.env.vector_env("squad", rewards={"step": -2})).step(wf.STAY)[1][0, 0] == -2


def test_environments_that_get_no_seed_play_different_episodes():
    assert len({int(wf.env.vector_env().reset()[1]["seed"][0]) for _ in range(3)}) == 3


@pytest.mark.parametrize("max_ticks", [15, 100])
def test_the_fallen_can_be_kept_until_the_episode_ends(max_ticks):
    env = started(wf.env.parallel_env("squad", factions="red", keep_fallen=True, max_ticks=max_ticks))
    while len(env.agents) == 5:
        _, _, terminated, truncated, _ = env.step(dict.fromkeys(env.agents, wf.STAY))
    assert env.agents == []
    assert 0 < env.battle.factions()[0].fallen <= (4 if max_ticks == 15 else 5)
    assert (set(terminated.values()), set(truncated.values())) == ({max_ticks == 100}, {max_ticks == 15})


@pytest.mark.parametrize("make", [wf.env.vector_env, wf.env.parallel_env, lambda: wf.env.commander_env("squad")])
def test_a_step_needs_a_reset_first(make):
    with pytest.raises(RuntimeError, match="call reset"):
        make().step({})


def test_a_commander_orders_regiments_against_the_general():
    env = wf.env.commander_env(small_skirmish(), stride=10, rewards=wf.env.Rewards(damage_dealt=0, win=500, loss=-500))
    seen, _ = env.reset(seed=1)
    action = np.zeros((len(env.regiments), 3), int)
    action[0] = (1, 3, 2)
    for _ in range(8):
        seen, total, *_, info = env.step(action.ravel())
    assert info["refusals"] == []
    assert abs(seen["regiments"][0, 4:6] - (35, 25)).max() <= 3
    assert any(it.formation == "line" for it in env.battle.regiments() if it.faction == 1)

    env.reset(seed=1)
    action[:, 0], total, over = 5, 0, False
    while not over:
        _, reward, over, truncated, info = env.step(action.ravel())
        total += reward
        assert not truncated
    red, blue = env.battle.factions()
    assert total == blue.fallen - red.fallen + (500 if info["won"] else -500)
    assert info["won"] == (info["winner"] == "red")


def test_a_commanders_opponent_can_be_a_policy():
    calls = []

    def charge(seen):
        calls.append(seen)
        return [5, 0, 0] * len(seen["regiments"])

    env = wf.env.commander_env(small_skirmish(), faction="blue", opponent=charge, max_ticks=20)
    env.reset(seed=1)
    keep = np.zeros(env.action_space.shape, int)
    assert [env.step(keep)[3] for _ in range(2)] == [False, True]
    assert (len(calls), env.battle.tick) == (2, 20)
    assert {(it.faction, it.manoeuvre) for it in env.battle.regiments()} == {(0, "charge"), (1, "none")}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wf.env.vector_env("sqaud"), "no task 'sqaud', only 'squad'"),
        (lambda: wf.env.vector_env(factions=["green"]), "green"),
        (lambda: wf.env.vector_env().reset(-1), "seed is -1"),
        (lambda: started(wf.env.vector_env("squad", 2)).step([0] * 10), r"must have \(2, 10\)"),
        (lambda: started(wf.env.parallel_env("squad")).step({"blue_3": 19}), "the action of blue_3 is 19"),
        (lambda: started(wf.env.parallel_env("squad")).step({"red_0": "STRIKE"}), "red_0 is 'STRIKE'"),
        (lambda: wf.env.vector_env(factions=[]), "no agents"),
        (lambda: wf.env.vector_env(rewards={"kills": 1}), "no reward 'kills'"),
        (lambda: wf.env.parallel_env("squad").step({"red": 0}), "no agent 'red'"),
        (lambda: wf.env.parallel_env("squad", render_mode="human"), "record a replay"),
        (lambda: wf.env.commander_env("squad", opponent="scenario"), "red has no regiment"),
        (lambda: wf.env.commander_env(opponent="random"), "opponent is 'random'"),
        (lambda: started(wf.env.commander_env(small_skirmish())).step([7] * 12), r"action\[0\] is 7"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_without_the_extra_only_env_is_missing():
    code = "import sys; sys.modules['pettingzoo'] = None; import warfield; warfield.env"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False).stderr
    assert printed.endswith("warfield.env needs pettingzoo: install warfield[rl]\n")
