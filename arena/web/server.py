"""`arena serve`: listens, and runs the application until it is interrupted."""

import errno
import os
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import uvicorn

from arena.model.errors import InputError
from arena.web.app import application
from arena.web.play.opponents import offering
from arena.web.standings import NoTournament, Results

_NICENESS = 10

Tell = Callable[[str], None]


def serve(
    folder: Path,
    host: str,
    port: int,
    names: Sequence[str],
    ready: Tell,
    warn: Tell,
    bots: Sequence[str] = (),
) -> None:
    """`ready` is given the address. `bots` are offered on the Play page, as on the command line."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give the one that `arena run --out` wrote")
    with _listen(host, port) as listener, offering(bots) as opponents:
        results = Results(folder)
        try:
            with results.store() as store:
                results.standings(store)
        except NoTournament:
            warn(f"{folder} holds no tournament yet. It will be shown when one is run there.")
        address, port = listener.getsockname()[:2]
        if not ip_address(address).is_loopback:
            warn("anyone who can reach this address can watch, and play the bots on offer.")
            names = [*names, socket.gethostname()]
        config = uvicorn.Config(
            application(results, [host, *names], opponents=opponents),
            log_level="warning",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        # Where a run shares the machine, its bots get the processor first.
        with suppress(OSError):
            os.nice(_NICENESS)
        ready(f"http://{f'[{host}]' if ':' in host else host}:{port}/")
        uvicorn.Server(config).run([listener])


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
