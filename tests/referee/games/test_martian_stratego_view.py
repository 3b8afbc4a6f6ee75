"""What a seat is shown, and what it can imagine from that."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from pyramidarena.v1 import martian_stratego_pb2 as pb
from referee.game import IllegalAction
from referee.games.martian_stratego.board import PLACES
from referee.games.martian_stratego.rules import Nest
from referee.games.martian_stratego.view import MartianStrategoView
from tests.referee.games.test_martian_stratego import GAME, SCRAMBLED, after, position


def skirmish(game, random, attacks):
    """The setups and actions of a match that stops after so many attacks, or just short of won."""
    setups = [game.random_action(game.start(), seat, random) for seat in (0, 1)]
    state, actions = game.play(game.start(), *setups), []
    while attacks:
        legal = game.legal_actions(state, *game.to_act(state))
        fresh = [action for action in legal if "x" in action and action not in actions]
        action = random.choice(fresh or legal)
        state = game.play(state, action)
        if game.ranks(state):
            break
        actions.append(action)
        attacks -= "x" in action
    return setups, actions


def states_that_look_the_same(game, seat, setups, actions):
    """By brute force: where every opposing setup leads that shows `seat` the same all along."""
    view = MartianStrategoView(game)
    truth = game.advance(game.start(), *setups)
    states = []
    for other in game.legal_actions(game.start(), 1 - seat):
        states.append(
            game.advance(
                game.start(), *(setups[seat] if chooser == seat else other for chooser in (0, 1))
            )
        )
    for action in actions:
        truth = game.advance(truth, action)
        states = [game.advance(state, action) for state in states]
        if "x" in action:
            seen = view.observe(truth, seat)
            states = [state for state in states if view.observe(state, seat) == seen]
    return truth, states


def refusal(game, state, seat, action):
    try:
        game.check(state, seat, action)
    except IllegalAction as error:
        return str(error)
    return None


CASES = [
    *product([GAME], (0, 1), (0, 1, 3, 8)),
    *((SCRAMBLED, attacks % 2, attacks) for attacks in (3, 6, 9, 14)),
]


@pytest.mark.parametrize(("game", "seat", "attacks"), CASES)
def test_imagine_draws_evenly_from_exactly_what_fits(game, seat, attacks):
    random, view = Random(attacks), MartianStrategoView(game)
    truth, fitting = states_that_look_the_same(game, seat, *skirmish(game, random, attacks))
    seen = view.observe(truth, seat)
    each = 40
    drawn = Counter(view.imagine(seen, seat, [], random) for _ in range(each * len(fitting)))
    assert set(drawn) == set(fitting)
    assert truth in drawn
    freedom = len(fitting) - 1
    chi_square = sum((count - each) ** 2 / each for count in drawn.values())
    assert chi_square <= freedom + 5 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("game", [GAME, SCRAMBLED])
def test_nothing_sent_to_a_seat_depends_on_hidden_colours(game):
    view = MartianStrategoView(game)
    setups, actions = skirmish(game, Random(5), 1)
    truth, twins = states_that_look_the_same(game, 0, setups, actions)
    tries = ["".join(parts) for parts in product([n.square for n in truth.nests[0]], "-x", PLACES)]

    def all_that_is_sent(state):
        refusals = [refusal(game, state, 0, action) for action in tries]
        return view.observe(state, 0).SerializeToString(), game.legal_actions(state, 0), refusals

    assert len(twins) >= 6
    for twin in twins[:6]:
        assert all_that_is_sent(twin) == all_that_is_sent(truth)


@pytest.mark.parametrize(
    ("game", "nest", "visible"),
    [
        (GAME, Nest("a1", "RR"), "??"),
        (GAME, Nest("a1", "RR", shown=True), "RR"),
        (SCRAMBLED, Nest("a1", "RG", shown=True), "R?"),
        (SCRAMBLED, Nest("a1", "G"), "?"),
        (SCRAMBLED, Nest("a1", "G", shown=True), "G"),
    ],
)
def test_visible_colours(game, nest, visible):
    assert game.visible_colours(nest) == visible


def test_the_observation_and_the_diagram():
    view = MartianStrategoView(SCRAMBLED)
    state = after(position("d4=RG e5=yb"), "d4xe5", SCRAMBLED)
    seen = view.observe(state, 1)
    assert (seen.phase, seen.mover) == (pb.MARTIAN_STRATEGO_PHASE_RETREAT, 0)
    assert (seen.retreating, seen.mountains, seen.quiet_limit) == ("e5", ["f4", "c5"], 100)
    attacker, defender = seen.nests
    assert (attacker.square, attacker.column, attacker.row, attacker.pyramids) == ("d4", 3, 3, 2)
    assert attacker.fighting_colour == pb.MARTIAN_STRATEGO_COLOUR_RED
    assert attacker.medium_colour == pb.MARTIAN_STRATEGO_COLOUR_UNSPECIFIED
    assert (defender.fighting_colour, defender.shown) == (pb.MARTIAN_STRATEGO_COLOUR_BLUE, False)
    assert [(taken.captor, taken.colour, taken.size) for taken in seen.captures] == [
        (0, pb.MARTIAN_STRATEGO_COLOUR_YELLOW, 1)
    ]
    assert "4       .      RG*     /0\\      ." in view.diagram(state).splitlines()
