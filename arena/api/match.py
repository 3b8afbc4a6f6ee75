"""One match. Between bots in process, it touches no disk and starts nothing."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from arena.bots.prepare import prepare
from arena.bots.snapshot.take import removing_copies
from arena.config.games import game_named, lookahead_fault
from arena.config.specs import Players, entrants_from
from arena.contests.listed import play_listed
from arena.model.errors import InputError
from arena.model.fixture import Fixture
from arena.model.settings import BUILTINS, DEFAULT_TIME, Conditions, Entrant, Settings
from arena.model.temporary import TemporaryFolder
from arena.play.host.in_process import maker_of, play_in_process
from arena.play.worker.messages import Job
from referee.clock import parse_time_control
from referee.match import check_start
from referee.options import OptionValue
from referee.record import Record
from referee.registry import load_view


def play_match(
    game: str | Path,
    bots: Players,
    *,
    seed: int | None = None,
    time: str | None = None,
    options: Mapping[str, OptionValue] | None = None,
    start: Sequence[str] = (),
    opening: int = 0,
    raise_errors: bool = False,
    sandbox: bool | None = None,
) -> Record:
    """Play one match, with `bots` in seat order. It is the match that a tournament with this
    `seed` would play first in this seating.

    `start` lists actions to play first, in place of `opening`. A secret decision takes one action
    for each seat. `sandbox=True` confines every launched bot, and `False` none. By default only a
    stranger's bot is confined.
    """
    game, entrants = game_named(game), _entrants(bots, sandbox)
    names, options = tuple(entrant.name for entrant in entrants), dict(options or {})
    fixture = Fixture(
        game, names, 1, start=tuple(start.split() if isinstance(start, str) else start)
    )
    control = None if any(entrant.make_bot for entrant in entrants) else DEFAULT_TIME
    try:
        rules = load_view(game, tuple(options.items())).game
        control = control if time is None else parse_time_control(str(time))
        if fixture.start:
            check_start(rules, fixture.start)
    except (ValueError, TypeError) as error:
        raise InputError(str(error)) from None
    if len(names) != rules.seats or any(entrant.remote for entrant in entrants):
        raise InputError(f"{game} takes {rules.seats} bots, none of them remote, not {list(names)}")
    for entrant in entrants:
        if why := lookahead_fault(entrant, game, options):
            raise InputError(why)
    seed = secrets.randbits(128) if seed is None else seed
    makers = [make for entrant in entrants if (make := maker_of(entrant))]
    if len(makers) == len(entrants):

        def on_error(bot: str, error: Exception) -> None:
            if raise_errors:
                raise error

        conditions = Conditions(seed=seed, options={game: options}, time=control, opening=opening)
        return play_in_process(fixture, conditions, entrants, makers, on_error)
    settings = Settings(
        games=(game,),
        entrants=(),
        options={game: options},
        time=control,
        opening=opening,
        workers=1,
        raise_errors=raise_errors,
    )
    with TemporaryFolder() as builds, removing_copies(Path(builds)):
        ready = tuple(prepare(entrant, Path(builds), settings.limits) for entrant in entrants)
        settings = replace(settings, entrants=ready)
        return play_listed([Job(fixture)], settings, seed, lambda event: None)[0].record


def _entrants(bots: Players, sandbox: bool | None) -> list[Entrant]:
    # Checking names costs a tenth of a quick match, and classes and built-ins can't change.
    if type(bots) is list and all(isinstance(bot, type) or bot in BUILTINS for bot in bots):
        return _fixed_entrants(*bots)
    return entrants_from(bots, sandbox)


@lru_cache(maxsize=16)
def _fixed_entrants(*bots: Any) -> list[Entrant]:
    return entrants_from(bots, None)
