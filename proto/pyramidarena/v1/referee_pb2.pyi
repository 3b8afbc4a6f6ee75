from google.protobuf import any_pb2 as _any_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PlayRequest(_message.Message):
    __slots__ = ("events",)
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[BotEvent]
    def __init__(self, events: _Optional[_Iterable[_Union[BotEvent, _Mapping]]] = ...) -> None: ...

class PlayResponse(_message.Message):
    __slots__ = ("events",)
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[RefereeEvent]
    def __init__(self, events: _Optional[_Iterable[_Union[RefereeEvent, _Mapping]]] = ...) -> None: ...

class BotEvent(_message.Message):
    __slots__ = ("hello", "ready", "reply")
    HELLO_FIELD_NUMBER: _ClassVar[int]
    READY_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    hello: Hello
    ready: Ready
    reply: Reply
    def __init__(self, hello: _Optional[_Union[Hello, _Mapping]] = ..., ready: _Optional[_Union[Ready, _Mapping]] = ..., reply: _Optional[_Union[Reply, _Mapping]] = ...) -> None: ...

class RefereeEvent(_message.Message):
    __slots__ = ("welcome", "match_start", "prompt", "match_end", "notice")
    WELCOME_FIELD_NUMBER: _ClassVar[int]
    MATCH_START_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    MATCH_END_FIELD_NUMBER: _ClassVar[int]
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    welcome: Welcome
    match_start: MatchStart
    prompt: Prompt
    match_end: MatchEnd
    notice: Notice
    def __init__(self, welcome: _Optional[_Union[Welcome, _Mapping]] = ..., match_start: _Optional[_Union[MatchStart, _Mapping]] = ..., prompt: _Optional[_Union[Prompt, _Mapping]] = ..., match_end: _Optional[_Union[MatchEnd, _Mapping]] = ..., notice: _Optional[_Union[Notice, _Mapping]] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ("protocol_version", "token", "capacity")
    PROTOCOL_VERSION_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    CAPACITY_FIELD_NUMBER: _ClassVar[int]
    protocol_version: int
    token: str
    capacity: int
    def __init__(self, protocol_version: _Optional[int] = ..., token: _Optional[str] = ..., capacity: _Optional[int] = ...) -> None: ...

class Welcome(_message.Message):
    __slots__ = ("protocol_version", "name", "capacity")
    PROTOCOL_VERSION_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CAPACITY_FIELD_NUMBER: _ClassVar[int]
    protocol_version: int
    name: str
    capacity: int
    def __init__(self, protocol_version: _Optional[int] = ..., name: _Optional[str] = ..., capacity: _Optional[int] = ...) -> None: ...

class MatchStart(_message.Message):
    __slots__ = ("match_id", "game", "seat", "seats", "options", "time_control", "seed", "parameters")
    class OptionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: OptionValue
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[OptionValue, _Mapping]] = ...) -> None: ...
    class ParametersEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    TIME_CONTROL_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    game: str
    seat: int
    seats: int
    options: _containers.MessageMap[str, OptionValue]
    time_control: TimeControl
    seed: int
    parameters: _containers.ScalarMap[str, float]
    def __init__(self, match_id: _Optional[str] = ..., game: _Optional[str] = ..., seat: _Optional[int] = ..., seats: _Optional[int] = ..., options: _Optional[_Mapping[str, OptionValue]] = ..., time_control: _Optional[_Union[TimeControl, _Mapping]] = ..., seed: _Optional[int] = ..., parameters: _Optional[_Mapping[str, float]] = ...) -> None: ...

