"""What every page needs to know of a contest. Reading it costs the same however large that is."""

from typing import NamedTuple

from arena.contests.live import read_live
from arena.leaderboard.bracket import round_names
from arena.model.text import counted
from arena.store import Store


class RunState(NamedTuple):
    state: str
    """`running`, `finished` or `interrupted`."""
    played: int
    total: int | None
    """None if the run has no set end."""
    awaited: tuple[str, ...] = ()
    """Remote entrants that it waits for."""

    @property
    def words(self) -> str:
        if self.total is None or self.played == self.total:
            return counted(self.played, "match")
        return f"{self.played:,} of {counted(self.total, 'match')}"


class Contest:
    def __init__(self, store: Store) -> None:
        tournament = store.tournament
        self.kind = tournament.kind
        self.run = _run_state(store)
        """None if that was not stored, as in format 1."""
        self.shows_errors = tournament.publish_errors
        self.shows_notes_of = store.bots_with_public_notes()
        self.round_names = {
            game: round_names(len(draw["seeding"]))
            for game in (tournament.games if tournament.pairing == "knockout" else ())
            if (draw := store.drawn(game, 0))
        }
        """By game, in a knockout."""


def _run_state(store: Store) -> RunState | None:
    run, live = store.run(), read_live(store.folder)
    # A duel's total is only a cap.
    has_total = store.tournament.kind == "tournament"
    # A run that was killed leaves its live file behind.
    if live and (run is None or run.state == "running"):
        total = live.total if has_total else None
        return RunState("running", live.played, total, tuple(live.awaited))
    return run and RunState(run.state, run.played, run.total if has_total else None)
