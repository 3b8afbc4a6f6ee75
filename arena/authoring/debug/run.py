"""`arena debug`: feeds one seat of a recorded match to a bot, over the real protocol."""

import asyncio
import signal
import tempfile
from asyncio.subprocess import Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from arena.authoring.debug.question import Question
from arena.authoring.debug.recorded_match import QUIT, RecordedMatch
from arena.bots.prepare import prepare
from arena.model.errors import InputError, WorkError
from arena.model.events import Listener, Note
from arena.model.settings import Entrant, Limits
from arena.play.host.attached import attached, has_terminal
from arena.play.host.match_host import hosting
from referee.net.lobby import Lobby
from referee.net.session import Session

_CONNECT_SECONDS = 10
_EXIT_SECONDS = 3
_FOR_EVER = 2**62
_INTERRUPTED = (-signal.SIGINT, 128 + signal.SIGINT)


def debug(
    question: Question, entrant: Entrant, show: Callable[[str], None], on_event: Listener
) -> None:
    """Raises WorkError if the bot does not last to the end of the record."""
    if entrant.remote:
        raise InputError("a remote bot can't be debugged; give its file, folder or command")
    record, seat = question.record, question.seat
    with tempfile.TemporaryDirectory(prefix="arena-debug-") as builds:
        entrant = prepare(entrant, Path(builds), Limits())
        show(
            f"Match {record.match}: {record.game}. {entrant.name} is in seat {seat}, "
            f"which {record.bots[seat]} played."
        )
        try:
            summary = asyncio.run(_feed(entrant, question, show, on_event))
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None
    show(summary)


async def _feed(
    entrant: Entrant, question: Question, show: Callable[[str], None], on_event: Listener
) -> str:
    record, seat, seed = question.record, question.seat, question.seed
    async with hosting(Limits(start=_FOR_EVER)) as host:
        session = host.lobby.expect(record.bots[seat])
        match = RecordedMatch(question, session, show)
        async with attached(entrant, host.pool.address, session.token) as process:
            await _await_hello(host.lobby, session, process, on_event)
            players = [session if number == seat else None for number in range(len(record.bots))]
            table = await host.play(record.match, match, players, [seed] * len(players))
            if table.called_off:
                raise WorkError(table.called_off)
            fault = match.broken_off
            if fault and fault.detail == QUIT:
                raise asyncio.CancelledError
            with host.lobby:
                session.dismiss()
            status = await _await_exit(process, fault is None and has_terminal(), on_event)
    if status in _INTERRUPTED:
        raise asyncio.CancelledError
    if fault:
        cause = fault.detail if status is None or fault.reason != "disconnect" else _ending(status)
        raise WorkError(f"{entrant.name} did not last to the end of the match: {cause}")
    return match.summary()


async def _await_hello(
    lobby: Lobby, session: Session, process: Process, on_event: Listener
) -> None:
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
        on_event(Note("Still waiting for the bot to connect. If it never does, try `arena check`."))
        await heard.wait()


async def _await_exit(process: Process, patient: bool, on_event: Listener) -> int | None:
    """Its exit status, or None if it would not exit."""
    with suppress(TimeoutError):
        return await asyncio.wait_for(process.wait(), _EXIT_SECONDS)
    if not patient:
        return None
    # It may be at a breakpoint.
    on_event(Note("The match is over. Waiting for the bot to exit; Ctrl-C twice stops it."))
    return await process.wait()


def _ending(status: int) -> str:
    if status < 0:
        return f"it was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"it exited with status {status}"
