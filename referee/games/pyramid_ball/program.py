"""The notation of a program, such as `een/..n:L/snn`: reading it, and drawing one at random."""

import re
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from referee.game import MalformedAction
from referee.games.pyramid_ball.board import SIZES

__all__ = ["BLITZ", "DASH", "FOUL", "QUICK", "SPECIALS", "Program", "parse_program", "read_program"]

FOUL = "foul"
"""What is recorded for a late program. Everybody stands still."""

SPECIALS = DASH, QUICK, BLITZ = "dash", "quick", "blitz"

_ROWS = tuple(map("".join, product("nesw.", repeat=3)))
_ROW = r"[nesw.]{3}(?::[SML])?"
_PROGRAM = re.compile(rf"{_ROW}/{_ROW}/{_ROW}(?:/[nesw])?(?:\+blitz)?")
_PLAIN = re.compile(r"[nesw.]{3}/[nesw.]{3}(?::[SML]/[nesw.]{3}|/[nesw.]{3}(?::[SML])?)")


class Program(NamedTuple):
    """One team's orders for a turn. `str(program)` is the action."""

    rows: tuple[str, ...]
    """Three rows, each the commands of S, M and L, such as `"ne."`."""
    pass_row: int | None = None
    """Which of `rows` holds the pass, from 0."""
    receiver: int = 0
    """Whom the pass names: 0 for S, 1 for M, 2 for L."""
    dash: str = ""
    """The small's fourth command, if it dashes."""
    blitz: bool = False

    @property
    def specials(self) -> tuple[str, ...]:
        """The special moves that it spends."""
        used = (self.dash, self.pass_row == 0, self.blitz)
        return tuple(special for special, is_used in zip(SPECIALS, used, strict=True) if is_used)

    def __str__(self) -> str:
        rows = list(self.rows)
        if self.pass_row is not None:
            rows[self.pass_row] += ":" + SIZES[self.receiver]
        if self.dash:
            rows.append(self.dash)
        return "/".join(rows) + ("+blitz" if self.blitz else "")


_STANDING_STILL = Program(("...", "...", "..."))


def parse_program(action: str) -> Program:
    """The program that an action, or `FOUL`, stands for. Raises `MalformedAction` if none."""
    if action != FOUL:
        check_notation(action)
    return read_program(action)


def read_program(action: str) -> Program:
    """Like `parse_program`, for an action that is known to be well written."""
    if action == FOUL:
        return _STANDING_STILL
    pass_row, receiver = None, 0
    if (colon := action.find(":")) >= 0:
        pass_row, receiver = colon // 4, SIZES.index(action[colon + 1])
        action = action[:colon] + action[colon + 2 :]
    rows = (action[:3], action[4:7], action[8:11])
    dash = action[12] if action[11:12] == "/" else ""
    return Program(rows, pass_row, receiver, dash, "+" in action)


def is_plain(action: str) -> bool:
    """Whether it is a well-written program with no special move, which is always legal."""
    return _PLAIN.fullmatch(action) is not None


def check_notation(action: str) -> None:
    """Raise `MalformedAction`, saying what is wrong, unless `action` is written as a program."""
    if not _PROGRAM.fullmatch(action):
        raise MalformedAction(f"{quoted(action)} is not a program: {_mistake(action)}")
    if action.count(":") > 1:
        raise MalformedAction(f"{quoted(action)} has more than one pass, and a turn allows one")


def _mistake(action: str) -> str:
    rows = action.removesuffix("+blitz").split("/", 4)
    if len(rows) not in (3, 4):
        return "write three rows with / between them, as in een/..n:L/snn"
    if "+" in "".join(rows):
        return "only +blitz may follow the rows, once and at the very end"
    for number, row in enumerate(rows[:3], start=1):
        if not re.fullmatch(_ROW, row):
            return (
                f"row {number} needs three commands (n, e, s, w or .) for S, M and L, "
                "and may end in :S, :M or :L"
            )
    return "a fourth row is a dash, which is one of n, e, s and w"


def quoted(action: str) -> str:
    """The start of a bot's answer, safe to show in a message."""
    return ascii(action[:40]) + ("..." if len(action) > 40 else "")


def draw_program(specials: tuple[str, ...], random: Random) -> str:
    """A program that uses no special move but these. All such programs are equally likely."""
    shapes = _shapes(specials)
    draw = random.random
    after_first, after_second, after_third = shapes[int(draw() * len(shapes))]
    first, second = _ROWS[int(draw() * 125)], _ROWS[int(draw() * 125)]
    return f"{first}{after_first}{second}{after_second}{_ROWS[int(draw() * 125)]}{after_third}"


@cache
def _shapes(specials: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Every way to write what follows each of the three rows' commands."""
    pass_rows = (0, 1, 2) if QUICK in specials else (1, 2)
    passes = [(None, 0), *product(pass_rows, range(3))]
    dashes = ("", "n", "e", "s", "w") if DASH in specials else ("",)
    blitzes = (False, True) if BLITZ in specials else (False,)
    return [
        tuple(str(Program(("_", "_", "_"), row, receiver, dash, blitz)).split("_")[1:])
        for (row, receiver), dash, blitz in product(passes, dashes, blitzes)
    ]
