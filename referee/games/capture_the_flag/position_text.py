"""A position of Capture the Flag as text."""

from referee.games.capture_the_flag.board import spaces_in
from referee.games.capture_the_flag.rules import CaptureTheFlag, State
from referee.games.position_text import NOTHING, digits

_LETTERS = ("123", "oxX", "ivV")


def fields(game: CaptureTheFlag, state: State) -> list[str]:
    cells = ["."] * game.board.rows[-1].stop
    for space in spaces_in(state.removed):
        cells[space] = "#"
    for letters, army in zip(_LETTERS, state.armies, strict=False):
        for space, size in army:
            cells[space] = letters[size - 1]
    return [
        "/".join("".join(cells[row.start : row.stop]) for row in game.board.rows),
        str(state.quiet),
        "x" if state.removing else NOTHING,
        digits(state.out) or NOTHING,
    ]
