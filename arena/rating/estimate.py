"""One game's ratings by either method, with repeated matches kept out of the confidence."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from arena.model.results import Result, Tally
from arena.rating import MU
from arena.rating.batch import Fit, fit_batch
from arena.rating.skills import Skills
from arena.rating.truncation import Floats

_KNOWN_SIGMA = 1e-3
_ROUGH = "The fit was stopped before it converged, so the ratings are rough."


@dataclass(frozen=True, eq=False)
class Estimate:
    """How strong each bot that has played is, and how sure that is."""

    mu: Floats
    """From all matches, in the order of `evidence.bots`."""
    evidence: Skills
    """From distinct matches only: the source of sigma, rank ranges and chances."""
    edges: tuple[float, ...] = ()
    """By seat, the skill that it is worth over the other seats. Only the batch fit has them."""
    warnings: tuple[str, ...] = ()
    average: float = MU
    """Where a bot stands that has not played."""

    @classmethod
    def empty(cls) -> "Estimate":
        """Before any match."""
        return cls(np.zeros(0), Skills.unknown([]))

    @classmethod
    def batch(
        cls,
        tallies: Sequence[Tally],
        on_step: Callable[[], None] = lambda: None,
        known: Mapping[str, float] | None = None,
        worth: Callable[[Result, int], float] = lambda result, matches: matches,
    ) -> "Estimate":
        """`worth` says how many matches these count as.

        With `known`, the players whose skill is given set the scale in place of the field's mean,
        and are left out of the estimate.
        """

        def fitted(counts: Mapping[Result, int]) -> Fit:
            prior = Skills.unknown(sorted({bot for result in counts for bot in result.bots}))
            for place, bot in enumerate(prior.bots):
                if known and bot in known:
                    prior.mean[place], prior.covariance[place, place] = known[bot], _KNOWN_SIGMA**2
            weighed = {result: worth(result, matches) for result, matches in counts.items()}
            return fit_batch(weighed, prior=prior, on_step=on_step)

        counts = {tally.result: tally.matches for tally in tallies}
        fit = distinct = fitted(counts)
        if _has_repeats(tallies):
            distinct = fitted({tally.result: tally.distinct for tally in tallies})
        # The edges that are shown describe the game, of which a forfeit says nothing.
        played_out = {result: n for result, n in counts.items() if not any(result.forfeited)}
        edges = fit.edges
        if len(played_out) < len(counts):
            edges = fitted(played_out).edges if played_out else ()
        warnings = () if fit.converged and distinct.converged else (_ROUGH,)
        if known is None:
            mu = fit.skills.mean - fit.skills.mean.mean() + MU
            return cls(mu, distinct.skills.centred(), edges, warnings)
        bots = [bot for bot in fit.skills.bots if bot not in known]
        evidence = distinct.skills.among(bots)
        if len(bots) > 1:
            evidence = replace(evidence, covariance=evidence.centred().covariance)
        return cls(fit.skills.among(bots).mean, evidence, edges, warnings)

    @classmethod
    def online(
        cls, tallies: Sequence[Tally], results: Sequence[Result], on_step: Callable[[], None]
    ) -> "Estimate":
        from arena.rating.online import fit_online

        skills = distinct = fit_online(results, on_step)
        if _has_repeats(tallies):
            distinct = fit_online(_without_repeats(results, tallies), on_step)
        return cls(skills.mean, distinct)

    @classmethod
    def overall(cls, games: Sequence["Estimate"]) -> "Estimate":
        """Mean skills, so that each game weighs the same. A bot is average in one it missed."""
        if not games:
            return cls.empty()
        mu = Skills.average([replace(game.evidence, mean=game.mu) for game in games]).mean
        return cls(mu, Skills.average([game.evidence for game in games]))

    def anchored(self, anchor: str) -> "Estimate":
        """Measured from a bot that has played, in place of the field's mean."""
        shift = MU - float(self.mu[self.evidence.bots.index(anchor)])
        evidence = self.evidence.anchored(anchor)
        return replace(self, mu=self.mu + shift, evidence=evidence, average=self.average + shift)


def evidence_of(tallies: Iterable[Tally], game: str, bots: Sequence[str]) -> Skills:
    """What one game's distinct matches say of `bots`, by the batch fit."""
    distinct = distinct_results(tallies, game)
    return fit_batch(distinct).skills.among(bots) if distinct else Skills.unknown(bots)


def distinct_results(tallies: Iterable[Tally], game: str) -> dict[Result, int]:
    """How often each of one game's results happened, leaving out matches that repeat others."""
    return {result: distinct for result, _, distinct in tallies if result.game == game}


def _has_repeats(tallies: Iterable[Tally]) -> bool:
    return any(tally.distinct < tally.matches for tally in tallies)


def _without_repeats(results: Iterable[Result], tallies: Iterable[Tally]) -> Iterator[Result]:
    """The first matches with each result, as many as there are distinct ones."""
    left = Counter({tally.result: tally.distinct for tally in tallies})
    for result in results:
        if left[result]:
            left[result] -= 1
            yield result
