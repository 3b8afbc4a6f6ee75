"""The class that the author of a game in one file fills in."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar

from referee.game import Game, IllegalAction, some_of

MOST_DECISIONS = 10_000


class SimpleGame(Game[Any]):
    """Write `id`, `start`, `to_act`, `legal_actions`, `advance`, `ranks`, and any `outcomes`.

    The docstring of the subclass is the rules page. A state is plain data: numbers, strings,
    tuples, lists, dicts, sets, named tuples, dataclasses and enums. The referee deals with
    forfeits, so `advance` gets only legal actions, and `ranks` is asked only at the end.
    """

    encoding: ClassVar[type | None] = None
    """A subclass of `referee.encoding.Encoding`, for the training environments."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.has_secrets = cls.observe is not SimpleGame.observe

    @abstractmethod
    def legal_actions(self, state: Any, seat: int) -> Sequence[str]:
        """What `seat`, which owes the decision, may play. Never empty."""

    def check(self, state: Any, seat: int, action: str) -> None:
        """Raise `IllegalAction` for an action that is not legal. Override it to name the rule."""
        if action not in (legal := list(self.legal_actions(state, seat))):
            raise IllegalAction(f"the legal actions are {some_of(legal)}")

    def most_decisions(self) -> int:
        """A match is drawn after this many actions, chance's included."""
        return MOST_DECISIONS

    def observe(self, state: Any, seat: int) -> Any:
        """What `seat` sees, as plain data. Override it, and all else in the state is secret."""
        return state

    def is_hidden(self, state: Any) -> bool:
        """Whether other seats get `?` for this action. In a game with secrets, they always do."""
        return self.has_secrets

    def imagine(self, observation: Any, seat: int, random: Random) -> Any:
        """A state that fits `observation`, which is JSON data, with the rest drawn from `random`.

        A game with secrets needs it for bots to look ahead.
        """
        raise NotImplementedError

    def diagram(self, state: Any) -> str | None:
        """The whole state as text. In a game with secrets, it is shown only after the match."""
        return None
