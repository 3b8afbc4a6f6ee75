"""After a match in which a bot failed: what its process has to add to the referee's verdict."""

import asyncio
import re
from dataclasses import replace
from typing import NamedTuple

from arena.play.host.pool import RunningBot
from referee.net.table import Table
from referee.record import Forfeit

_PATIENCE = 1.0
"""Seconds to wait for a process's exit status, or for a late answer."""
# Over 64 MiB, gRPC itself ends the stream. It tells only the bot why, and bots print the status.
_TOO_LARGE = re.compile(r"SERVER: Received message larger than max \((\d{1,12}) vs")


class Diagnosis(NamedTuple):
    forfeit: Forfeit
    output: str
    """The end of what it had printed."""
    started: bool
    hung: bool
    """It ran out of time and never answered at all, unlike a bot that is merely slow."""

    @property
    def needs_restart(self) -> bool:
        return self.forfeit.reason not in ("illegal", "resigned")


def failures(table: Table) -> dict[int, Forfeit]:
    """By seat, what went wrong with each bot that was asked to play."""
    found = table.dropped | {forfeit.seat: forfeit for forfeit in table.match.forfeits}
    return {seat: forfeit for seat, forfeit in found.items() if seat in table.seats}


async def diagnose(table: Table, forfeit: Forfeit, bot: RunningBot) -> Diagnosis:
    process, hung = bot.process, False
    was_cut_off = forfeit.reason == "disconnect"
    if was_cut_off and process:
        # A stream closes a moment before its process is seen to have died.
        process.release()
        await asyncio.wait([process.ended], timeout=_PATIENCE)
        if process.ended.done():
            ending = process.ended.result()
            forfeit = replace(forfeit, reason=ending.reason, detail=ending.detail)
    elif forfeit.reason == "crash" and "MemoryError" in forfeit.detail.partition(":")[0]:
        forfeit = replace(forfeit, reason="memory")
    elif forfeit.reason == "timeout":
        hung = await _stays_silent(bot)
    output = process.tail() if process else ""
    if was_cut_off and (size := _TOO_LARGE.search(output)):
        detail = f"it sent a message of {int(size[1]):,} bytes, and the limit is 1 MiB"
        forfeit = replace(forfeit, reason="protocol", detail=detail)
    return Diagnosis(forfeit, output, table.seats[forfeit.seat].ready, hung)


async def _stays_silent(bot: RunningBot) -> bool:
    if bot.process and bot.session.silent:
        bot.process.release()
    for _ in range(100):
        if not bot.session.silent or not bot.session.stream:
            break
        await asyncio.sleep(_PATIENCE / 100)
    return bot.session.silent
