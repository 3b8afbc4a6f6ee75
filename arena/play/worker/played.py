"""A finished match as the runner gets it: its record, with what the bots' processes add."""

from dataclasses import replace
from typing import Literal

from arena.model.results import Played
from arena.play.host.diagnosis import Diagnosis
from arena.play.host.pool import RunningBot
from arena.play.worker.messages import Job
from referee.net.table import Table


def played(
    job: Job,
    table: Table,
    bots: dict[int, RunningBot],
    diagnoses: dict[int, Diagnosis],
    versions: tuple[str, ...],
    clock: Literal["wall", "cpu"],
) -> Played:
    record = table.match.record(job.fixture.id, job.fixture.bots)
    if clock != "wall":
        record = replace(record, clock=clock)
    if diagnoses or not table.was_playable:
        # When no seat could play, each one's reason is worth keeping.
        forfeits = (
            record.forfeits if table.was_playable else [f for _, f in sorted(table.dropped.items())]
        )
        explained = (diagnoses[f.seat].forfeit if f.seat in diagnoses else f for f in forfeits)
        record = replace(record, forfeits=tuple(explained))
    output = {seat: diagnosis.output for seat, diagnosis in diagnoses.items() if diagnosis.output}
    logs = {
        seat: log
        for seat, bot in bots.items()
        if bot.logs and (log := bot.logs.close(table.seats[seat], failed=seat in diagnoses))
    }
    rated = job.rated and table.was_playable
    return Played(job.fixture, job.position, record, rated, output, versions, logs)
