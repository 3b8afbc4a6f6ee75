"""The record of a finished match, and its form as one line of JSON."""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Literal, get_args

from referee.options import OptionValue

__all__ = ["Forfeit", "InvalidRecord", "Note", "Reason", "Record"]

FORMAT = 1
LONGEST_NOTE = 1_000
NOTES_PER_SEAT = 100_000
"""The characters of one seat's notes that are kept in one match."""

Reason = Literal[
    "timeout",
    "illegal",
    "crash",
    "disconnect",
    "memory",
    "protocol",
    "resigned",
    "benched",
    "absent",
]


class InvalidRecord(ValueError):
    """A record is not well formed, or is not a game played by the rules."""


@dataclass(frozen=True, slots=True)
class Timing:
    """Where a seat's time went before it ran out: over its match, or over a timed move."""

    wall_ms: float
    cpu_ms: float | None = None
    wait_ms: float | None = None
    """For a core, added up over its threads. Like `cpu_ms`, None if it can't be measured."""

    def __str__(self) -> str:
        wall = f"{self.wall_ms:,.0f} ms of wall time"
        if self.cpu_ms is None or self.wait_ms is None:
            return f"{wall}; its processor time is not known"
        cpu = f"{self.cpu_ms:,.0f} ms of processor time"
        return f"{wall}, {cpu}, {self.wait_ms:,.0f} ms waiting for a core"


@dataclass(frozen=True, slots=True)
class Forfeit:
    """Why a seat lost without playing on."""

    seat: int
    reason: Reason
    detail: str
    timing: Timing | None = None
    """For a loss on time."""


@dataclass(frozen=True, slots=True)
class Note:
    """What a bot said that it thought at one decision."""

    index: int
    """The place of its action in `Record.actions`, from 0."""
    seat: int
    text: str
    value: float | None
    """Its own estimate of the position, higher being better for it."""


# No slots: with them, pickling runs Python for each field.
@dataclass(frozen=True, kw_only=True)
class Record:
    """All that happened in one match."""

    format: ClassVar[int] = FORMAT
    game: str
    options: dict[str, OptionValue] = field(default_factory=dict)
    """Only those that differ from the defaults."""
    actions: tuple[tuple[int, str], ...]
    """Each with its seat, which is -1 for chance."""
    ranks: tuple[int, ...]
    scores: tuple[int, ...] | None = None
    match: str = ""
    bots: tuple[str, ...] = ()
    time: str = "none"
    """The time control."""
    seat_times: tuple[str, ...] = ()
    """Each seat's, if any had one of its own. See `time_of`."""
    clock: Literal["wall", "cpu"] = "wall"
    """What the time control measured."""
    times_ms: tuple[float, ...] = ()
    """What each action was charged."""
    opening: int = 0
    """How many decisions were drawn at random: the players' first that were not secret."""
    book: bool = False
    """Whether the opening was given instead. It is then the first actions, secret or not."""
    forfeits: tuple[Forfeit, ...] = ()
    played_at: str = field(default="", compare=False)
    """When it ended, as in `2027-02-01T16:00:00Z`. Empty unless it was stored."""
    versions: tuple[str, ...] = field(default=(), compare=False)
    """By seat, a hash of the bot's code. Empty unless it was stored."""
    notes: tuple[Note, ...] = ()
    """In the order of their actions."""
    parameters: tuple[dict[str, float], ...] = ()
    """By seat, what its bot was given, if any was given some."""
    foreign: bool = field(default=False, compare=False)
    """Whether it was read without some field that the arena writes. It then has another writer,
    who may mean something else by the fields from `match` on."""

    def time_of(self, seat: int) -> str:
        return self.seat_times[seat] if self.seat_times else self.time

    def to_json(self) -> str:
        """One line, without its line end."""
        data: dict[str, object] = {
            "format": FORMAT,
            "match": self.match,
            "game": self.game,
            "options": self.options,
            "bots": self.bots,
            "ranks": self.ranks,
            "scores": self.scores,
            "forfeits": [
                {k: v for k, v in asdict(f).items() if v is not None} for f in self.forfeits
            ],
            "time": self.time,
            "opening": self.opening,
            "actions": self.actions,
            "times_ms": self.times_ms,
        }
        if self.scores is None:
            del data["scores"]
        if self.clock != "wall":
            data["clock"] = self.clock
        if self.seat_times:
            data["seat_times"] = self.seat_times
        if self.parameters:
            data["parameters"] = self.parameters
        if self.book:
            data["book"] = True
        if self.played_at:
            data["played_at"] = self.played_at
        if self.versions:
            data["versions"] = self.versions
        if self.notes:
            data["notes"] = [
                {"index": n.index, "seat": n.seat, "text": n.text, "value": n.value}
                for n in self.notes
            ]
        return _encode(data)

    @classmethod
    def from_json(cls, line: str | bytes) -> "Record":
        """Read one line, checking its shape only.

        Other writers add fields of their own, so one that is unknown is ignored, and so is one
        that has the name of an arena's extra field but another shape.
        """
        data = _object(line)
        if _field(data, "format", int) != FORMAT:
            raise InvalidRecord(
                f"format {data['format']} is not known; this version reads {FORMAT}"
            )
        extras = {}
        for key, read in (_EXTRAS | _OPTIONAL).items():
            with suppress(InvalidRecord):
                extras[key] = read(data, key)
        record = cls(
            game=_field(data, "game", str),
            options=_options(data),
            actions=tuple(_action(pair) for pair in _field(data, "actions", list)),
            ranks=_list(data, "ranks", (int,)),
            scores=None if data.get("scores") is None else _list(data, "scores", (int,)),
            clock="cpu" if data.get("clock") == "cpu" else "wall",
            book=data.get("book") is True,
            foreign=not extras.keys() >= _EXTRAS.keys(),
            **extras,
        )
        if record.foreign:
            return replace(record, seat_times=(), parameters=())
        if not _has_our_notes(data):
            return record
        return replace(record, notes=_notes(data["notes"], record.actions))


