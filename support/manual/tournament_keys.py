"""Every key of the tournament file, from the lists that the loader checks a file against."""

import json
from collections.abc import Iterator

from arena.config.bots import BOT_KEYS
from arena.config.entrants import DEFAULTS_KEYS
from arena.config.key import Key
from arena.config.keys import CORE_KEYS
from arena.config.limits import LIMIT_KEYS, REMOTE_KEYS
from arena.course.config import COURSE_KEYS
from arena.ladder.config import LADDER_KEYS
from support.manual.markdown import table

SECTIONS = {
    "At the top": ("These keys go above the file's first `[table]`.", CORE_KEYS),
    "For a course": ("These keys go above the first `[table]` too.", COURSE_KEYS),
    "`[[bots]]`": (
        "Each entry needs one of `builtin`, `remote`, `dir` and `command`. "
        "Only `dir` and `command` can go together.",
        BOT_KEYS,
    ),
    "`[defaults]`": ("", DEFAULTS_KEYS),
    "`[limits]`": ("", LIMIT_KEYS),
    "`[remote]`": ("", REMOTE_KEYS),
    "`[ladder]`": (
        "These are the rules of [a ladder](../guides/ladder.md). `arena run` ignores them.",
        LADDER_KEYS,
    ),
}


def paragraphs() -> Iterator[str]:
    yield "# Tournament keys"
    yield "These are all the keys of [the tournament file](tournament-file.md)."
    for title, (introduction, keys) in SECTIONS.items():
        yield f"## {title}"
        yield introduction
        rows = [(f"`{name}`", _default(key), key.meaning) for name, key in keys.items()]
        yield table(("key", "default", "meaning"), rows)


def _default(key: Key) -> str:
    return key.unset if key.default is None else f"`{json.dumps(key.default)}`"
