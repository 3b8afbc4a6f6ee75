from google.protobuf import any_pb2 as _any_pb2
from pyramidarena.v1 import referee_pb2 as _referee_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Position(_message.Message):
    __slots__ = ("state", "action", "to_act", "legal_actions", "too_many_actions", "scores", "ranks", "value", "observation", "probabilities")
    STATE_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    TO_ACT_FIELD_NUMBER: _ClassVar[int]
    LEGAL_ACTIONS_FIELD_NUMBER: _ClassVar[int]
    TOO_MANY_ACTIONS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    RANKS_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_FIELD_NUMBER: _ClassVar[int]
    PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    state: int
    action: str
    to_act: _containers.RepeatedScalarFieldContainer[int]
    legal_actions: _containers.RepeatedScalarFieldContainer[str]
    too_many_actions: bool
    scores: _containers.RepeatedScalarFieldContainer[int]
    ranks: _containers.RepeatedScalarFieldContainer[int]
    value: float
    observation: _any_pb2.Any
    probabilities: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, state: _Optional[int] = ..., action: _Optional[str] = ..., to_act: _Optional[_Iterable[int]] = ..., legal_actions: _Optional[_Iterable[str]] = ..., too_many_actions: _Optional[bool] = ..., scores: _Optional[_Iterable[int]] = ..., ranks: _Optional[_Iterable[int]] = ..., value: _Optional[float] = ..., observation: _Optional[_Union[_any_pb2.Any, _Mapping]] = ..., probabilities: _Optional[_Iterable[float]] = ...) -> None: ...

class Detail(_message.Message):
    __slots__ = ("seat", "value", "observation", "skip_legal_actions")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_FIELD_NUMBER: _ClassVar[int]
    SKIP_LEGAL_ACTIONS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    value: bool
    observation: bool
    skip_legal_actions: bool
    def __init__(self, seat: _Optional[int] = ..., value: _Optional[bool] = ..., observation: _Optional[bool] = ..., skip_legal_actions: _Optional[bool] = ...) -> None: ...

class StartRequest(_message.Message):
    __slots__ = ("game", "options", "detail")
    class OptionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _referee_pb2.OptionValue
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_referee_pb2.OptionValue, _Mapping]] = ...) -> None: ...
    GAME_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    game: str
    options: _containers.MessageMap[str, _referee_pb2.OptionValue]
    detail: Detail
    def __init__(self, game: _Optional[str] = ..., options: _Optional[_Mapping[str, _referee_pb2.OptionValue]] = ..., detail: _Optional[_Union[Detail, _Mapping]] = ...) -> None: ...

class StartResponse(_message.Message):
    __slots__ = ("position",)
    POSITION_FIELD_NUMBER: _ClassVar[int]
    position: Position
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ...) -> None: ...

class ImagineRequest(_message.Message):
    __slots__ = ("match", "observation", "history", "count", "seed", "detail")
    MATCH_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    match: _referee_pb2.MatchStart
    observation: _any_pb2.Any
    history: _containers.RepeatedCompositeFieldContainer[_referee_pb2.PlayedAction]
    count: int
    seed: int
    detail: Detail
    def __init__(self, match: _Optional[_Union[_referee_pb2.MatchStart, _Mapping]] = ..., observation: _Optional[_Union[_any_pb2.Any, _Mapping]] = ..., history: _Optional[_Iterable[_Union[_referee_pb2.PlayedAction, _Mapping]]] = ..., count: _Optional[int] = ..., seed: _Optional[int] = ..., detail: _Optional[_Union[Detail, _Mapping]] = ...) -> None: ...

class ImagineResponse(_message.Message):
    __slots__ = ("positions",)
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    positions: _containers.RepeatedCompositeFieldContainer[Position]
    def __init__(self, positions: _Optional[_Iterable[_Union[Position, _Mapping]]] = ...) -> None: ...

class RedrawRequest(_message.Message):
    __slots__ = ("state", "seat", "history", "count", "seed", "detail")
    STATE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    state: int
    seat: int
    history: _containers.RepeatedCompositeFieldContainer[_referee_pb2.PlayedAction]
    count: int
    seed: int
    detail: Detail
    def __init__(self, state: _Optional[int] = ..., seat: _Optional[int] = ..., history: _Optional[_Iterable[_Union[_referee_pb2.PlayedAction, _Mapping]]] = ..., count: _Optional[int] = ..., seed: _Optional[int] = ..., detail: _Optional[_Union[Detail, _Mapping]] = ...) -> None: ...

class RedrawResponse(_message.Message):
    __slots__ = ("positions",)
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    positions: _containers.RepeatedCompositeFieldContainer[Position]
    def __init__(self, positions: _Optional[_Iterable[_Union[Position, _Mapping]]] = ...) -> None: ...

class AdvanceRequest(_message.Message):
    __slots__ = ("lines", "detail")
    LINES_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedCompositeFieldContainer[Line]
    detail: Detail
    def __init__(self, lines: _Optional[_Iterable[_Union[Line, _Mapping]]] = ..., detail: _Optional[_Union[Detail, _Mapping]] = ...) -> None: ...

class Line(_message.Message):
    __slots__ = ("state", "actions")
    STATE_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    state: int
    actions: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, state: _Optional[int] = ..., actions: _Optional[_Iterable[str]] = ...) -> None: ...

