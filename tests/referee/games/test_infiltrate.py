from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramidarena.v1 import infiltrate_pb2 as pb
from referee.game import FORFEIT, IllegalAction, MalformedAction
from referee.games.infiltrate.board import STEPS
from referee.games.infiltrate.rules import PIPS, SQUARES, Infiltrate, Pyramid, State
from referee.games.infiltrate.view import InfiltrateView

GAME = Infiltrate()


def position(stacks, **fields):
    """From text such as "c1=SM d2=l": capitals are seat 0's, and stacks read upwards."""
    letters = dict(stack.split("=") for stack in stacks.split())
    board = tuple(
        tuple(Pyramid(int(size.islower()), PIPS[size.upper()]) for size in letters.get(name, ""))
        for name in SQUARES
    )
    return State("move", 0, board)._replace(**fields)


def after(state, actions, game=GAME):
    for action in actions.split():
        state = game.play(state, action)
    return state


def deploying(first, second, actions=""):
    return after(GAME.play(GAME.start(), first, second), actions)


def perft(state, depth):
    actions = GAME.legal_actions(state, state.mover)
    if depth == 1:
        return len(actions)
    return sum(perft(GAME.advance(state, action), depth - 1) for action in actions)


def test_perft():
    state = deploying("SSMMLLL", "MMMLLL")
    assert [perft(state, depth) for depth in (1, 2, 3, 4)] == [18, 216, 3240, 32400]


def test_armies_are_chosen_together_and_then_public():
    assert GAME.to_act(GAME.start()) == (0, 1)
    assert len(GAME.legal_actions(GAME.start(), 0)) == 90
    assert not GAME.is_hidden(GAME.start())
    seen = InfiltrateView(GAME).observe(deploying("SL", "M"), 1)
    assert seen.phase == pb.INFILTRATE_PHASE_DEPLOY
    assert [(pyramid.seat, pyramid.size) for pyramid in seen.reserves] == [(0, 1), (0, 3), (1, 2)]


def test_a_seat_with_nothing_to_deploy_is_skipped_and_seat_0_moves_first():
    state = deploying("M", "SML", "M@a1 S@a6 L@b6")
    assert GAME.to_act(state) == (1,)
    assert after(state, "M@c6") == position("a1=M a6=s b6=l c6=m")


FULL_ROW = "S@a1 M@a6 S@b1 S@c1 S@d1 M@e1 M@f1"


def test_a_full_home_row_is_stacked_two_high():
    state = deploying("SSSSMMMM", "M", FULL_ROW + " M@a1")
    assert GAME.legal_actions(state, 0) == ["M@b1", "M@c1", "M@d1", "M@e1", "M@f1"]


@pytest.mark.parametrize(
    ("before", "actions", "expected"),
    [
        pytest.param("c2=M", "c2-b1", "b1=M", id="a medium steps in any direction"),
        pytest.param("c2=S c3=m", "c2-c3", "c3=S c4=m", id="a small pushes an enemy"),
        pytest.param("c2=S d3=L", "c2-d3", "d3=S e4=L", id="a small pushes a friend"),
        pytest.param("c1=MS c2=L", "c1-c2", "c1=M c2=S c3=L", id="a small pushes off a stack"),
        pytest.param("c2=L c3=s", "c2-c3", "c3=sL", id="a large captures a small"),
        pytest.param("c2=L c3=mLl", "c2-c3", "c3=mLlL", id="only the top matters to a capture"),
        pytest.param("c2=L c3=s d2=m", "c2-b3", "b3=L c3=s d2=m", id="one flank leaves a way"),
        pytest.param("c1=S c2=M", "c1-c2 c3-c4", "c2=S c4=M", id="the pushed may move second"),
        pytest.param("c1=ML", "c1-c2 c1-b2", "c2=L b2=M", id="the uncovered may move second"),
        pytest.param("c3=lL a1=M", "c3-c4 a1-a2 c3-c2", "c4=L a2=M c2=l", id="a captive is freed"),
    ],
)
def test_moves(before, actions, expected):
    assert after(position(before), actions).board == position(expected).board


@pytest.mark.parametrize(
    ("before", "action", "ranks"),
    [
        pytest.param("c5=M", "c5-d6", (1, 2), id="by a step"),
        pytest.param("c5=L c6=l", "c5-c6", (1, 2), id="by a capture"),
        pytest.param("c4=S c5=S", "c4-c5", (1, 2), id="by pushing a friend"),
        pytest.param("c3=S c2=m", "c3-c2", (2, 1), id="by being pushed"),
        pytest.param("c4=S c5=m", "c4-c5", None, id="not by an enemy sent home"),
        pytest.param("c3=S c2=M", "c3-c2", None, id="not by a friend sent home"),
    ],
)
def test_winning(before, action, ranks):
    assert GAME.ranks(after(position(before), action)) == ranks


def test_a_pass_ends_the_turn_even_as_its_first_move():
    state = position("a1=S f6=m")
    assert GAME.legal_actions(state, 0) == ["pass"]
    assert after(state, "pass") == state._replace(mover=1, turns=1)


def test_the_limit_draws_only_a_complete_turn_and_never_a_win():
    game = Infiltrate({"turn_limit": 1})
    state = after(position("a1=M c5=M"), "a1-a2", game)
    assert game.ranks(state) is None
    assert game.ranks(after(state, "c5-c4", game)) == (1, 1)
    assert game.ranks(after(state, "c5-c6", game)) == (1, 2)


