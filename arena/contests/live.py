"""`live.json`: what is happening now, for spectators. They read the file, never the referee."""

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from arena.model.files import whole
from arena.play.worker.messages import Running

LIVE = "live.json"
_STALE_SECONDS = 10


class Live(NamedTuple):
    played: int
    total: int
    running: list[Running]
    """With hidden setups in their actions, which no spectator may be shown."""
    awaited: list[str]


def write_live(folder: Path, live: Live) -> None:
    # Nothing depends on it, so it must not be what stops a run.
    with suppress(OSError), whole(folder / LIVE, private=True, durable=False) as file:
        file.write(json.dumps(live).encode())


def clear_live(folder: Path) -> None:
    with suppress(OSError):
        (folder / LIVE).unlink()


def read_live(folder: Path) -> Live | None:
    """None unless `arena run` is working on the folder."""
    path = folder / LIVE
    try:
        if time.time() - path.stat().st_mtime > _STALE_SECONDS:
            return None
        played, total, running, awaited = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
    return Live(played, total, [Running(*_as_tuples(match)) for match in running], awaited)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
