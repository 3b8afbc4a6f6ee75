"""`live.json`: what is happening now, for spectators. They read the file, never the referee."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from arena.model.files import whole
from arena.play.worker.messages import Running
from arena.results.store.folder import LIVE, is_locked


class Live(NamedTuple):
    running: list[Running]
    """With hidden setups in their actions, which no spectator may be shown."""
    awaited: list[str]


def write_live(folder: Path, live: Live) -> None:
    # Nothing depends on it, so it must not be what stops a run.
    with suppress(OSError), whole(folder / LIVE, private=True, durable=False) as file:
        file.write(json.dumps(live).encode())


def read_live(folder: Path) -> Live | None:
    """None unless `arena run` is working on the folder."""
    if not is_locked(folder):
        return None
    try:
        running, awaited = json.loads((folder / LIVE).read_bytes())
    except (OSError, ValueError):
        return None
    return Live([Running(*_as_tuples(match)) for match in running], awaited)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
