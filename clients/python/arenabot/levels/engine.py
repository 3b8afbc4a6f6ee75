"""Calls the compiled engine, whose source is in `engine/`."""

import json
from collections.abc import Sequence
from ctypes import POINTER, Array, Structure, byref, c_char, c_int16, c_int32, c_uint64
from functools import cache
from pathlib import Path

from arenabot.native import State
from arenabot.native.library import load

MOST_TERMS = 512
CERTAIN = 4096
"""The engine gives the chance of winning from -CERTAIN to CERTAIN."""
WEIGHTS = Path(__file__).with_name("weights.json")

_ENTRY_BYTES, _MOST_ENTRIES = 12, 1 << 17

c = load(Path(__file__).with_name("libengine.so"))


class _Question(Structure):
    _fields_ = (
        ("seat", c_int32),
        ("work", c_int32),
        ("given", c_int32),
        ("boldness", c_int32),
        ("seed", c_uint64),
        ("weights", POINTER(c_int16)),
    )


def as_weights(numbers: Sequence[int]) -> Array[c_int16]:
    return (c_int16 * MOST_TERMS)(*numbers)


@cache
def weights_of(game_id: str) -> Array[c_int16]:
    return as_weights(json.loads(WEIGHTS.read_text())[game_id])


def ask(
    state: State,
    seat: int,
    work: int,
    seed: int,
    weights: Array[c_int16],
    given: int = -1,
    boldness: int = 0,
) -> tuple[int, int, int]:
    """The best action, its chance, and that of `given`. Actions are the native rules' numbers.

    `seat` must owe the decision, and `given` must be legal. Nothing is kept from call to call.
    """
    entries = min(_MOST_ENTRIES, 1 << (work // 8).bit_length())
    table, answer = (c_char * (_ENTRY_BYTES * entries))(), (c_int32 * 3)()
    c.engine_answer(
        state, byref(_Question(seat, work, given, boldness, seed, weights)), table, entries, answer
    )
    return answer[0], answer[1], answer[2]


def expected_score(chance: int, seats: int) -> float:
    """With three seats, the two who don't win nearly always share second place."""
    wins = (chance + CERTAIN) / (2 * CERTAIN)
    return wins if seats == 2 else 0.25 + 0.75 * wins
