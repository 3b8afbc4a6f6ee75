"""What every page needs to know of a contest. Reading it costs the same however large that is."""

from typing import NamedTuple

from arena.contests.live import read_live
from arena.model.text import counted
from arena.results.leaderboard.bracket import knockout_rounds
from arena.results.store import Store


class RunState(NamedTuple):
    state: str
    """`running`, `finished` or `interrupted`."""
    played: int
    total: int | None
    """None if the run has no set end."""
    awaited: tuple[str, ...] = ()
    """Remote entrants that it waits for."""
    is_most: bool = False
    """Whether it may end before `total`."""

    @property
    def words(self) -> str:
        if self.total is None or self.played == self.total:
            return counted(self.played, "match")
        return f"{self.played:,} of {'at most ' * self.is_most}{counted(self.total, 'match')}"


class Contest:
    def __init__(self, store: Store) -> None:
        self.kind = store.kind
        self.run = _run_state(store)
        """None if that was not stored, as in format 1."""
        self.voided = store.voids_to_replay() if self.run and self.run.state == "finished" else 0
        """Matches that were voided after the run had finished."""
        self.knockout_rounds = knockout_rounds(store)


def _run_state(store: Store) -> RunState | None:
    run, live = store.run(), read_live(store.folder)
    tournament = store.tournament
    has_total = not store.kind.is_endless
    is_most = tournament.kind == "duel" or tournament.pairing in ("knockout", "adaptive")
    # A run that was killed leaves its live file behind.
    if live and (run is None or run.state == "running"):
        total = live.total if has_total else None
        return RunState("running", live.played, total, tuple(live.awaited), is_most)
    return run and RunState(run.state, run.played, run.total if has_total else None, (), is_most)
