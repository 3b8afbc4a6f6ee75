"""The keys of a tournament file, with a command's flags laid over them."""

import os
from collections import ChainMap
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arena.config.commands import absolute
from arena.config.key import Key
from arena.model.errors import InputError
from arena.model.kind import KINDS
from arena.model.settings import DEFAULT_TIME, Listening, Settings
from arena.model.tomlfile import TomlTable, read_toml
from referee.clock import format_time_control

DEFAULT_FILE = Path("tournament.toml")

CORE_KEYS = {
    "name": Key("The title on the web pages, of up to 200 characters.", Settings.name),
    "games": Key(
        "Game ids, as `arena games` lists them, or [games' files and OpenSpiel's "
        "games](../guides/add-a-game.md). Each game is paired separately.",
        unset="required",
    ),
    "pairing": Key(
        '[Who meets whom](../how-it-works/pairings.md): `"round-robin"`, `"gauntlet"`, '
        '`"swiss"`, `"knockout"` or `"adaptive"`.',
        Settings.pairing,
    ),
    "rounds": Key(
        "How many rounds are played. Bots that meet in a round play once in every seat order."
        " In a knockout, it is the length of a tie. At most 1,000,000.",
        Settings.rounds,
    ),
    "time": Key(
        'The time control: a bank plus an increment for each decision, or `"1s/move"`, or '
        '`"none"`. The units are `ms`, `s`, `m` and `h`.',
        format_time_control(DEFAULT_TIME),
    ),
    "clock": Key(
        'What `time` measures: `"wall"`, or `"cpu"` for [a bot\'s processor '
        "time](../how-it-works/verdicts.md#on-a-busy-machine).",
        Settings.clock,
    ),
    "seed": Key(
        "A whole number from 0 that fixes every seat's seed and every opening. A seed that "
        "the arena draws is stored for resuming. Leave it out of a contest, because an "
        "entrant can find a short seed by trial. "
        "With strangers' bots, a game with chance refuses a seed of under 96 bits.",
        unset="128 random bits",
    ),
    "opening": Key(
        "How many decisions are played at random first, so that deterministic bots don't "
        "repeat one game. They are the same for every seat order. It does nothing in Pyramid "
        "Ball. At most 1,000.",
        Settings.opening,
    ),
    "rating": Key(
        '`"batch"` or `"online"`. Online ratings depend on the order of the matches.',
        Settings.rating,
    ),
    "matches": Key(
        "The most matches that adaptive pairing plays, in all games together. It takes the "
        "place of `rounds`.",
        unset="as in a round-robin",
    ),
    "anchor": Key(
        "A bot whose rating is fixed at 25, so that "
        "[ratings](../how-it-works/ratings.md#anchors) can be compared from run to run."
    ),
    "book": Key(
        "A file of [openings](tournament-file.md#an-opening-book). It takes the place of `opening`."
    ),
    "publish_errors": Key(
        "`true` puts the error texts of strangers' bots on the pages and in exports. See [who"
        " sees what](../guides/running.md#who-sees-what).",
        Settings.publish_errors,
    ),
    "publish_notes": Key(
        "`true` puts the notes of strangers' bots on the pages and in exports.",
        Settings.publish_notes,
    ),
    "workers": Key("How many referee processes run. At most 1,024.", unset="suits the cores"),
    "parallel": Key(
        "How many matches one bot process plays at once, if the bot offers to. At most 1,024.",
        Settings.parallel,
    ),
    "scheduler": Key(
        "The address of a Dask scheduler, to [play on a cluster](../guides/other-machines.md)."
    ),
    "sandbox": Key(
        "[Which bots are confined](../how-it-works/sandbox.md#who-is-confined): `true` for "
        "all, and `false` for none.",
        unset="strangers' bots",
    ),
    "listen": Key(
        "Where remote bots dial in. Any address but loopback needs TLS or `insecure`, in "
        "[`[remote]`](#remote).",
        Listening.address,
    ),
    "defaults": Key(
        "The table [`[defaults]`](#defaults): how to run a hand-in that has no `bot.toml`."
    ),
    "options": Key(
        "A table `[options.GAME]` for each game, with the options that `arena games GAME` lists."
    ),
    "limits": Key("The table [`[limits]`](#limits): what a bot may use."),
    "remote": Key("The table [`[remote]`](#remote): how remote bots connect."),
    "bots": Key("A table [`[[bots]]`](#bots) for each entrant, in seeding order."),
}
# One file may serve every command, so the keys of the packages above are let through.
TOP_KEYS = (*CORE_KEYS, "submissions", "roster", "baselines", *KINDS)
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


def allow_only(table: TomlTable, keys: Collection[str]) -> TomlTable:
    """For a table inside the file, into which a key that was meant for the top easily falls."""
    for key in table.values:
        if key in TOP_KEYS and key not in keys:
            raise table.error(key, "unknown key here; move it above the file's first [table]")
    table.allow_only(keys)
    return table
