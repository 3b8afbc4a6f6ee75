"""For the clocks' benchmark: does fixed work worth 50 ms a move, or oversteps in the way named."""

import hashlib
import os
import sys
import threading
import time

from arenabot import Bot, Turn, run

_DECISIONS = 3


def work(units: int) -> None:
    for _ in range(units):
        hashlib.sha256(bytes(50_000))


def units_in(seconds: float) -> int:
    """From the quickest of several tries, which a busy machine disturbs least."""
    tries = []
    for _ in range(20):
        began = time.thread_time()
        work(20)
        tries.append(time.thread_time() - began)
    return round(20 * seconds / min(tries))


class Working(Bot):
    decisions = 0

    def act(self, turn: Turn) -> str:
        way, self.decisions = sys.argv[1], self.decisions + 1
        if way == "sleeping":
            time.sleep(60)
        for _ in range(4):
            if way == "threads":
                threading.Thread(target=work, args=[10 * HALF], daemon=True).start()
            elif way == "children" and not os.fork():
                work(10 * HALF)
                os._exit(0)
        work(4 * HALF if way == "spinning" else HALF)
        if way in ("threads", "children"):
            time.sleep(1)  # as if it waited for them
        return "forfeit" if self.decisions == _DECISIONS else turn.random_action()


if __name__ == "__main__":
    HALF = int(sys.argv[2])
    run(Working)