class OptionValue(_message.Message):
    __slots__ = ("flag", "number", "text")
    FLAG_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    flag: bool
    number: int
    text: str
    def __init__(self, flag: _Optional[bool] = ..., number: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...

class TimeControl(_message.Message):
    __slots__ = ("seconds", "increment_seconds", "per_move")
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    INCREMENT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    PER_MOVE_FIELD_NUMBER: _ClassVar[int]
    seconds: float
    increment_seconds: float
    per_move: bool
    def __init__(self, seconds: _Optional[float] = ..., increment_seconds: _Optional[float] = ..., per_move: _Optional[bool] = ...) -> None: ...

class Ready(_message.Message):
    __slots__ = ("match_id", "wants_position_text")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    WANTS_POSITION_TEXT_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    wants_position_text: bool
    def __init__(self, match_id: _Optional[str] = ..., wants_position_text: _Optional[bool] = ...) -> None: ...

class Prompt(_message.Message):
    __slots__ = ("match_id", "prompt_id", "observation", "legal_actions", "legal_actions_complete", "history", "history_start", "seconds_left", "last_charge_seconds", "position_text")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    PROMPT_ID_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_FIELD_NUMBER: _ClassVar[int]
    LEGAL_ACTIONS_FIELD_NUMBER: _ClassVar[int]
    LEGAL_ACTIONS_COMPLETE_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    HISTORY_START_FIELD_NUMBER: _ClassVar[int]
    SECONDS_LEFT_FIELD_NUMBER: _ClassVar[int]
    LAST_CHARGE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    POSITION_TEXT_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    prompt_id: int
    observation: _any_pb2.Any
    legal_actions: _containers.RepeatedScalarFieldContainer[str]
    legal_actions_complete: bool
    history: _containers.RepeatedCompositeFieldContainer[PlayedAction]
    history_start: int
    seconds_left: _containers.RepeatedScalarFieldContainer[float]
    last_charge_seconds: float
    position_text: str
    def __init__(self, match_id: _Optional[str] = ..., prompt_id: _Optional[int] = ..., observation: _Optional[_Union[_any_pb2.Any, _Mapping]] = ..., legal_actions: _Optional[_Iterable[str]] = ..., legal_actions_complete: _Optional[bool] = ..., history: _Optional[_Iterable[_Union[PlayedAction, _Mapping]]] = ..., history_start: _Optional[int] = ..., seconds_left: _Optional[_Iterable[float]] = ..., last_charge_seconds: _Optional[float] = ..., position_text: _Optional[str] = ...) -> None: ...

class JsonObservation(_message.Message):
    __slots__ = ("json", "text")
    JSON_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    json: str
    text: str
    def __init__(self, json: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class PlayedAction(_message.Message):
    __slots__ = ("seat", "action")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    seat: int
    action: str
    def __init__(self, seat: _Optional[int] = ..., action: _Optional[str] = ...) -> None: ...

class Reply(_message.Message):
    __slots__ = ("match_id", "prompt_id", "action", "error", "note", "value")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    PROMPT_ID_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    prompt_id: int
    action: str
    error: str
    note: str
    value: float
    def __init__(self, match_id: _Optional[str] = ..., prompt_id: _Optional[int] = ..., action: _Optional[str] = ..., error: _Optional[str] = ..., note: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...

class MatchEnd(_message.Message):
    __slots__ = ("match_id", "ranks", "scores", "forfeits", "history")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    RANKS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    FORFEITS_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    ranks: _containers.RepeatedScalarFieldContainer[int]
    scores: _containers.RepeatedScalarFieldContainer[int]
    forfeits: _containers.RepeatedCompositeFieldContainer[Forfeit]
    history: _containers.RepeatedCompositeFieldContainer[PlayedAction]
    def __init__(self, match_id: _Optional[str] = ..., ranks: _Optional[_Iterable[int]] = ..., scores: _Optional[_Iterable[int]] = ..., forfeits: _Optional[_Iterable[_Union[Forfeit, _Mapping]]] = ..., history: _Optional[_Iterable[_Union[PlayedAction, _Mapping]]] = ...) -> None: ...

class Forfeit(_message.Message):
    __slots__ = ("seat", "reason", "detail")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    seat: int
    reason: str
    detail: str
    def __init__(self, seat: _Optional[int] = ..., reason: _Optional[str] = ..., detail: _Optional[str] = ...) -> None: ...

class Notice(_message.Message):
    __slots__ = ("match_id", "text")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    text: str
    def __init__(self, match_id: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...
