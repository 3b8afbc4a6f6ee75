"""Guesses at hidden colours, random actions and playouts are drawn evenly."""

from collections import Counter
from random import Random

import pytest
from scipy.stats import chisquare

from arenabot import native
from referee.registry import load_view
from tests.native.playthroughs import recorded_actions


def states_of(game_id):
    rules = native.load_game(game_id)
    states = [rules.start()]
    for actions in recorded_actions(game_id):
        states.append(rules.play(states[-1], *actions))
    return rules, states


def assert_even(drawn, expected):
    assert set(drawn) == set(expected)
    assert len(drawn) == 1 or chisquare(list(drawn.values())).pvalue > 1e-4


@pytest.mark.parametrize("game_id", ["martian-stratego", "martian-stratego-scrambled"])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_guess_is_even_over_the_setups_that_fit_what_the_seat_saw(game_id, seat):
    """The referee's rules play each opposing setup, and keep it while the seat sees no change."""
    view, (setups, *moves) = load_view(game_id), recorded_actions(game_id)
    game, (rules, states) = view.game, states_of(game_id)
    worlds = [
        game.play(game.start(), *((other, setups[1]) if seat else (setups[0], other)))
        for other in game.legal_actions(game.start(), 1 - seat)
    ]
    sizes = set()
    for state, move in zip(states[1:], moves, strict=False):
        seen = rules.text(state, seat)
        worlds = [world for world in worlds if view.position_text(world, seat) == seen]
        if len(worlds) not in sizes:
            sizes.add(len(worlds))
            fits = [rules.read(view.position_text(world, None)) for world in worlds]
            guesses = Counter(rules.read(seen, seed) for seed in range(20 * len(worlds)))
            assert_even(guesses, fits)
            # So the true colours, which only `redraw` is given, make no difference to it.
            assert {rules.redraw(fit, seat, 7) for fit in fits} == {rules.read(seen, 7)}
        worlds = [game.advance(world, *move) for world in worlds]
    assert len(sizes) >= 3


@pytest.mark.parametrize("game_id", native.GAME_IDS)
def test_a_random_action_is_even_over_the_legal_ones(game_id):
    (rules, states), random = states_of(game_id), Random(1)
    by_phase = {rules.facts(state).phase: state for state in states[:-1]}
    for state in [*by_phase.values(), states[len(states) // 2]]:
        seat = rules.to_act(state)[0]
        legal = rules.legal_actions(state, seat)
        draws = [
            rules.random_action(state, seat, random) for _ in range(20 * len(legal or [0] * 125))
        ]
        if legal:
            assert_even(Counter(draws), legal)
        else:
            first_rows = Counter(program[:3] for program in draws)
            assert len(first_rows) == 125
            assert_even(first_rows, first_rows)


def test_playouts_repeat_for_a_seed_and_share_out_the_points():
    rules = native.load_game("capture-the-flag-3p")
    result = rules.playouts(rules.start(), 50, seed=1)
    assert result == rules.playouts(rules.start(), 50, seed=1)
    assert result != rules.playouts(rules.start(), 50, seed=2)
    assert sum(result.points) == pytest.approx(1.5)
    assert result.scores is None


def test_playouts_give_the_mean_of_the_ways_to_finish():
    rules, states = states_of("ambush")
    state = next(s for s in states if rules.facts(s).turns == 29)
    ends = [rules.playouts(child, 500, seed=1) for _, child in rules.children(state)]
    result = rules.playouts(state, 20_000, seed=1)
    for seat in (0, 1):
        mean = sum(end.scores[seat] for end in ends) / len(ends)
        assert result.scores[seat] == pytest.approx(mean, abs=0.03)
    over = rules.playouts(states[-1], 3)
    assert (over.actions, over.scores) == (0, rules.scores(states[-1]))
    assert over.points[0] == (rules.ranks(states[-1])[1] - rules.ranks(states[-1])[0] + 1) / 2
