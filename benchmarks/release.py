"""`arena run` beside the last release, which is taken from git and run by the same Python."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks.figure import Figure
from benchmarks.stream import BATCHED, ONE_AT_A_TIME, moves_a_second

RELEASE = "51d9768"
_REPEATS = 7


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as old:
        files = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[1])
        subprocess.run(["tar", "-x", "-C", old], input=files, check=True)
        path = os.pathsep.join(f"{old}/{part}" for part in ("", "proto", "clients/python"))
        for name, moves, flags in (
            ("one at a time", 15_000, ONE_AT_A_TIME),
            ("batched", 150_000, BATCHED),
        ):
            pairs = []
            for _ in range(_REPEATS):
                with patch.dict(os.environ, PYTHONPATH=path, PYTHONSAFEPATH="1"):
                    theirs = moves_a_second("ambush", moves, flags)
                pairs.append((moves_a_second("ambush", moves, flags), theirs))
            pairs.sort(key=lambda pair: pair[0] / pair[1])
            least, most = (ours / theirs for ours, theirs in (pairs[0], pairs[-1]))
            ours, theirs = pairs[_REPEATS // 2]
            detail = (
                f"{ours:,.0f} against {theirs:,.0f} moves/s; ratios from {least:.2f} to {most:.2f}"
            )
            yield Figure(f"ambush, {name} ÷ commit {RELEASE}", ours / theirs, 1, True, detail)
