"""Time controls. All times are whole nanoseconds, so remainders are exact."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

SECOND = 1_000_000_000
MILLISECOND = 1_000_000

_UNITS = {"ms": MILLISECOND, "s": SECOND, "m": 60 * SECOND, "min": 60 * SECOND, "h": 3600 * SECOND}
_DURATION = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?|\.[0-9]{1,9}) *(ms|s|min|m|h)")


def parse_duration(text: str) -> int:
    """`"0.1s"`, `"50ms"`, `"2m"` or `"1h"`, in nanoseconds."""
    found = _DURATION.fullmatch(text.strip().lower())
    if not found:
        raise ValueError(f'{text!r} is not a time; give a number and a unit, as in "2s" or "50ms"')
    return int(Decimal(found[1]) * _UNITS[found[2]])


def format_duration(nanoseconds: int) -> str:
    """The inverse of `parse_duration`, in seconds."""
    return f"{(Decimal(nanoseconds) / SECOND).normalize():f}s"


@dataclass(frozen=True)
class TimeControl:
    """A bank plus an increment for each decision, or a fresh allowance for each."""

    start: int
    increment: int = 0
    per_move: bool = False

    def after(self, left: int, charged: int) -> int:
        """A seat's time for its next decision. Overrunning empties the bank, and no more."""
        if self.per_move:
            return self.start
        return (left - charged if left > charged else 0) + self.increment


UNTIMED = TimeControl(3600 * SECOND, per_move=True)
"""What a seat with no clock is held to, in a match where another seat has one."""


@lru_cache(maxsize=64)
def parse_time_control(text: str) -> TimeControl | None:
    """`"10s+0.1s"`, `"10s"`, `"1s/move"` or `"none"`."""
    plain = text.strip().lower()
    if plain == "none":
        return None
    try:
        if per_move := re.fullmatch(r"(.*)/ *move", plain):
            control = TimeControl(parse_duration(per_move[1]), per_move=True)
        else:
            bank, plus, increment = plain.partition("+")
            control = TimeControl(parse_duration(bank), parse_duration(increment) if plus else 0)
    except ValueError:
        raise ValueError(
            f'{text!r} is not a time control; write "10s+0.1s" (a bank plus an increment), '
            '"1s/move" or "none"'
        ) from None
    if control.start == 0:
        raise ValueError(f"{text!r} leaves no time for the first decision")
    return control


@lru_cache(maxsize=64)
def format_time_control(control: TimeControl | None) -> str:
    """The one spelling of a time control."""
    if control is None:
        return "none"
    if control.per_move:
        return f"{format_duration(control.start)}/move"
    return f"{format_duration(control.start)}+{format_duration(control.increment)}"
