"""The channel to a real worker, which is lost if it freezes, and never hangs the runner."""

import signal
import time
from dataclasses import replace
from multiprocessing.connection import wait

import psutil
import pytest

from arena.config.commands import builtin_entrant
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.model.settings import Conditions
from arena.play import channel
from arena.play.worker.messages import Benched, Entrants, Job, Setup, Status


def setup_in(folder):
    return Setup(conditions=Conditions(seed=1), games=("ambush",), logs=folder)


def next_report(worker, kind):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        wait([worker.fileno()], 1)
        for report in worker.receive():
            if isinstance(report, kind):
                return report
    raise AssertionError(f"no {kind.__name__} came")


def test_a_job_waits_for_its_entrants_and_a_hang_up_ends_every_process(tmp_path):
    worker = channel.WorkerProcess(setup_in(tmp_path))
    try:
        job = Job(Fixture("ambush", ("a", "b"), round=1), position=7)
        worker.send([job])
        assert next_report(worker, Status).running == []
        bots = [replace(builtin_entrant("random"), name=name, version=name * 2) for name in "ab"]
        worker.send([Entrants(tuple(bots))])
        played = next_report(worker, Played)
        assert (played.fixture, played.position, played.versions) == (job.fixture, 7, ("aa", "bb"))
        processes = psutil.Process(worker._process.pid).children(recursive=True)
    finally:
        worker.close(patience=30)
    assert len(processes) >= 2
    assert psutil.wait_procs(processes, timeout=30)[1] == []


@pytest.fixture
def frozen(monkeypatch, tmp_path):
    """A worker, and its own end of the socket that it reports on."""
    monkeypatch.setattr(channel, "_FROZEN_SECONDS", 1)
    ends, pair = [], channel._pair

    def keeping_a_copy():
        ours, theirs = pair()
        ends.append(theirs.dup())
        return ours, theirs

    monkeypatch.setattr(channel, "_pair", keeping_a_copy)
    worker = channel.WorkerProcess(setup_in(tmp_path))
    psutil.Process(worker._process.pid).suspend()
    with ends[0], ends[1]:
        yield worker, ends[0]
    worker.close(patience=0)


def test_half_a_report(frozen):
    worker, its_end = frozen
    its_end.sendall((1000).to_bytes(4) + b"no more")
    assert worker.receive() is None


def test_orders_that_it_never_reads(frozen):
    worker, its_end = frozen
    its_end.close()
    worker.send([Benched(("bot", "", "ambush"), "x" * 10_000_000)])
    assert worker._process.wait(60) == -9
    assert worker.receive() is None


@pytest.mark.slow
def test_a_worker_that_is_stuck_does_not_outlive_its_runner(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import atexit, time; atexit.register(time.sleep, 999)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    worker = channel.WorkerProcess(setup_in(tmp_path))
    try:
        next_report(worker, Status)
        worker.hang_up()
        assert worker._process.wait(60) == -signal.SIGALRM
    finally:
        worker.close(patience=0)
