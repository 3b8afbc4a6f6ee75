"""A native position as Python values, for an evaluation of your own."""

from functools import lru_cache
from struct import Struct
from typing import NamedTuple

_WORD, _PIECE = Struct("Q"), Struct("3B2b3B")
FACTS = Struct("2H2B3s3s4s4s2s2s2s2s2s3s7x")

_KINDS = ("pyramid", "home", "removed", "mountain", "ball")
_COLOURS = "RYGB"
_PHASES = ("over", "setup", "deploy", "move", "follow-up", "toss", "side", "program", "pick")
_COASTERS = (None, "sw", "se", "nw", "ne")
_SPECIALS = ("dash", "quick", "blitz")


class Piece(NamedTuple):
    """Something on the board."""

    kind: str
    """`pyramid`, `home`, `removed` (a space), `mountain` or `ball`."""
    seat: int
    size: int
    """A pyramid's pips. 0 for anything else."""
    column: int
    row: int
    """a1 is column 0, row 0. In Capture the Flag they are q and r, counted from the centre."""
    height: int
    """How many pyramids lie under it."""
    colour: str | None
    is_top: bool
    """It is the top of its stack, or the pyramid of its nest that fights."""
    is_visible: bool
    """Ambush: it adds to its stack's strength. Martian Stratego: both seats know its colour."""
    is_resting: bool
    """Infiltrate: it has moved in this turn. Pyramid Ball: it is stunned."""
    is_pending: bool
    """Ambush: its stack is threatened. Martian Stratego: its nest must retreat."""
    has_ball: bool


class Facts(NamedTuple):
    """What is not on the board. From `in_hand` on, each is by seat."""

    turns: int
    """The turns that count towards the limit: all, or the quiet ones."""
    limit: int
    phase: str
    locked: str | None
    """Ambush: the coaster that can't be turned."""
    in_hand: tuple[tuple[int, ...], ...]
    """Smalls, mediums and larges: Ambush's tree tops, or Infiltrate's reserves."""
    captured: tuple[str, ...]
    """Martian Stratego: the colours that it has taken, such as `RRG`."""
    goal_row: tuple[int, ...]
    """Infiltrate and Pyramid Ball: the row that it heads for."""
    closed: tuple[bool, ...]
    """Pyramid Ball: whether that row is closed to it."""
    specials: tuple[tuple[str, ...], ...]
    """Pyramid Ball: the special moves that it holds."""
    picked: tuple[tuple[str, ...], ...]
    fouls: tuple[int, ...]
    out: tuple[int, ...]
    """Capture the Flag: 1 for the first seat to go out, 2 for the second, 0 for one that is in."""


@lru_cache(maxsize=1 << 14)
def read_piece(word: int) -> Piece:
    kind, seat, size, column, row, height, colour, flags = _PIECE.unpack(_WORD.pack(word))
    letter = _COLOURS[colour - 1] if colour else None
    marks = (bool(flags >> bit & 1) for bit in range(5))
    return Piece(_KINDS[kind], seat, size, column, row, height, letter, *marks)


def read_facts(data: bytes, seats: int) -> Facts:
    turns, limit, phase, locked, *by_seat = FACTS.unpack(data)
    goal_row, closed, specials, picked, fouls, out = by_seat[4:]
    return Facts(
        turns,
        limit,
        _PHASES[phase],
        _COASTERS[locked],
        tuple(map(tuple, by_seat[:2])),
        tuple("".join(map(str.__mul__, _COLOURS, counts)) for counts in by_seat[2:4]),
        tuple(goal_row),
        tuple(map(bool, closed)),
        tuple(map(_specials, specials)),
        tuple(map(_specials, picked)),
        tuple(fouls),
        tuple(out[:seats]),
    )


def _specials(bits: int) -> tuple[str, ...]:
    return tuple(name for bit, name in enumerate(_SPECIALS) if bits >> bit & 1)
