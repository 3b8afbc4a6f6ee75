"""What long work tells whoever listens, in place of printing; and how it is asked to stop."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Warn:
    text: str


@dataclass(frozen=True)
class Progress:
    text: str
    done: int
    total: int | None
    """None if the end can't be foreseen."""


Event = Note | Warn | Progress
Listener = Callable[[Event], None]


@dataclass
class Stop:
    soon: bool = False
    """Let the running matches finish, and start no more."""
    now: bool = False
