"""`arena submit`: sends a hand-in to a ladder, and waits for its verdict."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

from arena.config.limits import is_loopback
from arena.ladder.config import SITE_ADDRESS
from arena.model.errors import InputError, WorkError
from arena.model.events import Listener, Note, Warn
from arena.model.text import file_name
from arena.pack import write_zip

_RESTART_SECONDS = 300
"""How long a ladder may stay away while its verdict is awaited."""
_STATES = {"queued": "It is waiting for its turn.", "checking": "It is being built and checked."}


def site_of(address: str) -> httpx.URL:
    """The ladder's root, from its address or that of one of its pages."""
    address = address.strip().partition("#")[0]  # a sign-in link has the key there
    if not SITE_ADDRESS.fullmatch(address):
        raise InputError("--to: give the ladder's address, such as https://ladder.example.org")
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL as error:
        raise InputError(f"--to: {error}") from None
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


def submit(file: Path, site: httpx.URL, key: str, on_event: Listener) -> tuple[bool, str]:
    """Whether it was accepted, and the report."""
    is_local = is_loopback(f"{site.host}:0")
    if site.scheme == "http" and not is_local:
        on_event(Warn("the address is not https, so your key travels in the clear"))
    headers = {"Authorization": f"Bearer {key}"}
    # A proxy that the environment names would take loopback for its own.
    with httpx.Client(base_url=site, headers=headers, timeout=60, trust_env=not is_local) as client:
        try:
            sent = client.post(
                "api/submissions", params={"filename": file.name}, content=file.read_bytes()
            )
        except httpx.RequestError as error:
            raise WorkError(f"can't reach the ladder at {site}: {error}") from None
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
        raise InputError(f"--to: that address has moved to {response.headers['location']}")
    raise WorkError(f"{response.url.copy_with(query=None)} answered {status}, as no ladder does")
