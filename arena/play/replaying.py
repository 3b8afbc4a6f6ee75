"""Keeps out of the results a match that its own game can't play again."""

from referee.record import Record
from referee.registry import game_box
from referee.replay import replay


def replay_fault(record: Record) -> str | None:
    """Why the record does not replay, if it doesn't.

    Ask in the runner, not the worker: it has time to spare, and it is another process, as every
    later reader will be. The arena's own games are shown to replay by their tests.
    """
    if game_box(record.game).rules.__module__.startswith("referee.games."):
        return None
    try:
        list(replay(record))
    except Exception as error:  # A plug-in may raise anything.
        return f"its record does not replay, so {record.game} is not deterministic: {error}"
    return None
