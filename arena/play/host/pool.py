"""A referee's bots: started when needed, reused across matches, and bounded in number.

The seat orders of a round share their luck, so a process that played two of them could foresee the
draws of the second. In a game with chance, a bot therefore has a process for each seat order.
"""

import asyncio
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from pathlib import Path
from uuid import uuid4

from arena.bots.errors import MACHINE_ERRNOS
from arena.bots.process.bot import BotProcess
from arena.bots.process.meter import Meter
from arena.model.settings import Conditions, Entrant, Limits
from arena.model.text import file_name
from arena.play.cores import bots_cores, launching_bots
from arena.play.host.output import MatchLogs
from arena.play.host.turns import TIGHT_CLOCK, Turns
from referee.clock import format_duration, parse_time_control
from referee.net.lobby import Lobby
from referee.net.session import Session

MOST_PROCESSES = 10
"""Twice as many where bots have a process for each seat order."""

_Key = tuple[str, int]
"""An entrant's name, and the number of a seat order."""


def seat_order(bots: Sequence[str]) -> int:
    """A number for this order of these bots, which is 0 if they are sorted."""
    number = 0
    for seat, bot in enumerate(bots):
        number = number * (len(bots) - seat) + sum(later < bot for later in bots[seat:])
    return number


@dataclass(eq=False)
class RunningBot:
    session: Session
    version: str = ""
    process: BotProcess | None = None
    """None for a bot that is remote or in process, or whose command could not be run."""
    logs: MatchLogs | None = None
    turns: Turns | None = None
    playing: int = 0
    played: int = 0
    retired: bool = False
    """It misbehaved, and is stopped once its running matches end."""
    blamed: bool = False
    """A failure has been counted against it since it last began a match."""

    @property
    def is_usable(self) -> bool:
        # One that failed to start is used once, to forfeit the match that it was started for.
        spent = self.session.fault is not None and self.played + self.playing > 0
        return not (self.retired or spent)


