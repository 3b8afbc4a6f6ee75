"""The view that all the built-in games share: a quick observation, and a position as text."""

from abc import abstractmethod
from functools import cached_property
from typing import Any

from referee.box import View
from referee.game import State
from referee.games.position_text import standing


class JoinedView(View[State]):
    """Joins cached parts. Encoded messages merge when joined, far faster than they are built."""

    @abstractmethod
    def encode(self, state: State, seat: int) -> bytes: ...

    def observe(self, state: State, seat: int) -> Any:
        return self.observation_type.FromString(self.encode(state, seat))

    def position_text(self, state: State, seat: int | None) -> str:
        fields = self._position_fields(state, seat)
        return " ".join((self._game_text, standing(self.game, state), *fields))

    @abstractmethod
    def _position_fields(self, state: State, seat: int | None) -> list[str]: ...

    @cached_property
    def _game_text(self) -> str:
        """The id, and the options that differ from their defaults."""
        changed = [
            f"{option.name}={value}".lower()
            for option in self.game.offered_options
            if (value := self.game.options[option.name]) != option.default
        ]
        return ",".join((self.game.id, *changed))
