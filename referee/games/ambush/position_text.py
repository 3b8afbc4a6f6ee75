"""A position of Ambush as text."""

from referee.games.ambush.board import SQUARES
from referee.games.ambush.rules import State
from referee.games.position_text import NOTHING, board_of_stacks, digits, letter, pair


def fields(state: State) -> list[str]:
    stacks = [
        "".join(letter(stack.seat, pips) for pips in stack.sizes) if stack else ""
        for stack in state.board
    ]
    threats = ",".join(SQUARES[line.end] + SQUARES[line.other_end] for line in state.threats)
    return [
        board_of_stacks(stacks),
        "/".join(map(digits, state.trees)),
        pair(state.scores),
        str(state.turn),
        state.locked or NOTHING,
        threats or NOTHING,
    ]
