"""The messages between a supervisor and its worker.

The worker sends a `LaunchSpec`, then TAIL or TAKE at any time, then STOP, or it dies. The
supervisor sends ("started", group) or ("failed", errno); ("printed",) before it first reads output
after a TAKE; a ("tail", bytes) for each TAIL; a ("taken", bytes, dropped) for each TAKE; and at
last one more of those and ("ended", status, exceeded, bytes). Both ends run the same interpreter,
so marshal will do.
"""

import marshal
import os

TAIL = b"t"
TAKE = b"o"
STOP = b"s"


class LaunchSpec:
    """What to run, and within which limits. Sizes are in bytes, and 0 is no limit."""

    def __init__(
        self,
        *,
        command: list[str],
        directory: str,
        environment: dict[str, str],
        log: str,
        secret: str = "",
        terminal: tuple[int, ...] = (),
        memory: int = 0,
        processes: int = 0,
        disk: int = 0,
        seccomp: bytes = b"",
        supervised_calls: tuple[bytes, bytes, dict[int, str]] | None = None,
        scratch: tuple[str, ...] = (),
        copy: str = "",
    ) -> None:
        self.command = command
        self.directory = directory
        self.environment = environment
        self.log = log
        self.secret = secret
        self.terminal = terminal
        """The worker's standard streams, if the command is to share them, and its Ctrl-C."""
        self.memory = memory
        self.processes = processes
        self.disk = disk
        """For all that `directory` holds."""
        self.seccomp = seccomp
        """Set if, and only if, the command is bubblewrap's."""
        self.supervised_calls = supervised_calls
        """The supervisor's own filter, one to replace `seccomp` with it, and the calls' names."""
        self.scratch = scratch
        """The sandbox's folders that live in memory."""
        self.copy = copy
        """The root of the bot's copy. Without it, the paths in a traceback are the author's."""


def send(fd: int, *message: object) -> None:
    data = marshal.dumps(message)  # type: ignore[arg-type]
    data = len(data).to_bytes(4) + data
    while data:
        data = data[os.write(fd, data) :]


def receive(fd: int) -> bytes:
    """The next message, still marshalled. Raises EOFError once the other end has gone."""
    return _read(fd, int.from_bytes(_read(fd, 4)))


def _read(fd: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := os.read(fd, size - len(data))):
            raise EOFError
        data += more
    return data
