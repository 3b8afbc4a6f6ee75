"""How a wrapper around a bot's program ends."""

import os
import signal
from typing import NoReturn


def exit_as(status: int) -> NoReturn:
    """End as the program did, since the arena sees only this process."""
    if status < 0:
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    raise SystemExit(status)
