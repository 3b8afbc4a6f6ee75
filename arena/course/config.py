"""The keys `submissions`, `roster` and `baselines`."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from arena.bots.errors import MACHINE_ERRNOS, BotFault
from arena.bots.source.archives import is_archive_name
from arena.config.key import Key
from arena.config.keys import Keys
from arena.config.load import checked_tournament
from arena.config.names import Entry, name_key, with_distinct_names
from arena.config.roster import Roster, read_roster
from arena.config.specs import entry_from_spec, hand_in_entrant
from arena.config.trust import settled
from arena.contests.tournament.field import Intake
from arena.course.entries import entries_of, known_in
from arena.course.hand_ins import HandIns
from arena.course.inbox import Inbox, read_inbox
from arena.model.errors import InputError, WorkError
from arena.model.settings import Entrant, Settings

COURSE_KEYS = {
    "submissions": Key(
        "A folder of [hand-ins](../guides/course.md#taking-hand-ins), or one zip or tar "
        "that holds them all. They are seeded after `[[bots]]`, in order of name."
    ),
    "roster": Key(
        "A CSV of [names and ids](../guides/course.md#the-roster), or a course site's gradebook."
    ),
    "baselines": Key(
        "A list of bots that [every entrant plays](../guides/course.md#baselines), each "
        "written as for `--bot`. They take no rank."
    ),
}


def with_course(settings: Settings, keys: Keys, results: Path | None) -> tuple[Settings, Intake]:
    """Enters each one's latest hand-in, after the listed bots. `results` may have their names."""
    has_flag = "bots" in keys.flags  # It replaces the file's whole field.
    if not has_flag or "baselines" in keys.flags:
        settings = replace(settings, entrants=tuple(_with_baselines(settings, keys)))
    if has_flag or "submissions" not in keys:
        return checked_tournament(settings, keys), Intake()
    listed, known = [entrant.name for entrant in settings.entrants], known_in(results)
    entries = entries_of(_inbox(keys), listed, known)
    latest = [
        hand_in_entrant(name, attempts[0].source, settings.defaults, settings.sandbox)
        for name, attempts in entries.uploads.items()
    ]
    # The intake finds what was accepted for them in the results folder.
    latest += [
        Entrant(name=name, submission=True, sandbox=settings.sandbox)
        for name in known.accepted
        if name not in (*entries.uploads, *listed)
    ]
    latest.sort(key=lambda entrant: name_key(entrant.name))
    settings = replace(settings, entrants=(*settings.entrants, *latest))
    to_store = {"submissions": keys.path("submissions"), "defaults": vars(settings.defaults)}
    return checked_tournament(settings, keys, entries.left_out), HandIns(entries, to_store)


def _with_baselines(settings: Settings, keys: Keys) -> Iterator[Entrant]:
    """A baseline takes every seat but one, so a game of more than two needs copies of it."""
    listed = {entrant.name: entrant for entrant in settings.entrants}
    seats = max(settings.rules(game).seats for game in settings.games)
    entries = []
    try:
        for spec in dict.fromkeys(keys.texts("baselines") or ()):
            if (bot := listed.pop(spec, None)) is None:
                bot = entry_from_spec(spec, keys.folder).entrant
                bot = settled(bot, keys.flag("sandbox"), keys.path("submissions"))
            names = [bot.name, *(f"{bot.name} ({number})" for number in range(2, seats))]
            entries += [Entry(replace(bot, name=n, baseline=bot.name), True, spec) for n in names]
        others = [Entry(bot, True, bot.name) for bot in listed.values()]
        yield from with_distinct_names([*others, *entries])
    except InputError as error:
        raise keys.error("baselines", str(error)) from None


def _roster(keys: Keys) -> Roster | None:
    if (path := keys.path("roster")) is None:
        return None
    try:
        roster = read_roster(path)
    except InputError as error:
        raise keys.error("roster", str(error)) from None
    if not roster.people[0].id:
        raise keys.error("roster", f"{path}: has no header row with the columns name and id")
    return roster


def _inbox(keys: Keys) -> Inbox:
    path, roster = keys.path("submissions") or keys.folder, _roster(keys)
    if not (os.path.isdir(path) or (os.path.isfile(path) and is_archive_name(path.name))):
        raise keys.error("submissions", f"there is no folder, zip or tar {path}")
    try:
        return read_inbox(path, roster)
    except OSError as error:
        if error.errno in MACHINE_ERRNOS:
            where = error.filename or tempfile.gettempdir()
            raise WorkError(f"can't take in {path}: {error.strerror}: {where}") from None
        where = error.filename or path
        raise keys.error("submissions", f"{where} can't be read: {error.strerror}") from None
    except BotFault as fault:
        raise keys.error("submissions", f"{path} {fault}") from None
    except InputError as error:
        raise keys.error("submissions", str(error)) from None
