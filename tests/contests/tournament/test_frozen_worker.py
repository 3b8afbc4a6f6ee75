"""A worker that freezes in the middle of a message is lost, and doesn't hang the runner."""

import psutil
import pytest

from arena.execution.runner import process
from arena.execution.worker.messages import Benched, Setup
from arena.model.settings import Settings

SETTINGS = Settings(games=("ambush",), entrants=())


@pytest.fixture
def frozen(monkeypatch, tmp_path):
    """A worker's line, and its own end of the socket that it reports on."""
    monkeypatch.setattr(process, "_FROZEN_SECONDS", 1)
    ends, pair = [], process._pair

    def keeping_a_copy():
        ours, theirs = pair()
        ends.append(theirs.dup())
        return ours, theirs

    monkeypatch.setattr(process, "_pair", keeping_a_copy)
    line = process.WorkerProcess(Setup(settings=SETTINGS, seed=1, logs=tmp_path))
    psutil.Process(line._process.pid).suspend()
    with ends[0], ends[1]:
        yield line, ends[0]
    line.close(patience=0)


def test_half_a_report(frozen):
    line, its_end = frozen
    its_end.sendall((1000).to_bytes(4) + b"no more")
    assert line.receive() is None


def test_orders_that_it_never_reads(frozen):
    line, its_end = frozen
    its_end.close()
    line.send([Benched("bot", "ambush", "x" * 10_000_000)])
    assert line._process.wait(60) == -9
    assert line.receive() is None
