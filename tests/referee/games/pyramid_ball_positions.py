"""Pyramid Ball positions, written as in the vectors' traces."""

from referee.games.pyramid_ball.board import PYRAMIDS
from referee.games.pyramid_ball.rules import AdvancedPyramidBall, PyramidBall, State

BASIC = PyramidBall()
ADVANCED = AdvancedPyramidBall()
STILL = ".../.../..."
ALL_SPECIALS = (("dash", "quick", "blitz"),) * 2


def position(at, ball, **fields):
    """`at` has the squares of 0S 0M 0L 1S 1M 1L. `ball` is a carrier, or a loose ball's square."""
    state = State("program", tuple(at.split()), **fields)
    if ball not in PYRAMIDS:
        return state._replace(loose_ball=ball, closed_to=state.attacker)
    return state._replace(carrier=PYRAMIDS.index(ball), attacker=int(ball[0]))


def with_specials(at, ball, **fields):
    """A position at three points all, in which no special move has been spent."""
    return position(at, ball, scores=(3, 3), held=ALL_SPECIALS, picked=ALL_SPECIALS, **fields)


def at(state):
    return " ".join(state.squares)


def ball(state):
    return state.loose_ball if state.carrier is None else PYRAMIDS[state.carrier]


def stunned(frame):
    return " ".join(PYRAMIDS[pyramid] for pyramid in sorted(frame.stunned))
