"""In Martian Stratego, complete pairs of a colour, and close in on the nests that you can beat."""

from functools import lru_cache

from arenabot.builtin.heuristics.base import Heuristic
from referee.games.martian_stratego.board import DIAGONALS
from referee.games.martian_stratego.rules import BEATS, MartianStratego, Pyramid, State

# In steps towards the prey.
_CAPTURE = 40
_PAIR = 30
_SHOWN = 4


class StrategoHeuristic(Heuristic[State]):
    guesses = 6
    game: MartianStratego

    def __init__(self, game: MartianStratego) -> None:
        super().__init__(game)
        self._steps = {square: _steps_from(square, game.mountains) for square in DIAGONALS}

    def estimate(self, state: State, seat: int) -> float:
        if not state.nests:
            return 0
        value = _haul(state.captured[seat]) - _haul(state.captured[1 - seat])
        hunters = {nest.colours[0]: nest.square for nest in state.nests[seat]}
        for prey in state.nests[1 - seat]:
            value += _SHOWN * prey.shown
            for colour, square in hunters.items():
                if BEATS[colour] == prey.colours[0]:
                    value -= self._steps[square][prey.square]
        return value

    def is_follow_up(self, state: State) -> bool:
        return state.retreating is not None

    def is_lottery(self, state: State) -> bool:
        return not state.nests


@lru_cache(maxsize=1024)
def _haul(captured: tuple[Pyramid, ...]) -> int:
    pairs = len(captured) - len({pyramid.colour for pyramid in captured})
    return _CAPTURE * len(captured) + _PAIR * pairs


def _steps_from(origin: str, mountains: tuple[str, ...]) -> dict[str, int]:
    """How many steps it takes to reach each square, going round the mountains."""
    steps = {origin: 0}
    queue = [origin]
    for square in queue:
        for diagonal in DIAGONALS[square]:
            if diagonal.neighbour not in steps and diagonal.neighbour not in mountains:
                steps[diagonal.neighbour] = steps[square] + 1
                queue.append(diagonal.neighbour)
    return steps
