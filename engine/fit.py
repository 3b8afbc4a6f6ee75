"""Fits a game's weights to the engine's own matches: `python engine/fit.py GAME`.

Each generation plays with the latest weights. A logistic regression then brings the value of each
position nearer to what the search found there and later, and to the result.
"""

import json
from collections.abc import Iterator
from ctypes import Array, c_int16, c_int32
from random import Random

import click
import numpy as np
from scipy import sparse, special

from arenabot.builtin.heuristics.base import points
from arenabot.levels import engine
from arenabot.native import GAME_IDS, NativeGame, State, load_game

_SCALE = 256
_TRUST_IN_LATER = 0.85
"""How much of a position's target comes from the next decision's, and not from its own search."""
_SLIPS = 0.04
"""How often a random action is played, so that bad positions are seen too."""
_RESTRAINT = 20.0
"""How hard each weight is pulled towards its last value, counted in positions."""


def _samples(
    rules: NativeGame, weights: Array[c_int16], work: int, random: Random
) -> Iterator[tuple[np.ndarray, float]]:
    """The terms of each position of one match, and the chance of winning that they should give."""
    state, decisions = rules.start(), list[tuple[State, int, float, bool]]()
    opening = random.randrange(2 + 10 * rules.has_opening)
    while seats := rules.to_act(state):
        actions = []
        for seat in seats:
            best, chance, _ = engine.ask(state, seat, work, random.getrandbits(64), weights)
            is_setup = rules.facts(state).phase in ("setup", "deploy")
            slips = random.random() < (0.5 if is_setup or len(decisions) < opening else _SLIPS)
            actions.append(
                rules.random_action(state, seat, random) if slips else rules.action_text(best)
            )
            decisions.append(
                (state, seat, engine.expected_score(chance, 2), slips and not is_setup)
            )
        state = rules.advance(state, *actions)

    ranks = rules.ranks(state) or ()
    floor = engine.expected_score(-engine.CERTAIN, rules.seats)
    targets = [max(0, points(ranks, s) - floor) / (1 - floor) for s in range(rules.seats)]
    for before, seat, found, slipped in reversed(decisions):
        trust = 0 if slipped else _TRUST_IN_LATER
        targets[seat] = trust * targets[seat] + (1 - trust) * found
        if rules.seats == 2:
            targets[1 - seat] = 1 - targets[seat]
        # The search plays out Capture the Flag's exchanges, so it never judges one half done.
        is_quiet = not (rules.id.startswith("capture") and rules.facts(state).phase == "follow-up")
        state = before
        for viewer in range(3) if rules.seats == 3 else (seat,):
            terms = (c_int32 * engine.MOST_TERMS)()
            if is_quiet and (sign := engine.c.engine_terms(before, viewer, terms)):
                yield np.array(terms, np.int8), targets[viewer] if sign > 0 else 1 - targets[viewer]


def _fitted(terms: sparse.csr_array, targets: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Newton's method, on weights in log-odds."""
    weights, pull = last.copy(), _RESTRAINT * np.eye(len(last))
    for _ in range(6):
        chances = special.expit(terms @ weights)
        slope = terms.T @ (chances - targets) + pull @ (weights - last)
        curvature = (terms.T @ (terms * (chances * (1 - chances) + 0.02)[:, None])).toarray()
        weights -= np.linalg.solve(curvature + pull, slope)
    return weights


@click.command()
@click.argument("game", type=click.Choice(GAME_IDS))
@click.option("--generations", default=3, show_default=True)
@click.option("--matches", default=1000, show_default=True, help="In each generation.")
@click.option("--work", default=1000, show_default=True, help="Positions for each decision.")
@click.option("--seed", default=1, show_default=True)
def main(game: str, generations: int, matches: int, work: int, seed: int) -> None:
    """Improve GAME's weights, and write them to the package. The levels then play differently."""
    rules, random, stored = load_game(game), Random(seed), json.loads(engine.WEIGHTS.read_text())
    for _ in range(generations):
        weights = engine.as_weights(stored[game])
        samples = [s for _ in range(matches) for s in _samples(rules, weights, work, random)]
        terms = sparse.csr_array(np.array([row for row, _ in samples])).astype(float)
        fitted = _fitted(
            terms, np.array([target for _, target in samples]), np.array(weights) / _SCALE
        )
        stored[game] = np.trim_zeros(np.rint(fitted * _SCALE).astype(int), "b").tolist()
        click.echo(f"{game}: fitted to {len(samples):,} positions", err=True)
    lines = (f"{json.dumps(name)}: {json.dumps(numbers)}" for name, numbers in stored.items())
    engine.WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
