"""A position of Pyramid Ball, between two decisions."""

from typing import Literal, NamedTuple

__all__ = ["Decision", "Pause", "State"]

Decision = Literal["toss", "side", "program", "place", "pick", "over"]


class Pause(NamedTuple):
    """A turn that has stopped after a goal, for the ball to be placed."""

    programs: tuple[str, ...]
    """By seat, the action that is being played."""
    next_stage: int
    """Where in `turn.STAGES` the turn goes on."""
    scorer: int
    """The pyramid beside which the ball goes."""
    stunned: frozenset[int]
    """The pyramids that make no further move this turn."""


class State(NamedTuple):
    """Everything about a match. Pyramids are numbered 0 to 5: seat 0's S, M, L, then seat 1's."""

    decision: Decision
    """What is owed: a size for the `toss`, its winner's `side`, both seats' `program`, a square
    to `place` the ball on, a special move to `pick`, or nothing once it is `over`."""
    squares: tuple[str, ...] = ()
    """By pyramid, where it stands, such as `"d4"`. Empty until the toss is settled."""
    carrier: int | None = None
    """The pyramid that has the ball."""
    loose_ball: str | None = None
    """The square of a ball that was placed after a goal, until a defender picks it up."""
    attacker: int = 0
    """The seat that has the ball, or had it last."""
    scores: tuple[int, ...] = (0, 0)
    closed_to: int | None = None
    """The seat that has made a goal and must keep out of the row where it scores."""
    turns: int = 0
    """How many turns are complete."""
    south: int = 0
    """The seat that started in the south. It scores on row 8, and the other on row 1."""
    held: tuple[tuple[str, ...], ...] = ((), ())
    """By seat, the special moves that it has picked and not yet spent."""
    picked: tuple[tuple[str, ...], ...] = ((), ())
    """By seat, all the special moves that it has picked."""
    fouls: tuple[int, ...] = (0, 0)
    """By seat, how many of its latest programs, running, were fouls."""
    pause: Pause | None = None
    """The rest of the turn, while the ball waits to be placed."""
    toss_ties: int = 0
    toss_winner: int | None = None
    forfeited: tuple[int, ...] = ()
    """The seats whose forfeit ended the match."""

    def scoring_row(self, seat: int) -> str:
        """The row on which `seat` scores, `"8"` or `"1"`, as in a square's name."""
        return "8" if seat == self.south else "1"

    @property
    def ball(self) -> str | None:
        """The ball's square, carried or loose; None while it is off the board."""
        return self.loose_ball if self.carrier is None else self.squares[self.carrier]
