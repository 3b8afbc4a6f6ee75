"""One open game: a referee of its own, the person's client, and a process for each bot."""

import asyncio
import secrets
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from arena.model.settings import Entrant, Limits
from arena.model.text import duration_in_words
from arena.play.host.match_host import hosting
from arena.web.play.human import Human
from arena.web.play.position import Position
from pyramidarena.v1 import referee_pb2 as pb
from referee.game import Game
from referee.match import Match
from referee.net.table import Table
from referee.record import Record
from referee.registry import game_box

YOU = "You"
IDLE_SECONDS = 1800


class Snapshot(NamedTuple):
    """A game as it stood, to be drawn off the referee's loop. Its actions include secrets."""

    game: Game[Any]
    names: tuple[str, ...]
    seat: int
    actions: tuple[tuple[int, str], ...]
    prompt: pb.Prompt | None
    record: Record | None
    closed_because: str | None


class HumanGame:
    """It has no clocks, so nobody is charged for the time that pages take."""

    def __init__(
        self, game: Game[Any], opponent: Entrant, seat: int, position: Position | None
    ) -> None:
        self.id = secrets.token_hex(16)
        self.opponent = opponent.name
        self.position = position
        self._entrant = opponent
        self._human: Human | None = None
        self.match = Match(game, None, start=position.actions if position else ())
        self.seat = seat
        self.seen_at = self._moved_at = time.monotonic()
        others = [self.opponent, *(f"{self.opponent}-{number}" for number in range(2, game.seats))]
        self._names = (*others[:seat], YOU, *others[seat:])
        self._closed_because: str | None = None
        self._done = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    @property
    def is_open(self) -> bool:
        return not self._done.is_set()

    def snapshot(self) -> Snapshot:
        self.seen_at = time.monotonic()
        match = self.match
        record = match.record(self.id, self._names) if match.over else None
        prompt = self._human.prompt if self._human and self.is_open else None
        actions = tuple(match.actions)
        why = self._closed_because
        return Snapshot(match.game, self._names, self.seat, actions, prompt, record, why)

    def answer(self, action: str) -> None:
        self._moved_at = time.monotonic()
        if self._human:
            self._human.answer(action)

    def close(self, why: str) -> None:
        if self.is_open:
            self._closed_because = why
            self._done.set()

    async def closed(self) -> None:
        """Returns once its processes have gone."""
        await self._task

    async def _run(self) -> None:
        try:
            async with hosting(Limits()) as host:
                names = [name for name in self._names if name != YOU]
                host.pool.enter(replace(self._entrant, name=n) for n in names)
                players = [bot.session for bot in await host.pool.launch(names)]
                self._human = Human(host.lobby, YOU)
                players.insert(self.seat, self._human.session)
                if self.is_open:
                    view = game_box(self.match.game.id).view(self.match.game)
                    seeds = [secrets.randbits(53) for _ in players]
                    host.lobby.seat("play", self.match, view, players, seeds, self._table_closed)
                await self._until_done()
        except OSError as error:
            self.close(f"it could not be started: {error}")
        finally:
            self.close("the referee failed")

    def _table_closed(self, table: Table) -> None:
        if table.called_off:
            self.close(table.called_off)
        self._done.set()

    async def _until_done(self) -> None:
        while self.is_open:
            patience = self._moved_at + IDLE_SECONDS - time.monotonic()
            if patience <= 0:
                self.close(f"you made no move for {duration_in_words(IDLE_SECONDS)}")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._done.wait(), patience)
