from pyramidarena.v1 import pyramid_pb2 as _pyramid_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class InfiltratePhase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    INFILTRATE_PHASE_UNSPECIFIED: _ClassVar[InfiltratePhase]
    INFILTRATE_PHASE_ARMY: _ClassVar[InfiltratePhase]
    INFILTRATE_PHASE_DEPLOY: _ClassVar[InfiltratePhase]
    INFILTRATE_PHASE_MOVE: _ClassVar[InfiltratePhase]
INFILTRATE_PHASE_UNSPECIFIED: InfiltratePhase
INFILTRATE_PHASE_ARMY: InfiltratePhase
INFILTRATE_PHASE_DEPLOY: InfiltratePhase
INFILTRATE_PHASE_MOVE: InfiltratePhase

class InfiltrateObservation(_message.Message):
    __slots__ = ("phase", "mover", "stacks", "reserves", "moved", "turns", "turn_limit")
    PHASE_FIELD_NUMBER: _ClassVar[int]
    MOVER_FIELD_NUMBER: _ClassVar[int]
    STACKS_FIELD_NUMBER: _ClassVar[int]
    RESERVES_FIELD_NUMBER: _ClassVar[int]
    MOVED_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    TURN_LIMIT_FIELD_NUMBER: _ClassVar[int]
    phase: InfiltratePhase
    mover: int
    stacks: _containers.RepeatedCompositeFieldContainer[InfiltrateStack]
    reserves: _containers.RepeatedCompositeFieldContainer[InfiltratePyramid]
    moved: str
    turns: int
    turn_limit: int
    def __init__(self, phase: _Optional[_Union[InfiltratePhase, str]] = ..., mover: _Optional[int] = ..., stacks: _Optional[_Iterable[_Union[InfiltrateStack, _Mapping]]] = ..., reserves: _Optional[_Iterable[_Union[InfiltratePyramid, _Mapping]]] = ..., moved: _Optional[str] = ..., turns: _Optional[int] = ..., turn_limit: _Optional[int] = ...) -> None: ...

class InfiltrateStack(_message.Message):
    __slots__ = ("square", "column", "row", "pyramids", "top")
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    COLUMN_FIELD_NUMBER: _ClassVar[int]
    ROW_FIELD_NUMBER: _ClassVar[int]
    PYRAMIDS_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    square: str
    column: int
    row: int
    pyramids: _containers.RepeatedCompositeFieldContainer[InfiltratePyramid]
    top: InfiltratePyramid
    def __init__(self, square: _Optional[str] = ..., column: _Optional[int] = ..., row: _Optional[int] = ..., pyramids: _Optional[_Iterable[_Union[InfiltratePyramid, _Mapping]]] = ..., top: _Optional[_Union[InfiltratePyramid, _Mapping]] = ...) -> None: ...

class InfiltratePyramid(_message.Message):
    __slots__ = ("seat", "size")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    size: _pyramid_pb2.Size
    def __init__(self, seat: _Optional[int] = ..., size: _Optional[_Union[_pyramid_pb2.Size, str]] = ...) -> None: ...
