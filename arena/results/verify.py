"""Whether a record is a match played by the rules."""

import math

from referee.game import FORFEIT
from referee.record import InvalidRecord, Record
from referee.replay import game_of, replay


def check_record(record: Record) -> None:
    """Raise `InvalidRecord` unless it replays, and all that an arena added to it fits."""
    game = game_of(record)
    forfeited = []
    drawable = 0
    for decision in replay(record):
        for seat, action in zip(decision.seats, decision.actions, strict=True):
            if action == FORFEIT or (action, True) == game.late_action(decision.before, seat):
                forfeited.append(seat)
        drawable += len(decision.seats) == 1
    if not record.foreign:
        _check_extras(record, sorted(forfeited), len(record.actions) if record.book else drawable)


def _check_extras(record: Record, forfeited: list[int], drawable: int) -> None:
    if record.bots and len(record.bots) != len(record.ranks):
        raise InvalidRecord(f'"bots" names {len(record.bots)} for {len(record.ranks)} seats')
    if record.times_ms and len(record.times_ms) != len(record.actions):
        raise InvalidRecord(
            f'"times_ms" has {len(record.times_ms)} for {len(record.actions)} actions'
        )
    if not all(0 <= charge < math.inf for charge in record.times_ms):
        raise InvalidRecord('"times_ms" has a time that is negative or not finite')
    if not 0 <= record.opening <= drawable:
        raise InvalidRecord(f'"opening" is {record.opening}, but must be from 0 to {drawable}')
    named = sorted(forfeit.seat for forfeit in record.forfeits)
    if named != forfeited:
        raise InvalidRecord(f'"forfeits" names the seats {named}, but the actions give {forfeited}')
