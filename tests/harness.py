"""Runs the real `arena` command as a user would, and reads what it stored."""

import csv
import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

from arena.model.errors import InputError
from arena.results.store import ORGANISER, Store
from support.commands import ARENA, Run, arena, wait_for, words

__all__ = ["ARENA", "Run", "arena", "wait_for", "words"]

ROOT = Path(__file__).parent.parent
BROKEN = ROOT / "tests" / "broken_bots"


@contextmanager
def ended_afterwards(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def records(out):
    """The records that count, in schedule order."""
    try:
        with Store.open(out, ORGANISER) as store:
            return [json.loads(line) for line in store.exported()]
    except InputError:
        return []


def games_played(out):
    """The records without their times, which no two runs share, and the bots' versions."""
    return [
        record | {"times_ms": None, "played_at": None, "versions": None} for record in records(out)
    ]


def stored(out):
    with Store.open(out, ORGANISER) as store:
        return list(store.matches())


def leaderboard(out):
    with (out / "leaderboard.csv").open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def forfeits_of(bot, out):
    """The forfeit that the bot made in each of its matches, or None."""
    found = []
    for record in records(out):
        if bot in record["bots"]:
            own = [f for f in record["forfeits"] if record["bots"][f["seat"]] == bot]
            found.append(own[0] if own else None)
    return found


def reasons_of(bot, out):
    return [forfeit and forfeit["reason"] for forfeit in forfeits_of(bot, out)]
