"""Online TrueSkill: one update after each match, by the `trueskill` package."""

import warnings
from collections.abc import Iterable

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


class SturdyTrueSkill(trueskill.TrueSkill):  # type: ignore[misc]
    """The package's environment, which here survives any upset."""

    def v_win(self, diff: float, draw_margin: float) -> float:
        far = abs(diff) > _FAR
        return float(
            truncate(diff, draw_margin, False).shift if far else super().v_win(diff, draw_margin)
        )

    def w_win(self, diff: float, draw_margin: float) -> float:
        far = abs(diff) > _FAR
        return float(
            truncate(diff, draw_margin, False).shrink if far else super().w_win(diff, draw_margin)
        )

    def v_draw(self, diff: float, draw_margin: float) -> float:
        far = abs(diff) > _FAR
        return float(
            truncate(diff, draw_margin, True).shift if far else super().v_draw(diff, draw_margin)
        )

    def w_draw(self, diff: float, draw_margin: float) -> float:
        far = abs(diff) > _FAR
        return float(
            truncate(diff, draw_margin, True).shrink if far else super().w_draw(diff, draw_margin)
        )


def fit_online(results: Iterable[Result]) -> Skills:
    """The ratings after these results of one game, in this order, with the package's defaults."""
    environment = SturdyTrueSkill()
    newcomer = environment.create_rating()
    ratings: dict[str, trueskill.Rating] = {}
    for result in results:
        before = [(ratings.get(bot, newcomer),) for bot in result.bots]
        after = environment.rate(before, result.ranks)
        for bot, (rating,) in zip(result.bots, after, strict=True):
            ratings[bot] = rating
    bots = tuple(sorted(ratings))
    mean = np.array([ratings[bot].mu for bot in bots])
    return Skills(bots, mean, np.diag([ratings[bot].sigma ** 2 for bot in bots]))
