"""Online TrueSkill: one update after each match, by the `trueskill` package."""

import warnings
from collections.abc import Callable, Iterable

import numpy as np

from arena.model.results import Result
from arena.rating.skills import Skills
from arena.rating.truncation import truncate

with warnings.catch_warnings():
    # A docstring of the package has a bad escape, which Python reports as it compiles it.
    warnings.simplefilter("ignore", SyntaxWarning)
    warnings.simplefilter("ignore", DeprecationWarning)
    import trueskill

_FAR = 5  # standard deviations; the package's tails lose their digits further out


def _stable(method: str, part: str, tied: bool) -> Callable[[object, float, float], float]:
    usual = getattr(trueskill.TrueSkill, method)

    def stable(self: object, diff: float, margin: float) -> float:
        if abs(diff) > _FAR:
            return float(getattr(truncate(diff, margin, tied), part))
        return float(usual(self, diff, margin))

    return stable


class StableTrueSkill(trueskill.TrueSkill):  # type: ignore[misc]
    """The package's environment, with arithmetic that survives any upset."""

    v_win = _stable("v_win", "shift", tied=False)
    w_win = _stable("w_win", "shrink", tied=False)
    v_draw = _stable("v_draw", "shift", tied=True)
    w_draw = _stable("w_draw", "shrink", tied=True)


def fit_online(results: Iterable[Result], on_step: Callable[[], None] = lambda: None) -> Skills:
    """The ratings after these results of one game, in this order, with the package's defaults."""
    environment = StableTrueSkill()
    newcomer = environment.create_rating()
    ratings: dict[str, trueskill.Rating] = {}
    for result in results:
        on_step()
        before = [(ratings.get(bot, newcomer),) for bot in result.bots]
        after = environment.rate(before, result.ranks)
        for bot, (rating,) in zip(result.bots, after, strict=True):
            ratings[bot] = rating
    bots = tuple(sorted(ratings))
    mean = np.array([ratings[bot].mu for bot in bots])
    return Skills(bots, mean, np.diag([ratings[bot].sigma ** 2 for bot in bots]))
