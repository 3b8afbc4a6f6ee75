"""Bots as classes: the same matches as their processes play, and the same verdicts."""

import sys
import time
from functools import partial
from pathlib import Path

import pytest

import arena
from arenabot import Bot
from referee.registry import game_box, game_ids
from tests.api import witness
from tests.api.witness import Witness

FILE = Path(witness.__file__)


def untimed(results):
    return [
        vars(record) | {"times_ms": None, "versions": None, "played_at": None}
        for record in results.records()
    ]


@pytest.mark.parametrize("seats", [2, 3])
def test_classes_and_processes_give_the_same_records_in_every_game(seats):
    games = [game for game in game_ids() if game_box(game).rules.seats == seats]

    def played(*players):
        bots = dict(zip("abc", players[:seats], strict=False))
        return untimed(
            arena.run_tournament(games=games, bots=bots, rounds=1, seed=5, time="none", opening=2)
        )

    processes = played(FILE, FILE, "random")
    assert {record["game"] for record in processes} == set(games)
    assert not any(record["forfeits"] for record in processes)
    assert played(Witness, lambda: Witness(), "random") == processes
    assert played(Witness, FILE, "random") == processes


def test_a_match_is_the_first_round_of_the_tournament_with_its_seed():
    bots = {"a": Witness, "b": "greedy"}
    launched = {"a": FILE, "b": "greedy"}
    first = next(
        arena.run_tournament(
            games=["ambush"], bots=launched, seed=3, rounds=1, time="none"
        ).records()
    )
    for players in bots, {"a": Witness, "b": "python -m arenabot.builtin greedy"}:
        record = arena.play_match("ambush", players, seed=3)
        assert (record.match, record.actions, record.time) == (first.match, first.actions, "none")


class Raises(Bot):
    def act(self, turn):
        raise KeyError("lost")


class RaisesEarly(Witness):
    def prepare(self, match):
        raise KeyError("lost")


@pytest.mark.parametrize(
    ("bot", "rival"), [(Raises, "random"), (RaisesEarly, "random"), (Raises, FILE)]
)
def test_an_exception_is_a_crash_or_reaches_the_caller(bot, rival, capfd):
    record = arena.play_match("ambush", [rival, bot])
    assert [(f.seat, f.reason, f.detail) for f in record.forfeits] == [
        (1, "crash", "KeyError: 'lost'")
    ]
    with pytest.raises(KeyError, match="lost"):
        arena.play_match("ambush", [rival, bot], raise_errors=True)
    assert capfd.readouterr() == ("", "")


class Answers(Bot):
    def __init__(self, action, seconds=0):
        self.action, self.seconds = action, seconds

    def act(self, turn):
        time.sleep(self.seconds)
        return self.action


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (partial(Answers, "nonsense"), "illegal"),
        (partial(Answers, "forfeit"), "resigned"),
        (partial(Answers, 3), "crash"),
        (partial(Answers, "S@a1", 0.3), "timeout"),
        (lambda: "not a bot", "crash"),
    ],
)
def test_verdicts(bot, reason):
    record = arena.play_match(
        "ambush", [bot, "random"], time="0.25s/move" if reason == "timeout" else None
    )
    assert (record.ranks, record.forfeits[0].reason) == ((2, 1), reason)


def test_a_class_sees_no_secret_even_in_a_turn_that_it_kept():
    turns, results = [], []

    class Keeps(Bot):
        def act(self, turn):
            turns.append(turn)
            return turn.random_action()

        def finish(self, result):
            results.append(result)

    record = arena.play_match("martian-stratego", ["random", Keeps], seed=1)
    assert turns[0].history == []
    assert turns[1].history[:2] == results[0].history[:2] == [(0, "?"), record.actions[1]]
    assert results[0].ranks == record.ranks


def test_a_stored_class_is_reused_until_its_code_or_values_change(tmp_path):
    def played(bot):
        keys = {"games": ["ambush"], "rounds": 1, "out": tmp_path}
        return arena.run_tournament(bots={"mine": bot, "random": "random"}, **keys).summary.played

    def picking(
        index, source="class Mine(Bot):\n def act(self, turn): return turn.legal_actions[INDEX]"
    ):
        notebook = {"Bot": Bot, "INDEX": index, "__name__": "cell"}
        exec(source, notebook)
        return notebook["Mine"]

    edited = "class Mine(Bot):\n def act(self, turn): return turn.legal_actions[-INDEX]"
    bots = picking(0), picking(0), picking(-1), picking(0, edited)
    assert [played(bot) for bot in bots] == [2, 0, 2, 2]
    bots = partial(Answers, "a"), partial(Answers, "a"), partial(Answers, "b")
    assert [played(bot) for bot in bots] == [2, 0, 2]


class Quitter(Bot):
    def act(self, turn):
        sys.exit(3)


class EarlyQuitter(Quitter):
    def prepare(self, match):
        sys.exit(3)


class AsyncQuitter(Bot):
    async def act(self, turn):
        sys.exit(3)


@pytest.mark.parametrize(
    ("bot", "opponent"),
    [(Quitter, "random"), (EarlyQuitter, "random"), (AsyncQuitter, "random"), (AsyncQuitter, FILE)],
)
def test_sys_exit_is_the_bots_forfeit(bot, opponent):
    (forfeit,) = arena.play_match("ambush", [bot, opponent]).forfeits
    assert (forfeit.seat, forfeit.reason) == (0, "crash")
    assert "the bot called sys.exit(3)" in forfeit.detail


def test_sys_exit_reaches_a_caller_who_wants_errors_as_an_error():
    with pytest.raises(RuntimeError, match=r"sys\.exit\(3\)"):
        arena.play_match("ambush", [Quitter, "random"], raise_errors=True)
