"""Plays a duel as a two-bot tournament that stops when the answer is known."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path

from arena.contests.duel import words
from arena.contests.duel.score import UNASKED, Duel, Ending
from arena.contests.duel.sprt import Sprt
from arena.contests.duel.stored import count_stored
from arena.contests.duel.verdict import Verdict, verdict_of
from arena.contests.folder import opened, publish, runner_for
from arena.contests.loop import Source, play_fixtures
from arena.contests.tournament.run import closing_line, enter
from arena.model.errors import InputError, WorkError
from arena.model.events import Listener, Note, Progress, Stop, Warn
from arena.model.results import Played
from arena.model.settings import Settings
from arena.play.backlog import WINDOW
from arena.play.worker.messages import Job
from arena.results.store import DuelTerms, Store, StoreWriter
from arena.results.store.rows import duel_name
from referee.registry import game_box


class _Pairs(Source):
    def __init__(self, duel: Duel, store: Store) -> None:
        self._duel, self._store = duel, store
        self._jobs = self._missing(set())

    def _missing(self, held: set[str]) -> Iterator[Job]:
        for fixture in self._duel.fixtures():
            if fixture.id not in held and self._store.ranks(fixture) is None:
                yield Job(fixture, position=self._duel.bots.index(fixture.bots[0]))

    def start_over(self, held: set[str]) -> bool:
        refuse_withdrawn(self._store)
        self._duel.reset()
        count_stored(self._duel, self._store)
        self._jobs = self._missing(held)
        return True

    def next_jobs(self, wanted: int, unfinished: int) -> list[Job]:
        return list(islice(self._jobs, WINDOW))

    def stored(self, matches: list[Played]) -> Progress:
        for played in matches:
            self._duel.add(played.fixture, played.record)
        self.is_over = self._duel.ending is not None
        return Progress(words.status(self._duel), self._duel.matches, None)


def play_duel(
    settings: Settings, sprt: Sprt, folder: Path, fresh: bool, on_event: Listener, stop: Stop
) -> Verdict:
    """Plays the two entrants until the test decides, for at most `settings.rounds` pairs."""
    (game,), (first, second) = settings.games, settings.entrants
    duel = Duel(game, (first.name, second.name), sprt, settings.rounds, settings.book)
    settings = replace(settings, name=duel_name(game, duel.bots))
    with opened(folder, fresh, on_event) as store:
        refuse_another_event(settings.name, store)
        refuse_withdrawn(store)
        terms = DuelTerms(**asdict(duel.sprt), most_pairs=duel.most_pairs)
        field, _ = enter(settings, store, on_event, terms)
        _excuse_unfit_bots(deepcopy(duel), store)
        count_stored(duel, store)
        stored = [match.round for match in store.matches(set_aside=False)]
        if not duel.ending:
            on_event(Note(words.plan(duel)))
            source = _Pairs(duel, store)
            source.entrants = field.ready
            runner = runner_for(settings, store.tournament.seed, folder, on_event)
            play_fixtures(source, store, on_event, runner, stop)
        publish(store)
        for bot, (match_id, forfeit) in duel.first_forfeit.items():
            if output := store.output(store.find(match_id)).get(forfeit.seat):
                on_event(
                    Note(f"The end of {bot}'s output at its first forfeit:\n{output.rstrip()}")
                )
        # Some were stored but not yet counted, since an earlier pair was missing.
        reused = sum(round <= sum(duel.pairs) for round in stored)
        on_event(Note(closing_line(duel.matches - reused, reused, store.tournament)))
        seed = store.tournament.seed
    has_opening = game_box(game).rules.has_opening
    for warning in words.warnings(duel, has_opening, settings.opening, bool(settings.book)):
        on_event(Warn(warning))
    return verdict_of(duel, reused, seed)


def _excuse_unfit_bots(trial: Duel, store: StoreWriter) -> None:
    """What kept a bot from playing last time may have been mended without changing the bot."""
    forfeits = [
        (match, bot, reason)
        for match in store.matches(set_aside=False)
        for bot, reason in zip(match.bots, match.reasons, strict=True)
        if reason
    ]
    if unfit := {bot for _, bot, reason in forfeits if reason in UNASKED}:
        count_stored(trial, store)
        if trial.ending is Ending.UNFIT:
            excused = [match for match, bot, _ in forfeits if bot in unfit]
            store.set_aside(excused, "a bot could not play, and the duel was run again")


def refuse_withdrawn(store: Store) -> None:
    for entrant in store.entrants():
        if entrant.withdrawn:
            raise WorkError(
                f"{entrant.withdrawn}, so there is no duel; `arena restore` undoes that"
            )


def refuse_another_event(name: str, store: Store) -> None:
    if not store.is_new and store.tournament.name != name:
        raise InputError(
            f"{store.folder} holds other matches ({store.tournament.name}); "
            "choose another --out, or pass --fresh to move them aside"
        )
