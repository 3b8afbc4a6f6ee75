"""The loop, with real workers and a source that changes its mind."""

from dataclasses import replace

import pytest

from arena.config.commands import builtin_entrant
from arena.contests.folder import runner_for
from arena.contests.listed import Listed
from arena.contests.loop import Source, play_fixtures
from arena.model.events import Progress, Stop
from arena.model.fixture import Fixture
from arena.model.settings import Settings
from arena.play.worker.messages import Job
from arena.results.store import StoreWriter


def bot(name, builtin="random"):
    return replace(builtin_entrant(builtin), name=name)


def job(round, *bots):
    return Job(Fixture("ambush", bots, round))


class Growing(Source):
    """Starts with nobody. Then a newcomer joins, and then an entrant is replaced."""

    def __init__(self):
        self.matches = []
        self._steps = [
            ((), []),
            ((bot("a"), bot("b")), [job(1, "a", "b")]),
            ((bot("a"), bot("b"), bot("c")), [job(1, "c", "a")]),
            ((bot("a", "nonesuch"), bot("c")), [job(2, "a", "c")]),
        ]

    def next_jobs(self, wanted, unfinished):
        if unfinished:
            return []
        if not self._steps:
            # On a cluster, the old version plays until the new one is built there.
            self.is_over = bool(self.matches[-1].record.forfeits)
            return [] if self.is_over else [job(len(self.matches), "a", "c")]
        assert wanted > 0
        self.entrants, jobs = self._steps.pop(0)
        return jobs

    def stored(self, matches):
        self.matches += matches
        return Progress("", len(self.matches), None)


def play(source, folder, on_event=lambda event: None, stop=None, **settings):
    """Returns the stored matches."""
    settings = Settings(games=("ambush",), entrants=(), workers=1, time=None, **settings)
    with StoreWriter.open(folder) as store:
        runner = runner_for(settings, 1, folder, on_event)
        play_fixtures(source, store, on_event, runner, stop or Stop())
        return list(store.matches(order="oldest"))


def check_growing(folder, **settings):
    source = Growing()
    stored = play(source, folder, **settings)
    assert [match.id for match in stored] == [played.fixture.id for played in source.matches]
    assert len(stored) == 3 or "scheduler" in settings
    assert [(match.bots, match.reasons) for match in (*stored[:2], stored[-1])] == [
        (("a", "b"), (None, None)),
        (("c", "a"), (None, None)),
        (("a", "c"), ("crash", None)),
    ]


def test_a_source_adds_and_replaces_entrants_while_it_runs(tmp_path):
    check_growing(tmp_path)


@pytest.fixture
def endless():
    source = Listed([job(round, "a", "b") for round in range(1, 4000)])
    source.entrants = bot("a"), bot("b")
    return source


def test_stopping_keeps_all_that_was_finished(endless, tmp_path):
    stop = Stop()

    def on_event(event):
        stop.soon |= bool(endless.played)

    stored = play(endless, tmp_path, on_event, stop)
    assert 0 < len(stored) == len(endless.played) < 3999


def test_an_error_in_a_listener_loses_nothing(endless, tmp_path):
    def on_event(event):
        if event.done:
            raise KeyError

    with pytest.raises(KeyError):
        play(endless, tmp_path, on_event)
    with StoreWriter.open(tmp_path) as store:
        assert len(list(store.matches())) == len(endless.played) > 0
