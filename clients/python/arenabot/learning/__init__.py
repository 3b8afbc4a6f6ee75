"""Train a bot with PettingZoo or Gymnasium, and enter it as it is.

Only the two environments need the extra `learning`, so a trained bot plays on a plain install.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from arenabot.learning.policy import Policy, encoding, policy_bot

if TYPE_CHECKING:
    from pathlib import Path

    from arenabot import Bot
    from arenabot.learning.all_seats import AllSeats
    from arenabot.learning.one_seat import OneSeat

__all__ = ["Policy", "encoding", "gymnasium_env", "pettingzoo_env", "policy_bot"]


def pettingzoo_env(
    game: str, *, opening: int = 0, render_mode: str | None = None, **options: object
) -> AllSeats:
    """A PettingZoo AEC environment with an agent for each seat. `options` are the game's."""
    with _needing_the_extra():
        from arenabot.learning.all_seats import AllSeats
    return AllSeats(encoding(game, **options), opening, render_mode)


def gymnasium_env(
    game: str,
    opponent: str | Path | type[Bot] | Policy = "random",
    *,
    seat: int | None = None,
    opening: int = 0,
    sandbox: bool | None = None,
    render_mode: str | None = None,
    **options: object,
) -> OneSeat:
    """A Gymnasium environment for one learner. `options` are the game's.

    `opponent` plays every other seat: a BOT as on the command line, a subclass of `Bot`, or a
    policy. Without `seat`, the learner's is drawn for each episode. The first `opening` decisions
    are played at random. `sandbox` is as in `arena.play_match`.
    """
    with _needing_the_extra():
        from arenabot.learning.one_seat import OneSeat
    from arenabot.learning.opponent import opponents_for

    arrays = encoding(game, **options)
    return OneSeat(
        arrays, opponents_for(opponent, arrays.game, sandbox), seat, opening, render_mode
    )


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
