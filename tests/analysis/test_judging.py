"""A decision is judged by what its seat could know. No value of the engine's is pinned."""

from dataclasses import replace

import pytest

import arena
from arena.analysis.judging import judge_record
from arena.analysis.mistakes import deciding
from arena.results.store.analyses import Judged
from arena.web.frames import ReplayFrames
from arenabot.native import GAME_IDS
from referee.record import Record
from referee.registry import load_game, named_game
from referee.replay import drawn_actions
from tests.analysis.games import GUESS, HANDS
from tests.harness import ROOT


def named(tmp_path, source):
    (tmp_path / "game.py").write_text(source)
    return named_game(tmp_path / "game.py")


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_each_decision_gets_a_legal_better_action_that_can_be_drawn(game_id):
    game = load_game(game_id)
    bots = ["level5", *["random"] * (game.seats - 1)]
    record = arena.play_match(game_id, bots, seed=1, opening=2 * game.has_opening, time="none")
    judged, frames = judge_record(record, 5), ReplayFrames(game, bots, record.actions)
    chosen = sorted(set(range(len(record.actions))) - drawn_actions(record))
    assert [(one.index, one.seat, one.action) for one in judged] == [
        (index, *record.actions[index]) for index in chosen
    ]
    assert any(one.loss for one in judged)
    for one in judged:
        assert 0 <= one.loss <= one.value <= 1 and (one.best != one.action) == (one.loss > 0)
        game.check(frames.step_of(one.index).before, one.seat, one.best)
        assert "<" in frames.instead(one.index, one.best)["picture"]
    assert sorted(judge_record(record, 5, 0, 2) + judge_record(record, 5, 1, 2)) == judged


def test_a_rivals_hidden_colours_change_nothing():
    def first_move(colours):
        actions = ((0, "RYGB"), (1, colours), (0, "c1-d2"), (1, "forfeit"))
        game = load_game("martian-stratego")
        end = ReplayFrames(game, "ab", actions).state
        record = Record(game=game.id, actions=actions, ranks=(1, 2), scores=game.scores(end))
        return judge_record(record, 6)[2]

    assert first_move("GBYR") == first_move("RYGB")


def test_a_lucky_guess_is_a_mistake_and_an_unlucky_one_is_not(tmp_path):
    game = named(tmp_path, GUESS)
    lucky = Record(game=game, actions=((-1, "black"), (0, "black")), ranks=(1, 2))
    (judged,) = judge_record(lucky, 7)
    assert (judged.index, judged.best) == (1, "red")
    assert (judged.value, judged.loss) == pytest.approx((0.9, 0.8), abs=0.2)
    unlucky = replace(lucky, actions=((-1, "black"), (0, "red")), ranks=(2, 1))
    assert [one.loss for one in judge_record(unlucky, 7)] == [0]


@pytest.mark.parametrize("hands", [("rock", "paper"), ("paper", "scissors"), ("scissors", "rock")])
def test_a_choice_made_at_the_same_time_is_not_judged_with_hindsight(tmp_path, hands):
    record = Record(game=named(tmp_path, HANDS), actions=tuple(enumerate(hands)), ranks=(2, 1))
    assert all(one.loss < 0.1 and abs(one.value - 0.5) < 0.1 for one in judge_record(record, 7))


def test_a_missed_win_is_found_in_a_game_with_dice():
    game = named_game(ROOT / "examples" / "climb.py")
    turns = [(roll, seat, "climb") for roll in "666" for seat in (0, 1)]
    turns += [("2", 0, "push"), ("6", 1, "climb")]
    actions = tuple(one for roll, *action in turns for one in [(-1, roll), tuple(action)])
    judged = judge_record(Record(game=game, actions=actions, ranks=(2, 1)), 6)
    assert [one.index for one in judged] == list(range(1, 16, 2))
    assert [(one.index, one.best, one.value) for one in deciding(judged, (2, 1))] == [
        (13, "climb", 1)
    ]


def test_the_winners_mistakes_and_small_losses_decide_nothing():
    losses = [0.9, 0.2, 0.8, 0.05, 0, 0.5, 0, 0.3, 0, 0.4]
    judged = [Judged(n, n % 2, "a", "b", 1, loss) for n, loss in enumerate(losses)]
    assert [one.index for one in deciding(judged, (1, 2))] == [5, 7, 9]
    assert [one.index for one in deciding(judged, (1, 1))] == [0, 2, 5]
    assert deciding(judged[2:5], (1, 2)) == []
