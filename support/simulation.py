"""Tournaments among made-up bots of known skill, for the benchmarks and the tests."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from arena.model.fixture import Fixture
from arena.model.results import Result, Tally
from arena.pairing import PAIRINGS, Plan
from arena.rating import BETA, MU, SIGMA
from arena.rating.batch import fit_batch
from arena.rating.skills import Skills
from arena.rating.truncation import Floats

GAME = "simulated"
FIELDS = {"very close": 2.0, "close": 4.0, "spread": SIGMA, "clustered": 1.0, "match-ups": SIGMA}
"""The standard deviation of skill: in a clustered field, around each of four levels 8 apart."""
MATCH_UP = 1.0
"""The standard deviation of what one opponent adds to a bot's skill, in the last field."""
_SHARES = (0.25, 0.35, 0.5, 0.6, 0.7, 1.0)

Play = Callable[[Sequence[Fixture]], list[Result]]


def margin_for(draws: float) -> float:
    """The margin within which two equals tie this often."""
    return float(ndtri((1 + draws) / 2) * np.sqrt(2) * BETA)


def places(performances: Floats, margin: float) -> NDArray[np.intp]:
    """By match and seat. A seat ties with the next best if they are within the margin."""
    finish = np.argsort(-performances)
    gaps = -np.diff(np.take_along_axis(performances, finish, axis=1))
    in_order = 1 + np.cumsum(np.pad(gaps > margin, [(0, 0), (1, 0)]), axis=1)
    return np.take_along_axis(in_order, np.argsort(finish), axis=1)


@dataclass
class Field:
    """Bots that play as TrueSkill assumes, but for `match_ups`."""

    skills: Floats
    random: np.random.Generator
    margin: float = margin_for(0.1)
    edge: float = 0.0
    """What the first seat is worth."""
    match_ups: Floats | None = None
    """How much better the row does against the column than their skills say."""

    @classmethod
    def drawn(cls, kind: str, size: int, random: np.random.Generator, **details: Any) -> "Field":
        """One of `FIELDS`."""
        skills = random.normal(MU, FIELDS[kind], size)
        if kind == "clustered":
            skills += np.resize([-12, -4, 4, 12], size)
        if kind == "match-ups":
            effects = np.triu(random.normal(0, MATCH_UP, (size, size)), 1)
            details["match_ups"] = effects - effects.T
        return cls(skills, random, **details)

    @property
    def bots(self) -> list[str]:
        return [f"{number:04}" for number in range(len(self.skills))]

    def play(self, fixtures: Sequence[Fixture]) -> list[Result]:
        seated = np.array([[int(bot) for bot in fixture.bots] for fixture in fixtures])
        performances = self.random.normal(self.skills[seated], BETA)
        performances[:, 0] += self.edge
        if self.match_ups is not None:
            performances += self.match_ups[seated[:, :, None], seated[:, None, :]].mean(axis=2)
        ranks = places(performances, self.margin).tolist()
        return [
            Result(GAME, fixture.bots, tuple(rank), (False,) * len(rank))
            for fixture, rank in zip(fixtures, ranks, strict=True)
        ]


class History:
    """What a pairing asks of the store, in memory."""

    def __init__(self) -> None:
        self.counts: Counter[Result] = Counter()
        self._draws: dict[int, Any] = {}

    def tallies(self) -> list[Tally]:
        return [Tally(result, count, count) for result, count in self.counts.items()]

    def drawn(self, game: str, stage: int) -> Any:
        return self._draws.get(stage)

    def remember_draw(self, game: str, stage: int, value: Any) -> None:
        self._draws[stage] = value

    def ranks(self, fixture: Fixture) -> None:
        raise NotImplementedError("only pairings that go by the tallies are simulated")


def tournament(pairing: str, plan: Plan, play: Play) -> list[Result]:
    """The results of a whole tournament, in the order of its schedule."""
    history, results = History(), []
    for stage in PAIRINGS[pairing].stages(plan, history):
        results += (latest := play(list(stage)))
        history.counts.update(latest)
    return results


def rated(results: Sequence[Result], bots: Sequence[str]) -> Skills:
    return fit_batch(Counter(results)).skills.centred().among(bots)


def kendall_tau(estimate: Floats, truth: Floats) -> float:
    agreement = np.sign(estimate[:, None] - estimate) * np.sign(truth[:, None] - truth)
    return float(agreement.sum() / (len(truth) * (len(truth) - 1)))


def matches_needed(events: Sequence[tuple[list[str], Floats, Play]]) -> tuple[float, str]:
    """The share of a 10-round round-robin's matches with which adaptive pairing equals its tau.

    Each event is some bots, their true skills, and a way to play them. Adaptive pairing's mean
    tau is taken at a few shares, and the answer is interpolated: infinite if it is never reached.
    """
    usual, adaptive = [], []
    for bots, truth, play in events:
        plan = Plan(GAME, 2, bots, rounds=10)
        for _ in range(3):
            results = tournament("round-robin", plan, play)
            usual.append(kendall_tau(rated(results, bots).mean, truth))
        cuts = [round(share * len(results) / 2) * 2 for share in _SHARES]
        results = tournament("adaptive", plan, play)
        adaptive.append([kendall_tau(rated(results[:cut], bots).mean, truth) for cut in cuts])
    target, taus = np.mean(usual), np.mean(adaptive, axis=0)
    curve = ", ".join(f"{tau:.3f} at {share:g}" for tau, share in zip(taus, _SHARES, strict=True))
    detail = f"{len(events)} events of {len(bots)} bots; tau {target:.3f}, against {curve}"
    return float(np.interp(target, np.maximum.accumulate(taus), _SHARES, right=np.inf)), detail


def covered(field: Field, results: Sequence[Result]) -> Iterator[bool]:
    """By bot, whether its true skill is within two sigma of its rating."""
    skills = rated(results, field.bots)
    errors = skills.mean - (field.skills - field.skills.mean() + MU)
    return iter((np.abs(errors) < 2 * skills.sigma).tolist())
