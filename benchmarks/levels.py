"""The levels: each against the one below, the same matches under load, and their cost in training.

The three dearest levels take hours, so they are the part `top_levels`. To measure some of either:
`python -m benchmarks.levels --game ambush --level 9 --matches 50`.
"""

import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from random import Random
from statistics import fmean
from time import process_time

import click
import psutil

import arena
from arenabot.builtin.heuristics.base import points
from arenabot.learning import gymnasium_env
from arenabot.native import GAME_IDS, load_game
from benchmarks.figure import Figure

_REPEATS = 5


def measure(matches: int = 200, seconds: float = 0.2) -> Iterator[Figure]:
    yield from steps_up(GAME_IDS, range(2, 8), matches)
    yield _under_load()
    for game in GAME_IDS:
        pairs = [
            (_steps(game, "random", seconds), _steps(game, "level3", seconds))
            for _ in range(_REPEATS)
        ]
        easy, hard = sorted(pairs, key=lambda pair: pair[1] / pair[0])[_REPEATS // 2]
        name = f"{game}, training steps against level3 ÷ against random"
        yield Figure(name, hard / easy, 0.5, True, f"{hard:,.0f} steps/s against {easy:,.0f}")


def steps_up(games: Iterable[str], levels: Iterable[int], matches: int) -> Iterator[Figure]:
    """The smallest and the largest step from one level to the next, in each game."""
    for game in games:
        scores = {n: score(game, f"level{n}", f"level{n - 1}", matches) for n in levels}
        detail = ", ".join(f"level{n} {found:.0%}" for n, found in scores.items())
        detail += f"; {matches} matches each"
        name = f"{game}, a level against the one below"
        yield Figure(f"{name}: the least", min(scores.values()), 0.6, True, detail)
        yield Figure(f"{name}: the most", max(scores.values()), 0.9, False, detail)


def score(game: str, bot: str, opponent: str, matches: int, time: str = "none") -> float:
    """`bot` takes each seat in turn, and `opponent` the others."""
    with ProcessPoolExecutor(psutil.cpu_count(logical=False)) as pool:
        play = partial(_points, game, bot, opponent, time)
        return fmean(pool.map(play, range(matches), chunksize=5))


def _points(game: str, bot: str, opponent: str, time: str, seed: int) -> float:
    bots = [opponent] * load_game(game).seats
    bots[seed % len(bots)] = bot
    return points(arena.play_match(game, bots, seed=seed, time=time).ranks, seed % len(bots))


def _under_load() -> Figure:
    def matches() -> list[object]:
        seated = {
            game: ["level7", "level6", "level5"][: load_game(game).seats] for game in GAME_IDS
        }
        return [
            arena.play_match(g, bots, seed=1, time="5ms/move").actions for g, bots in seated.items()
        ]

    quiet = matches()
    with ExitStack() as load:
        for _ in range(2 * (psutil.cpu_count() or 1)):
            busy = load.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            load.callback(busy.kill)
        loaded = matches()
    same = fmean(one == other for one, other in zip(quiet, loaded, strict=True))
    detail = "one match of each game at 5ms/move, then with two busy programs for each core"
    return Figure("levels' matches that are the same under load", same, 1, True, detail)


def _steps(game: str, opponent: str, seconds: float) -> float:
    """Steps of a random learner in a second of processor time."""
    env, random, steps = gymnasium_env(game, opponent), Random(1), 0
    _, info = env.reset(seed=1)
    began = process_time()
    while (taken := process_time() - began) < seconds:
        _, _, is_over, _, info = env.step(random.choice(info["action_mask"].nonzero()[0]))
        steps += 1
        if is_over:
            _, info = env.reset()
    return steps / taken


@click.command()
@click.option(
    "--game", "games", type=click.Choice(GAME_IDS), multiple=True, help="Repeatable [all]."
)
@click.option(
    "--level", "levels", type=click.IntRange(1, 10), multiple=True, help="Repeatable [all]."
)
@click.option("--matches", type=click.IntRange(1), default=200, show_default=True)
def main(games: tuple[str, ...], levels: tuple[int, ...], matches: int) -> None:
    """Print each level's score against the one below. Below level1 is `random`."""
    for game in games or GAME_IDS:
        scores = (
            score(game, f"level{n}", f"level{n - 1}" if n > 1 else "random", matches)
            for n in levels or range(1, 11)
        )
        click.echo(f"| `{game}` | {' | '.join(f'{found:.0%}' for found in scores)} |")


if __name__ == "__main__":
    main()
