"""Random playouts in the native rules, beside the Python rules and OpenSpiel's C++.

It also has the search in C that each kit's own is measured against.
"""

import platform
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time
from typing import Any, NamedTuple

from arena.bots.starters.native import SOURCE
from arena.bots.starters.starter import native_library
from arenabot import native
from benchmarks.figure import Figure
from referee.game import Game
from referee.registry import load_game

_REPEATS = 5
_BATCH = 200


class Search(NamedTuple):
    """Every line of play from a position, to a depth."""

    position: str
    depth: int


SEARCH = Search("infiltrate 0 mlmlml/....../....../....../....../LM(SL)SML 000/000 0 -", 7)


def measure(seconds: float = 0.3) -> Iterator[Figure]:
    for game_id in native.GAME_IDS:
        python = partial(_python_playouts, load_game(game_id), Random(1))
        ratio, detail = _compared(_native_playouts(game_id), python, seconds)
        target = 60 if game_id == "ambush" else 30
        yield Figure(f"{game_id}, native playouts ÷ Python's", ratio, target, True, detail)
    ratio, detail = _compared(_native_playouts("ambush"), _connect_four(), seconds)
    yield Figure("ambush, native playouts ÷ OpenSpiel's connect_four", ratio, 3, True, detail)


def search_in_c(folder: Path) -> Callable[[Search], tuple[int, float]]:
    """Builds the baseline in `folder`. It gives the positions visited, and the seconds taken."""
    for name, content in native_library().items():
        (folder / name).write_bytes(content)
    program, source = folder / "depth_first", Path(__file__).with_name("depth_first.c")
    popcount = ["-mpopcnt"] if platform.machine() == "x86_64" else []
    flags = ["-O2", *popcount, f"-I{folder}"]
    subprocess.run(["cc", *flags, source, folder / SOURCE, "-o", program], check=True)

    def run(search: Search) -> tuple[int, float]:
        said = subprocess.check_output([program, search.position, str(search.depth)]).split()
        return int(said[0]), float(said[1])

    return run


def _compared(
    ours: Callable[[], float], theirs: Callable[[], float], seconds: float
) -> tuple[float, str]:
    # Each is measured right after its baseline, since a shared machine's speed drifts.
    pairs = [(_rate(theirs, seconds), _rate(ours, seconds)) for _ in range(_REPEATS)]
    slow, fast = sorted(pairs, key=lambda pair: pair[1] / pair[0])[_REPEATS // 2]
    return fast / slow, f"{fast:,.0f} actions/s against {slow:,.0f}"


def _rate(play: Callable[[], float], seconds: float) -> float:
    began, actions = process_time(), 0.0
    while (taken := process_time() - began) < seconds:
        actions += play()
    return actions / taken


def _native_playouts(game_id: str) -> Callable[[], float]:
    rules, random = native.load_game(game_id), Random(1)
    return lambda: rules.playouts(rules.start(), _BATCH, random.getrandbits(64)).actions


def _python_playouts(game: Game[Any], random: Random) -> int:
    state, actions = game.start(), 0
    while seats := game.to_act(state):
        state = game.advance(state, *[game.random_action(state, seat, random) for seat in seats])
        actions += len(seats)
    return actions


def _connect_four() -> Callable[[], float]:
    """Its rollouts run in C++ and don't count their actions, so their mean length is sampled."""
    import pyspiel

    game, random, lengths = pyspiel.load_game("connect_four"), Random(1), []
    start = game.new_initial_state()
    for _ in range(5000):
        state = start.clone()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        lengths.append(len(state.history()))
    rollouts, actions = pyspiel.RandomRolloutEvaluator(_BATCH, 1), _BATCH * fmean(lengths)
    # Only its search can call for rollouts. A single simulation does nothing else.
    search = pyspiel.MCTSBot(game, rollouts, 1.0, 1, 100, False, 1, False)

    def play() -> float:
        search.mcts_search(start)
        return actions

    return play
