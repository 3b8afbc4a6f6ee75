"""An author's states as JSON data, and as text."""

import json
from dataclasses import fields, is_dataclass
from enum import Enum
from math import isfinite
from typing import Any

_PLAIN = "numbers, strings, tuples, lists, dicts, sets, named tuples, dataclasses and enums"


class NotPlain(ValueError):
    """A value has no form in JSON."""


def plain(value: Any) -> Any:
    """As JSON data. A named tuple or a dataclass becomes an object, and an enum its name."""
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        if not isfinite(value):
            raise NotPlain(f"it holds {value}, which JSON has no number for")
        return value
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    elif is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, dict):
        return {_in_words(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list | range):
        return [plain(item) for item in value]
    if isinstance(value, set | frozenset):  # their own order differs from process to process
        return sorted(map(plain, value), key=_in_order)
    raise NotPlain(f"it holds a {type(value).__name__}. Use only {_PLAIN}")


def as_json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def as_lines(data: Any) -> str:
    """JSON data for a person: a line for each member of an object, and for each row of a board."""
    if not isinstance(data, dict) or not data:
        return _rows(data, "").lstrip("\n") or as_json(data)
    return "\n".join(f"{key}:{_rows(value, '  ')}" for key, value in data.items())


def _rows(data: Any, indent: str) -> str:
    if isinstance(data, list) and len(data) > 1 and all(isinstance(row, list) for row in data):
        return "".join(f"\n{indent}{_in_words(row)}" for row in data)
    return indent[:1] + _in_words(data)


def _in_words(data: Any) -> str:
    is_word = isinstance(data, str) and data.strip()
    return str(data) if is_word else json.dumps(data, ensure_ascii=False)


def _in_order(data: Any) -> tuple[float, str]:
    return (data, "") if isinstance(data, int | float) else (0, as_json(data))
