"""Trains a squad to beat the built-in AI, by proximal policy optimisation with NumPy alone.

    python examples/train.py [MINUTES]

It needs warfield[rl]. It prints its learning curve, and leaves a battle to watch: warfield-view trained.replay
"""

import sys
import time
from typing import Any

import numpy as np
import warfield.env
from numpy.typing import NDArray

Array = NDArray[Any]

BATTLES, STEPS, BATCH, EPOCHS = 128, 32, 2048, 2
HIDDEN, RATE, DISCOUNT, SMOOTHING, CLIP, ENTROPY = 128, 1e-3, 0.97, 0.9, 0.2, 0.01
TRAINING_SEED, UNSEEN_SEED = 0, 1_000_000
SETTINGS: dict[str, Any] = {
    "factions": "red",
    "radius": 4,
    "channels": ["walls", "friends", "enemies", "health", "threat"],
    "rewards": warfield.env.Rewards(damage_dealt=0.01, damage_taken=-0.003, kill=0.5, death=-0.2, step=-0.01),
}
random = np.random.default_rng(1)


class Policy:
    """One network for all agents, with one hidden layer. It gives a score for each action, and then a value."""

    def __init__(self, inputs: int) -> None:
        first = random.normal(0, 2 * inputs**-0.5, (inputs, HIDDEN))
        second = np.zeros((HIDDEN, warfield.UNIT_ACTIONS + 1))
        self.weights = [w.astype(np.float32) for w in (first, np.zeros(HIDDEN), second, second[0])]
        self.moments = [(np.zeros_like(w), np.zeros_like(w)) for w in self.weights]

    def forward(self, windows: Array, masks: Array) -> tuple[Array, Array, Array, Array]:
        inputs = windows.reshape(len(windows), -1) * np.float32(1 / 255)
        hidden = np.maximum(inputs @ self.weights[0] + self.weights[1], 0)
        outputs = hidden @ self.weights[2] + self.weights[3]
        scores = np.where(masks, outputs[:, :-1], np.float32(-1e9))
        scores -= scores.max(axis=1, keepdims=True)
        return scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)), outputs[:, -1], inputs, hidden

    def choose(self, windows: Array, masks: Array) -> list[Array]:
        """An action for each agent of each battle, the log of its chance, and the agent's value."""
        logs, values, _, _ = self.forward(np.concatenate(windows), np.concatenate(masks))
        actions = (logs + random.gumbel(size=logs.shape)).argmax(axis=1)
        return [it.reshape(masks.shape[:2]) for it in (actions, logs[np.arange(len(logs)), actions], values)]

    def learn(
        self, rate: float, windows: Array, masks: Array, actions: Array, old: Array, gains: Array, returns: Array
    ) -> None:
        logs, values, inputs, hidden = self.forward(windows, masks)
        chances, taken = np.exp(logs), np.eye(warfield.UNIT_ACTIONS, dtype=np.float32)[actions]
        ratio, gains = np.exp((logs * taken).sum(axis=1) - old), (gains - gains.mean()) / (gains.std() + 1e-6)
        pull = np.where((ratio - 1) * np.sign(gains) > CLIP, 0, ratio * gains)
        surprise = logs - (chances * logs).sum(axis=1, keepdims=True)
        at_scores = pull[:, None] * (chances - taken) + ENTROPY * chances * surprise
        at_outputs = np.column_stack([at_scores, 0.5 * (values - returns)]).astype(np.float32) / len(logs)
        at_hidden = (at_outputs @ self.weights[2].T) * (hidden > 0)
        slopes = inputs.T @ at_hidden, at_hidden.sum(axis=0), hidden.T @ at_outputs, at_outputs.sum(axis=0)
        for weights, (mean, square), slope in zip(self.weights, self.moments, slopes, strict=True):  # Adam
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-8)


def share_won(policy: Policy, battles: int = 500, replay: str | None = None) -> float:
    """Of the first episodes of seeds that training never starts. Running out of time is no win."""
    env = warfield.env.vector_env("squad", battles, record=replay is not None, **SETTINGS)
    windows, info = env.reset(seed=UNSEEN_SEED)
    over, won = np.zeros(battles, bool), np.zeros(battles, bool)
    while not over.all():
        windows, _, _, _, info = env.step(policy.choose(windows, info["action_mask"])[0])
        won |= ~over & (info["winner"] == 0)
        if replay and info["over"][0] and not over[0]:
            env.battle(0).save_replay(replay)
        over |= info["over"]
    return float(won.mean())


def train(seconds: float) -> None:
    env = warfield.env.vector_env("squad", BATTLES, **SETTINGS)
    windows, info = env.reset(seed=TRAINING_SEED)
    policy, playing = Policy(windows[0, 0].size), np.ones(env.shape, bool)
    start, agent_steps, reports = time.monotonic(), 0, 0
    print("seconds  agent-steps   won")
    while (spent := time.monotonic() - start) < seconds:
        if spent >= reports * seconds / 10:
            print(f"{spent:7.0f} {agent_steps:12,} {share_won(policy):5.0%}", flush=True)
            reports += 1
        steps = []
        for _ in range(STEPS):
            seen, masks, played = windows, info["action_mask"], playing
            actions, logs, values = policy.choose(seen, masks)
            windows, rewards, terminated, truncated, info = env.step(actions)
            playing = ~(terminated | truncated)
            steps.append((seen, masks, actions, logs, values, rewards, played, playing))
        seen, masks, actions, logs, values, rewards, played, goes_on = map(np.stack, zip(*steps, strict=True))

        # Generalised advantage estimation, backwards through the steps.
        gains, gain, ahead = np.zeros_like(values), np.zeros(env.shape), policy.choose(windows, info["action_mask"])[2]
        for step in reversed(range(STEPS)):
            gain = rewards[step] - values[step] + DISCOUNT * goes_on[step] * (ahead + SMOOTHING * gain)
            gains[step], ahead = gain, values[step]
        samples = [it[played] for it in (seen, masks, actions, logs, gains, gains + values)]
        agent_steps += (count := int(played.sum()))
        for _ in range(EPOCHS):
            for batch in np.array_split(random.permutation(count), count // BATCH + 1):
                policy.learn(RATE * (1 - spent / seconds), *(it[batch] for it in samples))
    print(f"{spent:7.0f} {agent_steps:12,} {share_won(policy):5.0%}")
    share_won(policy, 1, "trained.replay")


if __name__ == "__main__":
    train(60 * float(sys.argv[1] if len(sys.argv) > 1 else 3))
