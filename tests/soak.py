"""Kills the runner, its workers and its bots at random, and checks that nothing is lost.

python -m tests.soak --kills 100 --seed 1
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from arena.contests.live import read_live
from arena.contests.status import status_of
from arena.results.store import Store
from arena.results.store.folder import LIVE
from tests.harness import Run, arena, games_played, records, stored, wait_for

LINE = (
    "run --game ambush --game pyramid-ball --game capture-the-flag-3p --seed 1 --time 60s+1s"
    " --bot a=random --bot b=random --bot c=random --workers 2 --parallel 2"
)
MATCHES_A_ROUND = 18
COMMANDS = {"worker": "arena.play.worker", "bot": "arenabot.builtin"}


def disturb(folder, victims, kills, chance):
    """Play on, adding rounds whenever it finishes, until `kills` processes have been killed."""
    killed, in_play, rounds = Counter(), 0, 30
    while killed.total() < kills:
        with Run(f"{LINE} --rounds {rounds}", cwd=folder) as run:
            while killed.total() < kills and run.process.poll() is None:
                # On a slow machine, sleeping alone would land every kill in start-up.
                is_playing = chance.random() < 0.85 and wait_for_a_match(run, folder / "results")
                time.sleep(chance.uniform(0, 0.5))
                victim = chance.choice(victims)
                hit = kill(run, victim, chance)
                killed[victim] += hit
                in_play += hit and is_playing
            if killed.total() == kills:
                run.process.kill()
            status = run.wait()
            # 1: the same match lost its worker three times, and is left for the next run.
            assert status in (0, 1, -9) and "Traceback" not in run.stderr, run.stderr
            wait_for(lambda run=run: not run.processes(), seconds=15)
        rounds += 30 * (status == 0)
    print(f"{in_play} of {kills} kills came while matches were being stored.")
    assert in_play >= kills / 2
    arena(f"{LINE} --rounds {rounds}", cwd=folder)
    times_stored = Counter(match.id for match in stored(folder / "results"))
    assert Counter(times_stored.values()) == {1: rounds * MATCHES_A_ROUND}
    return killed, rounds


def wait_for_a_match(run, out):
    """Whether this run has stored a match since now, and is still going."""
    began, counts = time.time(), set()

    def has_stored():
        with suppress(OSError):  # a killed run leaves its last live view behind
            if (out / LIVE).stat().st_mtime > began and read_live(out):
                with Store.open(out) as store:
                    counts.add(status_of(store).played)
        return len(counts) > 1 or run.process.poll() is not None

    wait_for(has_stored)
    return run.process.poll() is None


def kill(run, victim, chance):
    run.processes()
    if victim == "runner" and run.process.poll() is None:
        run.process.kill()
        run.wait()
        return 1
    if victim in COMMANDS and (found := run.running(COMMANDS[victim])):
        with suppress(psutil.NoSuchProcess):
            chance.choice(sorted(found, key=lambda process: process.pid)).kill()
            return 1
    return 0


def soak(folder, kills, seed):
    chance = random.Random(seed)
    calm, hosts, everyone = (folder / name for name in ("calm", "hosts", "everyone"))
    for each in (calm, hosts, everyone):
        each.mkdir()

    killed, rounds = disturb(hosts, ["runner", "worker", "worker"], kills, chance)
    arena(f"{LINE} --rounds {rounds} --parallel 32", cwd=calm)
    assert games_played(hosts / "results") == games_played(calm / "results")
    csv = Path("results", "leaderboard.csv")
    assert (hosts / csv).read_bytes() == (calm / csv).read_bytes()
    print(f"Killed {dict(killed)}: {rounds * MATCHES_A_ROUND} matches, as if undisturbed.")

    killed, rounds = disturb(everyone, ["runner", "worker", "bot", "bot"], kills, chance)
    reasons = Counter(f["reason"] for r in records(everyone / "results") for f in r["forfeits"])
    assert set(reasons) <= {"crash", "benched"}, reasons
    print(f"Killed {dict(killed)}: {rounds * MATCHES_A_ROUND} matches, each stored once.")
    print(f"Forfeits: {dict(reasons)}. No process was left.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Kill the arena's processes at random.")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        soak(Path(scratch), arguments.kills, arguments.seed)
