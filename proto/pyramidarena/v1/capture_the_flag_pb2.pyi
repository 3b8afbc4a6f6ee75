from pyramidarena.v1 import pyramid_pb2 as _pyramid_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CaptureTheFlagObservation(_message.Message):
    __slots__ = ("side", "players", "removed", "seat_to_act", "must_remove", "quiet_turns", "out")
    SIDE_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    SEAT_TO_ACT_FIELD_NUMBER: _ClassVar[int]
    MUST_REMOVE_FIELD_NUMBER: _ClassVar[int]
    QUIET_TURNS_FIELD_NUMBER: _ClassVar[int]
    OUT_FIELD_NUMBER: _ClassVar[int]
    side: int
    players: _containers.RepeatedCompositeFieldContainer[CaptureTheFlagPlayer]
    removed: _containers.RepeatedScalarFieldContainer[str]
    seat_to_act: int
    must_remove: bool
    quiet_turns: int
    out: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, side: _Optional[int] = ..., players: _Optional[_Iterable[_Union[CaptureTheFlagPlayer, _Mapping]]] = ..., removed: _Optional[_Iterable[str]] = ..., seat_to_act: _Optional[int] = ..., must_remove: _Optional[bool] = ..., quiet_turns: _Optional[int] = ..., out: _Optional[_Iterable[int]] = ...) -> None: ...

class CaptureTheFlagPlayer(_message.Message):
    __slots__ = ("home", "home_q", "home_r", "pyramids")
    HOME_FIELD_NUMBER: _ClassVar[int]
    HOME_Q_FIELD_NUMBER: _ClassVar[int]
    HOME_R_FIELD_NUMBER: _ClassVar[int]
    PYRAMIDS_FIELD_NUMBER: _ClassVar[int]
    home: str
    home_q: int
    home_r: int
    pyramids: _containers.RepeatedCompositeFieldContainer[CaptureTheFlagPyramid]
    def __init__(self, home: _Optional[str] = ..., home_q: _Optional[int] = ..., home_r: _Optional[int] = ..., pyramids: _Optional[_Iterable[_Union[CaptureTheFlagPyramid, _Mapping]]] = ...) -> None: ...

class CaptureTheFlagPyramid(_message.Message):
    __slots__ = ("space", "size", "q", "r")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    Q_FIELD_NUMBER: _ClassVar[int]
    R_FIELD_NUMBER: _ClassVar[int]
    space: str
    size: _pyramid_pb2.Size
    q: int
    r: int
    def __init__(self, space: _Optional[str] = ..., size: _Optional[_Union[_pyramid_pb2.Size, str]] = ..., q: _Optional[int] = ..., r: _Optional[int] = ...) -> None: ...
