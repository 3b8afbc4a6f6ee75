"""One Dask worker, from our side: checked, given the bots, and then kept playing."""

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

from arena.bots.bundle import Bundle
from arena.bots.errors import BotFault
from arena.bots.process.supervisor.output import append_to_log
from arena.model.errors import WorkError
from arena.model.events import Listener, Note, Warn
from arena.model.settings import Entrant, Listening
from arena.model.text import counted, file_name
from arena.play.cluster import tasks
from arena.play.cluster.bundles import BundleCache
from arena.play.cluster.channel import DaskChannel, WakeUp
from arena.play.cluster.code_hash import arena_hash, game_hash
from arena.play.cluster.referee import Reply
from arena.play.worker.messages import Entrants, Setup, Up

_FAILED_STARTS = 3
_ANSWER_SECONDS = 30
# How long a task is held back for the runner to fill it.
_BUSY_SECONDS, _IDLE_SECONDS = 0.05, 1.0
_RETRY_SECONDS = 2
_LOSSES = (TimeoutError, CancelledError, CommClosedError, KilledWorker, tasks.Restarted)

T = TypeVar("T")


@dataclass
class Shared:
    """What all the machines of a run share."""

    setup: Setup
    on_event: Listener
    cache: BundleCache
    wake_up: WakeUp = field(default_factory=WakeUp)
    arrivals: deque[DaskChannel] = field(default_factory=deque)
    """Channels that the runner has not been given yet."""

    def warn(self, text: str) -> None:
        self.on_event(Warn(text))


