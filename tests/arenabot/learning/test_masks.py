"""The masks reach every legal action, and no other."""

from itertools import combinations
from random import Random

import pytest

from referee.game import IllegalAction
from referee.games.pyramid_ball.program import SPECIALS, draw_program
from tests.arenabot.learning.playing import after, allowed, digest, each_game, positions


def reachable(position, *taken):
    """Every action that the masks lead to, once for each way there."""
    steps = position.steps(*taken)
    if steps.action is not None:
        assert not steps.action_mask.any()
        assert position.numbers(steps.action) == list(taken)
        return [steps.action]
    numbers = allowed(steps.action_mask)
    assert numbers, "a dead end"
    return [action for number in numbers for action in reachable(position, *taken, number)]


def agrees(position):
    return sorted(reachable(position)) == sorted(position.legal)


@each_game
def test_listed_actions_are_exactly_those_that_the_masks_reach(game):
    by_kind = {}
    for position in positions(game, 1500):
        if position.legal is not None:
            # The first and last actions' notation tells the rarer decisions from the common ones.
            ends = position.legal[0] + position.legal[-1]
            kind = frozenset(sign for sign in ends if sign not in "abcdefghijk0123456789")
            by_kind.setdefault(kind, []).append(position)
    assert len(by_kind) > 1
    for found in by_kind.values():
        is_setup = found[0].game.is_hidden(found[0].state)
        for position in found[:1] if is_setup else Random(1).sample(found, min(len(found), 12)):
            assert agrees(position)


@pytest.mark.parametrize("game", ["capture-the-flag", "capture-the-flag-3p"])
def test_a_leap_over_removed_spaces_has_a_number_however_long(game):
    position = after(game)
    board = position.game.board
    lines = {
        f"{board.names[one]}-{board.names[other]}"
        for one in board.names
        for other in board.names
        if one != other and (board.in_line(one, other) or board.distance(one, other) <= 3)
    }
    for side in range(position.game.seats):
        assert {word for word in position.encoding.words(side) if "-" in word} == lines


@each_game
def test_each_word_has_one_number_from_every_side(game):
    codec = after(game).encoding
    for side in range(codec.game.seats):
        words = codec.words(side)
        used = list(filter(None, words))
        assert len(words) == codec.actions
        assert len(set(used)) == len(used)


HELD = [held for count in range(4) for held in combinations(SPECIALS, count)]


@pytest.mark.parametrize("held", HELD, ids="-".join)
@pytest.mark.parametrize("seat", [0, 1], ids=["carrying", "defending"])
def test_a_program_is_reached_if_and_only_if_the_rules_accept_it(held, seat):
    both = {"held": (held, held), "picked": (SPECIALS, SPECIALS)}
    position, random = after("pyramid-ball-advanced", seat=seat, changed=both), Random(1)
    for _ in range(150):
        program = draw_program(random.choice(HELD), random)
        try:
            position.game.check(position.state, seat, program)
        except IllegalAction:
            with pytest.raises(IllegalAction, match="outside the mask"):
                position.steps(*position.numbers(program))
        else:
            assert position.steps(*position.numbers(program)).action == program


@pytest.mark.parametrize("game", ["pyramid-ball", "pyramid-ball-advanced"])
def test_any_way_through_the_masks_is_a_legal_program(game):
    random = Random(1)
    for position in positions(game, 600):
        steps, taken = position.steps(), []
        while steps.action is None:
            taken.append(random.choice(allowed(steps.action_mask)))
            steps.take(taken[-1])
        position.game.check(position.state, position.seat, steps.action)
        assert position.numbers(steps.action) == taken


@pytest.mark.parametrize("game", ["infiltrate", "martian-stratego-scrambled", "pyramid-ball"])
def test_the_planes_show_all_the_steps_taken_so_far(game):
    position, random, seen = after(game, seat=1), Random(1), {}
    for _ in range(20):
        steps, taken = position.steps(), ()
        while steps.action is None:
            assert seen.setdefault(steps.observation.tobytes(), taken) == taken
            taken += (random.choice(allowed(steps.action_mask)),)
            steps.take(taken[-1])
    assert len(seen) > 15


@pytest.mark.parametrize("game", ["martian-stratego", "martian-stratego-scrambled"])
def test_states_that_differ_only_in_a_secret_give_the_same_arrays(game):
    random, differing = Random(1), 0
    for position in positions(game, 500):
        state = position.view.imagine(position.observation, position.seat, (), random)
        differing += state != position.state
        twin = type(position)(position.encoding, position.view, state, position.seat)
        one, other = position.steps(), twin.steps()
        assert digest(one.observation, one.action_mask) == digest(
            other.observation, other.action_mask
        )
    assert differing > 200


def test_a_seats_own_colours_do_change_its_arrays():
    plain, own, theirs = (
        after("martian-stratego", setups).steps().observation.tobytes()
        for setups in ("RYGB RYGB", "YRGB RYGB", "RYGB YRGB")
    )
    assert own != plain == theirs


def test_a_complete_decision_takes_no_more_steps():
    with pytest.raises(IllegalAction, match="complete: its action is S@a1"):
        after("ambush").steps(0, 1)
