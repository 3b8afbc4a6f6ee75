"""What is true of a contest. Every heading, strip and summary prints from this."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal

from arena.contests.duel.stored import stored_duel
from arena.contests.live import read_live
from arena.contests.plans import plans_of
from arena.model.errors import InputError
from arena.model.text import counted, listed
from arena.pairing import PAIRINGS
from arena.results.leaderboard import Leaderboard
from arena.results.store import ORGANISER, Run, Store


@dataclass(frozen=True, kw_only=True)
class Status:
    """It names only winners and awaited bots, so anybody may read it."""

    kind: str
    state: Literal["running", "stopped", "finished"] | None = None
    """None if no run ever began, as for a file of records."""
    entry: Literal["open", "closed", "frozen"]
    """Whether bots may still enter or change."""
    closes: str | None
    """The deadline for that, in ISO 8601."""
    played: int
    """Without those set aside. In a duel, those that its test has counted."""
    missing: int | None = None
    """The most that are left to play; None if there is no set end."""
    may_end_sooner: bool = False
    set_aside: int
    unrated: int
    winners: tuple[str, ...] = ()
    obstacle: str = ""
    """Why it can't go on."""
    awaited: tuple[str, ...] = ()
    """Remote entrants that the run waits for."""
    notes: tuple[str, ...] = ()
    """What its kind adds."""

    @property
    def heading(self) -> str:
        return f"{self.kind.capitalize()} {self.state or 'not begun'}"

    @property
    def count(self) -> str:
        if not self.missing:
            return counted(self.played, "match")
        total = counted(self.played + self.missing, "match")
        return f"{self.played:,} of {'at most ' * self.may_end_sooner}{total}"

    @property
    def remarks(self) -> Iterator[str]:
        if self.winners:
            yield f"{listed(self.winners)} {'share first place' if self.winners[1:] else 'won'}."
        if self.obstacle:
            yield self.obstacle
        elif self.state == "stopped":
            yield f"The next run {'plays the rest' if self.missing else 'resumes it'}."
        if self.awaited:
            yield f"Waiting for {listed(self.awaited)} to connect."
        yield from self.notes
        if self.unrated:
            yield f"{self.unrated:,} unrated."
        if self.set_aside:
            yield f"{self.set_aside:,} more set aside."
        if self.entry != "open":
            yield f"Entry is {self.entry}."
        elif self.closes:
            closes = datetime.fromisoformat(self.closes).astimezone(UTC)
            yield f"Entry closes on {closes:%Y-%m-%d at %H:%M} UTC."

    @property
    def text(self) -> str:
        return " ".join([f"{self.heading}: {self.count}.", *self.remarks])


def status_of(store: Store, leaderboard: Leaderboard | None = None) -> Status:
    """A tournament's winners are named only if its `leaderboard` is given."""
    store = store.seen_by(ORGANISER)
    kind, run, (played, set_aside, unrated) = store.kind, store.run(), store.match_counts()
    closes = store.tournament.closes
    is_closed = closes and datetime.fromisoformat(closes) < datetime.now(UTC)
    status = Status(
        kind=kind.name,
        entry="frozen" if store.is_frozen else "closed" if is_closed else "open",
        closes=closes,
        played=played,
        set_aside=set_aside,
        unrated=unrated,
        notes=tuple(kind.remarks(store)) if kind.remarks else (),
    )
    if run is None:
        return status
    if run.state == "running":
        return _running(status, store, run)
    # A ruling changes what is owed, so the last run's own count is no guide.
    status = replace(status, state="stopped")
    if kind.is_endless:
        return status
    return (
        _duel(status, store) if store.tournament.duel else _tournament(status, store, leaderboard)
    )


def _running(status: Status, store: Store, run: Run) -> Status:
    live, terms = read_live(store.folder), store.tournament
    status = replace(status, state="running", awaited=tuple(live.awaited if live else ()))
    if terms.duel:
        return replace(status, played=run.played)
    if run.total is None:
        return status
    is_most = PAIRINGS[terms.pairing].may_end_sooner
    return replace(status, missing=run.total - run.played, may_end_sooner=is_most)


def _duel(status: Status, store: Store) -> Status:
    duel = stored_duel(store)
    status = replace(status, played=duel.matches)
    if any(entrant.withdrawn for entrant in store.entrants()):
        return replace(status, obstacle="One of its bots was withdrawn, so it can't go on.")
    if duel.ending is None:
        return status
    winners = (duel.stronger,) if duel.stronger else ()
    return replace(status, state="finished", missing=0, winners=winners)


def _tournament(status: Status, store: Store, leaderboard: Leaderboard | None) -> Status:
    terms, playing = store.tournament, {one.name: one.is_playing for one in store.entrants()}
    pairing, run = PAIRINGS[terms.pairing], store.run()
    plans = plans_of(terms, list(playing), {name for name in playing if playing[name]})
    try:
        for plan in plans:
            if not (pairing.is_bracket and plan.active):  # its last bot wins by a walkover
                pairing.check(plan)
    except InputError:
        return replace(status, obstacle="It can't go on without the bots that have left.")
    _, fewest, most = pairing.survey(plans, store)
    if terms.matches and not pairing.takes_budget:
        fewest = most = max(0, terms.matches - status.played)
    # Only a run can tell that the order is settled, with some of a budget left.
    if most and (fewest or not run or run.state != "finished"):
        return replace(status, missing=most, may_end_sooner=fewest < most)
    rows = leaderboard.blocks[-1].rows if leaderboard else ()
    winners = tuple(row.bot for row in rows if row.rank == 1)
    return replace(status, state="finished", missing=0, winners=winners)
