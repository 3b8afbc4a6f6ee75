"""Train a bot with PettingZoo or Gymnasium, and enter it as it is.

Only the two environments need the extra `learning`, so a trained bot plays on a plain install.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from arenabot.learning.policy import Policy, encoding, policy_bot

if TYPE_CHECKING:
    from arenabot import Bot
    from arenabot.learning.all_seats import AllSeats
    from arenabot.learning.one_seat import OneSeat

__all__ = ["Policy", "encoding", "gymnasium_env", "pettingzoo_env", "policy_bot"]


def pettingzoo_env(game: str, *, render_mode: str | None = None, **options: object) -> AllSeats:
    """A PettingZoo AEC environment with an agent for each seat. `options` are the game's."""
    with _needing_the_extra():
        from arenabot.learning.all_seats import AllSeats
    return AllSeats(encoding(game, **options), render_mode)


def gymnasium_env(
    game: str,
    opponent: str | type[Bot] | Policy = "random",
    *,
    seat: int | None = None,
    render_mode: str | None = None,
    **options: object,
) -> OneSeat:
    """A Gymnasium environment for one learner. `options` are the game's.

    `opponent` plays every other seat: a built-in's name, a subclass of `Bot`, or a policy. Without
    `seat`, the learner's is drawn for each episode.
    """
    with _needing_the_extra():
        from arenabot.learning.one_seat import OneSeat
    return OneSeat(encoding(game, **options), opponent, seat, render_mode)


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error}. The environments need the extra `learning`: "
            "in a clone, run pip install '.[learning]'",
            name=error.name,
        ) from None