_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_KINDS = {int: "a whole number", str: "a string", list: "a list", dict: "an object"}


def _object(line: str | bytes) -> dict[str, Any]:
    try:
        data = json.loads(line)
    except json.JSONDecodeError as error:
        raise InvalidRecord(f"broken JSON at character {error.pos + 1}: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise InvalidRecord(f"broken JSON: {error}") from None
    if not isinstance(data, dict):
        raise InvalidRecord("a record is a JSON object")
    return data


def _field(data: dict[str, Any], key: str, kind: type, default: object = None) -> Any:
    if key not in data and default is None:
        raise InvalidRecord(f'"{key}" is missing')
    value = data.get(key, default)
    if type(value) is not kind:
        raise InvalidRecord(f'"{key}" must be {_KINDS[kind]}')
    return value


def _list(data: dict[str, Any], key: str, kinds: tuple[type, ...]) -> tuple[Any, ...]:
    items = _field(data, key, list)
    if any(type(item) not in kinds for item in items):
        wanted = "a number" if float in kinds else _KINDS[kinds[0]]
        raise InvalidRecord(f'each item of "{key}" must be {wanted}')
    return tuple(items)


def _options(data: dict[str, Any]) -> dict[str, OptionValue]:
    options: dict[str, Any] = _field(data, "options", dict, {})
    for name, value in options.items():
        if isinstance(value, list | dict):
            raise InvalidRecord(f"option {name!r} must be a single value")
    return options


def _action(pair: object) -> tuple[int, str]:
    if isinstance(pair, list) and len(pair) == 2 and type(pair[0]) is int and type(pair[1]) is str:
        return pair[0], pair[1]
    raise InvalidRecord('each item of "actions" must be [seat, "action"]')


def _forfeit(item: dict[str, Any]) -> Forfeit:
    reason = _field(item, "reason", str)
    if reason not in get_args(Reason):
        raise InvalidRecord(f"{reason!r} is not a reason for a forfeit")
    seat, detail = _field(item, "seat", int), _field(item, "detail", str, "")
    return Forfeit(seat, reason, detail, _timing(item) if "timing" in item else None)


def _timing(item: dict[str, Any]) -> Timing:
    times = [_field(item, "timing", dict).get(key) for key in ("wall_ms", "cpu_ms", "wait_ms")]
    if times[0] is None or any(type(time) not in (int, float, type(None)) for time in times):
        raise InvalidRecord('"timing" must hold numbers of milliseconds')
    return Timing(*times)


def _parameters(data: dict[str, Any], key: str) -> tuple[dict[str, float], ...]:
    seats = _field(data, key, list)
    if not all(type(seat) is dict and all(map(_is_number, seat.values())) for seat in seats):
        raise InvalidRecord(f'each item of "{key}" must be an object of numbers')
    return tuple(seats)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= sys.float_info.max


def _has_our_notes(data: dict[str, Any]) -> bool:
    """Whoever annotates an export may well use the same key for something else."""
    notes = data.get("notes")
    return type(notes) is list and any(type(note) is dict and "index" in note for note in notes)


def _notes(items: list[Any], actions: tuple[tuple[int, str], ...]) -> tuple[Note, ...]:
    notes: list[Note] = []
    for number, item in enumerate(items, 1):
        try:
            note = _note(item)
            if not 0 <= note.index < len(actions) or actions[note.index][0] != note.seat:
                raise InvalidRecord(f"seat {note.seat} has no action at index {note.index}")
            if notes and note.index <= notes[-1].index:
                raise InvalidRecord("notes must be in the order of the actions, at most one each")
        except InvalidRecord as error:
            raise InvalidRecord(f'item {number} of "notes": {error}') from None
        notes.append(note)
    return tuple(notes)


def _note(item: object) -> Note:
    if not isinstance(item, dict):
        raise InvalidRecord("a note is a JSON object")
    value: Any = item.get("value")
    if value is not None and not _is_number(value):
        raise InvalidRecord('"value" must be a finite number or null')
    index, seat = _field(item, "index", int), _field(item, "seat", int)
    return Note(index, seat, _field(item, "text", str), value)


_EXTRAS: dict[str, Callable[[dict[str, Any], str], Any]] = {
    "match": partial(_field, kind=str),
    "bots": partial(_list, kinds=(str,)),
    "time": partial(_field, kind=str),
    "times_ms": partial(_list, kinds=(int, float)),
    "opening": partial(_field, kind=int),
    "forfeits": lambda data, key: tuple(map(_forfeit, _list(data, key, (dict,)))),
}
_OPTIONAL: dict[str, Callable[[dict[str, Any], str], Any]] = {
    "played_at": partial(_field, kind=str),
    "versions": partial(_list, kinds=(str,)),
    "seat_times": partial(_list, kinds=(str,)),
    "parameters": _parameters,
}
"""The arena's own records may lack these."""
