"""A Dask worker's side, without Dask."""

from contextlib import ExitStack
from itertools import count

import pytest

from arena.config import load_settings
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.model.settings import Conditions
from arena.play.cluster.cores import can_pin, claimed_core
from arena.play.cluster.referee import Referee
from arena.play.cores import usable_cores
from arena.play.worker.messages import Entrants, Job, Setup


def test_a_batch_that_is_run_twice_is_played_once(tmp_path):
    settings = load_settings(None, games=["ambush"], bots=["a=random", "b=random"], time="none")
    jobs = [Job(Fixture("ambush", ("a", "b"), round)) for round in (1, 2, 3)]
    setup = Setup(conditions=Conditions(seed=1), games=settings.games, logs=tmp_path)
    referee, played = Referee(setup, tmp_path), []
    try:
        for batch in count():
            orders = [Entrants(settings.entrants)] if batch == 0 else jobs[batch - 1 : batch]
            reply = referee.play(batch, orders)
            assert referee.play(batch, orders) == reply
            played += [report.fixture for report in reply.reports if isinstance(report, Played)]
            if not (reply.is_busy or orders):
                break
    finally:
        assert referee.close().is_over
    assert played == [job.fixture for job in jobs]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not can_pin(), reason="referees are not pinned here")
def test_no_core_is_claimed_twice():
    with ExitStack() as held:
        claims = [held.enter_context(claimed_core()) for _ in range(len(usable_cores()) + 1)]
    cores = [core for claim in claims for core in claim]
    assert len(cores) == len(set(cores))
    assert () in claims
