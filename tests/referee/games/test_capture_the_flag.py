"""Capture the Flag: perft, how each size moves, and our rulings."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.game import IllegalAction, MalformedAction
from referee.games.capture_the_flag.box import CAPTURE_THE_FLAG
from referee.games.capture_the_flag.rules import (
    CaptureTheFlag,
    CaptureTheFlag3P,
    Pyramid,
    State,
    held_spaces,
)
from referee.games.capture_the_flag.view import CaptureTheFlagView

TWO, THREE = CaptureTheFlag(), CaptureTheFlag3P()


def position(*armies, removed="", **fields):
    """From an army for each seat, such as `Se5 La1`. Seat 0 acts."""
    numbers = (TWO if len(armies) == 2 else THREE).board.numbers
    armies = tuple(
        tuple(sorted(Pyramid(numbers[word[1:]], " SML".index(word[0])) for word in army.split()))
        for army in armies
    )
    gone = sum(1 << numbers[name] for name in removed.split())
    return State(armies, held_spaces(armies), gone, 0)._replace(**fields)


def game_for(state):
    return TWO if len(state.armies) == 2 else THREE


def play(state, actions):
    for action in actions.split():
        state = game_for(state).play(state, action)
    return state


def perft(game, state, depth):
    legal = game.legal_actions(state, state.seat)
    if depth == 1:
        return len(legal)
    return sum(perft(game, game.advance(state, action), depth - 1) for action in legal)


@pytest.mark.parametrize(("game", "counts"), [(TWO, [28, 784, 28112]), (THREE, [32, 1024, 32858])])
def test_perft(game, counts):
    assert [perft(game, game.start(), depth) for depth in (1, 2, 3)] == counts


@pytest.mark.parametrize("game", [TWO, THREE])
def test_the_rules_page_shows_the_real_setup(game):
    page = CAPTURE_THE_FLAG.page.read_text()
    rows = CaptureTheFlagView(game).diagram(game.start()).splitlines()[: len(game.board.rows)]
    assert [row for row in rows if row not in page] == []


# Seat 0's army, seat 1's, the removed spaces, and where seat 0's first pyramid can go.
MOVES = {
    "a small steps": ("Se5", "Sa5", "", "d4 d5 e4 e6 f4 f5"),
    "not onto its own or a removed space": ("Sa1 Sa2", "Sb1", "b2", "b1"),
    "a medium goes one or two": ("Ma1", "Si5", "", "a2 a3 b1 b2 c1 c3"),
    "a medium jumps anything": ("Ma1 Sa2", "Sb1", "b2", "a3 b1 c1 c3"),
    "a medium leaps a gap": ("Ma1", "Sa5", "a2 a3 a4 b1 c1 b2 c3 d4", "a5 d1 e5"),
    "only if it is all removed": ("Ma1", "Si5", "a3 a4 b1 c1 d1 e1 b2", "a2 c3"),
    "a large turns corners": ("La1", "Si5", "a2 b2 c1 c3 d2 d3", "b1 c2"),
    "a large takes three steps": ("La1", "Si5", "b1 b2 b3 b4 b5", "a2 a3 a4"),
    "a large stops at a capture": ("La1", "Sa3", "b1 b2 b3 b4 b5", "a2 a3"),
    "a large doesn't pass its own": ("La1 Sa3", "Si5", "b1 b2 b3 b4 b5", "a2"),
}


@pytest.mark.parametrize("rule", MOVES)
def test_moves(rule):
    own, other, removed, targets = MOVES[rule]
    legal = TWO.legal_actions(position(own, other, removed=removed), 0)
    start = own[1:3] + "-"
    assert [action[3:] for action in legal if action.startswith(start)] == targets.split()


CAPTURED = play(position("Se5", "Le6 Sa5", quiet=50), "e5-e6")


def test_a_capture_removes_any_empty_space_but_a_home():
    legal = TWO.legal_actions(CAPTURED, 0)
    assert len(legal) == 61 - 2 - 2
    assert "xe5" in legal
    assert play(CAPTURED, "xe5") == position("Se6", "Sa5", removed="e5", seat=1)


def test_replacing_is_a_choice_and_a_quiet_turn():
    state = position("Sa1 Le5", "Si5")
    assert {"a1=M", "e5=M", "a1-a2"} <= set(TWO.legal_actions(state, 0))
    assert play(state, "e5=M") == position("Sa1 Me5", "Si5", seat=1, quiet=1)


STUCK = {"removed": "a4 b5 b6 a3 a2 a1 c5 d5 e5 f4 g3 h2 i1 c7 d8 e9"}

ENDS = {
    "a home wins with no removal": (position("Se8", "Le9"), "e8-e9", (1, 2)),
    "passing through a home doesn't": (position("Ld8", "Sa1", removed="e8"), "d8-f8", None),
    "nor does one's own home": (position("Se2", "Sa1"), "e2-e1", None),
    "the last pyramid falls after the removal": (position("Se5", "Se6"), "e5-e6 xa1", (1, 2)),
    "but not before it": (position("Se5", "Se6"), "e5-e6", None),
    "a seat that can't act is out": (position("Sg1", "Ma5", **STUCK), "g1-f1", (1, 2)),
    "but it may replace": (position("Sg1", "Sa5", **STUCK), "g1-f1", None),
    "quiet turns draw": (position("Se5", "Sa1", quiet=99), "e5-e6", (1, 1)),
    "a win on the last turn counts": (position("Se8", "Sa1", quiet=99), "e8-e9", (1, 2)),
    "the draw comes before going out": (position("Sg1", "Ma5", quiet=99, **STUCK), "g1-f1", (1, 1)),
    "the other two share second": (position("Sa5", "Sf6", "Sk1"), "a5-a6", (1, 2, 2)),
    "the first out is last": (position("Sa1", "Sf2", "Sk1"), "forfeit f2-f3 forfeit", (3, 1, 2)),
    "also at a win": (position("Sa1", "Sk5", "Sk1"), "forfeit k5-k6", (3, 1, 2)),
    "also at a draw": (position("Sa1", "Sf6", "Sk1", quiet=99), "forfeit f6-f7", (3, 1, 1)),
    "going out is not a turn": (position("Sa1", "Sf6", "Sk1", quiet=99), "forfeit", None),
    "the last seat wins though stuck": (position("Sa1", "", ""), "forfeit", (3, 2, 1)),
}  # fmt: skip


@pytest.mark.parametrize("rule", ENDS)
def test_ends(rule):
    state, actions, ranks = ENDS[rule]
    assert game_for(state).ranks(play(state, actions)) == ranks


def test_a_forfeited_removal_is_skipped_and_the_capture_still_counts():
    state = play(position("Sf5 La1", "Sf6 Sa2", "Sk1", quiet=70), "f5-f6 forfeit")
    assert state == position("", "Sa2", "Sk1", removed="a1 f6 f1", seat=1, out=(0,))


ARMED = position("Se5 Me4 La1", "Sa2 Sb1 Sb2", removed="e6")


@pytest.mark.parametrize(
    ("state", "action", "why"),
    [
        (ARMED, "a2-a3", "you have no pyramid on a2"),
        (ARMED, "e5-e5", "must end on another space"),
        (ARMED, "e5-e6", "e6 has been removed"),
        (ARMED, "e5-e4", "e4 holds one of your own"),
        (ARMED, "e5-e7", "a small moves one space"),
        (ARMED, "e4-d5", "a medium moves in a straight line"),
        (ARMED, "e4-e7", "only if all between have been removed"),
        (ARMED, "a1-a3", "through empty spaces"),
        (ARMED, "e5=M", "only when you have no medium"),
        (ARMED, "xc4", "only after a capture"),
        (ARMED, "a1-a6", "no space a6"),
        (CAPTURED, "e6-e7", "you must remove an empty space"),
        (CAPTURED, "e6=M", "you must remove an empty space"),
        (CAPTURED, "xe9", "e9 is a home"),
        (CAPTURED, "xa5", "a5 holds a pyramid"),
        (CAPTURED._replace(removed=ARMED.removed), "xe6", "already been removed"),
    ],
)
def test_a_refusal_names_the_rule(state, action, why):
    with pytest.raises(IllegalAction, match=why):
        TWO.play(state, action)


@pytest.mark.parametrize("action", ["E3-E4", "e03-e4", "e3xe4", "e3-e4-e5", "e3=L", "e\u0663-e4"])
def test_an_action_has_one_spelling(action):
    with pytest.raises(MalformedAction, match="write e2-e4"):
        TWO.play(TWO.start(), action)


@pytest.mark.parametrize("game", [TWO, THREE])
def test_coordinates_give_names_as_the_schema_says(game):
    observation = CaptureTheFlagView(game).observe(game.start(), 0)
    n = observation.side - 1
    for player in observation.players:
        places = [(pyramid.space, pyramid.q, pyramid.r) for pyramid in player.pyramids]
        for name, q, r in [*places, (player.home, player.home_q, player.home_r)]:
            assert name == f"{'abcdefghijk'[r + n]}{q + n + min(r, 0) + 1}"


def test_every_move_is_equally_likely_to_be_drawn():
    random, state = Random(0), position("Sa1 Me5 Li5", "Sa5")
    legal = TWO.legal_actions(state, 0)
    drawn = Counter(TWO.random_action(state, 0, random) for _ in range(200 * len(legal)))
    assert set(drawn) == set(legal)
    assert 150 < min(drawn.values()) <= max(drawn.values()) < 250


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([TWO, THREE]), st.integers())
def test_each_lost_pyramid_takes_one_space_with_it(game, seed):
    random, state = Random(seed), game.start()
    while game.to_act(state):
        assert state.held == held_spaces(state.armies)
        pyramids = sum(map(len, state.armies))
        homes_gone = sum(state.removed >> home & 1 for home in game.homes)
        lost = 15 * game.seats - pyramids - state.removing
        assert lost <= state.removed.bit_count() <= lost + homes_gone
        assert sum(state.held).bit_count() == pyramids
        assert not sum(state.held) & state.removed
        state = game.advance(state, game.random_action(state, state.seat, random))
