"""Results as comparisons between seats, in arrays for the fit."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.model.results import Result
from arena.rating.truncation import Floats

Indices = NDArray[np.intp]


class Outcomes(NamedTuple):
    """The different ways in which one game's matches ended."""

    bots: Indices
    """By seat and outcome, who sat there."""
    counts: Floats
    comparisons: tuple[Indices, ...]
    """For each comparison: the seat that was ahead or level, the other seat, and the outcome."""
    tied: NDArray[np.bool_]
    """By comparison, like `widths`."""
    widths: Floats
    """The margin that applies, in draw margins."""


def outcomes_of(counts: Mapping[Result, float], bots: Sequence[str]) -> Outcomes:
    """Compares each seat with all that share its place, and with all in the next place."""
    numbers = {bot: number for number, bot in enumerate(bots)}
    # A forfeit is fitted as the loss that it is. Any other treatment lets some forfeit pay.
    merged: dict[tuple[tuple[str, ...], tuple[int, ...]], float] = {}
    for result in sorted(counts):  # floating-point sums depend on their order
        key = result.bots, result.ranks
        merged[key] = merged.get(key, 0) + counts[result]
    seated = np.array([[numbers[bot] for bot in seating] for seating, _ in merged]).T
    ranks = np.array([ranks for _, ranks in merged]).T

    mine, theirs = ranks[:, None], ranks[None, :]
    level = mine == theirs
    next_place = np.where(theirs > mine, theirs, ranks.max() + 1).min(axis=1, keepdims=True)
    once = np.tri(len(ranks), k=-1, dtype=bool)[:, :, None]
    comparisons = np.nonzero((level & once) | (theirs == next_place))
    tied = level[comparisons]
    sharing = level.sum(axis=1)[comparisons[0], comparisons[2]]
    widths = np.where(tied, _tie_width(sharing), 1)
    return Outcomes(seated.copy(), np.array([*merged.values()], float), comparisons, tied, widths)


def _tie_width(seats: Indices) -> Floats:
    """How many margins apart any two of this many tied seats are taken to be, at most.

    Seats tie when each is within the margin of the next best, so a chain of three can span two
    margins. One bound on all pairs treats the seats alike. This one gives their gaps the chain's
    mean square: 1 for two seats, 1.48 for three.
    """
    return np.sqrt(seats * (seats + 1) * (3 * seats + 2) / (12 * (seats + 2)))
