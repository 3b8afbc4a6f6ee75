"""The compiled rules behind the methods of `referee.game.Game`."""

import os
from collections.abc import Mapping, Sequence
from ctypes import Array, byref, c_char, c_int32, c_uint64
from functools import lru_cache
from itertools import count, takewhile
from random import Random
from struct import Struct
from typing import Any, NamedTuple

from arenabot.native import library
from arenabot.native.board import FACTS, Facts, Piece, read_facts, read_piece
from arenabot.native.library import STATE_BYTES, c, checked, encoded, failure, int32
from arenabot.turn import Turn
from referee import registry
from referee.game import Game, IllegalAction
from referee.options import suggest

GAME_IDS = tuple(takewhile(bool, (c.pr_game_id(number).decode() for number in count(1))))

_StateBuffer = c_char * STATE_BYTES
_Children = c_char * (STATE_BYTES * library.MOST_CHILDREN)
_Actions = c_int32 * library.MOST_ACTIONS
_Pieces = c_uint64 * library.MOST_PIECES
_PositionText = c_char * library.LONGEST_POSITION
_ActionText = c_char * library.LONGEST_ACTION
_OUTCOME = Struct("5dQ")
_TO_ACT = ((), (0,), (1,), (0, 1), (2,))
_SCORED = ("ambush", "pyramid-ball", "pyramid-ball-advanced")
_REMEMBERED_ACTIONS = 1 << 14
_make = bytes.__new__


class State(bytes):
    """A position. It is immutable and hashable, and `str` gives its text, secrets included."""

    __slots__ = ()

    def __new__(cls, text: str) -> "State":
        """The position that a text describes. `NativeGame.read` can seed the draw of each `?`."""
        return _read(text, None)

    def __str__(self) -> str:
        return _text(self, library.SEES_ALL)

    def __repr__(self) -> str:
        return f"State({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (str(self),)


class Playouts(NamedTuple):
    points: tuple[float, ...]
    """The mean by seat, from 0 for coming last to 1 for beating everyone."""
    scores: tuple[float, ...] | None
    """The mean by seat, in a game that has scores."""
    actions: int
    """How many were played in all."""


