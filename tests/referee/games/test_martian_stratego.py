from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.game import FORFEIT, IllegalAction, MalformedAction
from referee.games.martian_stratego.board import PLACES
from referee.games.martian_stratego.rules import (
    MartianStratego,
    MartianStrategoScrambled,
    Nest,
    Pyramid,
    State,
)

GAME = MartianStratego()
SCRAMBLED = MartianStrategoScrambled()


def position(text, **fields):
    """From text such as "c3=RR d4=y*": capitals are seat 0's, and * marks a nest as shown."""
    nests = ([], [])
    for item in text.split():
        square, colours = item.split("=")
        nests[colours.islower()].append(Nest(square, colours.strip("*").upper(), "*" in colours))
    return State(tuple(map(tuple, nests)), **fields)


def after(state, actions, game=GAME):
    for action in actions.split():
        state = game.play(state, action)
    return state


def perft(state, depth):
    actions = GAME.legal_actions(state, *GAME.to_act(state))
    if depth == 1:
        return len(actions)
    return sum(perft(GAME.advance(state, action), depth - 1) for action in actions)


def targets(state, origin, game=GAME):
    actions = game.legal_actions(state, *game.to_act(state))
    return {action[2:] for action in actions if action.startswith(origin)}


def test_perft():
    state = GAME.play(GAME.start(), "RYGB", "RYGB")
    assert [perft(state, depth) for depth in range(1, 6)] == [7, 49, 413, 3481, 33626]


def test_both_seats_set_up_from_west_to_east_in_secret():
    assert GAME.to_act(GAME.start()) == (0, 1)
    assert GAME.is_hidden(GAME.start())
    state = SCRAMBLED.play(SCRAMBLED.start(), "RYGB/GBRY", "BGYR/BGYR")
    assert state == position("a1=RG c1=YB e1=GR g1=BY b8=bb d8=gg f8=yy h8=rr")
    assert not SCRAMBLED.is_hidden(state)


def test_a_chain_may_turn_stop_early_and_cross_the_own_mountain():
    state = position("c1=RR d2=YY f6=GG h8=rr")
    assert targets(state, "c1") == {"-b2", "-e3", "-g5", "-e7"}


def test_nothing_jumps_an_opposing_nest_or_mountain():
    assert targets(position("d4=RR e5=yy"), "d4") == {"-c3", "-e3", "xe5"}


def test_a_chain_cannot_end_where_it_began():
    ring = position("e1=RR d2=YY f2=GG d4=BB h8=rr")
    assert targets(ring, "e1") == {"-c3", "-e5", "-g3"}


def test_the_mountains_option():
    centre = MartianStratego({"mountains": "centre"})
    assert targets(position("f4=RR e3=YY h8=rr"), "f4", centre) == {"-g3", "-g5", "-d2", "-d6"}
    assert targets(position("e3=YY h8=rr"), "e3", centre) == {"-d2", "-f2", "-f4"}


@pytest.mark.parametrize(("attacker", "defender"), list(product("RYGB", repeat=2)))
def test_red_beats_yellow_beats_green_beats_blue_beats_red(attacker, defender):
    state = after(position(f"d4={attacker * 2} e5={defender.lower() * 2}"), "d4xe5")
    won, lost = attacker + defender in "RYGBR", defender + attacker in "RYGBR"
    assert state.captured == ((Pyramid(defender, 1),) if won else (), ())
    assert state.retreating == ("e5" if won else "d4" if lost else None)


@pytest.mark.parametrize(
    ("before", "actions", "expected", "quiet"),
    [
        pytest.param("d4=RR e5=gg", "d4xe5", "d4=RR* e5=gg*", 6, id="a draw only shows"),
        pytest.param("d4=RR e5=yy", "d4xe5 e5-f6", "d4=RR* f6=y*", 0, id="the defender retreats"),
        pytest.param("d4=RR e5=bb", "d4xe5 d4-c3", "c3=RR* e5=bb*", 6, id="the attacker retreats"),
        pytest.param("d4=RR e5=y h8=g", "d4xe5", "e5=RR* h8=g", 0, id="the victor moves in"),
        pytest.param("c7=RR b8=yy", "c7xb8", "c7=RR* b8=y*", 0, id="a blockaded defender stays"),
        pytest.param("a1=RR b2=bb", "a1xb2", "a1=RR* b2=bb*", 6, id="a blockaded attacker stays"),
        pytest.param("g5=RR h6=bb", "g5xh6 g5-e3", "e3=RR* h6=bb*", 6, id="a retreat may jump"),
    ],
)
def test_attacks(before, actions, expected, quiet):
    state = after(position(before, quiet_turns=5), actions)
    assert state.nests == position(expected).nests
    assert (GAME.to_act(state), state.retreating, state.quiet_turns) == ((1,), None, quiet)


def test_a_retreat_is_chosen_by_its_owner_and_ends_nearer_home():
    state = after(position("d4=RR e5=yy h8=gg"), "d4xe5")
    assert GAME.to_act(state) == (1,)
    assert GAME.legal_actions(state, 1) == ["e5-d6", "e5-f6"]


def test_a_retreat_is_judged_by_where_it_ends():
    state = after(position("c3=RR d2=YY f2=GG b4=bb"), "c3xb4")
    assert targets(state, "c3") == {"-b2", "-e1"}
    roundabout = after(position("c3=RR d4=YY f2=GG b2=bb d2=gg"), "c3xb2")
    assert targets(roundabout, "c3") == {"-e1"}


