"""The steps of a run, in order."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from arena.bots.prepare import BotFault, prepare
from arena.bots.saved import save, saved_entrant
from arena.contests.excuses import excuse
from arena.contests.folder import opened, publish, runner_for, unpublish
from arena.contests.loop import play_fixtures
from arena.contests.status import Status, status_of
from arena.contests.tournament.field import Field, Intake, prepare_field
from arena.contests.tournament.frozen import frozen_field
from arena.contests.tournament.schedule import Schedule
from arena.contests.tournament.terms import agreed_terms, change_in_words, save_terms
from arena.model.events import Listener, Note, Stop, Warn
from arena.model.settings import Entrant, LeftOut, Settings
from arena.model.text import counted
from arena.results.leaderboard import Leaderboard, check_anchor
from arena.results.store import DuelTerms, Store, StoreWriter, Tournament


@dataclass(frozen=True, kw_only=True)
class Summary:
    """What one run did."""

    status: Status
    """Of the whole tournament, as the run left it."""
    played: int
    """How many matches this run played."""
    reused: int
    """How many matches were already stored."""
    seed: int
    unplayed: int
    """Matches that the host failed to play, however often it tried."""
    interrupted: bool
    left_out: list[LeftOut]
    forfeits: list[str]
    """A line for each bot that forfeited."""


def play_tournament(
    settings: Settings, intake: Intake, folder: Path, fresh: bool, on_event: Listener, stop: Stop
) -> tuple[Leaderboard, Summary]:
    """Play the tournament in `folder`, or what is missing of it."""
    with opened(folder, fresh, on_event) as store:
        field, schedule = enter(settings, store, on_event, intake=intake)
        reused, fewest, most = schedule.at_start
        already = f"; {reused:,} already played" if reused else ""
        size = f"{counted(len(field.ready), 'bot')}, {counted(len(settings.games), 'game')}"
        on_event(
            Note(f"Playing {matches_in_words(fewest, most)} ({size}, {settings.pairing}){already}.")
        )
        runner = runner_for(settings, store.tournament.seed, folder, on_event)
        schedule.readmit = partial(_readmit, settings, store, on_event)
        play_fixtures(schedule, store, on_event, runner, stop)
        if saved := schedule.matches_saved:
            on_event(Note(f"The order is settled, with {counted(saved, 'match')} to spare."))
        on_event(Note(closing_line(schedule.played, reused, store.tournament)))
        leaderboard = publish(store)
        return leaderboard, Summary(
            status=status_of(store, leaderboard),
            played=schedule.played,
            reused=reused,
            seed=store.tournament.seed,
            unplayed=len(schedule.unplayed),
            interrupted=stop.soon,
            left_out=list(field.report),
            forfeits=_forfeits(store),
        )


def enter(
    settings: Settings,
    store: StoreWriter,
    on_event: Listener,
    duel: DuelTerms | None = None,
    rehearsal: bool = False,
    intake: Intake | None = None,
) -> tuple[Field, Schedule]:
    """Check the settings against what is stored, prepare the bots, and store both."""
    store.forget_if_unplayed()
    terms = agreed_terms(settings, store, duel)
    stored = store.entrants()
    names = {entrant.name for entrant in settings.entrants}
    withdrawn = {entrant.name for entrant in stored if entrant.withdrawn is not None}
    for name in sorted(withdrawn & names):
        on_event(Note(f"{name} is withdrawn, and plays no more."))
    intake = intake or Intake()
    if store.is_frozen:
        field = frozen_field(settings, store, on_event)
    else:
        field = prepare_field(settings, intake, withdrawn, store, on_event)
    schedule = Schedule(field, terms, store)
    check_anchor(settings.anchor, schedule.seeding)
    for ready in () if rehearsal else field.ready:
        save(ready, store.folder)
    for name in sorted({entrant.name for entrant in stored} - {*field.seeding} - store.erased()):
        if any(store.matches(bot=name, set_aside=False, order="latest", limit=1)):
            counts = "its matches count until you `arena withdraw` it"
            on_event(Warn(f"{name} is no longer entered, but {counts}"))

    versions = {entrant.name: entrant.version for entrant in stored}
    versions |= {name: version for name, version in field.left_out.items() if name in versions}
    versions |= {entrant.name: entrant.version for entrant in field.ready}
    if not rehearsal:
        unpublish(store)
    excuse(store, settings.limits, {entrant.name for entrant in field.ready}, on_event)
    save_terms(terms, store, on_event)
    store.set_left_out(field.report)
    seeded = [(name, versions[name]) for name in schedule.seeding if name in versions]
    own = {entrant.name for entrant in field.ready if not entrant.stranger}
    for name, change in store.enter(seeded, schedule.plans[0].withdrawn, own).items():
        on_event(Note(change_in_words(name, change)))
    intake.entered(field, settings, store, on_event)
    return field, schedule


def _readmit(settings: Settings, store: Store, on_event: Listener, name: str) -> Entrant | None:
    """The restored bot, if it is still entered and is the version that its matches are of."""
    version = next(entrant.version for entrant in store.entrants() if entrant.name == name)
    for entrant in settings.entrants:
        if entrant.name == name:
            with suppress(BotFault):
                if entrant.submission:  # What played need not be its latest hand-in.
                    saved = saved_entrant(store.folder, name, version)
                    entrant = replace(saved, sandbox=entrant.sandbox)
                if (ready := prepare(entrant, store.folder, settings.limits)).version == version:
                    return ready
            on_event(Warn(f"{name} is restored, but has changed: it waits for the next run"))
    return None


def closing_line(played: int, reused: int, tournament: Tournament) -> str:
    return f"Played {counted(played, 'match')}, and reused {reused:,}. {tournament.seed_in_words}"


def matches_in_words(fewest: int, most: int) -> str:
    return counted(most, "match") if fewest == most else f"{fewest:,} to {most:,} matches"


def _forfeits(store: Store) -> list[str]:
    lines = []
    for bot, reason, matches, example in store.forfeits():
        seat = example.bots.index(bot)
        detail = next(f.detail for f in store.record(example).forfeits if f.seat == seat)
        lines.append(
            f"{bot} forfeited {counted(matches, 'match')} ({reason}), as in {example.id}: {detail}"
        )
    return lines
