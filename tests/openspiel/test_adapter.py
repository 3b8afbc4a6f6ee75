"""OpenSpiel's games in the referee. `make test-openspiel` runs these, with the extra."""

from random import Random

import pytest

from referee.clock import parse_time_control
from referee.conformance import check_game
from referee.match import Match
from referee.openspiel.rules import _told_apart
from referee.options import OptionError
from referee.registry import UnknownGame, game_box, load_game, load_view, openspiel_ids

GAMES = openspiel_ids()
# Those whose names end in _ir are variants in which a seat forgets what it did.
WITH_SECRETS = [game for game in GAMES if load_game(game).has_secrets and game[-3:] != "_ir"]


def test_how_many_there_are():
    assert len(GAMES) - len(WITH_SECRETS) >= 43
    assert {"openspiel:liars_dice", "openspiel:phantom_ttt"} <= set(WITH_SECRETS)


@pytest.mark.parametrize("game", GAMES)
def test_it_conforms(game):
    check_game(game_box(game), matches=4)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("kuhn_poker", "stakes"),
        ("matrix_pd", "payoffs"),
        ("hanabi", "cooperate"),
        ("2048", "one player"),
        ("tarok", "its own chance"),
        ("dark_chess", "kept apart"),
        ("efg_game", "from a file"),
        ("conect_four", "did you mean 'connect_four'"),
        ("pig(players=3)", "no such game"),
    ],
)
def test_a_refusal_gives_the_reason(name, reason):
    with pytest.raises(UnknownGame, match=reason):
        game_box(f"openspiel:{name}")


def test_options_are_parameters():
    go = load_game("openspiel:go", {"board_size": 5, "komi": "0.5"})
    assert (len(go.legal_actions(go.start(), 0)), go.options["komi"]) == (26, 0.5)
    assert load_game("openspiel:pig", {"players": 3}).seats == 3
    assert load_game("openspiel:goofspiel", {"imp_info": True}).has_secrets
    for game, options, reason in [
        ("go", {"komi": True}, "must be a number"),
        ("go", {"board_size": 2.5}, "must be a whole number"),
        ("y", {"board_size": -1}, "from 1 to"),
        ("go", {"board_size": 99}, "OpenSpiel refuses"),
        ("goofspiel", {"imp_info": True, "returns_type": "total_points"}, "stakes"),
    ]:
        with pytest.raises(OptionError, match=reason):
            load_game(f"openspiel:{game}", options)


def test_the_names_of_actions():
    game = load_game("openspiel:pig")
    assert list(game.outcomes(game.play(game.start(), "roll")))[:2] == ["Roll_1", "Roll_2"]
    assert _told_apart(["a", "b", "b", "?"], [5, 6, 7, 8]) == {"a": 5, "6": 6, "7": 7, "8": 8}
    assert _told_apart(["b", "b", "1"], [1, 2, 3]) == {"1": 1, "2": 2, "3": 3}


@pytest.mark.parametrize("game", WITH_SECRETS)
def test_a_seat_is_told_no_more_than_openspiel_says_that_it_knows(game):
    view, random, told = load_view(game), Random(0), {}
    for _ in range(400):
        match = Match(view.game, parse_time_control("1s+1s"), luck=random.getrandbits(32))
        match.begin()
        while len(match.actions) < 8 and (seats := match.take_unasked()):
            (seat,) = seats
            legal = match.legal_actions(seat)
            all_told = match.history(seat), list(match.clocks(seat)), legal
            assert told.setdefault((seat, view.encode(match.state, seat)), all_told) == all_told
            match.answer(seat, random.choice(legal[:4]), 0)
