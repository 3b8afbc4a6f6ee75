"""The worker's end of a supervisor: one command, running under `arena.bots.process.supervisor`."""

import marshal
import os
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from arena.bots.process.meter import Meter
from arena.bots.process.supervisor import wire
from arena.bots.process.supervisor.tree import send_signal
from arena.bots.sandbox.seccomp import supervised_calls
from arena.model.text import printable

TAIL_LINES = 30
_LONGEST_LINE = 400
_TIMEOUT = 0.5
DROPPED = "[earlier output was dropped]\n"

_SUPERVISOR = (
    "import os, sys; sys.path.append(sys.argv[1]); "
    "from arena.bots.process.supervisor.main import main; main(); os._exit(0)"
)


@dataclass(frozen=True)
class Exit:
    status: int | None
    """Negative for a signal; None if the supervisor ended the command."""
    exceeded: str = ""
    """The limit for which it did so: "memory", "processes" or "disk"."""


class Supervised:
    """Call `receive` whenever `fileno` is readable, or `wait`, until `exit` is set."""

    def __init__(self, spec: wire.LaunchSpec, *, on_cpu_clock: bool = False) -> None:
        self.spec = spec
        self.group: int | None = None
        """The command's process group, once it has started."""
        self.failure: OSError | None = None
        """Why it could not start."""
        self.exit: Exit | None = None
        self._end = b""
        self.has_printed = False
        """Whether the supervisor is known to have output for `take_output`."""
        self._taken = ""
        self._unanswered = 0
        pipe = os.pipe()
        self.output_pipe = open(pipe[0], "rb", buffering=0)  # noqa: SIM115
        """To watch, and never to read: the supervisor does that."""
        code = ["-c", _SUPERVISOR, str(Path(__file__).parents[3]), *map(str, pipe)]
        try:
            # Its own session or group keeps a terminal's Ctrl-C away.
            self._supervisor = subprocess.Popen(
                [sys.executable, "-I", "-S", *code],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                pass_fds=(*pipe, *spec.terminal),
                start_new_session=not spec.terminal,
                process_group=0 if spec.terminal else None,
            )
        finally:
            os.close(pipe[1])
        self.meter = Meter(self._supervisor.pid, sets_charge=on_cpu_clock)
        if self.meter.lacks_counter and spec.supervised_calls:
            spec.supervised_calls = supervised_calls(watch_children=True)
        assert self._supervisor.stdin and self._supervisor.stdout
        self._requests, self._reports = self._supervisor.stdin, self._supervisor.stdout
        self._poll = select.poll()
        self._poll.register(self._reports, select.POLLIN)
        # In this order, since the supervisor reports output before it empties the pipe.
        self._output_poll = select.poll()
        self._output_poll.register(self.output_pipe, select.POLLIN)
        self._output_poll.register(self._reports, select.POLLIN)
        with suppress(BrokenPipeError):
            wire.send(self._requests.fileno(), vars(spec))

    def fileno(self) -> int:
        return self._reports.fileno()

    def receive(self, timeout: float = 0) -> None:
        """Takes the supervisor's next report, if one comes within `timeout` seconds."""
        if self.exit or not self._poll.poll(1000 * timeout):
            return
        try:
            report = marshal.loads(wire.receive(self.fileno()))
        except EOFError:
            self._on_supervisor_death()
            return
        match report:
            case ("started", group):
                self.group = group
            case ("failed", number):
                self.failure = OSError(number, os.strerror(number), self.spec.command[0])
                self.exit = Exit(None)
            case ("tail", end):
                self._end = end
                self._unanswered -= 1
            case ("printed",):
                self.has_printed = True
            case ("taken", data, dropped):
                self._taken += DROPPED * dropped + data.decode(errors="replace")
                self._unanswered -= 1
                self.has_printed = bool(self._taken)
            case ("ended", status, exceeded, end):
                self._end = end
                self.exit = Exit(self._decoded_status(status), exceeded)

    def wait(self, seconds: float) -> Exit | None:
        deadline = time.monotonic() + seconds
        while not self.exit and (left := deadline - time.monotonic()) > 0:
            self.receive(min(left, 60))
        return self.exit

    def tail(self) -> str:
        """The last lines of the output so far, safe to print."""
        self._ask(wire.TAIL)
        lines = self.last_output().rstrip().splitlines()[-TAIL_LINES:]
        return printable("\n".join(_shortened(line) for line in lines))

    def has_output(self) -> bool:
        """Whether `take_output` may have anything. It costs one system call."""
        return self.has_printed or (not self.exit and bool(self._output_poll.poll(0)))

    def take_output(self) -> str:
        """The end of what it has printed since the last call."""
        self._ask(wire.TAKE)
        taken, self._taken, self.has_printed = self._taken, "", False
        return taken

    def last_output(self) -> str:
        """As of the supervisor's last report."""
        return self._end.decode(errors="replace")

    def kill(self) -> None:
        """Has the supervisor kill the whole tree. `exit` follows."""
        self._request(wire.STOP)

    def close(self) -> None:
        """Kills whatever is left, and waits for that."""
        self.kill()
        self._requests.close()
        self._reports.close()
        self.output_pipe.close()
        self._supervisor.wait()
        self.meter.close()

    def _ask(self, request: bytes) -> None:
        """Waits for the answer, but not for long."""
        if not self.exit:
            self._unanswered += 1
            self._request(request)
        deadline = time.monotonic() + _TIMEOUT
        while self._unanswered and not self.exit and (left := deadline - time.monotonic()) > 0:
            self.receive(left)

    def _request(self, request: bytes) -> None:
        if not self._requests.closed:
            with suppress(BrokenPipeError):
                self._requests.write(request)

    def _decoded_status(self, status: int | None) -> int | None:
        """bubblewrap reports a signal as a shell does."""
        if status and self.spec.seccomp and status - 128 in signal.valid_signals():
            return 128 - status
        return status

    def _on_supervisor_death(self) -> None:
        if self.group:
            send_signal(-self.group, signal.SIGKILL)
        self.exit = Exit(-signal.SIGKILL)


def _shortened(line: str) -> str:
    half = _LONGEST_LINE // 2
    return line if len(line) <= _LONGEST_LINE else f"{line[:half]} ... {line[-half:]}"
