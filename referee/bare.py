"""Makes a whole game of bare rules, which know nothing of forfeits, limits or protobuf.

A game in one file and a game of OpenSpiel are both such rules.
"""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from random import Random
from typing import Any

from pyramidarena.v1.referee_pb2 import JsonObservation
from referee.box import CannotImagine, View
from referee.game import CHANCE, FORFEIT, Game, IllegalAction, some_of

_History = Sequence[tuple[int, str]]


class BareState:
    """A state of the bare rules, and what the referee adds to it."""

    __slots__ = ("data", "left", "played", "to_act")

    def __init__(
        self, data: Any, to_act: tuple[int, ...], played: int, left: tuple[tuple[int, int], ...]
    ) -> None:
        self.data = data
        """The state as the bare rules know it."""
        self.to_act = to_act
        self.played = played
        """How many actions led here."""
        self.left = left
        """Each seat that has forfeited, with how many actions came before that decision."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BareState) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash((self.played, _hashable(self.data)))

    def __repr__(self) -> str:
        return f"BareState{self._parts()!r}"

    def _parts(self) -> tuple[object, ...]:
        return self.played, self.to_act, self.left, self.data


def _hashable(data: Any) -> object:
    """Bare rules may keep lists and dicts in a state, which nothing changes once it is made."""
    if isinstance(data, dict):
        return frozenset(zip(data, map(_hashable, data.values()), strict=True))
    if isinstance(data, list | tuple):
        return tuple(map(_hashable, data))
    if is_dataclass(data):
        return tuple(_hashable(getattr(data, f.name)) for f in fields(data) if f.compare)
    return frozenset(data) if isinstance(data, set) else data


class BareGame(Game[BareState]):
    """A subclass gives the bare rules, in the methods whose names begin with `bare`.

    A seat that forfeits comes last. If several remain, they play on, and it plays its first legal
    action each time, unrecorded. Those that remain after `most_decisions` actions draw.
    """

    @abstractmethod
    def bare_start(self) -> Any: ...

    @abstractmethod
    def bare_to_act(self, data: Any) -> tuple[int, ...]: ...

    @abstractmethod
    def bare_actions(self, data: Any, seat: int) -> Sequence[str]: ...

    @abstractmethod
    def bare_advance(self, data: Any, actions: Sequence[str]) -> Any: ...

    @abstractmethod
    def bare_ranks(self, data: Any) -> tuple[int, ...]:
        """Asked only when nobody is to act."""

    def start(self) -> BareState:
        return self.state_of(self.bare_start(), 0, ())

    def to_act(self, state: BareState) -> tuple[int, ...]:
        return state.to_act

    def legal_actions(self, state: BareState, seat: int) -> Sequence[str]:
        if seat == CHANCE:
            return list(self.outcomes(state))
        return self.bare_actions(state.data, seat)

    def check(self, state: BareState, seat: int, action: str) -> None:
        if action not in (legal := self.legal_actions(state, seat)):
            raise IllegalAction(f"the legal actions are {some_of(legal)}")

    def advance(self, state: BareState, *actions: str) -> BareState:
        data, played, left = state.data, state.played + len(actions), state.left
        if not left and FORFEIT not in actions:
            return self.state_of(self.bare_advance(data, actions), played, left)
        answers = dict(zip(state.to_act, actions, strict=True))
        left += tuple((seat, state.played) for seat in answers if answers[seat] == FORFEIT)
        if len(left) >= self.seats - 1:
            return BareState(data, (), played, left)
        return self.state_of(self._advance_for_all(data, answers), played, left)

    def ranks(self, state: BareState) -> tuple[int, ...] | None:
        if state.to_act:
            return None
        ranks = (1,) * self.seats if self.was_cut_short(state) else self.bare_ranks(state.data)
        left = dict(state.left)
        return ranks_by([(1, -left[n]) if n in left else (0, ranks[n]) for n in range(self.seats)])

    def was_cut_short(self, state: BareState) -> bool:
        """Whether forfeits or the limit ended a match that the bare rules would go on with."""
        return bool(self.bare_to_act(state.data))

    def is_hidden(self, state: BareState) -> bool:
        return self.has_secrets

    def state_of(self, data: Any, played: int, left: tuple[tuple[int, int], ...]) -> BareState:
        """The state at the next decision that a seat still in the game owes, or chance does."""
        seats = self.bare_to_act(data)
        if left:
            gone = dict(left)
            for _ in range(self.most_decisions()):
                if not seats or any(seat not in gone for seat in seats):
                    break
                data = self._advance_for_all(data, {})
                seats = self.bare_to_act(data)
            seats = tuple(seat for seat in seats if seat not in gone)
        has_room = played + len(seats) <= self.most_decisions()
        return BareState(data, seats if has_room else (), played, left)

    def _advance_for_all(self, data: Any, answers: dict[int, str]) -> Any:
        actions = [
            self.bare_actions(data, seat)[0]
            if answers.get(seat, FORFEIT) == FORFEIT
            else answers[seat]
            for seat in self.bare_to_act(data)
        ]
        return self.bare_advance(data, actions)


class BareView(View[BareState]):
    """Where nothing is hidden, it finds the state by playing the history again."""

    observation_type = JsonObservation

    def __init__(self, game: Game[BareState]) -> None:
        super().__init__(game)
        # The next history is usually this one, or continues it.
        self._latest: tuple[_History, BareState] | None = None

    def imagine(self, observation: Any, seat: int, history: _History, random: Random) -> BareState:
        if self.no_lookahead:
            raise CannotImagine(self.no_lookahead)
        game, history = self.game, list(history)
        known, state = self._latest or ([], game.start())
        if history[: len(known)] != known:
            state = game.start()
        while state.played < len(history):
            answers = history[state.played : state.played + len(state.to_act)]
            state = game.play(state, *[action for _, action in answers])
        self._latest = history, state
        return state

    def redraw(
        self, state: BareState, seat: int, random: Random, history: _History = ()
    ) -> BareState:
        if self.no_lookahead:
            raise CannotImagine(self.no_lookahead)
        return state


def ranks_by(costs: Sequence[Any]) -> tuple[int, ...]:
    """By seat, 1 plus the number of seats whose cost is lower."""
    in_order = sorted(costs)
    return tuple(1 + bisect_left(in_order, cost) for cost in costs)
