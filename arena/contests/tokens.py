"""Remote entrants' tokens, kept apart from the results in a file that only the organiser reads."""

import json
import secrets
import shlex
from collections.abc import Mapping
from pathlib import Path

from arena.model.errors import InputError
from arena.model.files import whole
from arena.model.settings import Listening
from arena.model.text import duration_in_words
from referee.clock import SECOND

TOKENS = "tokens.json"


def remote_tokens(names: list[str], folder: Path) -> dict[str, str]:
    """By remote entrant, the token that it had before, or a new one."""
    if not names:
        return {}
    path = folder / TOKENS
    tokens = _read(path)
    if new := [name for name in names if name not in tokens]:
        tokens |= {name: secrets.token_hex(16) for name in new}
        with whole(path, private=True) as file:
            file.write(f"{json.dumps(tokens, indent=2)}\n".encode())
    return {name: tokens[name] for name in names}


def _read(path: Path) -> dict[str, str]:
    try:
        tokens = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError:
        tokens = None
    if not isinstance(tokens, dict) or not all(type(t) is str and t for t in tokens.values()):
        raise InputError(
            f"{path} is not a JSON object of names and tokens; delete it to get new ones"
        )
    return tokens


def invitations(listening: Listening, tokens: Mapping[str, str], port: int | None) -> list[str]:
    """What the organiser must pass on to each remote entrant."""
    address = f"ARENA_ADDRESS={listening.address.rpartition(':')[0]}:{port}"
    tls = f" ARENA_TLS={shlex.quote(listening.certificate.name)}" if listening.certificate else ""
    return [f"{name} connects with: {address} ARENA_TOKEN={t}{tls}" for name, t in tokens.items()]


def waiting_for(names: list[str], listening: Listening) -> str:
    wait = duration_in_words(listening.wait / SECOND)
    return f"Waiting for {', '.join(names)} to connect; {wait} away forfeits."
