"""The little of protobuf's encoding that goes around ready-made parts of a message.

Setting a prompt's fields through the library costs more than playing the move.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from struct import Struct

from pyramidarena.v1.referee_pb2 import Prompt

_VARINT, _DOUBLE, _SIZED = 0, 1, 2
_BYTES = [number.to_bytes() for number in range(256)]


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
