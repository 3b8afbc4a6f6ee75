"""`arena check --contest`: the check that an upload or a hand-in gets, made at home."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from arena.bots.sandbox_check import sandbox_problem
from arena.check.checklist import Report
from arena.check.contest import WARNING, check_for_contest
from arena.config import hand_in_entrant
from arena.config.keys import read_keys
from arena.config.load import settings_from
from arena.ladder.config import LadderSettings
from arena.ladder.kind import KIND
from arena.ladder.rules import LADDER
from arena.ladder.submit import hand_in, require_size, site_of, terms_of
from arena.model.errors import InputError
from arena.model.settings import Settings
from arena.model.temporary import TemporaryFolder
from arena.pack import sandbox_for
from referee.options import suggest

_DECISIVE = ("games", "options", "time", "limits", "defaults")


def check_at_home(
    bot: str, contest: str, games: Sequence[str], sandbox: bool | None, show: Callable[[str], None]
) -> Report:
    """The bot is packed as `arena submit` packs it, and confined if this machine can do that."""
    settings, most_mb = _terms(contest)
    for game in games:
        if game not in settings.games:
            raise InputError(
                f"--game: the contest has no {game!r}; {suggest(game, settings.games)}"
            )
    sandbox = sandbox_for(bot, sandbox)
    if sandbox is None and sandbox_problem():
        show(f"{WARNING}there is no sandbox here, so this can't show that it needs no network.")
        sandbox = False
    with TemporaryFolder() as scratch:
        file = hand_in(bot, Path(scratch))
        if most_mb:
            require_size(file, most_mb)
        entrant = hand_in_entrant(file.stem, file, settings.defaults, sandbox is not False)
        return check_for_contest(
            entrant, replace(settings, games=tuple(games) or settings.games), show
        )


def _terms(contest: str) -> tuple[Settings, int | None]:
    """With the most MB that an upload may have, if it takes uploads."""
    if "://" in contest:
        return terms_of(site_of(contest, "--contest"))
    # The author has the organiser's file, but not the bots, book or words that it names.
    keys = read_keys(Path(contest))
    own = {key: keys.values[key] for key in _DECISIVE if key in keys}
    settings = settings_from(replace(keys, values=own))
    if LADDER not in keys:
        return settings, None
    return replace(settings, kind=KIND), keys.table(LADDER).integer(
        "upload_mb"
    ) or LadderSettings.upload_mb
