"""What is said of a contest is true after every ruling. The contests are really played."""

import json
from functools import partial

import pytest

import arena
from arena.contests import rulings
from arena.contests.live import Live, read_live, write_live
from arena.contests.status import status_of
from arena.results.leaderboard import leaderboard_of
from arena.results.store import ORGANISER, Store, StoreWriter
from arena.results.store.folder import LEADERBOARD, LIVE, locked
from arenabot import Bot
from tests import harness


class Ranked(Bot):
    """It resigns after so many turns, so the more patient of two wins."""

    def __init__(self, patience):
        self.patience = patience

    def act(self, turn):
        if len(turn.history) // 2 >= self.patience:
            return "forfeit"
        return turn.random.choice(turn.legal_actions)


def play(out, bots="abcd", **keys):
    keys = {"games": ["ambush"], "rounds": 1, "seed": 1, "time": "none"} | keys
    field = {name: partial(Ranked, 4 - "abcd".index(name)) for name in bots}
    return arena.run_tournament(bots=field, out=out, **keys)


def text(out):
    with Store.open(out) as store:
        return status_of(store, leaderboard_of(store)).text


def void(out, **filters):
    with Store.open(out, ORGANISER) as store:
        match = next(store.matches(set_aside=False, **filters))
    rulings.void(out, [match.id], "a test")
    return match


def test_a_void_match_is_owed_until_one_of_its_bots_is_withdrawn(tmp_path):
    assert play(tmp_path).summary.status.text == "Tournament finished: 12 matches. a won."
    void(tmp_path, bot="d")
    assert text(tmp_path) == (
        "Tournament stopped: 11 of 12 matches. The next run plays the rest. 1 more set aside."
    )
    rulings.withdraw(tmp_path, "d", "a test")
    rulings.freeze(tmp_path)
    said = "Tournament finished: 6 matches. a won. 6 more set aside. Entry is frozen."
    assert text(tmp_path) == said
    assert said in harness.arena("leaderboard", tmp_path).stderr
    status = json.loads(harness.arena("leaderboard --format json", tmp_path).stdout)["status"]
    assert (status["state"], status["played"], status["winners"]) == ("finished", 6, ["a"])


@pytest.mark.parametrize("pairing", ["round-robin", "gauntlet", "swiss", "knockout", "adaptive"])
def test_what_is_said_to_be_missing_is_what_the_next_run_plays(tmp_path, pairing):
    def status():
        with Store.open(tmp_path) as store:
            return status_of(store)

    play(tmp_path, pairing=pairing, rounds=2)
    rulings.withdraw(tmp_path, "b", "a test")
    for rule in (lambda: void(tmp_path), lambda: rulings.restore(tmp_path, ["b"])):
        play(tmp_path, pairing=pairing, rounds=2)
        assert (status().state, status().missing) == ("finished", 0)
        rule()
        before = status()
        played = play(tmp_path, pairing=pairing, rounds=2).summary.played
        assert (before.state == "stopped") == (played > 0)
        assert played <= before.missing if before.may_end_sooner else played == before.missing


def test_a_void_match_against_a_baseline_is_owed_although_the_final_is_over(tmp_path):
    play(tmp_path, "abc", pairing="knockout", baselines=["c"])
    void(tmp_path, bot="c")
    assert text(tmp_path).startswith("Tournament stopped: 5 of 6 matches.")


def test_rounds_games_and_bots_that_are_no_longer_asked_for_hide_nothing_and_owe_nothing(tmp_path):
    play(tmp_path, "abc", games=["ambush", "infiltrate"], rounds=2)
    assert play(tmp_path, "abd").summary.status.state == "finished"
    void(tmp_path, game="ambush", bot="a", opponent="b")
    assert text(tmp_path).startswith("Tournament stopped: 27 of 28 matches.")


def test_without_its_champion_a_knockout_has_an_open_final_or_a_walkover(tmp_path):
    play(tmp_path, pairing="knockout")
    rulings.withdraw(tmp_path, "a", "a test")
    assert text(tmp_path).startswith("Tournament stopped: 2 of at most 16 matches.")
    play(tmp_path, pairing="knockout")
    assert text(tmp_path).startswith("Tournament finished: 4 matches. b won.")
    for bot in "bc":
        rulings.withdraw(tmp_path, bot, "a test")
    assert text(tmp_path).startswith("Tournament finished: 0 matches. d won.")


@pytest.mark.parametrize(("pairing", "bots"), [("round-robin", "ab"), ("gauntlet", "abc")])
def test_a_tournament_that_cant_go_on_has_no_winner(tmp_path, pairing, bots):
    play(tmp_path, bots, pairing=pairing)
    rulings.withdraw(tmp_path, "a", "a test")
    assert text(tmp_path).startswith("Tournament stopped: 0 matches. It can't go on")


def test_a_duel_is_finished_only_while_its_test_has_ended(tmp_path):
    verdict = arena.run_duel("ambush", "greedy", "random", elo1=200, seed=1, out=tmp_path)
    finished = f"Duel finished: {verdict.matches} matches. greedy won."
    assert text(tmp_path) == finished
    match = void(tmp_path)
    assert text(tmp_path).startswith("Duel stopped: 0 matches. The next run resumes it.")
    rulings.restore(tmp_path, [match.id])
    assert text(tmp_path) == finished
    rulings.withdraw(tmp_path, "random", "a test")
    assert "One of its bots was withdrawn, so it can't go on." in text(tmp_path)


def test_the_next_run_does_not_take_over_a_killed_runs_live_matches(tmp_path):
    play(tmp_path, "ab")
    with StoreWriter.open(tmp_path) as store:
        store.save_run("running", 2, 4)
    write_live(tmp_path, Live([], ["remote"]))
    assert read_live(tmp_path) is None
    with locked(tmp_path):
        assert read_live(tmp_path) is None
        write_live(tmp_path, Live([], ["b"]))
        assert text(tmp_path) == "Tournament running: 2 of 4 matches. Waiting for b to connect."
    assert not (tmp_path / LIVE).exists()


def test_the_csv_is_right_or_absent_while_a_run_goes_on_and_back_when_it_fails(tmp_path):
    def fail(event):
        if getattr(event, "done", 0) > 2:
            assert not (tmp_path / LEADERBOARD).exists()
            raise ZeroDivisionError

    play(tmp_path, "ab")
    with pytest.raises(ZeroDivisionError):
        play(tmp_path, "abc", on_event=fail)
    assert ",c," in (tmp_path / LEADERBOARD).read_text()
