"""The keys `submissions` and `roster`."""

import os
import tempfile
from dataclasses import replace

from arena.bots.errors import MACHINE_ERRNOS, BotFault
from arena.bots.source.archives import is_archive_name
from arena.config.keys import Keys
from arena.config.load import checked_tournament
from arena.config.roster import Roster, read_roster
from arena.config.specs import hand_in_entrant
from arena.course.hand_ins import HandIns
from arena.course.inbox import Inbox, read_inbox
from arena.model.errors import InputError, WorkError
from arena.model.settings import Settings


def with_hand_ins(settings: Settings, keys: Keys) -> tuple[Settings, HandIns]:
    """Enters each one's latest hand-in, after the bots that are listed."""
    try:
        roster = read_roster(path) if (path := keys.path("roster")) else None
    except InputError as error:
        raise keys.error("roster", str(error)) from None
    inbox = _inbox(settings, keys, roster)
    latest = [
        hand_in_entrant(name, paths[0], settings.defaults, settings.sandbox)
        for name, paths in inbox.uploads.items()
    ]
    settings = replace(settings, entrants=(*settings.entrants, *latest))
    return checked_tournament(settings, keys, inbox.left_out), HandIns(inbox, roster or Roster())


def _inbox(settings: Settings, keys: Keys, roster: Roster | None) -> Inbox:
    if (path := keys.path("submissions")) is None:
        return Inbox()
    if not (os.path.isdir(path) or (os.path.isfile(path) and is_archive_name(path.name))):
        raise keys.error("submissions", f"there is no folder, zip or tar {path}")
    try:
        return read_inbox(path, settings.entrants, roster)
    except OSError as error:
        if error.errno in MACHINE_ERRNOS:
            where = error.filename or tempfile.gettempdir()
            raise WorkError(f"can't take in {path}: {error.strerror}: {where}") from None
        where = error.filename or path
        raise keys.error("submissions", f"{where} can't be read: {error.strerror}") from None
    except BotFault as fault:
        raise keys.error("submissions", f"{path} {fault}") from None
