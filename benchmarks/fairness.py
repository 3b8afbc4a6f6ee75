"""Whether a bot is charged what it used: beside an unfair opponent, under load, in a container."""

import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import arena
from arena.model.events import Event, Progress
from benchmarks import unfair_bots, working_bot
from benchmarks.figure import Figure
from referee.record import Record
from support.commands import words
from support.load import busy, quota_of

_UNFAIR = f"python {shlex.quote(unfair_bots.__file__)}"
_SOUND = f"python {shlex.quote(working_bot.__file__)} half {working_bot.units_in(0.05)}"


def measure(matches: int = 200) -> Iterator[Figure]:
    rounds = max(1, matches // 40)
    quiet, _ = _charge_beside("quiet", rounds)
    for way in ("threads", "children"):
        charge, losses = _charge_beside(f"off-turn-{way}", rounds)
        name = f"beside {way} that burn off turn"
        yield Figure(f"{name}: charge ÷ quiet", charge / quiet, 1.1, False, f"{charge:.1f} ms")
        yield Figure(f"{name}: time losses", losses, 0, False, f"in {2 * rounds} matches")
    yield _speed(matches)
    for way in ("threads", "children", "abandoned-children"):
        records = _play(f"{_UNFAIR} {way}", "random", 1, clock="cpu", time="5s/move")
        charged = sum(record.times_ms[note.index] for record in records for note in record.notes)
        used = sum(_noted(records))
        name, detail = f"cpu clock, {way}: charged ÷ used", f"{charged:.0f} ms of {used:.0f} ms"
        yield Figure(name, charged / used, 0.9, True, detail)
    alone = _positions(rounds)
    with busy(3):
        loaded = _positions(rounds)
    name = "cpu clock: positions in a move of `search`, under load ÷ quiet"
    yield Figure(name, loaded / alone, 0.8, True, f"{loaded:,.0f} against {alone:,.0f}")
    yield from _under_a_quota(matches)


def _play(bot: str, other: str, rounds: int, **keys: Any) -> list[Record]:
    bots = {"bot": bot, "other": other}
    return list(arena.run_tournament(games=["ambush"], bots=bots, rounds=rounds, **keys).records())


def _charge_beside(way: str, rounds: int) -> tuple[float, int]:
    records = _play(_SOUND, f"{_UNFAIR} {way}", rounds, time="0.1s/move")
    charges = [
        charge
        for record in records
        for (seat, _), charge in zip(record.actions, record.times_ms, strict=True)
        if record.bots[seat] == "bot"
    ]
    return statistics.mean(charges), _time_losses(records)


def _speed(matches: int) -> Figure:
    """With no clock no bot is watched or paused, so this also counts the cost of the clock."""

    def rate(control: str) -> float:
        stored: list[tuple[float, int]] = []

        def on_event(event: Event) -> None:
            if isinstance(event, Progress) and event.done:
                stored.append((time.monotonic(), event.done))

        _play("random", "random", matches, time=control, on_event=on_event)
        return (stored[-1][1] - stored[0][1]) / (stored[-1][0] - stored[0][0])

    pairs = [(rate("10s+0.1s"), rate("none")) for _ in range(5)]
    timed, untimed = map(statistics.median, zip(*pairs, strict=True))
    name = "matches a second of bots that behave, under a clock ÷ with none"
    return Figure(name, timed / untimed, 0.95, True, f"{timed:.0f} against {untimed:.0f}")


def _positions(rounds: int) -> float:
    records = _play(f"{_UNFAIR} search", "random", rounds, clock="cpu", time="0.1s/move", seed=1)
    return statistics.median(_noted(records))


def _under_a_quota(matches: int) -> Iterator[Figure]:
    line = f"run --game ambush --time 0.1s/move --rounds {matches // 2} --bot random --bot"
    with quota_of(0.5) as inside, tempfile.TemporaryDirectory() as folder:
        if not inside:
            return
        command = [*inside, *words(line, _SOUND)]
        said = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
        records = list(arena.open_results(Path(folder, "results")).records())
    name = f"time losses in {len(records)} matches under a quota of half a core"
    detail = f"{said.stderr.count('is void')} voided and replayed"
    yield Figure(name, _time_losses(records), 0, False, detail)


def _noted(records: list[Record]) -> list[float]:
    return [note.value or 0 for record in records for note in record.notes]


def _time_losses(records: list[Record]) -> int:
    return sum(forfeit.reason == "timeout" for record in records for forfeit in record.forfeits)
