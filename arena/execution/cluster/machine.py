"""One Dask worker, from our side: examined, stocked with bots, and then kept playing."""

import asyncio
import pickle
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from distributed import Client, Future, KilledWorker
from distributed.comm.core import CommClosedError

from arena.bots.process.supervisor.output import append_to_log
from arena.cli.console import say
from arena.execution.cluster import tasks
from arena.execution.cluster.bundles import BundleCache
from arena.execution.cluster.channel import Bell, DaskChannel
from arena.execution.cluster.code_hash import arena_hash, game_hash
from arena.execution.cluster.referee import Reply
from arena.execution.worker.messages import Setup, Up
from arena.model.errors import WorkError
from arena.model.settings import Listening
from arena.model.text import counted, file_name

_FAILED_STARTS = 3
_ANSWER_SECONDS = 30
# How long a task is held back for the runner to fill it.
_BUSY_SECONDS, _IDLE_SECONDS = 0.05, 1.0
_RETRY_SECONDS = 2
_LOSSES = (TimeoutError, CancelledError, CommClosedError, KilledWorker, tasks.Restarted)

T = TypeVar("T")


@dataclass
class Venue:
    """What all the hosts of a run share."""

    setup: Setup
    warn: Callable[[str], None]
    bell: Bell = field(default_factory=Bell)
    arrivals: deque[DaskChannel] = field(default_factory=deque)
    """Lines that the runner has not been given yet."""


class Host:
    def __init__(self, client: Client, address: str, venue: Venue, depot: BundleCache) -> None:
        self._client = client
        self._address = address
        self._venue = venue
        self._depot = depot
        self._lines: set[DaskChannel] = set()
        self._is_closing = False
        self._is_crowded = False
        self.has_played = False
        self.refusal: str | None = None
        """Why it is left out."""

    @property
    def is_playing(self) -> bool:
        return bool(self._lines)

    def hang_up(self) -> None:
        self._is_closing = True
        for line in self._lines:
            line.hang_up()

    async def serve(self, threads: int) -> None:
        """Returns once it has been hung up on, or is left out."""
        while not (self._is_closing or self.refusal):
            try:
                worker_id = await self._examine()
                setup = await self._stock()
                say(f"Dask worker {self._address} joins, with {counted(threads, 'thread')}.")
                async with asyncio.TaskGroup() as group:
                    for _ in range(threads):
                        group.create_task(self._staff(worker_id, setup))
            except* _LOSSES:
                await asyncio.sleep(_RETRY_SECONDS)
            except* Exception as errors:
                # If it has merely died, the cluster cancels this before anything is said.
                await asyncio.sleep(_RETRY_SECONDS)
                self.refusal = str(errors.exceptions[0]) or repr(errors.exceptions[0])
                self._venue.warn(f"Dask worker {self._address} is left out: {self.refusal}")

    async def _examine(self) -> str:
        # Not as a task, which a worker without the arena could not even read.
        try:
            editions = await self._client.run(arena_hash, workers=[self._address])
        except OSError as error:
            raise WorkError(f"the scheduler can't reach it ({error})") from None
        except Exception as error:  # Dask does not keep its type
            raise WorkError(f"pyramid-arena is not installed there ({error})") from None
        if editions[self._address] != arena_hash():
            raise WorkError(
                f"it has another version of the arena, {editions[self._address]}; "
                f"install {arena_hash()} there, and restart it"
            )
        settings = self._venue.setup.settings
        games = {game: game_hash(game) for game in settings.games}
        needs_sandbox = any(entrant.sandboxed for entrant in settings.entrants)
        return await self._run(tasks.examine, games, needs_sandbox)

    async def _stock(self) -> Setup:
        """Have every bot built there. Returns the setup for its referees."""
        setup, bundles = self._venue.setup, self._depot.bundles
        by_key = {bundle.key: bundle for bundle in bundles}
        for key in await self._run(tasks.missing_bundles, list(by_key)):
            data = self._depot.send(self._client, by_key[key])
            await self._run(tasks.keep_bundle, key, data=data)
        limits = setup.settings.limits
        entrants = [await self._run(tasks.build, p.entrant, p.key, limits) for p in bundles]
        settings = replace(setup.settings, entrants=tuple(entrants), listening=Listening())
        return replace(setup, settings=settings, logs=Path())

    async def _staff(self, worker_id: str, setup: Setup) -> None:
        """Keep a referee on one of its threads."""
        failed_starts = 0
        while not self._is_closing:
            line = DaskChannel(self._venue.bell)
            self._lines.add(line)
            self._venue.arrivals.append(line)
            try:
                was_up = await self._referee(line, worker_id, setup)
            finally:
                self._lines.remove(line)
                line.report(None)
            failed_starts = 0 if was_up else failed_starts + 1
            if failed_starts >= _FAILED_STARTS and not self._is_closing:
                raise WorkError(f"its referee failed to start {failed_starts} times; see its log")

    async def _referee(self, line: DaskChannel, worker_id: str, setup: Setup) -> bool:
        """Carry a referee's batches until either end hangs up. Returns whether it ever came up."""
        name, was_up, patience = uuid4().hex, False, 0.0
        if await self._ask(tasks.hire, name, worker_id, setup):
            self._warn_of_crowding()
        for batch in count():
            orders = await line.orders(patience)
            if line.is_hung_up:
                reply = await self._ask(tasks.dismiss, name)
            else:
                reply = await self._ask(tasks.play, name, batch, orders)
            self._save_logs(reply)
            line.report(reply.reports)
            if any(isinstance(report, Up) for report in reply.reports):
                was_up = self.has_played = True
            if reply.is_over:
                break
            patience = _BUSY_SECONDS if reply.is_busy else _IDLE_SECONDS
        return was_up

    def _warn_of_crowding(self) -> None:
        if not self._is_crowded:
            self._is_crowded = True
            self._venue.warn(
                f"referees outnumber the cores of Dask worker {self._address}'s machine, "
                "so bots will lose time to other matches"
            )

    def _save_logs(self, reply: Reply) -> None:
        for bot, output in reply.logs.items():
            # A full disk costs the log, not the match.
            with suppress(OSError):
                append_to_log(str(self._venue.setup.logs / f"{file_name(bot)}.log"), output)

    async def _ask(self, task: Callable[..., T], *arguments: Any) -> T:
        """Run a short task. Dask itself takes minutes to miss a machine that has lost power."""
        async with asyncio.timeout(_ANSWER_SECONDS):
            return await self._run(task, *arguments)

    async def _run(
        self, task: Callable[..., T], *arguments: Any, data: "Future[bytes] | None" = None
    ) -> T:
        future = self._client.submit(
            tasks.perform,
            pickle.dumps((task, arguments)),
            *([] if data is None else [data]),
            key=f"arena-{task.__name__}-{uuid4().hex}",
            workers=[self._address],
        )
        result: T = pickle.loads(await future)
        return result