def test_in_the_scrambled_game_the_medium_fights_next_unseen():
    state = after(position("d4=RG e5=yb"), "d4xe5 e5-f6", SCRAMBLED)
    assert state.nests == position("d4=RG* f6=b").nests


def test_two_whole_colours_win_at_once_with_no_retreat():
    taken = (Pyramid("G", 1), Pyramid("G", 2), Pyramid("Y", 2))
    state = after(position("d4=RR e5=yb", captured=(taken, ())), "d4xe5", SCRAMBLED)
    assert (SCRAMBLED.ranks(state), SCRAMBLED.to_act(state)) == ((1, 2), ())


def test_four_captures_are_not_enough_without_two_pairs():
    taken = (Pyramid("G", 1), Pyramid("G", 2), Pyramid("B", 1))
    assert GAME.ranks(after(position("d4=RR e5=yy", captured=(taken, ())), "d4xe5")) is None


def test_the_quiet_limit_waits_for_the_retreat_and_yields_to_a_capture():
    game = MartianStratego({"quiet_limit": 1})
    lost = after(position("d4=RR e5=bb"), "d4xe5", game)
    assert game.ranks(lost) is None
    assert game.ranks(after(lost, "d4-c3", game)) == (1, 1)
    assert game.ranks(after(position("d4=RR e5=yy"), "d4xe5 e5-f6", game)) is None


@pytest.mark.parametrize(
    ("state", "actions", "ranks"),
    [
        (GAME.start(), (FORFEIT, "RYGB"), (2, 1)),
        (GAME.start(), ("RYGB", FORFEIT), (1, 2)),
        (GAME.start(), (FORFEIT, FORFEIT), (1, 1)),
        (position("d4=RR e5=yy"), (FORFEIT,), (2, 1)),
        (after(position("d4=RR e5=yy"), "d4xe5"), (FORFEIT,), (1, 2)),
    ],
)
def test_forfeits(state, actions, ranks):
    assert GAME.ranks(GAME.play(state, *actions)) == ranks


CROWD = position("d4=RR e3=YY e5=bb h8=gg")


@pytest.mark.parametrize(
    ("state", "action", "why"),
    [
        (GAME.start(), "RRGB", "once in each of R, Y, G and B"),
        (CROWD, "d4-d5", "d5 is a light square"),
        (CROWD, "a1-b2", "a1 is empty"),
        (CROWD, "f4-g5", "f4 holds a mountain"),
        (CROWD, "e5-f6", "e5 holds an opposing nest"),
        (CROWD, "d4-d4", "another square"),
        (CROWD, "d4xc5", "can't be entered or attacked"),
        (CROWD, "d4-e3", "your own nest"),
        (CROWD, "d4xc3", "no nest to attack"),
        (CROWD, "d4xh8", "h8 is not next to d4"),
        (CROWD, "d4-e5", "an attack is written with x"),
        (CROWD, "d4-f6", "no jumps over your own nests or mountain"),
        (after(CROWD, "d4xe5"), "e3-d2", "your nest on d4 must retreat"),
        (after(CROWD, "d4xe5"), "d4xe5", "your nest on d4 must retreat"),
        (after(position("c3=RR b4=bb"), "c3xb4"), "c3-d4", "nearer your home"),
    ],
)
def test_a_refusal_names_the_rule(state, action, why):
    with pytest.raises(IllegalAction, match=why) as refusal:
        GAME.check(state, 0, action)
    assert not isinstance(refusal.value, MalformedAction)
    assert action not in GAME.legal_actions(state, 0)


@pytest.mark.parametrize(
    ("game", "state", "action"),
    [
        (GAME, GAME.start(), "RYGB/RYGB"),
        (GAME, GAME.start(), "rygb"),
        (SCRAMBLED, GAME.start(), "RYGB"),
        (GAME, CROWD, "d4-c3\n"),
        (GAME, CROWD, "e3-g5-e7"),
        (GAME, CROWD, "d4-i9"),
    ],
)
def test_bad_notation_is_malformed(game, state, action):
    with pytest.raises(MalformedAction):
        game.check(state, 0, action)


def is_accepted(game, state, seat, action):
    try:
        game.check(state, seat, action)
    except IllegalAction:
        return False
    return True


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([GAME, SCRAMBLED]), st.integers(0, 2**32))
def test_pyramids_are_conserved_and_exactly_the_listed_actions_are_accepted(game, seed):
    random = Random(seed)
    state = game.play(game.start(), *(game.random_action(game.start(), s, random) for s in (0, 1)))
    while seats := game.to_act(state):
        (seat,) = seats
        if random.random() < 0.1:
            tries = map("".join, product([n.square for n in state.nests[seat]], "-x", PLACES))
            accepted = {action for action in tries if is_accepted(game, state, seat, action)}
            assert accepted == set(game.legal_actions(state, seat))
        state = game.play(state, game.random_action(state, seat, random))
        for owner, nests in enumerate(state.nests):
            kept = [Pyramid(*p) for n in nests for p in zip(n.colours[::-1], (2, 1), strict=False)]
            pyramids = Counter([*kept, *state.captured[1 - owner]])
            assert pyramids == Counter(product("RYGB", (1, 2)))
