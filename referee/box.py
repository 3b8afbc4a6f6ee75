"""A game as it is registered: its rules, what each seat sees of it, and its rules page."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from referee.game import Game, State

if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path
    from random import Random

    from google.protobuf.message import Message

__all__ = ["CannotImagine", "GameBox", "View"]


class CannotImagine(ValueError):
    """A game can't turn what a seat sees back into a state. The message says what it lacks."""


class View(ABC, Generic[State]):
    """Turns a state into what one seat may see of it, and back."""

    observation_type: ClassVar[type[Message]]
    no_lookahead: str = ""
    """Why `imagine` raises `CannotImagine`, if it does."""

    def __init__(self, game: Game[State]) -> None:
        self.game = game

    @abstractmethod
    def observe(self, state: State, seat: int) -> Message:
        """All that `seat` may know, as an `observation_type`."""

    def encode(self, state: State, seat: int) -> bytes:
        """The observation as it is sent. Override it only if you know a quicker way."""
        return self.observe(state, seat).SerializeToString()

    def encode_actions(self, state: State, seat: int) -> bytes | None:
        """The legal actions as they are sent, if there is a quicker way than listing them."""
        return None

    def position_text(self, state: State, seat: int | None) -> str:
        """One line for the native rules: what `seat` sees, or with None, everything.

        It is empty for a game that they don't have.
        """
        return ""

    @abstractmethod
    def imagine(
        self, observation: Any, seat: int, history: Sequence[tuple[int, str]], random: Random
    ) -> State:
        """A state that fits all that `seat` has seen: the true one, if nothing is hidden."""

    def redraw(
        self, state: State, seat: int, random: Random, history: Sequence[tuple[int, str]] = ()
    ) -> State:
        """A state that `seat` can't tell from this one, with what it can't see drawn anew."""
        if not self.game.to_act(state):
            return state  # an observation need not say that the game is over
        return self.imagine(self.observe(state, seat), seat, history, random)

    @abstractmethod
    def diagram(self, state: State) -> str:
        """The whole position, secrets included, as plain text for a terminal."""


@dataclass(frozen=True, kw_only=True, eq=False)
class GameBox:
    """What an entry point in the group `pyramid_arena.games` names."""

    title: str
    designer: str
    summary: str
    rules: type[Game[Any]]
    view: type[View[Any]]
    page: Path | str
    """The rules in Markdown: their file, or the text itself."""
    drawing: str | None = None
    """`module:Class` of its drawing for the web pages. Without one, they show `View.diagram`."""
    encoding: str | None = None
    """`module:Class` of its arrays and numbered actions. Without one, it has no environments."""

    def page_text(self) -> str:
        if isinstance(self.page, str):
            return self.page
        return self.page.read_text(encoding="utf-8-sig", errors="replace")
