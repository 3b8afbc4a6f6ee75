"""How long a run will take, going by the dry run's matches."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean

from arena.model.results import Played
from arena.play.backlog import WINDOW
from arena.play.host.pool import MOST_PROCESSES

_REFEREE_SECONDS = 0.0003
"""What an action costs beside the time that its bot is charged."""
_STARTS_FOR_A_WORKER = 3
"""Starting a worker, and ending it, takes as long as starting this many bots."""


def seconds_to_play(
    matches: Mapping[str, int],
    trials: Sequence[Played],
    trial_seconds: float,
    workers: int,
    is_in_stages: bool,
) -> float:
    """`matches` are by game. In a trial, only one seat thinks; in the run, they all do."""
    playing = 0.0
    for game, count in matches.items():
        if records := [one.record for one in trials if one.record.game == game]:
            thinking = fmean(sum(one.times_ms) / 1000 * len(one.bots) for one in records)
            playing += count * (
                thinking + fmean(len(r.actions) for r in records) * _REFEREE_SECONDS
            )

    bots, total = len({bot for one in trials for bot in one.record.bots}), sum(matches.values())
    thought = sum(sum(one.record.times_ms) for one in trials) / 1000
    spare = workers * (_STARTS_FOR_A_WORKER + 1)
    one_start = max(0, trial_seconds * min(workers, len(trials)) - thought) / (bots + spare)
    # A worker keeps only so many bots running, and the others take turns.
    starts = bots * workers
    if bots > MOST_PROCESSES:
        in_turns = bots + bots**2 // (2 * MOST_PROCESSES) * math.ceil(total / WINDOW)
        starts = total if is_in_stages else min(total, in_turns)
    return (playing + (starts + spare) * one_start) / min(workers, total)
