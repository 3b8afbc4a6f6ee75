"""Stands in for rules that are not at hand, so that a match's moves can still be listed."""

from collections.abc import Mapping, Sequence

from referee.game import Game


class MovesOnly(Game[int]):
    """It allows exactly the actions that it is given. A state is how many have been played."""

    id = "unknown"
    has_secrets = True  # for all that it knows

    def __init__(self, seats: int, actions: Sequence[tuple[int, str]]) -> None:
        super().__init__()
        self.seats = seats
        self._actions = actions

    def start(self) -> int:
        return 0

    def to_act(self, state: int) -> tuple[int, ...]:
        return tuple(seat for seat, _ in self._actions[state : state + 1])

    def legal_actions(self, state: int, seat: int) -> Sequence[str]:
        return [self._actions[state][1]]

    def outcomes(self, state: int) -> Mapping[str, float]:
        return {self._actions[state][1]: 1}

    def check(self, state: int, seat: int, action: str) -> None:
        pass

    def advance(self, state: int, *actions: str) -> int:
        return state + 1

    def ranks(self, state: int) -> None:
        return None

    def most_decisions(self) -> int:
        return len(self._actions)

    def is_hidden(self, state: int) -> bool:
        return True
