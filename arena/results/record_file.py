"""Lets the viewers show a file of records, such as the matches of a training environment."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from arena.model.decoding import read_lines
from arena.model.errors import InputError
from arena.model.fixture import Fixture
from arena.model.record_files import check_field, valid_records
from arena.model.results import Played
from arena.model.temporary import TemporaryFolder
from arena.results.store import StoreWriter, Tournament
from arena.results.store.schema import DATABASE
from arena.results.verify import check_record, check_without_rules
from referee.clock import parse_time_control
from referee.record import InvalidRecord, Record
from referee.registry import has_rules


@contextmanager
def as_results(path: Path) -> Iterator[Path]:
    """A results folder as it is; or, for a file of records, a temporary one that holds them."""
    if not path.is_file() or path.name == DATABASE:
        yield path
        return
    with TemporaryFolder() as temporary:
        folder = Path(temporary)
        with StoreWriter.open(folder) as store, path.open("rb") as file:
            try:
                _fill(store, path.name, map(_completed, valid_records(read_lines(file), _check)))
            except InputError as error:
                raise InputError(f"{path}: {error}") from None
        yield folder


def _fill(store: StoreWriter, name: str, records: Iterator[Record]) -> None:
    games: defaultdict[str, set[str]] = defaultdict(set)
    bots: dict[str, None] = {}
    times = set()

    def matches() -> Iterator[Played]:
        for number, record in enumerate(records, 1):
            games[record.game].update(record.bots)
            bots.update(dict.fromkeys(record.bots))
            times.add(record.time)
            fixture = Fixture(record.game, record.bots, round=number)
            yield Played(fixture, number, replace(record, match=fixture.id), True, {})

    store.add(matches())
    if not games:
        raise InputError("it has no records")
    check_field(games)
    store.enter([(bot, "") for bot in bots], own=bots)
    store.save_tournament(
        Tournament(
            name=name,
            games=list(games),
            options={},
            pairing="round-robin",
            rounds=1,
            time=times.pop() if len(times) == 1 else "none",
            seed=0,
            opening=0,
            rating="batch",
        )
    )


def _check(record: Record) -> None:
    check_record(record) if has_rules(record.game) else check_without_rules(record)
    try:
        parse_time_control("none" if record.foreign else record.time)
    except ValueError as error:
        raise InvalidRecord(str(error)) from None


def _completed(record: Record) -> Record:
    """With all that a stored match has: a time for each action, and a name for each seat."""
    bots = record.bots if len(record.bots) == len(record.ranks) else ("",) * len(record.ranks)
    if record.foreign:
        record = Record(
            game=record.game,
            options=record.options,
            actions=record.actions,
            ranks=record.ranks,
            scores=record.scores,
        )
    if "" in bots or len(set(bots)) < len(bots):
        bots = tuple(f"{bot} seat {seat}".lstrip() for seat, bot in enumerate(bots))
    return replace(record, bots=bots, times_ms=record.times_ms or (0.0,) * len(record.actions))
