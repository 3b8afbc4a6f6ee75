"""One decision, as a bot sees it."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from google.protobuf.message import Message

from arenabot import clock
from arenabot.match import MatchInfo
from pyramidarena.v1 import referee_pb2 as pb
from referee.box import View
from referee.game import Game
from referee.record import LONGEST_NOTE
from referee.wire import as_text, for_a_bot, is_json, read_history

_MOST_UNREAD = 32
_SPARE = Random(0)


class History:
    """A match's actions, which arrive in pieces and are decoded only if they are read."""

    def __init__(self) -> None:
        self._unread: list[pb.Prompt] = []
        self._actions: list[tuple[int, str]] = []

    def add(self, prompt: pb.Prompt) -> None:
        self._unread.append(prompt)
        if len(self._unread) > _MOST_UNREAD:  # each keeps its whole message in memory
            self.read()

    def read(self) -> list[tuple[int, str]]:
        for prompt in self._unread:
            self._actions[prompt.history_start :] = read_history(prompt.history)
        self._unread.clear()
        return self._actions


class Seat(NamedTuple):
    """What the kit keeps of a match between its turns."""

    bot: Any
    match: MatchInfo
    control: pb.TimeControl
    history: History


class Turn:
    """All that a seat knows when it owes a decision. Each part is decoded only if it is read."""

    __slots__ = (
        "_actions",
        "_arrived",
        "_begun",
        "_message",
        "_note",
        "_observation",
        "_position_text",
        "_prompt",
        "_seat",
        "_sharing",
        "_value",
    )

    def __init__(self, seat: Seat, prompt: pb.Prompt, arrived: float, sharing: int) -> None:
        self._seat = seat
        self._prompt = prompt
        self._arrived = arrived
        # When the bot began to think about it, which in a batch is after the turns before it.
        self._begun = arrived
        self._sharing = sharing
        self._actions: list[str] | None = None
        self._message: Message | None = None
        self._observation: Any = None
        self._position_text: str | None = None
        self._note: str | None = None
        self._value: float | None = None

    @property
    def game(self) -> str:
        """The game's id."""
        return self._seat.match.game

    @property
    def seat(self) -> int:
        """The seat that this bot plays, counting from 0."""
        return self._seat.match.seat

    @property
    def bot(self) -> Any:
        """The instance of your `Bot` subclass that plays this match."""
        return self._seat.bot

    @property
    def random(self) -> Random:
        """Seeded by the referee. A bot that draws only from it plays the same way again."""
        return self._seat.match.random

    @property
    def parameters(self) -> dict[str, float]:
        """Numbers that the user gave to this bot, by name, as `arena tune` does. Usually empty."""
        return self._seat.match.parameters

    @property
    def legal_actions(self) -> Sequence[str]:
        """Never empty. Only a sample when `legal_actions_complete` is false."""
        if self._actions is None:
            self._actions = self._prompt.legal_actions[:]
        return self._actions

    def random_action(self) -> str:
        """The same as `random.choice(legal_actions)`, without decoding the whole list."""
        return self._seat.match.random.choice(self._prompt.legal_actions)

    @property
    def legal_actions_complete(self) -> bool:
        """False where there are too many to list. Any legal action is accepted all the same."""
        return self._prompt.legal_actions_complete

    @property
    def observation(self) -> Any:
        """The position, as the game's own protobuf message, such as `AmbushObservation`.

        In a game that has no message, it is JSON data: dicts, lists, strings and numbers.
        """
        if self._observation is None:
            self._observation = for_a_bot(self._observed())
        return self._observation

    @property
    def observation_text(self) -> str:
        """The same for a person to read."""
        return as_text(self._observed())

    def _observed(self) -> Any:
        if self._message is None:
            self._message = self._decode()
        return self._message

    def _decode(self) -> Message:
        packed = self._prompt.observation
        if is_json(packed):  # readable without the game's rules
            return pb.JsonObservation.FromString(packed.value)
        return self._seat.match._view.observation_type.FromString(packed.value)

    @property
    def position_text(self) -> str:
        """The position on one line, with `?` for what is hidden. Empty in a plug-in."""
        view = self._seat.match._view
        if type(view).position_text is View.position_text:
            return ""  # imagining a plug-in's position may be slow, or impossible
        if self._position_text is None:
            self._position_text = view.position_text(self._any_fit(), self.seat)
        return self._position_text

    def _any_fit(self) -> Any:
        """A state that this seat can't tell from the true one. It leaves `random` alone."""
        return self._seat.match._view.imagine(self.observation, self.seat, self.history, _SPARE)

    @property
    def history(self) -> list[tuple[int, str]]:
        """Every (seat, action) of the match so far. A hidden action is `?`. Chance's seat is -1."""
        return self._seat.history.read()[: self._prompt.history_start + len(self._prompt.history)]

    @property
    def time_left(self) -> float | None:
        """Seconds on this seat's clock, or None with no clock. In a batch, this match's share."""
        if not self._prompt.seconds_left:
            return None
        left = self._prompt.seconds_left[self.seat]
        share = left / self._sharing - (clock.now() - self._begun)
        return max(0.0, min(share, left - clock.spent_since(self._arrived)))

    @property
    def increment(self) -> float:
        """Seconds added after each decision. In a batch, this match's share."""
        return self._seat.control.increment_seconds / self._sharing

    @property
    def per_move(self) -> bool:
        """Whether each decision has its time afresh, with nothing carried over."""
        return self._seat.control.per_move

    @property
    def last_charge(self) -> float:
        """The seconds that this seat's previous answer was charged."""
        return self._prompt.last_charge_seconds

    @property
    def rules(self) -> Game[Any]:
        """The game's rules, for playing forward from `imagine()`."""
        return self._seat.match.rules

    def imagine(self) -> Any:
        """The position as a state for `rules`. What is hidden is drawn anew on each call."""
        return self._seat.match._view.imagine(
            self._observed(), self.seat, self.history, self.random
        )

    def redraw(self, state: Any, seat: int, history: Sequence[tuple[int, str]] = ()) -> Any:
        """A state that `seat` can't tell from `state`, with what it can't see drawn anew.

        `history` is the actions that led there, as that seat saw them. No built-in game needs it.
        """
        return self._seat.match._view.redraw(state, seat, self.random, history)

    def note(self, text: object = "", value: float | None = None) -> None:
        """Keep what the bot thought in the match's record, where no opponent sees it.

        `value` is its estimate of the position, higher being better for it. A second note adds a
        line, and the last value stands. The first 1,000 characters are kept.
        """
        lines = "\n".join(filter(None, (self._note, str(text))))
        self._note = lines.encode(errors="backslashreplace").decode()[:LONGEST_NOTE]
        if value is not None:
            self._value = float(value)
