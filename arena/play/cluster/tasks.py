"""The tasks that a Dask worker runs for us."""
# mypy: allow-untyped-calls

import pickle
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

from distributed import get_worker, secede

from arena.bots.bundle import Bundle, unpack
from arena.bots.prepare import require_sandbox
from arena.bots.process.meter import can_measure
from arena.model.errors import WorkError
from arena.model.settings import Entrant, Limits
from arena.play.cluster.code_hash import game_hash
from arena.play.cluster.referee import Referee, Reply
from arena.play.worker.messages import Order, Setup

_referees: dict[str, Referee] = {}
_spawning = threading.Lock()


class Restarted(Exception):
    """Another Dask worker now has the address, and none of what was prepared there."""


def perform(call: bytes, *bundles: bytes) -> bytes:
    """Every task. As bytes, a batch is not taken apart and searched by the scheduler."""
    task, arguments = pickle.loads(call)
    return pickle.dumps(task(*arguments, *bundles))


def examine(games: Mapping[str, str], needs_sandbox: bool, clock: str = "wall") -> str:
    """Raises unless this Dask worker can play these versions of the games. Returns its id."""
    for game, code_hash in games.items():
        if game_hash(game) != code_hash:
            raise WorkError(f"it has another version of the game {game}")
    if clock == "cpu" and not can_measure():
        raise WorkError("its system can't measure a bot's processor time")
    if needs_sandbox:
        require_sandbox()
    return str(get_worker().id)


def has_bundle(key: str) -> bool:
    return (_folder() / key).exists()


def keep_bundle(key: str, data: bytes) -> None:
    draft = _folder() / f"{key}.{threading.get_ident()}"
    draft.write_bytes(data)
    draft.replace(_folder() / key)


def build(entrant: Entrant, key: str, limits: Limits) -> Entrant:
    secede()  # or a slow build would take the thread from a referee
    return unpack(Bundle(entrant, key, (_folder() / key).read_bytes()), _folder(), limits)


def spawn(name: str, worker_id: str, setup: Setup) -> bool:
    """Start a referee. Returns whether it found every core taken."""
    if get_worker().id != worker_id:
        raise Restarted
    with _spawning:  # Dask may run a task twice at once, and the first referee would be lost
        if name not in _referees:
            _referees[name] = Referee(setup, _folder())
            threading.Thread(target=_watch, args=[name], daemon=True).start()
    return _referees[name].is_crowded


def play(name: str, batch: int, orders: Sequence[Order]) -> Reply:
    referee = _referees.get(name)
    return referee.play(batch, orders) if referee else Reply([], {}, is_over=True)


def dismiss(name: str) -> Reply:
    referee = _referees.get(name)
    return referee.close() if referee else Reply([], {}, is_over=True)


def _watch(name: str) -> None:
    _referees[name].close_when_abandoned()
    del _referees[name]


def _folder() -> Path:
    """Dask removes it with the worker."""
    folder = Path(get_worker().local_directory, "pyramid-arena")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder
