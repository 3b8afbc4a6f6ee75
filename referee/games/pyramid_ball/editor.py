"""The form in which a person writes a program."""

from collections.abc import Iterator

from referee.drawing import Field
from referee.games.pyramid_ball.board import SIZES
from referee.games.pyramid_ball.program import BLITZ, DASH, QUICK
from referee.games.pyramid_ball.rules import PyramidBall, usable_specials
from referee.games.pyramid_ball.state import State

ARROWS = {"w": "←", "n": "↑", "s": "↓", "e": "→", ".": "·"}

_MOVES = {command: arrow for command, arrow in ARROWS.items() if command != "."}
_PASSES = {"": "None"} | {f":{size}": size for size in SIZES}


def program_form(game: PyramidBall, state: State, seat: int) -> list[Field]:
    specials = usable_specials(state, seat)
    # In the basic game, a defender who wins the ball has won the match, and never throws.
    may_throw = state.attacker == seat or game.points_to_win > 1
    fields: list[Field] = []
    for row in (1, 2, 3):
        fields += _commands(row)
        if may_throw and (row > 1 or QUICK in specials):
            fields.append(Field(f"Row {row}", "Pass first, to", _PASSES, ""))
    if DASH in specials:
        dashes = {"": "No"} | {f"/{command}": arrow for command, arrow in _MOVES.items()}
        fields.append(Field("Special moves", "Dash", dashes, ""))
    if BLITZ in specials:
        fields.append(Field("Special moves", "Blitz", {"": "No", "+blitz": "Yes"}, ""))
    return fields


def _commands(row: int) -> Iterator[Field]:
    for size in ("Small", "Medium", "Large"):
        opening = "/" if row > 1 and size == "Small" else ""
        choices = {opening + command: arrow for command, arrow in ARROWS.items()}
        yield Field(f"Row {row}", size, choices, opening + ".")
