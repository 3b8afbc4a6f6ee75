"""Both clocks on a busy machine, with a sound bot and with bots that really overstep."""

import shlex
import statistics
from collections.abc import Iterator

import arena
from arena.model.events import Event
from benchmarks import working_bot
from benchmarks.figure import Figure
from referee.record import Record
from support.load import busy

_BOT = shlex.quote(working_bot.__file__)
_BUSY_FOR_EACH_CORE, _MATCHES = 4, 200
_HALF_ITS_CLOCK = working_bot.units_in(0.05)
_WAYS = ("spinning", "sleeping", "threads", "children")


def measure() -> Iterator[Figure]:
    quiet = _charge(_play("half", "cpu", 20)[0])
    for clock in ("wall", "cpu"):
        with busy(_BUSY_FOR_EACH_CORE):
            records, voids = _play("half", clock, _MATCHES)
        name = f"{clock} clock under load: time losses in {len(records)} matches"
        yield Figure(name, _time_losses(records), 0, False, f"{voids} voided and replayed")
    loaded = _charge(records)
    detail = f"{loaded:.1f} ms against {quiet:.1f} ms, of 100 ms"
    yield Figure("cpu clock: charge under load ÷ quiet", loaded / quiet, 1.3, False, detail)
    for clock in ("wall", "cpu"):
        runs = [_play(way, clock, 6) for way in _WAYS]
        records = [record for played, _ in runs for record in played]
        share = _time_losses(records) / (6 * len(_WAYS))
        detail = f"{len(records)} matches; {sum(voids for _, voids in runs)} voided first"
        yield Figure(f"{clock} clock: share of oversteps stored as such", share, 1, True, detail)


def _play(way: str, clock: str, matches: int) -> tuple[list[Record], int]:
    """The stored matches, and how many were voided."""
    events: list[Event] = []
    results = arena.run_tournament(
        games=["ambush"],
        bots={"bot": f"python {_BOT} {way} {_HALF_ITS_CLOCK}", "random": "random"},
        rounds=matches // 2,
        time="0.1s/move",
        clock=clock,
        on_event=events.append,
    )
    return list(results.records()), sum("is void" in event.text for event in events)


def _time_losses(records: list[Record]) -> int:
    return sum(forfeit.reason == "timeout" for record in records for forfeit in record.forfeits)


def _charge(records: list[Record]) -> float:
    return statistics.median(record.times_ms[record.bots.index("bot")] for record in records)
