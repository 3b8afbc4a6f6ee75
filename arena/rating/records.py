"""Reads results from match records."""

from collections import Counter
from collections.abc import Iterable

from arena.model.record_files import valid_records
from arena.model.results import Result, fingerprint
from arena.rating import OVERALL
from referee.game import FORFEIT
from referee.record import InvalidRecord, Record


def results_of(lines: Iterable[str]) -> tuple[list[Result], Counter[Result]]:
    """The results in order, and how many of each repeat an earlier match. Nothing is replayed."""
    results = []
    repeats: Counter[Result] = Counter()
    seen: set[tuple[Result, bytes]] = set()
    seats: dict[str, int] = {}
    for record in valid_records(lines, lambda r: _check(r, seats.setdefault(r.game, len(r.ranks)))):
        result = _result(record)
        results.append(result)
        # Without its actions, a record says no more than a table's row.
        if record.actions and not any(result.forfeited) and (play := fingerprint(record)):
            repeats[result] += (result, play) in seen
            seen.add((result, play))
    return results, repeats


def _check(record: Record, seats: int) -> None:
    if record.game in ("", OVERALL):
        raise InvalidRecord(f'"game" must name a game, not {record.game!r}')
    if len(record.ranks) < 2:
        raise InvalidRecord('"ranks" must rank two seats or more')
    if len(record.ranks) != seats:
        raise InvalidRecord(f"{record.game} has {len(record.ranks)} seats here, but {seats} above")
    if not all(0 <= rank <= seats for rank in record.ranks):
        raise InvalidRecord(f'each item of "ranks" must be a place from 1 to {seats}')
    if len(record.bots) != seats or not all(record.bots):
        raise InvalidRecord(f'"bots" must name who sat in each of the {seats} seats')
    if len(set(record.bots)) < seats:
        raise InvalidRecord('"bots" names one bot twice, and it can\'t be rated against itself')
    if not all(0 <= forfeit.seat < seats for forfeit in record.forfeits):
        raise InvalidRecord('"forfeits" names a seat that the match lacks')


def _result(record: Record) -> Result:
    result = Result.of(record)
    if record.forfeits:
        return result
    # The list of forfeits is optional; the actions tell too.
    left = {seat for seat, action in record.actions if action == FORFEIT}
    return result._replace(forfeited=tuple(seat in left for seat in range(len(record.ranks))))
