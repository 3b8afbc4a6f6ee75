"""`arena debug`: feeds one seat of a recorded match to a bot, over the real protocol."""

import asyncio
import signal
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from arena.authoring.debug.question import Question
from arena.authoring.debug.recorded_match import QUIT, RecordedMatch
from arena.authoring.debug.terminal import has_terminal, lent_terminal
from arena.bots.prepare import prepare
from arena.bots.process.bot import BotProcess, Ending
from arena.model.errors import InputError, WorkError
from arena.model.events import Listener, Note
from arena.model.settings import Entrant
from arena.model.temporary import TemporaryFolder
from arena.model.text import printable
from arena.play.host.match_host import hosting

_CONNECT_SECONDS = 10
_WAITING = Note("Still waiting for the bot to connect. If it never does, try `arena check`.")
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
    with TemporaryFolder() as builds:
        entrant = prepare(entrant, Path(builds), question.limits)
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
    name = record.bots[seat]
    with lent_terminal() as terminal:
        async with hosting(replace(question.limits, start=_FOR_EVER)) as host:
            host.pool.terminal = terminal
            # From its own files, in which a debugger has its breakpoints.
            host.pool.enter([replace(entrant, name=name, snapshot=None)])
            reminder = asyncio.get_running_loop().call_later(_CONNECT_SECONDS, on_event, _WAITING)
            (bot,) = await host.pool.launch([name])
            reminder.cancel()
            if entrant.sandboxed and bot.process:
                bot.process.on_output = lambda: None
                bot.session.before_message = partial(_relay, bot.process, show)
            match = RecordedMatch(question, bot.session, show)
            players = [bot.session if n == seat else None for n in range(len(record.bots))]
            table = await host.play(record.match, match, players, [seed] * len(players))
            if table.called_off:
                raise WorkError(table.called_off)
            fault = match.broken_off
            if fault and fault.detail == QUIT:
                raise asyncio.CancelledError
            with host.lobby:
                bot.session.dismiss()
            is_patient = fault is None and has_terminal() and not entrant.sandboxed
            ending = bot.process and await _await_exit(bot.process, is_patient, on_event)
            if bot.process:
                _relay(bot.process, show)
    if ending and ending.status in _INTERRUPTED:
        raise asyncio.CancelledError
    if fault:
        cause = ending.detail if ending and fault.reason == "disconnect" else fault.detail
        raise WorkError(f"{entrant.name} did not last to the end of the match: {cause}")
    return match.summary()


def _relay(process: BotProcess, show: Callable[[str], None]) -> None:
    """A confined bot has no terminal, through which it could type into the user's shell."""
    if text := process.take_output():
        show(printable(text.removesuffix("\n")))


async def _await_exit(process: BotProcess, is_patient: bool, on_event: Listener) -> Ending | None:
    """None if it would not exit."""
    await asyncio.wait([process.ended], timeout=_EXIT_SECONDS)
    if not process.ended.done():
        if not is_patient:
            return None
        # It may be at a breakpoint.
        on_event(Note("The match is over. Waiting for the bot to exit; Ctrl-C twice stops it."))
    return await process.ended
