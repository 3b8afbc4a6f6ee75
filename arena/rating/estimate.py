"""One game's ratings by either method, with repeated matches kept out of the confidence."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from arena.model.results import Result, Tally
from arena.rating import BETA
from arena.rating.batch import Fit, fit_batch
from arena.rating.skills import Skills
from arena.rating.truncation import Floats


@dataclass(frozen=True, eq=False)
class Estimate:
    """How strong each bot is, and how sure that is."""

    mu: Floats
    """From all matches, in the order of `evidence.bots`."""
    evidence: Skills
    """From distinct matches only: the source of sigma, rank ranges and chances."""
    edges: tuple[float, ...] = ()
    """By seat, the skill that it is worth over the other seats. Only the batch fit has them."""
    warnings: tuple[str, ...] = ()

    @classmethod
    def unknown(cls, bots: Sequence[str]) -> "Estimate":
        """Before any match."""
        skills = Skills.unknown(bots)
        return cls(skills.mean, skills)

    @classmethod
    def batch(cls, bots: Sequence[str], tallies: Sequence[Tally]) -> "Estimate":
        fit = distinct = fit_batch({tally.result: tally.matches for tally in tallies})
        if _has_repeats(tallies):
            distinct = fit_batch({tally.result: tally.distinct for tally in tallies})
        mu = fit.skills.centred().among(bots).mean
        evidence = distinct.skills.centred().among(bots)
        return cls(mu, evidence, fit.edges, tuple(_shortcomings(fit, distinct)))

    @classmethod
    def online(
        cls, bots: Sequence[str], tallies: Sequence[Tally], results: Sequence[Result]
    ) -> "Estimate":
        from arena.rating.online import fit_online

        skills = distinct = fit_online(results)
        if _has_repeats(tallies):
            distinct = fit_online(_without_repeats(results, tallies))
        return cls(skills.among(bots).mean, distinct.among(bots))

    @classmethod
    def overall(cls, games: Sequence["Estimate"]) -> "Estimate":
        """The same bots' mean skills, so that each game weighs the same."""
        mu = np.mean([game.mu for game in games], axis=0)
        return cls(mu, Skills.average([game.evidence for game in games]))


def _shortcomings(fit: Fit, distinct: Fit) -> Iterator[str]:
    if not (fit.settled and distinct.settled):
        yield "The fit was stopped before it settled, so the ratings are rough."
    # TrueSkill chains tied seats in seat order, which is a poor likeness of wide ties.
    # Simulated error bars begin to miss at about these bounds.
    wide_ties = distinct.margin > 1.6 * BETA
    unequal_bots = np.ptp(distinct.skills.mean) > 3 * BETA
    if len(fit.edges) > 2 and wide_ties and unequal_bots:
        yield (
            "Even unequal bots tie often here. With more than two seats TrueSkill models that "
            "only roughly, so sigma may be too small."
        )


def _has_repeats(tallies: Iterable[Tally]) -> bool:
    return any(tally.distinct < tally.matches for tally in tallies)


def _without_repeats(results: Iterable[Result], tallies: Iterable[Tally]) -> Iterator[Result]:
    """The first matches with each result, as many as there are distinct ones."""
    left = Counter({tally.result: tally.distinct for tally in tallies})
    for result in results:
        if left[result]:
            left[result] -= 1
            yield result
