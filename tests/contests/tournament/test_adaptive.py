"""Adaptive pairing and anchors, with real bots."""

from collections import Counter

import pytest

import arena
from arena.model.events import Note, Progress
from arena.results.store import Store
from arenabot.builtin import builtin
from tests.harness import Run, games_played, leaderboard, records, wait_for
from tests.harness import arena as command

Random, Greedy = builtin("random"), builtin("greedy")
EQUALS = dict.fromkeys("abc", Random)


def test_a_budget_is_shared_among_games_and_a_late_entrant_catches_up(tmp_path):
    terms = {"games": ["ambush", "capture-the-flag-3p"], "pairing": "adaptive", "seed": 1}
    first = arena.run_tournament(bots=EQUALS, matches=29, anchor="b", out=tmp_path, **terms)
    assert Counter(r.game for r in first.records()) == {"ambush": 14, "capture-the-flag-3p": 12}
    assert [(row.mu, row.sigma) for row in first.standings() if row.bot == "b"] == [(25, 0)] * 3

    later = arena.run_tournament(bots=EQUALS | {"late": Random}, matches=48, out=tmp_path, **terms)
    assert (later.summary.reused, later.summary.played) == (26, 22)
    assert all(row.matches >= 6 for row in later.standings() if row.bot == "late")


def test_it_says_how_settled_the_order_is_and_stops_when_it_is(tmp_path):
    events = []
    results = arena.run_tournament(
        games=["ambush"],
        bots={"weak": Random, "strong": Greedy},
        pairing="adaptive",
        matches=1000,
        seed=1,
        out=tmp_path,
        on_event=events.append,
    )
    played = results.summary.played
    progress = [event for event in events if isinstance(event, Progress)]
    assert played < 100
    assert "go by mu, not by points" in results.leaderboard.blocks[-1].notes[-1]
    assert any("of at most 1,000 matches" in e.text and "% settled" in e.text for e in progress)
    with Store.open(tmp_path) as store:
        assert store.run()[:3] == ("finished", played, played)
    assert Note(f"The order is settled, with {1000 - played} matches to spare.") in events


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"matches": 10}, "--matches: is for adaptive pairing"),
        ({"pairing": "adaptive", "matches": 1}, "one meeting takes 2 matches"),
        ({"anchor": "z"}, "the anchor 'z' is not a bot here"),
    ],
)
def test_mistakes_are_refused_before_any_match(keys, message):
    with pytest.raises(arena.ArenaError, match=message):
        arena.run_tournament(games=["ambush"], bots=EQUALS, **keys)


@pytest.mark.slow
def test_a_killed_run_on_two_workers_ends_as_a_whole_one_on_one_does(tmp_path):
    bots = "--bot a=random --bot b=random --bot c=random --bot greedy"
    line = f"run --game ambush {bots} --pairing adaptive --matches 120 --seed 1 --time none"
    command(line, "--workers", 1, "--out", tmp_path / "whole")
    out = tmp_path / "killed"
    with Run(line, "--workers", 2, "--out", out, cwd=tmp_path) as run:
        wait_for(lambda: len(records(out)) >= 10)
        run.process.kill()
        run.wait()
    assert len(records(out)) < 120
    command(line, "--workers", 2, "--out", out)
    assert games_played(out) == games_played(tmp_path / "whole")
    assert leaderboard(out) == leaderboard(tmp_path / "whole")
