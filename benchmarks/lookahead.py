"""The rules service's speed from Go, beside the rules' own in Python."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from arena.bots.starters.starter import write_starter
from benchmarks.figure import Figure
from referee.game import Game
from referee.registry import load_game

_GAMES = ("ambush", "capture-the-flag", "infiltrate", "martian-stratego")
_JOBS = {
    "playouts": ("playouts", 0.7),
    "expand-1": ("expanding one state at a time", 0.4),
    "expand-32": ("expanding 32 states at a time", 0.4),
}
_POSITIONS = 25_000
_REPEATS = 9

_Speed = Callable[[str, str], float]


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, _from_go(Path(folder)) as speed:
        for job, (name, target) in _JOBS.items():
            for game in map(load_game, _GAMES):
                # Each is measured right after its baseline, since a shared machine's speed drifts.
                pairs = [(_in_python(game), speed(job, game.id)) for _ in range(_REPEATS)]
                theirs, ours = sorted(pairs, key=lambda pair: pair[1] / pair[0])[_REPEATS // 2]
                title = f"{game.id}, {name} from Go ÷ the rules in Python"
                detail = f"{ours:,.0f} positions/s against {theirs:,.0f}"
                yield Figure(title, ours / theirs, target, True, detail)


def _in_python(game: Game[Any]) -> float:
    """Positions a second, in random games."""
    random, began, made = Random(1), time.perf_counter(), 0
    to_act, advance, draw = game.to_act, game.advance, game.random_action
    while made < _POSITIONS:
        state = game.start()
        while seats := to_act(state):
            state = advance(state, *[draw(state, seat, random) for seat in seats])
            made += 1
    return made / (time.perf_counter() - began)


@contextmanager
def _from_go(folder: Path) -> Iterator[_Speed]:
    """Gives the positions a second, with caller and service on one core, as in a tournament."""
    write_starter("go", folder)
    (folder / "bot.go").unlink()
    shutil.copyfile(Path(__file__).with_suffix(".go"), folder / "main.go")
    subprocess.run(["sh", "build.sh"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    serve = [sys.executable, "-m", "arena", "rules", "--listen", f"unix:{folder}/rules"]
    with (
        _on_one_core(),
        _running(serve) as service,
        _running([folder / "bot", _line(service)]) as caller,
    ):

        def speed(job: str, game: str) -> float:
            began = time.perf_counter()
            print(job, game, _POSITIONS, file=caller.stdin, flush=True)
            return int(_line(caller)) / (time.perf_counter() - began)

        yield speed


@contextmanager
def _on_one_core() -> Iterator[None]:
    """This process, and those that it starts."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@contextmanager
def _running(command: list[Any]) -> Iterator[psutil.Popen]:
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with psutil.Popen(command, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def _line(process: psutil.Popen) -> str:
    return str(process.stdout.readline().strip())
