"""Learns Ambush by playing itself, with REINFORCE. Writes weights.npz and curve.png beside it."""

import argparse
import os
from functools import partial
from pathlib import Path

# The matrices are small, so more threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from matplotlib.figure import Figure
from network import backward, best_action, forward, new_weights
from rich.console import Console
from rich.progress import track

from arenabot.learning import gymnasium_env, pettingzoo_env

HERE = Path(__file__).parent
MATCHES = 32  # in a round, played side by side
BATCH = 256
LEARNING_RATE = 0.003
DISCOUNT = 0.7  # most of a move's worth shows within a few turns
EXPLORATION = 0.03
TESTS = 8  # points on the curve, after the first


def self_play(weights, envs, random):
    """One match in each environment. For every step: what was seen and done, and what it led to."""
    steps, playing = {env: [] for env in envs}, envs
    for env in envs:
        env.reset()
    while playing:
        seen = [env.observe(env.agent_selection) for env in playing]
        observations = np.stack([each["observation"] for each in seen])
        masks = np.stack([each["action_mask"] for each in seen])
        probabilities, _ = forward(weights, observations, masks)
        # Dividing by exponential noise makes each action the largest with its own probability.
        actions = (probabilities / random.exponential(size=masks.shape)).argmax(axis=1)
        for env, *step in zip(playing, observations, masks, actions, strict=True):
            sign, before = 1 if env.agent_selection == "seat_0" else -1, lead(env)
            env.step(step[-1])
            steps[env].append((step, sign, lead(env) - before))
        playing = [env for env in playing if not env.terminations["seat_0"]]
    rows = []
    for env in envs:
        outcome = env.rewards["seat_0"]
        for step, sign, gain in reversed(steps[env]):
            outcome = gain + DISCOUNT * outcome
            rows.append((*step, sign * outcome))
    return [np.array(column) for column in zip(*rows, strict=True)]


def lead(env):
    """Seat 0's lead in pips, which teaches far sooner than the result alone."""
    first, second = env.infos["seat_0"]["scores"]
    return first - second


def gradients(weights, observations, masks, actions, outcomes):
    """Towards the actions that did better than average, and a little towards variety."""
    probabilities, kept = forward(weights, observations, masks)
    advantages = (outcomes - outcomes.mean()) / (outcomes.std() + 1e-6)
    taken = np.arange(masks.shape[1]) == actions[:, None]
    surprise = -np.log(probabilities + 1e-12)
    entropy = (probabilities * surprise).sum(axis=1, keepdims=True)
    d_logits = advantages[:, None] * (taken - probabilities)
    d_logits += EXPLORATION * probabilities * (surprise - entropy)
    return backward(weights, kept, (d_logits / len(actions)).astype(np.float32))


def ascend(weights, squares, slopes):
    """One step of RMSProp. `squares` is each gradient's running mean square."""
    for name, slope in slopes.items():
        squares[name] = 0.99 * squares.get(name, slope**2) + 0.01 * slope**2
        weights[name] += LEARNING_RATE * slope / (np.sqrt(squares[name]) + 1e-4)


def score(policy, opponent, matches):
    """The policy's share of the points, a draw being half."""
    env, total = gymnasium_env("ambush", opponent), 0
    for seed in range(matches):
        (observation, _), over = env.reset(seed=seed), False
        while not over:
            observation, reward, over, _, _ = env.step(policy(observation, env.action_masks()))
        total += (reward + 1) / 2
    return total / matches


def plot(curves):
    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    for opponent, points in curves.items():
        axes.plot(*zip(*points, strict=True), marker="o", label=f"against {opponent}")
    axes.set(xlabel="matches of self-play", ylabel="score, %", ylim=(-3, 103))
    axes.legend()
    figure.savefig(HERE / "curve.png")


def train(rounds, test_matches, seed):
    random = np.random.default_rng(seed)
    weights, squares = new_weights(random), {}
    envs = [pettingzoo_env("ambush") for _ in range(MATCHES)]
    curves = {"random": [], "greedy": []}
    tested = np.linspace(0, rounds, TESTS + 1).round()
    for done in track(range(rounds + 1), "Training", console=Console(stderr=True)):
        if done:
            played = self_play(weights, envs, random)
            order = random.permutation(len(played[0]))
            for batch in np.array_split(order, round(len(order) / BATCH)):
                ascend(weights, squares, gradients(weights, *(part[batch] for part in played)))
        if done in tested:
            for opponent, points in curves.items():
                share = score(partial(best_action, weights), opponent, test_matches)
                points.append((done * MATCHES, 100 * share))
            np.savez(HERE / "weights.npz", **weights)
            plot(curves)
    for opponent, points in curves.items():
        print(f"against {opponent}: {points[0][1]:.0f}% before, {points[-1][1]:.0f}% after")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=600, help=f"each of {MATCHES} matches")
    parser.add_argument("--test-matches", type=int, default=50, help="for each point on the curve")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.rounds < 1 or arguments.test_matches < 1:
        parser.error("--rounds and --test-matches must be 1 or more")
    train(**vars(arguments))
