"""The quick way to make an observation, which all the built-in games use."""

from abc import abstractmethod
from typing import Any

from referee.box import View
from referee.game import State


class JoinedView(View[State]):
    """Joins cached parts. Encoded messages merge when joined, far faster than they are built."""

    @abstractmethod
    def encode(self, state: State, seat: int) -> bytes: ...

    def observe(self, state: State, seat: int) -> Any:
        return self.observation_type.FromString(self.encode(state, seat))
