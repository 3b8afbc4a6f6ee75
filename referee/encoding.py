"""A game as arrays and numbered actions, for bots that are trained.

An encoding is given a seat's observation and never the state, so it has no secret to leak, and a
bot can make the same arrays from its prompt.
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from pkgutil import resolve_name
from typing import Any, ClassVar, Protocol, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from referee.box import GameBox
from referee.game import Game, IllegalAction
from referee.options import OptionValue
from referee.registry import game_box, load_game

__all__ = ["Encoding", "Mask", "NoEncoding", "Planes", "Steps"]

Planes = NDArray[np.float32]
Mask = NDArray[np.int8]

_MOST_SHOWN = 8


class NoEncoding(ValueError):
    """A game has no encoding, or not the one that was asked for."""


class Asked(Protocol):
    """What an encoding reads of a bot's `Turn`."""

    @property
    def rules(self) -> Game[Any]: ...
    @property
    def seat(self) -> int: ...
    @property
    def observation(self) -> Any: ...
    @property
    def legal_actions(self) -> Sequence[str]: ...


class Encoding(ABC):
    """The planes and the numbering of one game, with its options fixed.

    Each number stands for a *word*. Most words are whole actions. A decision with too many actions
    to number is made in several steps, a word each: override `split`, `next_words` and `join`.
    """

    version: ClassVar[int]
    """Raise it with any change to the planes or the numbering, since weights depend on both."""
    highest: ClassVar[float] = 1.0
    """No value in the planes is above this, or below 0."""
    planes: Sequence[str]
    """What each plane holds."""
    grid: tuple[int, int]
    """The rows and the columns of a plane."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    @abstractmethod
    def words(self, side: int) -> Sequence[str]:
        """By number, what it means to whoever plays from `side`; "" if it is never used."""

    @abstractmethod
    def observe(self, observation: Any, seat: int, chosen: Sequence[str]) -> Planes:
        """A new array of `shape`. `chosen` are the seat's words so far in this decision."""

    def side(self, observation: Any, seat: int) -> int:
        """Which way round the seat sees the board, from 0 to one less than the seats."""
        return seat

    def split(self, action: str) -> Sequence[str]:
        """The words that make a legal action."""
        return (action,)

    def next_words(
        self, observation: Any, seat: int, legal: Sequence[str], chosen: Sequence[str]
    ) -> Iterable[str]:
        """The words that may follow `chosen`. Ignore `legal` if the game can't list its actions."""
        return legal

    def join(self, observation: Any, chosen: Sequence[str]) -> str | None:
        """The action that these words make, or None if more must follow."""
        return chosen[0]

    @property
    def name(self) -> str:
        """The game and the version, such as `ambush_v1`. Keep it with your weights."""
        return f"{self.game.id}_v{self.version}"

    @cached_property
    def shape(self) -> tuple[int, int, int]:
        """An observation's planes, rows and columns."""
        return len(self.planes), *self.grid

    @cached_property
    def actions(self) -> int:
        """How many numbers there are."""
        return len(self.words(0))

    def steps(self, turn: Asked) -> "Steps":
        """The decision that a bot owes, before its first step."""
        rules = turn.rules
        if (rules.id, rules.options) != (self.game.id, self.game.options):
            raise NoEncoding(
                f"this encoding is for {self.game.id} with the options {self.game.options}, but "
                f"the match is {rules.id} with {rules.options}; use encoding(turn)"
            )
        return Steps(self, turn.observation, turn.seat, turn.legal_actions)

    def numbers(self, observation: Any, seat: int, action: str) -> list[int]:
        """The steps that make a legal action, for learning from recorded play."""
        numbering = self._numberings[self.side(observation, seat)]
        return [numbering[word] for word in self.split(action)]

    def blank(self, *values: float) -> Planes:
        """Planes of zeros, but for the last few, which are each filled with one of `values`."""
        planes = np.zeros(self.shape, np.float32)
        planes[len(planes) - len(values) :] = np.array(values, np.float32).reshape(-1, 1, 1)
        return planes

    @cached_property
    def _words(self) -> list[Sequence[str]]:
        return [self.words(side) for side in range(self.game.seats)]

    @cached_property
    def _numberings(self) -> list[dict[str, int]]:
        return [{word: n for n, word in enumerate(words) if word} for words in self._words]

    def __reduce__(self) -> tuple[Any, ...]:
        # Copies share one encoding, whose tables are far larger than a match.
        return load_encoding, (self.game.id, self.game.options)


class Steps:
    """One seat's decision, made a number at a time."""

    def __init__(
        self, encoding: Encoding, observation: Any, seat: int, legal: Sequence[str]
    ) -> None:
        self._encoding = encoding
        self._observation = observation
        self._seat = seat
        self._legal = legal
        self._side = encoding.side(observation, seat)
        self._chosen: list[str] = []
        self.action: str | None = None
        """The action to send, once the last step is taken."""
        self._mask = self._next_mask()

    @property
    def observation(self) -> Planes:
        """The position, with the steps taken so far."""
        return self._encoding.observe(self._observation, self._seat, self._chosen)

    @property
    def action_mask(self) -> Mask:
        """1 for each number that may be taken now."""
        return np.array(self._mask).view(np.int8)

    def take(self, number: SupportsIndex) -> None:
        """Take one step. Raises `IllegalAction`, and changes nothing, unless it is in the mask."""
        try:
            index = operator.index(number)
        except TypeError:
            raise IllegalAction(f"an action is one whole number, not {number!r:.60}") from None
        if not (0 <= index < len(self._mask) and self._mask[index]):
            raise IllegalAction(self._refusal(index))
        self._chosen.append(self._encoding._words[self._side][index])
        self.action = self._encoding.join(self._observation, self._chosen)
        self._mask = self._next_mask()

    def _next_mask(self) -> bytearray:
        encoding = self._encoding
        mask = bytearray(encoding.actions)
        if self.action is None:
            numbering = encoding._numberings[self._side]
            for word in encoding.next_words(
                self._observation, self._seat, self._legal, self._chosen
            ):
                mask[numbering[word]] = 1
        return mask

    def _refusal(self, number: int) -> str:
        if self.action is not None:
            return f"the decision is complete: its action is {self.action}"
        words = self._encoding._words[self._side]
        if not 0 <= number < len(words):
            return f"action {number} is outside the mask, which runs from 0 to {len(words) - 1}"
        allowed = [f"{n} ({word})" for n, word in enumerate(words) if self._mask[n]]
        more = f" and {len(allowed) - _MOST_SHOWN} more" if len(allowed) > _MOST_SHOWN else ""
        return (
            f"action {number} ({words[number] or 'never used'}) is outside the mask: "
            f"seat {self._seat} may take {', '.join(allowed[:_MOST_SHOWN])}{more}"
        )


def load_encoding(game_id: str, options: Mapping[str, object]) -> Encoding:
    """The encoding of `game_id`, with these options."""
    return _load(game_box(game_id), tuple(load_game(game_id, options).options.items()))


@cache
def _load(box: GameBox, options: tuple[tuple[str, OptionValue], ...]) -> Encoding:
    if box.encoding is None:
        raise NoEncoding(
            f"{box.rules.id} has no encoding: its GameBox names none. A game in one file gives "
            "its subclass of Encoding in the class attribute `encoding`"
        )
    encoding: Encoding = resolve_name(box.encoding)(box.rules(dict(options)))
    return encoding