class Pool:
    def __init__(
        self,
        lobby: Lobby,
        address: str,
        limits: Limits,
        logs: Path,
        cores: tuple[int, ...],
        parallel: int,
        conditions: Conditions | None,
    ) -> None:
        self.address = address
        self.entrants: dict[str, Entrant] = {}
        self.remote: dict[str, RunningBot] = {}
        self.deliver: Callable[[Session, bytes], None] | None = None
        """Takes the referee's messages for the entrants that play in process."""
        self.terminal: tuple[int, ...] = ()
        """Standard streams to lend to a bot that is being debugged. Then none is ever paused."""
        self._lobby = lobby
        self._limits = limits
        self._logs = logs
        self._cores = cores
        self._parallel = parallel
        self._time = conditions and conditions.time
        self._is_cpu_clock = bool(conditions and conditions.clock == "cpu")
        # In order of last use.
        self._launched: dict[_Key, RunningBot] = {}

    def enter(self, entrants: Iterable[Entrant]) -> None:
        """From now on these prepared entrants play."""
        before, self.entrants = self.entrants, {entrant.name: entrant for entrant in entrants}
        for (name, _), bot in self._launched.items():
            bot.retired |= before.get(name) != self.entrants.get(name)

    def expect_remote(self, name: str, token: str) -> Session:
        session = self._lobby.expect(name, token=token, capacity=self._parallel, remote=True)
        self.remote[name] = RunningBot(session)
        return session

    @property
    def meters(self) -> list[Meter]:
        bots = sorted(self._launched.items())
        return [bot.process.meter for _, bot in bots if bot.process]

    def tick(self) -> None:
        for bot in self._launched.values():
            if bot.turns:
                bot.turns.tick()

    def get(self, name: str, order: int = 0) -> RunningBot | None:
        """The bot that can take this entrant's next match, or None if one must be launched."""
        if bot := self._launched.pop(key := self._key(name, order), None):
            self._launched[key] = bot
            return bot if bot.is_usable else None
        return self.remote.get(name)

    def launched(self, names: Collection[str]) -> list[RunningBot]:
        return [bot for (name, _), bot in self._launched.items() if name in names]

    async def launch(self, names: Sequence[str], order: int = 0) -> list[RunningBot]:
        """Have these entrants running. Call it between matches, for it takes processor time."""
        await self._stop([key for key, bot in self._launched.items() if not bot.is_usable], 0)
        keys = [self._key(name, order) for name in names]
        missing = [key for key in keys if key not in self._launched]
        has_orders = any(number for _, number in (*self._launched, *missing))
        excess = len(self._launched) + len(missing) - MOST_PROCESSES * (1 + has_orders)
        idle = [key for key in self._launched if key not in keys]
        await self._stop(idle[: max(0, excess)], patience=1)
        with launching_bots(self._cores):
            await asyncio.gather(*map(self._launch, missing))
        return [self._launched[key] for key in keys]

    async def retire(self, bot: RunningBot) -> None:
        """Give a launched bot no more matches, and stop it if it has none."""
        if bot.session.remote:
            return
        bot.retired = True
        if not bot.playing:
            await self._stop([key for key, other in self._launched.items() if other is bot], 0)

    async def close(self, patience: float, *, for_good: bool = True) -> None:
        with self._lobby:
            for bot in self.remote.values():
                bot.session.dismiss(for_good=for_good)
        self.remote = {}
        await self._stop(list(self._launched), patience)

    def _key(self, name: str, order: int) -> _Key:
        """A built-in remembers nothing, and a bot in process has only the one process."""
        entrant = self.entrants[name] if order else None
        is_apart = entrant and not (entrant.builtin or entrant.protocol == "in-process")
        return name, order if is_apart else 0

    async def _stop(self, keys: Collection[_Key], patience: float) -> None:
        bots = [self._launched.pop(key) for key in keys]
        with self._lobby:
            for bot in bots:
                bot.session.on_turn = lambda has_turn: None
                bot.session.dismiss()
        await asyncio.gather(*(bot.process.stop(patience) for bot in bots if bot.process))

    async def _launch(self, key: _Key) -> None:
        name, _ = key
        entrant = self.entrants[name]
        least_time = self._least_time()
        may_pause = entrant.sandboxed or least_time < inf
        session = self._lobby.expect(
            name,
            capacity=self._parallel,
            takes_turns=may_pause or len(bots_cores(self._cores)) < 2,
        )
        bot = self._launched[key] = RunningBot(session, entrant.version)
        if entrant.protocol == "in-process" and self.deliver:
            self._lobby.connect(session, partial(self.deliver, session))
            return
        clock = Path(self.address.removeprefix("unix:")).with_name(f"clock-{uuid4().hex}")
        heard = asyncio.Event()
        session.on_presence = heard.set
        try:
            bot.process = process = await BotProcess.start(
                entrant,
                address=self.address,
                token=session.token,
                log=self._logs / f"{file_name(name)}.log",
                limits=self._limits,
                terminal=self.terminal,
                clock=clock if self._is_cpu_clock else None,
            )
        except OSError as error:
            if error.errno in MACHINE_ERRNOS:
                raise
            with self._lobby:
                session.fail("crash", f"its command could not be run: {error}")
            return
        bot.logs = MatchLogs(session, process)
        process.ended.add_done_callback(lambda _: self._ended(session, process))
        # By the lobby's time, which stands still when the host does.
        deadline = self._lobby.now + self._limits.start
        while not heard.is_set() and self._lobby.now < deadline:
            with suppress(TimeoutError):
                await asyncio.wait_for(heard.wait(), 0.05)
        if not heard.is_set():
            limit = format_duration(self._limits.start)
            with self._lobby:
                session.fail("timeout", f"it did not connect and say Hello within {limit}")
        elif may_pause and not self.terminal:
            always = entrant.sandboxed or least_time < TIGHT_CLOCK
            bot.turns = Turns(process, always=always)
            session.on_turn = bot.turns.on_turn

    def _least_time(self) -> float:
        """That any entrant has at the start of a match; infinite if none has a clock."""
        own = {entrant.time for entrant in self.entrants.values()}
        controls = [parse_time_control(time) if time else self._time for time in own]
        return min((control.start for control in controls if control), default=inf)

    def _ended(self, session: Session, process: BotProcess) -> None:
        if not process.ended.cancelled():
            ending = process.ended.result()
            with self._lobby:
                session.fail(ending.reason, ending.detail)
