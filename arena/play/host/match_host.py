"""The one place that builds a referee: a server, its clocks, and a pool of players."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import grpc

from arena.model.errors import InputError
from arena.model.settings import Conditions, Limits, Listening
from arena.model.temporary import socket_folder
from arena.play.host.pool import Pool
from referee.match import Match
from referee.net.lobby import Lobby
from referee.net.server import CannotListen, serving
from referee.net.table import Player, Table
from referee.registry import load_view


@dataclass
class MatchHost:
    """Made by `hosting`. A player is launched by the pool, or is a session of the lobby."""

    lobby: Lobby
    pool: Pool
    clock: asyncio.Task[None]
    """It ends only if the referee fails."""
    _servers: AsyncExitStack

    async def listen(self, listening: Listening) -> int:
        """Let remote bots dial in. Returns the port, or raises `InputError`."""
        self.lobby.away_limit, credentials = listening.wait, None
        if listening.certificate and listening.key:
            pair = listening.key.read_bytes(), listening.certificate.read_bytes()
            credentials = grpc.ssl_server_credentials([pair])
        server = serving(self.lobby, listening.address, credentials)
        try:
            return await self._servers.enter_async_context(server)
        except CannotListen as error:
            raise InputError(str(error)) from None

    async def play(
        self, match_id: str, match: Match, players: Sequence[Player], seeds: Sequence[int]
    ) -> Table:
        """Play one match to its end."""
        closed, view = asyncio.Event(), load_view(match.game.id, tuple(match.game.options.items()))
        table = self.lobby.seat(match_id, match, view, players, seeds, lambda _: closed.set())
        await closed.wait()
        return table


@asynccontextmanager
async def hosting(
    limits: Limits,
    *,
    logs: Path | None = None,
    folder: str | None = None,
    cores: tuple[int, ...] = (),
    parallel: int = 1,
    conditions: Conditions | None = None,
) -> AsyncIterator[MatchHost]:
    """No bot outlives it. `folder` holds its socket, and by default the logs."""
    async with AsyncExitStack() as servers:
        folder = folder or servers.enter_context(socket_folder())
        lobby, address = Lobby(ready_limit=limits.start), f"unix:{folder}/referee.sock"
        pool = Pool(lobby, address, limits, logs or Path(folder), cores, parallel, conditions)
        await servers.enter_async_context(serving(lobby, address))
        clock = asyncio.create_task(lobby.keep_time(pool.tick))
        try:
            yield MatchHost(lobby, pool, clock, servers)
        finally:
            clock.cancel()
            await pool.close(patience=0)
