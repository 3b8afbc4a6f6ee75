from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class SummitObservation(_message.Message):
    __slots__ = ("tower", "room")
    TOWER_FIELD_NUMBER: _ClassVar[int]
    ROOM_FIELD_NUMBER: _ClassVar[int]
    tower: _containers.RepeatedScalarFieldContainer[str]
    room: int
    def __init__(self, tower: _Optional[_Iterable[str]] = ..., room: _Optional[int] = ...) -> None: ...
