"""A bot's output: read at once, cleared of its token, and saved to a log that keeps the end."""

import fcntl
import os
import time

LOG_BYTES = 1024 * 1024
TAIL_BYTES = 16 * 1024
TAKE_BYTES = 32 * 1024
SAVE_EVERY = 0.2
_KEPT_BYTES = LOG_BYTES // 2
_CUT = b"[earlier output was dropped]\n"


class Output:
    """The reading end of a bot's standard output and error."""

    def __init__(self, pipe: int, log: str, secret: str, copy: str = "") -> None:
        os.set_blocking(pipe, False)
        self.pipe = pipe
        self.open = True
        self._log = log
        self._secret = secret.encode()
        self._copy = os.fsencode(copy)
        self._held = b""  # might be the start of the secret
        self._end = b""
        self.unsaved = bytearray()
        self._saved_at = 0.0
        self._untaken = bytearray()
        self._dropped = False

    def drain(self) -> None:
        """Reads the pipe only once, so that a flood of output can't starve the other work."""
        try:
            data = os.read(self.pipe, LOG_BYTES)
        except BlockingIOError:
            return
        self.open = bool(data)
        self._add(self._redacted(data.replace(self._copy, b"")))

    def tail(self) -> bytes:
        self.drain()
        self.save()
        return self._end + self._held

    def take(self) -> tuple[bytes, bool]:
        """The end of the output since the last call, and whether there was more."""
        self.drain()
        taken = bytes(self._untaken), self._dropped
        self._untaken, self._dropped = bytearray(), False
        return taken

    def finish(self) -> bytes:
        self.drain()
        self._add(self._held)
        self._held = b""
        if self._end and not self._end.endswith(b"\n"):
            self._add(b"\n")
        return self.tail()

    def save_if_due(self) -> None:
        if time.monotonic() - self._saved_at >= SAVE_EVERY:
            self.save()

    def save(self) -> None:
        if not self.unsaved:
            return
        data, self.unsaved = bytes(self.unsaved), bytearray()
        self._saved_at = time.monotonic()
        try:
            append_to_log(self._log, data)
        except OSError:
            return  # A full disk costs the log, not the match.

    def _redacted(self, data: bytes) -> bytes:
        if not self._secret:
            return data
        data = (self._held + data).replace(self._secret, b"[token]")
        sizes = range(len(self._secret) - 1, 0, -1)
        held = next((size for size in sizes if data.endswith(self._secret[:size])), 0)
        self._held = self._secret[:held]
        return data[: len(data) - held]

    def _add(self, data: bytes) -> None:
        self._untaken += data
        self._dropped |= len(self._untaken) > TAKE_BYTES
        del self._untaken[:-TAKE_BYTES]
        self._end = (self._end + data[-TAIL_BYTES:])[-TAIL_BYTES:]
        self.unsaved += data
        # Keeping a whole log's worth makes `append_to_log` cut, and so say that some was dropped.
        del self.unsaved[: -LOG_BYTES - 1]


def append_to_log(path: str, data: bytes) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "a+b") as log:
        fcntl.flock(log, fcntl.LOCK_EX)  # Other workers' processes of this bot write here too.
        size = log.seek(0, os.SEEK_END)
        if size + len(data) > LOG_BYTES:
            log.seek(max(0, size - _KEPT_BYTES))
            data = _CUT + (log.read() + data)[-_KEPT_BYTES:]
            log.truncate(0)
        log.write(data)
