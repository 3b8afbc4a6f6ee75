"""Every game in a real tournament, whose records OpenSpiel itself then replays."""

import json
import re

import pyspiel

import arena as api
from referee.registry import openspiel_ids
from tests.harness import arena, records


def number_of(state, seat, name):
    legal = state.legal_actions(seat) if seat >= 0 else state.legal_actions()
    named = [n for n in legal if re.sub(r"\s+", "_", state.action_to_string(seat, n)) == name]
    return named[0] if len(named) == 1 else int(name)


def ranks_in_openspiel(record):
    game = pyspiel.load_game(record["game"].removeprefix("openspiel:"), record["options"])
    state, actions = game.new_initial_state(), record["actions"][::-1]
    while actions:
        if state.is_simultaneous_node():
            state.apply_actions(
                [
                    number_of(state, *actions.pop()) if state.legal_actions(seat) else -1
                    for seat in range(game.num_players())
                ]
            )
        else:
            assert state.current_player() == actions[-1][0]
            state.apply_action_with_legality_check(number_of(state, *actions.pop()))
    assert state.is_terminal()
    return [1 + sum(other > own for other in state.returns()) for own in state.returns()]


def test_every_game_is_listed_and_played_and_replays_in_openspiel(tmp_path):
    games = openspiel_ids()
    assert re.findall(r"(?m)^openspiel:\S+", arena("games --openspiel").stdout) == games
    (tmp_path / "tournament.toml").write_text(f"games = {json.dumps(games)}")
    arena("run tournament.toml --bot a=random --bot b=random --rounds 1 --seed 1", cwd=tmp_path)
    played = records(tmp_path / "results")
    assert sorted(record["game"] for record in played) == sorted(games * 2)
    for record in played:
        assert (record["forfeits"], ranks_in_openspiel(record)) == ([], record["ranks"])


def test_options_reach_the_game_the_bots_and_the_pairing(tmp_path):
    options = "--option players=3 --option winscore=10 --option komi=0.5 --option board_size=3"
    bots = "--bot a=random --bot b=random --bot greedy --rounds 1"
    arena(f"run --game openspiel:pig --game openspiel:go {options} {bots}", cwd=tmp_path)
    played = records(tmp_path / "results")
    assert {len(record["ranks"]) for record in played if "pig" in record["game"]} == {3}
    assert {"board_size": 3, "komi": 0.5} in [record["options"] for record in played]
    for record in played:
        assert (record["forfeits"], ranks_in_openspiel(record)) == ([], record["ranks"])


def test_search_beats_random():
    for game in ("connect_four", "breakthrough", "pig"):
        terms = {"time": "none", "raise_errors": True}
        matches = [
            api.play_match(f"openspiel:{game}", ["random", "search"], seed=seed, **terms)
            for seed in range(5)
        ]
        assert sum(match.ranks == (2, 1) for match in matches) >= 4
