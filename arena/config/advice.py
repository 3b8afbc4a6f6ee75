"""Warnings about settings that are allowed, but probably not what the organiser wants."""

from collections.abc import Iterator

from arena.config.limits import is_loopback
from arena.model.settings import Settings
from arena.model.text import counted
from referee.registry import game_box

_SAFE_SEED_BITS = 96


def advice(settings: Settings) -> Iterator[str]:
    submissions = [entrant for entrant in settings.entrants if entrant.submission]
    remote = any(entrant.remote for entrant in settings.entrants)
    seed = settings.seed
    has_strangers = submissions or remote or settings.kind.takes_uploads
    if has_strangers and seed is not None and seed.bit_length() < _SAFE_SEED_BITS:
        yield (
            f"seed {seed} is short enough for an entrant to guess from its own seat's seed, and so "
            "predict its opponents and any dice; in a contest, leave seed out"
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
