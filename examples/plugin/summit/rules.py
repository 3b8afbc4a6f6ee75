"""The rules of Summit."""

from typing import NamedTuple

from referee.game import FORFEIT, Game, IllegalAction, MalformedAction
from referee.options import Option

PIPS = {"S": 1, "M": 2, "L": 3}
SUPPLY = "SSSMMMLLL"


class State(NamedTuple):
    tower: str = ""
    """The sizes played so far, from the bottom up. Seat 0 played the first, third and so on."""
    forfeited: bool = False
    """Whether the seat that was to act has forfeited."""

    @property
    def mover(self) -> int:
        return len(self.tower) % 2

    def left(self, seat: int, size: str) -> int:
        """How many pyramids of `size` the seat has still to play."""
        return SUPPLY.count(size) - self.tower[seat::2].count(size)


class Summit(Game[State]):
    """Build one tower together. Whoever adds the last pyramid wins."""

    id = "summit"
    offered_options = (Option("height", 22, "the most pips that the tower may hold"),)

    def room(self, state: State) -> int:
        """The pips that the tower can still take."""
        return int(self.options["height"]) - sum(PIPS[size] for size in state.tower)

    def start(self) -> State:
        return State()

    def to_act(self, state: State) -> tuple[int, ...]:
        if state.forfeited or not self.legal_actions(state, state.mover):
            return ()
        return (state.mover,)

    def legal_actions(self, state: State, seat: int) -> list[str]:
        room = self.room(state)
        return [size for size, pips in PIPS.items() if pips <= room and state.left(seat, size)]

    def check(self, state: State, seat: int, action: str) -> None:
        if action not in PIPS:
            raise MalformedAction(f"{action[:40]!a} is not a size: answer S, M or L")
        if not state.left(seat, action):
            raise IllegalAction(f"you have no {action} left")
        if PIPS[action] > self.room(state):
            raise IllegalAction(f"{action} is too big: the tower has room for {self.room(state)}")

    def advance(self, state: State, *actions: str) -> State:
        (action,) = actions
        if action == FORFEIT:
            return state._replace(forfeited=True)
        return State(state.tower + action)

    def ranks(self, state: State) -> tuple[int, ...] | None:
        if self.to_act(state):
            return None
        return (2, 1) if state.mover == 0 else (1, 2)

    def most_decisions(self) -> int:
        return 2 * len(SUPPLY)
