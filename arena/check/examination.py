"""The checks that need a running bot, in order."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from arena.check import advice
from arena.check.checklist import Checklist
from arena.check.trial import Enough, Trial
from arena.check.under_test import BotUnderTest, Outcome
from arena.model.settings import DEFAULT_TIME, Entrant, Limits
from arena.model.text import counted
from arena.play.host.diagnosis import Diagnosis
from referee.clock import MILLISECOND, SECOND, TimeControl, format_time_control
from referee.game import Game
from referee.options import OptionValue
from referee.registry import load_game
from referee.seeds import derive_seed

HANDSHAKE, CONSECUTIVE, TIGHT, EXIT = (
    "handshake",
    "consecutive matches",
    "tight clock",
    "clean exit",
)

# A quick bot plays whole matches. A slow one plays two decisions, which gets it past a setup.
_THOROUGH = Enough(SECOND, fewest_decisions=2)
_HURRIED = Enough(0)
_HURRY_AFTER = 15 * SECOND
# Long enough to empty the tight clock's bank.
_TIGHT = Enough(3 * SECOND // 2, most_decisions=40)
_TELLING_DECISIONS = 10
_MOST_HANGS = 2


class Terms(NamedTuple):
    """How much time the bot is given."""

    limits: Limits = Limits()
    clock: TimeControl = DEFAULT_TIME
    clock_after_a_timeout: TimeControl = TimeControl(2 * SECOND, DEFAULT_TIME.increment)
    tight_clock: TimeControl = TimeControl(SECOND, 20 * MILLISECOND)
    exit_seconds: float = 6
    options: Mapping[str, Mapping[str, OptionValue]] = {}
    """By game, where they differ from the defaults."""


class Examination:
    def __init__(
        self, entrant: Entrant, bot: BotUnderTest, checklist: Checklist, terms: Terms
    ) -> None:
        self._entrant = entrant
        self._bot = bot
        self._checklist = checklist
        self._terms = terms
        self._clock = terms.clock
        self._thought = 0
        self._hangs = 0
        self._longest_run = 0
        # A match that only a new process could play, and why the old one could not.
        self._failed_when_reused: tuple[int, Diagnosis] | None = None

    async def run(self, games: Sequence[str]) -> None:
        if failure := await self._bot.start():
            self._fail(HANDSHAKE, "", failure, advice.for_handshake(self._entrant, failure))
            for name in (*games, CONSECUTIVE, TIGHT, EXIT):
                self._checklist.skipped(name, "it never connected")
            return
        self._checklist.passed(HANDSHAKE, "it connected and said Hello")
        played = [game for game in games if await self._check_game(game)]
        self._check_consecutive()
        await self._check_tight_clock(played)
        await self._check_exit()

    async def _check_game(self, game: str) -> bool:
        claimed = self._entrant.games
        if claimed is not None and game not in claimed:
            what = "`games` in its bot.toml leaves this out, so it would forfeit"
            self._checklist.failed(game, what, advice.for_unclaimed(game))
            return False
        if self._hangs >= _MOST_HANGS:
            self._checklist.skipped(game, "it keeps hanging")
            return False
        trials = []
        for seat in range(self._rules(game).seats):
            trial, failure, _ = await self._try_seat(game, seat)
            if failure:
                self._count_hang(failure)
                what_to_do = advice.for_match(self._entrant, trial, failure)
                self._fail(game, f"seat {seat}, ", failure, what_to_do)
                return False
            trials.append(trial)
        seats = "both seats" if len(trials) == 2 else f"all {counted(len(trials), 'seat')}"
        self._checklist.passed(game, f"{seats}, {_time_used(trials)}{_early_ends(trials)}")
        return True

    async def _try_seat(self, game: str, seat: int) -> Outcome:
        """A failure in a used process gets a second try, to tell whether the use was the cause."""
        enough = _THOROUGH if self._thought < _HURRY_AFTER else _HURRIED
        _, failure, earlier = outcome = await self._play(game, seat, self._clock, enough)
        if failure and failure.forfeit.reason == "timeout":
            self._clock = self._terms.clock_after_a_timeout
        if failure is None or not earlier or _is_merely_slow(failure):
            return outcome
        outcome = await self._play(game, seat, self._clock, enough)
        if outcome.failure is None:
            self._failed_when_reused = earlier + 1, failure
        return outcome

    async def _play(self, game: str, seat: int, clock: TimeControl, enough: Enough) -> Outcome:
        if self._failed_when_reused:
            await self._bot.discard()
        own, others = (derive_seed(0, whose, game, seat) for whose in ("bot", "opponents"))
        trial = partial(Trial, self._rules(game), clock, seat, others, enough)
        outcome = await self._bot.play(trial, own)
        self._thought += sum(outcome.trial.charges)
        if outcome.failure is None:
            self._longest_run = max(self._longest_run, outcome.earlier + 1)
        return outcome

    def _rules(self, game: str) -> Game[Any]:
        return load_game(game, self._terms.options.get(game))

    def _count_hang(self, failure: Diagnosis) -> None:
        if failure.forfeit.reason == "timeout" and not failure.started:
            self._hangs = _MOST_HANGS  # No clock shortens the wait for Ready.
        elif failure.hung:
            self._hangs += 1

    def _check_consecutive(self) -> None:
        if self._failed_when_reused:
            number, failure = self._failed_when_reused
            where = f"match {number} of one process, "
            self._fail(CONSECUTIVE, where, failure, advice.for_next_match(failure))
        elif self._longest_run > 1:
            self._checklist.passed(CONSECUTIVE, f"{self._longest_run} in one process")
        else:
            self._checklist.skipped(CONSECUTIVE, "it never finished two")

    async def _check_tight_clock(self, games: Sequence[str]) -> None:
        if not games:
            self._checklist.skipped(TIGHT, "it passed no game on the usual clock")
            return
        clock, trials = self._terms.tight_clock, []
        for game in games:
            for seat in range(self._rules(game).seats):
                trial, failure, _ = await self._play(game, seat, clock, _TIGHT)
                if failure:
                    where = f"{format_time_control(clock)}, {game}, seat {seat}, "
                    where += f"decision {len(trial.charges)}, "
                    self._fail(
                        TIGHT, where, failure, advice.for_match(self._entrant, trial, failure)
                    )
                    return
                trials.append(trial)
                if trial.cut_short or len(trial.charges) >= _TELLING_DECISIONS:
                    break
        self._checklist.passed(TIGHT, f"{format_time_control(clock)}, {_time_used(trials)}")

    async def _check_exit(self) -> None:
        patience = self._terms.exit_seconds
        ended = await self._bot.dismiss(patience)
        if ended is None:
            self._checklist.skipped(EXIT, "it did not start again")
            return
        ending, output = ended
        if ending.status == 0:
            self._checklist.passed(EXIT, ending.detail)
            return
        what = ending.detail
        if ending.status is None and ending.reason != "memory":
            what = f"it was still running {patience:g} s after the stream ended"
        self._checklist.failed(EXIT, what, advice.for_exit(self._entrant), output)

    def _fail(self, name: str, where: str, failure: Diagnosis, what_to_do: str) -> None:
        what = f"{where}{failure.forfeit.reason}: {failure.forfeit.detail}"
        self._checklist.failed(name, what, what_to_do, failure.output)


def _is_merely_slow(failure: Diagnosis) -> bool:
    return failure.forfeit.reason == "timeout" and failure.started and not failure.hung


def _time_used(trials: Sequence[Trial]) -> str:
    charges = [charge / MILLISECOND for trial in trials for charge in trial.charges]
    if not charges:
        return "no decisions"
    mean = sum(charges) / len(charges)
    return f"{counted(len(charges), 'decision')}, mean {mean:.1f} ms, slowest {max(charges):.1f} ms"


def _early_ends(trials: Sequence[Trial]) -> str:
    if resigned := sum(f.seat == trial.seat for trial in trials for f in trial.forfeits):
        return f"; it resigned {counted(resigned, 'match')}"
    return "; cut short" if any(trial.cut_short for trial in trials) else ""
