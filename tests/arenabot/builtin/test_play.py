"""The built-in opponents, with no clock."""

from unittest.mock import Mock

import pytest

from arenabot.builtin import budget, pyramid_ball
from arenabot.builtin.greedy import Greedy
from arenabot.builtin.heuristics import HEURISTICS
from arenabot.builtin.heuristics.base import points
from arenabot.builtin.random import RandomBot
from arenabot.builtin.search import Search
from tests.arenabot.builtin.table import Chair, play, view_of
from tests.referee.games import test_infiltrate as infiltrate
from tests.referee.games import test_martian_stratego as stratego


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(budget, "POSITIONS_WITHOUT_A_CLOCK", 400)
    monkeypatch.setattr(pyramid_ball, "MOST_PLANS", 6)


def against(game_id, kind, opponent, seat, seed=0):
    view = view_of(game_id, ())
    kinds = [kind if other == seat else opponent for other in range(view.game.seats)]
    return points(play(view, kinds, seed)[0], seat)


@pytest.mark.parametrize("game_id", HEURISTICS)
def test_greedy_beats_random(game_id):
    assert sum(against(game_id, Greedy, RandomBot, seed % 2, seed) for seed in range(4)) >= 3


@pytest.mark.parametrize("game_id", HEURISTICS)
def test_search_beats_random_from_the_second_seat(game_id, hasty):
    assert against(game_id, Search, RandomBot, 1) == 1


@pytest.mark.parametrize(
    ("game_id", "options"),
    [
        ("infiltrate", {"turn_limit": 4}),
        ("capture-the-flag-3p", {"quiet_limit": 2}),
        ("martian-stratego-scrambled", {"quiet_limit": 8, "mountains": "centre"}),
        ("pyramid-ball", {"toss": True}),
        ("pyramid-ball-advanced", {"turn_limit": 8}),
    ],
)
def test_a_seed_repeats_a_match_and_another_seed_varies_it(game_id, options, hasty):
    view = view_of(game_id, tuple(options.items()))
    kinds = [Search, Greedy, Greedy][: view.game.seats]
    assert play(view, kinds, seed=1) == play(view, kinds, seed=1) != play(view, kinds, seed=2)


def choices(kind, game_id, state, seat=0):
    return {Chair(kind, view_of(game_id, ()), seat, seed).act(state) for seed in range(4)}


@pytest.mark.parametrize("kind", [Greedy, Search])
def test_a_win_is_taken(kind):
    state = infiltrate.position("a1=M a5=M b6=m c2=m")
    assert choices(kind, "infiltrate", state) == {"a5-a6"}


def test_search_sees_a_win_that_takes_both_moves_of_a_turn():
    state = infiltrate.position("c3=S c4=M f4=M a2=m")
    assert choices(Search, "infiltrate", state) == {"c3-c4"}


def test_search_blocks_a_runner_that_greedy_ignores():
    state = infiltrate.after(infiltrate.position("a1=M c1=M a2=m f3=M e3=M"), "f3-f4")
    blocks = {"c1-b1", "c1-b2"}  # the second shuts the diagonal
    assert choices(Search, "infiltrate", state) <= blocks
    assert choices(Greedy, "infiltrate", state).isdisjoint(blocks)


def test_search_leaves_a_square_where_it_would_be_captured():
    state = stratego.position("d4=RR* a1=YY* e5=bb* f6=gg* h8=rr* b8=yy*")
    assert choices(Search, "martian-stratego", state) <= {"d4-c3", "d4-e3", "d4xe5"}


@pytest.mark.parametrize("kind", [Greedy, Search])
@pytest.mark.parametrize("game_id", HEURISTICS)
def test_the_first_decision_takes_little_work_however_many_actions_it_has(
    kind, game_id, monkeypatch
):
    view = view_of(game_id, ())
    chair = Chair(kind, view, 0)
    monkeypatch.setattr(budget, "POSITIONS_WITHOUT_A_CLOCK", 0)
    advance = Mock(wraps=view.game.advance)
    monkeypatch.setattr(view.game, "advance", advance)
    chair.act(view.game.start())
    assert advance.call_count <= 100


@pytest.mark.parametrize("kind", [Greedy, Search])
def test_the_stratego_setup_is_not_predictable(kind):
    assert len(choices(kind, "martian-stratego", stratego.GAME.start())) > 1


@pytest.mark.parametrize(
    ("ranks", "expected"),
    [((1, 2), 1), ((1, 1), 0.5), ((2, 1), 0), ((2, 1, 2), 0.25), ((2, 1, 3), 0.5)],
)
def test_points_are_the_leaderboards(ranks, expected):
    assert points(ranks, 0) == expected


def test_a_random_action_is_a_random_choice_of_the_legal_ones():
    view = view_of("ambush", {})
    quick, plain = (Chair(RandomBot, view, 0).turn(view.game.start()) for _ in range(2))
    drawn = [quick.random_action() for _ in range(20)]
    assert drawn == [plain.random.choice(plain.legal_actions) for _ in range(20)]
    assert len(set(drawn)) > 10
