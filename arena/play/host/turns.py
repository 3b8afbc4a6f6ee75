"""Keeps a launched bot from using the processor on its opponent's time.

Pausing a process and waking it again costs about as much as a quick move. So a bot that is not
confined is paused only when it matters: while its opponent thinks for long, or once it has been
seen to think off turn. A turn here lasts until the referee has dealt with the answer, which leaves
a bot time to finish sending it. Times are in nanoseconds.
"""

from collections.abc import Callable
from time import monotonic_ns

from arena.bots.process.bot import BotProcess
from referee.clock import MILLISECOND, SECOND

TIGHT_CLOCK = 50 * MILLISECOND
"""With less time than this, even the wait for the next `tick` could cost the opponent a match."""
_LONG_WAIT = 15 * MILLISECOND
_TURNS_AFTER_A_LONG_WAIT = 3
_LOOK_AFTER = 50 * MILLISECOND
_MOST_USED_OFF_TURN = 0.3
_DISTRUST_LASTS = 10 * SECOND


class Turns:
    """Pauses one bot between its turns: `always`, or else whenever that matters."""

    def __init__(
        self, process: BotProcess, *, always: bool, now: Callable[[], int] = monotonic_ns
    ) -> None:
        self._process = process
        self._now = now
        self._has_turn = False
        self._since = now()
        # Since it was last looked at: the time on turn, and that off turn with no pause.
        self._on_turn = self._free = 0
        self._cpu = 0 if always else process.meter.read().cpu
        self._pauses_owed = _TURNS_AFTER_A_LONG_WAIT
        self._distrusted_until = 2**63 if always else 0
        process.pause()

    def on_turn(self, has_turn: bool) -> None:
        now = self._now()
        lasted, self._since, self._has_turn = now - self._since, now, has_turn
        if has_turn:
            if lasted > _LONG_WAIT:
                self._pauses_owed = _TURNS_AFTER_A_LONG_WAIT
            if self._process.is_paused:
                self._process.resume()
            else:
                self._free += lasted
        else:
            self._on_turn += lasted
            if self._pauses_owed > 0 or now < self._distrusted_until:
                self._pauses_owed -= 1
                self._process.pause()

    def tick(self) -> None:
        now = self._now()
        if not (self._has_turn or self._process.is_paused) and now - self._since > _LONG_WAIT:
            self._free += now - self._since
            self._process.pause()
        if self._free > _LOOK_AFTER and not self._has_turn:
            cpu = self._process.meter.read().cpu
            if cpu - self._cpu - self._on_turn > _MOST_USED_OFF_TURN * self._free:
                self._distrusted_until = now + _DISTRUST_LASTS
            self._cpu, self._on_turn, self._free = cpu, 0, 0
