"""The author's program, as something to write lines to and read lines from."""

import math
import os
import select
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic

_LONGEST_LINE = 2**17  # enough for a question about as many states as the rules service takes
_POLL_SECONDS = 0.1
_SECONDS_TO_DIE = 0.5


class Exited(Exception):
    """The program can say no more. `status` is None if it closed its output but lives on."""

    def __init__(self, status: int | None) -> None:
        self.status = status


class Program:
    def __init__(self, command: Sequence[str]) -> None:
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        self._input = self._process.stdin
        self._output = self._process.stdout.fileno()
        os.set_blocking(self._input.fileno(), False)
        self._unsent = bytearray()
        self._unread = b""
        self._is_skipping = False

    @property
    def unfinished_line(self) -> str:
        """What it has printed since its last newline."""
        return self._unread.decode(errors="replace")

    def send(self, lines: Sequence[str]) -> None:
        """What doesn't fit in the pipe goes later, so a program that won't read can't stall us."""
        self._unsent += "".join(f"{line}\n" for line in lines).encode()
        self._write()

    def next_line(self, patience: float = math.inf) -> str | None:
        """Its next line that is not blank, or None if none comes within `patience` seconds."""
        deadline = monotonic() + patience
        while not (line := self._take_line()):
            if (left := deadline - monotonic()) <= 0:
                return None
            self._exchange(min(left, _POLL_SECONDS))
        return line

    def finish(self, patience: float) -> int | None:
        """End its input, and return its exit status if it exits in time."""
        self._input.close()
        deadline = monotonic() + patience
        with suppress(Exited):
            while self.next_line(deadline - monotonic()) and monotonic() < deadline:
                pass
        return self._status(deadline - monotonic())

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _take_line(self) -> str:
        while b"\n" in self._unread or len(self._unread) > _LONGEST_LINE:
            line, newline, self._unread = self._unread.partition(b"\n")
            # The rest of a line that is too long, such as a note, must not pass for an answer.
            is_rest, self._is_skipping = self._is_skipping, not newline
            if not is_rest and (text := line[:_LONGEST_LINE].decode(errors="replace").strip()):
                return text
        return ""

    def _exchange(self, patience: float) -> None:
        writing = [self._input] if self._unsent and not self._input.closed else []
        readable, writable, _ = select.select([self._output], writing, [], patience)
        if writable:
            self._write()
        if readable:
            if not (data := os.read(self._output, _LONGEST_LINE)):
                raise Exited(self._status(_SECONDS_TO_DIE))
            self._unread += data
        elif self._process.poll() is not None:  # A child of its own may be holding the pipe open.
            raise Exited(self._process.returncode)

    def _write(self) -> None:
        try:
            del self._unsent[: os.write(self._input.fileno(), self._unsent)]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent.clear()  # Reading will show what became of it.

    def _status(self, patience: float) -> int | None:
        try:
            return self._process.wait(max(0, patience))
        except subprocess.TimeoutExpired:
            return None
