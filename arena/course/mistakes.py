"""Each entrant's worst decisions, from a sample of its matches that a whole class can afford."""

from arena.analysis.mistakes import Costly, costliest, why_unjudged
from arena.analysis.work import Analyst
from arena.model.events import Listener, Stop
from arena.results.store import Store, StoredMatch
from arena.results.store.analyses import Analysis

_LEVEL = 7
_WORST = 3
_LATEST = 500
_MOST_MATCHES, _ENOUGH_ACTIONS = 8, 300


def worst_decisions(
    store: Store, names: list[str], on_event: Listener, stop: Stop
) -> dict[str, list[tuple[Costly, Analysis]]]:
    """By entrant, each with the analysis of its match."""
    samples = {name: _sample(store, name) for name in names}
    wanted, analysed = sorted({match for sample in samples.values() for match in sample}), {}
    with Analyst(store, _LEVEL, on_event) as analyst:
        for match, analysis in analyst.each(wanted):
            if stop.soon:
                raise KeyboardInterrupt
            analysed[match] = analysis
    worst = {}
    for name, sample in samples.items():
        found = costliest(((m, analysed[m]) for m in sample if m in analysed), name, _WORST)
        worst[name] = [(one, analysed[one.match]) for one in found]
    return worst


def _sample(store: Store, name: str) -> list[StoredMatch]:
    """Its latest losses, then draws and wins. Matches with a forfeit come last."""

    def interest(match: StoredMatch) -> tuple[bool, int, bool]:
        rank = match.ranks[match.bots.index(name)]
        return any(match.reasons), -rank, match.ranks.count(rank) == 1

    version = next((one.version for one in store.entrants() if one.name == name), None)
    version = version if store.kind.is_endless else None
    latest = store.matches(
        bot=name, version=version, set_aside=False, order="latest", limit=_LATEST
    )
    different = {match.fingerprint or match.row: match for match in latest}
    sample, actions = list[StoredMatch](), 0
    for match in sorted(different.values(), key=interest):
        if len(sample) == _MOST_MATCHES or actions >= _ENOUGH_ACTIONS:
            break
        if not why_unjudged(record := store.record(match)):
            sample.append(match)
            actions += len(record.actions)
    return sample
