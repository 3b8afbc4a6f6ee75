"""A worker process, from the runner's side."""

import socket
import struct
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Protocol

from arena.model.temporary import socket_folder
from arena.play.worker.messages import Order, Report, Setup

_FROZEN_SECONDS = 20


class Channel(Protocol):
    """A way to talk to a worker, wherever it runs."""

    def fileno(self) -> int:
        """Readable when `receive` has something to say. Channels may share one."""

    def send(self, orders: Sequence[Order]) -> None: ...

    def receive(self) -> list[Report] | None:
        """The next reports, if any have come, or None if the worker has died."""

    def hang_up(self) -> None:
        """Ask the worker to stop its bots and exit."""

    def close(self, patience: float) -> None:
        """Wait this many seconds for it to exit, and then end it."""


class WorkerProcess:
    """The `Channel` to a worker on this machine."""

    def __init__(self, setup: Setup) -> None:
        self._folder = socket_folder()
        self._incoming, their_outgoing = _pair()
        self._outgoing, their_incoming = _pair()
        descriptors = their_incoming.fileno(), their_outgoing.fileno()
        # -P: a user's random.py in the working directory must not be imported.
        command = [
            sys.executable,
            "-P",
            "-m",
            "arena.play.worker",
            *map(str, descriptors),
            self._folder.name,
        ]
        with their_incoming, their_outgoing:
            # In its own session, Ctrl-C reaches the runner alone, which lets matches finish.
            self._process = subprocess.Popen(
                command,
                pass_fds=descriptors,
                stdin=subprocess.DEVNULL,
                stdout=sys.__stderr__,
                start_new_session=True,
            )
        self.send([setup])

    def fileno(self) -> int:
        return self._incoming.fileno()

    def send(self, orders: Sequence[Order]) -> None:
        try:
            self._outgoing.send(orders)
        except OSError:
            self.kill()  # it has died or frozen, and `receive` will say so

    def receive(self) -> list[Report] | None:
        try:
            reports: list[Report] = self._incoming.recv() if self._incoming.poll() else []
        except (EOFError, OSError):
            return None
        return reports

    def hang_up(self) -> None:
        self._outgoing.close()
        self._incoming.close()

    def close(self, patience: float) -> None:
        self.hang_up()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self.kill()
        self._process.wait()
        self._folder.cleanup()

    def kill(self) -> None:
        """Safe from any thread. Its bots' supervisors end them."""
        self._process.kill()


def _pair() -> tuple[Connection, socket.socket]:
    """Our end gives up on a worker that freezes in the middle of a message, as a pipe can't."""
    ours, theirs = socket.socketpair()
    for timeout in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        ours.setsockopt(socket.SOL_SOCKET, timeout, struct.pack("ll", _FROZEN_SECONDS, 0))
    return Connection(ours.detach()), theirs
