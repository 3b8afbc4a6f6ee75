"""Ambush: perft, the rulebook's examples and our rulings."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.game import IllegalAction, MalformedAction
from referee.games.ambush.board import NUMBERS, PIPS, SQUARES, stack_of
from referee.games.ambush.rules import Ambush, State, Trees, held_squares
from referee.games.ambush.view import AmbushView

GAME = Ambush()
VIEW = AmbushView(GAME)


def position(stacks, **fields):
    """From text such as `a1=LM b2=s`: seat 0 in capitals, from the bottom up. Seat 0 acts."""
    board = [None] * len(SQUARES)
    for stack in stacks.split():
        name, sizes = stack.split("=")
        board[NUMBERS[name]] = stack_of(int(sizes.islower()), tuple(map(PIPS.get, sizes.upper())))
    trees = Trees(1, 1, 1)
    state = State(tuple(board), held_squares(board), (trees, trees), (0, 0), 10)
    return state._replace(**fields)


def play(state, actions):
    for action in actions.split():
        state = GAME.play(state, action)
    return state


def perft(state, depth):
    legal = GAME.legal_actions(state, state.turn % 2)
    return (
        len(legal) if depth == 1 else sum(perft(GAME.advance(state, a), depth - 1) for a in legal)
    )


def test_perft():
    assert [perft(GAME.start(), depth) for depth in (1, 2, 3)] == [48, 2232, 207648]


@pytest.mark.parametrize(("sizes", "strength"), [("SM", 2), ("LMS", 6), ("SMS", 3), ("MSS", 4)])
def test_only_visible_pips_count(sizes, strength):
    assert position(f"a1={sizes}").board[0].strength == strength


RULEBOOK = {
    "a tie is not enough": ("b1=M b2=l", {"S@b3": 0, "M@b3": 3, "L@b3": 3}),
    "diagonals count": ("a1=M c1=S b2=l", {"M@c3": 3, "L@c3": 3, "M@a3": 0, "L@a3": 3}),
    "two captures at once": ("a1=L c3=L a2=s b3=m", {"S@a3": 3, "M@a3": 3, "L@a3": 3}),
    "two ways to one stack": ("b1=M c2=S b2=l", {"M@b3": 3, "L@b3": 3, "M@a2": 0, "L@a2": 3}),
    "only the top is taken": ("a1=M a2=ms", {"S@a3": 0, "M@a3": 1, "L@a3": 1}),
    "the middle is safe": ("a1=m c1=s", {"S@b1": 0, "M@b1": 0}),
}


@pytest.mark.parametrize("example", RULEBOOK)
def test_rulebook_example(example):
    stacks, outcomes = RULEBOOK[example]
    for action, score in outcomes.items():
        assert play(position(stacks), action).scores == (score, 0), action


# The stacks before, the actions, the stacks after, and the scores.
RULINGS = {
    "a sandwich waits for its end to be played": (
        "a1=M a2=ms", "M@a3 S@f6 S@f1", "a1=M a2=m a3=M f6=s f1=S", (1, 0)),
    "adding to an end captures again": (
        "a1=M a2=ms", "M@a3 S@f6 S@a1", "a1=MS a3=M f6=s", (3, 0)),
    "the middle falls when an end is played": ("a1=m c1=s", "M@b1 S@c1", "a1=m c1=ss", (0, 2)),
    "borders don't interrupt": ("b2=M c3=s", "S@d4", "b2=M d4=S", (1, 0)),
    "lines don't wrap round the edge": ("e1=L f1=s", "L@a2", "e1=L f1=s a2=L", (0, 0)),
    "turning is clockwise": ("a1=S b1=m", "S:sw90", "a3=S a2=m", (0, 0)),
    "half a turn": ("d4=S e5=m", "S:ne180", "f6=S e5=m", (0, 0)),
    "a rotation captures across the border": ("a1=L d1=s e1=S", "S:sw270", "c1=L e1=S", (1, 0)),
    "a rotation may capture the mover's own": ("a1=l d1=S e1=s", "S:sw270", "c1=l e1=s", (0, 1)),
    "not within the coaster": ("a1=L b1=s c1=L", "S:sw90", "a3=L a2=s a1=L", (0, 0)),
    "nor wholly off it": ("d1=L e1=s f1=L", "S:sw90", "d1=L e1=s f1=L", (0, 0)),
    "one pyramid a square": (
        "a1=L a2=L d2=ss e3=L e2=L c1=L", "S:sw180", "c3=L c2=L d2=s e3=L e2=L a3=L", (1, 0)),
    "a choice that breaks the other sandwich": (
        "a2=l a1=S d1=s e1=L", "S:sw270 xd1", "b1=l c1=S e1=L", (1, 0)),
    "either may be chosen": ("a2=l a1=S d1=s e1=L", "S:sw270 xc1", "b1=l d1=s e1=L", (0, 1)),
    "a choice that leaves the other standing": (
        "a2=l a1=S d1=ss e1=L", "S:sw270 xd1", "b1=l d1=s e1=L", (1, 1)),
}  # fmt: skip


@pytest.mark.parametrize("ruling", RULINGS)
def test_ruling(ruling):
    before, actions, after, scores = RULINGS[ruling]
    state, expected = play(position(before), actions), position(after)
    assert (state.board, state.held, state.scores) == (expected.board, expected.held, scores)
    assert not state.threats


CHOOSING = play(position("a2=l a1=S d1=s e1=L"), "S:sw270")


def test_the_mover_chooses_among_threats_to_both_seats():
    assert GAME.to_act(CHOOSING) == (0,)
    assert GAME.legal_actions(CHOOSING, 0) == ["xc1", "xd1"]
    assert VIEW.imagine(VIEW.observe(CHOOSING, 0), 0, [], Random(0)) == CHOOSING


def test_the_last_turn_ends_only_after_its_choice():
    state = play(position("a2=l a1=S d1=s e1=L", turn=29), "S:sw270")
    assert GAME.to_act(state) == (1,)
    assert GAME.ranks(play(state, "xc1")) == (2, 1)


def test_a_coaster_is_locked_for_one_turn():
    assert "S:sw90" not in GAME.legal_actions(play(GAME.start(), "S:sw90"), 1)
    assert "S:sw90" in GAME.legal_actions(play(GAME.start(), "S:sw90 S@a1"), 0)


def test_equal_scores_draw():
    assert GAME.ranks(play(position("", turn=29, scores=(4, 4)), "S@a1")) == (1, 1)


@pytest.mark.parametrize(
    ("state", "action", "why"),
    [
        (position("c3=s"), "S@c3", "c3 holds an opposing pyramid"),
        (GAME.start(), "M@c3", "none of your trees has a medium on top"),
        (GAME.start(), "L:ne90", "none of your trees has a large on top"),
        (position("", locked="ne"), "S:ne90", "ne coaster was turned on the previous turn"),
        (GAME.start(), "xc3", "only after a rotation"),
        (CHOOSING, "M@f6", "chosen first: xc1 or xd1"),
        (CHOOSING, "xe1", "e1 is not threatened: choose xc1 or xd1"),
    ],
)
def test_a_refusal_names_the_rule(state, action, why):
    with pytest.raises(IllegalAction, match=why):
        GAME.play(state, action)


@pytest.mark.parametrize("action", ["s@a1", "S@g1", "S@a01", "S:ne0", "S:ne360", "S:ne090", "x"])
def test_an_action_has_one_spelling(action):
    with pytest.raises(MalformedAction, match="write M@c3"):
        GAME.play(GAME.start(), action)


def test_the_observation_spells_out_each_stack():
    observation = VIEW.observe(position("c2=lms", scores=(0, 4), locked="se"), 0)
    (stack,) = observation.stacks
    assert (stack.square, stack.seat, stack.pyramids, stack.strength) == ("c2", 1, [3, 2, 1], 6)
    assert [player.score for player in observation.players] == [0, 4]
    assert observation.locked_coaster == "se"


def test_the_diagram_has_north_at_the_top():
    lines = VIEW.diagram(position("a1=LM f6=s")).splitlines()
    assert " ".join(lines[1].split()) == "6 | . . . | . . s |"
    assert " ".join(lines[7].split()) == "1 | LM . . | . . . |"


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers())
def test_every_pip_is_in_a_tree_on_the_board_captured_or_spent(seed):
    random, state, spent = Random(seed), GAME.start(), [0, 0]
    while seats := GAME.to_act(state):
        action = GAME.random_action(state, seats[0], random)
        spent[seats[0]] += PIPS[action[0]] if ":" in action else 0
        state = GAME.advance(state, action)
        assert state.held == held_squares(state.board)
        for seat, (small, medium, large) in enumerate(state.trees):
            placed = sum(sum(stack.sizes) for stack in state.board if stack and stack.seat == seat)
            in_trees = 6 * small + 5 * medium + 3 * large
            assert in_trees + placed + state.scores[1 - seat] + spent[seat] == 30
    assert state.trees == ((0, 0, 0), (0, 0, 0))
