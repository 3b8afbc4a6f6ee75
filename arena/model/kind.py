"""Kinds of contest: all that the core asks about one, and how it finds a product's.

A product is a package of `arena`, which the core knows only by such files as these:

    kind.py         has `KIND`. The package's name is the kind's
    format-N.sql    its part of the store's format N
    templates/      pages named `PRODUCT/PAGE.html`, some of which the core's own pages include
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from arena.model.errors import InputError

PRODUCTS = [path.parent for path in sorted(Path(__file__).parents[1].glob("*/templates"))]
KINDS = [product.name for product in PRODUCTS if (product / "kind.py").exists()]


@dataclass(frozen=True)
class Kind:
    """Each function takes the open store first. With None, the core does as for a tournament."""

    name: str
    command: str
    """The one that plays it."""
    commands: tuple[str, ...] | None = None
    """The only ones that may change its folder; None for any."""
    is_endless: bool = False
    """It has no schedule to finish, and the matches of a bot's earlier versions still count."""
    takes_uploads: bool = False
    """Strangers' bots arrive while it plays, and it benches those that fail by its own rule."""
    leaderboard: Callable[..., Any] | None = None
    """As `leaderboard_of`."""
    doubts: Callable[[Any, Any], Iterable[str]] | None = None
    """Why the ranks of this block may yet change, for a later stage to warn of."""
    remarks: Callable[[Any], Iterable[str]] | None = None
    """Sentences that anybody may read, to add to its status."""
    seat_totals: Callable[[Any], Iterable[Any]] | None = None
    """As `Store.seat_totals`."""
    feedback: Callable[[Any, str], Any] | None = None
    """What its template `feedback.html` tells the entrant of that name."""
    erase: Callable[[Any, str, str], None] | None = None
    """Forgets the entrant of that name, whose matches are about to get the alias that follows."""

    def admit(self, command: str, folder: Path) -> None:
        if self.commands is not None and command not in self.commands:
            raise InputError(
                f"{folder} holds a {self.name}, which this command is not for; use another folder"
            )


TOURNAMENT, DUEL = Kind("tournament", "run"), Kind("duel", "duel")


def kind_named(name: str) -> Kind:
    if name in KINDS:
        kind: Kind = import_module(f"arena.{name}.kind").KIND
        return kind
    return DUEL if name == DUEL.name else TOURNAMENT