class AdvanceResponse(_message.Message):
    __slots__ = ("positions",)
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    positions: _containers.RepeatedCompositeFieldContainer[Position]
    def __init__(self, positions: _Optional[_Iterable[_Union[Position, _Mapping]]] = ...) -> None: ...

class ExpandRequest(_message.Message):
    __slots__ = ("states", "sample", "seed", "detail")
    STATES_FIELD_NUMBER: _ClassVar[int]
    SAMPLE_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    states: _containers.RepeatedScalarFieldContainer[int]
    sample: int
    seed: int
    detail: Detail
    def __init__(self, states: _Optional[_Iterable[int]] = ..., sample: _Optional[int] = ..., seed: _Optional[int] = ..., detail: _Optional[_Union[Detail, _Mapping]] = ...) -> None: ...

class ExpandResponse(_message.Message):
    __slots__ = ("expansions",)
    EXPANSIONS_FIELD_NUMBER: _ClassVar[int]
    expansions: _containers.RepeatedCompositeFieldContainer[Expansion]
    def __init__(self, expansions: _Optional[_Iterable[_Union[Expansion, _Mapping]]] = ...) -> None: ...

class Expansion(_message.Message):
    __slots__ = ("children",)
    CHILDREN_FIELD_NUMBER: _ClassVar[int]
    children: _containers.RepeatedCompositeFieldContainer[Position]
    def __init__(self, children: _Optional[_Iterable[_Union[Position, _Mapping]]] = ...) -> None: ...

class PlayoutsRequest(_message.Message):
    __slots__ = ("states", "count", "seconds", "depth", "seed", "value_seat")
    STATES_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    VALUE_SEAT_FIELD_NUMBER: _ClassVar[int]
    states: _containers.RepeatedScalarFieldContainer[int]
    count: int
    seconds: float
    depth: int
    seed: int
    value_seat: int
    def __init__(self, states: _Optional[_Iterable[int]] = ..., count: _Optional[int] = ..., seconds: _Optional[float] = ..., depth: _Optional[int] = ..., seed: _Optional[int] = ..., value_seat: _Optional[int] = ...) -> None: ...

class PlayoutsResponse(_message.Message):
    __slots__ = ("outcomes",)
    OUTCOMES_FIELD_NUMBER: _ClassVar[int]
    outcomes: _containers.RepeatedCompositeFieldContainer[Outcome]
    def __init__(self, outcomes: _Optional[_Iterable[_Union[Outcome, _Mapping]]] = ...) -> None: ...

class Outcome(_message.Message):
    __slots__ = ("playouts", "decisions", "points", "scores", "value")
    PLAYOUTS_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    playouts: int
    decisions: int
    points: _containers.RepeatedScalarFieldContainer[float]
    scores: _containers.RepeatedScalarFieldContainer[float]
    value: float
    def __init__(self, playouts: _Optional[int] = ..., decisions: _Optional[int] = ..., points: _Optional[_Iterable[float]] = ..., scores: _Optional[_Iterable[float]] = ..., value: _Optional[float] = ...) -> None: ...

class SessionRequest(_message.Message):
    __slots__ = ("start", "imagine", "redraw", "advance", "expand", "playouts")
    START_FIELD_NUMBER: _ClassVar[int]
    IMAGINE_FIELD_NUMBER: _ClassVar[int]
    REDRAW_FIELD_NUMBER: _ClassVar[int]
    ADVANCE_FIELD_NUMBER: _ClassVar[int]
    EXPAND_FIELD_NUMBER: _ClassVar[int]
    PLAYOUTS_FIELD_NUMBER: _ClassVar[int]
    start: StartRequest
    imagine: ImagineRequest
    redraw: RedrawRequest
    advance: AdvanceRequest
    expand: ExpandRequest
    playouts: PlayoutsRequest
    def __init__(self, start: _Optional[_Union[StartRequest, _Mapping]] = ..., imagine: _Optional[_Union[ImagineRequest, _Mapping]] = ..., redraw: _Optional[_Union[RedrawRequest, _Mapping]] = ..., advance: _Optional[_Union[AdvanceRequest, _Mapping]] = ..., expand: _Optional[_Union[ExpandRequest, _Mapping]] = ..., playouts: _Optional[_Union[PlayoutsRequest, _Mapping]] = ...) -> None: ...

class SessionResponse(_message.Message):
    __slots__ = ("start", "imagine", "redraw", "advance", "expand", "playouts")
    START_FIELD_NUMBER: _ClassVar[int]
    IMAGINE_FIELD_NUMBER: _ClassVar[int]
    REDRAW_FIELD_NUMBER: _ClassVar[int]
    ADVANCE_FIELD_NUMBER: _ClassVar[int]
    EXPAND_FIELD_NUMBER: _ClassVar[int]
    PLAYOUTS_FIELD_NUMBER: _ClassVar[int]
    start: StartResponse
    imagine: ImagineResponse
    redraw: RedrawResponse
    advance: AdvanceResponse
    expand: ExpandResponse
    playouts: PlayoutsResponse
    def __init__(self, start: _Optional[_Union[StartResponse, _Mapping]] = ..., imagine: _Optional[_Union[ImagineResponse, _Mapping]] = ..., redraw: _Optional[_Union[RedrawResponse, _Mapping]] = ..., advance: _Optional[_Union[AdvanceResponse, _Mapping]] = ..., expand: _Optional[_Union[ExpandResponse, _Mapping]] = ..., playouts: _Optional[_Union[PlayoutsResponse, _Mapping]] = ...) -> None: ...
