"""What is played on a Dask worker with two threads, and what comes back."""

import os
import re
import subprocess

import pytest
from distributed import Client

from arena.bots.process.supervisor.output import LOG_BYTES
from arena.play.cluster.cores import can_pin
from arena.results.store import ORGANISER, Store
from tests.contests.test_loop import check_growing
from tests.contests.tournament.test_remote import invitation
from tests.course.test_submissions import GOOD, MANIFEST, needs_sandbox, submit
from tests.harness import ARENA, BROKEN, Run, arena, forfeits_of, reasons_of, records, wait_for
from tests.manual.pages import page
from tests.play.cluster.nodes import Dask

# In one write, so that two processes' lines can't be mingled.
TELLS = f"""\
import os
cores, mark = sorted(os.sched_getaffinity(0)), os.environ.get("TEST_NODE")
os.write(1, f"in {{os.getcwd()}} on {{cores}} given {{open('made').read()}} {{mark}}\\n".encode())
{GOOD}"""
BUILD = """build = ["python", "-c", "open('made', 'w').write('weights')"]\n"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Dask(tmp_path_factory.mktemp("dask")) as dask:
        dask.only_worker = dask.worker(threads=2)
        yield dask


def parcels_sent(cluster):
    with Client(cluster.address, set_as_default=False) as client:
        return client.run_on_scheduler(
            lambda dask_scheduler: [
                change.key
                for change in dask_scheduler.transition_log
                if change.key.startswith("bundle-") and change.finish == "memory"
            ]
        )


@needs_sandbox
@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="needs Linux")
def test_submissions_travel_once_are_sandboxed_and_are_reused_on_two_cores(cluster, tmp_path):
    (tmp_path / "tournament.toml").write_text('games = ["ambush"]\nsubmissions = "inbox"\n')
    for name in "alice", "bob":
        submit(tmp_path, name, TELLS, MANIFEST + BUILD)
    before = parcels_sent(cluster)
    done = arena("run --rounds 15 --scheduler", cluster.address, cwd=tmp_path)
    assert reasons_of("alice", tmp_path / "results") == [None] * 30
    log = (tmp_path / "results" / "logs" / "alice.log").read_text()
    starts = re.findall(r"in (\S+) on (.*) given (.*)", log)
    assert [(folder, given) for folder, _, given in starts] == [("/bot", "weights None")] * 2
    with Store.open(tmp_path / "results", ORGANISER) as store:
        by_match = "".join(part.text for m in store.matches() for part in store.log(m, "alice"))
    assert sorted(by_match.splitlines()) == sorted(log.splitlines())
    # Another test's referees may hold the cores.
    if can_pin() and "outnumber the cores" not in done.stderr:
        first, second = (cores for _, cores, _ in starts)
        assert first != second
        assert "," not in first + second

    arena("run --rounds 16 --scheduler", cluster.address, cwd=tmp_path)
    assert len(records(tmp_path / "results")) == 32
    assert len(parcels_sent(cluster)) == len(before) + 1


def test_benching_is_shared_and_logs_come_back_capped(cluster, tmp_path):
    out, bots = tmp_path / "results", [BROKEN / "exits_at_start.py", BROKEN / "noisy.py"]
    line = f"run --game ambush --scheduler {cluster.address} --bot random"
    done = arena(f"{line} --rounds 20 --bot", bots[0], cwd=tmp_path)
    assert done.stderr.count("exits_at_start is benched") == 1
    assert reasons_of("exits_at_start", out).count("benched") >= 30
    assert "no such model" in (out / "logs" / "exits_at_start.log").read_text()

    arena(f"{line} --rounds 1 --fresh --bot", bots[1], cwd=tmp_path)
    assert "the needle at the end" in forfeits_of("noisy", out)[0]["detail"]
    log = (out / "logs" / "noisy.log").read_bytes()
    assert len(log) <= LOG_BYTES
    assert b"the needle at the end" in log


def test_a_remote_entrant_is_played_here_and_the_others_there(cluster, tmp_path):
    line = "run --game ambush --bot me=remote --bot a=random --bot b.py --rounds 1"
    (tmp_path / "b.py").write_text(f"import os; print(os.getcwd())\n{GOOD}")
    out = tmp_path / "results"
    with Run(f"{line} --listen 127.0.0.1:0 --scheduler", cluster.address, cwd=tmp_path) as run:
        wait_for(lambda: len(records(out)) == 2)
        subprocess.run([*ARENA, "bot", "random"], env=invitation(run), check=True, timeout=60)
        assert run.wait() == 0
    assert [record["forfeits"] for record in records(out)] == [[]] * 6
    log = (out / "logs" / "b.log").read_text()
    assert str(tmp_path) in log
    assert str(cluster.only_worker.folder) in log


def test_a_dry_run_finds_what_does_not_travel(cluster, tmp_path):
    (tmp_path / "a.py").write_text(f"import sys; open(sys.argv[1])\n{GOOD}")
    (tmp_path / "b.py").write_text(f"open('weights.%s' % 'bin')\n{GOOD}")
    (tmp_path / "weights.bin").touch()
    line = "run --dry-run --game ambush --bot b.py --bot 'python a.py weights.bin' --scheduler"
    done = arena(line, cluster.address, cwd=tmp_path, status=1)
    assert "a: ok" in done.stdout
    assert "b: FAILED" in done.stdout


def test_the_manual_names_what_dask_sets_for_bots(dask, tmp_path):
    dask.worker("--nanny")  # as `dask worker` does by default: the nanny sets them
    names = ["PYTHONHASHSEED", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"]
    (tmp_path / "b.py").write_text(f"import os; [os.environ[name] for name in {names}]\n{GOOD}")
    line = "run --dry-run --game ambush --bot random --bot b.py --scheduler"
    assert "b: ok" in arena(line, dask.address, cwd=tmp_path).stdout
    assert [name for name in names if f"`{name}`" not in page("other-machines.md")] == []


def test_entrants_join_and_change_while_it_runs(dask, tmp_path):
    dask.worker()
    check_growing(tmp_path, scheduler=dask.address)
