"""What a win or a tie says about the gap between two performances."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import log_ndtr

Floats = NDArray[np.float64]

_LOG_ROOT_TWO_PI = math.log(2 * math.pi) / 2


class Correction(NamedTuple):
    """The change to a belief about a gap, in units of that belief's standard deviation."""

    shift: Floats
    """Of the mean: TrueSkill's v."""
    shrink: Floats
    """The share of the variance that goes: TrueSkill's w."""
    pull: Floats
    """How fast the result's log-probability grows with the draw margin."""


def truncate(gap: ArrayLike, margin: ArrayLike, tied: ArrayLike) -> Correction:
    """Learn that a normal gap of variance 1 was within the margin if `tied`, and else above it.

    Both cases are mirrored into the lower tail and worked in logarithms, so no upset is too large.
    """
    gap, margin = np.asarray(gap), np.asarray(margin)
    upper = np.where(tied, margin - np.abs(gap), gap - margin)
    lower = np.where(tied, -margin - np.abs(gap), -np.inf)
    log_upper = log_ndtr(upper)
    log_mass = log_upper + np.log(-np.expm1(log_ndtr(lower) - log_upper))
    at_upper = np.exp(-(upper**2) / 2 - _LOG_ROOT_TWO_PI - log_mass)
    at_lower = np.exp(-(lower**2) / 2 - _LOG_ROOT_TWO_PI - log_mass)

    shift = np.where(tied, np.sign(gap) * (at_lower - at_upper), at_upper)
    shrink = shift**2 + upper * at_upper - np.where(tied, lower, 0) * at_lower
    pull = np.where(tied, at_upper + at_lower, -at_upper)
    return Correction(shift, np.clip(shrink, 0, 1 - 1e-9), pull)
