"""Schedulers and workers that can't be used are named, and cost no bot a match."""

import os
import shutil
import socket
import sys

import pytest

from arena.config import load_settings
from arena.contests.listed import play_listed
from arena.model.errors import InputError, WorkError
from arena.model.fixture import Fixture
from arena.play.cluster import cluster, connection
from arena.play.cluster.bundles import BundleCache
from arena.play.cluster.code_hash import game_hash
from arena.play.cluster.tasks import examine
from arena.play.worker.messages import Job
from referee.registry import UnknownGame
from tests.course.test_submissions import GOOD, needs_sandbox, submit
from tests.harness import ROOT, Run, records, wait_for


def ahead(folder):
    paths = [str(folder), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {"PYTHONPATH": os.pathsep.join(paths)}


def play(address, warn=print, matches=1):
    settings = load_settings(
        None, games=["ambush"], bots=["a=random", "b=random"], scheduler=address
    )
    jobs = [Job(Fixture("ambush", ("a", "b"), round=1))] * matches
    return play_listed(jobs, settings, 1, lambda event: warn(event.text))


@pytest.fixture
def nobody():
    """An address that is ours, at which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{reserved.getsockname()[1]}"


@needs_sandbox
def test_unfit_workers_are_left_out_and_a_fit_one_plays(dask, tmp_path):
    (tmp_path / "tournament.toml").write_text('games = ["ambush"]\nsubmissions = "inbox"\n')
    for name in "alice", "bob":
        submit(tmp_path, name)
    shutil.copytree(ROOT / "referee", tmp_path / "newer" / "referee")
    (tmp_path / "newer" / "referee" / "new_rule.py").write_text("NEW = True\n")
    no_arena = "import sys; sys.modules['arena'] = None"
    unfit = {
        "bubblewrap (bwrap) is not installed": dask.worker(env={"PATH": str(tmp_path)}),
        "another version of the arena": dask.worker(env=ahead(tmp_path / "newer")),
        "pyramid-arena is not installed": dask.worker("--preload", no_arena),
    }
    wait_for(lambda: all("Registered to" in worker.log for worker in unfit.values()))
    with Run("run --scheduler", dask.address, cwd=tmp_path) as run:
        wait_for(lambda: "no workers that can play" in run.stderr)
        assert [why for why in unfit if why not in run.stderr] == []
        assert not records(tmp_path / "results")
        dask.worker()
        assert run.wait() == 0, run.stderr
    assert [record["forfeits"] for record in records(tmp_path / "results")] == [[]] * 4


def test_a_worker_must_have_the_same_games():
    with pytest.raises(UnknownGame, match="unknown game 'summit-2'"):
        examine({"summit-2": game_hash("ambush")}, needs_sandbox=False)
    with pytest.raises(WorkError, match="another version of the game ambush"):
        examine({"ambush": game_hash("infiltrate")}, needs_sandbox=False)


def test_no_workers(dask, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0)
    warnings = []
    with pytest.raises(WorkError, match=f"has no workers. Run `dask worker {dask.address}`"):
        play(dask.address, warnings.append)
    assert any("has no workers; waiting" in warning for warning in warnings)


def test_no_scheduler_matters_only_if_there_is_something_to_play(nobody, tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.3)
    assert play(nobody, matches=0) == []
    with pytest.raises(WorkError, match=f"can't reach a Dask scheduler at {nobody}"):
        play(nobody)


def test_tls_without_a_certificate(nobody, tmp_path):
    with pytest.raises(InputError, match="needs a certificate"):
        play(f"tls://{nobody}")


@pytest.mark.parametrize("address", ["127.0.0.1", "htp://127.0.0.1:1", "127.0.0.1:x", "tcp://"])
def test_a_malformed_address(address, tmp_path):
    with pytest.raises(InputError, match="must be like tcp://HOST:8786"):
        play(address)


def test_without_dask(nobody, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"pip install '.\[cluster\]'"):
        play(nobody)


def test_a_bare_package_is_refused_instead_of_forfeiting(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "__main__.py").write_text(GOOD)
    monkeypatch.chdir(tmp_path)
    settings = load_settings(None, games=["ambush"], bots=["python -m mine", "random"])
    with pytest.raises(InputError, match=r"Put mine in a folder with a bot\.toml"):
        BundleCache().enter(settings.entrants)
