"""Fits a game's draw margin: how close two performances must be to tie."""

import math
from collections.abc import Callable

import numpy as np

from arena.rating import BETA
from arena.rating.propagation import Propagation
from arena.rating.truncation import Floats, truncate

_LUCK = math.sqrt(2) * BETA  # the standard deviation of a gap between equals
_LEAST = BETA / 400  # one draw in 700 between equals; narrower ties lose too many digits
_NUDGE = 1.001


def fit_margin(belief: Propagation) -> float:
    """The likeliest margin."""

    def imbalance(log_margin: float) -> float:
        widening, narrowing = _pulls(belief, math.exp(log_margin))
        return math.log(widening / narrowing)

    return math.exp(_falling_root(imbalance, start=math.log(BETA / 2), least=math.log(_LEAST)))


def margin_doubt(belief: Propagation, margin: float) -> Floats:
    """How far each unknown would move if the margin were off by its standard error.

    A wider margin stretches all skills, so this matters most to the best and the worst bots.
    """
    step = margin * (_NUDGE - 1)
    nudged_slope = np.subtract(*_pulls(belief, margin + step))
    nudged_mean = belief.mean
    slope = np.subtract(*_pulls(belief, margin))
    standard_error = math.sqrt(step / abs(slope - nudged_slope))
    return (nudged_mean - belief.mean) / step * standard_error


def _pulls(belief: Propagation, margin: float) -> tuple[float, float]:
    """Fit the skills, and say how hard the ties widen the margin and the wins narrow it."""
    belief.converge(margin)
    # One made-up draw and one made-up win between equals keep the margin finite.
    made_up = truncate(0, margin / _LUCK, [True, False]).pull / _LUCK
    pulls = np.append(belief.pull, made_up)
    return pulls[pulls > 0].sum(), -pulls[pulls < 0].sum()


def _falling_root(function: Callable[[float], float], start: float, least: float) -> float:
    """Where a falling, nearly straight function is zero, or `least` if that lies lower.

    Secant steps, since importing scipy.optimize takes longer than most fits.
    """
    point, slope = start, -1.0
    value = function(point)
    for _ in range(60):
        step = max(min(-value / slope, 0.7), -2.0, least - point)
        if abs(step) < 1e-6:
            break
        next_value = function(point + step)
        slope = min((next_value - value) / step, -1e-3)
        point, value = point + step, next_value
    return point
