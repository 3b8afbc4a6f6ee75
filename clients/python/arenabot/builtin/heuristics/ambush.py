"""In Ambush the score comes first, and then sandwiches that are half made."""

from collections.abc import Sequence

from arenabot.builtin.heuristics.base import Heuristic
from referee.games.ambush.board import LETTERS, LINES, SQUARES
from referee.games.ambush.rules import State

_HALF_SANDWICH = 0.1
_QUIET_PLACEMENTS = 3

# For each direction, as a step in square numbers: the squares that can be a middle, as a bit set.
_MIDDLES = {
    step: sum(1 << line.middle for line in LINES if line.middle - line.end == step)
    for step in {line.middle - line.end for line in LINES}
}


class AmbushHeuristic(Heuristic[State]):
    guesses = 1

    def estimate(self, state: State, seat: int) -> float:
        own, opposing = state.held[seat], state.held[1 - seat]
        pressure = _half_sandwiches(own, opposing) - _half_sandwiches(opposing, own)
        return state.scores[seat] - state.scores[1 - seat] + _HALF_SANDWICH * pressure

    def promising(self, state: State, seat: int) -> Sequence[str]:
        """Placements that close a sandwich, a few that begin one, and the cheapest rotations."""
        legal = self.game.legal_actions(state, seat) or ()
        if state.threats:
            return legal
        board = state.board
        closing: list[int] = []
        beginning: list[int] = []
        for end, middle, other_end in LINES:
            if (victim := board[middle]) is None or victim.seat == seat:
                continue
            first, second = board[end], board[other_end]
            if (first is None or first.seat == seat) and (second is None or second.seat == seat):
                (closing if second else beginning).append(end)
                (closing if first else beginning).append(other_end)
        sizes = [LETTERS[pips] for pips, count in enumerate(state.trees[seat], 1) if count]
        squares = dict.fromkeys(closing + beginning[:_QUIET_PLACEMENTS])
        placements = [f"{sizes[-1]}@{SQUARES[square]}" for square in squares]
        rotation = f"{sizes[0]}:"
        return placements + [action for action in legal if action.startswith(rotation)]

    def is_follow_up(self, state: State) -> bool:
        return bool(state.threats)


def _half_sandwiches(own: int, opposing: int) -> int:
    """The lines with an opposing middle, at least one end of our own, and no opposing end."""
    count = 0
    for step, middles in _MIDDLES.items():
        flanked = own << step | own >> step
        guarded = opposing << step | opposing >> step
        count += (opposing & middles & flanked & ~guarded).bit_count()
    return count
