"""The record of a finished match, and its form as one line of JSON."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from referee.options import OptionValue

__all__ = ["Forfeit", "InvalidRecord", "Reason", "Record"]

FORMAT = 1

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
class Forfeit:
    """Why a seat lost without playing on."""

    seat: int
    reason: Reason
    detail: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """All that happened in one match."""

    game: str
    options: dict[str, OptionValue] = field(default_factory=dict)
    """Only those that differ from the defaults."""
    actions: tuple[tuple[int, str], ...]
    ranks: tuple[int, ...]
    scores: tuple[int, ...] | None = None
    match: str = ""
    bots: tuple[str, ...] = ()
    time: str = "none"
    """The time control."""
    times_ms: tuple[float, ...] = ()
    """What each action was charged."""
    opening: int = 0
    """How many decisions were drawn at random: the first that were not secret."""
    forfeits: tuple[Forfeit, ...] = ()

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
                {"seat": f.seat, "reason": f.reason, "detail": f.detail} for f in self.forfeits
            ],
            "time": self.time,
            "opening": self.opening,
            "actions": self.actions,
            "times_ms": self.times_ms,
        }
        if self.scores is None:
            del data["scores"]
        return _encode(data)

    @classmethod
    def from_json(cls, line: str | bytes) -> "Record":
        """Read one line, checking its shape only. Unknown fields are ignored."""
        try:
            data = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InvalidRecord(f"broken JSON: {error}") from None
        if not isinstance(data, dict):
            raise InvalidRecord("a record is a JSON object")
        if _field(data, "format", int) != FORMAT:
            raise InvalidRecord(
                f"format {data['format']} is not known; this version reads {FORMAT}"
            )
        return cls(
            game=_field(data, "game", str),
            options=_field(data, "options", dict, {}),
            actions=tuple(_action(pair) for pair in _field(data, "actions", list)),
            ranks=_list(data, "ranks", (int,)),
            scores=_list(data, "scores", (int,)) if "scores" in data else None,
            match=_field(data, "match", str, ""),
            bots=_list(data, "bots", (str,), []),
            time=_field(data, "time", str, "none"),
            times_ms=_list(data, "times_ms", (int, float), []),
            opening=_field(data, "opening", int, 0),
            forfeits=tuple(_forfeit(item) for item in _list(data, "forfeits", (dict,), [])),
        )


_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_KINDS = {int: "a whole number", str: "a string", list: "a list", dict: "an object"}


def _field(data: dict[str, Any], key: str, kind: type, default: object = None) -> Any:
    if key not in data and default is None:
        raise InvalidRecord(f'"{key}" is missing')
    value = data.get(key, default)
    if type(value) is not kind:
        raise InvalidRecord(f'"{key}" must be {_KINDS[kind]}')
    return value


def _list(
    data: dict[str, Any], key: str, kinds: tuple[type, ...], default: object = None
) -> tuple[Any, ...]:
    items = _field(data, key, list, default)
    if any(type(item) not in kinds for item in items):
        wanted = "a number" if float in kinds else _KINDS[kinds[0]]
        raise InvalidRecord(f'each item of "{key}" must be {wanted}')
    return tuple(items)


def _action(pair: object) -> tuple[int, str]:
    if isinstance(pair, list) and len(pair) == 2 and type(pair[0]) is int and type(pair[1]) is str:
        return pair[0], pair[1]
    raise InvalidRecord('each item of "actions" must be [seat, "action"]')


def _forfeit(item: dict[str, Any]) -> Forfeit:
    reason = _field(item, "reason", str)
    if reason not in get_args(Reason):
        raise InvalidRecord(f"{reason!r} is not a reason for a forfeit")
    return Forfeit(_field(item, "seat", int), reason, _field(item, "detail", str, ""))
