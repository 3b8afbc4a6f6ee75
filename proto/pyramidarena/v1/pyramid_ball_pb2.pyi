from pyramidarena.v1 import pyramid_pb2 as _pyramid_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PyramidBallDecision(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PYRAMID_BALL_DECISION_UNSPECIFIED: _ClassVar[PyramidBallDecision]
    PYRAMID_BALL_DECISION_TOSS: _ClassVar[PyramidBallDecision]
    PYRAMID_BALL_DECISION_SIDE: _ClassVar[PyramidBallDecision]
    PYRAMID_BALL_DECISION_PROGRAM: _ClassVar[PyramidBallDecision]
    PYRAMID_BALL_DECISION_PLACE: _ClassVar[PyramidBallDecision]
    PYRAMID_BALL_DECISION_PICK: _ClassVar[PyramidBallDecision]

class PyramidBallSpecial(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PYRAMID_BALL_SPECIAL_UNSPECIFIED: _ClassVar[PyramidBallSpecial]
    PYRAMID_BALL_SPECIAL_DASH: _ClassVar[PyramidBallSpecial]
    PYRAMID_BALL_SPECIAL_QUICK: _ClassVar[PyramidBallSpecial]
    PYRAMID_BALL_SPECIAL_BLITZ: _ClassVar[PyramidBallSpecial]

class PyramidBallCommand(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PYRAMID_BALL_COMMAND_UNSPECIFIED: _ClassVar[PyramidBallCommand]
    PYRAMID_BALL_COMMAND_NORTH: _ClassVar[PyramidBallCommand]
    PYRAMID_BALL_COMMAND_EAST: _ClassVar[PyramidBallCommand]
    PYRAMID_BALL_COMMAND_SOUTH: _ClassVar[PyramidBallCommand]
    PYRAMID_BALL_COMMAND_WEST: _ClassVar[PyramidBallCommand]
    PYRAMID_BALL_COMMAND_STAND: _ClassVar[PyramidBallCommand]

class PyramidBallStage(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PYRAMID_BALL_STAGE_UNSPECIFIED: _ClassVar[PyramidBallStage]
    PYRAMID_BALL_STAGE_FIRST_PASS: _ClassVar[PyramidBallStage]
    PYRAMID_BALL_STAGE_FIRST_STEP: _ClassVar[PyramidBallStage]
    PYRAMID_BALL_STAGE_FIRST_BLITZ: _ClassVar[PyramidBallStage]
    PYRAMID_BALL_STAGE_SECOND_BLITZ: _ClassVar[PyramidBallStage]
    PYRAMID_BALL_STAGE_SECOND_PASS: _ClassVar[PyramidBallStage]
    PYRAMID_BALL_STAGE_SECOND_STEP: _ClassVar[PyramidBallStage]
    PYRAMID_BALL_STAGE_THIRD_PASS: _ClassVar[PyramidBallStage]
    PYRAMID_BALL_STAGE_THIRD_STEP: _ClassVar[PyramidBallStage]
    PYRAMID_BALL_STAGE_DASH: _ClassVar[PyramidBallStage]
PYRAMID_BALL_DECISION_UNSPECIFIED: PyramidBallDecision
PYRAMID_BALL_DECISION_TOSS: PyramidBallDecision
PYRAMID_BALL_DECISION_SIDE: PyramidBallDecision
PYRAMID_BALL_DECISION_PROGRAM: PyramidBallDecision
PYRAMID_BALL_DECISION_PLACE: PyramidBallDecision
PYRAMID_BALL_DECISION_PICK: PyramidBallDecision
PYRAMID_BALL_SPECIAL_UNSPECIFIED: PyramidBallSpecial
PYRAMID_BALL_SPECIAL_DASH: PyramidBallSpecial
PYRAMID_BALL_SPECIAL_QUICK: PyramidBallSpecial
PYRAMID_BALL_SPECIAL_BLITZ: PyramidBallSpecial
PYRAMID_BALL_COMMAND_UNSPECIFIED: PyramidBallCommand
PYRAMID_BALL_COMMAND_NORTH: PyramidBallCommand
PYRAMID_BALL_COMMAND_EAST: PyramidBallCommand
PYRAMID_BALL_COMMAND_SOUTH: PyramidBallCommand
PYRAMID_BALL_COMMAND_WEST: PyramidBallCommand
PYRAMID_BALL_COMMAND_STAND: PyramidBallCommand
PYRAMID_BALL_STAGE_UNSPECIFIED: PyramidBallStage
PYRAMID_BALL_STAGE_FIRST_PASS: PyramidBallStage
PYRAMID_BALL_STAGE_FIRST_STEP: PyramidBallStage
PYRAMID_BALL_STAGE_FIRST_BLITZ: PyramidBallStage
PYRAMID_BALL_STAGE_SECOND_BLITZ: PyramidBallStage
PYRAMID_BALL_STAGE_SECOND_PASS: PyramidBallStage
PYRAMID_BALL_STAGE_SECOND_STEP: PyramidBallStage
PYRAMID_BALL_STAGE_THIRD_PASS: PyramidBallStage
PYRAMID_BALL_STAGE_THIRD_STEP: PyramidBallStage
PYRAMID_BALL_STAGE_DASH: PyramidBallStage

class PyramidBallObservation(_message.Message):
    __slots__ = ("decision", "pyramids", "teams", "attacking_seat", "ball_square", "ball_is_loose", "turns_played", "turn_limit", "points_to_win", "pause", "toss_ties", "toss_winner", "forfeited_seats")
    DECISION_FIELD_NUMBER: _ClassVar[int]
    PYRAMIDS_FIELD_NUMBER: _ClassVar[int]
    TEAMS_FIELD_NUMBER: _ClassVar[int]
    ATTACKING_SEAT_FIELD_NUMBER: _ClassVar[int]
    BALL_SQUARE_FIELD_NUMBER: _ClassVar[int]
    BALL_IS_LOOSE_FIELD_NUMBER: _ClassVar[int]
    TURNS_PLAYED_FIELD_NUMBER: _ClassVar[int]
    TURN_LIMIT_FIELD_NUMBER: _ClassVar[int]
    POINTS_TO_WIN_FIELD_NUMBER: _ClassVar[int]
    PAUSE_FIELD_NUMBER: _ClassVar[int]
    TOSS_TIES_FIELD_NUMBER: _ClassVar[int]
    TOSS_WINNER_FIELD_NUMBER: _ClassVar[int]
    FORFEITED_SEATS_FIELD_NUMBER: _ClassVar[int]
    decision: PyramidBallDecision
    pyramids: _containers.RepeatedCompositeFieldContainer[PyramidBallPyramid]
    teams: _containers.RepeatedCompositeFieldContainer[PyramidBallTeam]
    attacking_seat: int
    ball_square: str
    ball_is_loose: bool
    turns_played: int
    turn_limit: int
    points_to_win: int
    pause: PyramidBallPause
    toss_ties: int
    toss_winner: int
    forfeited_seats: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, decision: _Optional[_Union[PyramidBallDecision, str]] = ..., pyramids: _Optional[_Iterable[_Union[PyramidBallPyramid, _Mapping]]] = ..., teams: _Optional[_Iterable[_Union[PyramidBallTeam, _Mapping]]] = ..., attacking_seat: _Optional[int] = ..., ball_square: _Optional[str] = ..., ball_is_loose: _Optional[bool] = ..., turns_played: _Optional[int] = ..., turn_limit: _Optional[int] = ..., points_to_win: _Optional[int] = ..., pause: _Optional[_Union[PyramidBallPause, _Mapping]] = ..., toss_ties: _Optional[int] = ..., toss_winner: _Optional[int] = ..., forfeited_seats: _Optional[_Iterable[int]] = ...) -> None: ...

class PyramidBallPyramid(_message.Message):
    __slots__ = ("seat", "size", "square", "column", "row", "has_ball", "stunned")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    COLUMN_FIELD_NUMBER: _ClassVar[int]
    ROW_FIELD_NUMBER: _ClassVar[int]
    HAS_BALL_FIELD_NUMBER: _ClassVar[int]
    STUNNED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    size: _pyramid_pb2.Size
    square: str
    column: int
    row: int
    has_ball: bool
    stunned: bool
    def __init__(self, seat: _Optional[int] = ..., size: _Optional[_Union[_pyramid_pb2.Size, str]] = ..., square: _Optional[str] = ..., column: _Optional[int] = ..., row: _Optional[int] = ..., has_ball: _Optional[bool] = ..., stunned: _Optional[bool] = ...) -> None: ...

class PyramidBallTeam(_message.Message):
    __slots__ = ("score", "scoring_row", "scoring_row_closed", "held", "picked", "fouls")
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SCORING_ROW_FIELD_NUMBER: _ClassVar[int]
    SCORING_ROW_CLOSED_FIELD_NUMBER: _ClassVar[int]
    HELD_FIELD_NUMBER: _ClassVar[int]
    PICKED_FIELD_NUMBER: _ClassVar[int]
    FOULS_FIELD_NUMBER: _ClassVar[int]
    score: int
    scoring_row: int
    scoring_row_closed: bool
    held: _containers.RepeatedScalarFieldContainer[PyramidBallSpecial]
    picked: _containers.RepeatedScalarFieldContainer[PyramidBallSpecial]
    fouls: int
    def __init__(self, score: _Optional[int] = ..., scoring_row: _Optional[int] = ..., scoring_row_closed: _Optional[bool] = ..., held: _Optional[_Iterable[_Union[PyramidBallSpecial, str]]] = ..., picked: _Optional[_Iterable[_Union[PyramidBallSpecial, str]]] = ..., fouls: _Optional[int] = ...) -> None: ...

class PyramidBallPause(_message.Message):
    __slots__ = ("programs", "next_stage", "scorer")
    PROGRAMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_STAGE_FIELD_NUMBER: _ClassVar[int]
    SCORER_FIELD_NUMBER: _ClassVar[int]
    programs: _containers.RepeatedCompositeFieldContainer[PyramidBallProgram]
    next_stage: PyramidBallStage
    scorer: _pyramid_pb2.Size
    def __init__(self, programs: _Optional[_Iterable[_Union[PyramidBallProgram, _Mapping]]] = ..., next_stage: _Optional[_Union[PyramidBallStage, str]] = ..., scorer: _Optional[_Union[_pyramid_pb2.Size, str]] = ...) -> None: ...

class PyramidBallProgram(_message.Message):
    __slots__ = ("action", "rows", "dash", "blitz")
    ACTION_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    DASH_FIELD_NUMBER: _ClassVar[int]
    BLITZ_FIELD_NUMBER: _ClassVar[int]
    action: str
    rows: _containers.RepeatedCompositeFieldContainer[PyramidBallRow]
    dash: PyramidBallCommand
    blitz: bool
    def __init__(self, action: _Optional[str] = ..., rows: _Optional[_Iterable[_Union[PyramidBallRow, _Mapping]]] = ..., dash: _Optional[_Union[PyramidBallCommand, str]] = ..., blitz: _Optional[bool] = ...) -> None: ...

class PyramidBallRow(_message.Message):
    __slots__ = ("small", "medium", "large", "receiver")
    SMALL_FIELD_NUMBER: _ClassVar[int]
    MEDIUM_FIELD_NUMBER: _ClassVar[int]
    LARGE_FIELD_NUMBER: _ClassVar[int]
    RECEIVER_FIELD_NUMBER: _ClassVar[int]
    small: PyramidBallCommand
    medium: PyramidBallCommand
    large: PyramidBallCommand
    receiver: _pyramid_pb2.Size
    def __init__(self, small: _Optional[_Union[PyramidBallCommand, str]] = ..., medium: _Optional[_Union[PyramidBallCommand, str]] = ..., large: _Optional[_Union[PyramidBallCommand, str]] = ..., receiver: _Optional[_Union[_pyramid_pb2.Size, str]] = ...) -> None: ...
