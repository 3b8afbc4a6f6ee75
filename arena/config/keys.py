"""The keys of a tournament file, with a command's flags laid over them."""

import os
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arena.config.commands import absolute
from arena.model.errors import InputError
from arena.model.kind import KINDS
from arena.model.tomlfile import TomlTable, read_toml

DEFAULT_FILE = Path("tournament.toml")

TOP_KEYS = (
    *("name", "games", "pairing", "rounds", "time", "clock", "seed", "opening", "rating"),
    *("matches", "anchor", "book", "publish_errors", "publish_notes"),
    *("workers", "parallel", "scheduler", "sandbox", "listen"),
    *("defaults", "options", "limits", "remote", "bots"),
    # One file may serve every command, so these are let through for the packages above.
    *("submissions", "roster", "baselines", *KINDS),
)
_PATH_KEYS = ("book", "submissions", "roster")
_FLAG_NAMES = {"games": "game", "bots": "bot", "time_for": "time-for"}


@dataclass(frozen=True, kw_only=True)
class Keys(TomlTable):
    """Flags get the checks of the keys that they override, and their own names in errors."""

    flags: Mapping[str, Any]
    folder: Path
    """Where the file's paths start from."""
    carried: frozenset[str] = frozenset()
    """The keys whose values come from stored results, and not from the user."""

    def error(self, key: str, cause: str) -> InputError:
        if key in self.flags or not self.file:
            return InputError(f"--{_FLAG_NAMES.get(key, key)}: {cause}")
        return super().error(key, cause)

    def table(self, key: str) -> TomlTable:
        table = super().table(key)
        return table if key not in self.flags else TomlTable(table.values, "keywords", f"{key}.")

    def path(self, key: str) -> Path | None:
        text = self.text(key)
        return None if text is None else absolute(text, self.folder)


def read_keys(file: Path | None, earlier: Mapping[str, Any] | None = None, /, **flags: Any) -> Keys:
    """A flag counts unless it is None, then the file, then what an `earlier` stage had."""
    flags = {key: value for key, value in flags.items() if not _is_left_out(value)}
    if flags.pop("no_sandbox", False):  # In Python, each flag is a keyword.
        flags["sandbox"] = False
    flags |= {key: os.path.abspath(flags[key]) for key in _PATH_KEYS if key in flags}
    if games := flags.get("games"):
        flags["games"] = list(map(_as_text, games if isinstance(games, list | tuple) else [games]))
    if file is None and not games and "bots" not in flags:
        if DEFAULT_FILE.exists():
            file = DEFAULT_FILE
        elif earlier is None:
            raise InputError(
                f"there is no {DEFAULT_FILE} here; write one with `arena init`, name another "
                "file, or give --game and --bot"
            )
    top = read_toml(file) if file else TomlTable({}, "")
    folder = Path(os.path.abspath(file)).parent if file else Path.cwd()
    top.allow_only(TOP_KEYS)
    values = ChainMap(flags, dict(top.values), dict(earlier or {}))
    keys = Keys(
        values,
        top.file,
        flags=flags,
        folder=folder,
        carried=frozenset(values.keys() - {*flags, *top.values}),
    )
    keys.allow_only((*TOP_KEYS, "option", "time_for"))
    return keys


def _as_text(game: object) -> object:
    """A `Path` is always a file, whatever its name."""
    return os.path.join(os.curdir, game) if isinstance(game, Path) else game


def _is_left_out(flag: object) -> bool:
    return flag is None or (isinstance(flag, tuple | list) and not flag)


def allow_only(table: TomlTable, keys: Sequence[str]) -> TomlTable:
    """For a table inside the file, into which a key that was meant for the top easily falls."""
    for key in table.values:
        if key in TOP_KEYS and key not in keys:
            raise table.error(key, "unknown key here; move it above the file's first [table]")
    table.allow_only(keys)
    return table
