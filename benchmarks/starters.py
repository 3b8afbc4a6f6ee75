"""How fast each kit searches with the native rules, and how well its `--search` starter plays."""

import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import arena
from arena.bots.starters.starter import write_starter
from arenabot.builtin.heuristics.base import points
from benchmarks.figure import Figure
from benchmarks.native import SEARCH, Search, search_in_c

_SEARCHES = {
    # The file that its search in depth_first/ replaces, and the least share of C's speed.
    "cpp": ("bot.cpp", 0.9),
    "rust": ("src/main.rs", 0.9),
    "go": ("main.go", 0.25),
    "java": ("src/main/java/bot/MyBot.java", 0.25),
    "javascript": ("bot.js", 0.25),
}
_REPEATS = 5
_GAMES = ("ambush", "infiltrate", "capture-the-flag")
_CLOCK = "50ms/move"
_RUST_BUILDS = Path(sys.prefix, "rust-builds")
"""Kept from run to run, since the Rust kit's libraries take minutes to compile."""


def measure(rounds: int = 20, search: Search = SEARCH) -> Iterator[Figure]:
    """The C++ starter plays `rounds` pairs of matches in each game, and the others a tenth."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        yield from _speeds(folder, search)
        for game, scores in _scores(["cpp"], rounds, folder):
            yield _strength(f"{game}, the C++ --search starter's score against search", scores)
        others = [language for language in _SEARCHES if language != "cpp"]
        by_game = [scores for _, scores in _scores(others, max(1, rounds // 10), folder)]
        together = {name: [p for scores in by_game for p in scores[name]] for name in others}
        yield _strength("those three games, the other four starters' score", together)


def _starter(language: str, folder: Path) -> Path:
    write_starter(language, folder, search=True)
    if language == "rust":
        _RUST_BUILDS.mkdir(exist_ok=True)
        (folder / "target").symlink_to(_RUST_BUILDS)
    return folder


def _speeds(folder: Path, search: Search) -> Iterator[Figure]:
    in_c = search_in_c(folder)
    for language, (replaced, target) in _SEARCHES.items():
        kit = _starter(language, folder / "speed" / language)
        shutil.copyfile(
            Path(__file__).with_name("depth_first") / Path(replaced).name, kit / replaced
        )
        manifest = tomllib.loads((kit / "bot.toml").read_text())
        subprocess.run(shlex.split(manifest["build"]), cwd=kit, check=True, capture_output=True)
        command = [*shlex.split(manifest["command"]), search.position, str(search.depth)]
        pairs = []
        for _ in range(_REPEATS):  # Each right after its baseline, since a machine's speed drifts.
            positions, theirs = in_c(search)
            visited, ours = subprocess.check_output(command, cwd=kit).split()
            if int(visited) != positions:
                raise RuntimeError(f"{language} visited {int(visited)} positions, not {positions}")
            pairs.append((positions / float(ours), positions / theirs))
        speed, baseline = sorted(pairs, key=lambda pair: pair[0] / pair[1])[_REPEATS // 2]
        detail = f"{speed:,.0f} positions/s against {baseline:,.0f}"
        yield Figure(
            f"a depth-first search in {language} ÷ in C", speed / baseline, target, True, detail
        )


def _scores(
    languages: Sequence[str], rounds: int, folder: Path
) -> Iterator[tuple[str, dict[str, list[float]]]]:
    """For each game, each language's points in its matches against `search`."""
    starters = {language: _starter(language, folder / language) for language in languages}
    results = arena.run_tournament(
        games=list(_GAMES),
        bots={"search": "search", **starters},
        pairing="gauntlet",
        rounds=rounds,
        time=_CLOCK,
        seed=1,
        limits={"build": "1800s"},
    )
    records = list(results.records())
    for game in _GAMES:
        scores: dict[str, list[float]] = {language: [] for language in languages}
        for record in records:
            if record.game == game:
                seat = 1 - record.bots.index("search")
                scores[record.bots[seat]].append(points(record.ranks, seat))
        yield game, scores


def _strength(name: str, scores: dict[str, list[float]]) -> Figure:
    each = ", ".join(f"{who} {fmean(own):.0%} of {len(own)} matches" for who, own in scores.items())
    return Figure(name, fmean(p for own in scores.values() for p in own), 0.65, True, each)
