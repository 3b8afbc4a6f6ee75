"""`arena run` beside the last release, which is taken from git and run by the same Python."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from benchmarks.figure import Figure
from benchmarks.stream import BATCHED, ONE_AT_A_TIME
from benchmarks.tournaments import command_for

RELEASE = "51d9768"
_REPEATS = 3
_FEW = 12
_TURN_SECONDS = 0.2


def measure() -> Iterator[Figure]:
    ours = Path(__file__).parents[1]
    with tempfile.TemporaryDirectory() as theirs:
        files = subprocess.check_output(["git", "archive", RELEASE], cwd=ours)
        subprocess.run(["tar", "-x", "-C", theirs], input=files, check=True)
        trees = ours, Path(theirs)
        _seconds(trees, _FEW, BATCHED)  # compiles their source
        for name, matches, flags in (
            ("one at a time", 1_000, ONE_AT_A_TIME),
            ("batched", 10_000, BATCHED),
        ):
            runs = [[_seconds(trees, n, flags) for n in (_FEW, matches)] for _ in range(_REPEATS)]
            # The same seed gives both the same moves. Start-up is left out, as for the stream.
            ratios = sorted((long[1] - short[1]) / (long[0] - short[0]) for short, long in runs)
            new, old = map(statistics.median, zip(*(short for short, _ in runs), strict=True))
            detail = (
                f"ratios from {ratios[0]:.2f} to {ratios[-1]:.2f}; "
                f"a run of {_FEW} matches takes {new:.1f} s against {old:.1f} s"
            )
            title = f"ambush, {name} ÷ commit {RELEASE}"
            yield Figure(title, statistics.median(ratios), 1, True, detail)


def _seconds(trees: Sequence[Path], matches: int, flags: Sequence[str]) -> list[float]:
    """How long each tree's run takes. They take short turns, since a machine's speed drifts."""
    with ExitStack() as stack:
        folders = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in trees]
        runs = [
            _Run(tree, command_for("ambush", matches, folder, flags), stack)
            for tree, folder in zip(trees, folders, strict=True)
        ]
        while unfinished := [run for run in runs if not run.is_over]:
            for run in unfinished:
                run.take_turn()
    return [run.seconds for run in runs]


class _Run:
    """A command that is paused, with all its processes, between its turns."""

    def __init__(self, tree: Path, command: list[str], stack: ExitStack) -> None:
        self.seconds = 0.0
        self.is_over = False
        path = os.pathsep.join(str(tree / part) for part in ("", "proto", "clients/python"))
        self._process = psutil.Popen(
            command,
            env=os.environ | {"PYTHONPATH": path, "PYTHONSAFEPATH": "1"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._family: list[psutil.Process] = [self._process]
        self._each("suspend")
        stack.callback(self._each, "kill")

    def take_turn(self) -> None:
        began = time.perf_counter()
        self._each("resume")
        with suppress(psutil.TimeoutExpired):
            if status := self._process.wait(_TURN_SECONDS):
                raise subprocess.CalledProcessError(status, self._process.args)
            self.is_over = True
        if not self.is_over:
            self._family = [self._process, *self._process.children(recursive=True)]
            self._each("suspend")
        self.seconds += time.perf_counter() - began

    def _each(self, action: str) -> None:
        for process in self._family:
            with suppress(psutil.NoSuchProcess):
                getattr(process, action)()
