"""Kills a ladder at random while entrants upload, and checks that nothing is lost.

python -m tests.ladder.soak --kills 50 --seed 1
"""

import argparse
import random
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import httpx

from arena.results.store import ORGANISER, Store
from support.ladder.stage import Ladder, invite, running, shell_bot, write_rules
from tests.harness import leaderboard, wait_for

# Each kind of upload, with the verdict that it must get however often its check is cut short.
KINDS = [
    ("accepted", shell_bot),
    ("accepted", lambda says: shell_bot(says, build="sleep 0.5")),
    ("refused", lambda says: shell_bot(says, build="exit 1")),
    ("refused", lambda says: shell_bot(says, before="exit 1;")),
    ("refused", lambda says: says.encode()),
]


def send_some(ladder, uploads, acknowledged):
    with suppress(httpx.TransportError):
        for key, verdict, data, pause in uploads:
            time.sleep(pause)
            sent = ladder.send(key, data)
            acknowledged.append((key, sent, verdict))


def kill_once(folder, keys, turn, chance, acknowledged, seen):
    """One life of the ladder. Most end among uploads, checks and matches; some in starting up."""
    uploads = []
    for name in turn:
        verdict, make = chance.choice(KINDS)
        data = make(str(chance.random()))
        uploads.append((keys[name], verdict, data, chance.uniform(0, 0.6)))
    in_start_up, life = chance.random() < 0.1, chance.uniform(0, 4)
    with Ladder(folder) as ladder:
        sender = threading.Thread(target=send_some, args=(ladder, uploads, acknowledged))
        if not in_start_up:
            ladder.wait_until_up()
            sender.start()
        time.sleep(life / 4 if in_start_up else life)
        if not in_start_up:
            seen.update((match.row, match.id) for match in ladder.matches())
        ladder.processes()
        ladder.process.kill()
        assert ladder.wait() == -9 and "Traceback" not in ladder.stderr, ladder.stderr
        wait_for(lambda: not ladder.processes(), seconds=15)
        if not in_start_up:
            sender.join()


def judged_uploads(ladder, key):
    """Also any that the ladder kept, though it was killed before it could say so."""
    while True:
        uploads = ladder.get("api/submissions", key).json()
        if all(upload["state"] in ("accepted", "refused") for upload in uploads):
            return uploads
        time.sleep(0.1)


def soak(folder, kills, entrants, seed):
    chance = random.Random(seed)
    write_rules(folder, 'time = "60s+1s"', "uploads_per_hour = 1000")
    names = [f"entrant{number}" for number in range(entrants)]
    keys = {name: row["key"] for name, row in invite(folder, *names).items()}
    acknowledged, seen = [], set()
    for kill in range(kills):
        turn = [names[(3 * kill + n) % entrants] for n in range(3)]
        kill_once(folder, keys, turn, chance, acknowledged, seen)

    with running(folder) as ladder:
        active = {}
        for key, sent, expected in acknowledged:
            verdict = ladder.verdict(key, sent)
            assert verdict["state"] == expected, verdict["report"]
        for name, key in keys.items():
            uploads = judged_uploads(ladder, key)
            if accepted := [upload for upload in uploads if upload["state"] == "accepted"]:
                active[name] = accepted[0]["version"]
                ladder.wait_for_matches(name)

    matches = ladder.matches()
    assert set(Counter(match.id for match in matches).values()) <= {1}
    assert seen <= {(match.row, match.id) for match in matches}
    assert not any(any(match.reasons) for match in matches), "a kill cost a bot a match"
    with Store.open(ladder.out, ORGANISER) as store:
        assert {e.name: e.version for e in store.entrants() if e.name in active} == active
    assert {row["bot"] for row in leaderboard(ladder.out)} == {*active, "greedy"}
    assert not list((ladder.out / "uploads").glob("*"))
    verdicts = dict(Counter(verdict for *_, verdict in acknowledged))
    print(
        f"Killed the ladder {kills} times. Every upload that got 202 has its verdict: {verdicts}."
    )
    print(f"{len(matches):,} matches, each stored once. No process was left.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Kill a ladder at random.")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--entrants", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        soak(Path(scratch), arguments.kills, arguments.entrants, arguments.seed)
