"""Settings that are probably not what the organiser wants."""

import secrets
from collections.abc import Iterator

from arena.config.limits import is_loopback
from arena.model.settings import Settings
from arena.model.text import counted
from referee.registry import game_box

_SAFE_SEED_BITS = 96


def _can_be_guessed(settings: Settings) -> bool:
    """Whether a stranger's bot could find the seed by trial."""
    has_strangers = settings.kind.takes_uploads or any(e.stranger for e in settings.entrants)
    seed = settings.seed
    return has_strangers and seed is not None and seed.bit_length() < _SAFE_SEED_BITS


def seed_fault(settings: Settings) -> str | None:
    games = [game for game in settings.games if settings.rules(game).has_chance]
    if not (games and _can_be_guessed(settings)):
        return None
    long = 2**_SAFE_SEED_BITS + secrets.randbits(_SAFE_SEED_BITS)
    return (
        f"a stranger's bot could guess {settings.seed}, and so foresee every draw in {games[0]}. "
        f"Leave the seed out, or give a long one, such as {long}"
    )


def advice(settings: Settings) -> Iterator[str]:
    """Warnings about what is allowed all the same."""
    submissions = [entrant for entrant in settings.entrants if entrant.submission]
    remote = any(entrant.remote for entrant in settings.entrants)
    if _can_be_guessed(settings):
        yield (
            f"seed {settings.seed} is short enough for an entrant to guess from its own seat's "
            "seed, and so predict its opponents; in a contest, leave seed out"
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
