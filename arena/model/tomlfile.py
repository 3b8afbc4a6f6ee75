"""Reads TOML as people save it, with errors that name the file, the key and the cause."""

import json
import re
import shlex
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from arena.model.decoding import text_file
from arena.model.errors import InputError
from referee.options import suggest

MOST_BYTES = 1024 * 1024
MOST_DEPTH = 16
MOST_TABLES_AND_LISTS = 20_000
LONGEST_TEXT = 100_000
MOST_DIGITS = 100

# A text that is never closed matches too, so that no part of the file is searched twice.
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MOST_DEPTH}}}")
_LONG_NUMBER = re.compile(rf"(?<![\w.])[0-9][\w.]{{{MOST_DIGITS}}}")
_TOO_DEEP = f"is nested more than {MOST_DEPTH} deep"

T = TypeVar("T")


@dataclass(frozen=True)
class TomlTable:
    """A TOML table. Each getter returns None for a key that is left out."""

    values: Mapping[str, Any]
    file: str
    prefix: str = ""
    """The way here from the top of the file, such as `bots[2].`."""

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def error(self, key: str, cause: str) -> InputError:
        """The error to raise about `key`."""
        return InputError(f"{self.file}: {_cut(self.prefix + key, 200)}: {_cut(cause, 1000)}")

    def allow_only(self, known: Iterable[str]) -> None:
        """Refuses any other key, and suggests the nearest."""
        keys = list(known)
        for key in self.values:
            if key not in keys:
                raise self.error(key, f"unknown key; {suggest(key, keys)}")

    def text(self, key: str) -> str | None:
        return self._typed(key, str, "text in quotes")

    def flag(self, key: str) -> bool | None:
        return self._typed(key, bool, "true or false")

    def integer(self, key: str, least: int | None = None, most: int | None = None) -> int | None:
        number = self._typed(key, int, "a whole number")
        if number is not None and least is not None and number < least:
            raise self._wrong(key, f"at least {least:,}")
        if number is not None and most is not None and number > most:
            raise self._wrong(key, f"at most {most:,}")
        return number

    def choice(self, key: str, choices: Iterable[str]) -> str | None:
        word, words = self.text(key), list(choices)
        if word is not None and word not in words:
            raise self.error(key, f"unknown value {word!r}; {suggest(word, words)}")
        return word

    def texts(self, key: str) -> list[str] | None:
        return self._list(key, str, 'a list of texts, such as ["a", "b"]')

    def command(self, key: str) -> tuple[str, ...] | None:
        """A list of words, or one text split as a shell would split it."""
        if isinstance(line := self.values.get(key), str):
            try:
                words: list[str] | None = shlex.split(line)
            except ValueError as error:
                raise self.error(key, f"can't split {line!r}: {str(error).lower()}") from None
        else:
            words = self._list(key, str, 'a text or a list of texts, such as ["python", "bot.py"]')
        if words is None:
            return None
        if not words or not words[0]:
            raise self.error(key, "is empty")
        if any("\0" in word for word in words):
            raise self.error(key, "holds a NUL character")
        return tuple(words)

    def table(self, key: str) -> "TomlTable":
        """The table `[key]`; an empty one if it is left out."""
        values = self._typed(key, dict, f"a table, written [{self.prefix}{key}]")
        return TomlTable(values or {}, self.file, f"{self.prefix}{key}.")

    def tables(self, key: str) -> "list[TomlTable]":
        """The tables `[[key]]`, numbered from 1 in errors."""
        found = self._list(key, dict, f"a list of tables, each written [[{self.prefix}{key}]]")
        return [
            TomlTable(values, self.file, f"{self.prefix}{key}[{number}].")
            for number, values in enumerate(found or [], 1)
        ]

    def _typed(self, key: str, kind: type[T], expected: str) -> T | None:
        value = self.values.get(key)
        if value is None or type(value) is kind:
            return value
        raise self._wrong(key, expected)

    def _list(self, key: str, kind: type[T], expected: str) -> list[T] | None:
        items = self._typed(key, list, expected)
        if items is not None and any(type(item) is not kind for item in items):
            raise self._wrong(key, expected)
        return items

    def _wrong(self, key: str, expected: str) -> InputError:
        shown = json.dumps(self.values[key], default=str, ensure_ascii=False)
        return self.error(key, f"must be {expected}, not {_cut(shown, 80)}")


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def read_toml(path: Path | str, data: bytes | None = None) -> TomlTable:
    """The top table of the file at `path`, or of its `data`."""
    with text_file(path, MOST_BYTES // 2**20, data) as lines:
        _check_size(text := "".join(lines))
        try:
            values = tomllib.loads(text)
        except ValueError as error:
            cause = _cut(str(error), 200) + _look_alike(text, str(error))
            raise InputError(f"is not valid TOML: {cause}") from None
        except RecursionError:
            raise InputError(_TOO_DEEP) from None
        _check_depth(values)
    return TomlTable(values, str(path))


def _look_alike(text: str, error: str) -> str:
    """Word processors and web pages put in characters that pass for quotes and spaces."""
    number = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1] if number else ""
    if found := re.search("[\u00a0\u2018-\u201e]", line):
        return f"; that line has a {unicodedata.name(found[0]).lower()}: type a plain one"
    return ""


def _check_size(text: str) -> None:
    """tomllib's memory grows with the square of a key's parts, and by a kilobyte a table."""

    def masked(found: re.Match[str]) -> str:
        if len(found[0]) > LONGEST_TEXT and found[0][0] != "#":
            raise InputError(f"has a text longer than the limit of {LONGEST_TEXT:,} characters")
        return "x"

    bare = _TEXT_OR_COMMENT.sub(masked, text)
    if _DEEP_KEY.search(bare):
        raise InputError(_TOO_DEEP)
    if _LONG_NUMBER.search(bare):
        raise InputError(f"has a number longer than the limit of {MOST_DIGITS} digits")
    if sum(map(bare.count, ".[{")) > MOST_TABLES_AND_LISTS:
        raise InputError(f"has more than the limit of {MOST_TABLES_AND_LISTS:,} tables and lists")


def _check_depth(values: dict[str, Any]) -> None:
    level: list[Any] = [values]
    for _ in range(MOST_DEPTH + 1):
        inner = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for items in inner for item in items if isinstance(item, dict | list)]
    if level:
        raise InputError(_TOO_DEEP)
