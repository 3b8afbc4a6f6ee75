"""The bot under test, in a tournament's referee, playing one match at a time."""

from collections.abc import Callable
from typing import NamedTuple

from arena.bots.process.bot import Ending
from arena.check.trial import Trial, fault_in
from arena.model.errors import WorkError
from arena.model.settings import Entrant
from arena.play.host.diagnosis import Diagnosis, diagnose, failures
from arena.play.host.match_host import MatchHost
from arena.play.host.pool import RunningBot
from referee.record import Forfeit

_TRIES = 5


class Outcome(NamedTuple):
    trial: Trial
    failure: Diagnosis | None
    earlier: int
    """How many matches the process had played before this one."""


class BotUnderTest:
    """A process that fails is stopped, and the next match gets a new one."""

    def __init__(self, entrant: Entrant, host: MatchHost) -> None:
        host.pool.enter([entrant])
        self._name = entrant.name
        self._host = host
        self._bot: RunningBot | None = None
        self._matches = 0

    async def start(self) -> Diagnosis | None:
        """Launch the bot, and wait for its Hello. Returns what went wrong, if anything did."""
        bot = await self._running()
        if bot.session.fault is None:
            return None
        forfeit = Forfeit(0, *bot.session.fault)
        return Diagnosis(forfeit, bot.process.tail() if bot.process else "", False, False)

    async def play(self, make_trial: Callable[[], Trial], seed: int) -> Outcome:
        bot = await self._running()
        for _ in range(_TRIES):
            self._matches += 1
            trial = make_trial()
            players = [bot.session if n == trial.seat else None for n in range(trial.game.seats)]
            table = await self._host.play(
                f"check-{self._matches}", trial, players, [seed] * len(players)
            )
            if not table.called_off:
                break
        else:
            raise WorkError(f"the check could not be finished: {table.called_off}")
        earlier, bot.played = bot.played, bot.played + 1
        forfeit = fault_in(trial.game, trial.actions, trial.seat, failures(table).get(trial.seat))
        if forfeit is None:
            return Outcome(trial, None, earlier)
        failure = await diagnose(table, forfeit, bot)
        await self.discard()
        return Outcome(trial, failure, earlier)

    async def discard(self) -> None:
        """Stop the process, if there is one."""
        if self._bot:
            await self._host.pool.retire(self._bot)
            self._bot = None

    async def dismiss(self, patience: float) -> tuple[Ending, str] | None:
        """End the stream. Returns how the process ended and its output, if one would start."""
        bot = await self._running()
        if bot.process is None or (bot.session.fault and not bot.played):
            return None
        with self._host.lobby:
            bot.session.dismiss()
        await bot.process.stop(patience)
        return await bot.process.ended, bot.process.tail()

    async def _running(self) -> RunningBot:
        # Unlike a tournament, we don't replace in silence a process that has left.
        if self._bot is None:
            (self._bot,) = await self._host.pool.launch([self._name])
        return self._bot
