"""Remote entrants' tokens, kept apart from the results in a file that only the organiser reads."""

import json
import secrets
import shlex
from collections.abc import Mapping
from pathlib import Path

from arena.cli.console import say
from arena.contests.tournament.private import write_private
from arena.model.errors import InputError
from arena.model.settings import Settings
from arena.model.text import duration_in_words
from referee.clock import SECOND

TOKENS = "tokens.json"


def remote_tokens(settings: Settings, folder: Path) -> dict[str, str]:
    """By remote entrant, the token that it had before, or a new one."""
    names = [entrant.name for entrant in settings.entrants if entrant.remote]
    if not names:
        return {}
    path = folder / TOKENS
    tokens = _read(path)
    if new := [name for name in names if name not in tokens]:
        tokens |= {name: secrets.token_hex(16) for name in new}
        write_private(path, json.dumps(tokens, indent=2) + "\n")
    return {name: tokens[name] for name in names}


def _read(path: Path) -> dict[str, str]:
    try:
        tokens = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError:
        tokens = None
    if not isinstance(tokens, dict) or not all(type(t) is str and t for t in tokens.values()):
        raise InputError(f"{path} is not a JSON object of names and tokens; remove it for new ones")
    return tokens


def announce(settings: Settings, tokens: Mapping[str, str], port: int | None) -> None:
    """Tell the organiser what to pass on to each remote entrant."""
    listening = settings.listening
    address = f"{listening.address.rpartition(':')[0]}:{port}"
    tls = f" ARENA_TLS={shlex.quote(listening.certificate.name)}" if listening.certificate else ""
    for name, token in tokens.items():
        say(f"{name} connects with: ARENA_ADDRESS={address} ARENA_TOKEN={token}{tls}")


class Awaited:
    """Says whom the run is waiting for, whenever that changes."""

    def __init__(self, settings: Settings) -> None:
        self._wait = duration_in_words(settings.listening.wait / SECOND)
        self._names: list[str] = []

    def tell(self, names: list[str]) -> None:
        if names and names != self._names:
            say(f"Waiting for {', '.join(names)} to connect; {self._wait} away forfeits.")
        self._names = names
