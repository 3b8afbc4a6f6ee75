"""How an entrant's challenges stand."""

from typing import Literal, NamedTuple

from arena.contests.live import read_live
from arena.ladder.store.challenges import ChallengeTable
from arena.model.fixture import Fixture
from arena.results.store import Store, StoredMatch

SHOWN = 10
"""On an entrant's page."""


class Challenge(NamedTuple):
    fixture: Fixture
    state: Literal["waiting", "playing", "played", "called off"]
    match: StoredMatch | None


def challenges_of(store: Store, name: str, most: int) -> list[Challenge]:
    """The latest first."""
    # In this order, so that one which ends meanwhile is never taken for called off.
    table, live = ChallengeTable(store), read_live(store.folder)
    running, waiting = {one.match for one in live.running} if live else set(), table.waiting()

    def standing(fixture: Fixture) -> Challenge:
        if playings := store.playings(fixture.id):
            return Challenge(fixture, "played", playings[-1])
        if fixture not in waiting:
            return Challenge(fixture, "called off", None)
        return Challenge(fixture, "playing" if fixture.id in running else "waiting", None)

    return [standing(fixture) for fixture in table.of(name, most)]
