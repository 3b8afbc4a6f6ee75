"""Calls on a bot's methods, alike for a bot in its own process and one in the referee's."""

from collections.abc import Callable, Sequence

from arenabot.awaiting import awaited
from arenabot.bot import Bot
from arenabot.match import MatchInfo
from arenabot.turn import Turn

_LONGEST_ERROR = 300
IN_PROCESS_FAILURES = (Exception, SystemExit)


def prepared_bot(make: Callable[[], Bot], match: MatchInfo) -> Bot:
    bot = make()
    if not isinstance(bot, Bot):
        raise TypeError(f"{make!r} should make a Bot, but returned {bot!r}")
    awaited(bot.prepare(match))
    return bot


def batch_actions(kind: type[Bot], turns: Sequence[Turn]) -> Sequence[str] | None:
    """What `act_batch` decides; None if it leaves the turns to `act`."""
    given = kind.act_batch(turns)
    actions: Sequence[str] | None = None if given is None else awaited(given)
    if actions is not None and len(actions) != len(turns):
        raise ValueError(f"act_batch gave {len(actions)} actions for {len(turns)} turns")
    return actions


def checked(action: object) -> str:
    if not isinstance(action, str):
        raise TypeError(f"an action is a string, but the bot returned {action!r}")
    return action


def as_error(error: BaseException) -> Exception:
    """In the caller's process, a bot's `sys.exit()` must not pass for the caller's own."""
    if isinstance(error, Exception):
        return error
    failure = RuntimeError(f"the bot called sys.exit({', '.join(map(repr, error.args))})")
    failure.__cause__ = error
    return failure


def error_line(error: Exception) -> str:
    """The last line of its traceback, for the referee."""
    line = f"{type(error).__name__}: {error}".removesuffix(": ")[:_LONGEST_ERROR]
    return line.encode(errors="backslashreplace").decode()
