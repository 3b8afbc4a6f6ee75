"""`arena debug`: feeds one seat of a recorded match to a bot, over the real protocol."""

import asyncio
import signal
import tempfile
from asyncio.subprocess import Process
from contextlib import suppress
from pathlib import Path

from arena.bots.prepare import prepare
from arena.cli.console import say, show
from arena.host.attached import attached, has_terminal
from arena.host.sockets import private_address
from arena.model.errors import InputError, WorkError
from arena.model.settings import Entrant, Limits
from arena.store import Store
from arena.tools.debug.recorded_match import QUIT, RecordedMatch
from referee.net.lobby import Lobby
from referee.net.server import serving
from referee.net.session import Session
from referee.record import InvalidRecord, Record
from referee.replay import replay
from referee.seeds import seat_seed

_CONNECT_SECONDS = 10
_EXIT_SECONDS = 3
_INTERRUPTED = (-signal.SIGINT, 128 + signal.SIGINT)


def debug(folder: Path, match: str, entrant: Entrant, seat: int) -> None:
    """Raises WorkError if the bot does not last to the end of the record."""
    if entrant.remote:
        raise InputError("a remote bot can't be debugged; give its file, folder or command")
    record, seed = _recorded(folder, match, seat)
    with tempfile.TemporaryDirectory(prefix="arena-debug-") as builds:
        entrant = prepare(entrant, Path(builds), Limits())
        show(
            f"Match {record.match}: {record.game}. {entrant.name} is in seat {seat}, "
            f"which {record.bots[seat]} played."
        )
        try:
            summary = asyncio.run(_feed(entrant, record, seat, seed))
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None
    show(summary)


def _recorded(folder: Path, match: str, seat: int) -> tuple[Record, int]:
    """The match's record, and the seed that the seat was given."""
    with Store.open(folder) as store:
        record, seed = store.record(store.find(match)), store.tournament.seed
    if not 0 <= seat < len(record.bots):
        seats = ", ".join(f"{number} ({bot})" for number, bot in enumerate(record.bots))
        raise InputError(f"match {record.match} has no seat {seat}; its seats are {seats}")
    try:
        list(replay(record))
    except InvalidRecord as error:
        raise InputError(f"match {record.match} can't be replayed: {error}") from None
    return record, seat_seed(seed, record.match, seat)


async def _feed(entrant: Entrant, record: Record, seat: int, seed: int) -> str:
    # Nothing keeps this lobby's time, so nothing in it runs out.
    lobby = Lobby()
    session = lobby.expect(record.bots[seat])
    match = RecordedMatch(record, seat, session, show)
    with private_address() as address:
        async with serving(lobby, address), attached(entrant, address, session.token) as process:
            await _await_hello(lobby, session, process)
            table = await match.play(lobby, session, record.match, seed)
            if table.called_off:
                raise WorkError(table.called_off)
            fault = match.broken_off
            if fault and fault.detail == QUIT:
                raise asyncio.CancelledError
            with lobby:
                session.dismiss()
            status = await _await_exit(process, patient=fault is None and has_terminal())
    if status in _INTERRUPTED:
        raise asyncio.CancelledError
    if fault:
        cause = fault.detail if status is None or fault.reason != "disconnect" else _ending(status)
        raise WorkError(f"{entrant.name} did not last to the end of the match: {cause}")
    return match.summary()


async def _await_hello(lobby: Lobby, session: Session, process: Process) -> None:
    """Returns early if the process ends, which fails its session whenever it happens."""

    def on_exit(waited: asyncio.Future[int]) -> None:
        if not waited.cancelled():
            with lobby:
                session.fail("disconnect", _ending(waited.result()))

    heard = asyncio.Event()
    session.on_presence = heard.set
    asyncio.ensure_future(process.wait()).add_done_callback(on_exit)
    with suppress(TimeoutError):
        await asyncio.wait_for(heard.wait(), _CONNECT_SECONDS)
    if not heard.is_set():
        say("Still waiting for the bot to connect. If it never does, try `arena check`.")
        await heard.wait()


async def _await_exit(process: Process, *, patient: bool) -> int | None:
    """Its exit status, or None if it would not exit."""
    with suppress(TimeoutError):
        return await asyncio.wait_for(process.wait(), _EXIT_SECONDS)
    if not patient:
        return None
    # It may be at a breakpoint.
    say("The match is over. Waiting for the bot to exit; Ctrl-C twice stops it.")
    return await process.wait()


def _ending(status: int) -> str:
    if status < 0:
        return f"it was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"it exited with status {status}"
