"""Machines come and go, and the result stays the same."""

import shlex
import signal

from tests.harness import BROKEN, Run, arena, games_played, records, stored, wait_for

# Thinks for as long as the file that its machine names exists.
PATIENT = """\
import os, time
from arenabot import Bot, run

class Patient(Bot):
    def act(self, turn):
        while os.path.exists(hold := os.environ.get("HOLD", "")):
            print("thinking")
            time.sleep(0.1)
        return turn.random.choice(turn.legal_actions)

run(Patient)
"""


def held(folder):
    """Sets the patient bot up to think. Returns the environment in which it does."""
    (folder / "patient.py").write_text(PATIENT)
    (folder / "hold").touch()
    return {"HOLD": str(folder / "hold")}


def is_thinking(folder):
    log = folder / "results" / "logs" / "patient.log"
    return log.exists() and "thinking" in log.read_text()


def test_a_killed_worker_changes_nothing_and_leaves_no_bot(dask, tmp_path):
    line = "run --game ambush --game infiltrate --bot patient.py --bot a=random --bot b=random"
    line += " --rounds 2 --seed 5 --time none"
    out, local = tmp_path / "results", tmp_path / "local"
    doomed = dask.worker(env=held(tmp_path))
    arena(f"{line} --out local --workers 1", cwd=tmp_path)
    with Run(line, "--scheduler", dask.address, cwd=tmp_path) as run:
        wait_for(lambda: is_thinking(tmp_path))
        survivor = dask.worker()
        wait_for(lambda: survivor.running("arena.play.worker") and records(out))
        assert doomed.running("patient.py")
        assert not run.running("arena.play.worker")
        for node in dask.scheduler, doomed, survivor:
            assert node.listeners() == {"127.0.0.1"}
        doomed.process.kill()
        assert run.wait() == 0, run.stderr
        wait_for(lambda: not (run.processes() or doomed.offspring() or survivor.offspring()), 10)
    assert "will be replayed" in run.stderr
    assert "Traceback" not in run.stderr
    assert (out / "leaderboard.csv").read_bytes() == (local / "leaderboard.csv").read_bytes()
    assert games_played(out) == games_played(local)
    assert len(stored(out)) == 24


def test_the_last_worker_and_a_referee_die_then_ctrl_c_sigkill_and_a_dead_scheduler(dask, tmp_path):
    """One after another, on one tournament, each while a bot is thinking."""
    short_lease = "import arena.play.cluster.referee as referee; referee.LEASE_SECONDS = 3"
    env = held(tmp_path)
    worker = dask.worker(env=env)
    line = f"run --game ambush --bot patient.py --bot {shlex.quote(str(BROKEN / 'forks.py'))}"
    line += f" --time none --scheduler {dask.address}"
    out, hold = tmp_path / "results", tmp_path / "hold"

    def wait_for_a_thought():
        (out / "logs" / "patient.log").unlink(missing_ok=True)
        wait_for(lambda: is_thinking(tmp_path))

    with Run(line, cwd=tmp_path) as run:
        wait_for_a_thought()
        worker.process.kill()
        wait_for(lambda: "has no workers; waiting up to 10 min" in run.stderr)
        worker = dask.worker("--preload", short_lease, env=env)
        wait_for(lambda: worker.running("patient.py"))
        (referee,) = worker.running("arena.play.worker")
        referee.kill()
        wait_for(lambda: run.stderr.count("will be replayed") == 2)
        wait_for_a_thought()
        run.process.send_signal(signal.SIGINT)
        wait_for(lambda: "Ctrl-C again" in run.stderr)
        for _ in range(3):  # a task each, by when the order has arrived
            wait_for_a_thought()
        hold.unlink()
        assert run.wait() == 130
    assert [record["forfeits"] for record in records(out)] == [[]]
    wait_for(lambda: not worker.offspring(), 10)

    hold.touch()
    with Run(line, cwd=tmp_path) as run:
        wait_for_a_thought()
        assert worker.running("617")  # the child that a bot left behind
        run.process.kill()
        wait_for(lambda: not worker.offspring(), 20)

    with Run(line, cwd=tmp_path) as run:
        wait_for_a_thought()
        dask.scheduler.process.kill()
        assert run.wait() == 1
        wait_for(lambda: not worker.offspring(), 20)
    assert "lost the Dask scheduler" in run.stderr
    assert "Traceback" not in run.stderr
    assert len(stored(out)) == 1
