"""What a game must provide. One model serves all: at each decision some seats each owe a string."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import ClassVar, Generic, TypeVar

from referee.options import Option, OptionValue, resolve_options

__all__ = ["CHANCE", "FORFEIT", "HIDDEN", "Game", "IllegalAction", "MalformedAction"]

CHANCE = -1
"""The seat of dice and cards. The referee draws its actions."""

FORFEIT = "forfeit"
"""The action of a seat that leaves the game. It is always allowed, and never listed."""

HIDDEN = "?"
"""What a seat is told in place of an action that the rules hide from it."""

State = TypeVar("State")

_MOST_NAMED = 8


class IllegalAction(ValueError):
    """An action breaks a rule. The message names the rule, and nothing hidden from that seat."""


class MalformedAction(IllegalAction):
    """An action is not written in the game's notation."""


class Game(ABC, Generic[State]):
    """The rules of one game, with its options fixed.

    States are immutable and hashable, and compare by value, so a search can keep and share them.
    """

    id: ClassVar[str]
    seats: int = 2
    offered_options: ClassVar[tuple[Option, ...]] = ()
    has_opening: ClassVar[bool] = True
    """False if a match's first decisions can't be played at random to vary it."""
    has_secrets: bool = False
    """True if only its observations may be shown during a match, even where no action is hidden."""
    hides_tries: bool = False
    """True if a seat may not know how many hidden actions another has played in a row."""

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        """Raises `OptionError` for an option that the game lacks, or a bad value."""
        self.options: dict[str, OptionValue] = resolve_options(
            self.id, self.offered_options, options or {}
        )

    @property
    def has_chance(self) -> bool:
        return type(self).outcomes is not Game.outcomes

    @abstractmethod
    def start(self) -> State:
        """The state before the first decision."""

    @abstractmethod
    def to_act(self, state: State) -> tuple[int, ...]:
        """The seats that owe this decision, in order: several if it is secret, none at the end.

        It is `(CHANCE,)` where a die is rolled or a card is drawn.
        """

    @abstractmethod
    def legal_actions(self, state: State, seat: int) -> Sequence[str] | None:
        """What `seat`, which owes the decision, may play; None if there are too many to list.

        Never empty, always in the same order, and never dependent on what the seat can't see.
        """

    @abstractmethod
    def check(self, state: State, seat: int, action: str) -> None:
        """Raise `IllegalAction`, naming the rule, unless `seat` may play `action` (any string)."""

    @abstractmethod
    def advance(self, state: State, *actions: str) -> State:
        """The next state, given one action for each seat in `to_act`. Nothing is checked.

        Each action is a legal one, `FORFEIT`, or the seat's `late_action`.
        """

    @abstractmethod
    def ranks(self, state: State) -> tuple[int, ...] | None:
        """By seat, 1 plus the number of seats that did better; None until the game is over."""

    @abstractmethod
    def most_decisions(self) -> int:
        """A bound on the actions in one match, all seats' together."""

    def outcomes(self, state: State) -> Mapping[str, float]:
        """Where chance acts: its actions, always in the same order, each with a weight above 0.

        `legal_actions`, `check` and `late_action` are never asked about chance.
        """
        raise NotImplementedError(f"chance acts in {self.id}, so it must have `outcomes`")

    def scores(self, state: State) -> tuple[int, ...] | None:
        """The scores by seat, in a game that has them."""
        return None

    def random_action(self, state: State, seat: int, random: Random) -> str:
        """A legal action, drawn cheaply. A game that can't list its actions overrides this.

        For `CHANCE` it is an outcome, drawn by weight.
        """
        if seat == CHANCE:
            return outcome_at(self.outcomes(state), random.random())
        legal = self.legal_actions(state, seat)
        if legal is None:
            raise NotImplementedError(f"{self.id} lists no actions, so it must draw its own")
        return legal[int(random.random() * len(legal))]

    def quick_playout(self, state: State, random: Random) -> tuple[int, ...] | None:
        """The ranks after random play to the end, if the game has a far quicker way to get them."""
        return None

    def is_hidden(self, state: State) -> bool:
        """Whether the answers to this decision stay hidden from other seats once played.

        A hidden draw of chance stays hidden from every seat, but for what its observation shows.
        """
        return False

    def late_action(self, state: State, seat: int) -> tuple[str, bool]:
        """What is recorded when `seat` runs out of time, and whether that forfeits the game."""
        return FORFEIT, True

    def play(self, state: State, *actions: str) -> State:
        """Like `advance`, but raises `IllegalAction` for an action that no bot may send."""
        seats = self.to_act(state)
        if not seats:
            raise IllegalAction("the game is over")
        if len(actions) != len(seats):
            raise IllegalAction(f"this decision takes {len(seats)} action(s), not {len(actions)}")
        for seat, action in zip(seats, actions, strict=True):
            if action != FORFEIT or seat == CHANCE:
                check_action(self, state, seat, action)
        return self.advance(state, *actions)


def listed_actions(game: Game[State], state: State, seat: int) -> Sequence[str] | None:
    """Like `legal_actions`, for chance too."""
    return list(game.outcomes(state)) if seat == CHANCE else game.legal_actions(state, seat)


def check_action(game: Game[State], state: State, seat: int, action: str) -> None:
    """Like `check`, for chance too."""
    if seat != CHANCE:
        game.check(state, seat, action)
    elif action not in (outcomes := game.outcomes(state)):
        raise IllegalAction(f"chance acts here, and its outcomes are {some_of(list(outcomes))}")


def check_recorded(game: Game[State], state: State, seat: int, action: str) -> None:
    """Like `check_action`, but it allows a forfeit, and what is recorded of a late answer."""
    if seat == CHANCE or action not in (FORFEIT, game.late_action(state, seat)[0]):
        check_action(game, state, seat, action)


def outcome_at(outcomes: Mapping[str, float], fraction: float) -> str:
    """The outcome that lies `fraction`, from 0 up to 1, of the way through the weights."""
    ends = list(accumulate(outcomes.values()))
    return list(outcomes)[bisect(ends, fraction * ends[-1], hi=len(ends) - 1)]


def some_of(actions: Sequence[str]) -> str:
    """The first few, for a refusal."""
    more = f" and {len(actions) - _MOST_NAMED} more" if len(actions) > _MOST_NAMED else ""
    return ", ".join(action[:40] for action in actions[:_MOST_NAMED]) + more
