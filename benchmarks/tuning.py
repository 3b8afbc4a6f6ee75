"""How much of a bot's lost strength `arena tune` recovers, and how often it claims a false gain."""

from collections.abc import Iterator, Mapping

import arena
from arena.contests.duel.elo import estimate_elo
from arenabot import Bot, Turn
from arenabot.levels.bots import Level
from benchmarks.figure import Figure

GAME = "ambush"
BEST = {"a": 0.7, "b": -20.0, "c": 300.0}
RANGES = {"a": (0.2, 0.0, 1.0), "b": (30.0, -50.0, 50.0), "c": (750.0, 100.0, 900.0)}


class Planted(Level):
    """The further its parameters are from the best, the more often it plays at random."""

    number = 4

    def act(self, turn: Turn) -> str:
        values = BEST | turn.parameters
        miss = sum(
            ((values[n] - BEST[n]) / (high - low)) ** 2 for n, (_, low, high) in RANGES.items()
        )
        return turn.random_action() if turn.random.random() < miss / 3 else super().act(turn)


class Deaf(Bot):
    def act(self, turn: Turn) -> str:
        return turn.random_action()


def measure(matches: int = 4000, runs: int = 20) -> Iterator[Figure]:
    tuned = arena.tune(GAME, Planted, parameters=RANGES, matches=matches, seed=1).parameters
    start = {name: span[0] for name, span in RANGES.items()}
    before, after = _elo_behind(start, matches // 4), _elo_behind(tuned, matches)
    detail = f"{before:.0f} Elo behind the best values, and {after:.0f} after {matches:,} matches"
    yield Figure("tune, share of the lost Elo recovered", 1 - after / before, 0.8, True, detail)

    idle = {"idle": (0.5, 0.0, 1.0)}
    claims = sum(
        arena.tune(GAME, Deaf, parameters=idle, matches=matches // 8, seed=seed).stronger
        for seed in range(runs)
    )
    detail = f"{runs} runs of {matches // 8:,} matches, each with its duel"
    yield Figure("tune, gains claimed for a parameter that does nothing", claims, 2, False, detail)


def _elo_behind(values: Mapping[str, float], matches: int) -> float:
    """Over a fixed number of matches, since a test that stops early overstates a gap."""

    class Fixed(Planted):
        def act(self, turn: Turn) -> str:
            turn.parameters.update(values)
            return super().act(turn)

    bots = {"best": Planted, "other": Fixed}
    played = arena.run_tournament(games=[GAME], bots=bots, rounds=matches // 2, seed=2)
    counts = [0, 0, 0]
    for record in played.records():
        best, other = (record.ranks[record.bots.index(name)] for name in bots)
        counts[1 + (best < other) - (best > other)] += 1
    return estimate_elo(counts).estimate
