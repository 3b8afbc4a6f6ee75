from pyramidarena.v1 import pyramid_pb2 as _pyramid_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AmbushObservation(_message.Message):
    __slots__ = ("stacks", "players", "turn", "locked_coaster", "threats")
    STACKS_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    LOCKED_COASTER_FIELD_NUMBER: _ClassVar[int]
    THREATS_FIELD_NUMBER: _ClassVar[int]
    stacks: _containers.RepeatedCompositeFieldContainer[AmbushStack]
    players: _containers.RepeatedCompositeFieldContainer[AmbushPlayer]
    turn: int
    locked_coaster: str
    threats: _containers.RepeatedCompositeFieldContainer[AmbushSandwich]
    def __init__(self, stacks: _Optional[_Iterable[_Union[AmbushStack, _Mapping]]] = ..., players: _Optional[_Iterable[_Union[AmbushPlayer, _Mapping]]] = ..., turn: _Optional[int] = ..., locked_coaster: _Optional[str] = ..., threats: _Optional[_Iterable[_Union[AmbushSandwich, _Mapping]]] = ...) -> None: ...

class AmbushStack(_message.Message):
    __slots__ = ("square", "seat", "pyramids", "strength")
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PYRAMIDS_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    square: str
    seat: int
    pyramids: _containers.RepeatedScalarFieldContainer[_pyramid_pb2.Size]
    strength: int
    def __init__(self, square: _Optional[str] = ..., seat: _Optional[int] = ..., pyramids: _Optional[_Iterable[_Union[_pyramid_pb2.Size, str]]] = ..., strength: _Optional[int] = ...) -> None: ...

class AmbushPlayer(_message.Message):
    __slots__ = ("small_tops", "medium_tops", "large_tops", "score")
    SMALL_TOPS_FIELD_NUMBER: _ClassVar[int]
    MEDIUM_TOPS_FIELD_NUMBER: _ClassVar[int]
    LARGE_TOPS_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    small_tops: int
    medium_tops: int
    large_tops: int
    score: int
    def __init__(self, small_tops: _Optional[int] = ..., medium_tops: _Optional[int] = ..., large_tops: _Optional[int] = ..., score: _Optional[int] = ...) -> None: ...

class AmbushSandwich(_message.Message):
    __slots__ = ("middle", "ends")
    MIDDLE_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    middle: str
    ends: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, middle: _Optional[str] = ..., ends: _Optional[_Iterable[str]] = ...) -> None: ...