class NativeGame(Game[State]):
    """Made by `load_game`. Unlike the referee's rules, `advance` checks its actions too."""

    def __init__(self, referee: Game[Any]) -> None:
        vars(self).update(
            id=referee.id,
            seats=referee.seats,
            offered_options=referee.offered_options,
            has_opening=referee.has_opening,
            options=referee.options,
        )
        self._referee = referee
        self._is_scored = self.id in _SCORED
        options = (f"{name}={value}".lower() for name, value in self.options.items())
        start = _StateBuffer()
        checked(c.pr_start(*encoded(",".join((self.id, *options))), start))
        self._start = _make(State, start)
        # An action's number in the C library, and the other way round.
        self.action_number = lru_cache(_REMEMBERED_ACTIONS)(self._parse_action)
        self.action_text = lru_cache(_REMEMBERED_ACTIONS)(self._format_action)

    def __reduce__(self) -> tuple[Any, ...]:
        return load_game, (self.id, self.options)

    def start(self) -> State:
        return self._start

    def imagine(self, turn: Turn) -> State:
        """The turn's position. What is hidden is drawn anew on each call, from `turn.random`."""
        return self.read(turn.position_text, turn.random.getrandbits(64))

    def read(self, text: str, seed: int | None = None) -> State:
        """The position that a text describes. Each `?` is drawn evenly from what fits."""
        return self._own(_read(text, seed))

    def text(self, state: State, seat: int | None = None) -> str:
        """The position as `seat` sees it; by default, all of it."""
        if seat is not None and seat < 0:
            raise failure(library.OUT_OF_RANGE)
        return _text(self._own(state), library.SEES_ALL if seat is None else int32(seat))

    def redraw(self, state: State, seat: int, seed: int | None = None) -> State:
        """A state that `seat` can't tell from this one, with what it can't see drawn anew."""
        guess = _StateBuffer()
        checked(c.pr_redraw(self._own(state), int32(seat), _seed(seed), guess))
        return _make(State, guess)

    def to_act(self, state: State) -> tuple[int, ...]:
        return _TO_ACT[self._own(state)[2]]

    def legal_actions(self, state: State, seat: int) -> Sequence[str] | None:
        actions = _Actions()
        listed = c.pr_legal_actions(self._own(state), int32(seat), actions)
        if listed == library.TOO_MANY_ACTIONS:
            return None
        return list(map(self.action_text, actions[: checked(listed)]))

    def check(self, state: State, seat: int, action: str) -> None:
        checked(c.pr_check(self._own(state), int32(seat), self.action_number(action)), action)

    def advance(self, state: State, *actions: str) -> State:
        after = _StateBuffer()
        if len(actions) == 1:
            error = c.pr_play(self._own(state), self.action_number(actions[0]), after)
        elif len(actions) == 2:
            error = c.pr_play_both(self._own(state), *map(self.action_number, actions), after)
        else:
            raise IllegalAction(f"a decision takes one action or two, not {len(actions)}")
        if error:
            raise failure(error, " ".join(actions))
        return _make(State, after)

    def children(self, state: State) -> list[tuple[str, State]]:
        """Each action of a decision that one seat owes, with the state after it."""
        actions, states = _Actions(), _Children()
        listed = checked(c.pr_children(self._own(state), actions, states))
        whole = memoryview(states)
        return [
            (self.action_text(action), _make(State, whole[first : first + STATE_BYTES]))
            for action, first in zip(actions[:listed], count(0, STATE_BYTES))
        ]

    def ranks(self, state: State) -> tuple[int, ...] | None:
        return None if self._own(state)[2] else tuple(state[3 : 3 + self.seats])

    def scores(self, state: State) -> tuple[int, ...] | None:
        return tuple(self._own(state)[6:8]) if self._is_scored else None

    def random_action(self, state: State, seat: int, random: Random) -> str:
        action = c.pr_random_action(self._own(state), int32(seat), _seed(random.getrandbits(64)))
        return self.action_text(checked(action))

    def most_decisions(self) -> int:
        return self._referee.most_decisions()

    def is_hidden(self, state: State) -> bool:
        return self.facts(state).phase == "setup" and self._referee.is_hidden(self._referee.start())

    def late_action(self, state: State, seat: int) -> tuple[str, bool]:
        facts = self.facts(state)
        if facts.phase != "program":
            return super().late_action(state, seat)
        return "foul", facts.fouls[seat] == 2

    def playouts(self, state: State, count: int, seed: int | None = None) -> Playouts:
        """Finish the match `count` times at random."""
        outcome = (c_char * _OUTCOME.size)()
        checked(c.pr_playouts(self._own(state), int32(count), _seed(seed), outcome))
        means = _OUTCOME.unpack(outcome)
        return Playouts(means[: self.seats], means[3:5] if self._is_scored else None, means[5])

    def perft(self, state: State, depth: int) -> int:
        """How many ways there are to play `depth` more decisions."""
        return checked(c.pr_perft(self._own(state), int32(depth)))

    def hash(self, state: State) -> int:
        """64 bits that, unlike Python's `hash`, are the same in every process and every kit."""
        return int(c.pr_hash(self._own(state)))

    def pieces(self, state: State) -> list[Piece]:
        """What is on the board, each stack from the bottom up."""
        pieces = _Pieces()
        return list(map(read_piece, pieces[: c.pr_pieces(self._own(state), pieces)]))

    def facts(self, state: State) -> Facts:
        """What is not on the board."""
        facts = (c_char * FACTS.size)()
        c.pr_get_facts(self._own(state), facts)
        return read_facts(facts.raw, self.seats)

    def square(self, column: int, row: int) -> str:
        """The name of a piece's place, such as `c3`."""
        name = _ActionText()
        checked(c.pr_format_square(self._start, int32(column), int32(row), name))
        return _decoded(name)

    def _own(self, state: State) -> State:
        if type(state) is not State:
            raise TypeError("the native rules take their own states: use `rules.imagine(turn)`")
        if state[0] != self._start[0]:
            raise ValueError(f"this is a position of {GAME_IDS[state[0] - 1]}, not of {self.id}")
        return state

    def _parse_action(self, action: str) -> int:
        return checked(c.pr_parse_action(self._start, *encoded(action)), action)

    def _format_action(self, number: int) -> str:
        text = _ActionText()
        checked(c.pr_format_action(self._start, number, text))
        return _decoded(text)


def load_game(game_id: str, options: Mapping[str, object] | None = None) -> NativeGame:
    """The native rules of a built-in game, with these options."""
    if game_id not in GAME_IDS:
        advice = suggest(game_id, GAME_IDS)
        raise registry.UnknownGame(f"the native rules don't have the game {game_id!r}; {advice}")
    return _native(game_id, tuple(registry.load_game(game_id, options).options.items()))


@lru_cache(maxsize=64)
def _native(game_id: str, options: tuple[tuple[str, object], ...]) -> NativeGame:
    return NativeGame(registry.load_game(game_id, dict(options)))


def _seed(seed: int | None) -> Any:
    return byref(c_uint64(int.from_bytes(os.urandom(8)) if seed is None else seed))


def _read(text: str, seed: int | None) -> State:
    state = _StateBuffer()
    checked(c.pr_parse_position(*encoded(text), _seed(seed), state), text)
    return _make(State, state)


def _text(state: State, seat: int) -> str:
    text = _PositionText()
    checked(c.pr_format_position(state, seat, text))
    return _decoded(text)


def _decoded(text: Array[c_char]) -> str:
    return text.value.decode()
