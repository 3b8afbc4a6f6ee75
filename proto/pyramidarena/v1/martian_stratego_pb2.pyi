from pyramidarena.v1 import pyramid_pb2 as _pyramid_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class MartianStrategoPhase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MARTIAN_STRATEGO_PHASE_UNSPECIFIED: _ClassVar[MartianStrategoPhase]
    MARTIAN_STRATEGO_PHASE_SETUP: _ClassVar[MartianStrategoPhase]
    MARTIAN_STRATEGO_PHASE_TURN: _ClassVar[MartianStrategoPhase]
    MARTIAN_STRATEGO_PHASE_RETREAT: _ClassVar[MartianStrategoPhase]

class MartianStrategoColour(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MARTIAN_STRATEGO_COLOUR_UNSPECIFIED: _ClassVar[MartianStrategoColour]
    MARTIAN_STRATEGO_COLOUR_RED: _ClassVar[MartianStrategoColour]
    MARTIAN_STRATEGO_COLOUR_YELLOW: _ClassVar[MartianStrategoColour]
    MARTIAN_STRATEGO_COLOUR_GREEN: _ClassVar[MartianStrategoColour]
    MARTIAN_STRATEGO_COLOUR_BLUE: _ClassVar[MartianStrategoColour]
MARTIAN_STRATEGO_PHASE_UNSPECIFIED: MartianStrategoPhase
MARTIAN_STRATEGO_PHASE_SETUP: MartianStrategoPhase
MARTIAN_STRATEGO_PHASE_TURN: MartianStrategoPhase
MARTIAN_STRATEGO_PHASE_RETREAT: MartianStrategoPhase
MARTIAN_STRATEGO_COLOUR_UNSPECIFIED: MartianStrategoColour
MARTIAN_STRATEGO_COLOUR_RED: MartianStrategoColour
MARTIAN_STRATEGO_COLOUR_YELLOW: MartianStrategoColour
MARTIAN_STRATEGO_COLOUR_GREEN: MartianStrategoColour
MARTIAN_STRATEGO_COLOUR_BLUE: MartianStrategoColour

class MartianStrategoObservation(_message.Message):
    __slots__ = ("phase", "mover", "nests", "mountains", "captures", "retreating", "quiet_turns", "quiet_limit")
    PHASE_FIELD_NUMBER: _ClassVar[int]
    MOVER_FIELD_NUMBER: _ClassVar[int]
    NESTS_FIELD_NUMBER: _ClassVar[int]
    MOUNTAINS_FIELD_NUMBER: _ClassVar[int]
    CAPTURES_FIELD_NUMBER: _ClassVar[int]
    RETREATING_FIELD_NUMBER: _ClassVar[int]
    QUIET_TURNS_FIELD_NUMBER: _ClassVar[int]
    QUIET_LIMIT_FIELD_NUMBER: _ClassVar[int]
    phase: MartianStrategoPhase
    mover: int
    nests: _containers.RepeatedCompositeFieldContainer[MartianStrategoNest]
    mountains: _containers.RepeatedScalarFieldContainer[str]
    captures: _containers.RepeatedCompositeFieldContainer[MartianStrategoCapture]
    retreating: str
    quiet_turns: int
    quiet_limit: int
    def __init__(self, phase: _Optional[_Union[MartianStrategoPhase, str]] = ..., mover: _Optional[int] = ..., nests: _Optional[_Iterable[_Union[MartianStrategoNest, _Mapping]]] = ..., mountains: _Optional[_Iterable[str]] = ..., captures: _Optional[_Iterable[_Union[MartianStrategoCapture, _Mapping]]] = ..., retreating: _Optional[str] = ..., quiet_turns: _Optional[int] = ..., quiet_limit: _Optional[int] = ...) -> None: ...

class MartianStrategoNest(_message.Message):
    __slots__ = ("seat", "square", "column", "row", "pyramids", "fighting_colour", "medium_colour", "shown")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    COLUMN_FIELD_NUMBER: _ClassVar[int]
    ROW_FIELD_NUMBER: _ClassVar[int]
    PYRAMIDS_FIELD_NUMBER: _ClassVar[int]
    FIGHTING_COLOUR_FIELD_NUMBER: _ClassVar[int]
    MEDIUM_COLOUR_FIELD_NUMBER: _ClassVar[int]
    SHOWN_FIELD_NUMBER: _ClassVar[int]
    seat: int
    square: str
    column: int
    row: int
    pyramids: int
    fighting_colour: MartianStrategoColour
    medium_colour: MartianStrategoColour
    shown: bool
    def __init__(self, seat: _Optional[int] = ..., square: _Optional[str] = ..., column: _Optional[int] = ..., row: _Optional[int] = ..., pyramids: _Optional[int] = ..., fighting_colour: _Optional[_Union[MartianStrategoColour, str]] = ..., medium_colour: _Optional[_Union[MartianStrategoColour, str]] = ..., shown: _Optional[bool] = ...) -> None: ...

class MartianStrategoCapture(_message.Message):
    __slots__ = ("captor", "colour", "size")
    CAPTOR_FIELD_NUMBER: _ClassVar[int]
    COLOUR_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    captor: int
    colour: MartianStrategoColour
    size: _pyramid_pb2.Size
    def __init__(self, captor: _Optional[int] = ..., colour: _Optional[_Union[MartianStrategoColour, str]] = ..., size: _Optional[_Union[_pyramid_pb2.Size, str]] = ...) -> None: ...
