"""Builds the bot, and has it examined."""

import asyncio
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

from arena.bots.build.requirements import unmet_requirements
from arena.bots.prepare import BotFault, prepare
from arena.check import advice
from arena.check.checklist import Checklist, Report
from arena.check.examination import CONSECUTIVE, Examination, Terms
from arena.check.under_test import BotUnderTest
from arena.model.errors import InputError
from arena.model.settings import Entrant
from arena.model.temporary import TemporaryFolder
from arena.play.host.match_host import hosting
from referee.registry import UnknownGame, game_box, game_ids

_BUILD = "build"


def check_bot(
    entrant: Entrant,
    games: Sequence[str],
    show: Callable[[str], None],
    terms: Terms,
    out: Path | None = None,
    on_built: Callable[[], None] = lambda: None,
) -> Report:
    """Show the checklist, line by line. No `games` means all that it claims.

    The build is kept only if a results folder, `out`, is given.
    """
    if entrant.remote:
        raise InputError("a remote bot can't be checked; give its file, folder or command")
    _require_known(games)
    checklist = Checklist(show, [CONSECUTIVE, *(games or game_ids())])
    with TemporaryFolder() as folder:
        try:
            entrant = prepare(entrant, out or Path(folder), terms.limits)
        except BotFault as fault:
            checklist.failed(_BUILD, str(fault), advice.for_build(entrant))
        else:
            checklist.passed(_BUILD, shlex.join(entrant.build) or "nothing to build")
            on_built()
            if unmet := unmet_requirements(entrant):
                show(f"Warning: {unmet}")
            games = list(dict.fromkeys(games)) or sorted(entrant.games or game_ids())
            _require_known(games)
            asyncio.run(_examine(entrant, games, checklist, terms))
    return checklist.conclude(entrant.name)


def _require_known(games: Sequence[str]) -> None:
    for game in games:
        try:
            game_box(game)
        except UnknownGame as error:
            raise InputError(str(error)) from None


async def _examine(
    entrant: Entrant, games: Sequence[str], checklist: Checklist, terms: Terms
) -> None:
    async with hosting(terms.limits) as host:
        await Examination(entrant, BotUnderTest(entrant, host), checklist, terms).run(games)