class Machine:
    def __init__(self, client: Client, address: str, shared: Shared) -> None:
        self._client = client
        self._address = address
        self._shared = shared
        self._built: dict[Entrant, Entrant] = {}
        """Each entrant as it runs there. Replaced whenever they change."""
        self._channels: set[DaskChannel] = set()
        self._is_closing = False
        self._is_crowded = False
        self.has_played = False
        self.refusal: str | None = None
        """Why it is left out."""

    @property
    def is_playing(self) -> bool:
        return bool(self._channels)

    def has_built(self, entrant: Entrant) -> bool:
        return entrant in self._built

    def hang_up(self) -> None:
        self._is_closing = True
        for channel in self._channels:
            channel.hang_up()

    async def serve(self, threads: int) -> None:
        """Returns once it has been hung up on, or is left out."""
        while not (self._is_closing or self.refusal):
            try:
                worker_id = await self._examine()
                self._built = {}
                for entrant, bundle in self._shared.cache.bundles.items():
                    await self._build(entrant, bundle)
                joins = f"Dask worker {self._address} joins, with {counted(threads, 'thread')}."
                self._shared.on_event(Note(joins))
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._build_newcomers(group))
                    for _ in range(threads):
                        group.create_task(self._keep_a_referee(worker_id))
            except* _LOSSES:
                await asyncio.sleep(_RETRY_SECONDS)
            except* Exception as errors:
                # If it has merely died, the cluster cancels this before anything is said.
                await asyncio.sleep(_RETRY_SECONDS)
                self.refusal = str(errors.exceptions[0]) or repr(errors.exceptions[0])
                self._shared.warn(f"Dask worker {self._address} is left out: {self.refusal}")

    async def _examine(self) -> str:
        # Not as a task, which a worker without the arena could not even read.
        try:
            versions = await self._client.run(arena_hash, workers=[self._address])
        except OSError as error:
            raise WorkError(f"the scheduler can't reach it ({error})") from None
        except Exception as error:  # Dask does not keep its type
            raise WorkError(f"pyramid-arena is not installed there ({error})") from None
        if versions[self._address] != arena_hash():
            raise WorkError(
                f"it has another version of the arena, {versions[self._address]}; "
                f"install {arena_hash()} there, and restart it"
            )
        setup = self._shared.setup  # it carries the games' files, which need no installing
        games = {game: game_hash(game) for game in setup.games if game not in setup.game_files}
        needs_sandbox = any(entrant.sandboxed for entrant in self._shared.cache.bundles)
        return await self._run(tasks.examine, games, needs_sandbox, setup.conditions.clock)

    async def _build(self, entrant: Entrant, bundle: Bundle) -> None:
        """Have it built there, and then play in place of any earlier version."""
        cache, setup = self._shared.cache, self._shared.setup
        if not await self._run(tasks.has_bundle, bundle.key):
            await self._run(tasks.keep_bundle, bundle.key, data=cache.send(self._client, bundle))
        try:
            built = await self._run(tasks.build, bundle.entrant, bundle.key, setup.limits)
        except BotFault as fault:
            if not (setup.takes_uploads and entrant.submission):
                raise
            # Or one stranger's upload could have every machine left out.
            self._shared.warn(f"{entrant.name} can't be built on {self._address}: {fault.cause}")
            built = _failing(bundle.entrant, f"It could not be built on a cluster: {fault}")
        if entrant in cache.bundles:
            names = {one.name for one in cache.bundles} - {entrant.name}
            self._built = {e: b for e, b in self._built.items() if e.name in names} | {
                entrant: built
            }

    async def _build_newcomers(self, group: asyncio.TaskGroup) -> None:
        """Side by side, so that a slow build holds up no other."""
        builds: dict[Entrant, asyncio.Task[None]] = {}
        while not self._is_closing:
            builds = {entrant: build for entrant, build in builds.items() if not build.done()}
            for entrant, bundle in self._shared.cache.bundles.items():
                if entrant not in self._built and entrant not in builds:
                    builds[entrant] = group.create_task(self._build(entrant, bundle))
            await asyncio.sleep(0.1)
        for build in builds.values():
            build.cancel()

    async def _keep_a_referee(self, worker_id: str) -> None:
        failed_starts = 0
        while not self._is_closing:
            channel = DaskChannel(self._shared.wake_up)
            self._channels.add(channel)
            self._shared.arrivals.append(channel)
            try:
                was_up = await self._referee(channel, worker_id)
            finally:
                self._channels.remove(channel)
                channel.report(None)
            failed_starts = 0 if was_up else failed_starts + 1
            if failed_starts >= _FAILED_STARTS and not self._is_closing:
                raise WorkError(f"its referee failed to start {failed_starts} times; see its log")

    async def _referee(self, channel: DaskChannel, worker_id: str) -> bool:
        """Carry a referee's batches until either end hangs up. Returns whether it ever came up."""
        name, was_up, patience = uuid4().hex, False, 0.0
        setup = replace(self._shared.setup, logs=Path(), listening=Listening(), tokens={})
        told = None
        if await self._ask(tasks.spawn, name, worker_id, setup):
            self._warn_of_crowding()
        for batch in count():
            orders = await channel.orders(patience)
            if told is not self._built:
                told = self._built
                orders.insert(0, Entrants(tuple(told.values())))
            if channel.is_hung_up:
                reply = await self._ask(tasks.dismiss, name)
            else:
                reply = await self._ask(tasks.play, name, batch, orders)
            self._save_logs(reply)
            channel.report(reply.reports)
            if any(isinstance(report, Up) for report in reply.reports):
                was_up = self.has_played = True
            if reply.is_over:
                break
            patience = _BUSY_SECONDS if reply.is_busy else _IDLE_SECONDS
        return was_up

    def _warn_of_crowding(self) -> None:
        if not self._is_crowded:
            self._is_crowded = True
            self._shared.warn(
                f"referees outnumber the cores of Dask worker {self._address}'s machine, "
                "so bots will lose time to other matches"
            )

    def _save_logs(self, reply: Reply) -> None:
        for bot, output in reply.logs.items():
            # A full disk costs the log, not the match.
            with suppress(OSError):
                append_to_log(str(self._shared.setup.logs / f"{file_name(bot)}.log"), output)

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


def _failing(entrant: Entrant, why: str) -> Entrant:
    """Stands in for a bot, and forfeits each match with `why` as its output."""
    command = ("sh", "-c", 'printf "%s\\n" "$0" >&2; exit 1', why)
    return Entrant(name=entrant.name, command=command, version=entrant.version, stranger=False)
