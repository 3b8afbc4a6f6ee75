"""A position of Infiltrate as text."""

from referee.games.infiltrate.board import SQUARES
from referee.games.infiltrate.rules import PIPS, State
from referee.games.position_text import NOTHING, board_of_stacks, digits, letter


def fields(state: State) -> list[str]:
    stacks = ["".join([letter(*pyramid) for pyramid in stack]) for stack in state.board]
    return [
        board_of_stacks(stacks),
        "/".join(digits(map(army.count, PIPS)) for army in state.reserves),
        str(state.turns),
        NOTHING if state.moved is None else SQUARES[state.moved],
    ]
