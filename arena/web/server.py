"""`arena serve`: listens, and runs the application until it is interrupted."""

import errno
import os
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

import uvicorn
from starlette.applications import Starlette

from arena.model.errors import InputError
from arena.web.app import application
from arena.web.play.opponents import offering
from arena.web.standings import NoTournament, Results

_NICENESS = 10

Tell = Callable[[str], None]


class Address(NamedTuple):
    """Where a server listens."""

    listener: socket.socket
    url: str
    names: list[str]
    """The host names that it answers to."""
    is_public: bool


def serve(
    folder: Path,
    host: str,
    port: int,
    names: Sequence[str],
    ready: Tell,
    warn: Tell,
    bots: Sequence[str] = (),
    sandbox: bool | None = None,
) -> None:
    """`ready` is given the address. `bots` are offered on the Play page, as on the command line."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give the one that `arena run --out` wrote")
    with listening(host, port, names) as address, offering(bots, sandbox, warn) as opponents:
        results = Results(folder)
        try:
            with results.store() as store:
                results.standings(store)
        except NoTournament:
            warn(f"{folder} holds no tournament yet. It will be shown when one is run there.")
        if address.is_public:
            warn("anyone who can reach this address can watch, and play the bots on offer.")
        server = server_for(application(results, address.names, opponents=opponents))
        # Where a run shares the machine, its bots get the processor first.
        with suppress(OSError):
            os.nice(_NICENESS)
        ready(address.url)
        server.run([address.listener])


def server_for(app: Starlette) -> uvicorn.Server:
    config = uvicorn.Config(
        app, log_level="warning", ws="none", server_header=False, timeout_graceful_shutdown=3
    )
    return uvicorn.Server(config)


@contextmanager
def listening(host: str, port: int, names: Sequence[str]) -> Iterator[Address]:
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        is_public = not ip_address(address).is_loopback
        url = f"http://{f'[{host}]' if ':' in host else host}:{port}/"
        own = [host, socket.gethostname()] if is_public else [host]
        yield Address(listener, url, [*own, *names], is_public)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not host.strip():
        raise InputError("--host is empty; give an address, such as 127.0.0.1")
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use; choose another with --port") from None
        raise InputError(f"can't listen at {host}, port {port}: {error}") from None
    # Connections inherit it. Without it, a small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
