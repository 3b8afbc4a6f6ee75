"""The points by which a Swiss tournament is paired, and who sat out."""

from collections import Counter
from typing import NamedTuple

from arena.pairing.base import Plan, draws, half_points
from arena.pairing.swiss import Swiss, bye_score, idle_in
from arena.results.store import Store


class SwissScore(NamedTuple):
    points: float
    """1 for each opponent beaten in a match, and ½ for each tied. A bye wins every match."""
    byes: int
    """Rounds that it sat out, or in which its opponent had been withdrawn."""


def swiss_scores(store: Store, game: str) -> dict[str, SwissScore]:
    """By bot. Empty unless the tournament is a Swiss with a round drawn."""
    if (terms := store.tournament).pairing != Swiss.name or store.drawn(game, 0) is None:
        return {}
    erased = store.erased()  # Their matches stand, and must not turn into byes.
    playing = [
        one.name
        for one in store.entrants()
        if one.is_playing or (one.name in erased and not one.withdrawn)
        if one.name not in terms.baselines
    ]
    halves: Counter[str] = Counter()
    byes: Counter[str] = Counter()
    for stage, draw in enumerate(draws(game, store)):
        plan = Plan(game, len(draw["tables"][0]), playing, rounds=1, book=terms.book)
        for fixture in plan.fixtures(plan.intact(draw["tables"]), stage + 1, stage):
            halves.update(half_points([fixture], store) or {})
        byes.update(idle := idle_in(plan, draw))
        halves.update(dict.fromkeys(idle, bye_score(plan)))
    return {bot: SwissScore(halves[bot] / 2, byes[bot]) for bot in playing}
