"""A built-in's version must change when its play does, and only then."""

import hashlib
from itertools import islice
from random import Random

import pytest

from arena.bots.prepare import version_of
from arena.bots.source.version import BUILTIN_REVISIONS
from arena.config import entrant_from_spec
from arenabot.builtin import builtin
from tests.arenabot.builtin.table import Chair, view_of

# By bot, a hash of its choices at each revision. Append to a list, and never edit it.
CHOICES = {"random": ["2f39a84e2178"], "greedy": ["ed0892948ace"], "search": ["f7b5d5636b11"]}
POSITIONS = {"random": 10, "greedy": 40, "search": 10}
GAMES = ("ambush", "infiltrate", "capture-the-flag", "martian-stratego", "pyramid-ball")


def positions(game):
    """One in five, from a series of random matches."""
    random = Random(1)
    while True:
        state = game.start()
        while seats := game.to_act(state):
            if random.random() < 0.2:
                yield state, seats[-1]
            state = game.play(state, *(game.random_action(state, s, random) for s in seats))


def choices(name):
    actions = []
    for game in GAMES:
        view = view_of(game, {})
        for state, seat in islice(positions(view.game), POSITIONS[name]):
            actions.append(Chair(builtin(name), view, seat).act(state))
    return hashlib.sha256(repr(actions).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    "name", ["random", "greedy", pytest.param("search", marks=pytest.mark.slow)]
)
def test_a_change_of_play_has_a_new_revision(name):
    assert choices(name) == CHOICES[name][BUILTIN_REVISIONS[name]], (
        f"{name} plays differently: add one to its BUILTIN_REVISIONS, and its hash to CHOICES"
    )


def test_only_a_new_revision_changes_the_version_that_stored_matches_have(monkeypatch):
    monkeypatch.setitem(BUILTIN_REVISIONS, "random", 0)
    assert version_of(entrant_from_spec("random")) == "e21f300b43649ce3"
    monkeypatch.setitem(BUILTIN_REVISIONS, "random", 1)
    assert version_of(entrant_from_spec("random")) != "e21f300b43649ce3"
