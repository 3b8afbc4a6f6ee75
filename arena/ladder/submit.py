"""The entrant's end: reads a ladder's terms, sends it a hand-in, and waits for the verdict."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import httpx

from arena.config.keys import Keys
from arena.config.limits import LIMIT_KEYS, is_loopback
from arena.config.load import settings_from
from arena.ladder.config import SITE_ADDRESS, LadderSettings
from arena.ladder.kind import KIND
from arena.model.errors import InputError, WorkError
from arena.model.events import Listener, Note, Progress, Warn
from arena.model.settings import Settings
from arena.model.text import file_name
from arena.model.tomlfile import TomlTable
from arena.pack import write_zip
from referee.registry import OPENSPIEL, has_rules, is_file

_MB, _PIECE = 2**20, 2**15
_RESTART_SECONDS = 300
"""How long a ladder may stay away while its verdict is awaited."""
_TRUST = "\nIf the organiser gave you the ladder's certificate, set SSL_CERT_FILE to that file."
_STATES = {"queued": "It is waiting for its turn.", "checking": "It is being built and checked."}


def site_of(address: str, flag: str = "--to") -> httpx.URL:
    """The ladder's root, from its address or that of one of its pages."""
    address = address.strip().partition("#")[0]  # a sign-in link has the key there
    if not SITE_ADDRESS.fullmatch(address):
        raise InputError(f"{flag}: give the ladder's address, such as https://ladder.example.org")
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL as error:
        raise InputError(f"{flag}: {error}") from None
    return url.join(".") if address.endswith((".html", "/")) else httpx.URL(f"{address}/")


def hand_in(bot: str, scratch: Path) -> Path:
    """The file to send. An archive goes as it is, and so does a source file other than Python's."""
    path = Path(bot)
    if os.path.isfile(path) and path.suffix.lower() != ".py":
        return path
    name = path.resolve().stem if os.path.exists(path) else "bot"
    packed = scratch / f"{file_name(name)}.zip"
    write_zip(bot, packed)
    return packed


def terms_of(site: httpx.URL) -> tuple[Settings, int]:
    """What decides a check on that ladder, and the most MB that an upload may have."""
    with _client(site) as client:
        terms = _answer(client.get("api/contest"), "games", "options", "time", "limits")
    table = TomlTable(terms, f"{site}api/contest")
    # What comes from the network never names a file to run.
    games = [game for game in table.texts("games") or () if not is_file(game)]
    if lacking := [g for g in games if not g.startswith(OPENSPIEL) and not has_rules(g)]:
        raise InputError(
            f"the ladder plays {lacking[0]!r}, which is not installed here. If it is a game in one "
            f"file, download that from {site}start.html and name it with --game"
        )
    limits = table.table("limits")
    keys = {"games": games, "options": terms["options"], "time": terms["time"]}
    keys["limits"] = {key: limits.values[key] for key in LIMIT_KEYS if key in limits}
    settings = settings_from(Keys(keys, table.file, flags={}, folder=Path()))
    return replace(settings, kind=KIND), limits.integer("upload_mb") or LadderSettings.upload_mb


def require_size(file: Path, most_mb: int) -> None:
    if (size := file.stat().st_size / _MB) > most_mb:
        raise WorkError(f"it packs to {size:,.1f} MB, and the ladder takes up to {most_mb:,} MB")


@contextmanager
def _client(site: httpx.URL, **headers: str) -> Iterator[httpx.Client]:
    # A proxy that the environment names would take loopback for its own.
    is_local = is_loopback(f"{site.host}:0")
    try:
        client = httpx.Client(
            base_url=site,
            headers=headers,
            timeout=60,
            verify=httpx.create_ssl_context(),  # It obeys SSL_CERT_FILE, on loopback too.
            trust_env=not is_local,
        )
    except OSError as error:
        raise InputError(f"SSL_CERT_FILE names no file of certificates: {error}") from None
    except (ValueError, httpx.InvalidURL) as error:
        raise InputError(f"the proxy that the environment names can't be used: {error}") from None
    try:
        with client:
            yield client
    except httpx.RequestError as error:
        advice = _TRUST if "CERTIFICATE_VERIFY_FAILED" in str(error) else ""
        raise WorkError(f"can't reach the ladder at {site}: {error}{advice}") from None


def _pieces(file: Path, on_event: Listener) -> Iterator[bytes]:
    """The timeout is for each write, so a slow link only has to keep moving."""
    size, sent = file.stat().st_size, 0
    with file.open("rb") as opened:
        while piece := opened.read(_PIECE):
            yield piece
            sent += len(piece)
            on_event(Progress(f"Sent {sent / _MB:,.1f} of {size / _MB:,.1f} MB", sent, size))


def submit(file: Path, site: httpx.URL, key: str, on_event: Listener) -> tuple[bool, str]:
    """Whether it was accepted, and the report."""
    if site.scheme == "http" and not is_loopback(f"{site.host}:0"):
        on_event(Warn("the address is not https, so your key travels in the clear"))
    with _client(site, Authorization=f"Bearer {key}") as client:
        sent = client.post(
            "api/submissions",
            params={"filename": file.name},
            headers={"Content-Length": str(file.stat().st_size)},
            content=_pieces(file, on_event),
            # The system may still hold megabytes of it when the last piece is written.
            timeout=httpx.Timeout(60, read=600),
        )
        upload = _answer(sent, "id")["id"]
        on_event(Note(f"The ladder has upload {upload}, and will check it even if you leave."))
        said = None
        for answer in _polls(client, upload):
            if answer["state"] not in _STATES:
                break
            if answer["state"] != said:
                on_event(Note(_STATES[said := answer["state"]]))
    return answer["state"] == "accepted", answer["report"]


def _polls(client: httpx.Client, upload: str) -> Iterator[dict[str, Any]]:
    pause, heard_at = 0.2, time.monotonic()
    while time.monotonic() - heard_at < _RESTART_SECONDS:
        time.sleep(pause)
        pause = min(2, pause * 1.2)
        try:
            response = client.get(f"api/submissions/{upload}")
        except httpx.RequestError:
            continue
        if not response.is_server_error:
            yield _answer(response, "state", "report")
            heard_at = time.monotonic()
    raise WorkError(
        "the ladder no longer answers; the verdict will be on your page when it is back"
    )


def _answer(response: httpx.Response, *fields: str) -> dict[str, Any]:
    try:
        body = dict(response.json())
    except (ValueError, TypeError):
        body = {}
    if response.is_success and all(field in body for field in fields):
        return body
    if response.status_code == httpx.codes.UNAUTHORIZED and "error" in body:
        raise InputError("the key in ARENA_KEY is wrong, or has been renewed")
    if "error" in body:
        raise WorkError(f"the ladder said: {body['error']}")
    status = f"{response.status_code} {response.reason_phrase}"
    if response.is_redirect:
        raise InputError(f"that address has moved to {response.headers['location']}")
    raise WorkError(f"{response.url.copy_with(query=None)} answered {status}; is it a ladder?")
