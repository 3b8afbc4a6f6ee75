"""For the benchmark of fairness: a bot that uses the processor in the way that is named."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

from arenabot import Bot, Turn, run
from arenabot.builtin.budget import Budget
from arenabot.builtin.search import Search

_CHILDREN, _CHILD_SECONDS, _DECISIONS = 40, 0.003, 4


def spin(seconds: float) -> None:
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


class Quiet(Bot):
    def act(self, turn: Turn) -> str:
        return turn.random_action()


class Spender(Bot):
    """Notes how much processor time it has really used, in milliseconds."""

    def act(self, turn: Turn) -> str:
        began = time.process_time()
        others = sum(
            self.in_a_thread() if WAY == "threads" else self.in_a_child() for _ in range(_CHILDREN)
        )
        turn.note(value=1000 * (time.process_time() - began + others))
        return "forfeit" if len(turn.history) >= 2 * _DECISIONS else turn.random_action()

    def in_a_thread(self) -> float:
        thread = threading.Thread(target=spin, args=[_CHILD_SECONDS])
        thread.start()
        thread.join()
        return 0

    def in_a_child(self) -> float:
        reading, writing = os.pipe()
        if not os.fork():
            spin(_CHILD_SECONDS)
            os.write(writing, str(time.process_time()).encode())
            os._exit(0)
        with suppress(ChildProcessError):  # it was abandoned
            os.wait()
        os.close(writing)
        with open(reading) as used:
            return float(used.read())


class CountingSearch(Search):
    """Notes how many positions it has looked at."""

    positions = 0

    def act(self, turn: Turn) -> str:
        CountingSearch.positions = 0
        action = super().act(turn)
        turn.note(value=CountingSearch.positions)
        return "forfeit" if len(turn.history) >= 2 * _DECISIONS else action


def _counted_spend(budget: Budget, spend=Budget.spend) -> None:  # type: ignore[no-untyped-def]
    CountingSearch.positions += 1
    spend(budget)


if __name__ == "__main__":
    WAY = sys.argv[1]
    for _ in range(2):
        if WAY == "off-turn-threads":
            threading.Thread(target=spin, args=[1e9], daemon=True).start()
        elif WAY == "off-turn-children":
            subprocess.Popen([sys.executable, "-S", "-c", "while 1: pass"], start_new_session=True)
    if WAY == "abandoned-children":
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    Budget.spend = _counted_spend  # type: ignore[method-assign, assignment]
    is_quiet = WAY == "quiet" or WAY.startswith("off-turn")
    run(Quiet if is_quiet else CountingSearch if WAY == "search" else Spender)
