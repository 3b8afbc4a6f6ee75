"""The parts of a position's text that the built-in games share.

`docs/reference/position-text.md` describes the text, and `clients/native/` reads it.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from referee.game import Game

NOTHING = "-"


def standing(game: Game[Any], state: Any) -> str:
    """The seats to act, or `=` and the ranks."""
    seats = game.to_act(state)
    return digits(seats) if seats else "=" + digits(game.ranks(state) or ())


def digits(numbers: Iterable[int]) -> str:
    return "".join(map(str, numbers))


def pair(numbers: Sequence[int]) -> str:
    return f"{numbers[0]}-{numbers[1]}"


def letter(seat: int, pips: int) -> str:
    """Seat 0 has the capitals."""
    return "SMLsml"[3 * seat + pips - 1]


def board_of_stacks(stacks: Sequence[str]) -> str:
    """A 6×6 board, given the letters on a1, b1, ... f6."""
    cells = [f"({stack})" if len(stack) > 1 else stack or "." for stack in stacks]
    return "/".join("".join(cells[first : first + 6]) for first in range(30, -1, -6))
