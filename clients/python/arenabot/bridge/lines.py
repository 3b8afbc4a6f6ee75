"""The referee's messages as lines: a keyword, and then words with one space between them."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from string import punctuation
from typing import Any
from urllib.parse import quote

from google.protobuf import symbol_database
from google.protobuf.any_pb2 import Any as Packed
from google.protobuf.message import Message

from pyramidarena.v1 import referee_pb2 as pb
from pyramidarena.v1.rules_pb2 import Outcome, Position
from referee.wire import is_json, read_history, read_seat

_PLAIN = punctuation.replace("%", "")
_ESCAPES = {"\\": "\\", "n": "\n", "r": "\r"}


def start_lines(start: pb.MatchStart) -> Iterator[str]:
    yield f"match {start.match_id}"
    yield f"game {start.game}"
    yield f"seat {start.seat}"
    yield f"seats {start.seats}"
    for name, value in sorted(start.options.items()):
        yield f"option {name} {as_text(getattr(value, value.WhichOneof('value') or 'text'))}"
    for name, number in sorted(start.parameters.items()):
        yield f"parameter {as_word(name)} {str(number).removesuffix('.0')}"
    if start.HasField("time_control"):
        control = start.time_control
        times = f"{_milliseconds(control.seconds)} {_milliseconds(control.increment_seconds)}"
        yield f"clock {times} {'move' if control.per_move else 'bank'}"
    yield f"seed {start.seed}"
    yield "start"


def played_lines(history: Sequence[pb.PlayedAction], first: int) -> Iterator[str]:
    for number, (seat, action) in enumerate(read_history(history), start=first):
        yield f"played {number} {seat} {as_word(action)}"


def prompt_lines(prompt: pb.Prompt) -> Iterator[str]:
    """All but its history, which is sent even for a prompt that is skipped."""
    yield f"prompt {prompt.prompt_id}"
    yield from observation_lines(prompt.observation)
    if prompt.position_text:
        yield f"position_text {prompt.position_text}"
    if prompt.seconds_left:
        yield _line("time", [_milliseconds(seconds) for seconds in prompt.seconds_left])
    yield f"charged {math.ceil(round(prompt.last_charge_seconds * 1000, 6))}"
    yield f"complete {as_text(prompt.legal_actions_complete)}"
    yield _line("go", [as_word(action) for action in prompt.legal_actions])


def end_lines(end: pb.MatchEnd) -> Iterator[str]:
    for forfeit in end.forfeits:
        yield f"forfeit {forfeit.seat} {forfeit.reason} {as_text(forfeit.detail)}".rstrip()
    if end.scores:
        yield _line("scores", end.scores)
    yield _line("end", end.ranks)


def position_lines(positions: Iterable[Position]) -> Iterator[str]:
    for position in positions:
        seat = read_seat(position.to_act[0]) if position.to_act else "-"
        action = as_word(position.action)
        yield f"position {position.state} {seat} {position.value} {action}".rstrip()
        if position.legal_actions:
            yield _line("legal", [as_word(action) for action in position.legal_actions])
        if position.probabilities:
            yield _line("probabilities", position.probabilities)
        if position.scores:
            yield _line("scores", position.scores)
        if position.ranks:
            yield _line("ranks", position.ranks)


def outcome_lines(outcomes: Iterable[Outcome]) -> Iterator[str]:
    for outcome in outcomes:
        yield _line("outcome", [outcome.playouts, outcome.value, *outcome.points])
        if outcome.scores:
            yield _line("scores", outcome.scores)


def as_word(action: str) -> str:
    """Only a plug-in's actions can need this: ours have no spaces."""
    return quote(action, safe=_PLAIN)


def observation_lines(packed: Packed) -> Iterator[str]:
    name = packed.TypeName()
    yield f"observation {name}"
    if is_json(packed):
        yield from _json_lines(pb.JsonObservation.FromString(packed.value))
        return
    try:
        kind = symbol_database.Default().GetSymbol(name)
    except KeyError:  # a plug-in that is not installed on this side
        yield f"encoded {packed.value.hex()}"
    else:
        lines: list[str] = []
        _add_fields(lines, "see ", kind.FromString(packed.value))
        yield from lines


def _json_lines(observation: pb.JsonObservation) -> Iterator[str]:
    """With `see` lines too, since a shell or C++ has no JSON parser at hand."""
    yield f"json {observation.json}"
    yield f"text {as_text(observation.text)}".rstrip(" ")
    lines: list[str] = []
    data = json.loads(observation.json)
    _add_members(lines, "see ", data if isinstance(data, dict) else {"value": data})
    yield from lines


def _add_members(lines: list[str], prefix: str, members: dict[str, Any]) -> None:
    for key, value in members.items():
        path = prefix + as_word(key).replace(".", "%2E")
        if isinstance(value, list):
            lines.append(f"{path} {len(value)}")
            value = {str(index): item for index, item in enumerate(value)}
        if isinstance(value, dict):
            _add_members(lines, f"{path}.", value)
        elif value is not None:
            _add_scalar(lines, path, value)


def _add_fields(lines: list[str], prefix: str, message: Message) -> None:
    """Appending is much quicker than nested generators, and this is on the clock."""
    for field in message.DESCRIPTOR.fields:
        path, value = prefix + field.name, getattr(message, field.name)
        if not field.is_repeated:
            if not field.has_presence or message.HasField(field.name):
                _add_value(lines, path, field, value)
            continue
        lines.append(f"{path} {len(value)}")
        items = enumerate(value)
        if field.message_type and field.message_type.GetOptions().map_entry:
            items = enumerate(value.GetEntryClass()(key=k, value=value[k]) for k in sorted(value))
        for index, item in items:
            _add_value(lines, f"{path}.{index}", field, item)


def _add_value(lines: list[str], path: str, field: Any, value: Any) -> None:
    if field.message_type:
        _add_fields(lines, f"{path}.", value)
    elif field.enum_type and value in field.enum_type.values_by_number:
        lines.append(f"{path} {field.enum_type.values_by_number[value].name}")
    else:
        _add_scalar(lines, path, value)


def _add_scalar(lines: list[str], path: str, value: object) -> None:
    text = as_text(value)
    lines.append(f"{path} {text}" if text else path)


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r")
    if isinstance(value, bool):
        return "true" if value else "false"
    return value.hex() if isinstance(value, bytes) else str(value)


def from_text(text: str) -> str:
    """Undoes `as_text`. A backslash before any other character stays."""
    return re.sub(r"\\([\\nr])", lambda escape: _ESCAPES[escape[1]], text)


def _milliseconds(seconds: float) -> int:
    """Whole numbers, because shells have no others."""
    return math.floor(round(seconds * 1000, 6))


def _line(keyword: str, words: Sequence[object]) -> str:
    return " ".join([keyword, *map(str, words)])
