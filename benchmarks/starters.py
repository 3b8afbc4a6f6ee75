"""How well each language's `arena new --search` starter plays."""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import arena
from arena.bots.starters.starter import FILES_TO_EDIT, write_starter
from arenabot.builtin.heuristics.base import points
from benchmarks.figure import Figure

_CLOCK = "10s+0.1s"
_TRIALS = (
    # The opponent, the games, rounds of two matches, and the target: the least score that passes.
    ("random", ("ambush", "infiltrate", "martian-stratego"), 10, 0.85),
    ("greedy", ("ambush",), 15, 0.51),
)
_RUST_BUILDS = Path(sys.prefix, "rust-builds")
"""Kept from run to run, since the Rust kit's libraries take minutes to compile."""


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        starters = {language: Path(folder, language) for language in FILES_TO_EDIT}
        for language, starter in starters.items():
            write_starter(language, starter, search=True)
        _RUST_BUILDS.mkdir(exist_ok=True)
        (starters["rust"] / "target").symlink_to(_RUST_BUILDS)
        for opponent, games, rounds, target in _TRIALS:
            results = arena.run_tournament(
                games=list(games),
                bots={opponent: opponent, **starters},
                pairing="gauntlet",
                rounds=rounds,
                time=_CLOCK,
                seed=1,
                limits={"build": "1800s"},
            )
            records = list(results.records())
            for game in games:
                played = [record for record in records if record.game == game]
                scores = {
                    language: fmean(
                        points(record.ranks, record.bots.index(language))
                        for record in played
                        if language in record.bots
                    )
                    for language in starters
                }
                each = ", ".join(f"{language} {score:.0%}" for language, score in scores.items())
                forfeits = [f"{r.bots[f.seat]}: {f.reason}" for r in played for f in r.forfeits]
                yield Figure(
                    f"{game}, the weakest --search starter's score against {opponent}",
                    min(scores.values()),
                    target,
                    True,
                    f"{each}; {2 * rounds} matches each; forfeits: {', '.join(forfeits) or 'none'}",
                )
