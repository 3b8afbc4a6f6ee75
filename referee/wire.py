"""The little of protobuf's encoding that goes around ready-made parts of a message.

Setting a prompt's fields through the library costs more than playing the move.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from struct import Struct
from typing import Any

from google.protobuf.any_pb2 import Any as Packed

from pyramidarena.v1.referee_pb2 import JsonObservation, PlayedAction, Prompt
from referee.game import CHANCE

_VARINT, _DOUBLE, _SIZED = 0, 1, 2
_BYTES = [number.to_bytes() for number in range(256)]
_CHANCE_AS_SENT = 2**32 - 1


def sent_seat(seat: int) -> int:
    """The protocol's seats have no sign, so chance's wraps around."""
    return _CHANCE_AS_SENT if seat == CHANCE else seat


def read_seat(sent: int) -> int:
    return CHANCE if sent == _CHANCE_AS_SENT else sent


def read_history(history: Iterable[PlayedAction]) -> list[tuple[int, str]]:
    return [(read_seat(played.seat), played.action) for played in history]


def is_json(observation: Packed) -> bool:
    return bool(observation.TypeName() == JsonObservation.DESCRIPTOR.full_name)


def for_a_bot(observation: Any) -> Any:
    """An observation as Python bots and encodings get it: its JSON data, or else the message."""
    return json.loads(observation.json) if isinstance(observation, JsonObservation) else observation


def as_text(observation: Any) -> str:
    """An observation for a person to read."""
    return observation.text if isinstance(observation, JsonObservation) else str(observation)


def varint(number: int) -> bytes:
    """Seven bits to a byte, the lowest first. The top bit says that more follow."""
    if number < 128:
        return _BYTES[number]
    return _BYTES[number & 127 | 128] + _upper_bytes(number >> 7)


_upper_bytes = lru_cache(maxsize=256)(varint)


def number_key(field: int) -> bytes:
    """What comes before the `varint` of an integer field."""
    return varint(field << 3 | _VARINT)


def double_key(field: int) -> bytes:
    """What comes before the one number of a `double` field."""
    return varint(field << 3 | _DOUBLE)


@lru_cache(maxsize=16_384)
def sized_key(field: int, size: int) -> bytes:
    """What comes before the `size` bytes of a string, a message or a packed list."""
    return varint(field << 3 | _SIZED) + varint(size)


def encoded_actions(actions: Sequence[str]) -> bytes:
    """The part of a prompt that offers these actions."""
    return Prompt(legal_actions=actions).SerializeToString()


@cache
def doubles(count: int) -> Callable[..., bytes]:
    """A function that encodes this many numbers."""
    return Struct(f"<{count}d").pack
