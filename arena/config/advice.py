"""Warnings about settings that are allowed, but probably not what the organiser wants."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from arena.bots.source.archives import is_archive_name
from arena.config.bots import has_own_folder
from arena.config.limits import is_loopback
from arena.ladder.rules import LADDER
from arena.model.settings import Entrant, Settings
from arena.model.text import counted, listed
from referee.registry import game_box

_SAFE_SEED_BITS = 96
_INBOX_NAMES = ("inbox", "submissions", "hand-ins", "handins", "uploads")


def advice(settings: Settings) -> Iterator[str]:
    submissions = [entrant for entrant in settings.entrants if entrant.submission]
    remote = any(entrant.remote for entrant in settings.entrants)
    seed = settings.seed
    has_strangers = submissions or remote or settings.pairing == LADDER
    if has_strangers and seed is not None and seed.bit_length() < _SAFE_SEED_BITS:
        yield (
            f"seed {seed} is short enough for an entrant to guess from its own seat's seed, and so "
            "predict its opponents; in a contest, leave seed out"
        )
    if unconfined := sum(not entrant.sandboxed for entrant in submissions):
        yield (
            f"the sandbox is off: {counted(unconfined, 'submission')} will run with your "
            "permissions, files and network"
        )
    listening = settings.listening
    if remote and not listening.certificate and not is_loopback(listening.address):
        yield f"{listening.address} has no TLS: anyone on the network can read tokens and moves"
    for game in settings.games:
        if settings.opening and not game_box(game).rules.has_opening:
            yield f"opening does nothing for {game}, whose first decisions are left to the bots"


def beyond_the_sandbox(entrants: Iterable[Entrant]) -> Iterator[str]:
    """For an organiser who wrote `sandbox = true`, the bots that it can't cover."""
    for entrant in entrants:
        is_exempt = entrant.sandboxed or has_own_folder(entrant)
        if (entrant.directory or entrant.make_bot) and not is_exempt:
            yield f"{entrant.name} runs outside the sandbox, as it has no folder (dir) of its own"


def unsandboxed_hand_ins(entrants: Iterable[Entrant], inbox: Path | None) -> Iterator[str]:
    """For bots of the command line that look like somebody else's."""

    def is_handed_in(source: Path) -> bool:
        in_inbox = inbox in source.parents or source.parent.name.lower() in _INBOX_NAMES
        return in_inbox or (is_archive_name(source.name) and source.is_file())

    if names := [bot.name for bot in entrants if bot.source and is_handed_in(bot.source)]:
        yield (
            f"{listed(names)} will run with your permissions, files and network; for code that "
            "is not yours, add --sandbox, or --no-sandbox if you trust it"
        )
