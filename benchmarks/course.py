"""What a teacher gets: remarks on copied bots, an estimate of the time, and feedback to send."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import arena
from arena.bots.starters.starter import starter_files
from arena.course.feedback import write_feedback
from arena.course.grades import grades
from arena.model.events import Stop
from arena.results.store import ORGANISER, Store
from benchmarks.figure import Figure

_HONEST = """\
from arenabot import Bot, run
from arenabot.builtin.heuristics import heuristic_for

class Mine(Bot):
    def act(self, turn):
        state, actions = turn.imagine(), list(turn.legal_actions)
        turn.random.shuffle(actions)

        def worth(action):
            value = self.value(turn, turn.rules.advance(state, action), {depth})
            return value + {centre} * (action[-2:] in ("c3", "c4", "d3", "d4"))

        return max(actions, key=worth)

    def value(self, turn, state, depth):
        rules, seats = turn.rules, turn.rules.to_act(state)
        actions = rules.legal_actions(state, seats[0]) if seats else ()
        if depth > 1 and actions:
            values = [self.value(turn, rules.advance(state, a), depth - 1) for a in actions[:6]]
            return (max if seats[0] == turn.seat else min)(values)
        return heuristic_for(rules).value(state, turn.seat) + {mobility} * len(actions)

run(Mine)
"""
_GREEDY = "from arenabot import run\nfrom arenabot.builtin.greedy import Greedy\n\nrun(Greedy)\n"
_SEARCH = """\
from arenabot import run
from arenabot.builtin.search import Search

class Mine(Search):
    name = "mine"

run(Mine)
"""


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as temporary:
        yield from _a_class(Path(temporary))
        yield _feedback(Path(temporary), "ambush")
        yield _feedback(Path(temporary), "martian-stratego")


def honest_bots() -> dict[str, str]:
    """Thirty that differ only in their depth, or in a weight of their evaluation."""
    kinds = product((1, 2), (0, 1, 4), (0.02, 0.2, 1, -0.1, -0.5))
    return {
        f"honest-{number}": _HONEST.format(depth=depth, centre=centre, mobility=mobility)
        for number, (depth, centre, mobility) in enumerate(kinds)
    }


def _a_class(folder: Path) -> Iterator[Figure]:
    honest, originals = honest_bots(), ("honest-3", "honest-20")
    copies = {
        "starter": starter_files("python", False)[Path("bot.py")].decode(),
        "search-starter": starter_files("python", True)[Path("bot.py")].decode(),
        "greedy-again": _GREEDY,
        "search-again": _SEARCH,
    }
    for name in originals:
        copies[f"copy-of-{name}"] = honest[name].replace("Mine", "Own").replace("state", "now")
    (folder / "inbox").mkdir()
    for name, code in (honest | copies).items():
        (folder / "inbox" / f"{name}.py").write_text(code)
    file, out = folder / "tournament.toml", folder / "class"
    file.write_text(
        'games = ["ambush"]\nsubmissions = "inbox"\npairing = "swiss"\ntime = "2s+0.02s"'
    )

    estimate = arena.run_tournament(file, out=out, dry_run=True).estimated_seconds or 0
    began = time.monotonic()
    arena.run_tournament(file, out=out)
    took = time.monotonic() - began
    detail = f"it said {estimate:.0f} s, and the run took {took:.0f} s"
    off = max(estimate / took, took / estimate)
    yield Figure("the factor by which a dry run's estimate is off", off, 3, False, detail)

    with Store.open(out, ORGANISER) as store:
        remarked = {line["name"] for line in grades(store)[1] if "same as" in str(line["remarks"])}
    found, wronged = remarked & copies.keys(), remarked - {*copies, *originals}
    yield Figure("planted copies that get a remark", len(found), len(copies), True, "of 6")
    yield Figure("honest bots that get one", len(wronged), 1, False, "of 28 that nobody copied")


def _feedback(folder: Path, game: str) -> Figure:
    out, feedback = folder / game, folder / f"{game}-feedback"
    arena.run_tournament(games=[game], bots=["a=random", "b=random"], rounds=50, seed=1, out=out)
    write_feedback(out, feedback, 100, lambda event: None, Stop())
    size = Path(shutil.make_archive(str(feedback), "zip", feedback / "a")).stat().st_size
    detail = f"with {len(list((feedback / 'a' / 'matches').iterdir()))} replays"
    return Figure(
        f"feedback for 100 matches of {game}, zipped, in MB", size / 1e6, 1, False, detail
    )
