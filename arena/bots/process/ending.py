"""Why a bot's process, or a build, ended, in words that its author can act on."""

import re
import signal
from dataclasses import dataclass
from typing import Literal

from arena.bots.process.supervised import Exit, Supervised

_FAILED_ALLOCATION = re.compile(
    r"MemoryError"  # Python, numpy and Java
    r"|std::bad_alloc"
    r"|memory allocation of \d+ bytes failed"  # Rust
    r"|Array buffer allocation failed"  # Node
    r"|(?i:out of memory|cannot allocate memory|insufficient memory|process OOM)"
)
# Java's name for reaching the limit on processes.
_NO_MORE_THREADS = "unable to create native thread"


@dataclass(frozen=True)
class Ending:
    reason: Literal["crash", "memory"]
    detail: str
    """Such as "exited with status 3" or "killed by SIGSEGV"."""
    status: int | None = None
    """The exit status, negative for a signal; None if the arena ended the process."""


def ending_of(process: Supervised, exited: Exit) -> Ending:
    spec = process.spec
    megabytes = spec.memory // 2**20
    if exited.exceeded == "memory":
        return Ending("memory", f"used more than {megabytes} MB")
    if exited.exceeded == "processes":
        return Ending("crash", f"ran more than {spec.processes} processes and threads")
    if exited.exceeded == "disk":
        return Ending("crash", "went over its limit on disk space")
    if exited.status is None:
        return Ending("crash", "stopped by the arena")
    if exited.status and spec.memory and _allocation_failed(process.last_output()):
        detail = f"ran out of memory under the limit of {megabytes} MB"
        return Ending("memory", detail, exited.status)
    if exited.status < 0:
        return Ending("crash", f"killed by {_signal_name(-exited.status)}", exited.status)
    return Ending("crash", f"exited with status {exited.status}", exited.status)


def _allocation_failed(output: str) -> bool:
    return bool(_FAILED_ALLOCATION.search(output)) and _NO_MORE_THREADS not in output


def _signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return f"signal {number}"
