"""The check under a contest's own terms: the same for its uploads, and for an author at home."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from arena.bots.prepare import source_of
from arena.check.checklist import Report
from arena.check.examination import Terms
from arena.check.run import check_bot
from arena.model.errors import InputError
from arena.model.settings import Entrant, Settings
from arena.model.text import listed
from referee.clock import SECOND, TimeControl

WARNING = "Warning: "
"""Begins a line that an author should read even though the bot passed."""

_DECISIONS = 40  # that a bot may be counted on to spread its bank over
_UNTIMED = TimeControl(60 * SECOND, 5 * SECOND)


def check_for_contest(
    entrant: Entrant,
    contest: Settings,
    show: Callable[[str], None],
    out: Path | None = None,
    on_built: Callable[[], None] = lambda: None,
) -> Report:
    """It need not play all of the contest's games, but must play one."""
    games = _claimed(entrant, contest.games, out) or contest.games
    report = check_bot(entrant, games, show, _terms(contest), out, on_built)
    if report.passed and (lacking := [game for game in contest.games if game not in games]):
        fate = "be benched and ranked last" if contest.kind.takes_uploads else "lose every match"
        show(
            f"{WARNING}`games` in its bot.toml leaves out {listed(lacking)}. It will forfeit and "
            f"{fate} there, which lowers its overall rank too. Remove that line to play every game."
        )
    return report


def _claimed(entrant: Entrant, games: Sequence[str], out: Path | None) -> Sequence[str]:
    with suppress(InputError, OSError), source_of(entrant, out) as (read, _):
        return [game for game in games if read.plays(game)]
    return games  # The check will say what is wrong with it.


def _terms(contest: Settings) -> Terms:
    """The check's two clocks are made long enough for a bot that keeps to the contest's own."""
    own, usual, tight = contest.time or _UNTIMED, Terms().clock, Terms().tight_clock
    increment = own.start if own.per_move else own.increment
    each = own.start if own.per_move else increment + own.start // _DECISIONS
    return Terms(
        contest.limits,
        TimeControl(max(usual.start, own.start), max(usual.increment, increment)),
        tight_clock=TimeControl(max(tight.start, 2 * each), max(tight.increment, each)),
        options=contest.options,
    )