@pytest.mark.parametrize(
    ("state", "actions", "ranks"),
    [
        (GAME.start(), (FORFEIT, "M"), (2, 1)),
        (GAME.start(), ("M", FORFEIT), (1, 2)),
        (GAME.start(), (FORFEIT, FORFEIT), (1, 1)),
        (deploying("M", "M", "M@a1"), (FORFEIT,), (1, 2)),
        (position("a1=M"), (FORFEIT,), (2, 1)),
    ],
)
def test_forfeits(state, actions, ranks):
    assert GAME.ranks(GAME.play(state, *actions)) == ranks


@pytest.mark.parametrize(
    ("state", "action", "why"),
    [
        (GAME.start(), "SSSSS", "at most four of a size, and this has 5 S"),
        (GAME.start(), "MMLLLL", "at most 15 pips, and MMLLLL has 16"),
        (deploying("SM", "M"), "L@a1", "no L to deploy, only SM"),
        (deploying("SM", "M"), "S@a6", "a6 is not on your home row, 1"),
        (deploying("SM", "M", "S@a1 M@a6"), "M@a1", "stack only once your home row is full"),
        (deploying("SSSSMMMM", "M", FULL_ROW + " M@a1"), "M@a1", "already holds two"),
        (position("c2=M"), "pass", "pass only with no move"),
        (position("c2=M"), "c2-c4", "c4 is not next to c2"),
        (position("c2=M"), "a1-a2", "a1 is empty"),
        (position("c2=Ll"), "c2-c3", "c2 has an opposing pyramid on top"),
        (after(position("c2=M"), "c2-c3"), "c3-c4", "already moved"),
        (after(position("c2=S c3=M"), "c2-c3"), "c3-c4", "already moved"),
        (position("c2=M c3=s"), "c2-c3", "only to an empty square"),
        (position("c2=L c3=m"), "c2-c3", "medium on top, which can't be captured"),
        (position("c2=L c3=lL"), "c2-c3", "your own pyramid on top"),
        (position("c2=S"), "c2-c3", "only by pushing, and c3 is empty"),
        (position("c2=S c3=sL"), "c2-c3", "c3 holds a stack"),
        (position("c2=S c3=m c4=m"), "c2-c3", "since c4 is occupied"),
        (position("b2=S a2=m"), "b2-a2", "off the board"),
        (position("b2=M b3=l c2=s"), "b2-c3", "between c2 and b3"),
        (position("b2=L b3=S c2=S c3=s"), "b2-c3", "between c2 and b3"),
        (position("b2=S b3=l c2=s c3=m"), "b2-c3", "b2-c3 passes between c2 and b3"),
        (position("b2=S c3=m c4=l d3=s"), "b2-c3", "pushed between d3 and c4"),
    ],
)
def test_a_refusal_names_the_rule(state, action, why):
    with pytest.raises(IllegalAction, match=why) as refusal:
        GAME.check(state, 0, action)
    assert not isinstance(refusal.value, MalformedAction)
    assert action not in GAME.legal_actions(state, 0)


@pytest.mark.parametrize("state", [GAME.start(), deploying("M", "M"), position("c2=M")])
@pytest.mark.parametrize("action", ["", "MS", "M\n", "m@a1", "M@g1", "c2xc3", "c2-c3 ", "é" * 999])
def test_bad_notation_is_malformed(state, action):
    with pytest.raises(MalformedAction, match="as in") as refusal:
        GAME.check(state, 0, action)
    assert len(str(refusal.value)) < 300


def is_accepted(state, action):
    try:
        GAME.check(state, state.mover, action)
    except IllegalAction:
        return False
    return True


def pyramids(state):
    waiting = [Pyramid(seat, PIPS[size]) for seat in (0, 1) for size in state.reserves[seat]]
    return Counter([*waiting, *(pyramid for stack in state.board for pyramid in stack)])


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32))
def test_pyramids_are_conserved_and_exactly_the_listed_moves_are_accepted(seed):
    random = Random(seed)
    state = deploying(*(GAME.random_action(GAME.start(), seat, random) for seat in (0, 1)))
    armies = pyramids(state)
    while GAME.to_act(state):
        if state.phase == "move" and random.random() < 0.1:
            accepted = {action for action in [*STEPS, "pass"] if is_accepted(state, action)}
            assert accepted == set(GAME.legal_actions(state, state.mover))
        state = GAME.play(state, GAME.random_action(state, state.mover, random))
        assert pyramids(state) == armies


def test_the_observation_and_the_diagram():
    view = InfiltrateView(GAME)
    state = after(position("c2=L c3=s f6=m", turns=7), "c2-c3")
    seen = view.observe(state, 0)
    assert (seen.moved, seen.turns, seen.turn_limit) == ("c3", 7, 200)
    stack = seen.stacks[0]
    assert (stack.square, stack.column, stack.row) == ("c3", 2, 2)
    assert [(pyramid.seat, pyramid.size) for pyramid in stack.pyramids] == [(1, 1), (0, 3)]
    assert stack.top == stack.pyramids[-1]
    assert view.imagine(seen, 0, [], Random(0)) == state
    assert "3  .  .  sL .  .  ." in view.diagram(state).splitlines()
