"""Whether a record is a match played by the rules."""

import math

from referee.bare import ranks_by
from referee.clock import parse_time_control
from referee.game import CHANCE, FORFEIT
from referee.record import InvalidRecord, Record
from referee.replay import game_of, replay


def check_record(record: Record) -> None:
    """Raise `InvalidRecord` unless it replays, and all that an arena added to it fits."""
    game = game_of(record)
    forfeited = []
    drawable = 0
    for decision in replay(record):
        if decision.seats == (CHANCE,):
            continue
        for seat, action in zip(decision.seats, decision.actions, strict=True):
            if action == FORFEIT or (action, True) == game.late_action(decision.before, seat):
                forfeited.append(seat)
        drawable += len(decision.seats) == 1
    if not record.foreign:
        _check_extras(record, sorted(forfeited), len(record.actions) if record.book else drawable)


def check_without_rules(record: Record) -> None:
    """As much of `check_record` as listing a match's moves and its result depends on."""
    seats = range(len(record.ranks))
    if not record.game or len(seats) < 2 or record.ranks != ranks_by(record.ranks):
        raise InvalidRecord(
            'a record needs a "game", and "ranks" for two or more seats. '
            "A seat's rank is 1 plus the number of seats that did better"
        )
    forfeited = sorted({forfeit.seat for forfeit in record.forfeits})
    players = [seat for seat, _ in record.actions if seat != CHANCE]
    if not all(seat in seats for seat in (*players, *forfeited)):
        raise InvalidRecord(f"wrong seat: the match has seats 0 to {len(seats) - 1}")
    if not record.foreign:
        _check_extras(record, forfeited, len(record.actions))


def _check_extras(record: Record, forfeited: list[int], drawable: int) -> None:
    for key in ("bots", "seat_times", "parameters"):
        if (count := len(getattr(record, key))) not in (0, len(record.ranks)):
            raise InvalidRecord(f'"{key}" has {count} item(s) for {len(record.ranks)} seats')
    for time in record.seat_times:
        try:
            parse_time_control(time)
        except ValueError as error:
            raise InvalidRecord(f'"seat_times": {error}') from None
    if record.times_ms and len(record.times_ms) != len(record.actions):
        raise InvalidRecord(
            f'"times_ms" has {len(record.times_ms)} time(s) for {len(record.actions)} actions'
        )
    if not all(0 <= charge < math.inf for charge in record.times_ms):
        raise InvalidRecord('"times_ms" has a time that is negative or not finite')
    if not 0 <= record.opening <= drawable:
        raise InvalidRecord(f'"opening" is {record.opening}, but must be from 0 to {drawable}')
    named = sorted(forfeit.seat for forfeit in record.forfeits)
    if named != forfeited:
        raise InvalidRecord(f'"forfeits" names the seats {named}, but the actions give {forfeited}')
