"""Who did no work: hand-ins that play as a starter, a built-in or another entrant does.

Every bot plays the same few matches, with the same seeds, against opponents that move at random.
So two bots meet the same positions for as long as they give the same answers. There is no clock,
since a search that reads one never does quite the same twice.
"""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from typing import NamedTuple

from arena.bots.prepare import BotFault, content_hash
from arena.check.trial import Enough, Trial
from arena.check.under_test import BotUnderTest
from arena.course.references import STARTER, Reference, is_untouched_starter, references
from arena.course.tables import CourseTables
from arena.model.errors import WorkError
from arena.model.events import Listener, Note
from arena.model.settings import Entrant, Settings
from arena.model.text import counted
from arena.play.cores import core_count
from arena.play.host.match_host import hosting
from arena.results.store import StoreWriter
from arenabot.awaiting import outside_any_loop
from referee.clock import TimeControl
from referee.game import FORFEIT

_MOST_NAMED = 5
_FEWEST_ANSWERS = 60
"""Fewer that agree may be no more than the same opening."""
_MOST_IN_A_MATCH = 50


class _Round(NamedTuple):
    answers: int
    seconds: float
    """After this long, a bot is judged by the answers that it has given."""


# Few bots agree even at first, so few are asked for long.
_FIRST, _SECOND = _Round(4, 10), _Round(200, 30)


def who_plays_alike(
    bots: Sequence[Entrant], settings: Settings, store: StoreWriter, on_event: Listener
) -> dict[str, list[str]]:
    """By hand-in among these prepared bots, those that it plays the same as."""
    bots = [bot for bot in bots if not (bot.remote or bot.make_bot or bot.builtin)]
    known = [Reference(name, make, _trials(settings, _SECOND)) for name, make in references()]
    first = _answers(bots, _FIRST, settings, store, on_event)
    agreeing = defaultdict(list)
    for bot in (bot for bot in bots if len(first[bot.version]) == _FIRST.answers):
        agreeing[tuple(first[bot.version])].append(bot)
    groups = [
        group
        for start, group in agreeing.items()
        if len(group) > 1 or any(reference.gives(start) for reference in known)
    ]
    answers = _answers(
        [bot for group in groups for bot in group], _SECOND, settings, store, on_event
    )

    alike: dict[str, list[str]] = {}
    same_files = defaultdict(list)
    for bot in bots:
        same_files[_content(bot, store)].append(bot.name)
    for names in same_files.values():
        alike |= {
            name: [other for other in names[: _MOST_NAMED + 1] if other != name] for name in names
        }
    for group in groups:
        told = {bot.name: answers[bot.version] for bot in group}
        told = {name: given for name, given in told.items() if len(given) >= _FEWEST_ANSWERS}
        for name, given in told.items():
            others = (other for other in told if other != name and _agree(given, told[other]))
            ours = [reference.name for reference in known if reference.gives(given)]
            alike[name] = ours or [*alike[name], *islice(others, _MOST_NAMED)]
    hand_ins = [bot for bot in bots if bot.submission]
    alike |= {bot.name: [STARTER] for bot in hand_ins if is_untouched_starter(bot, store.folder)}
    return {
        bot.name: list(dict.fromkeys(alike[bot.name]))[:_MOST_NAMED]
        for bot in hand_ins
        if alike[bot.name]
    }


def _content(bot: Entrant, store: StoreWriter) -> str:
    """The same files show a copy even of a bot whose play is never twice the same."""
    with suppress(BotFault):
        return content_hash(bot, store.folder)
    return bot.version


def _agree(one: list[str], other: list[str]) -> bool:
    return one[: len(other)] == other[: len(one)]


def _trials(
    settings: Settings, round: _Round, control: TimeControl | None = None
) -> Iterator[tuple[Trial, int]]:
    """Each with its seed, without end. Games and seats take turns."""
    games = list(map(settings.rules, settings.games))
    enough = Enough(time=2**62, most_decisions=min(round.answers, _MOST_IN_A_MATCH))
    for seed in count():
        lap, number = divmod(seed, len(games))
        yield Trial(games[number], control, lap % games[number].seats, seed, enough), seed


def _answers(
    bots: list[Entrant], round: _Round, settings: Settings, store: StoreWriter, on_event: Listener
) -> dict[str, list[str]]:
    """By version. A version is asked once."""
    tables, questions = CourseTables(store), json.dumps([settings.games, settings.options, round])
    answers = tables.answers(questions)
    if new := {bot.version: bot for bot in bots if bot.version not in answers}:
        on_event(Note(f"Comparing how {counted(len(new), 'bot')} play{'s' * (len(new) == 1)}"))
        given = outside_any_loop(asyncio.run, _ask_all(list(new.values()), round, settings))
        with store.transaction():
            tables.save_answers(questions, dict(zip(new, given, strict=True)))
    return tables.answers(questions)


async def _ask_all(bots: list[Entrant], round: _Round, settings: Settings) -> list[list[str]]:
    cores = asyncio.Semaphore(min(settings.workers or core_count(), core_count()))

    async def ask(bot: Entrant) -> list[str]:
        async with cores, hosting(settings.limits) as host:
            tested = BotUnderTest(bot, host)
            given = await _ask(tested, round, _trials(settings, round))
            # Many a bot does sums with its time left, and fails when there is no clock.
            if given or settings.time is None:
                return given
            await tested.discard()
            return await _ask(tested, round, _trials(settings, round, settings.time))

    return await asyncio.gather(*map(ask, bots))


async def _ask(bot: BotUnderTest, round: _Round, trials: Iterator[tuple[Trial, int]]) -> list[str]:
    """A bot that fails is asked no more."""
    played: list[Trial] = []

    def answers() -> list[str]:
        return [action for one in played for seat, action in one.actions if seat == one.seat]

    with suppress(TimeoutError, WorkError):
        if await bot.start() is None:
            async with asyncio.timeout(round.seconds):
                for trial, seed in islice(trials, round.answers):
                    played.append(trial)
                    if (await bot.play(lambda: played[-1], seed)).failure:
                        break
                    if len(answers()) >= round.answers:
                        break
    return [action for action in answers() if action != FORFEIT][: round.answers]
