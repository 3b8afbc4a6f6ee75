"""All the sessions and tables of one referee, and whose turn it is to use the processor."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from pyramidarena.v1 import referee_pb2 as pb
from referee.box import View
from referee.clock import SECOND
from referee.match import Match
from referee.net.session import LobbyState, Session
from referee.net.stopwatch import STALL, TICK, Stopwatch
from referee.net.stream import LocalOutlet
from referee.net.table import Player, Table


class Lobby(LobbyState):
    """Do all the referee's work inside `with lobby:`.

    The bots' clocks stand still there, and all that the work has to say to a bot leaves in one
    message at the end.
    """

    def __init__(
        self,
        *,
        ready_limit: int = 20 * SECOND,
        away_limit: int = 300 * SECOND,
        stopwatch: Stopwatch | None = None,
    ) -> None:
        super().__init__(ready_limit, away_limit)
        self.tables: dict[Table, Callable[[Table], None]] = {}
        self.closed: deque[Table] = deque()
        self._stopwatch = stopwatch or Stopwatch()
        self._depth = 0
        self._has_turn: Session | None = None

    def expect(
        self,
        name: str,
        *,
        token: str | None = None,
        capacity: int = 1,
        remote: bool = False,
        takes_turns: bool = False,
    ) -> Session:
        """A session for a bot that has yet to connect.

        Of the sessions that take turns, only one at a time has questions to answer, so that bots
        that share a core never raise each other's times.
        """
        token = token or secrets.token_urlsafe(24)
        session = Session(
            self, name, token, capacity=capacity, remote=remote, takes_turns=takes_turns
        )
        self.sessions[token] = session
        return session

    def connect(self, session: Session, deliver: Callable[[bytes], None]) -> None:
        """Attach a player with no gRPC. `deliver` gets each encoded `PlayResponse`."""
        with self:
            session.attach(LocalOutlet(deliver), pb.Hello())

    def seat(
        self,
        match_id: str,
        match: Match,
        view: View[Any],
        players: Sequence[Player],
        seeds: Sequence[int],
        on_close: Callable[[Table], None],
    ) -> Table:
        """Start a match. `on_close` is called once, and may start the next."""
        table = Table(self, match_id, match, view, self.closed.append)
        self.tables[table] = on_close
        with self:
            table.open(players, seeds)
        return table

    async def keep_time(self, on_tick: Callable[[], None] = lambda: None) -> None:
        """Run this for as long as the lobby is in use. `on_tick` is off the clock."""
        while True:
            await asyncio.sleep(TICK / SECOND)
            with self:
                self.tick()
                on_tick()

    def tick(self) -> None:
        with self:
            for table in list(self.tables):
                table.tick()

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth > 1:
            return
        held_up = self._stopwatch.stop()
        self.now = self._stopwatch.now
        if held_up >= STALL:
            for table in self.tables:
                if table.match.on_the_clock:
                    table.call_off(f"the referee was held up for {held_up / SECOND:.1f} s")

    def __exit__(self, *error: object) -> None:
        try:
            if self._depth == 1:
                self._finish_work()
                self._stopwatch.start()
                # Only now, or a bot that got the processor at once would think off the clock.
                while self.unflushed:
                    self.unflushed.popleft().flush()
        finally:
            self._depth -= 1

    def _finish_work(self) -> None:
        # Sending can fail a session, which closes tables and gives more to send.
        while True:
            while self.closed:
                table = self.closed.popleft()
                self.tables.pop(table)(table)
            if not (self._send_some() and (self.closed or self.unsent)):
                return

    def _send_some(self) -> bool:
        if self._has_turn and not self._has_turn.asked:
            self._has_turn.on_turn(False)
            self._has_turn = None
        sent = False
        for session in list(self.unsent):
            if session.unasked and session.asked:
                continue  # new questions gather, off the clock, into its next batch
            if session.unasked and session.takes_turns:
                if self._has_turn:
                    continue
                self._has_turn = session
                session.on_turn(True)
            session.send()
            sent = True
        return sent
